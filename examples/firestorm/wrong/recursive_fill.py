"""Wrong on purpose: the lump search recurses deeper than Python allows."""

import sys

n, q, *numbers = map(int, sys.stdin.read().split())
side = 1 << n
ice = {divmod(i, side): x for i, x in enumerate(numbers[: side * side]) if x}
for level in numbers[side * side :]:
    p = 1 << level
    old = {(r - r % p + c % p, c - c % p + p - 1 - r % p): x for (r, c), x in ice.items()}
    ice = {}
    for (r, c), x in old.items():
        x -= ((r - 1, c) in old) + ((r + 1, c) in old) + ((r, c - 1) in old) + ((r, c + 1) in old) < 3
        if x:
            ice[r, c] = x


def fill(r, c):
    if not ice.pop((r, c), 0):
        return 0
    return 1 + fill(r - 1, c) + fill(r + 1, c) + fill(r, c - 1) + fill(r, c + 1)


print(sum(ice.values()))
print(max((fill(r, c) for r, c in list(ice)), default=0))
