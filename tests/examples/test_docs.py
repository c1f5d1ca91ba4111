"""The Python in the README and the docs runs, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from apigym.experiments import Experiment, run_experiment

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SNIPPETS = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"^```python\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE))
    # A block with no import is a fragment, such as an answer to a task.
    if re.search(r"^(import gymnasium|from apigym)", code, re.MULTILINE)
]


@pytest.mark.parametrize("code", SNIPPETS)
def test_a_snippet_runs_and_its_assertions_hold(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for run in set(re.findall(r'"(runs/\w+)"', code)):
        Path("agent.py").write_text("def agent(episode): episode.call('submit', code='result = None')")
        arms = [{"agent": "agent.py:agent", "knowledge": "none"}]
        run_experiment(Experiment(suite="starter", select={"limit": 2}, arms=arms), run)
    exec(code, {"__name__": "__main__"})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^):\s]+)\)", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []
