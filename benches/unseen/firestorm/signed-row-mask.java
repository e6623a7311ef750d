// Wrong: seeds are drawn while a row's long mask is > 0, so a row with unvisited ice in column 63 (the sign bit) gives none.
import java.util.*;
class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = 1 << in.nextInt(), q = in.nextInt(), total = 0, best = 0;
    int[][] a = new int[n][n], b = new int[n + 2][n + 2];
    for (int[] row : a) for (int j = 0; j < n; j++) row[j] = in.nextInt();
    while (q-- > 0) {
      int k = (1 << in.nextInt()) - 1;
      for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) b[(i & ~k | j & k) + 1][(j & ~k | ~i & k) + 1] = a[i][j];
      for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) {
        int c = Math.min(b[i - 1][j], 1) + Math.min(b[i + 1][j], 1) + Math.min(b[i][j - 1], 1) + Math.min(b[i][j + 1], 1);
        a[i - 1][j - 1] = b[i][j] - (b[i][j] > 0 && c < 3 ? 1 : 0);
      }
    }
    long[] m = new long[n];
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) if (a[i][j] > 0) { total += a[i][j]; m[i] |= 1L << j; }
    int[] s = new int[n * n], dr = {1, -1, 0, 0}, dc = {0, 0, 1, -1};
    for (int i = 0; i < n; i++) while (m[i] > 0) {
      int z = 0;
      s[z++] = i * n + Long.numberOfTrailingZeros(m[i]); m[i] &= m[i] - 1;
      for (int h = 0; h < z; h++) for (int d = 0; d < 4; d++) {
        int r = s[h] / n + dr[d], c = s[h] % n + dc[d];
        if (r >= 0 && c >= 0 && r < n && c < n && (m[r] >>> c & 1) != 0) { m[r] ^= 1L << c; s[z++] = r * n + c; }
      }
      best = Math.max(best, z);
    }
    System.out.println(total + "\n" + best);
  }
}
