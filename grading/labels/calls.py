"""Compare an answer's call of the target with the reference's, to tell wrong options from wrong data."""

import re
from dataclasses import dataclass
from functools import cached_property

from apigym.grading.execution.trials import Argument, Call
from apigym.grading.labels.options import Options

# These outputs do their work later or elsewhere, so their summaries don't show whether they are right.
_OPAQUE = re.compile(r"NoneType|function|partial|coroutine|.*([gG]enerator|[iI]terator|ContextManager).*")
_CALLBACK = re.compile(r"function|partial|method|builtin_function_or_method")
_PLAIN = ("NoneType", "bool", "int", "float", "str")


@dataclass(frozen=True)
class MatchedCall:
    """One call by the answer, beside one by the reference."""

    answer: Call
    reference: Call
    answers_source: Options
    references_source: Options

    @property
    def data(self) -> dict[str, Argument]:
        return {name: argument for name, argument in self.answer.arguments.items() if self._is_data(name)}

    @property
    def same_content(self) -> bool:
        """Whether all of the answer's data is the reference's, allowing a list for an array."""
        return not self._other_data

    @property
    def blames_options(self) -> bool:
        """Whether options explain a wrong output. A worked-out value that differs explains it better.

        A missing option outweighs that where the value is an object, since equal objects can be built in many ways.
        """
        ours = self.answer.arguments
        values = [name for name in self._differing if name not in self.other_options and name not in self.data]
        # Two callbacks always differ, so they show nothing.
        slips = [ours.get(name) for name in [*self._other_data, *values]]
        slips = [each for each in slips if not (each and _CALLBACK.fullmatch(each.type))]
        if self.answer.api == self.reference.api and not ours.keys() >= set(self.other_options):
            slips = [each for each in slips if not (each and _is_object(each))]
        return bool(self.other_options) and not slips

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

    @cached_property
    def other_options(self) -> list[str]:
        """The arguments that only one of the calls has, and the options that the answer chose otherwise."""
        return [name for name in self._differing if self._is_choice(name)]

    @property
    def distance(self) -> tuple[int, ...]:
        return len(self._differing), not self.same_content, len(self.other_layouts), len(self.other_options)

    def describe_options(self) -> str:
        ours, theirs = self.answer.arguments, self.reference.arguments
        shown = [
            [f"{name}={call[name].text}" if name in call else f"the default {name}" for name in self.other_options[:4]]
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

    @cached_property
    def _differing(self) -> list[str]:
        ours, theirs = self.answer.arguments, self.reference.arguments
        both = {name for name in ours.keys() & theirs.keys() if _content(ours[name]) == _content(theirs[name])}
        return [name for name in {**theirs, **ours} if name not in both]

    @cached_property
    def _other_data(self) -> list[str]:
        """Data that the reference has no parameter for is an extra option, if it is accepted and replaces nothing."""
        theirs = {name: each for name, each in self.reference.arguments.items() if self._is_data(name)}
        known = set(map(_content, theirs.values()))
        only_adds = bool(self.answer.output) and self.reference.arguments.keys() <= self.answer.arguments.keys()
        return [
            name
            for name, argument in self.data.items()
            if _content(argument) not in known and (name in theirs or not only_adds or not self._is_choice(name))
        ]

    def _is_choice(self, name: str) -> bool:
        """Whether an argument differs because the answer means it to, and not through a slip in working it out."""
        ours, theirs = self.answer.arguments.get(name), self.reference.arguments.get(name)
        if ours and theirs and self._is_data(name):
            return False
        if not self.answers_source.works_out(name):
            return not (ours and theirs and ours.text == theirs.text and _is_object(ours))
        if ours and theirs:
            # The wrong type of thing shows a misunderstanding, where the target refuses it.
            return self.answer.output is None and ours.type != theirs.type
        # A worked-out value that is the default is recorded as left out.
        return bool(ours) and not self.references_source.passes(name)

    def _is_data(self, name: str) -> bool:
        """The reference settles what a parameter is for: a number in place of its array is still data."""
        call = self.reference if name in self.reference.arguments else self.answer
        argument = call.arguments[name]
        if name == next(iter(self.answer.arguments), None) and self.answer.arguments[name].shape:
            return True
        # A flat tuple after the first argument is an axis, a shape or a range.
        setting = argument.type == "tuple" and argument.layout == "flat" and name != next(iter(call.arguments))
        return name == "self" or (argument.data and not setting)


def nearest(call: Call, references: list[Call], sources: tuple[Options, Options]) -> MatchedCall:
    """`call` beside the most similar of the reference's calls."""
    pairs = [MatchedCall(call, each, *sources) for each in references or [Call(api="", arguments={}, output=None)]]
    return min(pairs, key=lambda pair: pair.distance)


def same_output(one: Call, other: Call) -> bool:
    """Whether two calls are known to have given the same output."""
    if one.output is None or other.output is None:
        return False
    if one.output.digest is None or one.returned == "self" or _OPAQUE.fullmatch(one.output.type):
        return one.arguments == other.arguments
    return one.output == other.output


def _is_object(argument: Argument) -> bool:
    return not argument.shape and argument.type not in _PLAIN


def _content(argument: Argument) -> tuple[object, ...]:
    return (argument.digest, *argument.shape)


def _layout(argument: Argument) -> tuple[object, ...]:
    return (argument.type.replace("tuple", "list"), *argument.shape, argument.layout)
