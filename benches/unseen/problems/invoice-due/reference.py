from datetime import date, timedelta

DAY = timedelta(days=1)
MONDAY, FRIDAY = 0, 4


def is_open(day: date, holidays: set[tuple[int, ...]]) -> bool:
    causes = [day]
    if day.weekday() == FRIDAY:
        causes.append(day + DAY)
    if day.weekday() == MONDAY:
        causes.append(day - DAY)
    closed = any((cause.month, cause.day) in holidays for cause in causes)
    return day.weekday() <= FRIDAY and not closed


def main() -> None:
    h, q = map(int, input().split())
    holidays = {tuple(map(int, input().split())) for _ in range(h)}
    for _ in range(q):
        y, m, d, k = map(int, input().split())
        day = date(y, m, d)
        while k > 0:
            day += DAY
            if is_open(day, holidays):
                k -= 1
        print(day.isoformat())


main()
