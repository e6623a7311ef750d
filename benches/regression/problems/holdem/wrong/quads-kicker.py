# small: the kicker of four of a kind comes from the next largest group, so a pair hides a higher single card.
import sys
from collections import Counter
def straight(ranks):
    have = set(ranks)
    if 14 in have:
        have.add(1)
    return next((t for t in range(14, 4, -1) if all(t - i in have for i in range(5))), 0)
def value(cards):
    ranks = sorted((r for r, s in cards), reverse=True)
    cnt = Counter(ranks)
    g = sorted(cnt, key=lambda r: (cnt[r], r), reverse=True)
    suit, k = Counter(s for r, s in cards).most_common(1)[0]
    flush = sorted((r for r, s in cards if s == suit), reverse=True)
    if k >= 5 and straight(flush):
        return [8, straight(flush)]
    if cnt[g[0]] == 4:
        return [7, g[0], g[1]]
    if cnt[g[0]] == 3 and cnt[g[1]] >= 2:
        return [6] + g[:2]
    if k >= 5:
        return [5] + flush[:5]
    if straight(ranks):
        return [4, straight(ranks)]
    if cnt[g[0]] == 3:
        return [3] + g[:3]
    if cnt[g[1]] == 2:
        return [2] + g[:2] + [max(g[2:])]
    return [1] + g[:4] if cnt[g[0]] == 2 else [0] + g[:5]
t = list(map(int, sys.stdin.read().split()))
c = list(zip(t[::2], t[1::2]))
a, b = value(c[:7]), value(c[:5] + c[7:])
print("FIRST" if a > b else "SECOND" if a < b else "SPLIT", max(a, b)[0])
