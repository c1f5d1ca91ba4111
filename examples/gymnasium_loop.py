"""One episode through the Gymnasium interface, with the actions written out."""

import json

import gymnasium

env = gymnasium.make("apigym.envs:NovelAPI-v0", suite="starter", task_id="numpy-colour-planes")
prompt, info = env.reset(seed=0)
search = {"name": "search", "arguments": {"query": "split an array into a tuple of arrays along an axis"}}
hits, *_ = env.step(json.dumps(search))
print(prompt, hits, sep="\n\n")
observation, reward, terminated, truncated, info = env.step("```python\nresult = np.unstack(photo, axis=0)\n```")
print(reward, info["label"], info["evidence"])
