// Truncates B*100: loses a cent, which matters when the money is exactly enough.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; cin >> n;
    while (n--) {
        double budget, price, fee; cin >> budget >> price >> fee;
        ll cents = budget * 100;
        cout << max(0LL, cents - llround(fee * 100)) / llround(price * 100) << "\n";
    }
}
