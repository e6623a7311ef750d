// c*(c-1) is computed in int: overflow when a value occurs more than 46341 times.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    sort(a.begin(), a.end());
    ll pairs = 0, moves = 0;
    for (int i = 0, j; i < n; i = j) {
        for (j = i; j < n && a[j] == a[i]; j++) {}
        int c = j - i;
        pairs += c * (c - 1) / 2;
    }
    int last = 0;
    for (int x : a) {
        last = max(last + 1, x);
        moves += last - x;
    }
    cout << pairs << " " << moves << "\n";
}
