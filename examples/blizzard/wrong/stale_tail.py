"""Wrong on purpose: regrouping writes over the old line and leaves its tail."""

import sys
from itertools import groupby

numbers = map(int, sys.stdin.read().split())
n, m = next(numbers), next(numbers)
board = [[next(numbers) for _ in range(n)] for _ in range(n)]
line, r, c = [], n // 2, n // 2
for leg in range(2 * n - 1):
    down, right = [(0, -1), (1, 0), (0, 1), (-1, 0)][leg % 4]
    for _ in range(min(leg // 2 + 1, n - 1)):
        r, c = r + down, c + right
        line.append(board[r][c])

score = 0
for _ in range(m):
    d, s = next(numbers), next(numbers)
    for k in range(1, s + 1):
        line[4 * k * k + (3, -1, -3, 1)[d - 1] * k - 1] = 0
    while True:
        groups = [(len(list(run)), x) for x, run in groupby(filter(None, line))]
        line = [x for size, x in groups if size < 4 for _ in range(size)]
        points = sum(size * x for size, x in groups if size >= 4)
        score += points
        if not points:
            break
    line += [0] * (n * n - 1 - len(line))
    for i, x in enumerate([x for group in groups for x in group][: n * n - 1]):
        line[i] = x
print(score)
