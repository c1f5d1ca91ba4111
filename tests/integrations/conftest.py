import os
import sys

import gymnasium
import pytest

from orchard import invented_answers
from pantry import ANSWERS, write_pantry
from starter import call

# OpenEnv does without Gradio, which is slow to import and reports usage.
sys.modules.setdefault("gradio", None)
os.environ.update(INSPECT_EVAL_CTL_SERVER="false")
os.environ.pop("INSPECT_TELEMETRY", None)


@pytest.fixture(scope="session")
def pantry(tmp_path_factory):
    return write_pantry(tmp_path_factory.mktemp("pantry"))


@pytest.fixture(scope="session")
def invented(tmp_path_factory):
    return invented_answers(tmp_path_factory.mktemp("orchard"))


@pytest.fixture(scope="session")
def verdicts(pantry):
    """The status, label and evidence of each answer through Gymnasium. Every adapter must give the same."""
    env = gymnasium.make("apigym.envs:NovelAPI-v0", suite=pantry, knowledge="none")
    found = []
    for task, answer, label in ANSWERS:
        env.reset(options={"task_id": task})
        info = env.step(call("submit", code=answer))[-1]
        assert info["label"] == label
        found.append((info["status"], info["label"], info["evidence"]))
    return found
