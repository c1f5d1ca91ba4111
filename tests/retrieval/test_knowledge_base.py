import pytest
import yaml

from apigym import ApigymError
from apigym.retrieval import Hit
from apigym.retrieval.knowledge import knowledge_base, search_together
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from tiny import write_wheel

OLD = 'def old(x):\n    """Sort the rows."""\n'
NEW = OLD + OLD.replace("old", "new")


def alike(texts):
    return [[1.0]] * len(texts)


def with_environments(folder, **environments):
    manifest = yaml.safe_load((folder / "suite.yaml").read_text())
    for name, fields in environments.items():
        manifest["environments"][name] = manifest["environments"].get(name, {}) | fields
    (folder / "suite.yaml").write_text(yaml.safe_dump(manifest))
    return load_suite(folder)


def small(folder, name):
    """An environment whose library gained the function `new`."""
    old, new = (f"./{write_wheel(folder, name, *release).name}" for release in [("1.0", OLD), ("2.0", NEW)])
    return {"library": name, "requirements": [new], "baseline": [old]}


def test_the_library_scope_favours_new_apis_and_works_without_its_baseline(write_suite, caplog):
    def score(suite, scope="library"):
        hits = knowledge_base(suite, "shelf", Sandbox(), scope, embedder=alike).search("sort rows")
        return next(hit.score for hit in hits if hit.api == "shelf.new")

    folder = write_suite()
    favoured = score(with_environments(folder, shelf=small(folder, "shelf")))
    broken = with_environments(folder, shelf={"baseline": ["./shelf-0.0.0-py3-none-any.whl"]})
    base = knowledge_base(broken, "shelf", Sandbox(), embedder=alike)
    expected = base.digest
    assert score(broken) < favoured
    assert base.digest != expected
    assert "without its baseline" in caplog.text
    with pytest.raises(ApigymError, match=r"0\.0\.0"):
        score(broken, "novel")


def test_written_knowledge_is_not_indexed(write_suite):
    folder = write_suite()
    (folder / "knowledge").mkdir()
    (folder / "knowledge" / "numpy.yaml").write_text("- {api: numpy.unstack, mechanism: Zebras.}")
    assert knowledge_base(load_suite(folder), "numpy", Sandbox(), "novel", "bm25").search("zebras") == []


def test_several_environments_are_searched_as_one_index(write_suite):
    folder, indexed = write_suite(), []
    shelf = small(folder, "shelf")
    suite = with_environments(folder, rack=small(folder, "rack"), shelf=shelf, again=shelf)

    class Listing:
        def __init__(self, bundles):
            indexed.append([bundle.api for bundle in bundles])

        def search(self, query, k):
            return [Hit(api, 1) for api in indexed[0]]

    bases = [knowledge_base(suite, name, Sandbox(), "novel", Listing) for name in ("rack", "shelf", "again")]
    apis = [hit.api for hit in search_together(bases, "anything", 10_000)]
    assert [apis] == indexed == [["rack.new", "shelf.new"]]


@pytest.mark.parametrize("retriever", ["hybrid", "dense", "chunks", "bm25"])
def test_an_index_with_nothing_in_it_finds_nothing(write_suite, retriever):
    folder = write_suite()
    shelf = small(folder, "shelf")
    suite = with_environments(folder, shelf=shelf | {"baseline": shelf["requirements"]})
    assert knowledge_base(suite, "shelf", Sandbox(), "novel", retriever, alike).search("sort rows") == []
