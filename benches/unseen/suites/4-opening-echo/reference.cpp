#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; string s; cin >> n >> s;
    vector<int> z(n);
    ll total = n;
    int longest = 0;
    for (int i = 1, l = 0, r = 0; i < n; i++) {
        int k = i < r ? min<int>(r - i, z[i - l]) : 0;
        while (i + k < n && s[k] == s[i + k]) k++;
        z[i] = k;
        if (i + k > r) l = i, r = i + k;
        total += k;
        longest = max(longest, min(k, i));
    }
    cout << total << " " << longest << "\n";
}
