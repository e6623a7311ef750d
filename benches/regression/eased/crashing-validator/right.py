n, k = map(int, input().split())
total = 0
for a in map(int, input().split()):
    if a >= k:
        total += a
print(total)
