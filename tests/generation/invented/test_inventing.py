"""`apigym invent`: what it writes, and how answers to it are graded."""

import json
import pickle
import re
import shutil

import pytest

from apigym import InputError
from apigym.envs import NovelAPIEnv
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.building import invent_suite
from apigym.experiments.report import build_report
from apigym.generation.invented.names import words
from apigym.grading import Grader, verify_task
from apigym.tasks import load_suite
from inline import apigym
from orchard import REFERENCES, write_orchard
from starter import call

KEPT = {
    "rename": set(REFERENCES),
    "parameters": set(REFERENCES) - {"fullness"},
    "behaviour": {"net", "sorting", "range", "chain"},
}


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.mark.parametrize(
    ("kind", "labels"),
    [("rename", {"WrongAPISelection"}), ("parameters", {"WrongParam"}), ("behaviour", {"WrongParam", "WrongLogic"})],
)
def test_the_translated_reference_passes_and_the_real_one_is_stale(invented, kind, labels):
    suite = invented(kind)
    assert {task.invented_from for task in suite.tasks.values()} == KEPT[kind]
    grader = Grader(suite)
    for task in suite.tasks.values():
        assert (task.origin, task.change) == ("invented", kind)
        assert task.subject == f"orchard.{REFERENCES[task.invented_from][0]}"
        assert verify_task(grader, task).reason is None
        verdict = grader.grade(task, REFERENCES[task.invented_from][1])
        assert verdict.stale and verdict.label in labels, verdict
        if kind == "behaviour":
            assert "raised" not in verdict.evidence


def test_a_failure_that_the_real_release_shares_is_not_stale(invented):
    verdict = Grader(invented("rename")).grade("net-r1", "result = orchard.weigh_all(data, 2)")
    assert (verdict.status, verdict.stale) == ("fail", False)


def test_the_real_object_is_not_the_target(invented):
    answer = "real = object.__getattribute__(orchard, '__dict__')['weigh_all']\nresult = real(data, 1, rounded=True)"
    verdict = Grader(invented("rename")).grade("net-r1", answer)
    assert (verdict.values_correct, verdict.target_called, verdict.status) == (True, False, "fail")


def test_new_names_say_nothing_of_the_real_ones_and_bystanders_change_too(orchard, tmp_path):
    (funnel,) = invent_suite(orchard, tmp_path, 3, changes=["rename"], select={"task": "range"})
    (task,) = load_suite(tmp_path).tasks.values()
    assert re.fullmatch(r"orchard\.[a-z]+_[a-z]+", task.api)
    assert not set(words(task.api.partition(".")[2])) & set(words(f"extremes {task.description} {task.context}"))
    assert funnel.changed_apis > 1


def test_hops_count_the_other_apis_that_must_be_looked_up(orchard, tmp_path):
    (funnel,) = invent_suite(orchard, tmp_path, 1, changes=["rename"], hops=3, select={"task": ["chain", "range"]})
    assert [(lost.task_id, lost.reason.name) for lost in funnel.dropped] == [("range", "TOO_FEW_HOPS")]
    (task,) = load_suite(tmp_path).tasks.values()
    assert (task.hops, len(task.lookups)) == (3, 2)
    assert all(path.rpartition(".")[2] in task.reference for path in (task.api, *task.lookups))

    stale_hop = task.reference.replace(task.lookups[1], "orchard.share_out")
    assert Grader(tmp_path).grade(task, stale_hop).label == "WrongAPISelection"
    prompt, _ = NovelAPIEnv(tmp_path, delivery="oracle").reset()
    assert all(path in prompt for path in (task.api, *task.lookups))
    env = NovelAPIEnv(tmp_path, retriever="bm25")
    env.reset()
    for path, hit in zip((task.api, *task.lookups), (False, False, True), strict=True):
        env.step(call("search", query=path.rpartition(".")[2], k=1))
        env.step(call("read", api=path))
        assert (env.history.exposure.hit, env.history.exposure.read) == (hit, hit)


def test_a_seed_gives_the_same_files_and_releases_add_up(orchard, tmp_path):
    select = {"task": ["net", "range"]}
    invent_suite(orchard, tmp_path / "apart", 5, select=select)
    invent_suite(orchard, tmp_path / "apart", 6, select=select)
    done = apigym(
        "invent", orchard, "--seed", 5, "--releases", 2, "--task", "net", "--task", "range", "--out", tmp_path / "both"
    )
    assert done.code == 0 and "kept: rename" in done.out
    assert files(tmp_path / "apart") == files(tmp_path / "both")
    suite = load_suite(tmp_path / "both")
    assert list(suite.environments) == ["orchard-r5", "orchard-r6"]
    assert suite.splits == {"train": {"net-r5", "net-r6"}, "test": {"range-r5", "range-r6"}}
    assert suite.spec("orchard-r5") != suite.spec("orchard-r6")
    assert suite.spec("orchard-r5").real == suite.spec("orchard-r6").real
    listed = apigym("tasks", tmp_path / "both", "--full", "--json").records[0]
    assert (listed["origin"], listed["invented_from"], listed["hops"]) == ("invented", "net", 1)


def test_an_edited_task_is_not_overwritten(orchard, tmp_path):
    invent_suite(orchard, tmp_path, 1, select={"task": "net"})
    file = tmp_path / "tasks" / "orchard-r1.yaml"
    file.write_text(edited := file.read_text().replace("Work", "Find"))
    with pytest.raises(InputError, match="was changed after"):
        invent_suite(orchard, tmp_path, 1, select={"task": "net"})
    assert file.read_text() == edited


