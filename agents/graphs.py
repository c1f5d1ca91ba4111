"""What the built-in LangGraph agents share."""

import operator
from typing import Annotated, Any, TypedDict

from langchain_core.messages import BaseMessage

from apigym.agents.episode import Episode

_MOST_NODES_PER_STEP = 3


class State(TypedDict):
    episode: Episode
    messages: Annotated[list[BaseMessage], operator.add]


def run_graph(graph: Any, episode: Episode) -> None:
    """LangGraph's own limit on steps differs between its releases, so the episode's budget sets it."""
    limit = _MOST_NODES_PER_STEP * (episode.rules.max_steps + 2)
    graph.invoke({"episode": episode, "messages": []}, {"recursion_limit": limit})
