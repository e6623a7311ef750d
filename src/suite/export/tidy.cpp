// Accepts an answer file of visible text, with single spaces between values and a line feed after each line.
#include <cstdio>

int main() {
    int previous = '\n';
    for (int c; (c = std::getchar()) != EOF; previous = c) {
        const bool stray_space = (c == ' ' && previous <= ' ') || (c == '\n' && previous == ' ');
        if (stray_space || c == 127 || (c < ' ' && c != '\n')) return 43;
    }
    return previous == '\n' ? 42 : 43;
}
