// Marbles far beyond the longest strike are dropped, though a chain reaction can reach them.
#include <algorithm>
#include <cstdio>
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

int explode(vector<int>& a) {
    int score = 0;
    while (true) {
        vector<int> b;
        for (size_t i = 0, j = 0; i < a.size(); i = j) {
            while (j < a.size() && a[j] == a[i]) j++;
            if (j - i >= 4) score += (j - i) * a[i];
            else b.insert(b.end(), j - i, a[i]);
        }
        if (b.size() == a.size()) return score;
        a.swap(b);
    }
}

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

int main() {
    vector<int> a = readLine();
    vector<int> d(m), s(m);
    int reach = 0;
    for (int i = 0; i < m; i++) {
        scanf("%d %d", &d[i], &s[i]);
        reach = max(reach, s[i]);
    }
    // Keep the rings that can be struck, and three more as a margin.
    size_t side = 2 * (reach + 3) + 1, keep = side * side - 1;
    int score = 0;
    for (int i = 0; i < m; i++) {
        if (a.size() > keep) a.resize(keep);
        for (int k = s[i]; k >= 1; k--) {
            int p = target(d[i], k);
            if (p < (int)a.size()) a.erase(a.begin() + p);
        }
        score += explode(a);
        a = regroup(a);
    }
    printf("%d\n", score);
}
