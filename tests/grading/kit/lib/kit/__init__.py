"""One API of each kind that the monitor must watch."""

import asyncio
import contextlib
import functools
import struct
import threading
import warnings
from fractions import Fraction

COMMANDS = {}
_settings = {"digits": 1}


def _check(items):
    if not isinstance(items, (list, tuple)):
        raise TypeError(f"expected a list, got {type(items).__name__}")


def total(items, scale=1):
    return sum(items) * scale


def clamp(items, low=0, high=10, *, mode="clip"):
    _check(items)
    if mode not in ("clip", "drop"):
        raise ValueError(f"unknown mode {mode!r}")
    return [min(max(item, low), high) for item in items if mode == "clip" or low <= item <= high]


def confine(items, low=0, high=10):
    """A twin of `clamp`."""
    return [min(max(item, low), high) for item in items]


def tidy(items, low, high):
    """An older function that calls the target on its own."""
    return clamp(items, low, high)


def _deferred(function):
    @functools.wraps(function)
    def defer(*arguments, **options):
        return lambda: function(*arguments, **options)

    return defer


clamp_later = _deferred(clamp)
clamp_from_two = functools.partial(clamp, low=2)


def bound(items, **options):
    return clamp(items, **options)


def limit(*arguments, **options):
    """A former name of `clamp`."""
    warnings.warn("use clamp", DeprecationWarning, stacklevel=2)
    return clamp(*arguments, **options)


def invoice(items, scale=1):
    return total(list(items), scale)


def kept(items, test):
    return (item for item in items if test(item))


def apply(function, *arguments):
    return function(*arguments)


def share(part, whole):
    return Fraction(part, whole)


def rotate(items, steps=1):
    _check(items)
    items[:] = items[-steps:] + items[:-steps]


def windows(items, size=2):
    _check(items)
    if size < 1:
        raise ValueError("size must be positive")
    for start in range(len(items) - size + 1):
        yield items[start : start + size]


async def lookup(keys, prefix=""):
    await asyncio.sleep(0)
    _check(keys)
    return [prefix + key.upper() for key in keys]


async def countdown(start, step=1):
    for number in range(start, 0, -step):
        yield number


@contextlib.contextmanager
def precision(digits):
    if digits < 0:
        raise ValueError("digits must not be negative")
    before, _settings["digits"] = _settings["digits"], digits
    try:
        yield
    finally:
        _settings["digits"] = before


def show(number):
    return f"{number:.{_settings['digits']}f}"


def fallback(value):
    def decorate(function):
        @functools.wraps(function)
        def guarded(*arguments):
            try:
                return function(*arguments)
            except ArithmeticError:
                return value

        return guarded

    return decorate


def command(name):
    """A decorator that only registers."""

    def register(function):
        COMMANDS[name] = function
        return function

    return register


def enrol(function, name):
    COMMANDS[name] = function
    return function


def labelled(kind):
    """A class decorator that works in place."""
    kind.label = lambda self: f"{kind.__name__}:{sorted(vars(self).items())}"
    return kind


class Span:
    def __init__(self, start, end, closed=False):
        self.start, self.end, self.closed = start, end, closed

    def covers(self, point):
        return self.start <= point < self.end + self.closed

    def widen(self, by, side="both"):
        if side not in ("both", "end"):
            raise ValueError(f"unknown side {side!r}")
        return Span(self.start - by * (side == "both"), self.end + by)

    @classmethod
    def parse(cls, text, separator="-"):
        return cls(*map(int, text.split(separator)))

    @staticmethod
    def gap(one, other):
        return max(0, other.start - one.end)

    @property
    def middle(self):
        return (self.start + self.end) / 2


class Walker:
    """A base class, whose work shows only through a subclass."""

    def walk(self, items):
        return [self.visit(item) for item in items]


class Board:
    """Its lock keeps it from being copied."""

    def __init__(self):
        self.lit, self._lock = [], threading.Lock()

    def switch_on(self, name):
        with self._lock:
            self.lit.append(name)
        return self

    def light(self, name):
        self.switch_on(name)


class Pile:
    def __init__(self, items):
        self.items = list(items)

    def clamp(self, low, high):
        return clamp(self.items, low, high)

    def take(self, count=1):
        taken, self.items = self.items[:count], self.items[count:]
        return taken


class Day:
    """Immutable, with its state packed into bytes and checked when it is unpickled, as a compiled class has it."""

    __slots__ = ("_packed",)

    def __init__(self, packed):
        month, day = struct.unpack("BB", packed)
        if not (1 <= month <= 12 and 1 <= day <= 28):
            raise ValueError("no such day")
        self._packed = packed

    def __copy__(self):
        return self

    def __reduce__(self):
        return Day, (self._packed,)

    @property
    def number(self):
        return (self._packed[0] - 1) * 28 + self._packed[1]


def day_of(month, day):
    return Day(struct.pack("BB", month, day))


class Ticket:
    """Neither copying nor pickling gives another."""

    def __init__(self, seat):
        self.seat = seat

    def __copy__(self):
        return self

    def __reduce__(self):
        raise TypeError("a ticket can't be pickled")


def book(row, place):
    return Ticket(f"{row}{place}")
