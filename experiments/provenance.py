"""Get a run's environments ready, and describe everything that its results depend on."""

import dataclasses
import logging
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import apigym
from apigym import agents, envs, retrieval
from apigym.agents.models.replies import weights_digest
from apigym.agents.models.weights import read_training
from apigym.agents.play import BUILT_IN
from apigym.cache import digest, source_digest
from apigym.envs.library import base_for
from apigym.envs.toolbox import SEARCHES, TOOLS, load_tools
from apigym.experiments.experiment import Arm
from apigym.experiments.store import Manifest, today
from apigym.experiments.user_code import plugin_digest, tool_digest
from apigym.grading.kinds import Script, Use
from apigym.grading.kinds.registry import kind_of
from apigym.plugins import name_of, source_file
from apigym.retrieval.wrappers import NoModel
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task
from apigym.tasks.index import tasks_digest
from apigym.tasks.suite import knowledge_of, shipped_suites


def prepare(suite: Suite, tasks: Sequence[Task], arms: Sequence[Arm], samples: int, sandbox: Sandbox) -> Manifest:
    """Build what the tasks need, so that a bad pin or plug-in stops the run before any episode is scored."""
    names = sorted({task.environment for task in tasks})
    indexes: dict[str, str] = {}
    for name in names:
        sandbox.prepare(suite.spec(name))
        for arm in (arm for arm in arms if arm.condition):
            base = base_for(arm, suite, name, sandbox)
            if arm.delivery == "retrieved" or set(SEARCHES) & set(arm.offered):
                # A retriever that asks the run's model gets it only in an episode, which pays for it.
                with suppress(*([NoModel] if arm.model else [])):
                    base.search(name, 1)
            indexes[_index_name(name, arm, base.settings.written)] = base.digest
    templates = [Path(str(package.__file__)).with_name("templates") for package in (agents, envs, retrieval)]
    templates += dict.fromkeys(kind.template.parent for kind in (Use(), Script(), *map(kind_of, tasks)))
    files = sorted({file for arm in arms if (file := source_file(arm.agent))})
    tools = {arm.name: load_tools(arm).values() for arm in arms if set(arm.tools or ()) - set(TOOLS)}
    plugins = {("agent", arm.agent) for arm in arms if arm.agent not in BUILT_IN}
    plugins |= {
        (what, name_of(getattr(arm, what) or "")) for arm in arms if arm.condition for what in ("retriever", "embedder")
    }
    models = sorted({arm.model for arm in arms if arm.model})
    digests = {
        "suite": _suite_digest(suite, names),
        "prompts": source_digest(*templates),
        **{f"lock of {name}": sandbox.lock(suite.spec(name)).key for name in names},
        **{f"changes of {name}": release.digest for name in names if (release := suite.spec(name).invented)},
        **{f"index of {name}": value for name, value in indexes.items()},
        **{f"agent file {file.name}": source_digest(file) for file in files},
        **{f"{what} {name}": found for what, name in sorted(plugins) if (found := _code_or_weights(what, name))},
        **{
            f"tools of {arm}": digest([tool_digest(tool) for tool in each if not tool.is_built_in])
            for arm, each in tools.items()
        },
        **{f"model {name}": found for name in models if (found := weights_digest(name))},
    }
    if sandbox.backend == "docker":
        digests["image"] = digest(sandbox.image)
    is_shipped = suite.name in shipped_suites() and suite.folder.parent.name == "suites"
    return Manifest(
        apigym=apigym.__version__,
        date=today(),
        suite=suite.name,
        source=suite.name if is_shipped else str(suite.folder),
        environments={name: suite.environments[name] for name in names},
        arms=list(arms),
        samples=samples,
        sandbox={"backend": sandbox.backend, **dataclasses.asdict(sandbox.limits)},
        tools={arm: [tool.schema for tool in each] for arm, each in tools.items()},
        digests=digests,
    )


def _index_name(environment: str, arm: Arm, written: bool) -> str:
    plugins = (name_of(each) for each in (arm.retriever, arm.embedder) if each)
    corpus = ["+".join(arm.corpus)] if arm.corpus != Arm().corpus else []
    return " ".join([environment, arm.scope, *plugins, *corpus, *([] if written else ["unaided"])])


def _code_or_weights(what: str, name: str) -> str | None:
    """An embedder may be a folder of weights, which can be trained again under its name."""
    return plugin_digest(name, what) or (weights_digest(f"hf:{name}") if what == "embedder" and name else None)


def _suite_digest(suite: Suite, environments: Sequence[str]) -> str:
    """Of these environments alone: a suite may gain other libraries, as a recipe does, while a run is stopped."""
    packages = {suite.environments[name].library.partition(".")[0] for name in environments}
    knowledge = [entry.model_dump(mode="json") for entry in knowledge_of(suite, packages)]
    return digest(tasks_digest(suite.tasks, environments), knowledge)


def warn_of_training(tasks: Sequence[Task], arms: Sequence[Arm]) -> None:
    """Say if a model that `apigym train` made has learnt from these tasks, in any release."""
    for model in sorted({arm.model for arm in arms if arm.model and arm.model.startswith("hf:")}):
        if record := read_training(os.path.expanduser(model.removeprefix("hf:"))):
            # An invented task's id is its source's, followed by its release.
            learnt = {re.sub(r"-r\d+$", "", each) for each in (*record.tasks, *record.earlier_tasks)}
            if seen := [task.id for task in tasks if (task.invented_from or task.id) in learnt]:
                message = "Warning: %s was trained on %d of these %d tasks, such as %s. Score it on a held-out split."
                logging.getLogger(__name__).warning(message, model, len(seen), len(tasks), seen[0])
