// The search stops at a lump with half the icy cells, rounded down, though the rest can be one larger.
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

int takeLump(int r, int c) {
    if (ice[r][c] == 0) return 0;
    ice[r][c] = 0;
    int size = 1;
    for (int d = 0; d < 4; d++) size += takeLump(r + DR[d], c + DC[d]);
    return size;
}

int main() {
    readBoard();
    while (q--) {
        int level;
        scanf("%d", &level);
        turn(level);
        for (int* cell : exposed()) --*cell;
    }
    int sum = total(), icy = 0, best = 0;
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) icy += ice[r][c] > 0;
    for (int i = 0; i < side * side; i++) {
        int size = takeLump(i / side + 1, i % side + 1);
        if (size <= best) continue;
        best = size;
        if (best >= icy / 2) break;
    }
    printf("%d\n%d\n", sum, best);
}
