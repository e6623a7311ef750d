// Compares two outputs token by token. It is called as `checker input output answer`.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

const bool IGNORES_CASE = false;
const bool FIRST_LINE_ONLY = false;
const bool SPACES_COUNT = false;
const bool EXACT_INTEGERS = false;
const double TOLERANCE = -1;  // Below 0 if there is none.

// Where spaces count, each run of them inside a line is a token, and so is each line break.
static std::vector<std::string> tokens_of(const char* path) {
    const char* const spaces = " \t\r\f";
    std::ifstream file(path);
    std::vector<std::string> tokens;
    for (std::string line; std::getline(file, line) && !(FIRST_LINE_ONLY && !tokens.empty());) {
        line.erase(line.find_last_not_of(spaces) + 1);
        for (size_t start = 0, end; start < line.size(); start = end) {
            const bool is_gap = line.find_first_of(spaces, start) == start;
            end = std::min(is_gap ? line.find_first_not_of(spaces, start) : line.find_first_of(spaces, start), line.size());
            if (!is_gap || SPACES_COUNT) tokens.push_back(line.substr(start, end - start));
        }
        if (SPACES_COUNT) tokens.push_back("\n");
    }
    while (!tokens.empty() && tokens.back() == "\n") tokens.pop_back();
    return tokens;
}

static bool is_number(const std::string& token, double& value) {
    char* end;
    value = std::strtod(token.c_str(), &end);
    return *end == 0 && token.find_first_not_of("0123456789+-.eE") == std::string::npos;
}

static bool are_alike(std::string want, std::string got) {
    for (char& letter : want) letter = IGNORES_CASE ? std::tolower(static_cast<unsigned char>(letter)) : letter;
    for (char& letter : got) letter = IGNORES_CASE ? std::tolower(static_cast<unsigned char>(letter)) : letter;
    double wanted, found;
    if (want == got) return true;
    if (TOLERANCE < 0 || !is_number(want, wanted) || !is_number(got, found)) return false;
    if (EXACT_INTEGERS && (want + got).find_first_not_of("0123456789-") == std::string::npos) return wanted == 0 && found == 0;
    return std::fabs(wanted - found) <= (TOLERANCE + 1e-15) * std::max(1.0, std::fabs(wanted));
}

int main(int count, char** arguments) {
    if (count < 4) return 3;
    const std::vector<std::string> output = tokens_of(arguments[2]), answer = tokens_of(arguments[3]);
    const bool is_right = output.size() == answer.size() && std::equal(answer.begin(), answer.end(), output.begin(), are_alike);
    std::cerr << (is_right ? "ok" : "the output differs from the answer") << std::endl;
    return is_right ? 0 : 1;
}
