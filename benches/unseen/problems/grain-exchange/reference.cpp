#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

struct Order {
    int id;
    bool buys;
    int price, sacks;
};

std::vector<Order> queue;

// Returns the place of the order that trades first on one side, or -1 if there is none.
int best(bool buys) {
    int at = -1;
    for (int i = 0; i < static_cast<int>(queue.size()); i++) {
        if (queue[i].buys != buys) continue;
        if (at < 0 || (buys ? queue[i].price > queue[at].price : queue[i].price < queue[at].price)) at = i;
    }
    return at;
}

void place(Order order) {
    int count = 0;
    std::string trades;
    while (order.sacks > 0) {
        int at = best(!order.buys);
        if (at < 0) break;
        Order& other = queue[at];
        if (order.buys ? other.price > order.price : other.price < order.price) break;
        int sacks = std::min(order.sacks, other.sacks);
        count++;
        trades += ' ' + std::to_string(other.id) + ' ' + std::to_string(sacks);
        order.sacks -= sacks;
        other.sacks -= sacks;
        if (other.sacks == 0) queue.erase(queue.begin() + at);
    }
    if (order.sacks > 0) queue.push_back(order);
    std::cout << count << trades << '\n';
}

// A new size of 0 cancels the order.
void resize(int id, int sacks) {
    auto it = std::find_if(queue.begin(), queue.end(), [&](const Order& o) { return o.id == id; });
    if (it == queue.end()) return;
    bool grows = sacks > it->sacks;
    it->sacks = sacks;
    if (sacks == 0) queue.erase(it);
    else if (grows) std::rotate(it, it + 1, queue.end());
}

std::string quote(bool buys) {
    int at = best(buys), price = at < 0 ? 0 : queue[at].price, sacks = 0;
    for (const Order& o : queue) {
        if (o.buys == buys && o.price == price) sacks += o.sacks;
    }
    return std::to_string(price) + ' ' + std::to_string(sacks);
}

int main() {
    int q;
    std::cin >> q;
    for (int id = 1; id <= q; id++) {
        std::string op;
        int a, b;
        std::cin >> op;
        if (op == "QUOTE") {
            std::cout << quote(true) << ' ' << quote(false) << '\n';
        } else if (op == "CANCEL") {
            std::cin >> a;
            resize(a, 0);
        } else {
            std::cin >> a >> b;
            if (op == "AMEND") resize(a, b);
            else place({id, op == "BUY", a, b});
        }
    }
}
