"""Tell whether a name can be put together from the words of a text."""

import re
from functools import lru_cache

import Stemmer

# A name may have these though the text doesn't, as `days_in_year` has for "days of the year".
_GLUE = frozenset(
    {"a", "and", "as", "at", "by", "for", "from", "get", "has", "in", "is", "n", "of", "or", "to", "with"}
)
_SHORTEST_PIECE = 3


def can_be_put_together(name: str, text: str) -> bool:
    """Whether each word of `name` is in `text`, in any form or cut short, as `cumsum` is in "cumulative sums"."""
    words, parts = set(_words(text)), _words(name)
    stems = set(map(_stem, words))

    def is_told(part: str) -> bool:
        is_cut_short = len(part) >= _SHORTEST_PIECE and any(word.startswith(part) for word in words)
        return is_cut_short or _stem(part) in stems

    def is_made_up(part: str) -> bool:
        cuts = ((part[:place], part[place:]) for place in range(2, len(part) - _SHORTEST_PIECE + 1))
        return is_told(part) or any((head in _GLUE or is_told(head)) and is_made_up(tail) for head, tail in cuts)

    return bool(parts) and all(map(is_made_up, [part for part in parts if part not in _GLUE] or parts))


def _words(text: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", text)]


@lru_cache(maxsize=16384)
def _stem(word: str) -> str:
    # A stemmer can't be shared between threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))
