format: 1
description: The first tasks of the starter suite, without knowledge, with it, and with an agent that searches for it.
suite: starter
select:
  limit: 6
arms:
  - name: no knowledge
    knowledge: none
  - name: S+E in the prompt
    knowledge: S+E
  - name: search, run, retry
    agent: repair
    knowledge: S+E
    scope: novel
