"""The corpus, and the second moments over it."""

import pytest
import torch

from apigym import InputError
from apigym.agents.models.edits import down_projection
from apigym.training.editing.corpus import read_corpus, tokenise
from apigym.training.editing.moments import second_moments
from tiny_model import make_tokenizer

PASSAGES = [[1, 2, 3], [4, 5, 6, 7, 8, 9, 10]]


def test_moments_are_those_of_the_keys_without_padding(tiny, own_cache):
    model, _ = tiny()
    moment = second_moments(model, PASSAGES, [1], print)[1]
    seen = []
    down_projection(model, 1).register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0][0]))
    for passage in PASSAGES:
        model(torch.tensor([passage]))
    keys = torch.cat(seen)
    torch.testing.assert_close(moment, keys.T @ keys / 10, atol=1e-3, rtol=1e-3)


def test_moments_are_computed_again_only_for_other_text_or_weights_or_a_damaged_file(tiny, own_cache, tmp_path):
    model, _ = tiny()

    def computes(passages):
        said = []
        second_moments(model, passages, [1], said.append)
        return bool(said)

    assert [computes(PASSAGES), computes(PASSAGES), computes(PASSAGES[:1])] == [True, False, True]
    down_projection(model, 0).weight += 0.1
    assert computes(PASSAGES)
    for file in (tmp_path / "cache" / "moments").glob("*.safetensors"):
        file.write_bytes(file.read_bytes()[:100])
    assert [computes(PASSAGES), computes(PASSAGES)] == [True, False]


def test_the_default_corpus_is_large_varied_and_cut_to_size():
    passages = read_corpus(None)
    assert sum(map(len, passages)) > 2_000_000
    assert read_corpus(None)[:5] == passages[:5] != read_corpus(None, seed=1)[:5]
    assert 5000 <= sum(map(len, tokenise(make_tokenizer(), passages, 5000))) < 5200


def test_a_corpus_may_be_a_file_or_a_folder(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "a.txt").write_text("Grüße\r\naus Köln", "utf-16", newline="")
    (tmp_path / "more" / "b.JSONL").write_text('{"text": "one", "id": 1}\n\n{"text": "two"}')
    (tmp_path / "picture.png").write_bytes(b"\x89PNG")
    assert sorted(read_corpus(tmp_path)) == ["Grüße\naus Köln", "one", "two"]
    assert read_corpus(tmp_path / "a.txt") == ["Grüße\naus Köln"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("gone.txt", None, "Can't read .*gone.txt"),
        ("blank.txt", b" \n", "holds no text"),
        ("old.txt", b"caf\xe9", "not valid UTF-8"),
        ("rows.jsonl", b'{"body": "x"}', "line 1, field 'text': missing"),
    ],
)
def test_a_bad_corpus(tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_corpus(tmp_path / name)
