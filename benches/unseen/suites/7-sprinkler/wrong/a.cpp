// Compares squared doubles with no tolerance: can miss a plant exactly on the circle.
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
        if (x * x + y * y <= r * r) wet++;
    }
    cout << wet << "\n";
}
