format: 1
description: Six knowledge conditions, with the target's own bundle in the prompt.
suite: core
select:
  difficulty: easy
  library: [astropy, more_itertools, networkx, pandas, polars, pydantic, scipy, shapely, sklearn]
arms:
  - knowledge: [none, S, E, M, S+E, Full]
    model: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    knowledge_tokens: 500
    max_tokens: 64
    prefill: "```python\nresult ="
    stop: "\n```"
