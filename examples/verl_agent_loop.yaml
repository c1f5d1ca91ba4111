# The agent loop that plays the rows of `apigym export --format verl --delivery agentic`. They hold the rules.
- name: apigym
  _target_: apigym.integrations.verl_loop.EpisodeLoop
  reward: shaped  # or binary, or /path/to/file.py:name
  step_cost: 0.0
  max_tokens: 512  # of one reply
  sandbox: auto  # or docker, or {_target_: apigym.sandbox.Sandbox, workers: 4}
