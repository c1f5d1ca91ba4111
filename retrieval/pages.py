"""Read a user's own documents as passages to search."""

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, count
from pathlib import Path
from urllib.parse import unquote, urlsplit

from semantic_text_splitter import MarkdownSplitter

from apigym.errors import InputError
from apigym.records import read_text
from apigym.retrieval.entries import Passage

SUFFIXES = (".md", ".markdown", ".mdx", ".rst", ".txt")
MOST_BYTES = 64 << 20

# In characters. A passage ends at the first heading or paragraph in this range.
_LENGTH = (200, 1000)
# A fence of tildes is told from reST's underline by having no line of text just above it.
_FENCED = r"^[ \t]*(?P<fence>`{3,}|(?<![^\n]\n)~{3,})[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence)[`~]*[ \t]*$"
_DIRECTIVES = "code|code-block|sourcecode|ipython|doctest|testcode|testoutput|parsed-literal"
_LITERAL = rf"^(?P<indent>[ \t]*)(?:(?!\.\. )\S.*::|::|\.\. (?:{_DIRECTIVES})::.*)$(?:\s*\n(?P=indent)[ \t]+\S.*)+"
_TRANSCRIPT = r"^[ \t]*>>> .*(?:\n[ \t]*\S.*)*"
# In reST, an indented block may well be prose.
_INDENTED = r"(?<=\n\n)(?: {4}|\t).*(?:\n+(?: {4}|\t).*)*"
_MARKDOWN_CODE = re.compile(f"{_FENCED}|{_TRANSCRIPT}|{_INDENTED}", re.MULTILINE)
_OTHER_CODE = re.compile(f"{_FENCED}|{_LITERAL}|{_TRANSCRIPT}", re.MULTILINE)
_HEADING = re.compile(r"^(#{1,6}) +(.+)$|^(\S.*)\n([=~^-])\4{2,}$", re.MULTILINE)
_LINK = re.compile(r"\]\(\s*(?:<([^>]+)>|([^)\s]+))")
_FIRST_PRIVATE_CHARACTER = 0xF0000


@dataclass(frozen=True)
class Pages:
    """The files of a corpus as they now are. Each has its name, its path, its size and the time of its last change."""

    files: tuple[tuple[str, Path, int, int], ...]

    @classmethod
    def at(cls, place: str) -> "Pages":
        """A folder's pages at any depth, or one file. An `llms.txt` brings the files beside it that it links to."""
        path = Path(os.path.abspath(os.path.expanduser(place)))
        if not path.exists():
            raise InputError(f"There is no corpus {place!r}. Give `library`, `baseline`, or a folder or file of pages.")
        found = [path, *_linked(path)] if path.is_file() else sorted(_below(path))
        pages = [each for each in dict.fromkeys(found) if each.suffix.lower() in SUFFIXES and each.is_file()]
        if not pages:
            raise InputError(f"The corpus {place} has no page. Pages end in {', '.join(SUFFIXES)}.")
        facts = {each: each.stat() for each in pages}
        if sum(each.st_size for each in facts.values()) > MOST_BYTES:
            raise InputError(f"The corpus {place} is too large: the limit is {MOST_BYTES >> 20} MiB of pages.")
        names = {each: each.relative_to(path.parent).as_posix() for each in pages}
        return cls(tuple((names[each], each, facts[each].st_size, facts[each].st_mtime_ns) for each in pages))

    @property
    def passages(self) -> list[Passage]:
        return _passages(self)


def split(name: str, text: str) -> list[Passage]:
    """A page's passages, each with the headings that it is under. A code block is never split, however long it is."""
    blocks: dict[int, str] = {}
    unused = (number for number in count(_FIRST_PRIVATE_CHARACTER) if chr(number) not in text)

    def as_one_character(block: re.Match[str]) -> str:
        blocks[number := next(unused)] = block.group()
        return chr(number)

    code = _MARKDOWN_CODE if name.lower().endswith(SUFFIXES[:3]) else _OTHER_CODE
    prose = code.sub(as_one_character, "\n".join(text.splitlines()))
    splitter = MarkdownSplitter.from_callback(lambda part: len(part.translate(blocks)), _LENGTH)
    # A heading's style, such as `##` or `=`, with its text. Another of that style ends its section and those within.
    passages, trail = list[Passage](), dict[str, str]()
    for number, chunk in enumerate(splitter.chunks(prose), 1):
        seen = [] if _HEADING.match(chunk) else [list(trail.values())]
        for found in _HEADING.finditer(chunk):
            style = found[1] or found[4]
            while style in trail:
                trail.popitem()
            trail[style] = (found[2] or found[3]).translate(blocks)
            seen.append(list(trail.values()))
        whole, headings = chunk.translate(blocks), (Path(name).stem, *dict.fromkeys(chain(*seen)))
        title = seen[0][-1] if seen[0] else name
        passages.append(Passage(api=f"{name}#{number}", title=title, headings=headings, doc=whole, mechanism=whole))
    return passages


@lru_cache(maxsize=16)
def _passages(pages: Pages) -> list[Passage]:
    if not (passages := [each for name, path, *_ in pages.files for each in split(name, read_text(path))]):
        raise InputError(f"The corpus with {pages.files[0][1]} has no text.")
    return passages


def _below(folder: Path) -> Iterator[Path]:
    visited = set()
    for place, folders, names in os.walk(folder, followlinks=True):
        is_new = os.path.realpath(place) not in visited
        visited.add(os.path.realpath(place))
        folders[:] = sorted(name for name in folders if is_new and not name.startswith("."))
        yield from (Path(place, name) for name in names if is_new and not name.startswith("."))


def _linked(file: Path) -> list[Path]:
    """Nothing is fetched. An address stands for the file below this one's folder that has the most of its path."""
    links = _LINK.findall(read_text(file, MOST_BYTES)) if file.name.lower() == "llms.txt" else []
    found = []
    for link in map("".join, links):
        parts = Path(unquote(urlsplit(link).path).lstrip("/")).parts
        places = (file.parent.joinpath(*parts[start:]) for start in range(len(parts)) if ".." not in parts)
        found.append(next(filter(os.path.isfile, places), None))
    if None in found:
        _warn_once(f"{found.count(None)} of the {len(found)} links in {file} have no local copy, and aren't searched.")
    return list(filter(None, found))


@cache
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning("Warning: %s", message)
