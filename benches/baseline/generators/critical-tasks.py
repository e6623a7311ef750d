"""Print a small random acyclic graph of tasks."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

n = random.randint(1, 8)
top = random.choice([2, 5, 20])
days = [random.randint(0, top) for _ in range(n)]
if sum(days) == 0:
    days[random.randrange(n)] = 1
order = random.sample(range(1, n + 1), n)
pairs = [(order[i], order[j]) for i in range(n) for j in range(i + 1, n)]
m = random.randint(0, len(pairs))
print(n, m)
print(*days)
for u, v in random.sample(pairs, m):
    print(u, v)
