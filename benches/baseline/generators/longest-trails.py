"""Print a small random tree."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

n = random.randint(2, 12)
label = random.sample(range(1, n + 1), n)
edges = [[label[random.randrange(v)], label[v]] for v in range(1, n)]
random.shuffle(edges)
print(n)
for edge in edges:
    random.shuffle(edge)
    print(*edge)
