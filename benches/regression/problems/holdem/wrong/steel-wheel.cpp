// small: the low ace is added to the mask of all ranks but not to the suit masks, so a suited A-2-3-4-5 is only a flush.
#include <iostream>
#include <vector>
#include <algorithm>
using namespace std;

int r[9], s[9];
int straight(int m) {
    for (int t = 14; t >= 5; t--) if ((m >> (t - 4) & 31) == 31) return t;
    return 0;
}
vector<int> top(vector<int> v, int m, int k) {
    for (int x = 14; x > 1 && k; x--) if (m >> x & 1) v.push_back(x), k--;
    return v;
}
vector<int> value(int p) {
    int c[15] = {}, suit[5] = {}, all = 0, fl = 0;
    for (int i : {0, 1, 2, 3, 4, p, p + 1}) c[r[i]]++, suit[s[i]] |= 1 << r[i], all |= 1 << r[i];
    for (int m : suit) if (__builtin_popcount(m) >= 5) fl = m;
    vector<int> g;
    for (int k = 4; k; k--) for (int x = 14; x > 1; x--) if (c[x] == k) g.push_back(x);
    int a = g[0], b = g[1], rest = all ^ 1 << a;
    if (int t = straight(fl)) return {8, t};
    if (c[a] == 4) return top({7, a}, rest, 1);
    if (c[a] == 3 && c[b] >= 2) return {6, a, b};
    if (fl) return top({5}, fl, 5);
    if (int t = straight(all | (all >> 14 & 1) << 1)) return {4, t};
    if (c[a] == 3) return top({3, a}, rest, 2);
    if (c[b] == 2) return top({2, a, b}, rest ^ 1 << b, 1);
    return c[a] == 2 ? top({1, a}, rest, 3) : top({0}, all, 5);
}
int main() {
    for (int i = 0; i < 9; i++) cin >> r[i] >> s[i];
    auto a = value(5), b = value(7);
    cout << (a > b ? "FIRST " : a < b ? "SECOND " : "SPLIT ") << max(a, b)[0] << "\n";
}
