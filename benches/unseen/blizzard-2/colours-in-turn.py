# Runs of 1, 2 and 3 explode in turn with a slide after each, not at the same moment.
import re
import sys


def main():
    read = sys.stdin.readline
    n, m = map(int, read().split())
    board = [read().split() for _ in range(n)]
    moves = {1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}
    mid = r = c = n // 2
    cells = []
    for leg in range(2 * n - 1):
        dr, dc = moves[(3, 2, 4, 1)[leg % 4]]
        for _ in range(min(leg // 2 + 1, n - 1)):
            r += dr
            c += dc
            cells.append((r, c))
    place = {cell: i for i, cell in enumerate(cells)}
    line = "".join(board[r][c] for r, c in cells).rstrip("0")
    score = 0
    for _ in range(m):
        d, s = map(int, read().split())
        dr, dc = moves[d]
        for k in range(s, 0, -1):
            p = place[mid + dr * k, mid + dc * k]
            line = line[:p] + line[p + 1:]
        while True:
            before = score
            for number in "123":
                rest = re.sub(number * 4 + "+", "", line)
                score += (len(line) - len(rest)) * int(number)
                line = rest
            if score == before:
                break
        runs = re.findall("1+|2+|3+", line)
        line = "".join(str(len(run)) + run[0] for run in runs)[:n * n - 1]
    print(score)


main()
