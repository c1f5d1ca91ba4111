"""What the built-in LangGraph agents share."""

import operator
from typing import Annotated, Any, TypedDict

from langchain_core.messages import BaseMessage, HumanMessage

from apigym.agents.episode import Episode
from apigym.envs.toolbox import TOOLS

_MOST_NODES_PER_STEP = 3


class State(TypedDict):
    episode: Episode
    messages: Annotated[list[BaseMessage], operator.add]


def code_prompt(episode: Episode, knowledge: str = "") -> BaseMessage:
    """For a graph that calls the built-in tools itself. Only the model can know when to call a user's."""
    return HumanMessage(
        episode.one_shot_prompt(knowledge, [name for name in episode.rules.offered if name not in TOOLS])
    )


def ask_for_code(episode: Episode, messages: list[BaseMessage]) -> list[BaseMessage]:
    """The messages that follow: any calls of a user's tools with their results, and last the model's answer."""
    new: list[BaseMessage] = [episode.model.invoke(messages)]
    while set(episode.rules.offered) - set(TOOLS) and episode.is_tool_call(new[-1].text):
        new.append(HumanMessage(episode.step(new[-1].text)))
        if episode.done:
            break
        new.append(episode.model.invoke([*messages, *new]))
    return new


def run_graph(graph: Any, episode: Episode, **state: Any) -> None:
    """LangGraph's own limit on steps differs between its releases, so the episode's budget sets it."""
    limit = _MOST_NODES_PER_STEP * (episode.rules.max_steps + 2)
    graph.invoke({"episode": episode, "messages": [], **state}, {"recursion_limit": limit})
