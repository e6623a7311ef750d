// Wrong on purpose: the lump search also starts on empty cells, and joins the lumps around them.
#include <cstdio>

int side, ice[66][66], turned[66][66];
int seen_by[66][66], search = 0;

int fill(int r, int c) {
    const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
    seen_by[r][c] = search;
    int size = ice[r][c] > 0;
    for (int way = 0; way < 4; way++)
        if (ice[r + down[way]][c + right[way]] > 0 && seen_by[r + down[way]][c + right[way]] != search)
            size += fill(r + down[way], c + right[way]);
    return size;
}

int main() {
    int n, q, total = 0, largest = 0;
    if (std::scanf("%d %d", &n, &q) != 2) return 1;
    side = 1 << n;
    for (int i = 0; i < side * side; i++)
        if (std::scanf("%d", &ice[i / side + 1][i % side + 1]) != 1) return 1;
    for (int level; q-- > 0 && std::scanf("%d", &level) == 1;) {
        const int p = 1 << level;
        for (int r = 0; r < side; r++)
            for (int c = 0; c < side; c++) turned[r - r % p + c % p + 1][c - c % p + p - r % p] = ice[r + 1][c + 1];
        for (int r = 1; r <= side; r++)
            for (int c = 1; c <= side; c++) {
                const int around = !!turned[r - 1][c] + !!turned[r + 1][c] + !!turned[r][c - 1] + !!turned[r][c + 1];
                ice[r][c] = turned[r][c] - (turned[r][c] > 0 && around < 3);
            }
    }
    for (int r = 1; r <= side; r++)
        for (int c = 1; c <= side; c++) {
            total += ice[r][c];
            search++;
            const int size = seen_by[r][c] ? 0 : fill(r, c);
            if (size > largest) largest = size;
        }
    std::printf("%d\n%d\n", total, largest);
}
