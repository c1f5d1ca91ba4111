"""The `direct` agent: one answer to the prompt. Where more submissions are allowed, it answers their feedback."""

from typing import Any

from langchain_core.messages import HumanMessage
from langgraph.graph import END, START, StateGraph

from apigym.agents.episode import Episode
from apigym.agents.graphs import State, run_graph


def direct(episode: Episode) -> None:
    if episode.rules.submissions == 1:
        # The graph would run its one node once, and starting it takes a sixth of such an episode's CPU time.
        _answer({"episode": episode, "messages": []})
    else:
        run_graph(_GRAPH, episode)


def _answer(state: State) -> dict[str, Any]:
    episode = state["episode"]
    reply = episode.model.invoke([HumanMessage(episode.one_shot_prompt()), *state["messages"]])
    return {"messages": [reply, HumanMessage(episode.call("submit", code=reply.text))]}


_GRAPH = (
    StateGraph(State)
    .add_node("answer", _answer)
    .add_edge(START, "answer")
    .add_conditional_edges("answer", lambda state: END if state["episode"].done else "answer")
    .compile()
)
