"""The `planner` agent: plan sub-queries, search for each, read the best result, write, and check by running.

The graph calls the tools, so any chat model can play it. It is the reference for studies of retrieval.
"""

import re
from typing import Any

from langgraph.graph import END, START, StateGraph

from apigym.agents.drafting import Draft, add_drafting
from apigym.agents.episode import Episode
from apigym.agents.graphs import code_prompt, run_graph
from apigym.grading.replies.reasoning import after_reasoning
from apigym.retrieval.wrappers import queries_in
from apigym.templates import renderer

_render = renderer(__file__)

_RESULT = re.compile(r"^\[(\d+)\] ", re.MULTILINE)
_LACKS_A_NAME = re.compile(r"module '([\w.]+)' has no|'(\w+)' object has no|cannot import name '\w+' from '([\w.]+)'")
_REJECTS_A_CALL = re.compile(r"TypeError: (?:\w+\.)*(\w+)\(\)")
# One step to run the draft, and one to submit it.
_KEPT_STEPS = 2


class _Plan(Draft, total=False):
    most: int
    chooses: bool
    queries: list[str]
    results: str
    pages: list[str]
    headings: list[str]


def planner(episode: Episode, queries: int = 4, choose: bool = True) -> None:
    """It plans up to `queries` searches. With `choose` the model picks what to read, or else it is the first."""
    run_graph(_GRAPH, episode, most=queries, chooses=choose, pages=[], queries=[])


def _plan(state: _Plan) -> dict[str, Any]:
    """Where it is on offer, the list of changes comes first, since it may name what no query would find."""
    episode, pages = state["episode"], []
    if "list_changes" in episode.rules.offered and _searches_left(episode) > 1:
        pages = [episode.call("list_changes")]
    if "search" not in episode.rules.offered or not (count := min(state["most"], _searches_left(episode))):
        return {"pages": pages}
    planned = queries_in(episode.model.invoke(_render("plan", query=episode.query, count=count)).text)
    # The task's own words make the last query, in case the plan is poor.
    return {"pages": pages, "queries": [*planned[: max(1, count - 1)], episode.query][:count]}


def _search(state: _Plan) -> dict[str, Any]:
    return {"results": state["episode"].call("search", query=state["queries"][0])}


def _read(state: _Plan) -> dict[str, Any]:
    episode, page, (query, *rest) = state["episode"], state["results"], state["queries"]
    numbers, read = _RESULT.findall(page), state.get("headings", [])
    if numbers and "read" in episode.rules.offered and episode.steps_left > _KEPT_STEPS:
        asks = state["chooses"] and len(numbers) > 1
        reply = episode.model.invoke(_render("choose", query=query, results=page)).text if asks else ""
        chosen = [each for each in re.findall(r"\d+", after_reasoning(reply)) if each in numbers]
        number = [*chosen, *numbers][0]
        # Several queries may lead to one result.
        if (heading := page.partition(f"[{number}] ")[2].partition("\n")[0]) in read:
            return {"queries": rest}
        page, read = episode.call("read", api=number), [*read, heading]
    return {"queries": rest, "headings": read, "pages": list(dict.fromkeys([*state["pages"], page]))}


def _gather(state: _Plan) -> dict[str, Any]:
    return {"messages": [code_prompt(state["episode"], "\n\n".join(state["pages"]))], "code": "", "fixes": -1}


def _look_into(state: _Plan) -> dict[str, Any]:
    """A draft that crashed shows what else must be looked up."""
    episode = state["episode"]
    if "search" not in episode.rules.offered or not _searches_left(episode):
        return {}
    error, offered = state["problem"].splitlines()[-1], episode.rules.offered
    if "list_members" in offered and (holder := _LACKS_A_NAME.search(error)):
        results = episode.call("list_members", path=holder[1] or holder[2] or holder[3])
    elif "grep" in offered and (callee := _REJECTS_A_CALL.search(error)):
        results = episode.call("grep", text=callee[1])
    else:
        results = episode.call("search", query=error)
    return {"advice": f"Looking that error up gave:\n\n{results}"}


def _searches_left(episode: Episode) -> int:
    return max(0, min(episode.searches_left, episode.steps_left - _KEPT_STEPS))


def _next(state: _Plan) -> str:
    episode = state["episode"]
    return END if episode.done else "search" if state["queries"] and _searches_left(episode) else "gather"


_GRAPH = (
    add_drafting(StateGraph(_Plan), after_a_crash="look_into")
    .add_node("plan", _plan)
    .add_node("search", _search)
    .add_node("read", _read)
    .add_node("gather", _gather)
    .add_node("look_into", _look_into)
    .add_edge(START, "plan")
    .add_conditional_edges("plan", _next)
    .add_conditional_edges("search", lambda state: END if state["episode"].done else "read")
    .add_conditional_edges("read", _next)
    .add_edge("gather", "write")
    .add_conditional_edges("look_into", lambda state: END if state["episode"].done else "write")
    .compile()
)
