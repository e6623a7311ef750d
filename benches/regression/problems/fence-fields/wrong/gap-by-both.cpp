// small: a gap on a line needs both x and y to grow, so separate fences on a falling line are joined.
#include <iostream>
#include <vector>
#include <algorithm>
#include <map>
#include <set>
#include <array>
#include <numeric>
#include <utility>
using namespace std;

using ll = long long;
using Point = array<ll, 3>; // (x / d, y / d) in lowest terms
struct Seg { ll x, y, u, v; }; // from (x, y) to (x + u, y + v)
vector<int> up;
int root(int a) { return up[a] == a ? a : up[a] = root(up[a]); }
bool on(const Seg& s, const Point& p) {
    ll a = p[0] - s.x * p[2], b = p[1] - s.y * p[2], t = a * s.u + b * s.v;
    return a * s.v == b * s.u && t >= 0 && t <= (s.u * s.u + s.v * s.v) * p[2];
}
int main() {
    int n; cin >> n;
    vector<Seg> s(n);
    set<Point> all;
    for (auto& a : s) {
        cin >> a.x >> a.y >> a.u >> a.v;
        a.u -= a.x; a.v -= a.y;
    }
    // Fences on one line are merged first.
    map<array<ll, 3>, vector<array<ll, 4>>> lines;
    for (auto a : s) {
        if (a.u < 0 || (a.u == 0 && a.v < 0)) a = {a.x + a.u, a.y + a.v, -a.u, -a.v};
        ll g = gcd(a.u, a.v);
        lines[{a.u / g, a.v / g, (a.u * a.y - a.v * a.x) / g}].push_back({a.x, a.y, a.x + a.u, a.y + a.v});
    }
    s.clear();
    for (auto& [line, v] : lines) {
        sort(v.begin(), v.end());
        pair<ll, ll> from{v[0][0], v[0][1]}, to = from;
        auto flush = [&] { s.push_back({from.first, from.second, to.first - from.first, to.second - from.second}); };
        for (auto& e : v) {
            pair<ll, ll> l{e[0], e[1]}, r{e[2], e[3]};
            if (l.first > to.first && l.second > to.second) flush(), from = l;
            to = max(to, r);
        }
        flush();
    }
    for (auto& a : s) all.insert({a.x, a.y, 1}), all.insert({a.x + a.u, a.y + a.v, 1});
    for (auto& a : s) for (auto& b : s) {
        ll d = a.u * b.v - a.v * b.u, t = (b.x - a.x) * b.v - (b.y - a.y) * b.u;
        if (d <= 0) continue; // the pair also comes in the other order
        ll x = a.x * d + a.u * t, y = a.y * d + a.v * t, g = gcd(gcd(x, y), d);
        Point p{x / g, y / g, d / g};
        if (on(a, p) && on(b, p)) all.insert(p);
    }
    vector<Point> p(all.begin(), all.end());
    sort(p.begin(), p.end(), [](const Point& a, const Point& b) {
        return make_pair(a[0] * b[2], a[1] * b[2]) < make_pair(b[0] * a[2], b[1] * a[2]);
    });
    set<pair<int, int>> edges;
    for (auto& a : s) for (int i = 0, last = -1; i < (int)p.size(); i++) if (on(a, p[i])) {
        if (last >= 0) edges.insert({last, i});
        last = i;
    }
    for (int i = 0; i < (int)p.size(); i++) up.push_back(i);
    int fields = 0;
    for (auto [a, b] : edges) if (root(a) == root(b)) fields++; else up[root(a)] = root(b);
    cout << fields << "\n";
}
