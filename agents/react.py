"""The `react` agent: the model chooses the tools, by native tool calls or in text."""

import json
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.graph import END, START, StateGraph

from apigym.agents.episode import Episode
from apigym.agents.graphs import State, run_graph


def react(episode: Episode) -> None:
    run_graph(_GRAPH, episode)


def _think(state: State) -> dict[str, Any]:
    episode = state["episode"]
    # The prompt explains how to call tools in text, which is all that other models get.
    native = episode.model.backend.native_tools and episode.rules.actions == "json"
    model = episode.model.bind_tools(episode.tools) if native else episode.model
    return {"messages": [model.invoke([HumanMessage(episode.prompt), *state["messages"]])]}


def _act(state: State) -> dict[str, Any]:
    episode, reply = state["episode"], state["messages"][-1]
    assert isinstance(reply, AIMessage)
    if not (calls := [*reply.tool_calls, *reply.invalid_tool_calls]):
        return {"messages": [HumanMessage(episode.step(reply.text))]}
    actions = [json.dumps({"name": call["name"], "arguments": call["args"]}, ensure_ascii=False) for call in calls]
    return {
        "messages": [
            ToolMessage(episode.step(action), tool_call_id=call["id"])
            for call, action in zip(calls, actions, strict=True)
        ]
    }


_GRAPH = (
    StateGraph(State)
    .add_node("think", _think)
    .add_node("act", _act)
    .add_edge(START, "think")
    .add_edge("think", "act")
    .add_conditional_edges("act", lambda state: END if state["episode"].done else "think")
    .compile()
)
