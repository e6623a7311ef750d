// Compares doubles with == and >: a reading exactly on the line can land on either side.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    double k, b; cin >> k >> b;
    int n, above = 0, on = 0, below = 0; cin >> n;
    while (n--) {
        double x, y; cin >> x >> y;
        double line = k * x + b;
        if (y > line) above++;
        else if (y == line) on++;
        else below++;
    }
    cout << above << " " << on << " " << below << "\n";
}
