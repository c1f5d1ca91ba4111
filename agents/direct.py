"""The `direct` agent: one answer to the prompt. Where more submissions are allowed, it answers their feedback."""

from typing import Any

from langchain_core.messages import HumanMessage
from langgraph.graph import END, START, StateGraph

from apigym.agents.episode import Episode
from apigym.agents.graphs import State, ask_for_code, code_prompt, run_graph


def direct(episode: Episode) -> None:
    run_graph(_GRAPH, episode)


def _answer(state: State) -> dict[str, Any]:
    episode = state["episode"]
    new = ask_for_code(episode, [code_prompt(episode), *state["messages"]])
    return {"messages": [*new, HumanMessage(episode.call("submit", code=new[-1].text))]}


_GRAPH = (
    StateGraph(State)
    .add_node("answer", _answer)
    .add_edge(START, "answer")
    .add_conditional_edges("answer", lambda state: END if state["episode"].done else "answer")
    .compile()
)
