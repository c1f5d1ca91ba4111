"""What the builder makes of a library with every kind of change."""

import pytest

from apigym import InputError
from apigym.experiments.building import build_changed_suite
from apigym.generation.changed.proofs import Prover
from apigym.generation.changed.spellings import Spelling, Surroundings
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.sites import Argument
from apigym.grading import Grader, verify_task
from apigym.tasks import discover, load_suite
from apigym.tasks.api import Api


def of(suite, name, kind):
    return next(task for task in suite.tasks.values() if task.subject.endswith(f".{name}") and task.kind == kind)


@pytest.mark.parametrize(
    ("change", "legacy", "updated", "only_warns"),
    [
        ("renamed parameter", "loom.stretch(threads, factor=2)", "loom.stretch(threads, scale=2)", False),
        ("renamed parameter", "loom.dye(names, color='blue')", "loom.dye(names, hue='blue')", True),
        ("renamed parameter", "cloth.stitch(extra=2)", "cloth.stitch(more=2)", False),
        ("renamed parameter", "Spool(length, waste=data)", "Spool(length, tail=data)", False),
        ("removed parameter", "lm.count(threads, verbose=True)", "lm.count(threads)", False),
        ("required parameter", "trim(threads)", "trim(threads, longest=4)", False),
        ("required parameter", "loom.knot(threads)", "loom.knot(threads, loss=1)", False),
        ("keyword-only parameter", "loom.rank(threads, True)", "loom.rank(threads, descending=True)", False),
        ("keyword-only parameter", "loom.wind(threads, 2)", "loom.wind(threads, turns=2)", True),
        ("positional-only parameter", "loom.ply(threads, times=times)", "loom.ply(threads, times)", False),
        ("reordered parameters", "loom.pad(threads, width, fill)", "loom.pad(threads, fill, width)", False),
        ("changed value", "loom.measure(threads, unit='yd')", "loom.measure(threads, unit='yard')", True),
        ("moved", "twill(threads, 3)", "twill(threads, 3)", False),
        ("removed", "loom.shortest(threads)", "loom.least(threads)", False),
    ],
)
def test_each_kind_of_change_gets_its_update(woven, change, legacy, updated, only_warns):
    found = {each.legacy: (each.change, each.updated, each.only_warns) for each in woven[1].pairs}
    assert found[legacy] == (change, updated, only_warns)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("unused", Reason.NO_CALL_FOUND),
        ("Cloth.size", Reason.NOT_RUNNABLE),
        ("steady", Reason.UNBROKEN),
        ("noisy", Reason.UNBROKEN),
        ("fray", Reason.NO_UPDATE),
        # Its new parameter is in the old one's place, and takes the old value, but means something else.
        ("shrink", Reason.NO_UPDATE),
        # Dropping its argument gives the example's value, but only by chance.
        ("is_even", Reason.NO_UPDATE),
    ],
)
def test_an_api_without_a_proven_pair_has_its_reason(woven, name, reason):
    funnel = woven[1]
    assert {each.api: each.reason for each in funnel.losses}[f"loom.{name}"] == reason
    assert funnel.found == funnel.kept + sum(funnel.dropped.values())


@pytest.mark.slow
def test_every_task_passes_the_gates_as_it_was_written(woven):
    grader = Grader(woven[0])
    assert [check for task in woven[0].tasks.values() if not (check := verify_task(grader, task)).ok] == []


def test_every_legacy_call_is_stale(woven):
    suite, funnel = woven
    grader = Grader(suite)
    assert funnel.tasks == len(suite.tasks) and set(funnel.by_kind) == {"completion", "correction", "choice"}
    corrections = [task for task in suite.tasks.values() if task.kind == "correction"]
    verdicts = list(grader.grade_many((task, task.pair.legacy) for task in corrections))
    assert {(each.status, each.stale) for each in verdicts} == {("fail", True)}


def test_a_moved_api_changes_its_import_and_makes_no_completion(woven):
    task = of(woven[0], "twill", "correction")
    assert (task.subject, task.api) == ("loom.patterns.twill", "loom.weaves.twill")
    assert task.pair.legacy.startswith("from loom.patterns import twill\n") and "patterns" not in task.context
    assert task.reference.startswith("from loom.weaves import twill\n")
    assert {each.kind for each in woven[0].tasks.values() if each.api == task.api} == {"correction", "choice"}


def test_a_description_fixes_the_values_and_hides_the_new_name(woven):
    renamed, required = of(woven[0], "stretch", "completion"), of(woven[0], "knot", "correction")
    assert '`2` for the parameter described as "How many times as long each one gets."' in renamed.description
    assert "scale" not in renamed.description + renamed.context
    assert '`1` for the parameter described as "What a knot takes from each thread."' in required.description


def test_a_call_that_returns_nothing_is_judged_by_its_receiver(woven):
    task, grader = of(woven[0], "stitch", "completion"), Grader(woven[0])
    assert [grader.grade(task, f"cloth.stitch({each})").status for each in ("2", "more=3")] == ["pass", "fail"]


def test_the_right_option_is_not_the_one_most_like_the_others(woven):
    for task in (each for each in woven[0].tasks.values() if each.kind == "choice"):
        words = [set(each.replace("(", " ").replace(")", " ").replace(",", " ").split()) for each in task.options]
        distance = {
            option: sum(len(own ^ other) for other in words) for option, own in zip(task.options, words, strict=True)
        }
        assert len(task.options) == 4
        right = distance.pop(task.reference.strip())
        assert right >= min(distance.values()), task.options


def test_splits_keep_an_api_or_a_pair_on_one_side(woven):
    suite = woven[0]
    train, test = ({suite.tasks[each].subject for each in suite.splits[name]} for name in ("train", "test"))
    assert train and test and not train & test
    assert suite.splits["train-calls"] | suite.splits["test-calls"] == set(suite.tasks)


def test_a_spelling_that_is_no_python_is_dropped(woven):
    api = Api(path="loom.stretch", kind="function", origin="loom.stretch")
    spelling = Spelling(api, api.path, api.path, (Argument("1", "lambda", by_keyword=True),))
    with pytest.raises(Dropped, match=r"stretch\(lambda=1\) is not valid Python"):
        Prover(Grader(woven[0]), "loom-changed", 0).run(Surroundings(None, "import loom\n", "result"), spelling)


def test_settings_narrow_the_build(loom, tmp_path):
    apis = ["loom.stretch", "loom.weaves.twill", "loom.dye"]
    funnel = build_changed_suite(loom, tmp_path, kinds=["choice"], apis=apis, max_apis=2)
    assert (funnel.found, funnel.kept, funnel.dropped) == (3, 2, {Reason.OVER_THE_CAP: 1})
    assert [task.kind for task in load_suite(tmp_path).tasks.values()] == ["choice", "choice"]


def test_bad_settings_are_refused_before_anything_is_written(loom, tmp_path):
    for found, settings, message in (
        (loom, {"apis": ["loom.nothing"]}, "No changed API is at or below loom.nothing"),
        (loom, {"kinds": ["use"]}, "completion"),
        (loom, {"examples": tmp_path / "absent"}, "no folder of examples"),
        (discover(loom.new_pin.requirement), {}, "need an older release"),
    ):
        with pytest.raises(InputError, match=message):
            build_changed_suite(found, tmp_path / "suite", **settings)
    assert not (tmp_path / "suite").exists()
