input()
total = sum(map(int, input().split()))
print(min(total, 150))
