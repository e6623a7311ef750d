"""The generator of the usual stress test: one small, legal, random Blizzard input."""

import random

n: int = random.choice([3, 5, 7])
board: list[list[int]] = [[0] * n for _ in range(n)]
line: list[int] = []
r = c = n // 2
for leg in range(2 * n - 1):
    down, right = [(0, -1), (1, 0), (0, 1), (-1, 0)][leg % 4]
    for _ in range(min(leg // 2 + 1, n - 1)):
        r, c = r + down, c + right
        board[r][c] = random.choice([x for x in (1, 2, 3) if line[-3:] != [x] * 3])
        line.append(board[r][c])
spells: int = random.randint(1, 4)
print(n, spells)
for row in board:
    print(*row)
for _ in range(spells):
    print(random.randint(1, 4), random.randint(1, n // 2))
