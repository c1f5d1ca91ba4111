# Model-written tasks on pydantic-ai: an easy, a medium and a hard one for each API.

- id: pydantic-ai-unknown-order
  environment: pydantic-ai
  api: pydantic_ai.ToolFailed
  difficulty: easy
  release: "2.16.0"
  release_date: 2026-07-23
  description: >-
    Give `agent` a tool `order_status(number: int)` that returns the entry in `orders`. For an unknown number, the model
    must be told `No order <number>`, recorded as an unsuccessful call. It must not be asked to try again, and the run
    goes on however often that happens.
  context: |
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    def scripted(*calls):
        """A model that makes these calls in turn, and then stops."""
        def reply(messages, info):
            rest = calls[sum(message.kind == "response" for message in messages) :]
            return ai.ModelResponse([ai.ToolCallPart(*rest[0]) if rest else ai.TextPart("done")])

        return FunctionModel(reply)

    def feedback(agent, *calls, **options):
        """What the model is told after each call."""
        run = agent.run_sync("go", model=scripted(*calls), **options)
        parts = [part for message in run.all_messages()[1:] if message.kind == "request" for part in message.parts]
        return [(getattr(part, "outcome", "retry"), part.content) for part in parts]

    agent = ai.Agent(retries=0)
    orders = {1: "shipped", 2: "packing"}
  reference: |
    @agent.tool_plain
    def order_status(number: int) -> str:
        if number not in orders:
            raise ai.ToolFailed(f"No order {number}")
        return orders[number]
  observe: |
    feedback(agent, ("order_status", {"number": 9}), ("order_status", {"number": 2}))
  scenarios:
    - observe: |
        feedback(agent, *[("order_status", {"number": number}) for number in (3, 4, 5)])
    - given: |
        orders = {0: "held", 7: ""}
      observe: |
        feedback(agent, *[("order_status", {"number": number}) for number in (0, "7", 1)])

- id: pydantic-ai-upstream-statuses
  environment: pydantic-ai
  api: pydantic_ai.ToolFailed
  difficulty: medium
  release: "2.16.0"
  release_date: 2026-07-23
  description: >-
    Give `agent` a tool `fetch(path: str)` on top of `backend(path)`, which returns `(status, body)`. A 200 returns the
    body. A status of 500 or above is tried once more at once, and the second reply counts. On a 400 the model is asked
    to correct its call, with the body as the message. A 401 raises PermissionError, which ends the run. Anything else
    is recorded as an unsuccessful call with the text `<status> for <path>`, which uses up none of the model's retries.
  context: |
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    def scripted(*calls):
        """A model that makes these calls in turn, and then stops."""
        def reply(messages, info):
            rest = calls[sum(message.kind == "response" for message in messages) :]
            return ai.ModelResponse([ai.ToolCallPart(*rest[0]) if rest else ai.TextPart("done")])

        return FunctionModel(reply)

    def feedback(agent, *calls, **options):
        """What the model is told after each call."""
        run = agent.run_sync("go", model=scripted(*calls), **options)
        parts = [part for message in run.all_messages()[1:] if message.kind == "request" for part in message.parts]
        return [(getattr(part, "outcome", "retry"), part.content) for part in parts]

    agent = ai.Agent(retries=1)
    replies = {"/a": [(503, ""), (200, "apples")], "/b": [(404, "gone")], "/c": [(400, "use /a")]}

    def backend(path):
        return replies[path].pop(0)
  reference: |
    @agent.tool_plain
    def fetch(path: str) -> str:
        status, body = backend(path)
        if status >= 500:
            status, body = backend(path)
        if status == 200:
            return body
        if status == 400:
            raise ai.ModelRetry(body)
        if status == 401:
            raise PermissionError(path)
        raise ai.ToolFailed(f"{status} for {path}")
  observe: |
    feedback(agent, *[("fetch", {"path": path}) for path in replies])
  scenarios:
    - given: |
        replies = {"/x": [(500, ""), (502, ""), (200, "late")], "/y": [(500, ""), (400, "bad")], "/z": [(429, "")]}
    - given: |
        replies = {"/x": [(500, ""), (401, "")]}
    - given: |
        replies = {
            "/p": [(499, ""), (200, "late")], "/q": [(204, "")], "/r": [(403, "")], "/s": [(400, "bad")], "/t": [(404, "")],
            "/u": [(200, ""), (200, "spare")], "/v": [(599, ""), (402, "")],
        }
      observe: |
        (feedback(agent, *[("fetch", {"path": path}) for path in replies]), replies)

