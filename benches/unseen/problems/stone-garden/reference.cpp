#include <iostream>
#include <string>
#include <vector>

using Board = std::vector<std::string>;

// Removes the dead groups of one colour and returns the number of stones in them.
int remove_dead(Board& board, char colour) {
    int n = static_cast<int>(board.size()) - 2;
    std::vector<std::vector<bool>> alive(n + 2, std::vector<bool>(n + 2, false));
    auto feeds = [&](int r, int c) { return board[r][c] == '.' || alive[r][c]; };
    for (bool changed = true; changed;) {
        changed = false;
        for (int r = 1; r <= n; r++) {
            for (int c = 1; c <= n; c++) {
                if (board[r][c] != colour || alive[r][c]) continue;
                if (feeds(r - 1, c) || feeds(r + 1, c) || feeds(r, c - 1) || feeds(r, c + 1)) {
                    alive[r][c] = true;
                    changed = true;
                }
            }
        }
    }
    int removed = 0;
    for (int r = 1; r <= n; r++) {
        for (int c = 1; c <= n; c++) {
            if (board[r][c] == colour && !alive[r][c]) {
                board[r][c] = '.';
                removed++;
            }
        }
    }
    return removed;
}

int main() {
    int n, q;
    std::cin >> n >> q;
    Board board(n + 2, std::string(n + 2, '#')), before;
    for (int r = 1; r <= n; r++) board[r].replace(1, n, n, '.');
    while (q--) {
        char colour;
        int r, c;
        std::cin >> colour >> r >> c;
        if (board[r][c] != '.') {
            std::cout << "OCCUPIED\n";
            continue;
        }
        Board next = board;
        next[r][c] = colour;
        int removed = remove_dead(next, colour == 'B' ? 'W' : 'B');
        if (remove_dead(next, colour) > 0) {
            std::cout << "SUICIDE\n";
        } else if (next == before) {
            std::cout << "KO\n";
        } else {
            before = board;
            board = next;
            std::cout << removed << '\n';
        }
    }
}
