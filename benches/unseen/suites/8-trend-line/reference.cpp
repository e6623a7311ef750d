#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
// Reads a decimal exactly, scaled by 10^places.
ll fixedPoint(int places) {
    string s; cin >> s;
    ll v = 0; int seen = 0; bool dot = false;
    for (char c : s) {
        if (c == '.') dot = true;
        else if (c != '-') { v = v * 10 + (c - '0'); seen += dot; }
    }
    for (; seen < places; seen++) v *= 10;
    return s[0] == '-' ? -v : v;
}
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    ll k = fixedPoint(1), b = fixedPoint(2);
    int n, above = 0, on = 0, below = 0; cin >> n;
    while (n--) {
        ll x = fixedPoint(1), y = fixedPoint(2);
        ll line = k * x + b;
        if (y > line) above++;
        else if (y == line) on++;
        else below++;
    }
    cout << above << " " << on << " " << below << "\n";
}
