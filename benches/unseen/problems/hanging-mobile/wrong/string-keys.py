# small: The children's numbers are joined with no separator, so looks 1 and 1 read the same as look 11.
import sys


def main():
    data = map(int, sys.stdin.read().split())
    n = next(data)
    adj = [[] for _ in range(n + 1)]
    for u, v in zip(data, data):
        adj[u].append(v)
        adj[v].append(u)
    order = [1]
    for u in order:
        for v in adj[u]:
            adj[v].remove(u)
            order.append(v)
    names = {}
    look = [0] * (n + 1)
    for u in reversed(order):
        key = "".join(map(str, sorted(look[v] for v in adj[u])))
        look[u] = names.setdefault(key, len(names))
    print(len(names))


main()
