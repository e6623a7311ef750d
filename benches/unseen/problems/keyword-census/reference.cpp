#include <cctype>
#include <iostream>
#include <set>
#include <string>

bool in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

int main() {
    const std::set<std::string> reserved = {"if", "else", "for", "do", "while", "break", "return"};
    std::string line;
    std::getline(std::cin, line);
    int n = std::stoi(line), keywords = 0, names = 0, numbers = 0;
    bool comment = false;
    while (n--) {
        std::getline(std::cin, line);
        std::size_t i = 0;
        while (i < line.size()) {
            std::string two = line.substr(i, 2);
            if (comment) {
                comment = two != "*/";
                i += comment ? 1 : 2;
            } else if (two == "/*") {
                comment = true;
                i += 2;
            } else if (two == "//") {
                break;
            } else if (line[i] == '\'') {
                i++;
                while (i < line.size() && line[i] != '\'') i += line[i] == '\\' ? 2 : 1;
                i++;
            } else if (in_word(line[i])) {
                std::string word;
                while (i < line.size() && in_word(line[i])) word += line[i++];
                if (std::isdigit(static_cast<unsigned char>(word[0]))) numbers++;
                else if (reserved.count(word)) keywords++;
                else names++;
            } else {
                i++;
            }
        }
    }
    std::cout << keywords << ' ' << names << ' ' << numbers << '\n';
}
