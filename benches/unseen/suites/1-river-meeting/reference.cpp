#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
const int LOG = 17;
int up[LOG][100005], dep[100005];
ll dist[100005];
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n, q; cin >> n >> q;
    for (int j = 0; j < LOG; j++) up[j][1] = 1;
    for (int v = 2; v <= n; v++) {
        int p, w; cin >> p >> w;
        up[0][v] = p; dep[v] = dep[p] + 1; dist[v] = dist[p] + w;
        for (int j = 1; j < LOG; j++) up[j][v] = up[j-1][up[j-1][v]];
    }
    while (q--) {
        int a, b; cin >> a >> b;
        int u = a, v = b;
        if (dep[u] < dep[v]) swap(u, v);
        for (int j = LOG - 1; j >= 0; j--) if (dep[up[j][u]] >= dep[v]) u = up[j][u];
        if (u != v) {
            for (int j = LOG - 1; j >= 0; j--) if (up[j][u] != up[j][v]) u = up[j][u], v = up[j][v];
            u = up[0][u];
        }
        cout << max(dist[a], dist[b]) - dist[u] << "\n";
    }
}
