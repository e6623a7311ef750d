// Wrong: each stretch of doomed marbles is scored as length times its first colour, though two runs can touch.
import java.util.*;
class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt(), m = in.nextInt(), cap = n * n - 1, h = n / 2, r = h, c = h, k = 0, z = 0, score = 0;
    int[][] g = new int[n][n], id = new int[n][n];
    for (int[] row : g) for (int j = 0; j < n; j++) row[j] = in.nextInt();
    int[] dr = {0, 1, 0, -1}, dc = {-1, 0, 1, 0}, dir = {0, 3, 1, 0, 2}, a = new int[cap];
    for (int t = 0; k < cap; t++) for (int u = 0; u <= t / 2 && k < cap; u++) {
      r += dr[t % 4]; c += dc[t % 4]; id[r][c] = k++;
      if (g[r][c] > 0) a[z++] = g[r][c];
    }
    while (m-- > 0) {
      int d = dir[in.nextInt()];
      for (int s = in.nextInt(); s > 0; s--) {
        int p = id[h + dr[d] * s][h + dc[d] * s];
        if (p < z) System.arraycopy(a, p + 1, a, p, --z - p);
      }
      while (true) {
        boolean[] dead = new boolean[z + 1];
        for (int i = 0; i + 3 < z; i++)
          if (a[i] == a[i + 1] && a[i] == a[i + 2] && a[i] == a[i + 3]) Arrays.fill(dead, i, i + 4, true);
        int w = 0;
        for (int i = 0; i < z;) {
          if (!dead[i]) { a[w++] = a[i++]; continue; }
          int j = i;
          while (dead[j]) j++;
          score += (j - i) * a[i]; i = j;
        }
        if (w == z) break;
        z = w;
      }
      int[] b = new int[cap]; int w = 0;
      for (int i = 0, j = 0; i < z && w < cap; i = j) {
        while (j < z && a[j] == a[i]) j++;
        b[w++] = j - i; b[w++] = a[i];
      }
      a = b; z = w;
    }
    System.out.println(score);
  }
}
