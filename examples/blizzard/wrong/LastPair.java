import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.InputStreamReader;

/** Wrong on purpose: regrouping stops one pair short of a full board. */
public class LastPair {
    private static final StreamTokenizer IN =
            new StreamTokenizer(new InputStreamReader(new BufferedInputStream(System.in)));

    private static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    private static int runEnd(int[] line, int start) {
        int end = start;
        while (line[end] == line[start]) end++;
        return end;
    }

    private static int[] slid(int[] line) {
        int[] packed = new int[line.length];
        int free = 0;
        for (int marble : line) if (marble != 0) packed[free++] = marble;
        return packed;
    }

    public static void main(String[] args) throws IOException {
        final int[] down = {0, 1, 0, -1}, right = {-1, 0, 1, 0}, along = {0, 3, -1, -3, 1};
        int n = next(), m = next(), cells = n * n - 1, score = 0;
        int[] board = new int[n * n], line = new int[n * n];
        for (int i = 0; i < n * n; i++) board[i] = next();
        for (int leg = 0, at = cells / 2, walked = 0; walked < cells; leg++) {
            for (int i = 0; i <= leg / 2 && walked < cells; i++) {
                at += down[leg % 4] * n + right[leg % 4];
                line[walked++] = board[at];
            }
        }
        while (m-- > 0) {
            int direction = next(), distance = next(), before;
            for (int k = 1; k <= distance; k++) line[4 * k * k + along[direction] * k - 1] = 0;
            do {
                before = score;
                line = slid(line);
                for (int start = 0, end; line[start] != 0; start = end) {
                    end = runEnd(line, start);
                    for (int i = start; end - start >= 4 && i < end; i++) {
                        score += line[i];
                        line[i] = 0;
                    }
                }
            } while (score != before);
            int[] pairs = new int[n * n];
            for (int start = 0, end, free = 0; line[start] != 0 && free + 2 < cells; start = end) {
                end = runEnd(line, start);
                pairs[free++] = end - start;
                pairs[free++] = line[start];
            }
            line = pairs;
        }
        System.out.println(score);
    }
}
