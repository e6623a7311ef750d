#include <iostream>
#include <vector>
#include <algorithm>
using namespace std;

int r[9], s[9];
vector<int> five(vector<int> h) {
    int c[15] = {}; bool flush = true;
    for (int i : h) { c[r[i]]++; if (s[i] != s[h[0]]) flush = false; }
    vector<int> v;
    for (int k = 4; k; k--) for (int x = 14; x > 1; x--) if (c[x] == k) v.push_back(x);
    if (v == vector<int>{14, 5, 4, 3, 2}) v = {5, 4, 3, 2, 1};
    bool straight = v.size() == 5 && v[0] - v[4] == 4;
    int cat = straight && flush ? 8 : flush ? 5 : straight ? 4 : v.size() == 2 ? (c[v[0]] == 4 ? 7 : 6)
        : v.size() == 3 ? (c[v[0]] == 3 ? 3 : 2) : v.size() == 4 ? 1 : 0;
    v.insert(v.begin(), cat);
    return v;
}
vector<int> best(int p) {
    vector<int> all{0, 1, 2, 3, 4, p, p + 1}, b;
    for (int i = 0; i < 7; i++) for (int j = 0; j < i; j++) {
        vector<int> h;
        for (int k = 0; k < 7; k++) if (k != i && k != j) h.push_back(all[k]);
        b = max(b, five(h));
    }
    return b;
}
int main() {
    for (int i = 0; i < 9; i++) cin >> r[i] >> s[i];
    auto a = best(5), b = best(7);
    cout << (a > b ? "FIRST " : a < b ? "SECOND " : "SPLIT ") << max(a, b)[0] << "\n";
}
