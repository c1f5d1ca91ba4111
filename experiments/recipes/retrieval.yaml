format: 1
description: Budgets of searches, stale documentation and the optional tools, for tasks of several hops.
arms:
  - &usual
    agent: planner
    agent_args: {queries: 8}
    max_steps: 20
    max_searches: [1, 2, 4, 8]
  - <<: *usual
    corpus: [library, baseline]
  - <<: *usual
    tools: [search, read, run, list_members, list_changes, grep]
