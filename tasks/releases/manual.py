"""Read which APIs a release's documentation pages list, mention and describe, in Sphinx's or MkDocs' forms."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from apigym.cache import digest
from apigym.tasks.api import Api

_PAGE = re.compile(r"(?i)\.(md|rst)$|(^|/)docs?/.*\.txt$")
# These speak of internals, and of what no longer is.
_NOT_FOR_USERS = re.compile(
    r"(?i)change(log|s)|history|what.?s.?new|release|news|contribut|develop|internal|(^|/)(tests?|_templates)/"
)
_OBJECTS = "function|class|method|classmethod|staticmethod|attribute|property|exception|decorator|data"
_DIRECTIVE = re.compile(
    r"^(?P<indent> *)(?:\.\. (?:py:)?(?P<rst>\w+)::|(?P<fence>```+|:::+)\{(?:py:)?(?P<myst>\w+)\}"
    r"|:::(?= +\w+(?:\.\w+)* *$)) *(?P<name>[\w.]*).*",
    re.MULTILINE,
)
_HEADING = re.compile(r"(?m)^#{2,} +(?:(?:class|def|async) +)*(`?)([\w.]+)(\(.*\).*?)?\1 *\n((?:(?!#{2,} ).*\n?)*)")
# A paragraph that opens with the API is about it.
_OPENING = re.compile(r"(?:The |Use )?(?::[\w:]+:|\{[\w:]+\})?\[?`+[~.]*([\w.]+)(?:\(\))?`+")
_FEWEST_WORDS = 4
_LONGEST = 4000


@dataclass(frozen=True)
class Manual:
    """What the pages say. The default is a release that has none.

    Attributes:
        key: A digest of the rest.
        listed: The paths that have an entry in the API reference, or a description.
        modules: The modules that the reference takes whole.
        mentioned: Dotted paths and capitalised names that occur anywhere.
        descriptions: The pages' own words on an API, by as much of its path as they give.
    """

    key: str = ""
    listed: Sequence[str] = field(default=(), compare=False, repr=False)
    modules: Sequence[str] = field(default=(), compare=False, repr=False)
    mentioned: Sequence[str] = field(default=(), compare=False, repr=False)
    descriptions: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    def describing(self, apis: Sequence[Api]) -> list[Api]:
        """The APIs, with a description for each public one that has no docstring, if a page singles it out."""
        meant: dict[str, set[str]] = {}
        for api in (each for each in apis if not each.private):
            for name in (path.split(".", up)[-1] for path in api.paths for up in range(path.count(".") + 1)):
                meant.setdefault(name, set()).add(api.path)
        # The fullest path goes last, and wins.
        names = sorted((name for name in self.descriptions if len(meant.get(name, ())) == 1), key=len)
        texts = {path: self.descriptions[name] for name in names for path in meant[name]}
        return [
            api if api.doc or api.path not in texts else api.model_copy(update={"doc": texts[api.path], "paged": True})
            for api in apis
        ]


def read_manual(files: dict[str, str], library: str) -> Manual:
    """`files` has a project's texts by their paths."""
    pages = [text for name, text in files.items() if _PAGE.search(name) and not _NOT_FOR_USERS.search(name)]
    pages = [text.replace("\r\n", "\n") for text in pages]
    root = library.partition(".")[0]
    listed, modules, mentioned, descriptions = set[str](), set[str](), set[str](), dict[str, str]()
    for text in pages:
        for kind, path, body in _entries(text, root):
            if kind in ("automodule", ""):
                modules.add(path)
            if kind != "automodule":
                listed.add(path)
            if _is_prose(body):
                descriptions.setdefault(path, body[:_LONGEST])
        mentioned.update(_mentions(text, root))
    # An entry says more than a heading, and a heading more than a passing paragraph.
    for name, body in (each for find in (_sections, _paragraphs) for text in pages for each in find(text)):
        if _is_prose(body):
            descriptions.setdefault(name, body[:_LONGEST])
    listed.update(name for name in descriptions if name.startswith(f"{root}."))
    if not (listed or modules or descriptions):
        return Manual()
    names = sorted(listed), sorted(modules), sorted(mentioned)
    return Manual(digest(names, descriptions), *names, descriptions)


def _entries(text: str, root: str) -> Iterator[tuple[str, str, str]]:
    """Each entry's directive, which is empty for MkDocs', its full path, and the text that the page gives it."""
    module, owner, owner_indent = root, "", 0
    for match in _DIRECTIVE.finditer(text):
        kind, name, indent = match["rst"] or match["myst"] or "", match["name"], len(match["indent"])
        body = _body(text, match)
        if kind in ("module", "currentmodule", "automodule"):
            module, owner = root if name in ("", "None") else name, ""
            if kind == "automodule" and ":members:" in body:
                yield kind, name, ""
        elif kind == "autosummary":
            for each in re.findall(r"(?m)^~?([\w.]+) *$", body):
                yield kind, _qualified(each, module, root), ""
                if ":recursive:" in body:
                    yield "automodule", _qualified(each, module, root), ""
        elif not kind:
            yield kind, name, ""
            for member in re.findall(r"(?m)^ *- +(\w+) *$", body):
                yield "member", f"{name}.{member}", ""
        elif name and re.fullmatch(f"(auto)?({_OBJECTS})", kind):
            is_member = indent > owner_indent or re.search("method|attribute|property", kind)
            path = f"{owner}.{name}" if owner and is_member and "." not in name else _qualified(name, module, root)
            if kind.endswith(("class", "exception")):
                owner, owner_indent = path, indent
            own = re.split(rf"(?m)^ *\.\. (?:py:)?(?:auto)?(?:{_OBJECTS})::", body)[0]
            yield kind, path, re.sub(r"\A(?:\s*:[\w-]+:.*)*", "", own).strip()


def _body(text: str, directive: re.Match[str]) -> str:
    """What is indented under a directive, or inside its fence."""
    fence, indent = directive["fence"], directive["indent"]
    lines = rf"(?:\n(?! *{fence}\s*$).*)*" if fence else rf"(?:\n+{indent} +.*)*"
    found = re.compile(lines, re.MULTILINE).match(text, directive.end())
    return textwrap.dedent(found[0] if found else "")


def _qualified(name: str, module: str, root: str) -> str:
    return name if name.startswith(f"{root}.") else f"{module}.{name}"


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Markdown sections whose heading is code."""
    for quote, name, call, body in _HEADING.findall(text):
        if quote or call or re.search(r"\w[._]\w", name):
            yield name, body.strip()


def _paragraphs(text: str) -> Iterator[tuple[str, str]]:
    for paragraph in re.split(r"\n\s*\n", text):
        if match := _OPENING.match(paragraph):
            yield match[1], paragraph.strip()


def _mentions(text: str, root: str) -> Iterator[str]:
    yield from re.findall(r"\b[A-Z]\w+", text)
    yield from re.findall(rf"\b{root}(?:\.\w+)+", text)
    for module, names in re.findall(rf"\bfrom ({root}[\w.]*) import (\([^)]*\)|.*)", text):
        yield from (f"{module}.{name}" for name in re.findall(r"\w+", names))


def _is_prose(text: str) -> bool:
    return len(re.findall(r"\b[a-z]+\b", re.sub(r"(?s)```.*?```|`[^`]*`", "", text))) >= _FEWEST_WORDS
