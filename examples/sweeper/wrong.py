"""Wrong on purpose: only dots count as floor, so the starting cell becomes a wall."""

rows, columns = map(int, input().split())
room = [input() for _ in range(rows)]
r, c = divmod("".join(room).index("S"), columns)
swept = {(r, c)}
for move in input():
    down, right = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}[move]
    while room[r + down][c + right] == ".":
        r, c = r + down, c + right
        swept.add((r, c))
print(len(swept))
