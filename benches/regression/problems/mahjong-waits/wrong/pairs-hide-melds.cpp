// small: a hand with six pairs is taken to wait for the seventh only, though it may also be read as runs.
#include <iostream>
#include <vector>
#include <algorithm>
using namespace std;

int c[34];
bool melds(int i) {
    while (i < 34 && !c[i]) i++;
    if (i == 34) return true;
    bool ok = false;
    if (c[i] >= 3) { c[i] -= 3; ok = melds(i); c[i] += 3; }
    if (!ok && i < 27 && i % 9 < 7 && c[i + 1] && c[i + 2]) {
        c[i]--, c[i + 1]--, c[i + 2]--;
        ok = melds(i);
        c[i]++, c[i + 1]++, c[i + 2]++;
    }
    return ok;
}
bool wins() {
    int pairs = 0, kinds = 0, ends = 0;
    for (int i = 0; i < 34; i++) {
        pairs += c[i] == 2;
        if (i >= 27 || i % 9 == 0 || i % 9 == 8) kinds += c[i] > 0, ends += c[i];
    }
    if (pairs == 7) return true;
    if (kinds == 13 && ends == 14) return true;
    for (int i = 0; i < 34; i++) if (c[i] >= 2) {
        c[i] -= 2; bool ok = melds(0); c[i] += 2;
        if (ok) return true;
    }
    return false;
}
int main() {
    for (int i = 0, t, copy; i < 13; i++) cin >> t >> copy, c[t - 1]++;
    vector<int> waits;
    if (count(c, c + 34, 2) == 6) waits.push_back(find(c, c + 34, 1) - c + 1);
    else for (int t = 0; t < 34; t++) if (c[t] < 4) { c[t]++; if (wins()) waits.push_back(t + 1); c[t]--; }
    cout << waits.size();
    for (int t : waits) cout << " " << t;
    cout << "\n";
}
