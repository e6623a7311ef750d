"""Print a few short words over a small alphabet."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

for _ in range(random.randint(1, 5)):
    letters = random.choice(["a", "ab", "ab", "abc"])
    print("".join(random.choices(letters, k=random.randint(1, 15))))
print("END")
