# small: Two holidays that close the same day push the due date back twice.
from datetime import date, timedelta


def next_weekday(day):
    return day + timedelta(days={4: 3, 5: 2}.get(day.weekday(), 1))


def observed(day):
    return day + timedelta(days={5: -1, 6: 1}.get(day.weekday(), 0))


def main():
    h, q = map(int, input().split())
    holidays = [tuple(map(int, input().split())) for _ in range(h)]
    for _ in range(q):
        y, m, d, k = map(int, input().split())
        start = due = date(y, m, d)
        for _ in range(k):
            due = next_weekday(due)
        closed = [observed(date(y + i, a, b)) for i in (-1, 0, 1) for a, b in holidays]
        for day in sorted(closed):
            if start < day <= due:
                due = next_weekday(due)
        print(due.isoformat())


main()
