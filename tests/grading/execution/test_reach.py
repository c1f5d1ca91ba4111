"""Which collections of a value count as many like items, and how many of them an alteration changes."""

import pytest

from apigym.grading.execution.reach import changed_items, reach_of


def seq(*items):
    return ["seq", list(items)]


def mapping(**entries):
    return ["map", [list(entry) for entry in entries.items()]]


@pytest.mark.parametrize(
    ("before", "after", "counts"),
    [
        (seq(1, 2, 3, 4), seq(2, 3, 4, 4), [3]),
        (seq(1, 2, 3, 4), seq(2, 3, 3, 4), []),
        (seq(1, 2, 3, 4), seq(4), [3]),
        (seq(1, "a", seq()), seq(2, "b", seq(1)), []),
        (seq("title", seq(1, 2, 3)), seq("title", seq(2, 3, 4)), [3]),
        (["array", "int", [3, 2], [1, 2, 3, 4, 5, 6]], ["array", "int", [3, 2], [0, 2, 0, 4, 0, 6]], [3]),
        (mapping(a=1, b=2, c=3), mapping(c=4, b=3, a=2), [3]),
        (mapping(a=1, b=2, c=3), mapping(c=3, b=2, a=1), []),
        (mapping(a=seq(1), b=seq(2), c=seq(3)), mapping(a=seq(0), b=seq(0), c=seq(0)), []),
    ],
    ids=["items", "too few", "dropped", "fields", "nested", "rows", "entries", "another order", "columns"],
)
def test_reach(before, after, counts):
    reach = reach_of(before, after)
    assert list(reach.values()) == counts
    assert [len(changed_items(before, after, path)) for path in reach] == counts


@pytest.mark.parametrize("after", [None, 3, [], ["map", [1, []]], ["array", "int", [9], []], ["set", [[], 1]]])
def test_a_value_of_another_form_has_lost_every_item(after):
    assert changed_items(seq("title", seq(5, 6, 7)), after, " 1") == {0, 1, 2}
