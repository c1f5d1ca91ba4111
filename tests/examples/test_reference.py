"""docs/api.md and docs/commands.md are what `make reference` would write, and leave nothing out."""

import re
import runpy
from pathlib import Path

import pytest

import surface
from manual import ROOT

API, COMMANDS = ROOT / "docs/api.md", ROOT / "docs/commands.md"


@pytest.mark.parametrize(("page", "maker"), [(API, "api_page"), (COMMANDS, "commands_page")], ids=["api", "commands"])
def test_the_page_is_current_in_any_terminal(page, maker, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ROOT / "docs/generate")
    monkeypatch.setenv("COLUMNS", "33")
    monkeypatch.chdir(tmp_path)
    text = runpy.run_path(str(ROOT / f"docs/generate/{maker}.py"))[maker]()
    assert text.splitlines() == page.read_text("utf-8").splitlines(), "Run `make reference`."
    assert [place for place in (ROOT, Path.home()) if f"{place}/" in text] == []


def test_every_promised_name_is_shown():
    text = API.read_text("utf-8").replace("`async ", "`")
    names = {re.split(r"[( ]", line)[0] for line in surface.recorded() if line.startswith("apigym.")}
    shown = {name for name in names if f"### `{name}`" in text}
    members = [name.rpartition(".") for name in names - shown]
    assert [owner + dot + name for owner, dot, name in members if owner not in shown or f"`{name}" not in text] == []


def test_every_promised_flag_is_under_its_command_or_a_group_that_it_links_to():
    sections = dict(each.partition("\n")[::2] for each in COMMANDS.read_text("utf-8").split("\n### ")[1:])
    for command, flag in re.findall(r"^\$ (apigym [\w ]+)\((-[\w-]+)\)$", "\n".join(surface.recorded()), re.MULTILINE):
        own = sections[f"`{command}`"]
        reachable = own + "".join(sections[title] for title in re.findall(r"\[([^]]+)\]\(#", own))
        assert re.search(f"`{flag}[ `]", reachable), (command, flag)
