# Wrong: lump records are compared by value (!=) and not by identity, so two pieces with the same top row and size are never merged.
def largest(a, n):
    best, up = 0, [None] * n
    for i in range(n):
        cur = [None] * n
        for j in range(n):
            if not a[i][j]: continue
            s = (cur[j - 1] if j else None) or up[j] or {'top': i, 'size': 0}
            old = up[j]
            if old and old != s:
                s['size'] += old['size']
                s['top'] = min(s['top'], old['top'])
                cur = [s if x is old else x for x in cur]
                up = [s if x is old else x for x in up]
            s['size'] += 1
            cur[j] = s
            best = max(best, s['size'])
        up = cur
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
