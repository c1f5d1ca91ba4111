"""Files of answers, as other benchmarks write them."""

import pytest

from apigym import InputError
from apigym.grading.submissions import read_submissions
from apigym.tasks import load_suite


def read(write_suite, tmp_path, text):
    (tmp_path / "a.jsonl").write_text(text)
    return [(task.id, reply) for task, reply in read_submissions(tmp_path / "a.jsonl", load_suite(write_suite(id=7)))]


def test_example_ids_and_samples(write_suite, tmp_path):
    lines = '{"example_id": 7, "answer": "a", "solution": "z"}\n{"task_id": "7", "samples": ["b", "c"]}'
    lines += '\n{"task_id": 7, "samples": [""]}\n{"example_id": "7", "answer": "", "solution": "z"}'
    assert read(write_suite, tmp_path, lines) == [("7", "a"), ("7", "b"), ("7", "c"), ("7", ""), ("7", "")]


@pytest.mark.parametrize("samples", ["[1]", '"text"'])
def test_samples_must_be_a_list_of_replies(write_suite, tmp_path, samples):
    with pytest.raises(InputError, match="line 1, field 'samples"):
        read(write_suite, tmp_path, f'{{"task_id": 7, "samples": {samples}}}')


@pytest.mark.parametrize(
    ("fields", "replies"),
    [
        ('"answer": "", "samples": ["a", "b"]', ["a", "b"]),
        ('"answer": null, "samples": ["a"]', ["a"]),
        ('"answer": "a", "samples": ["a"]', ["a"]),
        ('"answer": "a", "samples": []', ["a"]),
        ('"answer": "a", "samples": 1', ["a"]),
        ('"example_id": 7, "solution": "z", "samples": ["a"]', ["a"]),
    ],
)
def test_no_reply_is_dropped_for_another_field(write_suite, tmp_path, fields, replies):
    assert read(write_suite, tmp_path, f'[{{"task_id": 7, {fields}}}]') == [("7", reply) for reply in replies]


@pytest.mark.parametrize(
    ("fields", "message"),
    [('"samples": []', "`samples` is empty"), ('"answer": "a", "samples": ["b"]', "answer and samples differ")],
)
def test_a_line_with_no_clear_reply_is_refused(write_suite, tmp_path, fields, message):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        read(write_suite, tmp_path, f'{{"task_id": 7, {fields}}}')
