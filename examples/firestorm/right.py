"""Firestorm, on a dictionary of the icy cells."""

import sys

Ice = dict[tuple[int, int], int]


def around(r: int, c: int) -> list[tuple[int, int]]:
    return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]


def play_round(ice: Ice, p: int) -> Ice:
    turned = {
        (r - r % p + c % p, c - c % p + p - 1 - r % p): amount
        for (r, c), amount in ice.items()
    }
    melted = {
        cell: amount - (sum(other in turned for other in around(*cell)) < 3)
        for cell, amount in turned.items()
    }
    return {cell: amount for cell, amount in melted.items() if amount}


def largest_lump(ice: Ice) -> int:
    unseen, largest = set(ice), 0
    while unseen:
        lump = [unseen.pop()]
        for cell in lump:
            found = unseen.intersection(around(*cell))
            unseen -= found
            lump.extend(found)
        largest = max(largest, len(lump))
    return largest


def main() -> None:
    n, _, *numbers = map(int, sys.stdin.read().split())
    side = 1 << n
    ice = {divmod(i, side): x for i, x in enumerate(numbers[: side * side]) if x}
    for level in numbers[side * side :]:
        ice = play_round(ice, 1 << level)
    print(sum(ice.values()))
    print(largest_lump(ice))


main()