- id: pydantic-ai-circuit-breaker
  environment: pydantic-ai
  api: pydantic_ai.ToolFailed
  difficulty: hard
  release: "2.16.0"
  release_date: 2026-07-23
  description: >-
    Define `guarded(function, limit, pause)`, which returns a plain function for an agent to use as a tool, with the
    same name and parameters. An OSError from `function` reaches the model as an unsuccessful call with the text `error:
    <message>`, with no request to try again. After `limit` such errors in a row, the next `pause` calls fail the same
    way with the text `unavailable`, without reaching `function`. Then it is tried again: one more error starts a new
    pause at once, and a success resets the count. Other exceptions pass through and change nothing.
  context: |
    import functools
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    def scripted(*calls):
        """A model that makes these calls in turn, and then stops."""
        def reply(messages, info):
            rest = calls[sum(message.kind == "response" for message in messages) :]
            return ai.ModelResponse([ai.ToolCallPart(*rest[0]) if rest else ai.TextPart("done")])

        return FunctionModel(reply)

    def feedback(agent, *calls, **options):
        """What the model is told after each call."""
        run = agent.run_sync("go", model=scripted(*calls), **options)
        parts = [part for message in run.all_messages()[1:] if message.kind == "request" for part in message.parts]
        return [(getattr(part, "outcome", "retry"), part.content) for part in parts]

    def probe(outcomes, limit, pause, calls):
        pending = list(outcomes)

        def quote(symbol: str) -> str:
            outcome = pending.pop(0)
            if isinstance(outcome, Exception):
                raise outcome
            return f"{symbol} {outcome}"

        return feedback(ai.Agent(tools=[guarded(quote, limit, pause)]), *[("quote", {"symbol": "ZN"})] * calls)
  reference: |
    def guarded(function, limit, pause):
        errors = skips = 0

        @functools.wraps(function)
        def call(*args, **kwargs):
            nonlocal errors, skips
            if skips:
                skips -= 1
                raise ai.ToolFailed("unavailable")
            try:
                value = function(*args, **kwargs)
            except OSError as error:
                errors += 1
                skips = pause if errors >= limit else 0
                raise ai.ToolFailed(f"error: {error}") from error
            errors = 0
            return value

        return call
  observe: probe([OSError("a"), TimeoutError("b"), 7], 2, 2, 5)
  scenarios:
    - observe: probe([OSError("a"), OSError("b"), OSError("c"), 1, OSError("d"), 2], 2, 1, 8)
    - observe: probe([OSError("a"), ai.ModelRetry("which market?"), OSError("b")], 2, 1, 4)
    - observe: |
        a, b = OSError("a"), OSError("b")
        [probe([a, b, 1], 1, 0, 3), probe([a, 1, a, b, 2, a, b, a, 3], 3, 3, 12), probe([a, ai.ModelRetry("which?"), b, 1], 1, 1, 6)]
    - observe: |
        probe([KeyError("a")], 1, 1, 1)

