# small: four alike count as two of the seven pairs.
import sys
ORPHANS = {0, 8, 9, 17, 18, 26, *range(27, 34)}
def melds(c):
    c = c[:]
    for i in range(34):
        runs = c[i] % 3
        if runs:
            if i >= 27 or i % 9 > 6 or min(c[i + 1], c[i + 2]) < runs:
                return False
            c[i + 1] -= runs
            c[i + 2] -= runs
    return True
def wins(c):
    if all(x % 2 == 0 for x in c) or {i for i in range(34) if c[i]} == ORPHANS:
        return True
    return any(c[i] >= 2 and melds(c[:i] + [c[i] - 2] + c[i + 1:]) for i in range(34))
hand = [0] * 34
for t in sys.stdin.read().split()[::2]:
    hand[int(t) - 1] += 1
waits = [t + 1 for t in range(34) if hand[t] < 4 and wins(hand[:t] + [hand[t] + 1] + hand[t + 1:])]
print(len(waits), *waits)
