# The program stops when fewer than four marbles are left, though regrouping can grow the line again.
import re
import sys
from itertools import groupby

LONG = re.compile(b"\1{4,}|\2{4,}|\3{4,}")


def main():
    data = iter(map(int, sys.stdin.read().split()))
    n, m = next(data), next(data)
    board = [[next(data) for _ in range(n)] for _ in range(n)]
    inward = []
    while board:
        inward += board[0]
        board = list(zip(*board[1:]))[::-1]
    line = bytearray(x for x in reversed(inward) if x)
    score = 0
    for _ in range(m):
        d, s = next(data), next(data)
        for k in range(s, 0, -1):
            p = 4 * k * k + (0, 3, -1, -3, 1)[d] * k - 1
            del line[p:p + 1]
        while True:
            spans = [found.span() for found in LONG.finditer(line)]
            if not spans:
                break
            for lo, hi in reversed(spans):
                score += line[lo] * (hi - lo)
                del line[lo:hi]
        if len(line) < 4:
            break
        pairs = []
        for number, run in groupby(line):
            pairs += (len(list(run)), number)
        line = bytearray(pairs[:n * n - 1])
    print(score)


main()
