"""Turn a value into bounded JSON that the host can compare without importing the library or running any code.

None, integers, floats and strings stand for themselves. Anything else is a list that starts with a tag. Values that
count as alike, such as a list and a tuple, get the same form.
"""

from __future__ import annotations

import dataclasses
import datetime
import decimal
import enum
import fractions
import re
import sys
import types
from collections import abc, deque
from itertools import islice
from typing import Any, Iterable

from .arrays import encode_array_like

MOST_ITEMS = 2_000_000
MOST_DEPTH = 40

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_COST_OF_TEXT = 200
_PLAIN = (type(None), float)


class TooLarge(Exception):
    """The value has more items or levels than can be sent."""


class Encoder:
    """Encodes one value. A `passive` encoder neither consumes iterators nor runs the program's own methods."""

    def __init__(self, most_items: int = MOST_ITEMS, passive: bool = False) -> None:
        self.passive = passive
        self._room = most_items
        self._open: list[int] = []

    def spend(self, items: int) -> None:
        self._room -= items
        if self._room < 0:
            raise TooLarge("the value has too many items to compare")

    def encode(self, value: Any) -> Any:
        self.spend(1)
        if type(value) in _PLAIN:
            return value
        if id(value) in self._open:
            return ["cycle"]
        if len(self._open) >= MOST_DEPTH:
            raise TooLarge("the value is nested too deeply to compare")
        self._open.append(id(value))
        try:
            for attempt in (self._basic, self._array_like, self._scalar, self._container):
                encoded = attempt(value, type(value))
                if encoded is not NotImplemented:
                    return encoded
            return self._object(value, type(value))
        finally:
            self._open.pop()

    def each(self, values: Iterable[Any]) -> list[Any]:
        return [self.encode(value) for value in values]

    def mapping(self, items: Iterable[tuple[Any, Any]]) -> list[Any]:
        return ["map", [[self.encode(key), self.encode(value)] for key, value in items]]

    def _basic(self, value: Any, kind: type) -> Any:
        if kind is bool:
            return ["bool", int(value)]
        if kind is int:
            return value if value.bit_length() < 1000 else ["huge", hex(value)]
        if kind is str:
            self.spend(len(value) // 16)
            return value
        return ["seq", self.each(value)] if kind is list or kind is tuple else NotImplemented

    def _array_like(self, value: Any, kind: type) -> Any:
        return encode_array_like(value, kind, self)

    def _scalar(self, value: Any, kind: type) -> Any:
        if issubclass(kind, enum.Enum):
            return ["enum", type_name(kind), str(value.name), self.encode(value.value)]
        for base, plain in ((int, int.__index__), (float, float.__float__), (str, str.__str__)):
            if issubclass(kind, base):
                return self.encode(plain(value))
        if issubclass(kind, complex):
            return ["complex", value.real, value.imag]
        if issubclass(kind, (bytes, bytearray, memoryview)):
            self.spend(len(value) // 16)
            return ["bytes", bytes(value).hex()]
        if issubclass(kind, (datetime.date, datetime.time)):
            return ["time", str(value.isoformat())]
        if issubclass(kind, datetime.timedelta):
            return ["duration", value // datetime.timedelta(microseconds=1) * 1000 + getattr(value, "nanoseconds", 0)]
        if issubclass(kind, (decimal.Decimal, fractions.Fraction)):
            finite = not issubclass(kind, decimal.Decimal) or value.is_finite()
            return ["exact", str(fractions.Fraction(value) if finite else value)]
        if issubclass(kind, (type, types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.ModuleType)):
            return ["named", str(getattr(value, "__name__", ""))]
        return NotImplemented

    def _container(self, value: Any, kind: type) -> Any:
        for base in (list, tuple, deque, range):
            if issubclass(kind, base):
                return ["seq", self.each(base.__iter__(value))]
        if issubclass(kind, dict) and (self.passive or kind is dict):
            return self.mapping(dict.items(value))
        if issubclass(kind, (set, frozenset)):
            return ["set", self.each(value)]
        if self.passive:
            return NotImplemented
        if issubclass(kind, abc.Mapping):
            return self.mapping(value.items())
        if issubclass(kind, (abc.MappingView, abc.Sequence)):
            return ["seq", self.each(value)]
        if issubclass(kind, abc.Set):
            return ["set", self.each(value)]
        if issubclass(kind, abc.Iterator):
            return ["iterator", self.each(islice(value, self._room + 1))]
        return NotImplemented

    def _may_show(self, kind: type) -> bool:
        """A library's object may have nothing but its text to tell it from another. That is slow to make."""
        if self.passive:
            self.spend(_COST_OF_TEXT)
        return not self.passive or kind.__module__ != "__main__"

    def _object(self, value: Any, kind: type) -> Any:
        """An object counts as its class's name and its fields, else its public attributes, else its text."""
        state = attributes(value)
        public = {name: item for name, item in state.items() if not name.startswith("_")}
        pydantic = sys.modules.get("pydantic.main")
        if dataclasses.is_dataclass(kind):
            public = {field.name: state.get(field.name) for field in dataclasses.fields(kind) if field.compare}
        elif pydantic and issubclass(kind, pydantic.BaseModel):
            public.update(state.get("__pydantic_extra__") or {})
        elif issubclass(kind, BaseException):
            public["args"] = value.args
        elif not public and vars(object)["__repr__"] is not kind.__repr__ and self._may_show(kind):
            return ["object", type_name(kind), self.encode(_ADDRESS.sub("", repr(value)))]
        return ["object", type_name(kind), self.mapping((public or state).items())]


def type_name(kind: type) -> str:
    """A class's name and package. The module within the package is left out, since it is no part of the API."""
    return f"{str(kind.__module__).partition('.')[0]}.{kind.__name__}"


def attributes(value: Any) -> dict[str, Any]:
    """What an object stores in its dictionary and its slots, read without running its code."""
    try:
        state = {name: item for name, item in object.__getattribute__(value, "__dict__").items() if type(name) is str}
    except AttributeError:
        state = {}
    for kind in type(value).__mro__:
        if "__slots__" not in vars(kind):
            continue
        for name, slot in vars(kind).items():
            if type(slot) is types.MemberDescriptorType:
                try:
                    state[name] = slot.__get__(value)
                except AttributeError:
                    continue
    return state
