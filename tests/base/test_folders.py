"""apigym replaces only what it wrote and nobody changed."""

import pytest

from apigym import InputError
from apigym.folders import WRITTEN, write_own, written_in
from inline import apigym


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != WRITTEN)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_its_own_files_are_replaced_and_deleted_even_in_a_moved_folder(tmp_path):
    write_own(tmp_path / "old", {"a": b"1", "deep/b c": b"2"})
    folder = (tmp_path / "old").rename(tmp_path / "new")
    (folder / "theirs").write_bytes(b"x")
    write_own(folder, {"a": b"3", "deep/b c": None, "absent": None})
    assert contents(folder) == {"a": b"3", "theirs": b"x"}
    assert written_in(folder) == {"a", "deep/b c"}


@pytest.mark.parametrize("new", [b"new", None])
@pytest.mark.parametrize(("name", "reason"), [("ours", "was changed"), ("theirs", "isn't known")])
def test_nothing_is_written_if_one_file_would_be_lost(tmp_path, name, reason, new):
    write_own(tmp_path, {"first": b"1", "ours": b"2"})
    (tmp_path / name).write_bytes(b"by hand")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"{name} {reason}"):
        write_own(tmp_path, {"first": b"3", name: new})
    assert contents(tmp_path) == before


def test_a_file_that_is_empty_or_already_right_loses_nothing(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "same").write_bytes(b"2")
    write_own(tmp_path, {"empty": b"1", "same": b"2"})
    assert contents(tmp_path) == {"empty": b"1", "same": b"2"}


@pytest.mark.parametrize("make", [lambda path: path.mkdir(), lambda path: path.symlink_to("nowhere")])
def test_what_is_not_a_file_is_left_alone(tmp_path, make):
    make(tmp_path / "a")
    with pytest.raises(InputError, match="isn't known"):
        write_own(tmp_path, {"a": b"1"})


def test_export_replaces_only_its_own_file(tmp_path):
    def export(limit):
        return apigym("export", "starter", "--limit", limit, "--out", out)

    out = tmp_path / "rows.jsonl"
    assert (export(1).code, export(2).code, len(out.read_text().splitlines())) == (0, 0, 2)
    out.write_text("curated")
    assert (export(3).code, out.read_text()) == (2, "curated")
