"""A program that was written against a release keeps working: no name, argument, command or flag goes away."""

import pytest

import surface


@pytest.fixture(scope="module")
def current():
    return surface.current()


def test_all_that_was_released_is_still_offered(current):
    assert surface.breaks(surface.recorded(), current) == []


def test_all_that_is_offered_is_recorded(current):
    assert sorted(current - surface.recorded()) == [], "Run `python tests/support/surface.py` to record these."


@pytest.mark.parametrize(
    ("changed", "problems"),
    [
        (lambda suite, k=5, scope=None: None, []),
        (lambda suite=None, k=5: None, []),
        (lambda suite: None, ["f(k at 1) is gone", "f(k optional) is gone", "f(k) is gone"]),
        (lambda suite, k: None, ["f(k optional) is gone"]),
        (lambda suite, *, k=5: None, ["f(k at 1) is gone"]),
        (lambda suite, k=5, *, scope: None, ["f(scope) is new and required"]),
    ],
)
def test_only_changes_that_break_a_caller_are_found(changed, problems):
    before, now = (set(surface.signature_lines("f", each)) for each in (lambda suite, k=5: None, changed))
    assert surface.breaks(before, now) == problems
