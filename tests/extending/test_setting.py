"""A new field, and no other edit, gives flags, a key in experiment files, a training setting and a report's names."""

import json
import subprocess
import sys
from typing import Annotated

import pytest
from pydantic import BaseModel, Field

from apigym import InputError
from apigym.cli.flags import Flags, add_command
from apigym.envs import Rules
from apigym.experiments import Arm, load_run
from apigym.training.settings import settings_for
from inline import apigym
from starter import RIGHT, TASK

# It adds the line to the source of `Rules` as that is imported, and then runs the real commands.
WITH_A_NEW_FIELD = '''
import contextlib, json, sys
from importlib.machinery import SourceFileLoader

FIELD = """    hints: Annotated[int, Trait.STEPS] = Field(0, ge=0, description="Hints that an agent may ask for.")\\n"""
usual = SourceFileLoader.get_code

def get_code(loader, name):
    if name != "apigym.envs.rules":
        return usual(loader, name)
    return compile(loader.get_source(name).replace("    noise:", FIELD + "    noise:"), loader.path, "exec")

SourceFileLoader.get_code = get_code
from apigym.cli import main

for arguments in json.loads(sys.argv[1]):
    sys.argv = ["apigym", *arguments.split()]
    with contextlib.suppress(SystemExit):
        main()

from apigym.training.settings import settings_for

settings = settings_for("grpo", delivery="agentic", hints=2)
print("trained with", settings.rules["hints"], settings.stored()["hints"])
'''


def test_a_new_rule_needs_no_other_edit(tmp_path):
    (tmp_path / "mine.py").write_text(f"def agent(episode): episode.call('submit', code={RIGHT!r})")
    (tmp_path / "plan.yaml").write_text("suite: starter\narms:\n- {agent: 'mine.py:agent', hints: [1, 2]}")
    shared = f"--task {TASK} --knowledge none"
    commands = [
        *(f"{command} --help" for command in ("run", "serve mcp", "serve openenv", "train", "adapt")),
        f"run starter --agent mine.py:agent --hints 1 --hints 2 {shared} --out flags",
        f"run plan.yaml {shared} --out file",
        f"run plan.yaml {shared} --hints -1 --out bad",
        "report file",
    ]
    done = subprocess.run(
        [sys.executable, "-c", WITH_A_NEW_FIELD, json.dumps(commands)], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.count("--hints") == 5, done.stderr
    assert " ".join(done.stdout.split()).count("Hints that an agent may ask for.") == 5
    for run in ("flags", "file"):
        assert [arm["hints"] for arm in json.loads((tmp_path / run / "manifest.json").read_text())["arms"]] == [1, 2]
    assert "Bad hints -1" in done.stderr
    assert all(f"hints={count}" in (tmp_path / "file/report/report.md").read_text() for count in (1, 2))
    assert "trained with 2 2" in done.stdout


def test_each_type_of_field_has_its_form_of_flag():
    import typer

    class Toy(BaseModel):
        count: int = 3
        names: tuple[str, ...] = ()
        loud: bool = True
        extra: dict[str, int] = Field({})
        rate: Annotated[float, Field(gt=0)] | None = None

    class ToyFlags(Flags):
        topic = "Toys"
        fields = staticmethod(lambda: Toy.model_fields)

    def play(toy: ToyFlags):
        given.append(Toy(**toy))

    given, app = [], typer.Typer()
    add_command(app, play)
    app(["--count", "0", "--names", "a", "--names", "b", "--no-loud", "--extra", '{"x": 1}'], standalone_mode=False)
    app([], standalone_mode=False)
    assert given == [Toy(count=0, names=("a", "b"), loud=False, extra={"x": 1}), Toy()]
    with pytest.raises(typer.BadParameter, match="not valid JSON"):
        app(["--extra", "x=1"], standalone_mode=False)


def test_every_setting_of_an_arm_is_a_described_flag_under_a_topic():
    shown = apigym("run", "--help").out
    assert all(f"--{name.replace('_', '-')} " in shown for name in Arm.model_fields)
    assert [name for name, field in Arm.model_fields.items() if not field.description] == []
    places = [shown.index(text) for text in ("Which tasks:", "--difficulty", "Where code runs:", "--workers")]
    assert places == sorted(places)


def test_switches_and_lists_reach_the_run(tmp_path):
    (tmp_path / "mine.py").write_text("def agent(episode): ...")
    flags = "--knowledge none --noise --no-tool-feedback --tools run,submit --hidden-apis numpy.sum --stop a --stop b"
    apigym(
        "run",
        "starter",
        "--task",
        TASK,
        "--agent",
        f"{tmp_path}/mine.py:agent",
        *flags.split(),
        "--out",
        tmp_path / "r",
    )
    (arm,) = load_run(tmp_path / "r").manifest.arms
    assert (arm.noise, arm.tool_feedback, arm.tools) == (True, False, ("run", "submit"))
    assert (arm.hidden_apis, arm.stop) == (("numpy.sum",), ("a", "b"))


def test_agentic_grpo_takes_the_environments_rules():
    given = {"max_steps": 4, "retriever": "bm25", "tool_feedback": False}
    settings = settings_for("grpo", delivery="agentic", **given)
    assert Rules(**settings.rules) == Rules(knowledge_tokens=500, **given)
    assert given.items() <= settings.stored().items()


@pytest.mark.parametrize(
    ("method", "given", "message"),
    [
        ("grpo", {"max_steps": 4}, "--delivery agentic"),
        ("dpo", {"max_steps": 4}, "is for sft, grpo"),
        ("sft", {"retriever": "bm25"}, "needs a search"),
        ("grpo", {"delivery": "agentic", "max_steps": 0}, "Bad max_steps"),
        ("memit", {"radius": 1}, "is for grace"),
        ("memit", {"caution": 0}, "Bad caution"),
    ],
)
def test_a_setting_that_would_not_be_in_force_is_refused(method, given, message):
    with pytest.raises(InputError, match=message):
        settings_for(method, **given)


def test_a_commands_help_loads_no_model_client():
    program = """
import contextlib, sys
from apigym.cli.app import app
for command in ("run", "train", "adapt", "export", "search", "build", "verify"):
    with contextlib.suppress(SystemExit):
        app([command, "--help"])
print(*sys.modules, file=sys.stderr)
"""
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr.split()
    assert "apigym.training.settings" in modules
    assert not {"torch", "litellm", "langchain_core", "langgraph", "docker", "scipy", "faiss"} & set(modules)
