"""Play one episode on `apigym serve openenv`: python examples/openenv_client.py http://127.0.0.1:8000"""

import os
import sys

os.environ.setdefault("GRADIO_ANALYTICS_ENABLED", "False")

from openenv import GenericEnvClient

headers = {"Authorization": f"Bearer {token}"} if (token := os.environ.get("APIGYM_TOKEN")) else None

with GenericEnvClient(sys.argv[1], headers=headers).sync() as env:
    print(env.reset(task_id="numpy-colour-planes").observation["text"])
    print(env.step({"name": "search", "arguments": {"query": "split an array along an axis"}}).observation["text"])
    result = env.step({"text": "```python\nresult = np.unstack(photo, axis=-1)\n```"})
    print(result.reward, result.observation["label"])
