// Prints a small random firm and queries on it.
#include <cstdio>
#include <cstdlib>

int main(int count, char** words) {
    std::srand(count > 1 ? std::atoi(words[1]) : 0);
    const int n = 2 + std::rand() % 11, q = 1 + std::rand() % 10;
    std::printf("%d %d\n", n, q);
    for (int v = 2; v <= n; v++) std::printf("%d%c", 1 + std::rand() % (v - 1), v < n ? ' ' : '\n');
    for (int i = 0; i < q; i++) {
        const int u = std::rand() % n, v = (u + 1 + std::rand() % (n - 1)) % n;
        std::printf("%s %d %d\n", std::rand() % 2 ? "boss" : "hops", u + 1, v + 1);
    }
}
