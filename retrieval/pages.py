"""Read a user's own documents as passages to search."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path
from urllib.parse import unquote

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
_INDENTED = r"(?:(?<=::)|^[ \t]*\.\. (?:code(?:-block)?|sourcecode):: *\w+)$(?:\s*\n[ \t]+\S.*)+"
_TRANSCRIPT = r"^[ \t]*>>> .*(?:\n[ \t]*\S.*)*"
_CODE_BLOCK = re.compile(f"{_FENCED}|{_INDENTED}|{_TRANSCRIPT}", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} +(.+)$|^(\S.*)\n(?:={3,}|-{3,}|~{3,}|\^{3,})$", re.MULTILINE)
_LINK = re.compile(r"\]\(([^)#\s:]+)(?:#[^)]*)?\)")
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
    """A page's passages, each with the heading that it is under. A code block is never split, however long it is."""
    blocks: dict[int, str] = {}
    unused = (number for number in count(_FIRST_PRIVATE_CHARACTER) if chr(number) not in text)

    def as_one_character(block: re.Match[str]) -> str:
        blocks[number := next(unused)] = block.group()
        return chr(number)

    prose = _CODE_BLOCK.sub(as_one_character, "\n".join(text.splitlines()))
    splitter = MarkdownSplitter.from_callback(lambda part: len(part.translate(blocks)), _LENGTH)
    passages, title = [], name
    for number, chunk in enumerate(splitter.chunks(prose), 1):
        headings = [each[1] or each[2] for each in _HEADING.finditer(chunk)]
        whole, first = chunk.translate(blocks), headings[0] if _HEADING.match(chunk) else title
        passages.append(Passage(api=f"{name}#{number}", title=first.translate(blocks), doc=whole, mechanism=whole))
        title = headings[-1] if headings else title
    return passages


@lru_cache(maxsize=16)
def _passages(pages: Pages) -> list[Passage]:
    if not (passages := [each for name, path, *_ in pages.files for each in split(name, read_text(path))]):
        raise InputError(f"The corpus with {pages.files[0][1]} has no text.")
    return passages


def _below(folder: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(place, name) for name in names if not name.startswith("."))


def _linked(file: Path) -> list[Path]:
    links = _LINK.findall(read_text(file, MOST_BYTES)) if file.name.lower() == "llms.txt" else []
    paths = (Path(os.path.normpath(file.parent / unquote(link).lstrip("/"))) for link in links)
    return [path for path in paths if path.is_relative_to(file.parent)]
