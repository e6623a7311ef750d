// small: The hash is a plain sum of child hashes times a prime for their size, which two small pieces can share.
#include <cstdint>
#include <iostream>
#include <set>
#include <vector>

using u64 = std::uint64_t;

std::vector<int> primes_below(int limit) {
    std::vector<int> primes;
    std::vector<bool> composite(limit);
    for (int p = 2; p < limit; p++) {
        if (composite[p]) continue;
        primes.push_back(p);
        for (long long k = 1LL * p * p; k < limit; k += p) composite[k] = true;
    }
    return primes;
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
    std::vector<int> primes = primes_below(1400000);
    std::vector<u64> hash(n + 1, 1);
    std::set<std::pair<int, u64>> looks;
    for (int i = n - 1; i >= 0; i--) {
        int u = order[i];
        looks.emplace(size[u], hash[u]);
        size[parent[u]] += size[u];
        hash[parent[u]] += hash[u] * primes[size[u]];
    }
    std::cout << looks.size() << '\n';
}
