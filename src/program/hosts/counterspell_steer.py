"""Answers a generator's calls to `random` from a request. See steered.rs."""

import os
import random
import sys
from operator import index
from types import FrameType
from typing import Any

WIDEST = 1 << 62
FRACTIONS = 1 << 53
# Chance would never give a fraction that is nearer than this to an end of its range.
MARGIN = 1e-6
WIDE = 1 << 40
WATCHED_DRAWS = 4096
REPEATS = 1
CALLERS = 4
LIBRARY_FILES = (random.__file__, __file__)
# The base class is written in C, and `install` leaves it as it is.
Entropy = random.Random.__bases__[0]


def site_of(frame: "FrameType | None") -> int:
    """Tells the places that draw apart, even if they share a helper function."""
    while frame and frame.f_code.co_filename in LIBRARY_FILES:
        frame = frame.f_back
    site = frame.f_lasti if frame else 0
    for _ in range(CALLERS):
        if not frame:
            break
        site = (site * 1000003 + frame.f_lineno) & 0xFFFFFFFF
        frame = None if frame.f_code.co_name == "<module>" else frame.f_back
    return site


class Site:
    def __init__(self, cap: int, values: "list[int]") -> None:
        self.cap, self.values, self.draws = cap, values, 0


class Steering:
    def __init__(self) -> None:
        self.entropy: Any = Entropy()
        self.sites: "dict[int, Site]" = {}  # noqa: UP037
        self.tape: "list[int]" = []  # noqa: UP037
        self.draws = self.most_draws = self.most_recorded = self.period = self.cap = 0
        # Where the real generators would have been at each draw.
        self.places: "set[Any]" = set()  # noqa: UP037
        self.unfaithful = self.unseeded = 0
        self.usual_arguments = sys.argv
        self.output = 1
        self.install()

    def begin(self) -> None:
        arguments, request = sys.stdin.read().split("\n", 1)
        sys.argv = self.usual_arguments[:1] + arguments.split()
        numbers = list(map(int, request.split()))
        self.entropy.seed(numbers[0])
        self.most_draws, self.most_recorded, self.period, self.cap = numbers[1:5]
        self.sites, self.tape, self.draws, start = {}, [], 0, 5
        while start < len(numbers):
            site, cap, count = numbers[start : start + 3]
            start += 3 + count
            self.sites[site] = Site(cap, numbers[start - count : start])
        # The script may close its standard output.
        self.output = os.dup(1)
        self.places, self.unfaithful = set(), 0
        vars(random)["_inst"].seed()

    def end(self) -> None:
        sys.argv = self.usual_arguments
        with open(self.output, "w", encoding="ascii") as output:
            numbers = [self.draws, self.unfaithful, *self.tape]
            output.write(f"\0{' '.join(map(str, numbers))}\0")

    def fresh(self, low: int, count: int, cap: int) -> int:
        if 0 < cap < count:
            start = min(max(low, -(cap // 2)), low + count - cap)
            low, count = start, cap
        elif 0 < -cap < count:
            low, count = low + count + cap, -cap
        offset: int = self.entropy.getrandbits(96) % count
        return low + offset

    def advance(self, own: Any) -> None:
        """Notes if a generator is where one has been before, and so would repeat it."""
        if self.draws < WATCHED_DRAWS:
            seed, draws = own.place
            own.place = (seed, draws + 1)
            if own.place in self.places:
                self.unfaithful = REPEATS
            self.places.add(own.place)

    def draw(self, low: int, count: int) -> int:
        """One of the `count` numbers from `low` on."""
        if count > WIDEST:
            leading = self.draw(0, (count - 1) // WIDEST + 1)
            return low + leading * WIDEST + self.last_digit(count - leading * WIDEST)
        if abs(low) > WIDEST:
            return low + self.draw(0, count)
        self.draws += 1
        if self.draws > self.most_draws:
            sys.exit(0)
        key = site_of(sys._getframe(2))
        site = self.sites.get(key) or self.sites.setdefault(key, Site(self.cap, []))
        beyond = site.draws - len(site.values)
        site.draws += 1
        if beyond < 0:
            value = min(max(site.values[beyond], low), low + count - 1)
        elif site.cap > 0 and count >= WIDE:
            first = min(max(low, 0), low + count - site.cap)
            past = beyond * site.cap + self.fresh(0, site.cap, 0)
            value = low + (first - low + past) % count
        elif site.cap < 0 and count >= WIDE:
            value = low + (beyond * site.cap - self.fresh(0, -site.cap, 0) - 1) % count
        else:
            growth = beyond // self.period * ((site.cap > 0) - (site.cap < 0))
            value = self.fresh(low, count, site.cap + growth)
        if self.draws <= self.most_recorded:
            self.tape += (key, low, count - 1, value - low)
        return value

    def last_digit(self, count: int) -> int:
        return self.draw(0, min(count, WIDEST))

    def install(self) -> None:
        """The module's other functions are written in terms of these."""
        draw, usual_range = self.draw, random.Random.randrange

        def below(own: Any, count: int) -> int:
            self.advance(own)
            return draw(0, count) if count > 0 else 0

        def in_range(own: Any, start: Any, stop: Any = None, step: Any = 1) -> int:
            if type(start) is type(stop) is int and start < stop and step == 1:
                self.advance(own)
                return draw(start, stop - start)
            return usual_range(own, start, stop, step)

        def between(own: Any, low: Any, high: Any) -> int:
            return in_range(own, low, high + 1)

        def fraction(own: Any) -> float:
            self.advance(own)
            return MARGIN + (1 - 2 * MARGIN) * draw(0, FRACTIONS) / FRACTIONS

        def bits(own: Any, count: int) -> int:
            self.advance(own)
            return draw(0, 1 << index(count))

        def seed(own: Any, a: Any = None, *_more: Any, **_options: Any) -> None:
            self.unseeded += 1
            own.place = (self.unseeded if a is None else repr(a), 0)
            own.gauss_next = None

        def get_state(own: Any) -> Any:
            return own.place

        def set_state(own: Any, place: Any) -> None:
            own.place = place

        methods = {
            "_randbelow": below,
            "randrange": in_range,
            "randint": between,
            "random": fraction,
            "getrandbits": bits,
            "seed": seed,
            "getstate": get_state,
            "setstate": set_state,
        }
        for name, method in methods.items():
            setattr(random.Random, name, method)
            setattr(random.SystemRandom, name, method)
            if name in vars(random):
                setattr(random, name, getattr(vars(random)["_inst"], name))
