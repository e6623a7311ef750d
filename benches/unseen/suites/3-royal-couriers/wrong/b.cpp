// The edge array holds M entries, not 2M: overrun with more than 100002 roads.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
const ll INF = 1e18;
const int MAXM = 200005;
int head[100005], edges;
struct Edge { int to, w, next; };
vector<Edge> e(MAXM);
void add(int u, int v, int w) { e[++edges] = {v, w, head[u]}; head[u] = edges; }
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n, m; cin >> n >> m;
    while (m--) {
        int u, v, w; cin >> u >> v >> w;
        add(u, v, w); add(v, u, w);
    }
    vector<ll> d(n + 1, INF);
    priority_queue<pair<ll, int>> pq;
    d[1] = 0; pq.push({0, 1});
    while (!pq.empty()) {
        auto [x, u] = pq.top(); pq.pop();
        if (-x > d[u]) continue;
        for (int i = head[u]; i; i = e[i].next) {
            int v = e[i].to, w = e[i].w;
            if (d[u] + w < d[v]) { d[v] = d[u] + w; pq.push({-d[v], v}); }
        }
    }
    ll far = *max_element(d.begin() + 1, d.end());
    cout << far << " " << accumulate(d.begin() + 1, d.end(), 0LL) << "\n";
}
