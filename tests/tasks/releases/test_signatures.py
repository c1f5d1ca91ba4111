import pytest

from apigym.tasks.api import Api
from apigym.tasks.releases.declarations import Declarations
from apigym.tasks.releases.signatures import compare_signatures


def function(parameters, doc="", declared=False):
    opening = Api(path="lib.f", kind="function", origin="lib.f", doc=f"f({parameters})")
    return Declarations("lib", {}).complete(opening).model_copy(update={"doc": doc, "declared": declared})


@pytest.mark.parametrize(
    ("old", "new", "details"),
    [
        ("a, b=1", "a, b=2", []),
        ("a, *args, **kwargs", "a, *rest, **options", []),
        ("a, /", "b, /", []),
        ("a, *, b=1, c=2", "a, *, c=2, b=1", []),
        ("a", "a, _cache=None", []),
        ("*args, **kwargs", "a, b=1", []),
        ("*names, mode=1", "name, /, *names, mode=1", []),
        ("a", "a, b=1", ["added b"]),
        ("a", "a, **options", ["added **options"]),
        ("a, b", "a", ["removed b"]),
        ("a, b", "a, c", ["added c", "removed b"]),
        ("a, b", "b, a", ["reordered"]),
        ("a, b=1", "a, *, b=1", ["b became keyword-only"]),
        ("a, b=1", "a, b", ["b became required"]),
        ("a, b", "a, b=1", ["b became optional"]),
    ],
)
def test_parameters_must_map_one_to_one(old, new, details):
    assert list(compare_signatures(function(old), function(new)).details) == details


def test_an_option_that_kwargs_already_took_is_not_new():
    old, new = function("a, **kwargs", "Takes `mode`."), function("a, mode=1, speed=2", "Takes `mode` and `speed`.")
    assert compare_signatures(old, new).new_parameters == ("speed",)


def test_a_signature_from_a_docstring_is_trusted_only_for_documented_options():
    old, new = function("x[, out]", declared=True), function("a, /, out=None, *, fast=True, new=1", "See `new`.")
    assert compare_signatures(old, new).details == ("added new",)
