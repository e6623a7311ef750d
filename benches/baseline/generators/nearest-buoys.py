"""Print a few distinct random points, sorted by x."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

n = random.randint(2, 12)
top, unit = random.choice([(5, 1000), (10**4, 1), (10**6, 1)])
points: set[tuple[int, int]] = set()
while len(points) < n:
    points.add((random.randint(-top, top) * unit, random.randint(-top, top) * unit))
print(n)
for x, y in sorted(points):
    print(f"{x / 1000:.3f} {y / 1000:.3f}")
