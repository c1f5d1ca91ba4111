"""The gates that need a model. Each leaves the tasks as they are, and records a list of them as a split."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

from apigym.agents import ChatModel, load_agent, play
from apigym.agents.models.replies import remembering
from apigym.envs import NovelAPIEnv
from apigym.envs.history import History
from apigym.envs.lifecycle import begin
from apigym.errors import Fault, InputError
from apigym.experiments.building.layout import writable_suite
from apigym.experiments.building.splits import write_splits
from apigym.experiments.progress import Progress, quietly
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task, load_suite
from apigym.threads import map_as_done

SAMPLES = 3
TEMPERATURE = 0.8


@dataclass(frozen=True)
class ModelGate:
    """A model answers each task up to three times under `knowledge`. `keeps_solved` says which tasks are listed."""

    prefix: str
    knowledge: str
    keeps_solved: bool

    def split(self, model: ChatModel) -> str:
        return f"{self.prefix}-" + re.sub(r"[^\w.]+", "-", str(model.name).removeprefix("hf:")).strip("-.")


NOVEL_FOR = ModelGate("novel-for", "none", keeps_solved=False)
SOLVED_BY = ModelGate("solved-by", "Full", keeps_solved=True)


def record_gate(
    gate: ModelGate,
    model: ChatModel,
    suite: Suite,
    tasks: Sequence[Task],
    sandbox: Sandbox,
    concurrency: int = 16,
    progress: Progress = quietly,
) -> list[str]:
    """Put `tasks` through a gate, write its split, and return the ids of those that passed.

    What an earlier call listed of other tasks stays. A fault raises, and nothing is written.
    """
    suite, agent = writable_suite(suite, None), load_agent("direct")

    def answer(task: Task, sample: int) -> History:
        rules = {"knowledge": gate.knowledge, "delivery": "oracle", "tools": ("submit",)}
        env = NovelAPIEnv(suite, task_id=task.id, sandbox=sandbox, **rules)  # type: ignore[arg-type]
        begin(env)
        history = (
            env.history if env.done else play(env, agent, remembering(model, sample, default_temperature=TEMPERATURE))
        )
        if history.status == "error" or history.stop_reason == "agent_error":
            raise Fault(f"{task.id} got no verdict: {history.evidence} The same command goes on from here.")
        return history

    def solves(task: Task) -> tuple[str, bool | None]:
        """None if it may be only the token limit that kept the model from solving it."""
        was_cut_off = False
        for history in (answer(task, sample) for sample in range(SAMPLES)):
            if history.status == "pass":
                return task.id, True
            was_cut_off |= history.stop_reason == "max_tokens"
        return task.id, None if was_cut_off else False

    cut_off = []
    name, verdicts = gate.split(model), {}
    try:
        (suite.folder / "splits").mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't write to {suite.folder}: {error.strerror}. Copy the suite with --out.") from None
    with progress(name, len(tasks)) as advance:
        for task_id, solved in map_as_done(solves, tasks, concurrency):
            verdicts[task_id] = solved == gate.keeps_solved
            if solved is None:
                cut_off.append(task_id)
            advance(f"{sum(verdicts.values())} listed")
    if cut_off:
        logging.getLogger(__name__).warning(
            "%s lists none of the %d tasks, such as %s, where a token limit cut off a reply. Raise --max-tokens.",
            name,
            len(cut_off),
            min(cut_off),
        )
    earlier = load_suite(suite.folder).splits.get(name, frozenset())
    write_splits(suite.folder, {name: [each for each in suite.tasks if verdicts.get(each, each in earlier)]})
    return [task.id for task in tasks if verdicts[task.id]]
