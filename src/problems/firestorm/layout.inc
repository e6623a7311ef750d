    const int n = number(2, 6);
    const int q = number(1, 1000);
    end_line();
    for (int r = 0; r < 1 << n; r++) {
        for (int c = 0; c < 1 << n; c++) number(0, 100);
        end_line();
    }
    for (int i = 0; i < q; i++) number(0, n);
    end_line();
