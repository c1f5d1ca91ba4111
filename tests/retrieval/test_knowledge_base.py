import pytest
import yaml

from apigym import ApigymError
from apigym.retrieval import Hit
from apigym.retrieval.knowledge import knowledge_base, search_together
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite


def alike(texts):
    return [[1.0]] * len(texts)


def with_environments(folder, **environments):
    manifest = yaml.safe_load((folder / "suite.yaml").read_text())
    for name, fields in environments.items():
        manifest["environments"][name] = manifest["environments"].get(name, {}) | fields
    (folder / "suite.yaml").write_text(yaml.safe_dump(manifest))
    return load_suite(folder)


def test_the_library_scope_favours_new_apis_and_works_without_its_baseline(write_suite, caplog):
    def score(suite, scope="library"):
        hits = knowledge_base(suite, "numpy", Sandbox(), scope, embedder=alike).search("split an array", 10_000)
        return next(hit.score for hit in hits if hit.api == "numpy.unstack")

    folder = write_suite()
    favoured = score(load_suite(folder))
    broken = with_environments(folder, numpy={"baseline": ["numpy==0.0.0"]})
    assert score(broken) < favoured
    assert "without its baseline" in caplog.text
    with pytest.raises(ApigymError, match=r"0\.0\.0"):
        score(broken, "novel")


def test_written_knowledge_is_not_indexed(write_suite):
    folder = write_suite()
    (folder / "knowledge").mkdir()
    (folder / "knowledge" / "numpy.yaml").write_text("- {api: numpy.unstack, mechanism: Zebras.}")
    assert knowledge_base(load_suite(folder), "numpy", Sandbox(), "novel", "bm25").search("zebras") == []


def test_several_environments_are_searched_as_one_index(write_suite):
    other = {"library": "more_itertools", "requirements": ["more-itertools==10.1.0"]}
    suite, indexed = with_environments(write_suite(), other=other, again=other), []

    class Listing:
        def __init__(self, bundles):
            indexed.append([bundle.api for bundle in bundles])

        def search(self, query, k):
            return [Hit(api, 1) for api in indexed[0]]

    bases = [knowledge_base(suite, name, Sandbox(), "novel", Listing) for name in suite.environments]
    apis = [hit.api for hit in search_together(bases, "anything", 10_000)]
    assert {"numpy.unstack", "more_itertools.take"} <= set(apis)
    assert indexed == [sorted(set(apis))]
