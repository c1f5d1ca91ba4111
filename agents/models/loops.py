"""Tell when a reply has begun to repeat itself, which a model rarely leaves off before its token limit."""

import re

_REPEATS = 4
_COMPARED = 100
# In characters. A table of numbers is also alike but for its digits, so that takes much more to be called a loop.
_EXACTLY, _BUT_FOR_NUMBERS = 500, 2000


def loops(text: str) -> bool:
    """Whether `text` ends in one passage, over and over. The numbers in it may count on."""
    return _ends_in_repeats(text, _EXACTLY) or _ends_in_repeats(re.sub(r"\d+", "0", text), _BUT_FOR_NUMBERS)


def _ends_in_repeats(text: str, least: int) -> bool:
    earlier = text.rfind(text[-_COMPARED:], 0, len(text) - 1)
    period = len(text) - _COMPARED - earlier
    length = max(least, _REPEATS * period)
    return earlier >= 0 and len(text) >= length and text[period - length :] == text[-length:-period]
