"""What the text of an exception says about a call."""

import re
from collections.abc import Iterable

from apigym.grading.execution.trials import Raised

SIGNATURE = re.compile(
    r"unexpected keyword|invalid keyword|positional(-only)? arguments?|multiple values for|keyword-only argument|"
    r"missing (\d+ |a )?required|required argument|takes (no|exactly|at most|at least|from|\d+) |given by name|"
    r"expected (at (most|least) )?\d+ arguments?|invalid combination of arguments",
    re.IGNORECASE,
)
ABOUT_LAYOUT = re.compile(
    r"shape|dimension|dtype|ndim|broadcast|length|\b\d-?d\b|must be (an?|of type) ", re.IGNORECASE
)


def missing_name(error: Raised, attributes: Iterable[str]) -> str | None:
    """The name that didn't resolve. A library's own message may only quote it, as one of `attributes`."""
    quoted = (name for name in attributes if re.search(rf"[`'\".]{name}[`'\"]", error.message))
    return (error.missing or next(quoted, "")).rpartition(".")[2] or None
