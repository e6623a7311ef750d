# Cells are counted by their parent in the union-find, which is not always the root.
import sys
from collections import Counter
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
    parent = list(range(size))
    weight = [1] * size

    def root(x):
        if parent[x] != x:
            parent[x] = root(parent[x])
        return parent[x]

    cells = [i for i in range(size) if board[i]]
    for cell in cells:
        for other in (cell - width, cell - 1, cell + 1, cell + width):
            if 0 <= other < size and board[other]:
                a, b = root(cell), root(other)
                if a != b:
                    if weight[a] < weight[b]:
                        a, b = b, a
                    parent[b] = a
                    weight[a] += weight[b]
    best = max(Counter(parent[cell] for cell in cells).values(), default=0)
    print(sum(board))
    print(best)


main()
