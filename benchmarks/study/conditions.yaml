format: 1
description: Six knowledge conditions, with the target's own bundle in the prompt.
suite: paper
select:
  library: numpy
  difficulty: [easy, medium]
arms:
  - knowledge: [none, S, E, M, S+E, Full]
    model: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    knowledge_tokens: 350
    max_tokens: 64
    prefill: "```python\nresult ="
    stop: "\n```"
