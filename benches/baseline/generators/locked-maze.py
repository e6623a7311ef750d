"""Print a few small random mazes."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

for _ in range(random.randint(1, 3)):
    rows = random.randint(3, 8)
    cols = random.randint(4 if rows == 3 else 3, 8)
    grid = [["#"] * cols for _ in range(rows)]
    cells = [(r, c) for r in range(1, rows - 1) for c in range(1, cols - 1)]
    for r, c in cells:
        grid[r][c] = random.choice("......##kDD")
    grid[1][1] = "."
    r, c = random.choice(cells[1:])
    grid[r][c] = "E"
    print(rows, cols)
    for row in grid:
        print("".join(row))
