format: 1
description: ToolScan's ablations, each against the plain react agent.
arms:
  - agent: react
  - agent: react
    tool_feedback: false
  - agent: react
    actions: free
  - agent: react
    noise: true
