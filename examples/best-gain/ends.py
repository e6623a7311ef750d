# Wrong on purpose: it is right only if the prices never fall.
input()
prices = list(map(int, input().split()))
print(prices[-1] - prices[0])
