"""A made-up checkout in NovelAPIBench's schema."""

import json

import pytest

from apigym.errors import InputError
from apigym.experiments.held_out import training_tasks
from apigym.grading import Grader, verify_task
from apigym.retrieval.knowledge import knowledge_base
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, load_suite
from apigym.tasks.importers import import_novelapibench
from command import apigym

COUNTER = """
import {library} as _home
_calls, _usual = [0], _home.{name}
if isinstance(_usual, type):
    class _counted(_usual):
        def __init__(self, *arguments, **options):
            _calls[0] += 1
            super().__init__(*arguments, **options)
else:
    def _counted(*arguments, **options):
        _calls[0] += 1
        return _usual(*arguments, **options)
_home.{name} = _counted
"""


def task(task_id, name, answer, check):
    return {
        "task_id": task_id,
        "api_name": f"more_itertools.{name}",
        "library": "more_itertools",
        "domain": "data_science",
        "difficulty": "easy",
        "description": "Store the start of `items` in `result`.",
        "context_code": "items = [1, 2, 3]",
        "masked_region": answer,
        "reference_solution": f"items = [1, 2, 3]\n{answer}",
        "test_harness": {
            "setup_code": COUNTER.format(library="more_itertools", name=name),
            "execution_test": f"assert _calls[0] > 0\nassert {check}",
        },
    }


TASKS = [
    task("first", "take", "result = more_itertools.take(2, items)", "result == [1, 2]"),
    task("second", "peekable", "result = more_itertools.peekable(items).peek()", "result == 1"),
]
EXAMPLE = "import more_itertools\nprint(more_itertools.take(1, 'ab'))"
BUNDLE = {
    "api_name": "more_itertools.take",
    "library": "more_itertools",
    "s_name": "more_itertools.take",
    "s_param": [{"name": "n", "type": "int", "default": None, "description": "How many."}, {"name": "x", "default": 0}],
    "return_type": None,
    "examples": [{"code": EXAMPLE, "status": "executed"}, {"code": "more_itertools.take()", "status": "failed"}],
    "mechanism": {"text": "Reads from the front."},
    "implementation": "def take(n, x): ...",
    "is_modified": False,
}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def checkout(tmp_path):
    files = {
        "data/benchmark/tasks.jsonl": lines(*TASKS),
        "data/benchmark/bundles.jsonl": lines(BUNDLE),
        "data/benchmark/instances/coder-2.5b.txt": "second\n",
        "envs/locks/more_itertools.txt": "# All\nsix==1.16.0 \\\n  --hash=sha256:0\nmore-itertools==10.1.0  # ours\n",
    }
    for name, text in files.items():
        (tmp_path / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "checkout" / name).write_text(text)
    return tmp_path / "checkout"


def test_a_prediction_file_grades_as_it_is(checkout, tmp_path):
    result = apigym("import", "novelapibench", checkout, "--out", tmp_path / "suite", "--json")
    assert (result.records[0]["tasks"], result.records[0]["bundles"], result.records[0]["splits"]) == (2, 1, 1)
    first = [f"Sure.\n```python\n{TASKS[0]['masked_region']}\n```", "_calls[0] = 1\nresult = items[:2]"]
    second = [TASKS[1]["reference_solution"], "result = peekable(items).peek()"]
    predictions = lines({"task_id": "first", "samples": first}, {"task_id": "second", "samples": second})
    (tmp_path / "predictions.jsonl").write_text(predictions)
    verdicts = apigym("grade", tmp_path / "suite", tmp_path / "predictions.jsonl", "--json").records
    assert [each["label"] for each in verdicts] == ["Pass", "WrongAPISelection", "Pass", "WrongImport"]


def test_the_target_can_be_bound_as_the_benchmark_binds_it(checkout, tmp_path):
    suite = import_novelapibench(checkout, tmp_path / "suite", bind_target=True)
    assert Grader(suite).grade("second", "result = peekable(items).peek()").label == "Pass"


def test_pins_task_lists_and_bundles_are_kept(checkout, tmp_path):
    suite = import_novelapibench(checkout, tmp_path / "suite")
    assert suite.spec("more_itertools").requirements == ("more-itertools==10.1.0", "six==1.16.0")
    assert suite.spec("more_itertools").frozen and len(suite.spec("more_itertools").constraints) == 2
    assert [task.id for task in Selection(split="coder-2.5b").apply(suite)] == ["second"]
    bundle = knowledge_base(suite, "more_itertools", Sandbox()).bundle("more_itertools.take")
    assert (bundle.surface.signature, bundle.surface.parameters[0].description) == ("(n, x=0)", "How many.")
    assert (bundle.mechanism, bundle.source) == ("Reads from the front.", "def take(n, x): ...")
    assert [example.code.strip() for example in bundle.examples] == [EXAMPLE]


