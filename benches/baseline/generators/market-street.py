"""Print a short street and random operations on it."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

n = random.randint(1, 10)
q = random.randint(1, 20)
top = random.choice([5, 20, 10**6])
print(n, q)
print(*sorted(random.sample(range(30), n)))
print(*(random.choice([-1, 1]) * random.randint(1, top) for _ in range(n)))
for _ in range(q):
    op = random.choice(["ADD", "SET", "MAX", "SUM"])
    low, high = (0, 32) if op == "SUM" else (1, n)
    a, b = sorted(random.randint(low, high) for _ in range(2))
    if op in ("ADD", "SET"):
        print(op, a, b, random.randint(-top, top))
    else:
        print(op, a, b)