- id: pydantic-ai-still-waiting
  environment: pydantic-ai
  api: pydantic_ai.DeferredToolRequests.remaining
  difficulty: easy
  release: "1.87.0"
  release_date: 2026-04-25
  description: >-
    A run paused on `requests`, and `answers` has come in so far. Store in `result` an object of the same class with
    only what the run still waits for, metadata included, or None if it can resume.
  context: |
    import pydantic_ai as ai

    def call(name, id):
        return ai.ToolCallPart(name, {}, id)

    requests = ai.DeferredToolRequests(
        approvals=[call("refund", "a1"), call("delete", "a2")],
        calls=[call("locate", "c1")],
        metadata={"a1": {"owner": "finance"}, "a2": {"owner": "legal"}},
    )

    def show(pending):
        return pending and ([each.tool_call_id for each in pending.approvals + pending.calls], pending.metadata)

    answers = ai.DeferredToolResults(approvals={"a1": False})
  reference: |
    result = requests.remaining(answers)
  observe: show(result)
  scenarios:
    - given: |
        answers = ai.DeferredToolResults(approvals={"a2": True}, calls={"c1": "Oslo"})
    - given: |
        answers = ai.DeferredToolResults(approvals={"a1": True, "a2": True}, calls={"c1": 0})
    - given: |
        requests = ai.DeferredToolRequests(calls=[call("scan", "c2"), call("scan", "c1"), call("scan", "c0")], metadata={"c1": {"n": 1}, "c2": {"n": 2}})
        answers = ai.DeferredToolResults(calls={"c1": None})
      observe: |
        (type(result).__name__, show(result))

- id: pydantic-ai-overdue-reminders
  environment: pydantic-ai
  api: pydantic_ai.DeferredToolRequests.remaining
  difficulty: medium
  release: "1.87.0"
  release_date: 2026-04-25
  description: >-
    `runs` maps names to the requests on which each run paused. `inbox` lists `(run name, DeferredToolResults)` pairs,
    maybe several for a run, and maybe for unknown runs. Have the library work out what is still open. Store in `ready`
    the sorted names of the runs that can resume. Store in `reminders` a dict from owner to the sorted `(run name, tool
    name)` tuples of the approvals still awaited from them. The owner is `owner` in a call's metadata, or `admin` if
    there is no such key.
  context: |
    import pydantic_ai as ai

    def call(name, id):
        return ai.ToolCallPart(name, {}, id)

    requests = ai.DeferredToolRequests(
        approvals=[call("refund", "a1"), call("delete", "a2")],
        calls=[call("locate", "c1")],
        metadata={"a1": {"owner": "finance"}, "a2": {"owner": "legal"}},
    )

    def show(pending):
        return pending and ([each.tool_call_id for each in pending.approvals + pending.calls], pending.metadata)

    runs = {"r1": requests, "r2": ai.DeferredToolRequests(approvals=[call("email", "a1")])}
    inbox = [("r1", ai.DeferredToolResults(approvals={"a1": True})), ("r9", ai.DeferredToolResults(approvals={"a2": True}))]
  reference: |
    pending = dict(runs)
    for name, answers in inbox:
        if pending.get(name) is not None:
            pending[name] = pending[name].remaining(answers)
    ready = sorted(name for name, left in pending.items() if left is None)
    reminders = {}
    for name, left in sorted(pending.items()):
        for each in sorted(left.approvals if left else [], key=lambda each: each.tool_name):
            reminders.setdefault(left.metadata.get(each.tool_call_id, {}).get("owner", "admin"), []).append((name, each.tool_name))
  observe: (ready, reminders)
  scenarios:
    - given: |
        inbox += [("r1", ai.DeferredToolResults(approvals={"a2": False})), *[("r2", ai.DeferredToolResults(approvals={"a1": False}))] * 2]
    - given: |
        requests.metadata.clear(); inbox = [("r1", ai.DeferredToolResults(calls={"c1": 1}))]
    - given: |
        asked = [call("wipe", "1"), call("ban", "2"), call("wipe", "3"), call("mail", "4")]
        runs = {
            "z": ai.DeferredToolRequests(approvals=asked, metadata={"2": {"note": "x"}, "4": {"owner": ""}}),
            "y": requests,
            "x": ai.DeferredToolRequests(calls=[call("locate", "c1")]),
            **runs,
        }
        inbox = [("y", ai.DeferredToolResults(approvals={"a1": True, "a2": False}))]
        inbox += [(name, ai.DeferredToolResults(calls={"c1": None})) for name in "yx"]
  equivalent_mutants:
    - mutant: "if pending.get(name) is not None -> if bool(pending.get(name))"
      reason: Requests are always true, even empty ones.
    - mutant: "left is None -> not left"
      reason: Requests are always true, even empty ones.
    - mutant: "if left -> if left is not None"
      reason: Requests are always true, even empty ones.

