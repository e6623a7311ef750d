// Blizzard, the textbook way: a flat vector of marbles, with runs erased from it.
#include <cstdio>
#include <vector>

struct Spell {
    int direction, distance;
};

long solve(int n, const std::vector<int>& board, const std::vector<Spell>& spells) {
    const int walk_down[] = {0, 1, 0, -1}, walk_right[] = {-1, 0, 1, 0};
    const int cast_down[] = {0, -1, 1, 0, 0}, cast_right[] = {0, 0, 0, -1, 1};
    const int cells = n * n - 1;
    std::vector<int> position(n * n), line;
    for (int leg = 0, r = n / 2, c = n / 2, walked = 0; walked < cells; leg++) {
        for (int i = 0; i <= leg / 2 && walked < cells; i++) {
            r += walk_down[leg % 4];
            c += walk_right[leg % 4];
            position[r * n + c] = walked++;
            if (board[r * n + c]) line.push_back(board[r * n + c]);
        }
    }

    long score = 0;
    for (const Spell& spell : spells) {
        for (int k = spell.distance; k >= 1; k--) {
            const int r = n / 2 + cast_down[spell.direction] * k, c = n / 2 + cast_right[spell.direction] * k;
            if (position[r * n + c] < (int)line.size()) line.erase(line.begin() + position[r * n + c]);
        }
        // From the back, so that erasing a run moves nothing that this wave has yet to see.
        for (bool exploded = true; exploded;) {
            exploded = false;
            for (int end = line.size(), start; end > 0; end = start) {
                for (start = end - 1; start > 0 && line[start - 1] == line[end - 1];) start--;
                if (end - start < 4) continue;
                score += (end - start) * line[start];
                line.erase(line.begin() + start, line.begin() + end);
                exploded = true;
            }
        }
        std::vector<int> next;
        for (int start = 0, end; start < (int)line.size() && (int)next.size() < cells; start = end) {
            for (end = start + 1; end < (int)line.size() && line[end] == line[start];) end++;
            next.push_back(end - start);
            next.push_back(line[start]);
        }
        line = next;
    }
    return score;
}

int main() {
    int n, m;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<int> board(n * n);
    std::vector<Spell> spells(m);
    for (int& cell : board)
        if (std::scanf("%d", &cell) != 1) return 1;
    for (Spell& spell : spells)
        if (std::scanf("%d %d", &spell.direction, &spell.distance) != 2) return 1;
    std::printf("%ld\n", solve(n, board, spells));
    return 0;
}
