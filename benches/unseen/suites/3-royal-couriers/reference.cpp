#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
const ll INF = 1e18;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n, m; cin >> n >> m;
    vector<vector<pair<int, int>>> g(n + 1);
    while (m--) {
        int u, v, w; cin >> u >> v >> w;
        g[u].push_back({v, w}); g[v].push_back({u, w});
    }
    vector<ll> d(n + 1, INF);
    priority_queue<pair<ll, int>> pq;
    d[1] = 0; pq.push({0, 1});
    while (!pq.empty()) {
        auto [x, u] = pq.top(); pq.pop();
        if (-x > d[u]) continue;
        for (auto [v, w] : g[u]) if (d[u] + w < d[v]) { d[v] = d[u] + w; pq.push({-d[v], v}); }
    }
    ll far = *max_element(d.begin() + 1, d.end());
    cout << far << " " << accumulate(d.begin() + 1, d.end(), 0LL) << "\n";
}