- id: pydantic-ai-escalation-chain
  environment: pydantic-ai
  api: pydantic_ai.DeferredToolRequests.remaining
  difficulty: hard
  release: "1.87.0"
  release_date: 2026-04-25
  description: >-
    Define `escalate(requests, handlers)`. Each handler in turn is given a `DeferredToolRequests` with only what is
    still open, as the library works it out, and returns a `DeferredToolResults` or None. Handlers aren't called once
    nothing is open. An answer counts only if its id was open, in that same kind, when the handler was called, so nobody
    can overrule an earlier answer. Return a tuple of one `DeferredToolResults` with all the answers that count, and
    what is still open, or None. `requests` isn't empty and isn't changed.
  context: |
    import pydantic_ai as ai

    def call(name, id):
        return ai.ToolCallPart(name, {}, id)

    requests = ai.DeferredToolRequests(
        approvals=[call("refund", "a1"), call("delete", "a2")],
        calls=[call("locate", "c1")],
        metadata={"a1": {"owner": "finance"}, "a2": {"owner": "legal"}},
    )

    def show(pending):
        return pending and ([each.tool_call_id for each in pending.approvals + pending.calls], pending.metadata)

    seen = []

    def handler(**answers):
        def handle(pending):
            seen.append(show(pending))
            return ai.DeferredToolResults(**answers) if answers else None

        return handle

    handlers = [handler(approvals={"a2": False}), handler(), handler(approvals={"a1": True, "a2": True})]
  reference: |
    def escalate(requests, handlers):
        combined, pending = ai.DeferredToolResults(), requests
        for handle in handlers:
            if (answers := handle(pending)) is None:
                continue
            for kind in ("approvals", "calls"):
                ids = {each.tool_call_id for each in getattr(pending, kind)}
                getattr(combined, kind).update({key: value for key, value in getattr(answers, kind).items() if key in ids})
            if (pending := requests.remaining(combined)) is None:
                break
        return combined, pending
  observe: |
    answers, pending = escalate(requests, handlers)
    (answers.approvals, answers.calls, show(pending), seen, show(requests))
  scenarios:
    - given: |
        handlers = [handler(calls={"c1": 0, "a1": "x"}, approvals={"zz": True}), handler(approvals={"a1": False, "a2": True}), handler()]
    - given: handlers = []
    - given: |
        handlers = [handler(approvals={"c1": True}), handler(calls={"c1": None}), handler(calls={"c1": "late"}, approvals={"a2": False})]
    - given: |
        handlers = [handler(approvals={"a1": ai.ToolDenied("too much")}), lambda pending: ai.DeferredToolResults(), handler(calls={"c1": ""})]
  equivalent_mutants:
    - mutant: "if (answers := handle(pending)) is None -> if not (answers := handle(pending))"
      reason: Results are always true, even empty ones.
    - mutant: "if (pending := requests.remaining(combined)) is None -> if not (pending := requests.remaining(combined))"
      reason: Requests are always true, even empty ones.

