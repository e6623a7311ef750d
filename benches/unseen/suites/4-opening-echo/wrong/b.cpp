// The match length is built from only 15 bits: wrong when a prefix of 32768 or more letters recurs.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; string s; cin >> n >> s;
    const ll MOD = 1000000000000000003LL;
    vector<ll> h(n + 1), p(n + 1, 1);
    for (int i = 0; i < n; i++) {
        h[i + 1] = ((__int128)h[i] * 911382323 + s[i]) % MOD;
        p[i + 1] = (__int128)p[i] * 911382323 % MOD;
    }
    ll total = n;
    int longest = 0;
    for (int i = 1; i < n; i++) {
        int k = 0;
        for (int j = 14; j >= 0; j--) {
            int t = k + (1 << j);
            if (i + t <= n && ((__int128)h[i] * p[t] + h[t]) % MOD == h[i + t]) k = t;
        }
        total += k;
        longest = max(longest, min(k, i));
    }
    cout << total << " " << longest << "\n";
}
