"""Collect rewards from several environments at once. Replace `policy` with your model."""

import gymnasium


def policy(prompts: tuple[str, ...]) -> list[str]:
    return ["```python\nresult = np.unstack(photo, axis=-1)\n```" for _ in prompts]


envs = gymnasium.make_vec(
    "apigym.envs:NovelAPI-v0",
    num_envs=4,
    vectorization_mode="sync",
    # An episode that ends is replaced in the same step, so every observation is a prompt to answer.
    vector_kwargs={"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP},
    suite="starter",
    select={"limit": 3},
    delivery="oracle",
    tools=["submit"],
    reward="shaped",
)
prompts, info = envs.reset(seed=0)
for _ in range(3):
    prompts, rewards, terminated, truncated, info = envs.step(policy(prompts))
    ended = info["final_info"]
    for task_id, status, reward in zip(ended["task_id"], ended["status"], rewards, strict=True):
        # An error is apigym's fault, and says nothing of the answer.
        if status != "error":
            print(task_id, reward)
envs.close()
