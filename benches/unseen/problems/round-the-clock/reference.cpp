#include <algorithm>
#include <iostream>
#include <vector>

const int DAY = 1440;

int main() {
    int n;
    std::cin >> n;
    // ahead[t] is the most minutes that one keeper watches from minute t on.
    std::vector<int> longest(DAY, 0), ahead(DAY, 0);
    while (n--) {
        int s, d;
        std::cin >> s >> d;
        longest[s] = std::max(longest[s], d);
    }
    for (int s = 0; s < DAY; s++) {
        for (int i = 0; i < longest[s]; i++) {
            ahead[(s + i) % DAY] = std::max(ahead[(s + i) % DAY], longest[s] - i);
        }
    }
    if (std::count(ahead.begin(), ahead.end(), 0) > 0) {
        std::cout << "-1\n";
        return 0;
    }
    int best = DAY;
    for (int start = 0; start < DAY; start++) {
        int used = 0;
        for (int t = start; t < start + DAY; t += ahead[t % DAY]) used++;
        best = std::min(best, used);
    }
    std::cout << best << '\n';
}
