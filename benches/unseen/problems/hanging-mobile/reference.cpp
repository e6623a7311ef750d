#include <algorithm>
#include <iostream>
#include <map>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<std::vector<int>> adj(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        std::cin >> u >> v;
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    std::vector<int> order{1}, parent(n + 1, 0);
    for (int i = 0; i < n; i++) {
        int u = order[i];
        for (int v : adj[u]) {
            if (v == parent[u]) continue;
            parent[v] = u;
            order.push_back(v);
        }
    }
    // A look is the sorted list of the looks that hang from the top bead.
    std::map<std::vector<int>, int> looks;
    std::vector<std::vector<int>> below(n + 1);
    for (int i = n - 1; i >= 0; i--) {
        int u = order[i], fresh = static_cast<int>(looks.size());
        std::sort(below[u].begin(), below[u].end());
        below[parent[u]].push_back(looks.emplace(below[u], fresh).first->second);
    }
    std::cout << looks.size() << '\n';
}
