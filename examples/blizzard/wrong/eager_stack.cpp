// Wrong on purpose: explosions are resolved with a stack, so runs merge before their wave is over.
#include <cstdio>
#include <vector>

struct Run {
    int number, length;
};

int main() {
    const int down[] = {0, 1, 0, -1}, right[] = {-1, 0, 1, 0}, along[] = {0, 3, -1, -3, 1};
    int n, m, board[49][49];
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 0; i < n * n; i++)
        if (std::scanf("%d", &board[i / n][i % n]) != 1) return 1;
    const unsigned cells = n * n - 1;
    std::vector<int> line;
    for (int leg = 0, r = n / 2, c = n / 2; line.size() < cells; leg++)
        for (int i = 0; i <= leg / 2 && line.size() < cells; i++)
            line.push_back(board[r += down[leg % 4]][c += right[leg % 4]]);

    long score = 0;
    for (int d, s; m-- > 0 && std::scanf("%d %d", &d, &s) == 2;) {
        for (int k = 1; k <= s; k++) line[4 * k * k + along[d] * k - 1] = 0;
        std::vector<Run> stack;
        auto pop_if_long = [&] {
            if (stack.empty() || stack.back().length < 4) return;
            score += stack.back().number * stack.back().length;
            stack.pop_back();
        };
        for (int marble : line) {
            if (marble == 0) continue;
            if (!stack.empty() && stack.back().number != marble) pop_if_long();
            if (!stack.empty() && stack.back().number == marble) stack.back().length++;
            else stack.push_back({marble, 1});
        }
        pop_if_long();
        line.clear();
        for (const Run& run : stack) line.insert(line.end(), {run.length, run.number});
        line.resize(cells);
    }
    std::printf("%ld\n", score);
}
