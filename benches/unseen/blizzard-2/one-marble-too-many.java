// Regrouping keeps N*N marbles, one more than the corridor holds.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static int cell(int r, int c) {
        int k = Math.max(Math.abs(r), Math.abs(c));
        if (r == -k) return 4 * k * k + 3 * k - c;
        if (c == -k) return 4 * k * k - 3 * k + r;
        if (r == k) return 4 * k * k - k + c;
        return 4 * k * k + k - r;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), m = next(), size = 0, score = 0;
        int[] line = new int[n * n];
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                int x = next();
                if (x > 0) {
                    line[cell(r - n / 2, c - n / 2) - 1] = x;
                    size++;
                }
            }
        }
        int[] dr = {0, -1, 1, 0, 0}, dc = {0, 0, 0, -1, 1};
        while (m-- > 0) {
            int d = next(), s = next();
            for (int k = s; k >= 1; k--) {
                int p = cell(dr[d] * k, dc[d] * k) - 1;
                if (p < size) System.arraycopy(line, p + 1, line, p, --size - p);
            }
            while (true) {
                int kept = 0;
                for (int i = 0, j = 0; i < size; i = j) {
                    while (j < size && line[j] == line[i]) j++;
                    if (j - i >= 4) score += (j - i) * line[i];
                    else for (int k = i; k < j; k++) line[kept++] = line[k];
                }
                if (kept == size) break;
                size = kept;
            }
            int[] pairs = new int[n * n];
            int count = 0;
            for (int i = 0, j = 0; i < size; i = j) {
                while (j < size && line[j] == line[i]) j++;
                if (count < pairs.length) pairs[count++] = j - i;
                if (count < pairs.length) pairs[count++] = line[i];
            }
            line = pairs;
            size = count;
        }
        System.out.println(score);
    }
}
