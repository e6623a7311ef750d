// small: a pass does not lift the ko ban.
#include <iostream>
#include <vector>
#include <string>
#include <utility>
using namespace std;

int n;
using Board = vector<string>;
const int dr[] = {0, 0, 1, -1}, dc[] = {1, -1, 0, 0};
// Collects the group at (r, c) and returns its number of liberties.
int group(Board b, int r, int c, vector<pair<int, int>>& g) {
    char me = b[r][c]; int libs = 0;
    g = {{r, c}}; b[r][c] = '#';
    for (size_t i = 0; i < g.size(); i++) for (int d = 0; d < 4; d++) {
        int x = g[i].first + dr[d], y = g[i].second + dc[d];
        if (b[x][y] == '.') libs++, b[x][y] = '#';
        else if (b[x][y] == me) g.push_back({x, y}), b[x][y] = '#';
    }
    return libs;
}
int main() {
    int m; cin >> n >> m;
    Board b(n + 2, string(n + 2, '#'));
    for (int r = 1; r <= n; r++) for (int c = 1; c <= n; c++) b[r][c] = '.';
    pair<int, int> ko{0, 0}; char banned = 0;
    while (m--) {
        string op; cin >> op;
        if (op == "PASS") continue;
        int r, c; cin >> r >> c;
        char me = op[0], foe = 'B' + 'W' - me;
        if (b[r][c] != '.') { cout << "occupied\n"; continue; }
        Board t = b; t[r][c] = me;
        vector<pair<int, int>> g, dead;
        for (int d = 0; d < 4; d++) {
            int x = r + dr[d], y = c + dc[d];
            if (t[x][y] == foe && !group(t, x, y, g))
                for (auto p : g) t[p.first][p.second] = '.', dead.push_back(p);
        }
        int libs = group(t, r, c, g);
        if (!libs) { cout << "suicide\n"; continue; }
        if (me == banned && ko == make_pair(r, c)) { cout << "ko\n"; continue; }
        banned = 0;
        if (dead.size() == 1 && g.size() == 1 && libs == 1) ko = dead[0], banned = foe;
        b = t;
        cout << dead.size() << "\n";
    }
    for (int r = 1; r <= n; r++) cout << b[r].substr(1, n) << "\n";
}
