// small: An amendment is compared with the order's size before its fills, so topping up a partly filled order keeps its place.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <list>
#include <map>
#include <string>
#include <utility>
#include <vector>

struct Order {
    int side = 0, key = 0, size = 0, filled = 0;
    bool waiting = false;
    std::list<int>::iterator place;
    int left() const { return size - filled; }
};

struct Level {
    std::list<int> ids;
    int sacks = 0;
};

// Bids are keyed by the negated price, so the best level of each side comes first.
std::map<int, Level> book[2];
std::vector<Order> orders;

void enter(int id) {
    Order& o = orders[id];
    Level& level = book[o.side][o.key];
    o.place = level.ids.insert(level.ids.end(), id);
    level.sacks += o.left();
    o.waiting = true;
}

void leave(int id) {
    Order& o = orders[id];
    Level& level = book[o.side][o.key];
    level.ids.erase(o.place);
    level.sacks -= o.left();
    if (level.ids.empty()) book[o.side].erase(o.key);
    o.waiting = false;
}

int main() {
    int n;
    std::cin >> n;
    orders.resize(n + 1);
    for (int id = 1; id <= n; id++) {
        std::string op;
        std::cin >> op;
        if (op == "QUOTE") {
            for (int s = 0; s < 2; s++) {
                if (book[s].empty()) std::cout << "0 0";
                else std::cout << std::abs(book[s].begin()->first) << ' ' << book[s].begin()->second.sacks;
                std::cout << " \n"[s];
            }
        } else if (op == "CANCEL") {
            int i;
            std::cin >> i;
            if (orders[i].waiting) leave(i);
        } else if (op == "AMEND") {
            int i, q;
            std::cin >> i >> q;
            Order& o = orders[i];
            if (!o.waiting) continue;
            bool grows = q > o.size;
            Level& level = book[o.side][o.key];
            level.sacks += q - o.left();
            o.size = q;
            o.filled = 0;
            if (grows) level.ids.splice(level.ids.end(), level.ids, o.place);
        } else {
            int p, q;
            std::cin >> p >> q;
            int side = op == "SELL", key = side ? p : -p;
            std::vector<std::pair<int, int>> trades;
            auto& far = book[!side];
            while (q > 0 && !far.empty() && far.begin()->first <= -key) {
                Level& level = far.begin()->second;
                int other = level.ids.front(), sacks = std::min(q, orders[other].left());
                trades.emplace_back(other, sacks);
                q -= sacks;
                if (sacks == orders[other].left()) {
                    leave(other);
                } else {
                    orders[other].filled += sacks;
                    level.sacks -= sacks;
                }
            }
            if (q > 0) {
                orders[id].side = side;
                orders[id].key = key;
                orders[id].size = q;
                enter(id);
            }
            std::cout << trades.size();
            for (auto [other, sacks] : trades) std::cout << ' ' << other << ' ' << sacks;
            std::cout << '\n';
        }
    }
}
