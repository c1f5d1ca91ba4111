from itertools import combinations

import pytest

from apigym.retrieval.conditions import Condition
from apigym.retrieval.rendering import render
from apigym.tasks import Bundle, Example, Parameter, Surface

EXAMPLE = "for row in rows:\n    if row:\n        lib.chop(row)"
SOURCE = "def chop(row):\n    for cell in row:\n        yield cell"
BUNDLE = Bundle(
    api="lib.chop",
    surface=Surface(signature="(row, width=3)", parameters=(Parameter(name="width", description="In cells."),)),
    examples=(Example(id="1", code=EXAMPLE, origin="written"),),
    mechanism="Cuts a row up.",
    source=SOURCE,
)
MARKS = {"S": "width", "E": "rows", "M": "Cuts", "C": "yield"}


@pytest.mark.parametrize("parts", [each for size in range(1, 5) for each in combinations(MARKS, size)], ids="+".join)
def test_a_search_result_shows_some_allowed_part_and_a_bundle_shows_them_all(parts):
    def shown(brief):
        text = render(BUNDLE, Condition.parse("+".join(parts)), brief)
        return {part for part, mark in MARKS.items() if mark in text}

    assert set() < shown(brief=True) <= shown(brief=False) == set(parts)


@pytest.mark.parametrize("brief", [True, False])
@pytest.mark.parametrize(("part", "code"), [("E", EXAMPLE), ("C", SOURCE)])
def test_code_keeps_its_indentation_even_when_cut(part, code, brief):
    assert f"\n{code}\n" in render(BUNDLE, Condition.parse(part), brief)
    long = BUNDLE.model_copy(update={"source": SOURCE + "\n        yield cell" * 500})
    assert "\n        yield cell\n# ...\n" in render(long, Condition.parse("C"), brief)
