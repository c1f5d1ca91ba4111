format: 1
description: Tasks of one call, without knowledge, with it, and with an agent that searches for it.
suite: warmup
select:
  difficulty: easy
arms:
  - name: no knowledge
    knowledge: none
    knowledge_tokens: 250
  - name: documentation given
    knowledge: S+E
    knowledge_tokens: 250
  - name: search, read, run
    agent: repair
    agent_args: {pages: 1}
    knowledge: S+E
    knowledge_tokens: 250
    scope: novel
