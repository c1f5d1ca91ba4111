"""A toy host, which gets the rules of an episode's life from apigym and has none of its own."""

import pytest

from apigym.envs import NovelAPIEnv
from apigym.envs.lifecycle import begin, call, finish, note_reply
from pantry import OTHER, OTHER_RIGHT, RIGHT, TASK, break_reference, write_pantry
from starter import fenced


def host(env, task_id, model):
    """Run the model's tool calls until it replies with none. A reply is its text, its calls, and whether it was cut."""
    seen = [begin(env, task_id)]
    while not env.done:
        text, calls, cut_off = next(model)
        note_reply(env, text, cut_off)
        if not calls:
            break
        seen += [call(env, name, arguments) for name, arguments in calls]
    return finish(env), seen


@pytest.fixture(scope="module")
def pantry(tmp_path_factory):
    return write_pantry(tmp_path_factory.mktemp("pantry"))


def test_calls_are_checked_and_a_last_reply_is_submitted(pantry):
    replies = [("", [("run", {"code": "print(data)"}), ("browse", {})], False), (fenced(RIGHT), [], False)]
    history, seen = host(NovelAPIEnv(pantry, knowledge="none"), TASK, iter(replies))
    assert "three times" in seen[0] and seen[1] == "[1, 2]"
    assert (history.status, [turn.error for turn in history.turns]) == ("pass", [None, "IFN", None])


@pytest.mark.parametrize(
    ("text", "calls", "cut_off", "ending"),
    [
        ("I give up.", [], False, ("fail", None, "no_submission")),
        ("<think>First I", [], False, ("fail", None, "max_tokens")),
        ("", [], True, ("fail", None, "max_tokens")),
        ("```python\nresult = pantry.scale(", [], True, ("fail", None, "max_tokens")),
        ("```python\nresult = list(data)\n", [], True, ("fail", None, "max_tokens")),
        ("", [("submit", '{"code": "result = pan')], True, ("fail", None, "max_tokens")),
        (f"{fenced('result = list(data)')}\nThis works because", [], True, ("fail", "WrongAPISelection", None)),
        (f"{fenced(RIGHT)}\nThis works because", [], True, ("pass", "Pass", None)),
    ],
)
def test_a_cut_off_is_named_unless_the_answer_was_whole(pantry, text, calls, cut_off, ending):
    history, _ = host(NovelAPIEnv(pantry, knowledge="none"), TASK, iter([(text, calls, cut_off)]))
    assert (history.status, history.label, history.stop_reason) == ending
    assert history.stop_reason != "max_tokens" or not any(history.tool_errors.values())


def test_a_reply_that_a_step_was_made_of_is_not_submitted_again(pantry):
    env = NovelAPIEnv(pantry, knowledge="none", submissions=3)
    begin(env, TASK)
    note_reply(env, reply := fenced("result = list(data)"))
    env.step(reply)
    assert len(finish(env).submissions) == 1


def test_a_broken_task_is_found_before_the_model_is_asked(tmp_path):
    env = NovelAPIEnv(break_reference(write_pantry(tmp_path)), knowledge="none", tools="submit")
    assert host(env, TASK, iter([]))[0].status == "error"
    assert host(env, OTHER, iter([(OTHER_RIGHT, [], False)]))[0].status == "pass"
