"""An agent in plain Python: apigym run starter --agent examples/plain_agent.py:agent --model NAME --out RUN"""

from apigym.agents import Episode


def agent(episode: Episode) -> None:
    """Look up the task once, and then let the model act until the episode ends."""
    hits = episode.call("search", query=episode.query)
    messages = [("user", f"{episode.prompt}\n\nA first search found:\n{hits}")]
    while not episode.done:
        action = episode.model.invoke(messages).text
        messages += [("assistant", action), ("user", episode.step(action))]
