// The next wave is scanned from two marbles before the first gap, but a run can start three before it.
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
    int score = 0;
    while (m--) {
        int d, s;
        scanf("%d %d", &d, &s);
        for (int k = 1; k <= s; k++)
            if (target(d, k) < (int)a.size()) a[target(d, k)] = 0;
        int from = 0;
        while (true) {
            a.erase(remove(a.begin() + from, a.end(), 0), a.end());
            int size = a.size(), first = -1;
            for (int i = from, j = from; i < size; i = j) {
                while (j < size && a[j] == a[i]) j++;
                if (j - i < 4) continue;
                if (first < 0) first = i;
                score += (j - i) * a[i];
                fill(a.begin() + i, a.begin() + j, 0);
            }
            if (first < 0) break;
            from = max(0, first - 2);
        }
        a = regroup(a);
    }
    printf("%d\n", score);
}
