format: 1
description: Real new APIs of two libraries that are never trained on, for a model that must look them up itself.
suite: paper
select:
  library: [numpy, pydantic]
arms:
  - agent: react
    knowledge: S+E+M
    knowledge_tokens: 200
    top_k: 3
    max_steps: 6
    max_tokens: 256
