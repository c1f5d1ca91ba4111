# Model-written examples and prose for the suite's pydantic-ai-harness APIs.

- api: pydantic_ai_harness.permissions.parse_permission_rules
  mechanism: >-
    Each rule has its `verdict`. A shell rule has its words as the string `command`, which is None in other rules.

- api: pydantic_ai_harness.detect_loops.RepetitionDetector
  mechanism: >-
    `find(text)` needs no run and isn't async. It returns `None`, or a `Repetition` whose `text` is the passage and
    whose `count` is how often it repeats at the end. All bounds are inclusive. The defaults are `min_period=20`,
    `max_period=2000`, `min_repeats=8`, `min_chars=2000` and `min_distinct_chars=8`.

- api: pydantic_ai_harness.DetectLoops
  mechanism: >-
    `action` is `'nudge'`, `'error'` or a handler. With `'error'` the run raises
    `pydantic_ai_harness.detect_loops.LoopDetectedError`, an `AgentRunError` whose `loop` has `pattern` (a string),
    `tool_names` (a tuple) and `count`. `window` is the number of latest tool calls that are looked at.

- api: pydantic_ai_harness.ToolBudgets
  mechanism: >-
    `per_tool` maps a tool's name to its most calls, `total` caps all tools together, and `refuse_repeats` is a set of
    tool names. The `ToolReturnPart` of a refused call has a dict as its `metadata`, with the cause under `'reason'`.
    That of a call that ran has the tool's own metadata, usually `None`.

- api: pydantic_ai_harness.ReportToolErrors
  mechanism: >-
    `format_error(ctx, info)` returns the text for the model. `info` is a `ToolErrorInfo` with the tool's `name`, its
    `args` as a mapping, `tool_call_id`, and the exception as `error`. `exceptions` is a tuple of the types to report,
    and any other ends the run.

- api: pydantic_ai_harness.RefineOutput
  mechanism: >-
    `rounds` must be at least 1, or the constructor raises `ValueError`.

- api: pydantic_ai_harness.Goal
  mechanism: >-
    All arguments are keywords, and `goal` is the objective. `verify` is an async function of the run context and the
    output. It returns `None` to accept, or a nonempty string that says what remains, which the model is sent.
    `headless=True` adds the instruction that nobody is there to answer questions.

- api: pydantic_ai_harness.WrapUpAtLimits
  mechanism: >-
    `prompt` is what the model is told on that last request. The limits themselves are the run's `usage_limits`.
