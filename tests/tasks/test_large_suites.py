"""After its first load, a large suite costs what is selected of it, and is still read as it stands."""

import copy
import datetime
import json
import os
import pickle
import shutil
from types import SimpleNamespace

import gymnasium
import pytest
import yaml

from apigym import InputError
from apigym.envs import BatchReward
from apigym.experiments.held_out import hidden_apis, training_tasks
from apigym.tasks import Selection, Task, contents, index, kinds, load_suite, tables
from apigym.tasks.index import IndexedTasks, tasks_digest
from apigym.tasks.suite import Knowledge, knowledge_of
from inline import apigym
from tiny import RIGHT, write_suite

TASKS, FILES = 120, 3


def write_tasks(file, tasks):
    file.write_text("".join(f"{json.dumps(task)}\n" for task in tasks))


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def anew(folder):
    """Load it as a new process would."""
    contents._last_load.cache_clear()
    return load_suite(folder)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Tasks t0 to t119 in three files, on the environments `tiny`, `other` and an invented release in turn."""
    monkeypatch.setattr(contents, "LARGE", 1000)
    monkeypatch.setattr("apigym.tasks.kept.cache_dir", lambda name: tmp_path / name)
    (tmp_path / "suite-indexes").mkdir()
    folder = write_suite(tmp_path / "suite")
    manifest, [task] = (yaml.safe_load((folder / name).read_text()) for name in ("suite.yaml", "tasks/tasks.yaml"))
    (folder / "tasks/tasks.yaml").unlink()
    places = manifest["environments"]
    places["other"] = {"library": "six", "requirements": ["six==1.16.0"], "domain": "old"}
    places["tiny-r1"] = places["tiny"] | {"invented_from": "tiny"}
    (folder / "suite.yaml").write_text(yaml.safe_dump(manifest))
    own = [{}, {"api": "six.ensure_str", "release_date": "2020-01-01"}, {"real_api": "tinylib.double"}]
    tasks = [task | {"id": f"t{n}", "environment": list(places)[n % 3], **own[n % 3]} for n in range(TASKS)]
    tasks[-2] |= {"difficulty": "hard", "api": "six.twice"}
    for part in range(FILES):
        write_tasks(folder / f"tasks/{part}.jsonl", tasks[part * TASKS // FILES : (part + 1) * TASKS // FILES])
    surface = {"parameters": [{"name": "text", "kind": "keyword-only"}]}
    written = [{"api": "six.ensure_str", "surface": surface}, {"api": "tinylib.double", "mechanism": "Doubles each."}]
    for name, text in {
        "knowledge/all.yaml": yaml.safe_dump(written),
        "releases/tiny-r1.json": json.dumps({"format": 1, "library": "tinylib", "changes": []}),
        "locks/other.txt": "six==1.16.0\n",
        "splits/test.txt": "t118\nt3\n",
    }.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def seen(monkeypatch):
    """The ids of the tasks that are `parsed` from their files, and the tasks and knowledge that are `unpacked`."""
    seen = SimpleNamespace(parsed=[], unpacked=set())
    read_records, unpickled = tables.read_records, tables.unpickled

    def parse(file, model):
        for line, record in read_records(file, model):
            seen.parsed += [record.id] if model is Task else []
            yield line, record

    def unpack(data):
        if isinstance(record := unpickled(data), Task | Knowledge):
            seen.unpacked.add(record.id if isinstance(record, Task) else record.api)
        return record

    for module in (tables, index):
        monkeypatch.setattr(module, "read_records", parse)
    monkeypatch.setattr(tables, "unpickled", unpack)
    return seen


@pytest.fixture
def loaded(folder, seen):
    """The folder after a first load, in another process."""
    load_suite(folder)
    assert len(seen.parsed) == TASKS
    seen.parsed.clear()
    contents._last_load.cache_clear()
    return folder


@pytest.mark.parametrize(
    ("flags", "ids"),
    [
        ("--limit 2", "t0 t1"),
        ("--task t100 --task t7", "t7 t100"),
        ("--library six --limit 2", "t1 t4"),
        ("--library tiny --limit 3", "t0 t2 t3"),
        ("--domain old --split test", "t118"),
        ("--split test", "t3 t118"),
        ("--difficulty hard", "t118"),
        ("--after 2019-12-31 --kind use --limit 1", "t1"),
        ("--split test --difficulty hard --guessable", "t118"),
    ],
)
def test_listing_unpacks_only_the_selection(loaded, seen, flags, ids):
    result = apigym("tasks", loaded, *flags.split(), "--json")
    assert [each["id"] for each in result.records] == ids.split(), result.err
    assert (seen.parsed, seen.unpacked) == ([], set(ids.split()))


def test_grading_unpacks_only_what_is_answered(loaded, seen, tmp_path):
    write_tasks(tmp_path / "answers.jsonl", [{"task_id": "t99", "answer": RIGHT}])
    assert apigym("grade", loaded, tmp_path / "answers.jsonl", "--json").records[0]["status"] == "pass"
    assert pickle.loads(pickle.dumps(BatchReward(loaded)))(["t60"], [RIGHT]) == [1.0]
    assert (seen.parsed, seen.unpacked) == ([], {"t99", "t60"})


def test_a_run_unpacks_only_the_selection(loaded, seen, tmp_path):
    (tmp_path / "idle.py").write_text("def agent(episode):\n    pass\n")
    agent = ["--agent", f"{tmp_path / 'idle.py'}:agent", "--retriever", "bm25"]
    result = apigym("run", loaded, *agent, "--limit", 1, "--out", tmp_path / "run", "--json")
    assert [each["task_id"] for each in result.records] == ["t0"], result.err
    assert (seen.parsed, seen.unpacked) == ([], {"t0", "tinylib.double"})


@pytest.mark.parametrize(
    ("arguments", "options", "task_id"),
    [
        ({"task_id": "t2"}, None, "t2"),
        ({"select": {"split": "test", "library": "tinylib"}}, None, "t3"),
        ({}, {"task_id": "t0"}, "t0"),
    ],
)
def test_an_episode_unpacks_only_its_task(loaded, seen, arguments, options, task_id):
    env = gymnasium.make("apigym.envs:NovelAPI-v0", suite=str(loaded), retriever="bm25", **arguments)
    env.reset(options=options)
    assert "tinylib.double" in env.step('{"name": "search", "arguments": {"query": "double each"}}')[0]
    assert env.step(f"```python\n{RIGHT}\n```")[1] == 1
    assert (seen.parsed, seen.unpacked) == ([], {task_id, "tinylib.double"})


def test_training_unpacks_only_its_tasks(loaded, seen):
    suite = load_suite(loaded)
    assert [task.id for task in training_tasks(suite, {"limit": 4})] == ["t0", "t1", "t2", "t4"]
    assert hidden_apis(suite) == ("six.twice",)
    assert (seen.parsed, seen.unpacked) == ([], {"t0", "t1", "t2", "t4"})


def test_it_is_the_suite_that_is_read_without_an_index(loaded, monkeypatch):
    large = load_suite(loaded)
    monkeypatch.setattr(contents, "LARGE", 1 << 30)
    small = anew(loaded)
    assert isinstance(large.tasks, IndexedTasks) and isinstance(small.tasks, dict)
    assert list(large.tasks.items()) == list(small.tasks.items()) and large.tasks == small.tasks
    assert (large.knowledge, large.environments, large.splits) == (small.knowledge, small.environments, small.splits)
    assert large.task("t1").release_date == datetime.date(2020, 1, 1) and large.tasks.get("t120") is None
    assert knowledge_of(large, ["six"]) == knowledge_of(small, ["six"]) == [small.knowledge[0]] == large.knowledge[:1]
    assert tasks_digest(large.tasks, ["tiny"]) == tasks_digest(small.tasks, ["tiny"])
    reworded = small.task("t5").model_copy(update={"description": "Other words."})
    assert large.with_versions([reworded]).tasks == small.with_versions([reworded]).tasks


def test_a_copy_needs_neither_the_folder_nor_the_cache(loaded, tmp_path):
    suite = load_suite(loaded)
    data = pickle.dumps(suite)
    for each in (loaded, tmp_path / "suite-indexes"):
        shutil.rmtree(each)
    for other in (suite, pickle.loads(data), copy.deepcopy(suite)):
        assert list(other.tasks) == [f"t{number}" for number in range(TASKS)]
        assert (other.task("t118").api, other.knowledge[1].mechanism) == ("six.twice", "Doubles each.")


def test_only_a_changed_file_is_parsed_again(loaded, seen):
    before = load_suite(loaded)
    edit(loaded / "tasks/1.jsonl", "Store", "Place")
    (loaded / "tasks/0.jsonl").unlink()
    (loaded / "splits/test.txt").write_text("t118")
    os.utime(loaded / "tasks/2.jsonl")
    after = load_suite(loaded)
    assert seen.parsed == [f"t{number}" for number in range(40, 80)]
    assert [task.id for task in after.tasks.values()] == [f"t{number}" for number in range(40, TASKS)]
    assert [each.task("t40").description[:5] for each in (before, after)] == ["Store", "Place"]
    edit(loaded / "tasks/1.jsonl", "Place", "Leave")
    same = [tasks_digest(load_suite(loaded).tasks, [it]) == tasks_digest(after.tasks, [it]) for it in ("other", "tiny")]
    assert same == [False, True]


EDITS = [
    ("tasks/2.jsonl", "Store", "Place", lambda suite: suite.task("t80").description),
    ("suite.yaml", "domain: old", "domain: new", lambda suite: suite.environments["other"].domain),
    ("knowledge/all.yaml", "Doubles", "Triples", lambda suite: suite.knowledge[1].mechanism),
    ("splits/test.txt", "t3", "t4", lambda suite: suite.splits["test"]),
    ("locks/other.txt", "1.16.0", "1.17.0", lambda suite: suite.spec("other").constraints),
    ("releases/tiny-r1.json", "tinylib", "tinybil", lambda suite: suite.spec("tiny-r1").invented.digest),
]


@pytest.mark.parametrize("load", [load_suite, anew])
@pytest.mark.parametrize("large", [1000, 1 << 30])
def test_an_edit_is_seen_though_the_file_keeps_its_size_and_times(folder, monkeypatch, load, large):
    monkeypatch.setattr(contents, "LARGE", large)
    files = {str(folder / name): (folder / name).stat() for name, *_ in EDITS}
    # As on a file system whose clock hasn't ticked since.
    frozen = SimpleNamespace(**vars(os) | {"stat": lambda path: files.get(path) or os.stat(path)})
    monkeypatch.setattr(contents, "os", frozen)
    monkeypatch.setattr(contents, "_SETTLED_NS", 3600 * 10**9)
    for name, old, new, look in EDITS:
        before = look(load(folder))
        edit(folder / name, old, new)
        assert look(load(folder)) != before, name


def test_an_old_file_is_not_read_until_it_is_edited(folder, monkeypatch):
    monkeypatch.setattr(contents, "_SETTLED_NS", 0)
    first, read, file_digest = load_suite(folder), [], contents.file_digest
    monkeypatch.setattr(contents, "file_digest", lambda path: read.append(path) or file_digest(path))
    assert load_suite(folder) is first and len(anew(folder).tasks) == TASKS and read == []
    file = folder / "tasks/0.jsonl"
    status = file.stat()
    edit(file, "Store", "Place")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert anew(folder).task("t0").description.startswith("Place") and read == [str(file)]


def test_a_file_that_is_edited_while_it_is_parsed_is_parsed_again(folder, monkeypatch):
    file, read_records = folder / "tasks/0.jsonl", tables.read_records
    text = file.read_text()

    def edit_first(path, model):
        file.write_text(text.replace("Store", "Place"))
        return read_records(path, model)

    with monkeypatch.context() as patch:
        patch.setattr(tables, "read_records", edit_first)
        assert load_suite(folder).task("t0").description.startswith("Place")
    file.write_text(text)
    assert anew(folder).task("t0").description.startswith("Store")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("tasks/1.jsonl", '"six.ensure_str"', '"six"', r"1.jsonl, line 1, field 'api': expected a dotted path"),
        ("tasks/0.jsonl", '"t5"', '"t47"', r"1.jsonl, line 8, field 'id': 't47' .* at \S*0.jsonl, line 6"),
        ("suite.yaml", "other:", "another:", r"0.jsonl, line 2, field 'environment': Unknown environment 'other'"),
        ("splits/test.txt", "t3", "t333", r"test.txt, line 2: Unknown task 't333'"),
        ("knowledge/all.yaml", "mechanism", "mechanics", r"all.yaml, line \d, field 'mechanics'"),
    ],
)
def test_an_error_names_its_file_and_line_at_every_load(loaded, name, old, new, message):
    edit(loaded / name, old, new)
    for _ in range(2):
        with pytest.raises(InputError, match=message):
            anew(loaded)


def test_a_misspelt_id_among_many_gets_the_nearest(loaded, monkeypatch):
    monkeypatch.setattr(index, "_MOST_COMPARED", 100)
    with pytest.raises(InputError, match=r"Did you mean 't118'\? The suite has 110 more"):
        Selection(task="t118x").apply(load_suite(loaded))


def test_tasks_are_checked_again_when_their_kind_changes_or_goes(folder, monkeypatch):
    monkeypatch.setattr(kinds, "_KINDS", {name: kinds.find_kind(name) for name in kinds.kind_names()})
    type("Riddle", (kinds.StoredKind,), {"name": "riddle"})
    edit(folder / "tasks/1.jsonl", '"id": "t41"', '"id": "t41", "kind": "riddle"')
    assert load_suite(folder).task("t41").kind == "riddle"
    type("Riddle", (kinds.StoredKind,), {"name": "riddle", "needs": ("tolerance",)})
    with pytest.raises(InputError, match=r"1.jsonl, line 2, field 'tolerance': missing"):
        anew(folder)
    del kinds._KINDS["riddle"]
    with pytest.raises(InputError, match=r"1.jsonl, line 2, field 'kind': Unknown kind 'riddle'"):
        anew(folder)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"t118", b"t811")]
)
def test_a_damaged_index_is_made_again(loaded, seen, tmp_path, damage):
    for file in (tmp_path / "suite-indexes").iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert [anew(loaded).task("t118").api for _ in range(2)] == ["six.twice"] * 2
    assert len(seen.parsed) == TASKS


def test_an_index_lapses_with_the_code(loaded, seen, monkeypatch):
    monkeypatch.setattr(tables, "code_digest", lambda module: "a later one")
    assert len(load_suite(loaded).tasks) == len(seen.parsed) == TASKS


def test_a_cache_that_cannot_be_written_only_costs_time(folder, tmp_path, monkeypatch, caplog):
    monkeypatch.undo()
    monkeypatch.setattr(contents, "LARGE", 1000)
    monkeypatch.setattr(contents, "_SETTLED_NS", 0)
    (tmp_path / "file").touch()
    monkeypatch.setenv("APIGYM_CACHE", str(tmp_path / "file"))
    assert anew(folder).task("t118").api == "six.twice"
    assert "will be read in full again" in caplog.text


def test_a_login_stays_out_of_the_cache(folder, tmp_path):
    pin = "six @ https://me:hunter2@packages.invalid/six-1.16.0-py3-none-any.whl"
    edit(folder / "suite.yaml", "six==1.16.0", pin)
    assert [anew(folder).environments["other"].requirements for _ in range(2)] == [(pin,)] * 2
    assert not any(b"hunter2" in file.read_bytes() for file in (tmp_path / "suite-indexes").iterdir())
