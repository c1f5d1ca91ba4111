"""Turn an API's calls into pairs: a legacy call that the new release objects to, and an update with the same value."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice

from apigym.generation.changed.calls import Call, find_calls
from apigym.generation.changed.corpus import Corpus
from apigym.generation.changed.mapping import parameters_of, says
from apigym.generation.changed.proofs import Prover, complaint, differ, is_clean
from apigym.generation.changed.rules import BrokenCall, Update, updates
from apigym.generation.changed.spellings import Derivation, Spelling, Surroundings, legacy_spellings
from apigym.generation.changed.suspects import Suspect
from apigym.generation.changed.writing import Rewriter
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.sites import reads
from apigym.grading.execution.trials import Execution
from apigym.tasks import Scenario

# The search goes on for this many calls, and as many more for each pair. Those in the user's tree are all looked at.
_CALLS_PER_PAIR = 8
_MOST_UPDATES = 16
_MOST_CALLS_READ = 24
_MOST_TRIES_OF_A_SHAPE = 2
_MOST_WRITTEN_FAILURES = 2


@dataclass(frozen=True)
class Proof:
    """A legacy call and its update, proven on both releases.

    Attributes:
        expected: The legacy call's run on the old release, whose value the update gives on the new.
        broken: Its run on the new release.
    """

    call: Call
    derivation: Derivation
    around: Surroundings
    legacy: Spelling
    update: Update
    scenarios: tuple[Scenario, ...]
    expected: Execution
    broken: Execution
    is_written: bool


class _Unpaired(Dropped):
    """One spelling of a call came to nothing. Others may not."""


@dataclass
class PairFinder:
    """The search for one API's pairs. The caller counts in `kept` those that made tasks."""

    suspect: Suspect
    corpus: Corpus
    prover: Prover
    writer: Rewriter | None = None
    kept: int = 0
    places: list[str] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    _tries: Counter[object] = field(default_factory=Counter)
    _paired: set[object] = field(default_factory=set)
    _values: list[tuple[object, object]] = field(default_factory=list)
    _written_failures: int = 0

    def pairs(self, wanted: int) -> Iterator[Proof]:
        """At most one pair for a call, until the caller has kept `wanted` pairs."""
        seen, tried = set[object](), 0
        for call in find_calls(self.suspect, self.corpus, self._doubted):
            is_done = self.kept == wanted or tried >= _CALLS_PER_PAIR * (1 + self.kept)
            is_users = call.document.source == "your tree"
            if is_done and not is_users:
                return
            if call.path and call.place not in self.places:
                self.places.append(call.place)
            key = call.site and (call.site.context, call.site.call)
            if call.path and not call.site:
                self.dropped.append(Dropped(Reason.NOT_RUNNABLE, f"The call in {call.place} can't be cut out."))
            elif key and key not in seen and self.kept < wanted:
                seen.add(key)
                tried += 0 if is_users else 1
                try:
                    yield from islice(self._pairs_of(call), 1)
                except Dropped as dropped:
                    reason = dropped.reason if call.place in self.places else Reason.NO_CALL_FOUND
                    self.dropped.append(Dropped(reason, f"{call.place}: {dropped}"))

    @cached_property
    def _doubted(self) -> list[str]:
        """The parameters that only one release has, or that a note speaks of."""
        before, after = (parameters_of(api) for api in (self.suspect.old, self.suspect.new or self.suspect.old))
        names = sorted({*before, *after})
        return [name for name in names if (name in before) != (name in after) or says(self.suspect.notes, name)]

    @cached_property
    def _borrowed(self) -> dict[str, list[str]]:
        """The constants that calls of the new release give to its newly required parameters."""
        before, after = (parameters_of(api) for api in (self.suspect.old, self.suspect.new or self.suspect.old))
        needed = {name for name in after if after[name].required} - {name for name in before if before[name].required}
        values: dict[str, list[str]] = {}
        for call in islice(find_calls(self.suspect, self.corpus, sorted(needed)), _MOST_CALLS_READ if needed else 0):
            context = dict(line.partition(" = ")[::2] for line in call.site.context) if call.site else {}
            for each in (call.site and call.site.arguments) or ():
                if each.parameter in needed and not reads(code := context.get(each.code) or each.code):
                    values.setdefault(each.parameter, []).append(code)
        return values

    def _pairs_of(self, call: Call) -> Iterator[Proof]:
        assert call.site
        around = Surroundings.of(call.site, self.corpus.unshared)
        if call.path is None:
            call = replace(call, path=self._member_path(call, around))
            self.places.append(call.place)
        spellings: dict[Spelling, Derivation] = {}
        for legacy, derivation in legacy_spellings(call, around, self.suspect):
            spellings.setdefault(legacy, derivation)
        # After the call as it was found, a way of breaking that has no pair yet comes first.
        for legacy in sorted(spellings, key=lambda each: (spellings[each] != "as found", each.shape in self._paired)):
            is_open = self._tries[legacy.shape] < _MOST_TRIES_OF_A_SHAPE
            try:
                pair = self._pair(call, spellings[legacy], around, legacy) if is_open else None
            except _Unpaired as unpaired:
                self.dropped.append(unpaired)
                continue
            if pair:
                self._paired.add(legacy.shape)
                self._values.append((legacy.shape, pair.expected.value))
                yield pair

    def _member_path(self, call: Call, around: Surroundings) -> str:
        """The path of the member that a call reaches, by its receiver's class when it runs."""
        assert call.site
        found = Spelling(call.api, call.api.path, call.site.callee, call.site.arguments)
        lineage = self.prover.lineage(around, found, old=not call.document.is_new)
        root, name = call.api.path.partition(".")[0], call.site.callee.rpartition(".")[2]
        ours = [kind for module, kind, _ in lineage if module.partition(".")[0] == root]
        paths = [path for kind in ours for path in call.api.paths if path.endswith(f".{kind}.{name}")]
        definer = next((kind for _, kind, defines in lineage if defines), None)
        if definer in ours and definer in {path.split(".")[-2] for path in (call.api.origin, *paths)}:
            return next(iter(paths), f"{call.api.path.rpartition('.')[0]}.{name}")
        raise Dropped(Reason.NO_CALL_FOUND, f"It calls a {name} of another class.")

    def _pair(self, call: Call, derivation: Derivation, around: Surroundings, legacy: Spelling) -> Proof | None:
        """None for a pair that repeats another."""

        def failure(reason: Reason, detail: str, tries: int = 1) -> _Unpaired:
            self._tries[legacy.shape] += tries
            return _Unpaired(reason, f"{legacy.call}, from {call.place}, {detail}")

        broken = self.prover.run(around, legacy)
        if is_clean(broken):
            raise failure(Reason.UNBROKEN, "runs cleanly on the new release.", _MOST_TRIES_OF_A_SHAPE)
        expected = self.prover.run(around, legacy, old=True)
        if not expected.gave_value:
            # A call that fails as it was found says nothing of others of its shape: a test may expect it to fail.
            tries = 0 if derivation == "as found" else 1
            raise failure(Reason.NOT_RUNNABLE, f"fails on the old release: {complaint(expected)}", tries)
        if broken.ended or (broken.gave_value and expected.warned):
            raise failure(Reason.UNBROKEN, f"gives no new error or warning: {complaint(broken)}")
        if (legacy.shape, expected.value) in self._values:
            # The two releases' docstrings often have one example, in other words.
            return None
        if expected.value is None:
            around = around.in_place(legacy)
            expected = self.prover.run(around, legacy, old=True)
            if not (around.is_in_place and differ(expected, self.prover.run_without(around, legacy, old=True))):
                raise failure(Reason.NOTHING_TO_COMPARE, "returns nothing, and changes nothing that it is given.")
        before, after = self.corpus.catalogues
        messages = f"{complaint(broken)}\n{complaint(expected)}"
        broken_call = BrokenCall(legacy, around, self.suspect, before, after, messages, self._borrowed)

        def paired(update: Update, is_written: bool = False) -> Proof:
            scenarios = self._prove(update, broken_call, expected, is_written)
            return Proof(call, derivation, around, legacy, update, scenarios, expected, broken, is_written)

        problems: list[str] = []
        for update in islice(_distinct_updates(broken_call), _MOST_UPDATES):
            try:
                return paired(update)
            except Dropped as dropped:
                problems.append(str(dropped))
        if self.writer and self._written_failures < _MOST_WRITTEN_FAILURES:
            try:
                return self.writer.update(broken_call, partial(paired, is_written=True))
            except Dropped as dropped:
                problems.append(str(dropped))
                self._written_failures += 1
        raise failure(Reason.NO_UPDATE, f"meets {complaint(broken)} {' '.join(problems[:1])}".strip())

    def _prove(
        self, update: Update, broken_call: BrokenCall, expected: Execution, is_written: bool
    ) -> tuple[Scenario, ...]:
        """The scenarios for a right update. Raises Dropped for a wrong one."""
        around, spelling = broken_call.around, update.spelling
        run = self.prover.run(around, spelling)
        if problem := complaint(run) or differ(expected, run):
            raise Dropped(Reason.NO_UPDATE, f"On the new release, {spelling.call} fails: {problem}.")
        if update.unless is not None and not differ(run, self.prover.run(around, spelling.passing(update.unless))):
            raise Dropped(Reason.NO_UPDATE, f"Nothing shows that {spelling.call} has the right keyword.")
        scenarios = self.prover.scenarios(around, broken_call.legacy, spelling)
        if scenarios is None:
            raise Dropped(Reason.NO_UPDATE, f"On other inputs, {spelling.call} doesn't give the old release's values.")
        if not scenarios and (is_written or broken_call.may_agree_by_chance(update)):
            raise Dropped(Reason.NO_UPDATE, f"No other input shows that {spelling.call} does the same.")
        return scenarios


def _distinct_updates(broken_call: BrokenCall) -> Iterator[Update]:
    seen = {broken_call.legacy.code}
    for update in updates(broken_call):
        if update.spelling.code not in seen:
            seen.add(update.spelling.code)
            yield update
