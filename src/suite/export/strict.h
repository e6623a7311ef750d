// Reads standard input in one exact layout: single spaces between values, a line feed after each line, and no
// leading zeros or plus signs. Exits 42 if the input is valid and 43 if it is not.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

using Wide = __int128;
using Values = std::vector<long long>;
using Table = std::vector<Values>;
using Options = std::initializer_list<const char*>;

template <typename List>
long long length(const List& list) {
    return static_cast<long long>(list.size());
}

void read_input();

static std::string group;
static std::string input;
static std::size_t offset = 0;
static int line_number = 1;
static bool line_is_open = false;

inline void require(bool holds, const char* rule) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s\n", line_number, rule);
    std::exit(43);
}

inline int peek() { return offset < input.size() ? static_cast<unsigned char>(input[offset]) : EOF; }

inline bool take(char wanted) {
    const bool found = peek() == wanted;
    offset += found;
    return found;
}

inline bool line_goes_on() { return line_is_open ? peek() == ' ' : peek() != '\n' && peek() != EOF; }

// The next value, which goes on for as long as its characters are `lowest` or above.
inline std::string word(char lowest = '!') {
    require(!line_is_open || take(' '), "expected a space and another value");
    line_is_open = true;
    const std::size_t start = offset;
    while (peek() >= lowest) offset++;
    require(offset > start, "expected a value");
    return input.substr(start, offset - start);
}

inline long long in_range(long long value, long long low, long long high, long long step) {
    require(low <= value && value <= high, "a number is out of range");
    require((Wide{value} - low) % step == 0, "a number is not on its step");
    return value;
}

inline long long number(long long low, long long high, long long step = 1) {
    const std::string text = word();
    const long long value = std::strtoll(text.c_str(), nullptr, 10);
    require(std::to_string(value) == text, "expected a plain whole number");
    return in_range(value, low, high, step);
}

// A number with exactly so many decimal places, in units of the last one.
inline long long decimal(long long low, long long high, long long step, std::size_t places) {
    const std::string text = word();
    std::string digits = text;
    digits.erase(std::remove(digits.begin(), digits.end(), '.'), digits.end());
    const long long value = std::strtoll(digits.c_str(), nullptr, 10);
    std::string plain = std::to_string(value).substr(value < 0);
    if (plain.size() <= places) plain.insert(0, places + 1 - plain.size(), '0');
    plain.insert(plain.size() - places, ".");
    require((value < 0 ? "-" : "") + plain == text, "expected a plain number with all its decimal places");
    return in_range(value, low, high, step);
}

// The index of the next word among `options`.
inline long long one_of(Options options) {
    const auto found = std::find(options.begin(), options.end(), word());
    require(found != options.end(), "a word is not allowed");
    return found - options.begin();
}

inline bool next_word_is(Options options) {
    const std::string next = input.substr(offset, input.find_first_of(" \n", offset) - offset);
    return std::find(options.begin(), options.end(), next) != options.end();
}

// A word of `least` to `most` characters, as their indices in `alphabet`. A word of none takes no space.
inline Values characters(long long least, long long most, const std::string& alphabet) {
    const char lowest = alphabet.find(' ') == std::string::npos ? '!' : ' ';
    const std::string text = most == 0 || (least <= 0 && !line_goes_on()) ? "" : word(lowest);
    Values values;
    for (const char letter : text) {
        require(alphabet.find(letter) != std::string::npos, "a character is not allowed");
        values.push_back(static_cast<long long>(alphabet.find(letter)));
    }
    require(least <= length(values) && length(values) <= most, "a word has the wrong length");
    return values;
}

// Whether a repetition of lines that has had `done` turns takes another. The line `sentinel` ends it.
inline bool another(long long done, long long least, long long most, const std::string& sentinel = "") {
    require(least <= most && most >= 0, "no count is possible");
    const bool is_ended = !sentinel.empty() && input.compare(offset, sentinel.size() + 1, sentinel + '\n') == 0;
    require(!is_ended || done >= least, "a repetition ends too soon");
    return done < least || (done < most && peek() != EOF && !is_ended);
}

// The same for values along one line, which `ending` ends.
inline bool another_value(long long done, long long least, long long most, const std::string& ending = "") {
    require(least <= most && most >= 0, "no count is possible");
    const std::string rest = (line_is_open ? " " : "") + ending + '\n';
    return done < least || (done < most && line_goes_on() && input.compare(offset, rest.size(), rest) != 0);
}

inline void end_line() {
    require(take('\n'), "expected the end of the line");
    line_number++;
    line_is_open = false;
}

template <typename Read>
void line_of(long long least, long long most, Read read) {
    for (long long i = 0; another_value(i, least, most); i++) read();
    end_line();
}

// For answers that are laid out with spaces or tabs.
inline void any_text() {
    while (peek() != EOF) {
        while (peek() >= ' ' || peek() == '\t') offset++;
        end_line();
    }
}

inline Wide quotient(Wide a, Wide b) {
    require(b != 0, "a bound divides by zero");
    return a / b;
}

inline Wide power(Wide base, Wide exponent) {
    require(exponent >= 0, "a bound has a negative exponent");
    Wide result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2) result *= base;
        if (exponent > 1) base *= base;
    }
    return result;
}

inline Values flat(const Table& table) {
    Values cells;
    for (const Values& row : table) cells.insert(cells.end(), row.begin(), row.end());
    return cells;
}

int main(int count, char** arguments) {
    if (count > 1) group = arguments[1];
    char block[1 << 16];
    while (const std::size_t size = std::fread(block, 1, sizeof block, stdin)) input.append(block, size);
    read_input();
    require(peek() == EOF, "expected the end of the input");
    return 42;
}
