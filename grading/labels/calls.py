"""Compare an answer's call of the target with the reference's, to tell wrong options from wrong data."""

import re
from dataclasses import dataclass

from apigym.grading.execution.trials import Argument, Call

# These outputs do their work later or elsewhere, so their summaries don't show whether they are right.
_OPAQUE = re.compile(r"NoneType|function|partial|coroutine|.*([gG]enerator|[iI]terator|ContextManager).*")


@dataclass(frozen=True)
class MatchedCall:
    """One call by the answer, beside one by the reference."""

    answer: Call
    reference: Call

    @property
    def data(self) -> dict[str, Argument]:
        return {name: argument for name, argument in self.answer.arguments.items() if self._is_data(name)}

    @property
    def same_content(self) -> bool:
        """Whether all of the answer's data is the reference's, allowing a list for an array."""
        theirs = [argument for name, argument in self.reference.arguments.items() if self._is_data(name)]
        known = set(map(_content, theirs))
        return all(_content(argument) in known for argument in self.data.values())

    @property
    def other_layouts(self) -> list[str]:
        """The data arguments whose type, dtype or shape differs from the reference's."""
        theirs = self.reference.arguments
        anywhere = [_layout(argument) for argument in theirs.values() if argument.digest in self._digests]
        return [
            name
            for name, argument in self.data.items()
            if _layout(argument) not in ([_layout(theirs[name])] if name in theirs else anywhere)
        ]

    @property
    def other_options(self) -> list[str]:
        """The options whose values differ, and the arguments that only one of the calls has."""
        ours, theirs = self.answer.arguments, self.reference.arguments
        return [
            name
            for name in {**theirs, **ours}
            if name not in ours
            or name not in theirs
            or (not self._is_data(name) and _content(ours[name]) != _content(theirs[name]))
        ]

    def describe_options(self) -> str:
        ours, theirs = self.answer.arguments, self.reference.arguments
        shown = [
            [f"{name}={call[name].text}" if name in call else f"no {name}" for name in self.other_options[:4]]
            for call in (ours, theirs)
        ]
        return f"{', '.join(shown[0])}, where the reference has {', '.join(shown[1])}"

    def describe_data(self) -> str:
        shown = {name: self.data[name] for name in self.other_layouts} or self.data
        return ", ".join(
            f"{name}: {each.type} with shape {tuple(each.shape)}" for name, each in list(shown.items())[:3]
        )

    @property
    def _digests(self) -> set[str | None]:
        return {argument.digest for argument in self.data.values()}

    def _is_data(self, name: str) -> bool:
        """The reference settles what a parameter is for: a number in place of its array is still data."""
        call = self.reference if name in self.reference.arguments else self.answer
        argument = call.arguments[name]
        if name == next(iter(self.answer.arguments), None) and self.answer.arguments[name].shape:
            return True
        # A flat tuple after the first argument is an axis, a shape or a range.
        setting = argument.type == "tuple" and argument.layout == "flat" and name != next(iter(call.arguments))
        return name == "self" or (argument.data and not setting)


def nearest(call: Call, references: list[Call]) -> MatchedCall:
    """`call` beside the most similar of the reference's calls."""
    pairs = [MatchedCall(call, reference) for reference in references] or [
        MatchedCall(call, Call(api="", arguments={}, output=None))
    ]
    return min(pairs, key=lambda pair: (not pair.same_content, len(pair.other_layouts), len(pair.other_options)))


def same_output(one: Call, other: Call) -> bool:
    """Whether two calls are known to have given the same output."""
    if one.output is None or other.output is None:
        return False
    if one.output.digest is None or _OPAQUE.fullmatch(one.output.type):
        return one.arguments == other.arguments
    return one.output == other.output


def _content(argument: Argument) -> tuple[object, ...]:
    return (argument.digest, *argument.shape)


def _layout(argument: Argument) -> tuple[object, ...]:
    return (argument.type.replace("tuple", "list"), *argument.shape, argument.layout)
