// Each struck cell sets off its chain reaction before the next cell is removed.
#include <cstdio>
#include <iterator>
#include <list>
#include <vector>
using namespace std;

const int DR[5] = {0, -1, 1, 0, 0}, DC[5] = {0, 0, 0, -1, 1};
int n, m, board[49][49], place[49][49];

vector<int> readLine() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) scanf("%d", &board[i][j]);
    const int order[4] = {3, 2, 4, 1};
    vector<int> line;
    int r = n / 2, c = n / 2, k = 0;
    for (int leg = 0; k < n * n - 1; leg++)
        for (int i = 0; i <= leg / 2 && k < n * n - 1; i++) {
            r += DR[order[leg % 4]];
            c += DC[order[leg % 4]];
            place[r][c] = k++;
            if (board[r][c]) line.push_back(board[r][c]);
        }
    return line;
}

int target(int d, int k) { return place[n / 2 + DR[d] * k][n / 2 + DC[d] * k]; }

vector<int> regroup(const vector<int>& a) {
    vector<int> b;
    for (size_t i = 0, j = 0; i < a.size(); i = j) {
        while (j < a.size() && a[j] == a[i]) j++;
        b.push_back(j - i);
        b.push_back(a[i]);
    }
    if ((int)b.size() > n * n - 1) b.resize(n * n - 1);
    return b;
}

struct Marble {
    int number, cell;
};
list<Marble> chain;
int score;

void settle(list<Marble>::iterator at) {
    while (at != chain.end()) {
        auto lo = at, hi = at;
        while (lo != chain.begin() && prev(lo)->number == at->number) --lo;
        while (hi != chain.end() && hi->number == at->number) ++hi;
        int length = distance(lo, hi);
        if (length < 4) return;
        score += length * at->number;
        at = chain.erase(lo, hi);
    }
}

int main() {
    vector<int> a = readLine();
    while (m--) {
        int d, s;
        scanf("%d %d", &d, &s);
        chain.clear();
        for (int i = 0; i < (int)a.size(); i++) chain.push_back({a[i], i});
        for (int k = s; k >= 1; k--) {
            int cell = target(d, k);
            auto it = chain.begin();
            while (it != chain.end() && it->cell < cell) ++it;
            if (it != chain.end() && it->cell == cell) settle(chain.erase(it));
        }
        a.clear();
        for (Marble x : chain) a.push_back(x.number);
        a = regroup(a);
    }
    printf("%d\n", score);
}
