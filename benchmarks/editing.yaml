format: 1
description: The tasks whose APIs docs/results.md edits into a model, without knowledge and with the bundle.
suite: core
select:
  split: train
  difficulty: easy
  limit: 32
arms:
  - knowledge: [none, S+E]
    knowledge_tokens: 300
    prefill: "```python\nresult ="
    stop: ["\n```"]
    max_tokens: 48
