// The bounds check is for a board counted from 1, so strikes miss the top row and the left column.
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int n, m, grid[50][50];
vector<int*> path;

void slide() {
    size_t to = 0;
    for (int* cell : path)
        if (*cell) swap(*path[to++], *cell);
}

size_t runEnd(size_t i) {
    size_t j = i;
    while (j < path.size() && *path[j] == *path[i]) j++;
    return j;
}

int explode() {
    int score = 0;
    for (size_t i = 0, j; i < path.size() && *path[i]; i = j) {
        j = runEnd(i);
        if (j - i < 4) continue;
        for (size_t k = i; k < j; k++) score += exchange(*path[k], 0);
    }
    return score;
}

int main() {
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) cin >> grid[i][j];
    int mid = n / 2;
    for (int k = 1; k <= mid; k++) {
        int lo = mid - k, hi = mid + k;
        for (int r = lo + 1; r <= hi; r++) path.push_back(&grid[r][lo]);
        for (int c = lo + 1; c <= hi; c++) path.push_back(&grid[hi][c]);
        for (int r = hi - 1; r >= lo; r--) path.push_back(&grid[r][hi]);
        for (int c = hi - 1; c >= lo; c--) path.push_back(&grid[lo][c]);
    }
    const int dr[5] = {0, -1, 1, 0, 0}, dc[5] = {0, 0, 0, -1, 1};
    int score = 0;
    while (m--) {
        int d, s;
        cin >> d >> s;
        for (int k = 1; k <= s; k++) {
            int r = mid + dr[d] * k, c = mid + dc[d] * k;
            if (r < 1 || c < 1 || r > n || c > n) break;
            grid[r][c] = 0;
        }
        slide();
        while (int gained = explode()) {
            score += gained;
            slide();
        }
        vector<int> next;
        for (size_t i = 0, j; i < path.size() && *path[i]; i = j) {
            j = runEnd(i);
            next.push_back(j - i);
            next.push_back(*path[i]);
        }
        next.resize(path.size());
        for (size_t i = 0; i < path.size(); i++) *path[i] = next[i];
    }
    cout << score << '\n';
}
