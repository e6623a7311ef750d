// The shortcut that melts only the corners of a solid board lasts one round too long.
#include <algorithm>
#include <cstdio>
#include <cstring>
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
    static int old[66][66];
    memcpy(old, ice, sizeof ice);
    int p = 1 << level;
    for (int r = 1; r <= side; r += p)
        for (int c = 1; c <= side; c += p)
            for (int i = 0; i < p; i++)
                for (int j = 0; j < p; j++) ice[r + j][c + p - 1 - i] = old[r + i][c + j];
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
    int least = 100;
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) least = min(least, ice[r][c]);
    bool solid = least > 0;
    for (int round = 0; round < q; round++) {
        int level;
        scanf("%d", &level);
        turn(level);
        if (solid) {
            for (int r : {1, side})
                for (int c : {1, side})
                    if (ice[r][c] > 0) ice[r][c]--;
            if (round >= least) solid = false;
        } else {
            for (int* cell : exposed()) --*cell;
        }
    }
    int sum = total(), best = 0;
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) best = max(best, takeLump(r, c));
    printf("%d\n%d\n", sum, best);
}
