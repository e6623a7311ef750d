"""Print a small random firm and queries on it."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

n = random.randint(2, 12)
q = random.randint(1, 10)
reach = random.choice([2, n, n])
print(n, q)
print(*(random.randint(max(1, v - reach), v - 1) for v in range(2, n + 1)))
for _ in range(q):
    print(random.choice(["boss", "hops"]), *random.sample(range(1, n + 1), 2))
