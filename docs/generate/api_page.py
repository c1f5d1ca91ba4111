"""docs/api.md."""

import runpy
from collections.abc import Iterator

import griffe

from definitions import PACKAGES, ROOT, annotation, field, find, module, value
from markup import code, link, page, prose, table

INTRODUCTION = """\
# Python API

The public names of each package, with their signatures, fields and docstrings. `make reference` writes this page from
the code. [The glossary](glossary.md) explains the terms."""
RECORDS_INTRODUCTION = "What files hold, and what the functions above take and return. You don't import these."

# The manual shows these, though no `__all__` lists them.
UNLISTED = {
    "apigym.envs.lifecycle": "begin note_reply call finish",
    "apigym.integrations.verl_loop": "EpisodeLoop",
    "apigym.integrations.verl_sampler": "logging_sampler",
    "apigym.settings": "Trait Only",
}
# Each record's title, and its class.
RECORDS = {
    "Suite manifest": "tasks.suite.Manifest",
    "Environment": "tasks.suite.Environment",
    "Knowledge": "tasks.suite.Knowledge",
    "EquivalentMutant": "tasks.task.EquivalentMutant",
    "Submission": "grading.submissions.Submission",
    "Recipe": "experiments.building.recipes.Recipe",
    "Ingredient": "experiments.building.recipes.Ingredient",
    "Inventing": "experiments.building.invention.Inventing",
    "InventionFunnel": "generation.invented.funnel.InventionFunnel",
    "ModelSettings": "model_settings.ModelSettings",
    "Run manifest": "experiments.store.Manifest",
    "History": "envs.history.History",
    "Turn": "envs.history.Turn",
    "Exposure": "envs.history.Exposure",
    "ModelCall": "experiments.store.ModelCall",
    "Usage": "agents.models.backend.Usage",
    "Training settings": "training.settings.Settings",
    "EditSettings": "training.editing.settings.EditSettings",
    "TrainedModel": "agents.models.weights.TrainedModel",
    "Step": "training.folder.Step",
    "EditResult": "training.editing.result.EditResult",
    "Measures": "training.editing.result.Measures",
    "Study": "training.scores.Study",
    "Score": "training.scores.Score",
}
# The record of what apigym promises leaves these members out, so the manual must too.
SEAMS: dict[str, str] = runpy.run_path(str(ROOT / "tests/support/surface.py"))["SEAMS"]

_WIDTH = 110
_STARS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}

# The heading of each documented class, by the path of its definition.
Headings = dict[str, str]


def public_names() -> dict[str, dict[str, griffe.Object]]:
    """What each public module offers."""
    adapters = [f"apigym.integrations.{file.stem}" for file in ROOT.glob("integrations/[a-z]*.py")]
    paths = sorted({*(each for each in PACKAGES if each.split(".")[0] == "apigym"), *adapters, *UNLISTED})
    names = {path: list(map(str, module(path).exports or UNLISTED.get(path, "").split())) for path in paths}
    return {path: {name: _required(f"{path}.{name}") for name in each} for path, each in names.items() if each}


def api_page() -> str:
    public, records = public_names(), {title: _required(f"apigym.{path}") for title, path in RECORDS.items()}
    headings = {each.path: code(f"{path}.{name}") for path, own in public.items() for name, each in own.items()}
    headings |= {each.path: title for title, each in records.items()}
    index = [
        (link(code(path)), ", ".join(link(f"{path}.{name}", code(name)) for name in own))
        for path, own in public.items()
    ]
    index.append((link("Records"), ", ".join(map(link, records))))
    parts = [INTRODUCTION, table(["Module", "Names"], index)]
    for path, own in public.items():
        parts += [f"## `{path}`", *_docstring(module(path))]
        for name, each in own.items():
            parts += [f"### `{path}.{name}`", *_entry(each, headings)]
    parts += ["## Records", RECORDS_INTRODUCTION]
    for title, record in records.items():
        parts += [f"### {title}", *_docstring(record), *_bases(record, headings), _fields(record, headings)]
    return page(parts)


def _required(path: str) -> griffe.Object:
    home, _, name = path.rpartition(".")
    if (found := find(module(home), name)) is None:
        raise LookupError(f"{path} isn't defined in apigym.")
    return found


def _entry(each: griffe.Object, headings: Headings) -> Iterator[str]:
    if isinstance(each, griffe.Function):
        yield f"```python\n{_signature(each, each.name, _WIDTH)}\n```"
    elif isinstance(each, griffe.Attribute):
        yield f"```python\n{each.name} = {value(each.name if each.annotation else each.value, each.module)}\n```"
    members = _members(each, headings) if isinstance(each, griffe.Class) else {}
    constructors = [members[name] for name in ("__init__", "__new__") if name in members][:1]
    for constructor in constructors:
        assert isinstance(constructor, griffe.Function)
        yield f"```python\n{_signature(constructor, each.name, _WIDTH)}\n```"
    for documented in (each, *constructors):
        yield from _docstring(documented)
    if isinstance(each, griffe.Class):
        yield from _bases(each, headings)
        yield _fields(each, headings)
        yield from _methods(each, headings)


