// The longest path of a tree, from the two deepest branches at each vertex. One line is wrong.
#include <algorithm>
#include <cstdio>
#include <vector>

std::vector<int> neighbours[201];
int longest = 0;

int depth(int vertex, int parent) {
    int first = 0, second = 0;
    for (int other : neighbours[vertex]) {
        if (other == parent) continue;
        int branch = depth(other, vertex) + 1;
        if (branch > first) {
            second = first;
            first = branch;
        } else if (second == 0) {
            second = branch;
        }
    }
    longest = std::max(longest, first + second);
    return first;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    depth(1, 0);
    printf("%d\n", longest);
}
