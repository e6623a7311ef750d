// Firestorm, the textbook way: an int grid, turned through a temporary array.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
int side, ice[64][64], spare[64][64];

bool icy(int r, int c) { return r >= 0 && r < side && c >= 0 && c < side && ice[r][c] > 0; }

void copy_back() {
    for (int r = 0; r < side; r++)
        for (int c = 0; c < side; c++) ice[r][c] = spare[r][c];
}

void play_round(int level) {
    const int p = 1 << level;
    for (int top = 0; top < side; top += p)
        for (int left = 0; left < side; left += p)
            for (int i = 0; i < p; i++)
                for (int j = 0; j < p; j++) spare[top + j][left + p - 1 - i] = ice[top + i][left + j];
    copy_back();
    for (int r = 0; r < side; r++) {
        for (int c = 0; c < side; c++) {
            if (ice[r][c] == 0) continue;
            int neighbours = 0;
            for (int way = 0; way < 4; way++) neighbours += icy(r + down[way], c + right[way]);
            if (neighbours < 3) spare[r][c]--;
        }
    }
    copy_back();
}

// The total and the largest lump. Clears the board.
std::pair<int, int> solve(const std::vector<int>& levels) {
    for (int level : levels) play_round(level);
    int total = 0, largest = 0;
    for (int start = 0; start < side * side; start++) {
        std::vector<std::pair<int, int>> waiting{{start / side, start % side}};
        int size = 0;
        while (!waiting.empty()) {
            const auto [r, c] = waiting.back();
            waiting.pop_back();
            if (!icy(r, c)) continue;
            total += std::exchange(ice[r][c], 0);
            size++;
            for (int way = 0; way < 4; way++) waiting.emplace_back(r + down[way], c + right[way]);
        }
        largest = std::max(largest, size);
    }
    return {total, largest};
}

int main() {
    int n, q;
    if (std::scanf("%d %d", &n, &q) != 2) return 1;
    side = 1 << n;
    for (int i = 0; i < side * side; i++)
        if (std::scanf("%d", &ice[i / side][i % side]) != 1) return 1;
    std::vector<int> levels(q);
    for (int& level : levels)
        if (std::scanf("%d", &level) != 1) return 1;
    const auto [total, largest] = solve(levels);
    std::printf("%d\n%d\n", total, largest);
    return 0;
}
