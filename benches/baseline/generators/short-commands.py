"""Print a few short commands over a small alphabet."""

import random
import sys

if len(sys.argv) > 1:
    random.seed(int(sys.argv[1]))

n = random.randint(1, 8)
letters = random.choice(["ab", "abc"])
words: list[str] = []
while len(words) < n:
    word = "".join(random.choices(letters, k=random.randint(1, 5)))
    if word not in words:
        words.append(word)
cuts = [0, *sorted(random.randint(0, 10**6) for _ in range(n - 1)), 10**6]
print(n)
print(*words)
print(*(cuts[i + 1] - cuts[i] for i in range(n)))