def test_a_grader_takes_its_release_to_a_process_that_lacks_the_file(invented, tmp_path):
    grader = Grader(shutil.copytree(invented("rename").folder, tmp_path / "copy"))
    task = grader.suite.task("net-r1")
    assert grader.grade(task, "").status == "fail"
    grader.suite.spec(task.environment, baseline=True)
    sent = pickle.dumps(grader)
    shutil.rmtree(tmp_path / "copy" / "releases")
    assert pickle.loads(sent).grade(task, task.reference).status == "pass"


def test_a_damaged_release_is_named(invented, tmp_path):
    folder = shutil.copytree(invented("rename").folder, tmp_path / "copy")
    (folder / "releases" / "orchard-r1.json").write_text('{"format": 1, "library": "orchard"}')
    verdict = Grader(folder).grade("net-r1", "result = 1")
    assert verdict.status == "error" and "orchard-r1.json" in verdict.evidence


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--change", "renam"], "rename"),
        (["--hops", 0], "Bad hops 0"),
        (["--task", "fullness", "--change", "behaviour"], "no change of that kind matters"),
    ],
)
def test_what_cannot_be_invented_is_explained(orchard, tmp_path, arguments, message):
    done = apigym("invent", orchard, "--seed", 1, "--out", tmp_path, *arguments)
    assert done.code == 2 and message in " ".join(done.err.split())
    assert not (tmp_path / "suite.yaml").exists()


def test_scripts_and_invented_suites_are_refused(write_suite, invented, tmp_path):
    scripts = write_suite(test="assert result", observe=None, scenarios=[])
    with pytest.raises(InputError, match="its tasks are script tasks"):
        invent_suite(scripts, tmp_path / "out", 1)
    with pytest.raises(InputError, match="invented already"):
        invent_suite(invented("rename"), tmp_path / "out", 1)


def test_the_report_gives_the_stale_share_by_change_and_by_hops(invented, tmp_path):
    answers = {f"{name}-r1": reference for name, (_, reference) in REFERENCES.items()}
    answers["net-r1"] = invented("rename").task("net-r1").reference
    (tmp_path / "agent.py").write_text(
        f"def agent(episode):\n    episode.call('submit', code={json.dumps(answers)}[episode._env.task.id])\n"
    )
    arms = [{"agent": f"{tmp_path / 'agent.py'}:agent", "knowledge": "none"}]
    experiment = Experiment(suite=str(invented("rename").folder), arms=arms, select={"task": ["net-r1", "range-r1"]})
    report = build_report(run_experiment(experiment, tmp_path / "run"))
    assert list(report.groups) == ["invented"]
    for table, key, group in (("invented_by_change", "change", "rename"), ("invented_by_hops", "hops", "1")):
        (row,) = report.records(table)
        assert (row[key], row["pass_at_1"], row["stale"]) == (group, 0.5, 0.5)


def test_a_recipe_is_releases_of_what_it_mines_and_gives_more(tmp_path):
    recipe = {"format": 1, "invent": {"seed": 2, "changes": ["rename"]}}
    library = {"library": "more-itertools", "import_name": "more_itertools", "new": "10.1.0", "domain": "utilities"}
    options = {"whole": True, "wide": False, "dates": False, "strengthen": False, "apis": ["more_itertools.take"]}
    (tmp_path / "recipe.yaml").write_text(json.dumps({**recipe, "libraries": [library | options]}))
    first = next(iter(load_suite(tmp_path).tasks.values()))
    assert (first.environment, first.real_api, first.change) == ("more-itertools-r2", "more_itertools.take", "rename")
    assert load_suite(tmp_path, {"task": first.id}).task(first.id) == first
    invent_suite(tmp_path, tmp_path / "more", 3, changes=["rename"])
    assert load_suite(tmp_path / "more").task(f"{first.invented_from}-r3").api != first.api


def test_a_key_of_the_result_that_is_spelt_as_a_parameter_stays(tmp_path):
    (tmp_path / "real").mkdir()
    real = write_orchard(tmp_path / "real")
    task = load_suite(real).task("net").model_dump(mode="json", exclude_defaults=True)
    task["id"], task["description"] = "keyed", 'Store `{"weights": total, "tare": 1, "rounded": True}` in `result`.'
    task["reference"] += '\nresult = {"weights": result, "tare": 1, "rounded": True}'
    (real / "tasks" / "keyed.json").write_text(json.dumps([task]))
    invent_suite(real, tmp_path / "new", 1, changes=["parameters"], select={"task": "keyed"})
    (invented,) = load_suite(tmp_path / "new").tasks.values()
    assert invented.description == task["description"] and invented.reference != task["reference"]


def test_a_description_keeps_the_name_of_an_api_that_only_another_task_uses(tmp_path):
    (tmp_path / "real").mkdir()
    real = write_orchard(tmp_path / "real")
    task = load_suite(real).task("net").model_dump(mode="json", exclude_defaults=True)
    task["id"], task["description"] = "told", "Store the net total in `result`, as our own `scale.load_factor` would."
    (real / "tasks" / "told.json").write_text(json.dumps([task]))
    invent_suite(real, tmp_path / "new", 1, changes=["rename"], select={"task": ["told", "fullness"]})
    suite = load_suite(tmp_path / "new")
    assert len(suite.tasks) == 2 and suite.task("told-r1").description == task["description"]
