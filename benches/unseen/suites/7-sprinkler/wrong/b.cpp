// The tolerance has the wrong sign: misses every plant exactly on the circle.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    double cx, cy, r; cin >> cx >> cy >> r;
    int n, wet = 0; cin >> n;
    while (n--) {
        double x, y; cin >> x >> y;
        x -= cx; y -= cy;
        if (hypot(x, y) + 1e-9 <= r) wet++;
    }
    cout << wet << "\n";
}
