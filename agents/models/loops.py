"""Tell when a reply has begun to repeat itself, which a model rarely leaves off before its token limit."""

import re

_REPEATS = 4
# All lengths are in characters.
_COMPARED, _PIECE = 100, 6
# A table of numbers is also alike but for its digits, so that takes the most to be called a loop.
_EXACTLY, _NEARLY, _BUT_FOR_NUMBERS = 500, 1000, 2000
_LEAST_VARIETY = 0.2


def loops(text: str) -> bool:
    """Whether `text` ends in one passage, over and over. A name in it may grow, and its numbers may count on."""
    return (
        _ends_in_repeats(text)
        or _lacks_variety(text, _NEARLY)
        or _lacks_variety(re.sub(r"\d+", "0", text), _BUT_FOR_NUMBERS)
    )


def _ends_in_repeats(text: str) -> bool:
    earlier = text.rfind(text[-_COMPARED:], 0, len(text) - 1)
    period = len(text) - _COMPARED - earlier
    length = max(_EXACTLY, _REPEATS * period)
    return earlier >= 0 and len(text) >= length and text[period - length :] == text[-length:-period]


def _lacks_variety(text: str, length: int) -> bool:
    """Whether few of the short pieces in the last `length` characters are different from each other."""
    if len(text) < length:
        return False
    pieces = {text[end - _PIECE : end] for end in range(len(text) - length + _PIECE, len(text) + 1)}
    return len(pieces) < _LEAST_VARIETY * length
