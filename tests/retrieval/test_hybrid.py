import math

import pytest

from apigym.retrieval import Entry, Hybrid
from apigym.tasks import Change, Parameter, Surface

OTHERS = [Entry(api=f"lib.other{number}", doc="Something else.") for number in range(30)]


def alike(texts):
    return [[1.0]] * len(texts)


def ranked(query, apis, changes=(), kind="function"):
    """APIs with one docstring, as a search ranks them."""
    entries = [Entry(api=api, kind=kind, doc="Sort the rows.") for api in apis] + OTHERS
    by_api = {change.api: change for change in changes}
    retriever = Hybrid([entry.model_copy(update={"change": by_api.get(entry.api)}) for entry in entries], alike)
    return [hit.api for hit in retriever.search(query, len(apis))]


def added(api, kind="function"):
    return Change(api=api, kind=kind, change="added")


def test_of_equal_matches_the_newer_is_first():
    changes = [added("lib.c"), Change(api="lib.b", kind="function", change="modified", parameters=("axis",))]
    assert ranked("sort rows", ["lib.a", "lib.b", "lib.c"], changes) == ["lib.c", "lib.b", "lib.a"]


def test_an_old_api_that_matches_beats_a_new_one_that_does_not():
    assert ranked("sort rows", ["lib.a"], [added("lib.other1")]) == ["lib.a"]


def test_of_equal_matches_the_shallower_is_first():
    assert ranked("sort rows", ["lib.a.b.c.f", "lib.c.f"]) == ["lib.c.f", "lib.a.b.c.f"]


@pytest.mark.parametrize("owner", ["A", "B"])
def test_the_class_that_the_code_names_is_first(owner):
    query = f"Sort the rows.\nimport lib\ntable = lib.{owner}()"
    assert ranked(query, ["lib.A.f", "lib.B.f"], kind="method")[0] == f"lib.{owner}.f"


@pytest.mark.parametrize("library", ["x", "y"])
def test_among_several_libraries_the_named_one_is_first(library):
    assert ranked(f"sort rows with {library.upper()}", ["x.f", "y.f"])[0] == f"{library}.f"


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("norm", "lib.norm"),
        ("`lib.norm()`", "lib.norm"),
        ("lb.linalg.norm", "lib.linalg.norm"),
        ("linalg.norm", "lib.linalg.norm"),
        ("lib.linalg.norm\nSort the rows.", "lib.linalg.norm"),
    ],
)
def test_a_name_finds_its_api_first_even_if_it_is_old(query, first):
    assert ranked(query, ["lib.linalg.norm", "lib.norm", "lib.norms"], [added("lib.norms")])[0] == first


@pytest.mark.parametrize("query", ["?", "the", "排序"])
def test_one_api_and_a_query_with_no_known_word(query):
    (hit,) = Hybrid([Entry(api="lib.f")], alike).search(query, 5)
    assert hit.api == "lib.f" and math.isfinite(hit.score)


def test_a_changed_api_is_found_by_the_meaning_of_its_new_parameter():
    def about_order(texts):
        return [[1.0, float("sequence" in text or "order" in text)] for text in texts]

    def gained(api, description):
        surface = Surface(parameters=(Parameter(name="option", description=description),))
        change = Change(api=api, kind="function", change="modified", parameters=("option",))
        return Entry(api=api, doc="Join tables.", surface=surface, change=change)

    retriever = Hybrid([gained("lib.a", "Be quiet."), gained("lib.b", "Keep the order."), *OTHERS], about_order)
    assert retriever.search("join in the same sequence", 1)[0].api == "lib.b"
