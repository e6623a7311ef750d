// Floors a quotient of doubles: one too few when the money is exactly enough.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; cin >> n;
    while (n--) {
        double budget, price, fee; cin >> budget >> price >> fee;
        cout << (ll)floor(max(0.0, budget - fee) / price) << "\n";
    }
}
