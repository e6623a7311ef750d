"""Firestorm, on one list of all cells, with an empty border around the board."""

import sys
from functools import cache


@cache
def sources(width: int, p: int) -> list[int]:
    """Where each cell's ice comes from when the blocks of side p turn."""
    origin = list(range(width * width))
    for r in range(width - 2):
        for c in range(width - 2):
            row, column = r - r % p + c % p, c - c % p + p - 1 - r % p
            origin[(row + 1) * width + column + 1] = (r + 1) * width + c + 1
    return origin


def play_round(ice: list[int], width: int, p: int) -> list[int]:
    turned = [ice[cell] for cell in sources(width, p)]
    icy = [0] * width + [1 if amount else 0 for amount in turned] + [0] * width
    around = zip(turned, icy, icy[width - 1 :], icy[width + 1 :], icy[2 * width :])
    return [x - 1 if x and a + b + c + d < 3 else x for x, a, b, c, d in around]


def largest_lump(ice: list[int], width: int) -> int:
    unseen, largest = {cell for cell, amount in enumerate(ice) if amount}, 0
    while unseen:
        lump = [unseen.pop()]
        for cell in lump:
            found = unseen & {cell - width, cell + width, cell - 1, cell + 1}
            unseen -= found
            lump.extend(found)
        largest = max(largest, len(lump))
    return largest


def main() -> None:
    n, _, *numbers = map(int, sys.stdin.read().split())
    side = 1 << n
    width = side + 2
    ice = [0] * width
    for r in range(side):
        ice += [0, *numbers[r * side : (r + 1) * side], 0]
    ice += [0] * width
    for level in numbers[side * side :]:
        ice = play_round(ice, width, 1 << level)
    print(sum(ice))
    print(largest_lump(ice, width))


main()
