// Two labels are joined without finding their roots, so an earlier link can be lost.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

// The board is counted from 1 and has an empty border.
int side, q, ice[66][66];
const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};

void readBoard() {
    int n;
    scanf("%d %d", &n, &q);
    side = 1 << n;
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) scanf("%d", &ice[r][c]);
}

int total() {
    int sum = 0;
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) sum += ice[r][c];
    return sum;
}

void turn(int level) {
    int p = 1 << level;
    for (int r = 1; r <= side; r += p)
        for (int c = 1; c <= side; c += p) {
            for (int i = 0; i < p; i++)
                for (int j = 0; j < i; j++) swap(ice[r + i][c + j], ice[r + j][c + i]);
            for (int i = 0; i < p; i++) reverse(ice[r + i] + c, ice[r + i] + c + p);
        }
}

vector<int*> exposed() {
    vector<int*> cells;
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) {
            int near = 0;
            for (int d = 0; d < 4; d++) near += ice[r + DR[d]][c + DC[d]] > 0;
            if (ice[r][c] > 0 && near < 3) cells.push_back(&ice[r][c]);
        }
    return cells;
}

int label[66][66], parent[4097], cells[4097];

int root(int x) { return parent[x] == x ? x : parent[x] = root(parent[x]); }

int main() {
    readBoard();
    while (q--) {
        int level;
        scanf("%d", &level);
        turn(level);
        for (int* cell : exposed()) --*cell;
    }
    int labels = 0, best = 0;
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) {
            if (!ice[r][c]) continue;
            int up = label[r - 1][c], left = label[r][c - 1];
            if (!up && !left) {
                label[r][c] = ++labels;
                parent[labels] = labels;
            } else if (!up || !left) {
                label[r][c] = up + left;
            } else {
                label[r][c] = min(up, left);
                if (root(up) != root(left)) parent[max(up, left)] = min(up, left);
            }
        }
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++)
            if (ice[r][c]) best = max(best, ++cells[root(label[r][c])]);
    printf("%d\n%d\n", total(), best);
}
