"""Split a docstring into parameter descriptions and prose, in plain text. griffe parses the three common styles."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

import griffe

from apigym.tasks.task import parsing

_NUMPY_HEADING = re.compile(r"^\w[\w ]*\n-{3,} *$", re.MULTILINE)
_SPHINX_FIELD = re.compile(r"^ *:(param|returns?|rtype|raises?)\b", re.MULTILINE)
_ANY_SECTION = re.compile(
    rf"{_NUMPY_HEADING.pattern}|{_SPHINX_FIELD.pattern}|^(\w+ )?(Args|Arguments|Attributes|Parameters|Params):",
    re.MULTILINE,
)
_DEPRECATION = re.compile(
    # A line that goes on from the one before is no note.
    r"^(?:\.\. deprecated::|!!! \w+ \"?Deprecated|(?<![a-z,`]\n)[^\w\n]{0,4}deprecated\b"
    r"|[^\w\n]{0,4}(?:Deprecated|DEPRECATED)\b).*(?:\n+ +.*)*",
    re.MULTILINE,
)
_ABOUT_A_DETAIL = re.compile(r"(?i)\b(argument|parameter|keyword|passing|option|support for|behaviou?r|default|input)")
_THIS_IS_DEPRECATED = re.compile(
    r"(?i)(?<! of | to | in | on )(?<! for )\bthis (function|method|class|property|attribute)"
    r" (is|has been) (now )?deprecated"
)
_NAMED_FIRST = re.compile(
    r"(?i)\A.*?deprecated\W*(?:(?:since|in|as of) )?(?:version )?(?:v?\d[\w.]*)?[\s:*\"]*(?:the )?"
    r"(?:[`*'\"]+(\w+)([=`*'\"])|(\w+) (?:is|was|has been|will be)\b)"
)
_OPENING_CALLS = re.compile(r"\A(?:(?:\w+ = )?[\w.]+\((?:[^\n]|\n(?!\n))*?\)(?: *-+> *.+)? *(?:\n+|\Z))+")
_NOT_PROSE = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^ *(```|~~~).*\n(?:.*\n)*? *\1 *$",
        r"^ *>>>.*(?:\n *\S.*)*",
        r"^( *)\.\. (?:version\w+|code|code-block|sourcecode|plot|image|figure|seealso|testcode|testsetup|testoutput"
        r"|doctest|ipython|autosummary|toctree|index|only)::.*(?:\n+\1 +.*)*",
        r"^( *)\.\. (?:\[\w+\]|_).*(?:\n\1 +.*)*",
        r"^( *)(?:!!! (?:abstract|version-added)|C\+\+ signature :).*(?:\n+\1 +.*)*",
    )
]
_LITERAL_BLOCK = re.compile(r"^( *)(?! |\.\. )(.*)::\n(?:\n*\1 +.*)+", re.MULTILINE)
_ROLE = re.compile(r":[\w:]+:`[~.!]*([^`<]+?)(?: *<[^`]*>)?`")
_HEADING_OF_CODE = re.compile(r"\**(Examples?|Usage)[:.*]+")
_LEFT_OUT = re.compile(r"(?i)example|usage|see.also|reference|method|attribute|parameter|arg|return")


@dataclass
class Sections:
    """What a docstring says. `parameters` gives each name's type and description."""

    prose: str = ""
    parameters: dict[str, tuple[str, str]] = field(default_factory=dict)
    returns: str = ""


@lru_cache(maxsize=8192)
def read_docstring(doc: str) -> Sections:
    """Code, references and cross-links are left out, so that the prose gives away neither signature nor examples."""
    doc = _OPENING_CALLS.sub("", doc)
    style: griffe.DocstringStyle = (
        "numpy" if _NUMPY_HEADING.search(doc) else "sphinx" if _SPHINX_FIELD.search(doc) else "google"
    )
    # In Google's style, the colon of a role would be taken for the one that follows a name or a type.
    doc = _ROLE.sub(r"`\1`", doc) if style == "google" else doc
    # griffe reads each parameter's type as Python.
    with parsing():
        sections = griffe.Docstring(doc).parse(style, warnings=False)
    found, prose = Sections(), []
    for section in sections:
        kind = section.kind.value
        if kind == "text":
            prose.append(section.value)
        elif kind == "admonition" and not _LEFT_OUT.search(section.title or section.value.kind):
            prose.append(section.value.description)
        elif kind in ("parameters", "other parameters", "attributes"):
            for each in section.value:
                described = (_line(str(each.annotation or "")), _line(each.description))
                found.parameters.setdefault(each.name.lstrip("\\*"), described)
        elif kind in ("returns", "yields"):
            parts = [(each.name, str(each.annotation or ""), _line(each.description)) for each in section.value]
            found.returns = " ".join(_line(": ".join(filter(None, part))) for part in parts)
    found.prose = plain_text("\n\n".join(prose))
    return found


def says_deprecated(doc: str, parameters: Collection[str] = ()) -> bool:
    """Whether a docstring retires the API itself, and not one of its parameters or behaviours."""
    opening = _ANY_SECTION.split(doc, maxsplit=1)[0]

    def is_about_a_detail(note: str) -> bool:
        first = _NAMED_FIRST.match(note)
        if first and (first[2] == "=" or (first[1] or first[3]) in parameters):
            return True
        return bool(_ABOUT_A_DETAIL.search(re.split(r"\.\s|\b[Uu]se [`:]| instead", note[3:])[0]))

    return bool(_THIS_IS_DEPRECATED.search(opening)) or not all(map(is_about_a_detail, _DEPRECATION.findall(opening)))


def plain_text(text: str) -> str:
    """Paragraphs without code blocks or markup."""
    for pattern in _NOT_PROSE:
        text = pattern.sub("", text)
    text = _LITERAL_BLOCK.sub(r"\1\2.", text)
    text = _ROLE.sub(r"`\1`", text)
    text = re.sub(r"\[([^\]\n]+)\](?:\([^)\s]*[/#][^)\s]*\)|\[[A-Za-z][\w.]+\.\w+\])| ?\[\w+\]_", r"\1", text)
    text = re.sub(r"(?m)^ *(?:\.\. \w+::|!!! [\w-]+|[-=~^]{3,} *$)", "", text).replace("``", "`")
    paragraphs = (re.sub(r"\s*\n(?! *[-*] )\s*", " ", part.strip()) for part in re.split(r"\n\s*\n", text))
    return "\n\n".join(each for each in paragraphs if each and not _HEADING_OF_CODE.fullmatch(each))


def _line(text: str) -> str:
    return " ".join(plain_text(text).split())
