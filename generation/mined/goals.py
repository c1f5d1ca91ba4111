"""Say what an API and its parameters are for, in its docstring's words but without its name."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

from apigym.generation.mined.rewording import VAGUE, without
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.targets import Target
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.docstrings import read_docstring
from apigym.tasks.releases.catalogue import Catalogue

SENTENCE_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bal\.)(?<=\.)\s+(?=[A-Z`*-])")

_FEWEST_WORDS = 3
_WORDS_FOR_A_VAGUE_ONE = 5
_LONGEST_GOAL = 420
_LONGEST_ROLE = 170
_MOST_EXCLUDED = 3
# What leads up to a list, a bare signature, or a text with a gap.
_NO_SENTENCE = re.compile(r":\.$|^[\w.]+\(.*\)\.$|\[\.\.\.\]")
# A displayed formula is part of the sentence that leads up to it, and of what goes on in lower case.
_FORMULA = re.compile(r"(?<=:)\n\n(.*\\[a-z].*)(?:\n\n(?=[a-z]))?")


@dataclass(frozen=True)
class Goal:
    """What singles a target out.

    Attributes:
        module: Where it lives, if an API elsewhere has its name or its summary.
        excluded: APIs beside it that the same words describe.
        roles: What each parameter is for, where that tells it from the others.
    """

    text: str
    module: str | None
    excluded: tuple[str, ...]
    roles: dict[str, str]

    def hiding(self, names: Collection[str]) -> "Goal":
        roles = {name: without(role, names, "API") for name, role in self.roles.items()}
        return replace(self, text=without(self.text, names, "API"), roles=roles)


def goal_of(target: Target, catalogue: Catalogue) -> Goal:
    """Raises Dropped if the docstring can't tell the target from every other API that an answer could reach for."""
    api = target.api
    sentences = _sentences(api, target.names)
    count = next((count for count in range(1, len(sentences) + 1) if _says_enough(sentences[:count])), None)
    if count is None:
        raise Dropped(Reason.NO_GOAL, "Without its name, its docstring says too little.")
    others = [other for other in catalogue.public if other.path != api.path and _competes(other, api)]
    words = set(re.findall(r"\w{4,}", outline(api).summary.partition(". ")[0].lower())) - {api.name.lower()}
    # Reading a docstring is slow, so only those that open with nearly the same words are read.
    likely = [each for each in others if all(map(each.doc[:600].lower().__contains__, words))]
    # Both names are hidden in both texts, or a sentence that the two share would seem to tell them apart.
    openings = {each.path: [_sentences(one, each.names | target.names) for one in (api, each)] for each in likely}
    home = api.path.rpartition(".")[0]
    while True:
        rivals = [path for path, (ours, theirs) in openings.items() if _same(ours[:count], theirs[:count])]
        # Naming the module is enough to rule out the rivals in other modules.
        near = [path for path in rivals if api.is_member or path.rpartition(".")[0] == home]
        if not near or count == len(sentences) or len(" ".join(sentences[: count + 1])) > _LONGEST_GOAL:
            break
        count += 1
    namesakes = [other.path for other in others if other.name == api.name]
    elsewhere = not api.is_member and any(path.rpartition(".")[0] != home for path in rivals + namesakes)
    excluded = tuple(path.rpartition(".")[2] for path in near)
    if len(excluded) > _MOST_EXCLUDED or any(name in target.names for name in excluded):
        raise Dropped(Reason.NO_GOAL, f"Its summary also describes {', '.join(rivals[:_MOST_EXCLUDED])}.")
    return Goal(" ".join(sentences[:count]), home if elsewhere else None, excluded, _roles(target))


def mentions(text: str, names: Collection[str]) -> bool:
    """Whether text has one of the names, even as part of another, as in `UniqueAllResult` for `unique_all`."""
    parts = "_".join(re.findall(r"[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])", text)).lower()
    return any(f"_{name.lower()}_" in f"_{parts}_" or re.search(rf"\b{re.escape(name)}\b", text) for name in names)


def _competes(other: Api, api: Api) -> bool:
    if api.is_member:
        owners = {path.rpartition(".")[0] for path in api.paths}
        return other.is_member and any(path.rpartition(".")[0] in owners for path in other.paths)
    return not other.is_member


def _sentences(api: Api, names: Collection[str]) -> list[str]:
    return [sentence for each in _opening(api.doc) if (sentence := without(each, names, api.kind))]


@lru_cache(maxsize=8192)
def _opening(doc: str) -> list[str]:
    prose = _FORMULA.sub(r" \1 ", read_docstring(doc).prose)
    paragraphs = [part for part in prose.split("\n\n") if not re.match(r"[-*|] |\W*$", part)]
    sentences = [each for part in paragraphs[:3] for each in _split(part)]
    return [each for each in sentences if len(each) <= _LONGEST_GOAL and not _NO_SENTENCE.search(each)]


def _split(paragraph: str) -> list[str]:
    parts = SENTENCE_END.split(" ".join(paragraph.split()))
    # A citation that was taken out leaves its preposition behind.
    parts = [re.sub(r"^As \w+ (in|by), | (from|in|by|see)(?=\.$)", "", part) for part in parts]
    return [part if part.endswith((".", "?")) else f"{part}." for part in parts if part]


def _says_enough(sentences: list[str]) -> bool:
    text = re.sub(r"(?i)\bthis (\w+ )?(function|method|class|property)\b", r"\1", " ".join(sentences))
    return len(re.findall(r"[A-Za-z]{2,}", text)) >= _FEWEST_WORDS + _WORDS_FOR_A_VAGUE_ONE * text.lower().count(VAGUE)


def _same(first: list[str], second: list[str]) -> bool:
    ours, theirs = (re.findall(r"\w+", " ".join(each).lower()) for each in (first, second))
    return ours == theirs


def _roles(target: Target) -> dict[str, str]:
    """The opening of each parameter's description. A new parameter is what the task tests, so its name is hidden."""
    roles = {}
    for each in outline(target.api).surface.parameters:
        if opening := _split(each.description)[:1] or _told_in_prose(target, each.name)[:1]:
            # A sentence about one case defines only a switch. It is still better than a new parameter's name.
            is_one_case = re.match(r"(If|When)\b(?!.*\b(True|False)\b)", opening[0])
            if not re.match(r"(?!See )[\w`]", opening[0]) or (is_one_case and each.name not in target.parameters):
                continue
            role = without(opening[0], target.names, target.api.kind)
            roles[each.name] = re.sub(r"^it\b", "It", re.sub(_marked(each.name), "it", role))
    counts = list(roles.values())
    return {
        name: role
        for name, role in roles.items()
        if counts.count(role) == 1 and len(role) <= _LONGEST_ROLE and " " in role and not role.endswith(":.")
    }


def _told_in_prose(target: Target, name: str) -> list[str]:
    """The sentences that speak of a new parameter, and of no other new one, where it has no description of its own."""
    if name not in target.parameters:
        return []
    sentences = [each for part in outline(target.api).mechanism.split("\n\n")[1:] for each in _split(part)]
    return [
        re.sub(r":\.$", ".", each)
        for each in sentences
        if [other for other in target.parameters if re.search(_marked(other), each)] == [name]
    ]


def _marked(name: str) -> str:
    """The pattern of a parameter's name in prose."""
    return rf"(?:[Tt]he (?:optional )?)?(`+|\*){re.escape(name)}\1(?: (?:keyword argument|argument|parameter))?"