- id: pydantic-ai-admins-only
  environment: pydantic-ai
  api: pydantic_ai.AbstractToolset.filtered
  also: [pydantic_ai.FilteredToolset]
  difficulty: easy
  release: "0.4.4"
  release_date: 2025-07-18
  description: >-
    `tools` comes from a vendor and can't be changed. Store in `result` a toolset that offers the model the same tools,
    except that those whose name starts with `delete_` are offered only in runs whose `deps` is `"admin"`.
  context: |
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    def offered(toolset, deps, *calls):
        """The names of the tools that the model is offered at each step, as it calls these in turn."""
        steps = []

        def reply(messages, info):
            steps.append(sorted(tool.name for tool in info.function_tools))
            rest = calls[len(steps) - 1 :]
            return ai.ModelResponse([ai.ToolCallPart(rest[0], {}) if rest else ai.TextPart("done")])

        ai.Agent(FunctionModel(reply), toolsets=[toolset], deps_type=type(deps)).run_sync("go", deps=deps)
        return steps

    def toolbox(**metadata):
        return ai.FunctionToolset([ai.Tool(lambda: "ok", name=name, metadata=each) for name, each in metadata.items()])

    tools = toolbox(list_users=None, delete_user=None, undelete_user=None)
  reference: |
    result = tools.filtered(lambda ctx, tool: ctx.deps == "admin" or not tool.name.startswith("delete_"))
  observe: (offered(result, "guest"), offered(result, "admin"))
  scenarios:
    - given: tools = toolbox(delete_all=None, ping=None)
    - given: |
        tools = toolbox(delete_x=None, delete=None, deleted_users=None, soft_delete_x=None)
      observe: |
        ([offered(result, deps) for deps in ("administrator", "", "Admin")], offered(tools, "guest"))

- id: pydantic-ai-oauth-scopes
  environment: pydantic-ai
  api: pydantic_ai.AbstractToolset.filtered
  also: [pydantic_ai.FilteredToolset]
  difficulty: medium
  release: "0.4.4"
  release_date: 2025-07-18
  description: >-
    A tool's metadata may list the `scopes` that it needs, each an `<area>:<level>` such as `repo:read`, and a run's
    `deps` is the set of scopes granted. Store in `result` a toolset that offers only those of `tools` whose needs are
    all met, leaving `tools` as it is. A granted `<area>:write` also covers `<area>:read`, and `<area>:*` covers
    everything in that area. A tool that lists no scopes is always offered.
  context: |
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    def offered(toolset, deps, *calls):
        """The names of the tools that the model is offered at each step, as it calls these in turn."""
        steps = []

        def reply(messages, info):
            steps.append(sorted(tool.name for tool in info.function_tools))
            rest = calls[len(steps) - 1 :]
            return ai.ModelResponse([ai.ToolCallPart(rest[0], {}) if rest else ai.TextPart("done")])

        ai.Agent(FunctionModel(reply), toolsets=[toolset], deps_type=type(deps)).run_sync("go", deps=deps)
        return steps

    def toolbox(**metadata):
        return ai.FunctionToolset([ai.Tool(lambda: "ok", name=name, metadata=each) for name, each in metadata.items()])

    tools = toolbox(
        clone={"scopes": ["repo:read"]},
        close_and_merge={"scopes": ["repo:write", "issues:write"]},
        transfer={"scopes": ["repo:admin"]},
        whoami=None,
        docs={"cost": 0},
    )
    granted = {"repo:write"}
  reference: |
    def is_covered(scope, held):
        area, level = scope.split(":")
        return scope in held or f"{area}:*" in held or (level == "read" and f"{area}:write" in held)

    result = tools.filtered(lambda ctx, tool: all(is_covered(scope, ctx.deps) for scope in (tool.metadata or {}).get("scopes", [])))
  observe: (offered(result, granted), offered(result, set()))
  scenarios:
    - given: granted = {"repo:*", "issues:read"}
    - given: granted = {"issues:*", "repo:write", "rep:*"}
    - given: |
        tools = toolbox(ping={"scopes": []}, read={"scopes": ["wiki:read"]}, edit={"scopes": ["wiki:write"]}, ban={"scopes": ["wiki:admin"]})
      observe: |
        ([offered(result, {scope}) for scope in ("wiki:read", "wiki:admin", "repo:write")], offered(tools, set()))

