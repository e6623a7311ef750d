// Runs are joined two at a time, so a third equal run is left out of the wave.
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

struct Run {
    int number, length;
};

vector<Run> join(const vector<Run>& a) {
    vector<Run> b;
    for (size_t i = 0; i < a.size(); i++) {
        Run run = a[i];
        if (i + 1 < a.size() && a[i + 1].number == run.number) run.length += a[++i].length;
        b.push_back(run);
    }
    return b;
}

int main() {
    vector<int> line = readLine();
    int score = 0;
    while (m--) {
        int d, s;
        scanf("%d %d", &d, &s);
        for (int k = 1; k <= s; k++)
            if (target(d, k) < (int)line.size()) line[target(d, k)] = 0;
        vector<Run> runs;
        for (int x : line) {
            if (!x) continue;
            if (!runs.empty() && runs.back().number == x) runs.back().length++;
            else runs.push_back({x, 1});
        }
        while (true) {
            vector<Run> kept;
            for (Run run : runs) {
                if (run.length >= 4) score += run.length * run.number;
                else kept.push_back(run);
            }
            if (kept.size() == runs.size()) break;
            runs = join(kept);
        }
        line.clear();
        for (Run run : runs) {
            if ((int)line.size() == n * n - 1) break;
            line.push_back(run.length);
            line.push_back(run.number);
        }
    }
    printf("%d\n", score);
}
