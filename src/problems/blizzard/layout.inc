    const int n = number(3, 49);
    require(n % 2 == 1, "N must be odd");
    const int m = number(1, 100);
    end_line();
    std::vector<std::vector<int>> board(n, std::vector<int>(n));
    for (auto& row : board) {
        for (int& cell : row) cell = number(0, 3);
        end_line();
    }
    for (int i = 0; i < m; i++) {
        number(1, 4);
        number(1, (n - 1) / 2);
        end_line();
    }

    const int down[] = {0, 1, 0, -1}, right[] = {-1, 0, 1, 0};
    int r = n / 2, c = n / 2, previous = -1, run = 0;
    require(board[r][c] == 0, "the centre must be 0");
    for (int leg = 0; r > 0 || c > 0; leg++) {
        for (int i = 0; i <= leg / 2 && (r > 0 || c > 0); i++) {
            r += down[leg % 4];
            c += right[leg % 4];
            const int marble = board[r][c];
            run = marble == previous ? run + 1 : 1;
            require(marble == 0 || previous != 0, "the marbles leave a gap");
            require(marble == 0 || run < 4, "four equal marbles lie in a row");
            previous = marble;
        }
    }
