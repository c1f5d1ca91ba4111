format: 1
description: Three knowledge conditions, for the study's tasks and for their renamed twins.
arms:
  - knowledge: [none, S, S+E]
    model: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    knowledge_tokens: 350
    max_tokens: 64
    prefill: "```python\nresult ="
    stop: "\n```"
