"""Model clients, the episode that an agent is given, and the built-in agents."""

from apigym.agents.episode import Episode
from apigym.agents.models.chat import ChatModel, load_model
from apigym.agents.play import load_agent, play
from apigym.agents.rollout import Rollout

__all__ = ["ChatModel", "Episode", "Rollout", "load_agent", "load_model", "play"]
