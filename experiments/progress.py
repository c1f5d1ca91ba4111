"""How a long job tells its caller how far it has got."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Progress = Callable[[str, int], AbstractContextManager[Callable[[str], None]]]
"""Given a stage's title and its number of steps, gives a function to call with a note after each step."""


def quietly(title: str, steps: int) -> AbstractContextManager[Callable[[str], None]]:
    return nullcontext(lambda note: None)
