"""What the text of an exception says about a call."""

import re

SIGNATURE = re.compile(
    r"unexpected keyword|invalid keyword|positional(-only)? arguments?|multiple values for|keyword-only argument|"
    r"missing (\d+ |a )?required|required argument|takes (no|exactly|at most|at least|from|\d+) |given by name|"
    r"expected (at (most|least) )?\d+ arguments?|invalid combination of arguments",
    re.IGNORECASE,
)
ABOUT_LAYOUT = re.compile(
    r"shape|dimension|dtype|ndim|broadcast|length|\b\d-?d\b|must be (an?|of type) ", re.IGNORECASE
)
