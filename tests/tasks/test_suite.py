"""Reading suites, and choosing among their tasks."""

from collections import Counter

import pytest

from apigym import InputError
from apigym.tasks import Selection, Task, load_suite
from apigym.tasks.suite import Environment


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"environment": "pandas"}, r"tasks.yaml, line 1, field 'environment': .*Choices: numpy"),
        ({"difficulty": "simple"}, r"tasks.yaml, line 4, field 'difficulty'"),
        ({"api": "unstack"}, "field 'api': expected a dotted path"),
        ({"reference": "result = ("}, "field 'reference': not valid Python"),
        ({"observe": "x = result"}, "field 'observe': must end with an expression"),
        ({"scenarios": [{"give": "x = 1"}]}, r"field 'scenarios.0.give': no such field"),
    ],
)
def test_a_malformed_task_names_its_file_line_and_field(write_suite, fields, message):
    with pytest.raises(InputError, match=message):
        load_suite(write_suite(**fields))


def test_a_repeated_id_names_both_places(write_suite):
    folder = write_suite()
    (folder / "tasks" / "more.yaml").write_text((folder / "tasks" / "tasks.yaml").read_text())
    with pytest.raises(InputError, match=r"tasks.yaml, line 1, field 'id'.*more.yaml, line 1"):
        load_suite(folder)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "Upgrade apigym"),
        ("library: numpy", "library: numpy\n    python: 310", "field 'environments.numpy.python'"),
        ("numpy==2.4.4", "numpy 2.4.4", "expected a pin"),
    ],
)
def test_a_malformed_manifest(write_suite, old, new, message):
    manifest = write_suite() / "suite.yaml"
    manifest.write_text(manifest.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        load_suite(manifest.parent)


@pytest.mark.parametrize(
    ("requirements", "release"),
    [
        (["scipy==1.17.1", "numpy==2.4.4"], "2.4.4"),
        (["./helper-0.1-py3-none-any.whl", "numpy==2.4.4"], "2.4.4"),
        (["scipy==1.17.1", "./numpy-2.5.0-py3-none-any.whl"], "2.5.0"),
        (["another-name==3"], "3"),
        (["./my-project"], None),
        ([], None),
    ],
)
def test_the_release_is_that_of_the_library_s_own_requirement(requirements, release):
    assert Environment(library="numpy", requirements=requirements).release() == release


def test_a_changed_suite_is_read_again(write_suite):
    assert load_suite(write_suite()).task("split").difficulty == "easy"
    assert load_suite(write_suite(difficulty="medium")).task("split").difficulty == "medium"


@pytest.mark.parametrize(
    ("fields", "guessable"),
    [
        ({"api": "lib.Date.days_in_year", "description": "Give the number of days of the year."}, True),
        ({"api": "lib.cumsum", "description": "Work out the cumulative sums."}, True),
        ({"api": "lib.ZonedTime", "description": "Make a time.", "context": "time_zone = 1"}, True),
        ({"api": "lib.unstack", "description": "Take a stack apart."}, False),
        ({"api": "lib.days_in_year", "description": "Count the days."}, False),
        ({"api": "lib.nanmean", "also": ["lib.mean"], "description": "Give the means."}, True),
        ({"api": "lib.sort", "parameters": ["stable"], "description": "Give them sorted."}, False),
        ({"api": "lib.sort", "parameters": ["keep_ties"], "description": "Order them, keeping each tie."}, True),
    ],
)
def test_a_task_whose_new_name_is_made_of_its_prompt_s_words_is_marked(fields, guessable):
    task = Task(id="a", environment="lib", difficulty="easy", reference="x = 1", observe="x", **fields)
    assert task.guessable is guessable and "guessable" not in task.model_dump()


def test_selecting_by_date_and_split(write_suite):
    folder = write_suite(release_date="2024-08-18")
    (folder / "splits").mkdir()
    (folder / "splits" / "test.txt").write_text("# held out\nsplit\n")
    (folder / "splits" / "train.txt").write_text("")
    suite = load_suite(folder)
    assert [task.id for task in Selection(after="2024-08-17", split="test").apply(suite)] == ["split"]
    for nothing in (Selection(after="2024-08-18"), Selection(split="train")):
        with pytest.raises(InputError, match="No task of small matches"):
            nothing.apply(suite)


PAIR = {"legacy": "result = np.split(grid, 2)"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"api": None}, "field 'api': missing"),
        ({"observe": None}, "field 'observe': missing"),
        ({"kind": "correction"}, "field 'pair': missing"),
        ({"pair": PAIR}, "field 'pair': not for a task of the kind use"),
        ({"kind": "choice", "pair": PAIR}, "field 'options': missing"),
        ({"kind": "choice", "pair": PAIR, "options": ["a", "b"]}, "field 'options': must include the reference"),
        ({"kind": "choice", "pair": PAIR, "options": ["a", "a\n"]}, "field 'options': an option is given twice"),
        ({"test": "assert result"}, "field 'observe': not for a task with a `test`"),
        ({"test_module": "sample"}, "field 'test_module': not for a task with no `test`"),
    ],
)
def test_a_task_has_the_fields_of_its_kind(write_suite, fields, message):
    with pytest.raises(InputError, match=message):
        load_suite(write_suite(**fields))


def test_a_task_with_a_script_needs_no_target_and_may_be_unfinished():
    task = Task(id=3, environment="e", description="Add.", context="def f(x):\n", reference="  return x", test="f(1)")
    assert (task.targets, task.subject, Selection(task=3).task) == ((), None, (task.id,))
    assert Task.model_validate_json(task.model_dump_json()) == task


def test_options_are_shuffled_whatever_order_they_are_written_in():
    places = Counter()
    for number in range(200):
        options = [f"f({number}, {name}=1)" for name in "abcd"]
        fields = {"id": 1, "kind": "choice", "environment": "e", "difficulty": "easy", "description": "."}
        fields |= {"reference": options[0], "pair": {"legacy": options[1]}, "observe": "1"}
        task = Task(**fields, options=options)
        assert task == Task(**fields, options=options[::-1]) == Task.model_validate_json(task.model_dump_json())
        places[task.options.index(task.reference)] += 1
    assert len(places) == 4
    assert min(places.values()) > 30


def test_a_library_goes_by_its_package_name_too():
    core = load_suite("core")
    by_import = Selection(library="sklearn").apply(core)
    assert Selection(library="Scikit_Learn").apply(core) == by_import
    with pytest.raises(InputError, match="scikit-lern"):
        Selection(library="scikit-lern").apply(core)
