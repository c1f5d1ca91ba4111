# Model-written examples and prose for the suite's pydantic-ai APIs.

- api: pydantic_ai.ToolFailed
  mechanism: >-
    The message becomes the content of the call's `ToolReturnPart`, whose `outcome` is `"failed"`, and the run goes on.
    Returning an error text would be recorded as a success instead, and any other exception ends the run.
  examples:
    - |
      from pydantic_ai import Agent, ToolFailed

      agent = Agent("test")

      @agent.tool_plain
      def brew() -> str:
          raise ToolFailed("The kettle is broken.")

      part = agent.run_sync("Tea, please").all_messages()[2].parts[0]
      print(part.outcome, part.content)  # failed The kettle is broken.

- api: pydantic_ai.DeferredToolRequests.remaining
  mechanism: >-
    A paused run lists what it waits for in `approvals` and `calls`. Given a `DeferredToolResults`, whose `approvals`
    and `calls` are dicts by call id, this returns a new object with just the requests that have no answer of their own
    kind, in their order and with their `metadata`. A denial is an answer, and ids that match nothing are ignored. The
    original is unchanged.
  examples:
    - |
      from pydantic_ai import DeferredToolRequests, DeferredToolResults, ToolCallPart

      waiting = DeferredToolRequests(calls=[ToolCallPart("scan", {}, "x"), ToolCallPart("scan", {}, "y")])
      print([each.tool_call_id for each in waiting.remaining(DeferredToolResults(calls={"x": 1})).calls])  # ['y']
      print(waiting.remaining(DeferredToolResults(calls={"x": 1, "y": 2})))  # None

- api: pydantic_ai.AbstractToolset.filtered
  mechanism: >-
    The function is called as `(ctx, tool_def)` for each tool before every model request, so the offer can change during
    a run. `ctx` has the run's `deps` and its `messages` so far, where a finished call is a `ToolReturnPart` with a
    `tool_name`. `tool_def` has `name`, `description` and `metadata`, which may be None. The original toolset is
    unchanged.
  examples:
    - |
      from pydantic_ai import Agent, FunctionToolset, Tool

      tools = FunctionToolset([Tool(lambda: 1, name="on"), Tool(lambda: 0, name="off")])
      short = tools.filtered(lambda ctx, tool_def: len(tool_def.name) < 3)
      print(Agent("test", toolsets=[short]).run_sync("Try everything").output)  # {"on":1}

- api: pydantic_ai.capabilities.ProcessHistory
  mechanism: >-
    Pass it in an agent's `capabilities` list. The processor takes the list of messages, the new request included, and
    returns the list to send, which must end with a request. A message is a `ModelRequest` or a `ModelResponse`, each a
    dataclass with a list of `parts`. Change one by copying it with `dataclasses.replace`, since the objects belong to
    the caller's history.
  examples:
    - |
      from pydantic_ai import Agent
      from pydantic_ai.capabilities import ProcessHistory

      agent = Agent("test", capabilities=[ProcessHistory(lambda messages: messages[-1:])])
      first = agent.run_sync("Remember this")
      print(len(agent.run_sync("Forget it", message_history=first.all_messages()).all_messages()))  # 2
