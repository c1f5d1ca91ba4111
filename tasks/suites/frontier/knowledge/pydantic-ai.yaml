# Model-written examples and prose for the suite's pydantic-ai APIs.

- api: pydantic_ai.framing.render_history_as_data
  mechanism: >-
    `tag` may also be one of the built-in data tags, such as `"context"`, which need no registering.
    `include_system=True` adds the system prompts. `include` is asked about each part, and those that it refuses are
    left out. `keep="head_and_tail"` makes a `max_chars` cut fall in the middle.
