"""Runs and builds keep a model's replies in the same kind of file."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from apigym.agents.models.backend import Completion, Request, Usage
from apigym.agents.models.replies import Journal, Remembered

REQUEST = Request(messages=[{"role": "user", "content": "Count."}])


class Counting:
    native_tools = False

    def __init__(self):
        self.asked = 0

    def complete(self, request):
        self.asked += 1
        return Completion(content=str(self.asked), usage=Usage(calls=1))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("APIGYM_CACHE", str(tmp_path))
    return tmp_path / "replies"


def test_a_run_replays_the_replies_to_a_repeated_request_in_order_and_then_asks(tmp_path):
    backend = Counting()
    for expected in (["1", "2"], ["1", "2", "3"]):
        journal = Journal(tmp_path / "replies.jsonl")
        with journal.opened():
            assert [Remembered(backend, "run", journal).complete(REQUEST).content for _ in expected] == expected


def test_the_cache_asks_once_for_equal_requests_of_one_owner(cache):
    backend = Counting()
    with ThreadPoolExecutor(4) as threads:
        replies = threads.map(lambda _: Remembered(backend, "build").complete(REQUEST).content, range(8))
        assert list(replies) == ["1"] * 8
    assert Remembered(backend, "another").complete(REQUEST).content == "2"


@pytest.mark.parametrize("damage", [b'{"key": "', b"\xff\n", b'{"key": 1}\n'])
def test_a_damaged_reply_in_the_cache_is_asked_for_again(cache, damage):
    remembered = Remembered(Counting(), "build")
    remembered.complete(REQUEST)
    [file] = cache.glob("*.jsonl")
    file.write_bytes(damage)
    assert [remembered.complete(REQUEST).content for _ in range(2)] == ["2", "2"]
