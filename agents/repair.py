"""The `repair` agent: search, draft, run, fix, submit. The graph calls the tools, so the model only writes code."""

import re
from typing import Any

from langgraph.graph import END, START, StateGraph

from apigym.agents.drafting import Draft, add_drafting
from apigym.agents.episode import Episode
from apigym.agents.graphs import code_prompt, run_graph


class _Reading(Draft, total=False):
    pages: int


def repair(episode: Episode, pages: int = 2) -> None:
    """It reads the first `pages` results of one search for the task's text."""
    run_graph(_GRAPH, episode, pages=pages)


def _search(state: _Reading) -> dict[str, Any]:
    """Read the best hits, keeping a step to run the draft and one to submit it."""
    episode, pages = state["episode"], []
    if "search" in episode.rules.offered and episode.steps_left > 1 and episode.searches_left:
        pages = [episode.call("search", query=episode.query)]
        found = len(re.findall(r"^\[\d+\] ", pages[0], re.MULTILINE))
        wanted = min(state["pages"], found, episode.steps_left - 2) if "read" in episode.rules.offered else 0
        pages = [episode.call("read", api=str(number)) for number in range(wanted, 0, -1)] or pages
    return {"messages": [code_prompt(episode, "\n\n".join(pages))], "code": "", "fixes": -1}


_GRAPH = (
    add_drafting(StateGraph(_Reading))
    .add_node("search", _search)
    .add_edge(START, "search")
    .add_conditional_edges("search", lambda state: END if state["episode"].done else "write")
    .compile()
)
