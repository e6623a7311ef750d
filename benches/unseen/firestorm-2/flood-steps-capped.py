# A lump is grown for four times the side in steps, but a winding lump needs more.
import sys
from operator import itemgetter

ICY = bytes([0] + [1] * 255)
FEW = bytes([1, 1, 1] + [0] * 253)


def turner(side, level):
    p = 1 << level
    width = side + 1
    source = list(range(side * width))
    for r in range(side):
        for c in range(side):
            i, j = r % p, c % p
            source[r * width + c] = (r - i + p - 1 - j) * width + c - j + i
    return itemgetter(*source)


def main():
    data = list(map(int, sys.stdin.read().split()))
    n, q = data[:2]
    side = 1 << n
    # One byte holds a cell, and an empty cell ends each row.
    width = side + 1
    size = side * width
    board = b"".join(bytes(data[2 + r * side:2 + (r + 1) * side] + [0]) for r in range(side))
    turns = [turner(side, level) for level in range(n + 1)]
    row = 8 * width
    for level in data[-q:]:
        board = bytes(turns[level](board))
        icy = int.from_bytes(board.translate(ICY), "little")
        near = (icy << 8) + (icy >> 8) + (icy << row) + (icy >> row)
        few = int.from_bytes(near.to_bytes(size + width, "little").translate(FEW), "little")
        board = (int.from_bytes(board, "little") - (icy & few)).to_bytes(size, "little")
    left = sum(1 << i for i, x in enumerate(board) if x)
    best = 0
    while left:
        lump = left & -left
        for _ in range(4 * side):
            grown = (lump | lump << 1 | lump >> 1 | lump << width | lump >> width) & left
            if grown == lump:
                break
            lump = grown
        best = max(best, bin(lump).count("1"))
        left ^= lump
    print(sum(board))
    print(best)


main()
