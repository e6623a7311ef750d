"""Wrong on purpose: it skips a number whose partner is equal to it."""

n, k = map(int, input().split())
numbers = list(map(int, input().split()))
place = {number: i for i, number in enumerate(numbers, 1)}
pairs = [(place[x], place[k - x]) for x in numbers if k - x in place and k - x != x]
print(*pairs[-1] if pairs else [-1])