def _parents(owner: griffe.Object) -> list[griffe.Object]:
    bases = owner.bases if isinstance(owner, griffe.Class) else []
    return [parent for base in bases if (parent := find(owner.module, str(base))) is not None]


def _documented_ancestors(owner: griffe.Object, headings: Headings) -> Iterator[griffe.Object]:
    for parent in _parents(owner):
        yield from [parent] if parent.path in headings else _documented_ancestors(parent, headings)


def _bases(owner: griffe.Object, headings: Headings) -> Iterator[str]:
    if links := [link(headings[each.path], code(each.name)) for each in _documented_ancestors(owner, headings)]:
        yield f"It extends {' and '.join(links)}."


def _members(owner: griffe.Object, headings: Headings) -> dict[str, griffe.Object]:
    """Its own, and those that it inherits from a class with no entry."""
    members: dict[str, griffe.Object] = {}
    for parent in _parents(owner):
        members |= {} if parent.path in headings else _members(parent, headings)
    members |= {name: each for name, each in owner.members.items() if not isinstance(each, griffe.Alias)}
    hidden = ["model_config", "model_post_init", *SEAMS.get(owner.name, "").split()]
    return {name: each for name, each in members.items() if name not in hidden}


def _fields(owner: griffe.Object, headings: Headings) -> str:
    """What the class declares, and the other attributes that its docstring describes."""
    members = _members(owner, headings)
    sections = [each for each in _sections(owner) if isinstance(each, griffe.DocstringSectionAttributes)]
    described = {each.name: each.description for section in sections for each in section.value}
    rows = []
    for name, member in members.items():
        if not isinstance(member, griffe.Attribute) or name.startswith("_") or "property" in member.labels:
            continue
        if not member.source.lstrip().startswith(("self.", "(self.")):
            kind, default, bounds, description = field(member)
            typed = ", ".join(filter(None, [code(kind), bounds]))
            shown = "" if default == "auto()" else code(default)
            rows.append((code(name), typed, shown, prose(described.pop(name, description))))
    hidden = SEAMS.get(owner.name, "").split()
    rows += [(code(name), "", "", prose(text)) for name, text in described.items() if name not in hidden]
    return table(["Field", "Type", "Default", "Description"], rows)


def _methods(owner: griffe.Object, headings: Headings) -> Iterator[str]:
    """An override with no docstring adds nothing to its base's entry."""
    inherited = {name for each in _documented_ancestors(owner, headings) for name in _members(each, headings)}
    items = [
        _method(member)
        for name, member in _members(owner, headings).items()
        if (name == "__call__" or not name.startswith("_")) and (member.docstring or name not in inherited)
    ]
    if any(items):
        yield from ("Methods and properties:", "\n".join(filter(None, items)))


def _method(member: griffe.Object) -> str:
    """A method or a property, as an item of a list."""
    if isinstance(member, griffe.Function):
        head = _signature(member, member.name)
    elif isinstance(member, griffe.Attribute) and "property" in member.labels:
        head = f"{member.name}: {annotation(member.annotation, member.module)}"
    else:
        return ""
    lines = "\n\n".join(_docstring(member)).splitlines()
    indented = "\n".join(f"  {line}".rstrip() for line in lines)
    return f"- `{head}`" + (f"\\\n{indented}" if lines else "")


def _signature(function: griffe.Function, name: str, width: int | None = None) -> str:
    """With a `width`, one that is longer gets a line for each parameter."""
    words: list[str] = []
    parameters = [each for each in function.parameters if each.name not in ("self", "cls")]
    for each in parameters:
        if each.kind == griffe.ParameterKind.keyword_only and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = _STARS.get(each.kind, "") if each.kind else ""
        kind, default = annotation(each.annotation, function.module), value(each.default, function.module)
        typed = f"{stars}{each.name}: {kind}" if kind else stars + each.name
        words.append(f"{typed} = {default}" if default and not stars else typed)
    if count := sum(each.kind == griffe.ParameterKind.positional_only for each in parameters):
        words.insert(count, "/")
    start = f"{'async ' if 'async' in function.labels else ''}{name}("
    end = ")" if function.name in ("__init__", "__new__") else f") -> {annotation(function.returns, function.module)}"
    line = start + ", ".join(words) + end
    return line if width is None or len(line) <= width else "\n".join([start, *(f"    {each}," for each in words), end])


def _sections(each: griffe.Object) -> list[griffe.DocstringSection]:
    return each.docstring.parse("google", warnings=False) if each.docstring else []


def _docstring(each: griffe.Object) -> Iterator[str]:
    for section in _sections(each):
        if isinstance(section, griffe.DocstringSectionText):
            yield prose(section.value)
        elif isinstance(section, griffe.DocstringSectionParameters):
            yield "\n".join(f"- `{item.name}`: {prose(' '.join(item.description.split()))}" for item in section.value)
        elif isinstance(section, griffe.DocstringSectionRaises):
            yield "\n".join(f"Raises `{item.annotation}`: {prose(item.description)}" for item in section.value)
        elif isinstance(section, griffe.DocstringSectionAdmonition) and section.title == "Example":
            yield f"```python\n{section.value.description}\n```"
        elif not isinstance(section, griffe.DocstringSectionAttributes):
            raise ValueError(f"{each.path} has a section of the kind {section.kind.value}, which this page can't show.")
