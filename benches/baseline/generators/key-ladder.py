"""Print a few short lists of small keys."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

t = random.randint(1, 5)
print(t)
for _ in range(t):
    n = random.randint(1, 10)
    top = random.choice([5, 10, 20])
    print(n, random.randint(0, 4))
    print(*(random.randint(1, top) for _ in range(n)))
