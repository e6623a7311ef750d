"""Tries every pair."""

from itertools import combinations

n, k = map(int, input().split())
numbers: list[int] = [int(word) for word in input().split()]
pairs = combinations(range(n), 2)
found = (f"{i + 1} {j + 1}" for i, j in pairs if numbers[i] + numbers[j] == k)
print(next(found, "-1"))
