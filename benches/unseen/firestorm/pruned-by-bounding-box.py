# Wrong: a lump is only measured if its bounding box is at least as big as the box of the best lump so far.
def largest(a, n):
    left = {(i, j) for i in range(n) for j in range(n) if a[i][j]}
    best = best_box = 0
    for seed in sorted(left):
        if seed not in left: continue
        left.remove(seed)
        lump = [seed]
        for i, j in lump:
            for p in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)):
                if p in left:
                    left.remove(p)
                    lump.append(p)
        rows, cols = zip(*lump)
        box = len(set(rows)) * len(set(cols))
        if box >= best_box and len(lump) > best:
            best, best_box = len(lump), box
    return best
import sys
def turn(a, n, p):
    if p == 1: return a
    out = []
    for r in range(0, n, p):
        cols = list(zip(*a[r:r + p][::-1]))
        out += [[x for col in cols[j::p] for x in col] for j in range(p)]
    return out
def melt(a, n):
    m = [0] + [int.from_bytes(bytes(row).translate(ICY), 'little') for row in a] + [0]
    for i in range(n):
        u, x, d = m[i:i + 3]
        l, r = x << 8, x >> 8
        weak = x & ~(u & d & (l | r) | l & r & (u | d))
        if weak: a[i] = list((int.from_bytes(bytes(a[i]), 'little') - weak).to_bytes(n, 'little'))
ICY = bytes([0] + [1] * 255)
it = map(int, sys.stdin.read().split())
n, q = 1 << next(it), next(it)
a = [[next(it) for _ in range(n)] for _ in range(n)]
for level in it:
    a = turn(a, n, 1 << level)
    melt(a, n)
print(sum(map(sum, a)))
print(largest(a, n))
