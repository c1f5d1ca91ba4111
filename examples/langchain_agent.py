"""LangChain's ready-made LangGraph agent, with the episode's model and tools as they are.

pip install langchain
apigym run starter --agent examples/langchain_agent.py:agent --model NAME --out RUN
"""

from langchain.agents import create_agent

from apigym.agents import Episode


def agent(episode: Episode) -> None:
    graph = create_agent(episode.model, episode.tools, system_prompt="Finish by calling the submit tool.")
    for state in graph.stream({"messages": [{"role": "user", "content": episode.prompt}]}, stream_mode="values"):
        last = state["messages"][-1]
        if episode.done:
            return
    # The model answered in text, which submits any code block in it.
    episode.step(last.text)
