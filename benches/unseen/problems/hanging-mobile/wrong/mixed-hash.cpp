// small: Child hashes are combined by xor, so two children that look alike cancel out.
#include <cstdint>
#include <iostream>
#include <set>
#include <vector>

using u64 = std::uint64_t;

u64 mix(u64 x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<std::vector<int>> adj(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        std::cin >> u >> v;
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    std::vector<int> order{1}, parent(n + 1, 0), size(n + 1, 1);
    for (int i = 0; i < n; i++) {
        for (int v : adj[order[i]]) {
            if (v == parent[order[i]]) continue;
            parent[v] = order[i];
            order.push_back(v);
        }
    }
    std::vector<u64> hash(n + 1, 1);
    std::set<std::pair<int, u64>> looks;
    for (int i = n - 1; i >= 0; i--) {
        int u = order[i];
        int children = adj[u].size() - (u != 1);
        hash[u] = mix(hash[u] + mix(size[u])) + children;
        looks.emplace(size[u], hash[u]);
        size[parent[u]] += size[u];
        hash[parent[u]] ^= mix(hash[u]);
    }
    std::cout << looks.size() << '\n';
}
