// small: The ko point is set even when the capturing stone is part of a larger group, so a snapback is refused.
#include <iostream>
#include <set>
#include <vector>

const int W = 21;
const int STEP[4] = {1, -1, W, -W};
std::vector<char> board(W * W, '#');

struct Group {
    std::set<int> stones, liberties;
};

Group group_at(int start) {
    Group g;
    std::vector<int> todo{start};
    g.stones.insert(start);
    while (!todo.empty()) {
        int p = todo.back();
        todo.pop_back();
        for (int d : STEP) {
            if (board[p + d] == '.') g.liberties.insert(p + d);
            else if (board[p + d] == board[start] && g.stones.insert(p + d).second) todo.push_back(p + d);
        }
    }
    return g;
}

int main() {
    int n, q;
    std::cin >> n >> q;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) board[r * W + c] = '.';
    int ko = -1;
    char banned = 0;
    while (q--) {
        char me;
        int r, c;
        std::cin >> me >> r >> c;
        char other = me == 'B' ? 'W' : 'B';
        int p = r * W + c;
        if (board[p] != '.') {
            std::cout << "OCCUPIED\n";
            continue;
        }
        if (p == ko && me == banned) {
            std::cout << "KO\n";
            continue;
        }
        board[p] = me;
        std::set<int> taken;
        for (int d : STEP) {
            if (board[p + d] != other) continue;
            Group g = group_at(p + d);
            if (g.liberties.empty()) taken.insert(g.stones.begin(), g.stones.end());
        }
        for (int s : taken) board[s] = '.';
        Group mine = group_at(p);
        if (mine.liberties.empty()) {
            board[p] = '.';
            std::cout << "SUICIDE\n";
            continue;
        }
        ko = -1;
        if (taken.size() == 1 && mine.liberties.size() == 1) {
            ko = *taken.begin();
            banned = other;
        }
        std::cout << taken.size() << '\n';
    }
}
