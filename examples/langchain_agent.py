"""LangChain's ready-made LangGraph agent, with the episode's model and tools as they are.

pip install langchain
apigym run starter --agent examples/langchain_agent.py:agent --model NAME --out RUN
"""

from langchain.agents import create_agent
from langchain_core.messages import HumanMessage

from apigym.agents import Episode


def agent(episode: Episode) -> None:
    graph = create_agent(episode.model, episode.tools, system_prompt="Finish by calling the submit tool.")
    graph.invoke({"messages": [HumanMessage(episode.prompt)]})
