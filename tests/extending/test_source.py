"""The source of tasks that docs/extending.md shows, as a user's file."""

import json
import re
import uuid

import pytest

from apigym.generation import Reason
from apigym.tasks import load_suite
from built_suites import kiln  # noqa: F401
from inline import apigym
from manual import ROOT

SECTION = (ROOT / "docs/extending.md").read_text().partition("## A source of tasks")[2]
TOY = re.search(r"```python\n(.*?)```", SECTION, re.DOTALL)[1]
COUNTED = """
import toy_words

class Counted(Lists):
    def candidates(self, target, build):
        with open(__file__ + ".asked", "a") as log:
            print(target.api.path, file=log)
        yield from super().candidates(target, build)
"""


@pytest.fixture
def build(kiln, tmp_path):  # noqa: F811
    def run(name, *apis):
        releases = kiln.new_pin.requirement, "--old", kiln.old_pin.requirement
        chosen = [f"--api=kiln.{api}" for api in apis]
        source = f"--source={tmp_path / 'lists.py'}:{name}"
        result = apigym("build", *releases, source, "--no-mine", *chosen, "--out", tmp_path / "suite", "--json")
        assert result.code == 0, result.err
        return result.records[0]

    return run


def test_a_source_s_candidates_are_gated_dated_split_and_counted(build, tmp_path):
    (tmp_path / "lists.py").write_text(TOY)
    funnel = build("Lists", "peaks", "motto", "Oven")
    suite = load_suite(tmp_path / "suite")
    [task] = suite.tasks.values()
    assert (task.api, task.release, suite.splits["train"]) == ("kiln.peaks", "2.0", {task.id})
    others = sum(each["api"].startswith("kiln.Oven") for each in funnel["losses"])
    assert others and (funnel["found"], funnel["dropped"]) == (
        2 + others,
        {Reason.NO_CALL: others, Reason.REFERENCE: 1},
    )
    assert json.loads((tmp_path / "suite/funnels/kiln.json").read_text()) == funnel


def test_its_tasks_are_cached_until_its_code_changes(build, tmp_path):
    code = f"{TOY}{COUNTED}# {uuid.uuid4()}\n"
    for text, words, asked in [(code, "", 1), (code, "", 1), (code + "MORE = 1", "", 2), (code, "WORD = 1", 3)]:
        (tmp_path / "lists.py").write_text(text)
        (tmp_path / "toy_words.py").write_text(words)
        assert build("Counted", "peaks")["tasks"] == 1
        assert len((tmp_path / "lists.py.asked").read_text().split()) == asked
