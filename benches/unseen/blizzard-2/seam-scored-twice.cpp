// A long run is scored once for each gap that closed inside it.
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
        vector<char> gone(a.size());
        for (int k = 1; k <= s; k++)
            if (target(d, k) < (int)a.size()) gone[target(d, k)] = 1;
        while (true) {
            // A long run can only form where a gap closes.
            vector<int> b, seams;
            for (size_t i = 0; i < a.size(); i++) {
                if (gone[i]) continue;
                if (!b.empty() && gone[i - 1]) seams.push_back(b.size());
                b.push_back(a[i]);
            }
            a.swap(b);
            if (seams.empty()) break;
            gone.assign(a.size(), 0);
            for (int p : seams) {
                if (a[p - 1] != a[p]) continue;
                int lo = p, hi = p;
                while (lo > 0 && a[lo - 1] == a[p]) lo--;
                while (hi < (int)a.size() && a[hi] == a[p]) hi++;
                if (hi - lo < 4) continue;
                score += (hi - lo) * a[p];
                for (int i = lo; i < hi; i++) gone[i] = 1;
            }
        }
        a = regroup(a);
    }
    printf("%d\n", score);
}