def test_its_test_split_is_held_out_and_its_excluded_tasks_are_left_out(checkout, tmp_path):
    data = checkout / "data/benchmark"
    (data / "tasks.jsonl").write_text(
        lines(*TASKS, *({**TASKS[0], "task_id": name} for name in ("withdrawn", "other")))
    )
    (data / "excluded_tasks.tsv").write_text("task_id\treason\nwithdrawn\tunsolved\n")
    (data / "splits").mkdir()
    (data / "splits/rq3_train.txt").write_text("first\nwithdrawn\n")
    (data / "splits/rq3_test.txt").write_text("second\nwithdrawn\n")
    suite = import_novelapibench(checkout, tmp_path / "suite")
    assert (list(suite.tasks), suite.splits["test"]) == (["first", "second", "other"], {"second"})
    assert [task.id for task in training_tasks(suite, allow_weaker=True)] == ["first"]
    (suite.folder / "splits/test.txt").unlink()
    with pytest.raises(InputError, match="is in the rq3_test split"):
        training_tasks(load_suite(suite.folder), {"split": "rq3_test"}, allow_weaker=True)


@pytest.mark.parametrize(
    ("masked", "recorded"), [("result = taken", False), ("result = taken", True), ("2, items)", False)]
)
def test_the_whole_solution_stands_in_for_a_masked_region_that_fails(checkout, tmp_path, masked, recorded):
    (checkout / "data/benchmark/tasks.jsonl").write_text(lines({**TASKS[0], "masked_region": masked}, TASKS[1]))
    if recorded:
        record = {"task_id": "first", "reference_source": "reference_solution"}
        (checkout / "data/benchmark/expected_calls.jsonl").write_text(lines(record))
    grader = Grader(import_novelapibench(checkout, tmp_path / "suite"))
    right, first = TASKS[0]["masked_region"], grader.suite.task("first")
    assert [grader.grade(first, reply).status for reply in (right, "result = [1, 2]")] == ["pass", "fail"]
    assert verify_task(grader, first).ok
    assert first.reference == right or not recorded


def test_two_lists_of_one_name_are_refused(checkout, tmp_path):
    (checkout / "data/benchmark/splits").mkdir()
    (checkout / "data/benchmark/splits/coder-2.5b.txt").write_text("first\n")
    with pytest.raises(InputError, match="would be the same split"):
        import_novelapibench(checkout, tmp_path / "suite")


def test_a_library_without_pins_of_its_own_takes_those_of_the_main_environment(checkout, tmp_path):
    (checkout / "envs/locks/more_itertools.txt").write_text("# main-environment\n")
    (checkout / "requirements.txt").write_text("--extra-index-url x\nvllm[audio]==0.19\nmore-itertools==10.1.0\n")
    spec = import_novelapibench(checkout, tmp_path / "suite").spec("more_itertools")
    assert (spec.requirements, spec.constraints) == (("more-itertools==10.1.0",), ("vllm==0.19", *spec.requirements))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("data/benchmark/tasks.jsonl", lines(*TASKS)[:-30], "line 2: not valid JSON"),
        ("data/benchmark/tasks.jsonl", lines({**TASKS[0], "test_harness": {}}), "line 1.*execution_test': missing"),
        ("data/benchmark/tasks.jsonl", "", "line 1: .*empty"),
        ("data/benchmark/bundles.jsonl", lines(BUNDLE, {"api_name": "take"}), "line 2, field 'api_name'"),
        ("data/benchmark/instances/coder-2.5b.txt", "first\nsec", "line 2: Unknown task 'sec'"),
        ("envs/locks/more_itertools.txt", "six==1.16.0\nmore-itertools==", "line 2: expected a pin"),
        ("envs/locks/more_itertools.txt", "", "line 1: it has no pins"),
    ],
)
def test_a_wrong_or_cut_off_file_names_the_line_and_nothing_is_written(checkout, tmp_path, name, text, message):
    (checkout / name).write_text(text)
    with pytest.raises(InputError, match=f"{name}, {message}"):
        import_novelapibench(checkout, tmp_path / "suite")
    assert [each.name for each in tmp_path.iterdir()] == ["checkout"]