- id: pydantic-ai-guided-workflow
  environment: pydantic-ai
  api: pydantic_ai.AbstractToolset.filtered
  also: [pydantic_ai.FilteredToolset]
  difficulty: hard
  release: "0.4.4"
  release_date: 2025-07-18
  description: >-
    Define `guided(tools)`, which returns a toolset that leads the model through a workflow, leaving `tools` as it is. A
    tool's metadata may have three keys. `after` lists tools that must all have returned earlier in the run before it is
    offered. `most` is the number of times that it may return before it is withdrawn. `undoes` names a tool whose
    returns until then no longer count for either rule, once this one returns. That return itself counts, even if the
    tool names itself. Each run starts afresh, with no earlier messages, even with the same toolset.
  context: |
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    def offered(toolset, deps, *calls):
        """The names of the tools that the model is offered at each step, as it calls these in turn."""
        steps = []

        def reply(messages, info):
            steps.append(sorted(tool.name for tool in info.function_tools))
            rest = calls[len(steps) - 1 :]
            return ai.ModelResponse([ai.ToolCallPart(rest[0], {}) if rest else ai.TextPart("done")])

        ai.Agent(FunctionModel(reply), toolsets=[toolset], deps_type=type(deps)).run_sync("go", deps=deps)
        return steps

    def toolbox(**metadata):
        return ai.FunctionToolset([ai.Tool(lambda: "ok", name=name, metadata=each) for name, each in metadata.items()])

    tools = toolbox(
        search=None,
        reserve={"after": ["search"], "most": 1},
        release={"after": ["reserve"], "undoes": "reserve"},
        pay={"after": ["search", "reserve"], "most": 2},
    )
  reference: |
    def guided(tools):
        def is_offered(ctx, tool):
            returned = []
            for part in (part for message in ctx.messages for part in message.parts):
                if isinstance(part, ai.ToolReturnPart):
                    undone = (tools.tools[part.tool_name].metadata or {}).get("undoes")
                    returned = [name for name in returned if name != undone] + [part.tool_name]
            rules = tool.metadata or {}
            return set(rules.get("after", [])) <= set(returned) and returned.count(tool.name) < rules.get("most", float("inf"))

        return tools.filtered(is_offered)
  observe: offered(guided(tools), "", "search", "reserve", "pay", "pay")
  scenarios:
    - observe: |
        shared = guided(tools)
        (offered(shared, "", "search", "reserve", "release", "reserve"), offered(shared, ""))
    - observe: |
        offered(guided(toolbox(a={"most": 0}, b={"most": 1})), "", "b")
    - given: |
        def busy():
            raise ai.ModelRetry("later")

        tools = toolbox(a={"most": 2}, b=None, both={"after": ["a", "b"]}, reset={"undoes": "a"}, then={"after": ["busy"]})
        tools.add_tool(ai.Tool(busy, metadata={"most": 1}))
      observe: |
        (offered(guided(tools), "", "busy", "a", "a", "b", "reset", "a"), offered(tools, ""))

