# Wrong: a seam is shifted by the previous exploded run only, not by all of them, so chains from the third run of a wave on are missed.
from itertools import groupby
def explode(a):
    gain = 0
    while True:
        b, seams, i, gone = [], [], 0, 0
        for v, run in groupby(a):
            k = len(list(run))
            if k >= 4:
                gain += v * k
                seams.append(i - gone)
                gone = k
            else:
                b += [v] * k
            i += k
        a = b
        if not any(0 < p < len(a) and a[p - 1] == a[p] for p in seams):
            return a, gain
import sys
def main():
    it = map(int, sys.stdin.read().split())
    n, m = next(it), next(it)
    g = [[next(it) for _ in range(n)] for _ in range(n)]
    h = r = c = n // 2
    cells, t = [], 0
    while len(cells) < n * n - 1:
        dr, dc = ((0, -1), (1, 0), (0, 1), (-1, 0))[t % 4]
        for _ in range(min(t // 2 + 1, n - 1)):
            r += dr; c += dc
            cells.append((r, c))
        t += 1
    at = {p: i for i, p in enumerate(cells)}
    a = [g[r][c] for r, c in cells if g[r][c]]
    score = 0
    for _ in range(m):
        d, s = next(it), next(it)
        dr, dc = ((-1, 0), (1, 0), (0, -1), (0, 1))[d - 1]
        for k in range(s, 0, -1):
            p = at[h + dr * k, h + dc * k]
            del a[p:p + 1]
        a, gain = explode(a)
        score += gain
        a = [x for v, run in groupby(a) for x in (len(list(run)), v)][:n * n - 1]
    print(score)
main()
