"""Write a bundle as text for a model. The template receives only what the condition allows, already cut to length."""

import re

from apigym.retrieval.conditions import Condition
from apigym.retrieval.entries import STALE, Passage
from apigym.tasks import Bundle, Change, Surface
from apigym.tasks.api import format_parameters
from apigym.templates import renderer

_render = renderer(__file__)

_MOST_PARAMETERS = 24
_MOST_ALIASES = 3
# In characters, for the whole form and the brief one.
_ROOM = {
    "signature": (700, 200),
    "parameters": (2400, 0),
    "examples": (1800, 400),
    "mechanism": (1500, 200),
    "source": (3500, 300),
}


def render(
    bundle: Bundle,
    condition: Condition,
    brief: bool = False,
    scale: float = 1.0,
    change: Change | None = None,
    since: str | None = None,
    twins: tuple[str, ...] = (),
) -> str:
    """The parts of `bundle` that `condition` allows. `brief` is the short form, for a list of search results.

    Only S and S_name state the path. Without them, M doesn't name the API, and C has just the name in its `def`.
    `scale` shortens every part alike. The new parameters of a `change` are never cut, and S tells of it if the
    version that it is `since` is given.
    """
    if isinstance(bundle, Passage):
        return f"{bundle.api}\n{_cut_code(bundle.doc, int(len(bundle.doc) * scale))}"
    change = change if "S" in condition else None
    new = change.parameters if change else ()
    room = {part: int((short if brief else full) * scale) for part, (full, short) in _ROOM.items()}
    named = "S_name" in condition
    surface = bundle.surface if "S" in condition else Surface()
    mechanism = (bundle.summary if brief else bundle.mechanism) if "M" in condition else ""
    return _render(
        "bundle",
        brief=brief,
        api=bundle.api.removeprefix(STALE) if named else "",
        kind=bundle.kind if "S" in condition else "",
        aliases=_other_classes(bundle) if "S" in condition else [],
        is_async=surface.is_async,
        signature=_signature(surface, room["signature"], new),
        change=change if since else None,
        since=since,
        twins=twins if named else (),
        parameters=[] if brief else _parameters(surface, room["parameters"], new),
        returns="" if brief else _cut(surface.returns, 300),
        examples=_examples(bundle, room["examples"])[: 1 if brief else None] if "E" in condition else [],
        mechanism=_cut(mechanism if named else _anonymous(mechanism, bundle), room["mechanism"]),
        source=_cut_code(bundle.source, room["source"]) if "C" in condition else "",
    )


def _signature(surface: Surface, room: int, new: tuple[str, ...]) -> str:
    """A long one is cut, but keeps its `new` parameters."""
    text = _cut(surface.signature, room)
    lost = tuple(each for each in surface.parameters if each.name in new and str(each) not in text)
    return f"{text}, {format_parameters(lost)[1:]}" if lost and text != surface.signature else text


def _parameters(surface: Surface, room: int, new: tuple[str, ...]) -> list[dict[str, str]]:
    described = [each for each in surface.parameters if each.annotation or each.description]
    described = [each for place, each in enumerate(described) if place < _MOST_PARAMETERS or each.name in new]
    share = min(400, room // max(1, len(described)))
    return [
        {"name": each.name, "annotation": _cut(each.annotation, 80), "description": _cut(each.description, share)}
        for each in described
    ]


def _examples(bundle: Bundle, room: int) -> list[str]:
    """The examples that fit whole. Only if none does is the first one cut."""
    chosen = []
    for code in (example.code.rstrip() for example in bundle.examples):
        if len(code) <= room:
            chosen.append(code)
            room -= len(code)
    return chosen or [_cut_code(example.code, room) for example in bundle.examples[:1]]


def _other_classes(bundle: Bundle) -> list[str]:
    """A shared method's paths on its other classes, since the task's object may be one of those."""
    if bundle.kind not in ("method", "property"):
        return []
    by_class: dict[str, str] = {}
    for path in (bundle.api, *bundle.aliases):
        by_class.setdefault(path.split(".")[-2], path)
    return list(by_class.values())[1 : 1 + _MOST_ALIASES]


def _anonymous(prose: str, bundle: Bundle) -> str:
    """Hide the API's name where it is written as code. A plain word, such as trace, stays in a sentence."""
    for name in {re.escape(path.rpartition(".")[2]) for path in (bundle.api, *bundle.aliases)}:
        as_code = rf"`[^`\n]*\b{name}\b[^`\n]*`|\b(?:\w+\.)+{name}\b(?:\([^()]*\))?|\b{name}\([^()]*\)"
        is_word = name[1:].islower() and name.isalpha()
        prose = re.sub(as_code if is_word else rf"{as_code}|\b{name}\b", f"this {bundle.kind}", prose)
    return prose


def _cut(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    sentences = text[:room].rpartition(". ")[0]
    return f"{sentences}." if len(sentences) > room // 2 else text[:room].rsplit(" ", 1)[0] + " ..."


def _cut_code(code: str, room: int) -> str:
    return code.rstrip() if len(code) <= room else code[:room].rsplit("\n", 1)[0] + "\n# ..."
