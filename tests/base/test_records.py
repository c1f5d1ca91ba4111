import pytest
from pydantic import BaseModel, ConfigDict

from apigym import InputError
from apigym.errors import unknown
from apigym.records import read_records


class Note(BaseModel):
    model_config = ConfigDict(extra="forbid")
    text: str
    stars: int = 0


def read(path, data):
    path.write_bytes(data)
    return [note for _, note in read_records(path, Note)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.jsonl", '\n{"text": "é\\nb"}\n\n{"text": "c"}'), ("a.yaml", "- text: |-\n    é\n    b\n\n- text: c\n")],
)
def test_files_read_the_same_however_they_were_saved(tmp_path, name, text, encoding, end):
    assert read(tmp_path / name, text.replace("\n", end).encode(encoding)) == [Note(text="é\nb"), Note(text="c")]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", b'{"text": "a"}\n\n{"text": "b", "stars": "many"}', "a.jsonl, line 3, field 'stars'"),
        ("a.jsonl", b'{"text": "a"}\n{"text": ', "line 2: not valid JSON"),
        ("a.jsonl", b'[[{"text": "a"}]]', "line 1: expected a record with named fields, found a list"),
        ("a.jsonl", b'{"text": "a"}\n{"text": "\xe9"}', "line 2: not valid UTF-8"),
        ("a.jsonl", b'{"text": "a", "text": "b"}', "line 1, field 'text': given twice"),
        ("a.yaml", b"- text: a\n- text: b\n  strs: 1", "line 3, field 'strs': no such field"),
        ("a.yaml", b"- text: a\n- stars: 1", "line 2, field 'text': missing"),
        ("a.yaml", b"- text: a\n  text: b", "line 2, field 'text': given twice"),
        ("a.yaml", b"text: a", "expected a list of records"),
        ("a.yaml", b"- text: a\n- text: [", "not valid YAML"),
    ],
)
def test_a_bad_record_is_named_by_file_line_and_field(tmp_path, name, data, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, data)


def test_a_long_list_of_choices_is_cut_to_the_nearest():
    message = str(unknown("task", "task-77x", [f"task-{number}" for number in range(500)]))
    assert "Choices: task-77," in message
    assert "490 more" in message
