"""The nodes that `repair` and `planner` share: write a draft, run it, fix it, and submit it."""

import re
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage
from langgraph.graph import END, StateGraph

from apigym.agents.graphs import State, ask_for_code
from apigym.templates import renderer

_render = renderer(__file__)

_MOST_FIXES = 2
_FAILED = re.compile(
    r"^(Traceback \(most recent call last\)|\w*(SyntaxError|IndentationError): |Stopped: )", re.MULTILINE
)


class Draft(State, total=False):
    reply: str
    code: str
    previous: str
    problem: str
    advice: str
    fixes: int


def add_drafting(graph: StateGraph[Any], after_a_crash: str = "write") -> StateGraph[Any]:
    """Add the nodes, which begin at `write`. It needs the prompt in `messages`, an empty `code`, and `fixes` of -1."""
    return (
        graph.add_node("write", _write)
        .add_node("run", _run)
        .add_node("submit", _submit)
        .add_conditional_edges("write", _after_writing)
        .add_conditional_edges(
            "run", lambda state: END if state["episode"].done else after_a_crash if state["problem"] else "submit"
        )
        .add_conditional_edges("submit", lambda state: END if state["episode"].done else "write")
    )


def _write(state: Draft) -> dict[str, Any]:
    problem = "\n\n".join(filter(None, [state.get("problem"), state.get("advice")]))
    new: list[BaseMessage] = [HumanMessage(_render("fix", problem=problem))] if problem else []
    new += ask_for_code(state["episode"], [*state["messages"], *new])
    return {
        "messages": new,
        "reply": new[-1].text,
        "code": state["episode"].code_of(new[-1].text),
        "previous": state["code"],
        "fixes": state["fixes"] + 1,
    }


def _run(state: Draft) -> dict[str, Any]:
    """Where the task asks for a `result`, showing it also finds a draft that never sets it."""
    episode = state["episode"]
    output = episode.call("run", code=state["code"] + ("\nprint(result)" if "`result`" in episode.query else ""))
    return {"problem": output if _FAILED.search(output) else "", "advice": ""}


def _submit(state: Draft) -> dict[str, Any]:
    feedback = state["episode"].call("submit", code=state["reply"])
    return {"problem": feedback, "advice": "", "fixes": -1}


def _after_writing(state: Draft) -> str:
    """Running is pointless if the model repeated itself, or if no fix could follow."""
    episode = state["episode"]
    worth_running = state["code"] != state["previous"] and state["fixes"] < _MOST_FIXES
    return "run" if "run" in episode.rules.offered and episode.steps_left > 1 and worth_running else "submit"
