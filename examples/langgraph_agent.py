"""A LangGraph agent of your own: apigym run starter --agent examples/langgraph_agent.py:agent --model NAME --out RUN"""

from langchain_core.messages import HumanMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from apigym.agents import Episode


def agent(episode: Episode) -> None:
    """The graph is built for each episode, since the model and the tools belong to the episode."""
    model = episode.model.bind_tools(episode.tools)
    graph = StateGraph(MessagesState)
    graph.add_node("think", lambda state: {"messages": model.invoke(state["messages"])})
    graph.add_node("tools", ToolNode(episode.tools))
    graph.add_edge(START, "think")
    graph.add_conditional_edges("think", tools_condition)
    graph.add_edge("tools", "think")
    # apigym ends the graph when the episode is over, so LangGraph's own limit need only be out of the way.
    steps = 2 * episode.rules.max_steps + 2
    graph.compile().invoke({"messages": [HumanMessage(episode.prompt)]}, {"recursion_limit": steps})
