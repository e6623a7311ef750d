// Times a textbook solution's `solve` alone, on the inputs in a file. Prints the answers, then the best
// microseconds an input over several passes. Compile with -DBLIZZARD or -DFIRESTORM.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>
#include <string>

#define main textbook_main
#ifdef BLIZZARD
#include "../../examples/blizzard/right.cpp"
#else
#include "../../examples/firestorm/right.cpp"
#endif
#undef main

std::vector<int> take(std::istream& file, int count) {
    std::vector<int> values(count);
    for (int& value : values) file >> value;
    return values;
}

int main(int argc, char** argv) {
    if (argc < 2) return 2;
    std::ifstream file(argv[1]);
    std::vector<std::function<std::string()>> games;
    for (int n, steps; file >> n >> steps;) {
#ifdef BLIZZARD
        const std::vector<int> board = take(file, n * n);
        std::vector<Spell> spells(steps);
        for (Spell& spell : spells) file >> spell.direction >> spell.distance;
        games.push_back([=] { return std::to_string(solve(n, board, spells)); });
#else
        const std::vector<int> board = take(file, 1 << 2 * n), levels = take(file, steps);
        games.push_back([=] {
            side = 1 << n;
            for (int r = 0; r < side; r++) std::copy_n(&board[r * side], side, ice[r]);
            const auto [total, largest] = solve(levels);
            return std::to_string(total) + "\n" + std::to_string(largest);
        });
#endif
    }
    double best = 1e18;
    for (int pass = 0; pass < 3; pass++) {
        std::string answers;
        const auto start = std::chrono::steady_clock::now();
        for (const auto& game : games) answers += game() + "\n";
        best = std::min(best, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
        if (pass == 0) std::cout << answers;
    }
    std::cout << best / games.size() << '\n';
}
