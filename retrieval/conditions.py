"""A condition says which parts of a bundle exist for the agent."""

from dataclasses import dataclass

from apigym.errors import unknown

_PARTS = ("S_name", "S", "E", "M", "C")
_FULL = frozenset("SEMC")
_MEANINGS = {
    "none": frozenset[str](),
    **{part: frozenset([part]) for part in _PARTS},
    "M_prose": frozenset("M"),
    "M_code": frozenset("C"),
    "Full": _FULL,
}


@dataclass(frozen=True)
class Condition:
    """A set of parts. `"E" in condition` tells whether one is there. S includes S_name."""

    parts: frozenset[str] = frozenset()

    @classmethod
    def parse(cls, text: "str | Condition") -> "Condition":
        """Read `none`, `Full`, or parts joined by `+`, in any order or case."""
        if isinstance(text, Condition):
            return text
        meanings = {name.lower(): parts for name, parts in _MEANINGS.items()}
        words = [word.strip().lower() for word in str(text).split("+")]
        if any(word not in meanings for word in words) or ("none" in words and len(words) > 1):
            raise unknown("knowledge condition", str(text), _MEANINGS, "Join parts with +, as in S+E.")
        parts = frozenset[str]().union(*(meanings[word] for word in words))
        return cls(parts - {"S_name"} if "S" in parts else parts)

    def __contains__(self, part: str) -> bool:
        return part in self.parts or (part == "S_name" and "S" in self.parts)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return "Full" if self.parts == _FULL else "+".join(part for part in _PARTS if part in self.parts) or "none"
