"""Print a few narrow boards with short random texts."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

for _ in range(random.randint(1, 3)):
    width = 2 * random.randint(1, 8)
    longest = random.randint(1, width + 1)
    words = [
        "".join(random.choices("abc", k=random.randint(1, longest)))
        for _ in range(random.randint(1, 10))
    ]
    print(width)
    print(*words)
print(0)