- id: pydantic-ai-short-memory
  environment: pydantic-ai
  api: pydantic_ai.capabilities.ProcessHistory
  difficulty: easy
  release: "1.87.0"
  release_date: 2026-04-25
  description: >-
    Store in `agent` an agent on `model` that, however long a conversation it is given, sends the model only the last
    `window` messages, counting the new request. `window` is odd.
  context: |
    import dataclasses
    from pydantic_ai import capabilities
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    seen = []

    def record(messages, info):
        seen[:] = [[getattr(part, "content", "call") for part in message.parts] for message in messages]
        return ai.ModelResponse([ai.TextPart("ok")])

    model = FunctionModel(record)

    def turn(question, *results):
        messages = [ai.ModelRequest([ai.UserPromptPart(question)])]
        for number, (tool, text) in enumerate(results):
            messages.append(ai.ModelResponse([ai.ToolCallPart(tool, {}, f"{question}{number}")]))
            messages.append(ai.ModelRequest([ai.ToolReturnPart(tool, text, f"{question}{number}")]))
        return [*messages, ai.ModelResponse([ai.TextPart(f"re {question}")])]

    def sent(agent, prompt, history):
        agent.run_sync(prompt, message_history=history)
        return list(seen)

    history, window = turn("a") + turn("b") + turn("c"), 3
  reference: |
    agent = ai.Agent(model, capabilities=[capabilities.ProcessHistory(lambda messages: messages[-window:])])
  observe: sent(agent, "d", history)
  scenarios:
    - given: window = 5
    - given: |
        window = 1
    - given: |
        window = 9

- id: pydantic-ai-card-number-masking
  environment: pydantic-ai
  api: pydantic_ai.capabilities.ProcessHistory
  difficulty: medium
  release: "1.87.0"
  release_date: 2026-04-25
  description: >-
    Store in `agent` an agent on `model` that never shows it a card number, which is a run of exactly 16 digits. In user
    prompts and tool results that are strings, old or new, the first 12 digits become `*` each. The model's own replies,
    and the message objects that the caller passed in, stay as they are.
  context: |
    import re
    import dataclasses
    from pydantic_ai import capabilities
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    seen = []

    def record(messages, info):
        seen[:] = [[getattr(part, "content", "call") for part in message.parts] for message in messages]
        return ai.ModelResponse([ai.TextPart("ok")])

    model = FunctionModel(record)

    def turn(question, *results):
        messages = [ai.ModelRequest([ai.UserPromptPart(question)])]
        for number, (tool, text) in enumerate(results):
            messages.append(ai.ModelResponse([ai.ToolCallPart(tool, {}, f"{question}{number}")]))
            messages.append(ai.ModelRequest([ai.ToolReturnPart(tool, text, f"{question}{number}")]))
        return [*messages, ai.ModelResponse([ai.TextPart(f"re {question}")])]

    def sent(agent, prompt, history):
        agent.run_sync(prompt, message_history=history)
        return list(seen)

    history = turn("hi", ("lookup", "card 4000123412349999 on file"))
    prompt = "Use 5500000000001111, not 5500000000002222"
  reference: |
    def mask(part):
        if isinstance(part, (ai.UserPromptPart, ai.ToolReturnPart)) and isinstance(part.content, str):
            return dataclasses.replace(part, content=re.sub(r"(?<!\d)\d{12}(?=\d{4}(?!\d))", "*" * 12, part.content))
        return part

    def mask_all(messages):
        return [dataclasses.replace(message, parts=[mask(part) for part in message.parts]) for message in messages]

    agent = ai.Agent(model, capabilities=[capabilities.ProcessHistory(mask_all)])
  observe: (sent(agent, prompt, history), history[2].parts[0].content)
  scenarios:
    - given: history, prompt = turn("no1234567812345678", ("count", 7)), "parcel 12345678123456789"
    - given: |
        history = turn("1111222233334444", ("lookup", "111122223333444 and 1111222233334444x5555666677778888"))
        prompt = "1111 2222 3333 4444, or 11112222333344445555666677778888"
      observe: |
        (sent(agent, prompt, history), [part.content for message in history[::2] for part in message.parts])
    - given: |
        card = "4000123412349999"
        history = [
            ai.ModelRequest([ai.UserPromptPart(card), ai.UserPromptPart(f"or {card}.")]),
            ai.ModelResponse([ai.ToolCallPart("lookup", {}, key) for key in "abc"]),
            ai.ModelRequest([ai.ToolReturnPart("lookup", text, key) for key, text in zip("abc", [card, {"n": 1}, f"-{card}\n{card}"])]),
        ]
      observe: |
        (sent(agent, None, history), [part.content for message in history[::2] for part in message.parts])

