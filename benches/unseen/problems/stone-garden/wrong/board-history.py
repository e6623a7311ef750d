# small: A refused move also overwrites the remembered board, which lifts the ko ban.
import sys

W = 21
STEPS = (1, -1, W, -W)


def dead_group(board, start):
    seen, todo = {start}, [start]
    while todo:
        p = todo.pop()
        for d in STEPS:
            if board[p + d] == ".":
                return set()
            if board[p + d] == board[start] and p + d not in seen:
                seen.add(p + d)
                todo.append(p + d)
    return seen


def play(board, before, me, p):
    if board[p] != ".":
        return "OCCUPIED", board
    after = board[:]
    after[p] = me
    taken = 0
    for d in STEPS:
        if after[p + d] in "BW" and after[p + d] != me:
            for s in dead_group(after, p + d):
                after[s] = "."
                taken += 1
    if dead_group(after, p):
        return "SUICIDE", board
    if after == before:
        return "KO", board
    return str(taken), after


def main():
    n, q = map(int, sys.stdin.readline().split())
    board = ["." if 1 <= p // W <= n and 1 <= p % W <= n else "#" for p in range(W * W)]
    before = None
    for _ in range(q):
        me, r, c = sys.stdin.readline().split()
        verdict, after = play(board, before, me, int(r) * W + int(c))
        before, board = board, after
        print(verdict)


main()
