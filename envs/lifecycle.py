"""The life of an episode, which every host, trainer and agent drives in the same way: begin, call and finish."""

import json
from typing import Any

from apigym.envs.actions import BadAction, MalformedCall
from apigym.envs.environment import NovelAPIEnv
from apigym.envs.history import History, Reply, describe_fault
from apigym.errors import InputError
from apigym.grading.kinds.registry import read_reply
from apigym.grading.replies.reasoning import is_cut_off_thinking
from apigym.text import clean

_QUOTED = 200


def begin(env: NovelAPIEnv, task_id: str | None = None, seed: int | None = None, knowledge: str | None = None) -> str:
    """Start an episode and return its prompt. A fault of ours ends it at once, so look at `env.done`."""
    try:
        env.reset(seed=seed, options={"task_id": task_id, **({} if knowledge is None else {"knowledge": knowledge})})
        # A broken task is found before a model is paid to answer it.
        env.grader.reference(env.task)
    except InputError:
        raise
    except Exception as fault:
        env.stop("error", describe_fault(fault))
    return env.history.prompt


def note_reply(env: NovelAPIEnv, text: str, cut_off: bool = False) -> None:
    """Tell the episode what the model has just written, before any step is made of it."""
    env.last_reply = Reply(clean(text), cut_off or is_cut_off_thinking(text), len(env.history.turns))


def call(env: NovelAPIEnv, tool: str, arguments: Any) -> str:
    """Take a step with one tool, and return the observation. The environment checks the call, whatever it is."""
    return env.step(json.dumps({"name": tool, "arguments": arguments}, ensure_ascii=False))[0]


def finish(env: NovelAPIEnv, evidence: str = "The agent returned without submitting an answer.") -> History:
    """End the episode. An answer in the model's last reply is submitted, if no step was made of that reply."""
    if reply := env.last_reply:
        if not env.done and reply.turns == len(env.history.turns):
            _submit_any_answer(env, reply.text)
        said = " ".join(reply.text.split())
        was = f"was: {said if len(said) <= _QUOTED else said[:_QUOTED] + ' ...'}" if said else "was empty."
        if reply.cut_off:
            env.stop("max_tokens", f"The model's last reply was cut off at its token limit. It {was}")
        evidence = f"{evidence} Its model's last reply {was}"
    env.stop("no_submission", evidence)
    return env.history


def _submit_any_answer(env: NovelAPIEnv, reply: str) -> None:
    try:
        calls = env.read_action(reply)
    except MalformedCall:
        return
    except BadAction:
        # With no other tool, the prompt asks for code alone, which needs no fence.
        if len(env.tools) == 1 and not read_reply(env.task, reply).problem:
            call(env, "submit", {"code": reply})
        return
    if calls[0].name == "submit":
        env.step(reply)
    elif later := [each for each in calls if each.name == "submit"]:
        call(env, "submit", later[0].arguments)
