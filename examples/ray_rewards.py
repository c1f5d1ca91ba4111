"""Reward a batch of replies on the Ray cluster at RAY_ADDRESS: python examples/ray_rewards.py"""

from apigym.envs import BatchReward
from apigym.integrations.ray import RaySandbox

reward = BatchReward("starter", sandbox=RaySandbox())
replies = [f"result = np.unstack(photo, axis={axis})" for axis in (0, 1, 2, -1)]
print(reward(["numpy-colour-planes"] * len(replies), replies))
