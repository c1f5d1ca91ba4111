"""Repeating a build loses nothing that a person changed."""

import shutil

import pytest

from apigym import InputError
from apigym.experiments.building import build_changed_suite, build_suite
from apigym.folders import WRITTEN
from apigym.tasks import load_suite

EDITS = [
    ("tasks/kiln.yaml", lambda text: text.replace("`result`", "`result`, please", 1)),
    ("tasks/kiln.yaml", lambda text: f"# Checked.\n{text}"),
    ("tasks/kiln.yaml", lambda text: text[text.index("\n- id:") + 1 :]),
    ("splits/train.txt", lambda text: text.partition("\n")[2]),
    ("suite.yaml", lambda text: text.replace("library: kiln", "library: kiln\n    forkable: false  # It has threads.")),
]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("[!.]*") if file.is_file()}


@pytest.fixture
def folder(built, tmp_path):
    return shutil.copytree(built[0].folder, tmp_path / "suite")


@pytest.mark.parametrize("has_digests", [True, False])
@pytest.mark.parametrize(("name", "edit"), EDITS)
def test_an_edited_file_stops_the_build_and_nothing_changes(kiln, folder, name, edit, has_digests):
    if not has_digests:
        (folder / WRITTEN).unlink()
    (folder / name).write_text(edit((folder / name).read_text()))
    before = contents(folder)
    with pytest.raises(InputError, match="left alone"):
        build_suite(kiln, folder, apis=["kiln.peaks"])
    assert before.items() <= contents(folder).items()


def test_a_suite_with_no_digests_is_built_again_and_a_copy_is_kept(kiln, folder):
    (folder / WRITTEN).unlink()
    before = (folder / "tasks/kiln.yaml").read_bytes()
    build_suite(kiln, folder, apis=["kiln.peaks"])
    assert {task.api for task in load_suite(folder).tasks.values()} == {"kiln.peaks"}
    assert [file.read_bytes() for file in folder.glob("earlier-*/tasks/kiln.yaml")] == [before]


def test_another_library_joins_an_edited_suite_and_may_be_held_out(built, loom, folder):
    for name, edit in [EDITS[0], ("suite.yaml", lambda text: f"description: Mine.\n{text}")]:
        (folder / name).write_text(edit((folder / name).read_text()))
    edited = (folder / "tasks/kiln.yaml").read_bytes()
    build_changed_suite(loom, folder, apis=["loom.stretch"], held_out=True)
    assert (folder / "tasks/kiln.yaml").read_bytes() == edited
    assert "description: Mine." in (folder / "suite.yaml").read_text()
    suite = load_suite(folder)
    assert suite.splits["held-out-library"] == set(suite.tasks) - set(built[0].tasks) != set()
    assert (suite.splits["train"], suite.splits["test"]) == (built[0].splits["train"], built[0].splits["test"])

    build_changed_suite(loom, folder, apis=["loom.stretch"])
    suite = load_suite(folder)
    assert "held-out-library" not in suite.splits and suite.splits["train"] | suite.splits["test"] == set(suite.tasks)
