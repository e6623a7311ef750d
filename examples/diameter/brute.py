"""Prints the number of edges on a tree's longest path, by a search from every vertex."""

n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)


def farthest(vertex: int, parent: int) -> int:
    onward = [other for other in neighbours[vertex] if other != parent]
    return max((1 + farthest(other, vertex) for other in onward), default=0)


print(max(farthest(vertex, 0) for vertex in range(1, n + 1)))
