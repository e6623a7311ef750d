"""Print a small random connected road map."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

n = random.randint(2, 8)
m = random.randint(n - 1, n * (n - 1) // 2)
edges = {(random.randrange(v), v) for v in range(1, n)}
while len(edges) < m:
    u, v = sorted(random.sample(range(n), 2))
    edges.add((u, v))
label = random.sample(range(1, n + 1), n)
fuel = random.sample(range(n), random.randint(2, min(5, n)))
top = random.choice([5, 20, 10**9])
print(n, m)
print(*random.sample(range(1, n + 1), 2))
print(*(int(v in fuel) for v in range(n)))
for u, v in random.sample(sorted(edges), m):
    print(label[u], label[v], random.randint(1, top))
