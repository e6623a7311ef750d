# small: An order that is filled exactly stays on record with no sacks, so an amendment brings it back.
import sys
from collections import Counter
from heapq import heappop, heappush


def main():
    heaps = ([], [])
    volume = Counter()
    left, where, stamp = {}, {}, {}

    def top(side):
        heap = heaps[side]
        while heap and (not left.get(heap[0][2]) or stamp[heap[0][2]] != heap[0][1]):
            heappop(heap)
        return heap[0] if heap else None

    for now in range(1, int(sys.stdin.readline()) + 1):
        op, *rest = sys.stdin.readline().split()
        args = list(map(int, rest))
        if op == "QUOTE":
            keys = [entry[0] if entry else 0 for entry in (top(0), top(1))]
            print(-keys[0], volume[keys[0]], keys[1], volume[keys[1]])
        elif op == "CANCEL":
            if args[0] in left:
                volume[where[args[0]]] -= left.pop(args[0])
        elif op == "AMEND":
            i, q = args
            if i in left:
                key = where[i]
                if q > left[i]:
                    stamp[i] = now
                    heappush(heaps[key > 0], (key, now, i))
                volume[key] += q - left[i]
                left[i] = q
        else:
            p, q = args
            side = op == "SELL"
            key = p if side else -p
            trades = []
            while q and (entry := top(not side)) and entry[0] <= -key:
                far, _, i = entry
                if q > left[i]:
                    sacks = left.pop(i)
                else:
                    sacks = q
                    left[i] -= q
                q -= sacks
                volume[far] -= sacks
                trades += [i, sacks]
            if q:
                left[now], where[now], stamp[now] = q, key, now
                volume[key] += q
                heappush(heaps[side], (key, now, now))
            print(len(trades) // 2, *trades)


main()
