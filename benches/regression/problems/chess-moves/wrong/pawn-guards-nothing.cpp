// small: black pawns attack only occupied squares, so the king castles across a square that a pawn guards.
#include <iostream>
#include <vector>
#include <string>
#include <algorithm>
#include <cstdlib>
using namespace std;

using Board = vector<string>;
// Whether the piece at (r, c) attacks (x, y).
bool attacks(const Board& b, int r, int c, int x, int y) {
    int u = x - r, v = y - c;
    if (!u && !v) return false;
    char p = b[r][c];
    if (p == 'P') return u == -1 && abs(v) == 1;
    if (p == 'p') return u == 1 && abs(v) == 1 && b[x][y] != '.';
    p |= 32;
    if (p == 'n') return abs(u * v) == 2;
    if (p == 'k') return abs(u) <= 1 && abs(v) <= 1;
    if (!((p != 'b' && u * v == 0) || (p != 'r' && abs(u) == abs(v)))) return false;
    int n = max(abs(u), abs(v));
    for (int i = 1; i < n; i++) if (b[r + u / n * i][c + v / n * i] != '.') return false;
    return true;
}
bool attacked(const Board& b, int x, int y) {
    for (int r = 0; r < 8; r++) for (int c = 0; c < 8; c++)
        if (b[r][c] >= 'a' && attacks(b, r, c, x, y)) return true;
    return false;
}
bool safe(Board b, int r, int c, int x, int y) {
    b[x][y] = b[r][c]; b[r][c] = '.';
    for (int i = 0; i < 8; i++) for (int j = 0; j < 8; j++) if (b[i][j] == 'K') return !attacked(b, i, j);
    return true;
}
int main() {
    Board b(8); for (auto& row : b) cin >> row;
    int e, total = 0; cin >> e; e--;
    for (int r = 0; r < 8; r++) for (int c = 0; c < 8; c++) if (b[r][c] >= 'A' && b[r][c] <= 'Z')
        for (int x = 0; x < 8; x++) for (int y = 0; y < 8; y++) {
            bool empty = b[x][y] == '.', foe = b[x][y] >= 'a' && b[x][y] != 'k', pawn = b[r][c] == 'P';
            bool ok = attacks(b, r, c, x, y) && (foe || (empty && !pawn));
            if (pawn && empty && y == c && (x == r - 1 || (r == 6 && x == 4 && b[5][c] == '.'))) ok = true;
            if (ok && safe(b, r, c, x, y)) total += pawn && x == 0 ? 4 : 1;
        }
    if (e >= 0 && b[3][e] == 'p' && b[2][e] == '.' && b[1][e] == '.')
        for (int c : {e - 1, e + 1}) if (c >= 0 && c < 8 && b[3][c] == 'P') {
            Board t = b; t[3][e] = '.';
            total += safe(t, 3, c, 2, e);
        }
    auto calm = [&](int from, int to) {
        for (int c = from; c <= to; c++) if (attacked(b, 7, c)) return false;
        return true;
    };
    if (b[7].substr(4) == "K..R" && calm(4, 6)) total++;
    if (b[7].substr(0, 5) == "R...K" && calm(2, 4)) total++;
    cout << total << "\n";
}
