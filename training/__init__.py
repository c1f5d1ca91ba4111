"""Training data, fine-tuning, reinforcement learning, knowledge editing and the adaptation study."""

from typing import TYPE_CHECKING

from apigym.lazy import on_first_use

if TYPE_CHECKING:
    from apigym.training.curriculum import Curriculum
    from apigym.training.data import export
    from apigym.training.for_trainers import TrlReward, suite_dataset
    from apigym.training.start import train
    from apigym.training.study import run_study
    from apigym.training.tool_environment import environment_factory, log_episodes
else:
    __getattr__ = on_first_use(__name__, "curriculum", "data", "for_trainers", "start", "study", "tool_environment")

__all__ = [
    "Curriculum",
    "TrlReward",
    "environment_factory",
    "export",
    "log_episodes",
    "run_study",
    "suite_dataset",
    "train",
]
