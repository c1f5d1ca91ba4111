# Model-written examples and prose for the suite's mcp APIs.

- api: mcp.shared.subscriptions.event_from_wire
  mechanism: >-
    The events are `ToolsListChanged`, `PromptsListChanged`, `ResourcesListChanged` and `ResourceUpdated`, all in the
    same module. They are frozen dataclasses, and only the last has a field, `uri`.
