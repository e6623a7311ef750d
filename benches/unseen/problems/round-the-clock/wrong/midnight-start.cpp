// small: Only watches that cross midnight may go first, so a rota that hands over exactly at midnight is missed.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

const int DAY = 1440;

int main() {
    int n;
    std::cin >> n;
    std::vector<std::pair<int, int>> all;
    for (int i = 0; i < n; i++) {
        int s, d;
        std::cin >> s >> d;
        for (int day = 0; day < 3; day++) all.emplace_back(s + day * DAY, s + d + day * DAY);
    }
    std::sort(all.begin(), all.end(), [](auto a, auto b) {
        return a.first != b.first ? a.first < b.first : a.second > b.second;
    });
    // Watches that lie inside another one are dropped, so starts and ends both rise.
    std::vector<std::pair<int, int>> w;
    for (auto watch : all)
        if (w.empty() || watch.second > w.back().second) w.push_back(watch);
    int m = w.size();
    int levels = 1;
    while ((1 << levels) <= n) levels++;
    std::vector<std::vector<int>> up(levels, std::vector<int>(m));
    for (int i = 0, j = 0; i < m; i++) {
        while (j + 1 < m && w[j + 1].first <= w[i].second) j++;
        up[0][i] = j;
    }
    for (int k = 1; k < levels; k++)
        for (int i = 0; i < m; i++) up[k][i] = up[k - 1][up[k - 1][i]];
    int best = -1;
    for (int i = 0; i < m && w[i].first < DAY; i++) {
        // Some chosen keeper is on watch at midnight, so only those need to go first.
        if (w[i].second <= DAY && w[i].second - w[i].first < DAY) continue;
        int goal = w[i].first + DAY, at = i, used = 1;
        if (w[at].second < goal) {
            for (int k = levels - 1; k >= 0; k--) {
                if (w[up[k][at]].second < goal) {
                    at = up[k][at];
                    used += 1 << k;
                }
            }
            at = up[0][at];
            used++;
        }
        if (w[at].second >= goal && (best < 0 || used < best)) best = used;
    }
    std::cout << best << '\n';
}
