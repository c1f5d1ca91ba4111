"""The commands in the README and the docs. Each is parsed as it is written, and then run at a size that a test allows.

A loopback server stands in for hosted models, a random model for local ones, and made-up libraries for real ones.
"""

import json
import re
import shutil
import uuid
from itertools import pairwise
from pathlib import Path

import pytest
import typer
import yaml

from apigym.cli.app import app
from apigym.tasks import load_suite
from inline import apigym
from manual import ROOT, WRITTEN, commands, name_of, snippets
from model_server import model_server
from starter import fenced
from tiny import write_wheel
from tiny_model import write_model

SUPPORT = ROOT / "tests/support"
# What needs a client, a checkout or an installed plug-in is run by the tests of that feature.
ELSEWHERE = re.compile(r"serve |import |grade (gitchameleon|novelapibench)|run in-house|verify benchmarks|\w+ recent@")
DROPPED = {"--executor", "--sandbox", "--image", "--limit", "--steps", "--max-tokens", "--cutoff", "--old", "--new"}
SMALL = {
    "adapt": "--steps 1 --max-tokens 4 --difficulty easy",
    "demo": "--limit 1",
    "run": "--limit 2 --max-tokens 4",
    "train": "--limit 2 --steps 1",
    "vary": "--limit 1",
    "verify": "--limit 2",
}
EARLIER_RUN = "run starter --model openai/gpt-6-sol --knowledge none --knowledge S --limit 2"
# A writer's replies are cached by its name, so the scripted model mustn't go by a real one.
SCRIPTED = f"scripted-{uuid.uuid4().hex}"


def pages(*programs, but=None):
    using = [page for page in WRITTEN if any(each[0] in programs for each in commands(page.read_text()))]
    return [pytest.param(page.read_text(), id=name_of(page)) for page in using if name_of(page) != but]


@pytest.mark.parametrize("text", pages("apigym"))
def test_commands_parse_as_written(text):
    root = typer.main.get_command(app)
    for _, *arguments in (each for each in commands(text) if each[0] == "apigym"):
        command = root
        while hasattr(command, "commands"):
            command = command.commands[arguments.pop(0)]
        assert command.make_context(command.name, arguments).args == []


@pytest.mark.parametrize("text", pages("make", "python"))
def test_scripts_their_flags_and_make_targets_exist(text):
    for program, *arguments in commands(text):
        if program == "make":
            assert f"\n{arguments[0]}:" in (ROOT / "Makefile").read_text()
        # tests/integrations/inside_verl.py runs verl's command.
        elif program == "python" and "verl.trainer.main_ppo" not in arguments:
            source = "".join((ROOT / each).read_text() for each in arguments if each.endswith(".py"))
            assert [each for each in arguments if each.startswith("--") and f'"{each}"' not in source] == []


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand-ins")
    write_model(folder / "model", layers=4, hidden=64)
    for name in ("kiln", "loom"):
        for version, source in yaml.safe_load((SUPPORT / f"{name}.yaml").read_text()).items():
            write_wheel(folder / name, name, version, source)
    execute(shrunk(["build", "kiln", "--max-apis", "5", "--per-api", "2", "--out", str(folder / "core")], folder))
    return folder


def shrunk(arguments, stand_ins):
    command = arguments[0]
    kept = [command, *(each for before, each in pairwise(arguments) if not DROPPED & {before, each})]
    if command in ("build", "discover"):
        old, new = sorted((stand_ins / ("loom" if "changed" in arguments else "kiln")).iterdir())
        kept[1:2] = [str(new)] if "--whole" in arguments else [str(new), "--old", str(old)]
    if command == "build" and "--writer" in kept:
        kept += ["--max-tried", "2", "--repairs", "0"] * ("changed" not in kept)
    if command == "demo" and "--model" not in kept:
        kept += ["--model", "MODEL"]
    if command == "train" and kept[1] == "grpo":
        kept += ["--samples", "2", "--max-tokens", "4"]
    kept = [re.sub(r"^hf:(?!models/).*", f"hf:{stand_ins / 'model'}", each) for each in kept]
    return [re.sub("^MODEL$", "openai/gpt-6-sol", each) for each in kept] + SMALL.get(command, "").split()


def provide(arguments, url):
    """Make what a command takes the reader to have already: answers, earlier runs, a folder of code."""
    if arguments[0] == "grade":
        task = next(iter(load_suite(arguments[1]).tasks.values()))
        Path(arguments[2]).write_text(json.dumps({"task_id": task.id, "answer": task.reference}))
    for before, each in pairwise(arguments):
        if before == "--examples":
            Path(each).mkdir(parents=True, exist_ok=True)
            Path(each, "main.py").write_text("import loom")
        elif before != "--out" and each.startswith("runs/") and not Path(each).exists():
            execute([*EARLIER_RUN.split(), "--out", each], url)


def execute(arguments, url=None, typed=""):
    if any(each.startswith("openai/") for each in arguments):
        arguments = [*(each.replace("gpt-6", SCRIPTED) for each in arguments), "--api-base", url]
    result = apigym(*arguments, stdin=typed.encode())
    assert result.code == 0, (arguments, result.err)


def typed_in(text):
    """What a page has the reader type in `apigym play`."""
    return next((each for each in snippets(text, "text") if re.search("^submit ", each, re.MULTILINE)), "quit\n")


def reply(request):
    """It rewords a task by saying it backwards. The large model solves tasks given knowledge, the small one none."""
    asked = "\n\n".join(str(message["content"]) for message in request["messages"])
    if asked.startswith("Reword"):
        return " ".join(reversed(asked.split("\n\n")[1].split()))
    tasks = [task for suite in ("starter", "core") for task in load_suite(suite).tasks.values()]
    known = [task.reference for task in tasks if task.description.strip() in asked and task.api in asked]
    return fenced(known[0] if known and not request["model"].endswith("luna") else "result = None")


# The commands behind the measured figures take up to an hour, and are only parsed.
@pytest.mark.slow
@pytest.mark.parametrize("text", pages("apigym", but="results"))
def test_commands_succeed_in_their_order(text, stand_ins, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A folder comes before the shipped suite of its name.
    for name in ("core", "frontier"):
        shutil.copytree(stand_ins / "core", name)
    Path("examples").symlink_to(ROOT / "examples")
    for code in snippets(text, "python"):
        if named := re.match(r"# (\w+\.py)\n", code):
            Path(named[1]).write_text(code)
    with model_server(reply) as server:
        for program, *arguments in commands(text):
            if program == "apigym" and not ELSEWHERE.match(" ".join(arguments)):
                provide(arguments, server.url)
                execute(shrunk(arguments, stand_ins), server.url, typed_in(text))


def test_the_tutorial_s_episode_ends_as_it_says():
    text = (ROOT / "docs/tutorial.md").read_text()
    (command,) = (each[1:] for each in commands(text) if each[:2] == ["apigym", "play"])
    for typed, label in ((typed_in(text), "WrongParam"), (typed_in(text).replace("axis=0", "axis=-1"), "Pass")):
        (episode,) = apigym(*command, "--retriever", "bm25", "--json", stdin=typed.encode()).records
        assert [(turn["tool"], turn["error"]) for turn in episode["turns"]] == [
            ("search", None),
            ("read", None),
            ("submit", None),
        ]
        assert episode["label"] == label
