#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int days;
    long long lowest, best = LLONG_MIN;
    std::cin >> days >> lowest;
    for (long long price; --days > 0 && std::cin >> price;) {
        best = std::max(best, price - lowest);
        lowest = std::min(lowest, price);
    }
    std::cout << best << '\n';
}
