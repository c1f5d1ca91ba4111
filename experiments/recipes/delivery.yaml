format: 1
description: The target's own bundle, against the top hits for the task, against the agent's own searches.
arms:
  - knowledge: [none, Full]
  - delivery: retrieved
  - agent: [repair, react]
