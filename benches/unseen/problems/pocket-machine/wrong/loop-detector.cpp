// small: The check for endless loops compares only the top of the stack, so a loop whose counter lies deeper is cut off.
#include <cstdint>
#include <iostream>
#include <set>
#include <string>
#include <tuple>
#include <vector>

std::vector<int> stack;

int pop() {
    if (stack.empty()) return 0;
    int x = stack.back();
    stack.pop_back();
    return x;
}

int wrap(int x) { return static_cast<std::int16_t>(x); }

int divide(int a, int b) {
    if (b == 0) return 0;
    int q = a / b - (a % b != 0 && (a < 0) != (b < 0));
    return wrap(q);
}

int main() {
    int n;
    std::cin >> n;
    std::vector<std::string> op(n);
    std::vector<int> arg(n);
    for (int i = 0; i < n; i++) {
        std::cin >> op[i];
        if (op[i] == "PUSH" || op[i] == "JNZ") std::cin >> arg[i];
    }
    std::set<std::tuple<int, int, std::size_t, int>> seen;
    int at = 0;
    for (int steps = 0; steps < 1000 && at < n; steps++) {
        int i = at++;
        if (op[i] == "PUSH") {
            stack.push_back(arg[i]);
        } else if (op[i] == "JNZ") {
            int x = pop();
            if (x == 0) continue;
            at = arg[i] - 1;
            // A jump that is taken twice in the same state will be taken for ever.
            if (!seen.emplace(i, x, stack.size(), stack.empty() ? 0 : stack.back()).second) break;
        } else if (op[i] == "DROP") {
            pop();
        } else if (op[i] == "DUP") {
            stack.insert(stack.end(), 2, pop());
        } else {
            int b = pop(), a = pop();
            if (op[i] == "SWAP") stack.insert(stack.end(), {b, a});
            else if (op[i] == "ADD") stack.push_back(wrap(a + b));
            else if (op[i] == "SUB") stack.push_back(wrap(a - b));
            else if (op[i] == "MUL") stack.push_back(wrap(a * b));
            else stack.push_back(divide(a, b));
        }
    }
    if (at < n) {
        std::cout << "LIMIT\n";
        return 0;
    }
    std::cout << stack.size();
    for (int x : stack) std::cout << ' ' << x;
    std::cout << '\n';
}
