"""Print a short random list of operations on the line."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

q = random.randint(1, 30)
top = random.choice([3, 10, 100])
ops = ["join"] * random.randint(2, 5) + ["serve", "leave", "flip", "least"]
print(q)
for _ in range(q):
    op = random.choice(ops)
    if op == "join":
        print(op, random.randint(1, top))
    else:
        print(op)
