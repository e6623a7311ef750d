"""Prints a random tree. It is an ordinary generator, and knows nothing of counterspell."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 200)
print(n)
for child in range(2, n + 1):
    print(random.randint(1, child - 1), child)
