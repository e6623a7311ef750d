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
    int n; cin >> n;
    while (n--) {
        ll budget = fixedPoint(2), price = fixedPoint(2), fee = fixedPoint(2);
        cout << max(0LL, budget - fee) / price << "\n";
    }
}
