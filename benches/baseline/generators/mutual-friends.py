"""Print a small random graph of friendships."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

n = random.randint(2, 10)
pairs = [[u, v] for u in range(1, n + 1) for v in range(u + 1, n + 1)]
m = random.randint(0, len(pairs))
print(n, m, random.randint(1, max(1, n - 2)))
for pair in random.sample(pairs, m):
    random.shuffle(pair)
    print(*pair)
