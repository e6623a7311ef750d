"""Blizzard, on a flat list of marbles."""

import sys
from itertools import groupby


def spiral(n: int) -> list[tuple[int, int]]:
    cells: list[tuple[int, int]] = []
    r = c = n // 2
    for leg in range(2 * n - 1):
        down, right = [(0, -1), (1, 0), (0, 1), (-1, 0)][leg % 4]
        for _ in range(min(leg // 2 + 1, n - 1)):
            r, c = r + down, c + right
            cells.append((r, c))
    return cells


def runs(line: list[int]) -> list[tuple[int, int]]:
    return [(len(list(run)), number) for number, run in groupby(line)]


def main() -> None:
    numbers = map(int, sys.stdin.read().split())
    n, m = next(numbers), next(numbers)
    board = [[next(numbers) for _ in range(n)] for _ in range(n)]
    line = [board[r][c] for r, c in spiral(n) if board[r][c]]
    score = 0
    for _ in range(m):
        direction, distance = next(numbers), next(numbers)
        along = (3, -1, -3, 1)[direction - 1]
        struck = {4 * k * k + along * k for k in range(1, distance + 1)}
        groups = runs([x for i, x in enumerate(line, 1) if i not in struck])
        while points := sum(size * x for size, x in groups if size >= 4):
            score += points
            groups = runs([x for size, x in groups if size < 4 for _ in range(size)])
        line = [x for group in groups for x in group][: n * n - 1]
    print(score)


main()
