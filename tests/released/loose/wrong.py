n = int(input())
numbers = list(map(int, input().split()))
print(sum(numbers[:4]))
