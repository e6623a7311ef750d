// The pending additions are int: overflow once over 42949 changes of one sign pile up on a node.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
const ll NEG = -1e18;
ll best[400005];
int lazy[400005];
void add(int o, int l, int r, int a, int b, int x) {
    if (b < l || r < a) return;
    if (a <= l && r <= b) { best[o] += x; lazy[o] += x; return; }
    int m = (l + r) / 2;
    add(2 * o, l, m, a, b, x); add(2 * o + 1, m + 1, r, a, b, x);
    best[o] = max(best[2 * o], best[2 * o + 1]) + lazy[o];
}
ll ask(int o, int l, int r, int a, int b, ll above) {
    if (b < l || r < a) return NEG;
    if (a <= l && r <= b) return best[o] + above;
    int m = (l + r) / 2;
    above += lazy[o];
    return max(ask(2 * o, l, m, a, b, above), ask(2 * o + 1, m + 1, r, a, b, above));
}
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n, q; cin >> n >> q;
    while (q--) {
        int t, l, r; cin >> t >> l >> r;
        if (t == 1) { int x; cin >> x; add(1, 1, n, l, r, x); }
        else cout << ask(1, 1, n, l, r, 0) << "\n";
    }
}
