// Moves the robot one cell at a time.
#include <iostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

int main() {
    int rows, columns, r = 0, c = 0;
    std::cin >> rows >> columns;
    std::vector<std::string> room(rows);
    for (int i = 0; i < rows; i++) {
        std::cin >> room[i];
        if (room[i].find('S') != std::string::npos) r = i, c = room[i].find('S');
    }
    std::string moves;
    std::cin >> moves;
    std::set<std::pair<int, int>> swept{{r, c}};
    for (const char move : moves) {
        const int down = (move == 'D') - (move == 'U'), right = (move == 'R') - (move == 'L');
        while (room[r + down][c + right] != '#') swept.emplace(r += down, c += right);
    }
    std::cout << swept.size() << '\n';
}
