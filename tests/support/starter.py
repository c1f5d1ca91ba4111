"""One task of the starter suite, with answers and actions for it."""

import json

from apigym.envs import NovelAPIEnv

TASK = "numpy-colour-planes"
RIGHT = "result = np.unstack(photo, axis=-1)"
WRONG_AXIS = "result = np.unstack(photo, axis=0)"
BY_HAND = "result = tuple(photo[..., i] for i in range(photo.shape[-1]))"


def fenced(code):
    return f"```python\n{code}\n```"


def call(name, **arguments):
    return json.dumps({"name": name, "arguments": arguments})


def started(**settings):
    """An environment that has been reset. It searches by BM25, which needs no model."""
    env = NovelAPIEnv("starter", **{"task_id": TASK, "retriever": "bm25", **settings})
    env.reset(seed=0)
    return env
