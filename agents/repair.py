"""The `repair` agent: search, draft, run, fix, submit. The graph calls the tools, so the model only writes code."""

import re
from typing import Any

from langchain_core.messages import HumanMessage
from langgraph.graph import END, START, StateGraph

from apigym.agents.episode import Episode
from apigym.agents.graphs import State, ask_for_code, code_prompt, run_graph
from apigym.templates import renderer

_render = renderer(__file__)

_PAGES = 2
_MOST_FIXES = 2
_FAILED = re.compile(
    r"^(Traceback \(most recent call last\)|\w*(SyntaxError|IndentationError): |Stopped: )", re.MULTILINE
)


class _Draft(State, total=False):
    reply: str
    code: str
    previous: str
    problem: str
    fixes: int


def repair(episode: Episode) -> None:
    run_graph(_GRAPH, episode)


def _search(state: _Draft) -> dict[str, Any]:
    """Read the best hits, keeping a step to run the draft and one to submit it."""
    episode, pages = state["episode"], []
    if "search" in episode.rules.offered and episode.steps_left > 1:
        pages = [episode.call("search", query=episode.query)]
        found = len(re.findall(r"^\[\d+\] ", pages[0], re.MULTILINE))
        wanted = min(_PAGES, found, episode.steps_left - 2) if "read" in episode.rules.offered else 0
        pages = [episode.call("read", api=str(number)) for number in range(wanted, 0, -1)] or pages
    return {"messages": [code_prompt(episode, "\n\n".join(pages))], "code": "", "fixes": -1}


def _write(state: _Draft) -> dict[str, Any]:
    new = ask_for_code(state["episode"], state["messages"])
    return {
        "messages": new,
        "reply": new[-1].text,
        "code": state["episode"].code_of(new[-1].text),
        "previous": state["code"],
        "fixes": state["fixes"] + 1,
    }


def _run(state: _Draft) -> dict[str, Any]:
    """Where the task asks for a `result`, showing it also finds a draft that never sets it."""
    episode = state["episode"]
    output = episode.call("run", code=state["code"] + ("\nprint(result)" if "`result`" in episode.query else ""))
    problem = output if _FAILED.search(output) else ""
    return {"problem": problem, "messages": [HumanMessage(_render("fix", problem=problem))] if problem else []}


def _submit(state: _Draft) -> dict[str, Any]:
    feedback = state["episode"].call("submit", code=state["reply"])
    return {"messages": [HumanMessage(_render("fix", problem=feedback))], "fixes": -1}


def _after_writing(state: _Draft) -> str:
    """Running is pointless if the model repeated itself, or if no fix could follow."""
    episode = state["episode"]
    worth_running = state["code"] != state["previous"] and state["fixes"] < _MOST_FIXES
    return "run" if "run" in episode.rules.offered and episode.steps_left > 1 and worth_running else "submit"


_GRAPH = (
    StateGraph(_Draft)
    .add_node("search", _search)
    .add_node("write", _write)
    .add_node("run", _run)
    .add_node("submit", _submit)
    .add_edge(START, "search")
    .add_conditional_edges("search", lambda state: END if state["episode"].done else "write")
    .add_conditional_edges("write", _after_writing)
    .add_conditional_edges(
        "run", lambda state: END if state["episode"].done else "write" if state["problem"] else "submit"
    )
    .add_conditional_edges("submit", lambda state: END if state["episode"].done else "write")
    .compile()
)
