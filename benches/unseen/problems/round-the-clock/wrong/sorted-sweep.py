# small: Of the watches with one start, the last in the input is kept rather than the longest.
import sys
from bisect import bisect_right

DAY = 1440


def main():
    data = list(map(int, sys.stdin.read().split()))
    longest = dict(sorted(zip(data[1::2], data[2::2]), key=lambda w: w[0]))
    watches = sorted((s + k * DAY, s + d + k * DAY) for s, d in longest.items() for k in range(2))
    # A watch is of no use if another one holds it.
    useful = []
    for s, e in watches:
        if not useful or e > useful[-1][1]:
            useful.append((s, e))
    starts = [s for s, _ in useful]
    best = -1
    for s, reach in useful:
        if s >= DAY:
            break
        used = 1
        while reach < s + DAY:
            further = useful[bisect_right(starts, reach) - 1][1]
            if further <= reach:
                break
            reach = further
            used += 1
        if reach >= s + DAY and (best < 0 or used < best):
            best = used
    print(best)


main()
