format: 1
description: S+E found by search, on the tasks of conditions.yaml, whose S+E arm is the oracle.
suite: paper
select:
  library: numpy
  difficulty: [easy, medium]
arms:
  - &retrieved
    delivery: retrieved
    knowledge: S+E
    scope: novel
    top_k: 3
    model: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    knowledge_tokens: 350
    max_tokens: 64
    prefill: "```python\nresult ="
    stop: "\n```"
  - <<: *retrieved
    delivery: agentic
    agent: repair
    max_steps: 4
    top_k: 5
