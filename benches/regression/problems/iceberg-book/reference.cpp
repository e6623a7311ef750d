#include <iostream>
#include <vector>
#include <string>
#include <algorithm>
using namespace std;

struct Order { int side, price, left, peak, shown, time; };
int main() {
    int q, now = 0; cin >> q;
    vector<Order> o(q + 1, Order{});
    for (int id = 1; id <= q; id++) {
        string op; cin >> op;
        if (op == "AMEND") {
            int k, n; cin >> k >> n;
            Order& a = o[k];
            if (!a.left) continue;
            if (n > a.left) a.time = ++now, a.shown = min(a.peak, n);
            else a.shown = min(a.shown, n);
            a.left = n;
            continue;
        }
        int side = op == "BUY" ? 1 : -1, p, n, v; cin >> p >> n >> v;
        while (n) {
            int best = 0;
            for (int i = 1; i < id; i++) if (o[i].left && o[i].side != side && o[i].price * side <= p * side)
                if (!best || make_pair(o[i].price * side, o[i].time) < make_pair(o[best].price * side, o[best].time)) best = i;
            if (!best) break;
            Order& a = o[best];
            int t = min(n, a.shown);
            n -= t; a.left -= t; a.shown -= t;
            if (!a.shown) a.shown = min(a.peak, a.left), a.time = ++now;
        }
        o[id] = {side, p, n, v, min(n, v), ++now};
    }
    for (int i = 1; i <= q; i++) cout << o[i].left << (i < q ? " " : "\n");
}
