// small: Words are cut to the length of the longest keyword, so a longer name that starts with return counts as a keyword.
#include <cctype>
#include <cstring>
#include <iostream>
#include <string>

const char* KEYWORDS[] = {"if", "else", "for", "do", "while", "break", "return"};

int main() {
    std::string line, s;
    std::getline(std::cin, line);
    for (int n = std::stoi(line); n > 0; n--) {
        std::getline(std::cin, line);
        s += line + '\n';
    }
    int keywords = 0, names = 0, numbers = 0;
    for (std::size_t i = 0; i < s.size();) {
        if (s.compare(i, 2, "//") == 0) {
            i = s.find('\n', i);
        } else if (s.compare(i, 2, "/*") == 0) {
            std::size_t end = s.find("*/", i + 2);
            if (end == std::string::npos) break;
            i = end + 2;
        } else if (s[i] == '\'') {
            for (i++; s[i] != '\'' && s[i] != '\n'; i++)
                if (s[i] == '\\' && s[i + 1] != '\n') i++;
            i++;
        } else if (std::isalnum(s[i]) || s[i] == '_') {
            char word[7] = {};
            std::size_t length = 0;
            for (; std::isalnum(s[i]) || s[i] == '_'; i++)
                if (length + 1 < sizeof word) word[length++] = s[i];
            bool reserved = false;
            for (const char* k : KEYWORDS) reserved |= std::strcmp(k, word) == 0;
            if (std::isdigit(word[0])) numbers++;
            else if (reserved) keywords++;
            else names++;
        } else {
            i++;
        }
    }
    std::cout << keywords << ' ' << names << ' ' << numbers << '\n';
}
