// small: The century is not clamped when a day number is split, so the last day of a 400-year cycle prints as 1 March.
#include <cstdio>
#include <set>
#include <utility>
#include <vector>

// Days are counted from 1 March of the year 0, which was a Wednesday.
int serial(int y, int m, int d) {
    if (m <= 2) y--, m += 12;
    return 365 * y + y / 4 - y / 100 + y / 400 + (153 * (m - 3) + 2) / 5 + d - 1;
}

int weekday(int z) { return (z + 2) % 7; }

void split(int z, int& y, int& m, int& d) {
    int era = z / 146097;
    z %= 146097;
    int century = z / 36524;
    z -= century * 36524;
    int four = z / 1461;
    z %= 1461;
    int year = z / 365;
    if (year == 4) year = 3;
    z -= year * 365;
    y = era * 400 + century * 100 + four * 4 + year;
    int month = (5 * z + 2) / 153;
    d = z - (153 * month + 2) / 5 + 1;
    m = month + 3;
    if (m > 12) m -= 12, y++;
}

int main() {
    int h, q;
    std::scanf("%d %d", &h, &q);
    std::vector<std::pair<int, int>> holidays(h);
    for (auto& [a, b] : holidays) std::scanf("%d %d", &a, &b);
    auto closed_days = [&](int year) {
        std::set<int> closed;
        for (auto [a, b] : holidays) for (int o = -1; o <= 1; o++) {
            int z = serial(year + o, a, b);
            if (weekday(z) == 5) z--;
            if (weekday(z) == 6) z++;
            closed.insert(z);
        }
        return closed;
    };
    while (q--) {
        int y, m, d, k;
        std::scanf("%d %d %d %d", &y, &m, &d, &k);
        int z = serial(y, m, d);
        while (k > 0) {
            z++;
            split(z, y, m, d);
            if (weekday(z) < 5 && !closed_days(y).count(z)) k--;
        }
        std::printf("%04d-%02d-%02d\n", y, m, d);
    }
}