- id: pydantic-ai-stale-tool-output
  environment: pydantic-ai
  api: pydantic_ai.capabilities.ProcessHistory
  difficulty: hard
  release: "1.87.0"
  release_date: 2026-04-25
  description: >-
    Define `frugal(model, turns, fresh)`, which returns an agent that trims what it sends to the model, without altering
    the caller's message objects. A turn starts at a request that holds a user prompt. Only the last `turns` turns are
    sent, the new one included. Within those, each tool keeps its latest `fresh` results, which may be 0. Its older ones
    have their content replaced by `[<n> characters dropped]`, unless that is no shorter than the content. Results are
    strings.
  context: |
    import dataclasses
    from pydantic_ai import capabilities
    import pydantic_ai as ai
    from pydantic_ai.models.function import FunctionModel

    seen = []

    def record(messages, info):
        seen[:] = [[getattr(part, "content", "call") for part in message.parts] for message in messages]
        return ai.ModelResponse([ai.TextPart("ok")])

    model = FunctionModel(record)

    def turn(question, *results):
        messages = [ai.ModelRequest([ai.UserPromptPart(question)])]
        for number, (tool, text) in enumerate(results):
            messages.append(ai.ModelResponse([ai.ToolCallPart(tool, {}, f"{question}{number}")]))
            messages.append(ai.ModelRequest([ai.ToolReturnPart(tool, text, f"{question}{number}")]))
        return [*messages, ai.ModelResponse([ai.TextPart(f"re {question}")])]

    def sent(agent, prompt, history):
        agent.run_sync(prompt, message_history=history)
        return list(seen)

    page = "x" * 40
    history = turn("a", ("read", page)) + turn("b", ("read", page + "1"), ("grep", page), ("read", "tiny")) + turn("c", ("read", page + "22"))
  reference: |
    def frugal(model, turns, fresh):
        def trim(messages):
            starts = [at for at, each in enumerate(messages) if any(isinstance(part, ai.UserPromptPart) for part in each.parts)]
            counts, kept = {}, []
            for message in reversed(messages[starts[-turns:][0] :]):
                parts = []
                for part in reversed(message.parts):
                    if isinstance(part, ai.ToolReturnPart):
                        counts[part.tool_name] = counts.get(part.tool_name, 0) + 1
                        note = f"[{len(part.content)} characters dropped]"
                        if counts[part.tool_name] > fresh and len(note) < len(part.content):
                            part = dataclasses.replace(part, content=note)
                    parts.insert(0, part)
                kept.insert(0, dataclasses.replace(message, parts=parts))
            return kept

        return ai.Agent(model, capabilities=[capabilities.ProcessHistory(trim)])
  observe: (sent(frugal(model, 3, 1), "d", history), history[6].parts[0].content)
  scenarios:
    - observe: sent(frugal(model, 9, 0), "d", history[:4])
    - observe: (sent(frugal(model, 1, 5), "d", history), sent(frugal(model, 4, 3), "d", history))
    - given: |
        texts = {"1": "p" * 23, "2": "q" * 24, "3": "r" * 30, "4": "s" * 30}
        history = [
            *turn("a"),
            ai.ModelRequest([ai.SystemPromptPart("rules"), ai.UserPromptPart("b")]),
            ai.ModelResponse([ai.ToolCallPart("read", {}, key) for key in texts]),
            ai.ModelRequest([ai.ToolReturnPart("read", text, key) for key, text in texts.items()]),
            ai.ModelResponse([ai.TextPart("re b")]),
        ]
      observe: |
        agent = frugal(model, 2, 1)
        (sent(agent, "c", history), sent(agent, "c", history), [part.content for part in history[4].parts])
