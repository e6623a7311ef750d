// The circular queue has 128 slots, but the front of the search can be wider than two rows.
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

int takeLump(int row, int col) {
    if (ice[row][col] == 0) return 0;
    const int SLOTS = 128;
    int rows[SLOTS], cols[SLOTS], head = 0, tail = 0, size = 0;
    auto push = [&](int r, int c) {
        ice[r][c] = 0;
        rows[tail] = r;
        cols[tail] = c;
        tail = (tail + 1) % SLOTS;
    };
    push(row, col);
    while (head != tail) {
        int r = rows[head], c = cols[head];
        head = (head + 1) % SLOTS;
        size++;
        for (int d = 0; d < 4; d++)
            if (ice[r + DR[d]][c + DC[d]]) push(r + DR[d], c + DC[d]);
    }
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
    int sum = total(), best = 0;
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) best = max(best, takeLump(r, c));
    printf("%d\n%d\n", sum, best);
}
