"""YAML and JSON mean what they spell, and are refused at once past their limits."""

import datetime
import json
from typing import Any

import pytest
from pydantic import BaseModel

from apigym import InputError
from apigym.records import MOST_BYTES, read_record, read_records


class Note(BaseModel):
    text: str = ""
    texts: list[str] = []
    count: int = 0
    day: datetime.date | None = None
    anything: Any = None


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return list(read_records(tmp_path / name, Note))


@pytest.mark.parametrize(
    "text", ["010", "2.10", "7", "1e3", "0x1F", "1_000", "12:30", "no", "True", "2024-01-01", ".inf", "=", "+1", "1."]
)
def test_text_stays_as_it_is_spelt(tmp_path, text):
    ((_, note),) = read(tmp_path, "a.yaml", f"- text: {text}\n  texts:\n  - a\n  - {text}")
    assert (note.text, note.texts) == (text, ["a", text])


def test_other_values_keep_their_meaning(tmp_path):
    text = "- &a {count: 010, day: 2024-08-18, text: 1.0, anything: {1: 0.90, b: 1e-5, c: false, d: ~}}"
    text += "\n- {<<: *a, count: 2}"
    first, second = (note for _, note in read(tmp_path, "a.yaml", text))
    anything = {"1": 0.9, "b": 1e-5, "c": False, "d": None}
    assert first == Note(count=10, day=datetime.date(2024, 8, 18), text="1.0", anything=anything)
    assert second == first.model_copy(update={"count": 2})


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('[{"text": "a"}, {"text": "b"}]', [1, 1]),
        (json.dumps([{"text": "a"}, {"text": "b"}], indent=1), [2, 5]),
        ('{\n"text": "a"\n}\n{\n"text": "b"\n}\n', [1, 4]),
        ('{"text": "a"}\n\ufeff{"text": "b"}', [1, 2]),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_json_may_be_lines_or_an_array(tmp_path, name, text, lines):
    assert read(tmp_path, name, text) == [(lines[0], Note(text="a")), (lines[1], Note(text="b"))]


def laughs(width, depth):
    lines = [f"  - &a{n} [{', '.join([f'*a{n - 1}'] * width)}]" for n in range(1, depth)]
    return "\n".join(["- anything:", "  - &a0 [x]", *lines])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yaml", laughs(9, 12) + "\n  ? *a11\n  : 1", "limit is 2,000,000 values"),
        ("a.yaml", laughs(9, 5).replace("[x]", f"[{'x' * 20_000}]"), "64 MiB of text"),
        ("a.yaml", laughs(1, 120), "nested more than 100 deep"),
        ("a.yaml", "- anything: &a [*a]", "nested more than 100 deep"),
        ("a.yaml", "[" * 200_000, "nested more than 100 deep"),
        ("a.yaml", "- {[a]: 1}", "name must be text"),
        ("a.yaml", "- count: !!bool maybe", "not valid YAML"),
        ("a.yaml", "- text: a\n---\n- text: b", "line 2: not valid YAML"),
        ("a.json", "[" * 200_000, "nested more than 100 deep"),
        ("a.jsonl", '{}\n{"anything": ' + "[" * 100 + "]" * 100 + "}", "line 2: nested more than 100 deep"),
        ("a.json", '[{"text": "a"},\n{"count": "b"}]', "line 2, field 'count'"),
        ("a.json", '[{"text": "a"}', "not valid JSON"),
        ("a.json", '[\n{"text": "a"},\n]', "line 3: not valid JSON.*Remove the last comma"),
        ("a.jsonl", '{}\n{"text": "a",}', "line 2: not valid JSON.*Remove the last comma"),
        ("a.jsonl", "// Mine\n{}", "JSON has no comments"),
        ("a.jsonl", "```json\n{}\n```", "code fence"),
        ("a.yaml", "```yaml\n- text: a\n```", "code fence"),
        ("a.yaml", "- text:\xa0a\n  count: 1", "no-break space"),
        ("a.yaml", "- text: a\n\tcount: 1", "line 2: .*spaces, not tabs"),
        ("a.yaml", '- text: ages = {"Ann": 3}', "Put the value in quotes"),
        ("a.yaml", "- count: 1\n  text: `grid` is a table.", "line 2: .*Put the value in quotes"),
        ("a.yaml", "- day: 01/02/2024", "field 'day': expected a date as year, month and day"),
        ("a.yaml", "- text:", "field 'text': has no value"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_past_a_limit_or_unclear_is_refused(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, text)


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
def test_the_deepest_that_is_allowed_is_read(tmp_path, name):
    assert read(tmp_path, name, '[{"anything": ' + "[" * 98 + "]" * 98 + "}]")


@pytest.mark.parametrize(("name", "size"), [("a.yaml", 64 << 20), ("a.jsonl", MOST_BYTES)])
def test_a_huge_file_is_refused_unread(tmp_path, name, size):
    with (tmp_path / name).open("wb") as file:
        file.truncate(size + 1)
    with pytest.raises(InputError, match=f"the limit is {size >> 20:,} MiB"):
        list(read_records(tmp_path / name, Note))


def test_a_json_record_keeps_no_last_of_two_keys(tmp_path):
    (tmp_path / "a.json").write_text('{"text": "a", "text": "b"}')
    with pytest.raises(InputError, match="given twice"):
        read_record(tmp_path / "a.json", Note)
