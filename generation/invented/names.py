"""Make names that read like a library's own, out of its own words, and that say nothing of what they name."""

import keyword
import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from apigym.tasks.api import Api

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_STEM = 4
_ENOUGH, _COMMONEST = 24, 80
# For a library whose own names have too few words.
_SPARE = (
    "anchor basis bundle channel cursor digest domain facet frame gather handle layer ledger margin marker outline "
    "panel phase probe profile region relay render resolve schema segment slate span stage tally trail vector"
).split()
# These would tell a reader something false, or not read as part of a name.
_UNFIT = frozenset(
    "all and any are async deprecated error exception false for from get has non none not old set test the true "
    "warning with without".split()
)


def words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


class Vocabulary:
    """A library's names, and the words that they begin and end with, for each role that a name can have."""

    def __init__(self, apis: Sequence[Api]) -> None:
        parameters = {each.name for api in apis for each in api.parameters or ()}
        callables = {api.name for api in apis if api.kind != "class"}
        classes = {api.name for api in apis if api.kind == "class"}
        self.names = {name for api in apis for path in api.paths for name in path.split(".")} | parameters
        # Abbreviations, and words that are run together, aren't used in sentences.
        prose = Counter(word for api in apis for word in set(re.findall(r"(?<= )[a-z]+(?= )", api.doc[:400])))
        self.by_role = {
            role: (_commonest(names, slice(0, 1), prose), _commonest(names, slice(1, None), prose))
            for role, names in (("class", classes), ("callable", callables), ("parameter", parameters))
        }


class Namer:
    """The names of one release. No two are alike, and none is a name that the library has."""

    def __init__(self, vocabulary: Vocabulary, seed: int) -> None:
        self._seed = seed
        self._drawn: dict[str, tuple[str, str]] = {}
        self._words, self._taken = vocabulary.by_role, set(vocabulary.names)

    def api(self, api: Api, family: str, avoided: str) -> str:
        """A new name in the style of the real one. It shares no word with that, or with the text `avoided`.

        Within a `family`, which is a target with its twins, what had one name gets one name.
        """
        role = "class" if api.kind == "class" else "callable"
        first, last = self._draw(role, f"{family} {api.name}", f"{' '.join(api.names)} {avoided}")
        if api.name[0].isupper():
            return first.title() + last.title()
        return f"{first}_{last}" if api.name.islower() else first + last.title()

    def parameter(self, family: str, name: str, avoided: str) -> str:
        return "_".join(self._draw("parameter", f"{family}({name})", f"{name} {avoided}"))

    def _draw(self, role: str, key: str, avoided: str) -> tuple[str, str]:
        if key in self._drawn:
            return self._drawn[key]
        stems = {word[:_STEM] for word in words(avoided)}
        firsts, lasts = ([word for word in each if word[:_STEM] not in stems] or _SPARE for each in self._words[role])
        draw = random.Random(f"{self._seed} {key}")
        for attempt in range(10_000):
            # A small library can run out of pairs.
            first, last = draw.choice(firsts), draw.choice(lasts) + "x" * (attempt // 500)
            spellings = {f"{first}_{last}", first.title() + last.title(), first + last.title()}
            if first[:_STEM] != last[:_STEM] and self._taken.isdisjoint(spellings):
                break
        self._taken |= spellings
        return self._drawn.setdefault(key, (first, last))


def _commonest(names: Iterable[str], place: slice, prose: Counter[str]) -> list[str]:
    """The commonest words at that place in names of several words."""
    found = Counter(word for name in names if len(parts := words(name)) > 1 for word in parts[place])
    fit = [
        word
        for word in found
        if 3 <= len(word) <= 10 and prose[word] > 1 and word not in _UNFIT and not keyword.iskeyword(word)
    ]
    common = sorted(fit, key=lambda word: (-found[word], -prose[word], word))[:_COMMONEST]
    return common if len(common) >= _ENOUGH else sorted({*common, *_SPARE})
