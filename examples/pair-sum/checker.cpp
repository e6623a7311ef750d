// Called as `checker input output answer`. Exits 0 if the output is right, 1 if not, and 3 if the answer is wrong.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int verdict(int status, const char* reason) {
    std::cerr << reason << '\n';
    return status;
}

int main(int argc, char** argv) {
    if (argc < 4) return verdict(3, "usage: checker input output answer");
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    long long n = 0, k = 0, i = 0, j = 0, expected = 0;
    input >> n >> k;
    std::vector<long long> numbers(n);
    for (long long& number : numbers) input >> number;
    answer >> expected;

    std::string extra;
    if (!(output >> i) || (i != -1 && !(output >> j)) || output >> extra) return verdict(1, "expected two places, or -1");
    if (i == -1) return expected == -1 ? 0 : verdict(1, "there is a pair");
    if (i < 1 || j < 1 || i > n || j > n || i == j) return verdict(1, "these are not two different places");
    if (numbers[i - 1] + numbers[j - 1] != k) return verdict(1, "these numbers have another sum");
    return expected == -1 ? verdict(3, "the answer missed a pair") : 0;
}
