"""The Gymnasium environment, registered as `apigym.envs:NovelAPI-v0`, and its rewards."""

import gymnasium

from apigym.envs.actions import BadAction
from apigym.envs.chat import Chat
from apigym.envs.environment import NovelAPIEnv
from apigym.envs.metrics import episode_metrics
from apigym.envs.rewards import BatchReward, binary, shaped
from apigym.envs.rules import Rules

gymnasium.register("NovelAPI-v0", entry_point="apigym.envs:NovelAPIEnv")

__all__ = ["BadAction", "BatchReward", "Chat", "NovelAPIEnv", "Rules", "binary", "episode_metrics", "shaped"]
