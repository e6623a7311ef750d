// Visited cells are marked with an int shift, so columns 32 apart share a bit.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static final int[] DR = {-1, 1, 0, 0}, DC = {0, 0, -1, 1};

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static void turn(int[][] from, int[][] to, int side, int level) {
        int low = (1 << level) - 1;
        for (int r = 0; r < side; r++)
            for (int c = 0; c < side; c++)
                to[(r & ~low | c & low) + 1][(c & ~low | ~r & low) + 1] = from[r + 1][c + 1];
    }

    static void melt(int[][] from, int[][] to, int side) {
        for (int r = 1; r <= side; r++)
            for (int c = 1; c <= side; c++) {
                int near = Math.min(from[r - 1][c], 1) + Math.min(from[r + 1][c], 1)
                        + Math.min(from[r][c - 1], 1) + Math.min(from[r][c + 1], 1);
                to[r][c] = near < 3 ? Math.max(from[r][c] - 1, 0) : from[r][c];
            }
    }

    static boolean visit(long[] seen, int r, int c) {
        long bit = 1 << c;
        if ((seen[r] & bit) != 0) return false;
        seen[r] |= bit;
        return true;
    }

    public static void main(String[] args) throws IOException {
        int side = 1 << next(), q = next();
        int[][] ice = new int[side + 2][side + 2], turned = new int[side + 2][side + 2];
        for (int r = 1; r <= side; r++)
            for (int c = 1; c <= side; c++) ice[r][c] = next();
        while (q-- > 0) {
            turn(ice, turned, side, next());
            melt(turned, ice, side);
        }
        long[] seen = new long[side];
        int[] queue = new int[side * side];
        int sum = 0, best = 0;
        for (int r = 0; r < side; r++)
            for (int c = 0; c < side; c++) {
                sum += ice[r + 1][c + 1];
                if (ice[r + 1][c + 1] == 0 || !visit(seen, r, c)) continue;
                int tail = 0;
                queue[tail++] = r * side + c;
                for (int head = 0; head < tail; head++)
                    for (int d = 0; d < 4; d++) {
                        int y = queue[head] / side + DR[d], x = queue[head] % side + DC[d];
                        if (ice[y + 1][x + 1] > 0 && visit(seen, y, x)) queue[tail++] = y * side + x;
                    }
                best = Math.max(best, tail);
            }
        System.out.println(sum);
        System.out.println(best);
    }
}
