# Model-written tasks on pydantic-ai-harness.

- id: pydantic-ai-harness-settings-file-policy
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.permissions.parse_permission_rules
  difficulty: easy
  release: "0.81.0"
  release_date: 2026-12-11
  description: >-
    `settings` comes from a hand-written file, with strings such as `Bash(git push:*)` listed under each verdict. The
    harness reads such a mapping in one call. Store its list of rule objects in `result`.
  context: |
    import pydantic_ai_harness

    settings = {"allow": ["Bash(git status:*)", "write_file(docs/**)"], "deny": ["Bash(git push:*)"]}
  reference: |
    from pydantic_ai_harness.permissions import parse_permission_rules

    result = parse_permission_rules(settings)
  observe: |
    [(rule.verdict, rule.command) for rule in result]
  scenarios:
    - given: |
        settings = {"ask": ["Shell(rm *)"], "deny": []}

- id: pydantic-ai-harness-shell-policy-summary
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.permissions.parse_permission_rules
  difficulty: medium
  release: "0.81.0"
  release_date: 2026-12-11
  description: >-
    Define `shell_policy(layers)` for a list of settings, each with strings such as `Bash(git push:*)` listed under
    verdicts. Have the harness read each mapping in one call. Return a dict from each shell command that a rule names to
    its strictest verdict over all layers: deny, then ask, then allow. Ignore other rules.
  context: |
    import pydantic_ai_harness

    layers = [{"allow": ["Bash(git push:*)", "write_file(docs/**)"], "deny": ["Bash(rm:*)"]}, {"ask": ["Bash(git push *)", "Bash(rm:*)"]}]
  reference: |
    from pydantic_ai_harness.permissions import parse_permission_rules

    def shell_policy(layers):
        rules = [rule for layer in layers for rule in parse_permission_rules(layer)]
        rules.sort(key=lambda rule: ["allow", "ask", "deny"].index(rule.verdict))
        return {rule.command: rule.verdict for rule in rules if rule.command is not None}
  observe: shell_policy(layers)
  scenarios:
    - given: |
        layers = [{"ask": ["Bash(ls:*)"]}, {}, {"allow": ["Shell(ls:*)", "Bash(pwd:*)"]}]
  equivalent_mutants:
    - mutant: "rule.command is not None -> bool(rule.command)"
      reason: A rule that names a command has at least one word.

- id: pydantic-ai-harness-stuck-completion
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.detect_loops.RepetitionDetector
  difficulty: easy
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    A model sometimes gets stuck and ends its reply with one passage over and over. The harness has a class that spots
    this in a plain string by exact comparison, outside any run. With its default thresholds, store in `result` a tuple
    of the passage and the number of times that it occurs at the end of `reply`, or None if nothing is reported.
  context: |
    import pydantic_ai_harness

    reply = "Plan:" + "Let me check the file once more. " * 70
  reference: |
    from pydantic_ai_harness.detect_loops import RepetitionDetector

    found = RepetitionDetector().find(reply)
    result = (found.text, found.count) if found is not None else None
  observe: |
    result
  scenarios:
    - given: |
        reply = "Let me check the file once more. " * 9
    - given: |
        reply = "x" + "I will now try another approach! " * 100
    - given: |
        reply = "-" * 5000
  equivalent_mutants:
    - mutant: "if found is not None -> if bool(found)"
      reason: "A report is always truthy."

- id: pydantic-ai-harness-trim-stutter
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.detect_loops.RepetitionDetector
  difficulty: medium
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Define `trim(replies, shortest, times)`. Use the harness's class that spots, by exact comparison, a string that ends
    in one passage over and over. Set it to report a passage of at least `shortest` characters that occurs at least
    `times` times running, however few characters the copies cover in all. Its other thresholds stay as they are. Return
    the list of the replies, each reported one cut so that a single copy of the passage remains.
  context: |
    import pydantic_ai_harness

    replies = ["Result:" + "try it again. " * 4, "All is well."]
    shortest, times = 10, 3
  reference: |
    from pydantic_ai_harness.detect_loops import RepetitionDetector

    def trim(replies, shortest, times):
        detector = RepetitionDetector(min_period=shortest, min_repeats=times, min_chars=shortest)
        return [
            reply.removesuffix(found.text * (found.count - 1)) if (found := detector.find(reply)) else reply
            for reply in replies
        ]
  observe: |
    trim(replies, shortest, times)
  scenarios:
    - given: |
        replies = ["try it again. " * 2, "try it again. " * 3, "abcdefgh" * 9, "", "0, 1, 0, 0, " * 5]
    - given: |
        replies, shortest, times = ["abcdefgh" * 2, ">" + "abcdefgh" * 9], 8, 2

- id: pydantic-ai-harness-stop-going-in-circles
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.DetectLoops
  difficulty: easy
  release: "0.63.0"
  release_date: 2026-10-28
  description: >-
    Store in `result` the harness's capability that notices an agent going round in circles. It must end the run with an
    exception, rather than warn the model, once the same tool has been called with the same arguments `limit` times
    among the latest calls. Its other settings stay as they are.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def scripted(calls):
        """A model that makes each (tool, argument) call in turn, and then says "done"."""
        steps = iter([[ToolCallPart(tool, {"item": item})] for tool, item in calls])
        async def reply(messages, info):
            return ModelResponse(next(steps, [TextPart("done")]))
        return FunctionModel(reply)

    ran = []
    async def search(item: str):
        ran.append(("search", item))
        return len(ran)
    async def fetch(item: str):
        ran.append(("fetch", item))
        return len(ran)

    limit = 2
  reference: |
    from pydantic_ai_harness import DetectLoops

    result = DetectLoops(repeated_call_threshold=limit, action="error")
  observe: |
    try:
        ending = Agent(scripted([("search", "a")] * 7), tools=[search], capabilities=[result]).run_sync("Go").output
    except Exception as error:
        ending = type(error).__name__
    ending, ran
  scenarios:
    - given: |
        limit = 4
    - given: |
        limit = 6

- id: pydantic-ai-harness-ping-pong-report
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.DetectLoops
  difficulty: hard
  release: "0.63.0"
  release_date: 2026-10-28
  description: >-
    Define `audit(calls, cycles)`. Run an agent on `scripted(calls)` with the tools `search` and `fetch`, under the
    harness's capability that notices an agent going round in circles, set to raise. Two different calls made in turn
    count once they have gone through `cycles` rounds. Switch off its check for one call made many times, and leave the
    rest as it is. Return the run's output or, if the capability stopped the run, a tuple of the `pattern`, the sorted
    list of the `tool_names`, and the `count` of the record that its exception carries as `loop`. That exception is
    `pydantic_ai_harness.detect_loops.LoopDetectedError`. Any other error passes through.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def scripted(calls):
        """A model that makes each (tool, argument) call in turn, and then says "done"."""
        steps = iter([[ToolCallPart(tool, {"item": item})] for tool, item in calls])
        async def reply(messages, info):
            return ModelResponse(next(steps, [TextPart("done")]))
        return FunctionModel(reply)

    ran = []
    async def search(item: str):
        ran.append(("search", item))
        return len(ran)
    async def fetch(item: str):
        ran.append(("fetch", item))
        return len(ran)

    calls, cycles = [("search", "a"), ("fetch", "b")] * 4, 2
  reference: |
    from pydantic_ai_harness.detect_loops import DetectLoops, LoopDetectedError

    def audit(calls, cycles):
        watch = DetectLoops(alternating_calls_threshold=cycles, repeated_call_threshold=None, action="error")
        try:
            return Agent(scripted(calls), tools=[search, fetch], capabilities=[watch]).run_sync("Go").output
        except LoopDetectedError as error:
            return error.loop.pattern, sorted(error.loop.tool_names), error.loop.count
  observe: |
    audit(calls, cycles), ran
  scenarios:
    - given: |
        calls = [("search", "a")] * 6
    - given: |
        cycles = 4
    - given: |
        calls = [("fetch", "a"), ("search", "b")] * 3
    - given: |
        calls = [("search", "a")]
        async def search(item: str):
            raise KeyError(item)

- id: pydantic-ai-harness-ration-searches
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.ToolBudgets
  difficulty: easy
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Store in `result` the harness's capability that rations tool use by telling the model no, so that the run goes on.
    In one run `search` may execute `searches` times, and all tools together `overall` times.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def scripted(calls):
        """A model that makes each (tool, argument) call in turn, and then says "done"."""
        steps = iter([[ToolCallPart(tool, {"item": item})] for tool, item in calls])
        async def reply(messages, info):
            return ModelResponse(next(steps, [TextPart("done")]))
        return FunctionModel(reply)

    ran = []
    async def search(item: str):
        ran.append(("search", item))
        return len(ran)
    async def fetch(item: str):
        ran.append(("fetch", item))
        return len(ran)

    searches, overall = 2, 4
  reference: |
    from pydantic_ai_harness import ToolBudgets

    result = ToolBudgets(per_tool={"search": searches}, total=overall)
  observe: |
    calls = [("search", "a")] * 3 + [("fetch", "a")] * 4
    Agent(scripted(calls), tools=[search, fetch], capabilities=[result]).run_sync("Go").output, ran
  scenarios:
    - given: |
        searches, overall = 1, 2
    - given: |
        searches, overall = 5, 6

- id: pydantic-ai-harness-priced-tools
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.ToolBudgets
  difficulty: medium
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Define `rationing(prices, allowance, cached)`, which returns the harness's capability that rations tool use by
    telling the model no, so that the run goes on. `prices` maps tools to the whole cents that a call costs, never more
    than `allowance`. Each of them may execute as many times in a run as `allowance` cents pay for in full, and a free
    one without limit. A tool in the list `cached` never executes twice with the same arguments.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def scripted(calls):
        """A model that makes each (tool, argument) call in turn, and then says "done"."""
        steps = iter([[ToolCallPart(tool, {"item": item})] for tool, item in calls])
        async def reply(messages, info):
            return ModelResponse(next(steps, [TextPart("done")]))
        return FunctionModel(reply)

    ran = []
    async def search(item: str):
        ran.append(("search", item))
        return len(ran)
    async def fetch(item: str):
        ran.append(("fetch", item))
        return len(ran)

    prices, allowance, cached = {"search": 4, "fetch": 0}, 10, ["fetch"]
  reference: |
    from pydantic_ai_harness import ToolBudgets

    def rationing(prices, allowance, cached):
        caps = {tool: allowance // price for tool, price in prices.items() if price}
        return ToolBudgets(per_tool=caps, refuse_repeats=set(cached))
  observe: |
    calls = [(tool, item) for tool in ("search", "fetch") for item in "aabc"]
    agent = Agent(scripted(calls), tools=[search, fetch], capabilities=[rationing(prices, allowance, cached)])
    agent.run_sync("Go").output, ran
  scenarios:
    - given: |
        prices, allowance, cached = {"search": 3, "fetch": 7}, 7, ["search"]
    - given: |
        prices, cached = {"fetch": 3}, []

- id: pydantic-ai-harness-failure-advice
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.ReportToolErrors
  difficulty: medium
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Define `advising(advice)`, which returns the harness's capability that turns what a tool raises into a failed result
    for the model, so that the run goes on. `advice` maps exception classes to tips. Only instances of those classes are
    handled. The model reads `TOOL(ITEM): TIP`, with the tool's name, the call's `item` argument, and the tip of the
    first class in `advice` that the exception is an instance of.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def scripted(calls):
        """A model that makes each (tool, argument) call in turn, and then says "done"."""
        steps = iter([[ToolCallPart(tool, {"item": item})] for tool, item in calls])
        async def reply(messages, info):
            return ModelResponse(next(steps, [TextPart("done")]))
        return FunctionModel(reply)

    async def load(item: str):
        problems = {"gone": KeyError(item), "slow": TimeoutError("no answer in 5 s"), "bug": ZeroDivisionError("oops")}
        if item in problems:
            raise problems[item]
        return item.upper()

    advice = {KeyError: "check the spelling", OSError: "try later"}
  reference: |
    from pydantic_ai_harness import ReportToolErrors

    def advising(advice):
        def word(ctx, info):
            tip = next(tip for kind, tip in advice.items() if isinstance(info.error, kind))
            return f"{info.name}({info.args['item']}): {tip}"

        return ReportToolErrors(format_error=word, exceptions=tuple(advice))
  observe: |
    def outcome(item):
        try:
            run = Agent(scripted([("load", item)]), tools=[load], capabilities=[advising(advice)]).run_sync("Go")
        except Exception as error:
            return type(error).__name__
        return run.all_messages()[2].parts[0].content
    [outcome(item) for item in ("gone", "slow", "bug", "fine")]
  scenarios:
    - given: |
        advice = {LookupError: "look elsewhere", Exception: "give up", KeyError: "unused"}

- id: pydantic-ai-harness-nightly-refusals
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.DenyUnanswered
  difficulty: easy
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Nobody watches our nightly runs. Store in `result` the harness's ready-made capability that turns down every call
    still waiting for a person's approval, so that the run finishes instead of pausing. The model must get `notice` as
    the result of such a call.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, DeferredToolRequests, ModelResponse, TextPart, Tool, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def scripted(calls):
        """A model that makes each (tool, argument) call in turn, and then says "done"."""
        steps = iter([[ToolCallPart(tool, {"item": item})] for tool, item in calls])
        async def reply(messages, info):
            return ModelResponse(next(steps, [TextPart("done")]))
        return FunctionModel(reply)

    ran = []
    async def search(item: str):
        ran.append(("search", item))
        return len(ran)
    async def fetch(item: str):
        ran.append(("fetch", item))
        return len(ran)

    notice = "No operator is on duty."
  reference: |
    from pydantic_ai_harness import DenyUnanswered

    result = DenyUnanswered(message=notice)
  observe: |
    tools = [search, Tool(fetch, requires_approval=True)]
    run = Agent(scripted([("fetch", "a"), ("search", "b")]), tools=tools, capabilities=[result]).run_sync("Go")
    run.output, ran, [part.content for message in run.all_messages() for part in message.parts if part.part_kind == "tool-return"]
  scenarios:
    - given: |
        notice = "Ask again tomorrow."

- id: pydantic-ai-harness-unattended-batch
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.DenyUnanswered
  difficulty: medium
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Define `unattended(calls, sensitive, notice)`. Run an agent on `scripted(calls)` with the tools `search` and
    `fetch`, of which those named in `sensitive` need approval. Nobody is there to give it, so add the harness's
    ready-made capability that turns down whatever still waits for a person, with `notice` as such a call's result.
    Return the list of the contents of all the run's tool results, in order.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, DeferredToolRequests, ModelResponse, TextPart, Tool, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def scripted(calls):
        """A model that makes each (tool, argument) call in turn, and then says "done"."""
        steps = iter([[ToolCallPart(tool, {"item": item})] for tool, item in calls])
        async def reply(messages, info):
            return ModelResponse(next(steps, [TextPart("done")]))
        return FunctionModel(reply)

    ran = []
    async def search(item: str):
        ran.append(("search", item))
        return len(ran)
    async def fetch(item: str):
        ran.append(("fetch", item))
        return len(ran)

    calls, sensitive, notice = [("search", "a"), ("fetch", "b"), ("search", "c")], {"fetch"}, "Not at night."
  reference: |
    from pydantic_ai_harness import DenyUnanswered

    def unattended(calls, sensitive, notice):
        tools = [Tool(tool, requires_approval=tool.__name__ in sensitive) for tool in (search, fetch)]
        run = Agent(scripted(calls), tools=tools, capabilities=[DenyUnanswered(message=notice)]).run_sync("Go")
        return [part.content for message in run.all_messages() for part in message.parts if part.part_kind == "tool-return"]
  observe: |
    unattended(calls, sensitive, notice)
  scenarios:
    - given: |
        sensitive, notice = {"search", "fetch"}, "No."
    - given: |
        sensitive = {"search"}

- id: pydantic-ai-harness-second-thoughts
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.RefineOutput
  difficulty: easy
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Store in `result` the harness's capability that sends an agent back to look over and improve its own answer before
    the run ends, with no judge involved. It must do so `passes` times in a run, each time telling the model `advice`.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart
    from pydantic_ai.models.function import FunctionModel

    seen = []
    async def draft(messages, info):
        seen.append(str(messages[-1].parts[-1].content))
        return ModelResponse([TextPart(f"draft {len(seen)}")])

    passes, advice = 2, "Check every figure."
  reference: |
    from pydantic_ai_harness import RefineOutput

    result = RefineOutput(rounds=passes, instructions=advice)
  observe: |
    Agent(FunctionModel(draft), capabilities=[result]).run_sync("Write").output, [advice in text for text in seen]
  scenarios:
    - given: |
        passes, advice = 3, "Make it shorter."

- id: pydantic-ai-harness-draft-history
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.RefineOutput
  difficulty: medium
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Define `drafts(prompt, wanted, advice)`. In a single run of an agent on `FunctionModel(draft)`, get `wanted`
    answers, at least one. For those after the first, use the harness's capability that sends an agent back to look over
    and improve its own answer, with no judge involved, telling it `advice`. Return the list of the texts of all the
    answers, the newest first.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart
    from pydantic_ai.models.function import FunctionModel

    seen = []
    async def draft(messages, info):
        seen.append(str(messages[-1].parts[-1].content))
        return ModelResponse([TextPart(f"draft {len(seen)}")])

    wanted, advice = 3, "Check every figure."
  reference: |
    from pydantic_ai_harness import RefineOutput

    def drafts(prompt, wanted, advice):
        extras = [RefineOutput(rounds=wanted - 1, instructions=advice)] if wanted > 1 else []
        run = Agent(FunctionModel(draft), capabilities=extras).run_sync(prompt)
        return [message.text for message in reversed(run.all_messages()) if message.kind == "response"]
  observe: |
    drafts("Write", wanted, advice), seen[0], [advice in text for text in seen]
  scenarios:
    - given: |
        wanted = 1
    - given: |
        wanted, advice = 2, "Be brief."

- id: pydantic-ai-harness-standing-objective
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.Goal
  difficulty: easy
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Store in `result` the harness's capability that tells the model what the run must achieve, here `objective`, without
    checking that it did. A person is at the keyboard, so leave out its usual remark that nobody can answer questions.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart
    from pydantic_ai.models.function import FunctionModel

    async def echo(messages, info):
        return ModelResponse([TextPart(info.instructions)])

    objective = "Get the test suite passing."
  reference: |
    from pydantic_ai_harness import Goal

    result = Goal(goal=objective, headless=False)
  observe: |
    Agent(FunctionModel(echo), capabilities=[result]).run_sync("Start").output
  scenarios:
    - given: |
        objective = "Halve the image size."

- id: pydantic-ai-harness-until-all-covered
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.Goal
  difficulty: hard
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Define `insist(objective, topics)`, which returns the harness's capability that tells the model what the run must
    achieve, and keeps it working until a check accepts its answer. The check accepts text that contains every one of
    `topics`, in any case. Otherwise it tells the model `Missing: ` and the absent topics, as given and in their order,
    joined by `, `. Other settings stay as they are.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart
    from pydantic_ai.models.function import FunctionModel

    answers, heard = iter(["Nothing yet", "The COST is low", "Cost and risk are low", "Cost, risk, time"]), []
    async def write(messages, info):
        heard.append((info.instructions, str(messages[-1].parts[-1].content)))
        return ModelResponse([TextPart(next(answers))])

    objective, topics = "Assess the plan.", ["Risk", "cost"]
  reference: |
    from pydantic_ai_harness import Goal

    def insist(objective, topics):
        async def check(ctx, output):
            absent = [topic for topic in topics if topic.lower() not in output.lower()]
            return "Missing: " + ", ".join(absent) if absent else None

        return Goal(goal=objective, verify=check)
  observe: |
    Agent(FunctionModel(write), retries=5, capabilities=[insist(objective, topics)]).run_sync("Start").output, heard
  scenarios:
    - given: |
        objective, topics = "Estimate it.", ["time"]
    - given: |
        topics = []

- id: pydantic-ai-harness-graceful-last-request
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.WrapUpAtLimits
  difficulty: easy
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    Store in `result` the harness's capability that makes a run which is about to exhaust its usage allowance end with a
    final answer instead of an exception. On that last request the model must be told `last_call`.
  context: |
    import pydantic_ai_harness
    from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart, UsageLimits
    from pydantic_ai.models.function import FunctionModel

    told = []
    async def busy(messages, info):
        """Searches four times, or until it reads "Stop"."""
        last = [str(getattr(part, "content", "")) for part in messages[-1].parts]
        told.extend(text for text in last if "Stop" in text)
        return ModelResponse([TextPart(f"{len(ran)} found") if told or len(ran) == 4 else ToolCallPart("search", {})])

    ran = []
    async def search():
        ran.append("search")
        return "more"

    last_call, allowed = "Stop and sum up.", 3
  reference: |
    from pydantic_ai_harness import WrapUpAtLimits

    result = WrapUpAtLimits(prompt=last_call)
  observe: |
    agent = Agent(FunctionModel(busy), tools=[search], capabilities=[result])
    agent.run_sync("Go", usage_limits=UsageLimits(request_limit=allowed)).output, [last_call in text for text in told]
  scenarios:
    - given: |
        last_call, allowed = "Stop now.", 2

- id: pydantic-ai-harness-why-cut-short
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.wrap_up_at_limits.wrapped_up_by
  difficulty: easy
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    The agent's capability ends a run early when it nears a limit. The harness has a function that reads from messages
    which limit that was. Store in `result` its answer for `run` itself, whatever happened earlier in the conversation:
    the limit's name, or None if the run wasn't cut short.
  context: |
    from pydantic_ai import Agent, UsageLimits
    from pydantic_ai.models.test import TestModel
    from pydantic_ai_harness import WrapUpAtLimits

    agent = Agent(TestModel(call_tools=[]), capabilities=[WrapUpAtLimits()])

    def ask(requests, after=None):
        """A run that may make this many requests. With just one, it is told to finish early."""
        history = after.all_messages() if after else None
        return agent.run_sync("Go", message_history=history, usage_limits=UsageLimits(request_limit=requests))

    run = ask(1)
  reference: |
    from pydantic_ai_harness.wrap_up_at_limits import wrapped_up_by

    result = wrapped_up_by(run.new_messages())
  observe: |
    result
  scenarios:
    - given: |
        run = ask(5)
    - given: |
        run = ask(5, after=ask(1))

- id: pydantic-ai-harness-early-endings
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.wrap_up_at_limits.wrapped_up_by
  difficulty: medium
  release: "0.75.0"
  release_date: 2026-11-25
  description: >-
    The agent's capability ends a run early when it nears a limit, and the harness has a function that reads from
    messages which limit that was. Define `endings(runs)` for a dict from job names to run results. Return a dict from
    each limit's name, as that function gives it, to the sorted list of the jobs that it cut short. Jobs that weren't
    cut short go under `"complete"`. A job is judged by its own run, not by the conversation before it, and no list is
    empty.
  context: |
    from pydantic_ai import Agent, UsageLimits
    from pydantic_ai.models.test import TestModel
    from pydantic_ai_harness import WrapUpAtLimits

    agent = Agent(TestModel(call_tools=[]), capabilities=[WrapUpAtLimits()])

    def ask(requests, after=None):
        """A run that may make this many requests. With just one, it is told to finish early."""
        history = after.all_messages() if after else None
        return agent.run_sync("Go", message_history=history, usage_limits=UsageLimits(request_limit=requests))

    runs = {"triage": ask(1), "digest": ask(4), "audit": ask(1)}
  reference: |
    from pydantic_ai_harness.wrap_up_at_limits import wrapped_up_by

    def endings(runs):
        groups = {}
        for job in sorted(runs):
            groups.setdefault(wrapped_up_by(runs[job].new_messages()) or "complete", []).append(job)
        return groups
  observe: |
    endings(runs)
  scenarios:
    - given: |
        runs = {"b": ask(3, after=ask(1)), "a": ask(1, after=ask(3))}
    - given: |
        runs = {}

- id: pydantic-ai-harness-operator-said-no
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.permissions.denial_message
  difficulty: easy
  release: "0.66.0"
  release_date: 2026-11-04
  description: >-
    An operator turned down `request`, and typed `comment`, which may be None. The harness has a function that words
    what the model is told in that case. Store in `result` its text, with the operator's comment if there is one.
  context: |
    from pydantic_ai import ToolCallPart
    from pydantic_ai_harness.permissions import PermissionRequest

    def held(call_id, action, subject):
        call = ToolCallPart("shell" if action == "command" else "write_file", {}, call_id)
        return PermissionRequest(call=call, action=action, subject=subject, reason="A rule asks about this.")

    request, comment = held("c1", "command", "git push"), "Wait for the review."
  reference: |
    from pydantic_ai_harness.permissions import denial_message

    result = denial_message(request, reason=comment)
  observe: |
    result
  scenarios:
    - given: |
        request, comment = held("c2", "write", "setup.cfg"), None

- id: pydantic-ai-harness-review-form-verdicts
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.permissions.denial_message
  difficulty: medium
  release: "0.66.0"
  release_date: 2026-11-04
  description: >-
    Define `verdicts(requests, form)`. `form` maps a request's `subject` to what an operator typed. Return a dict from
    each request's tool call id to True if that is `ok`, and otherwise to the text, from the harness's function for it,
    that tells the model that the user turned the request down. Pass on what was typed as the operator's explanation,
    unless it is just `no` or the subject isn't in the form.
  context: |
    from pydantic_ai import ToolCallPart
    from pydantic_ai_harness.permissions import PermissionRequest

    def held(call_id, action, subject):
        call = ToolCallPart("shell" if action == "command" else "write_file", {}, call_id)
        return PermissionRequest(call=call, action=action, subject=subject, reason="A rule asks about this.")

    requests = [held("c1", "command", "git push"), held("c2", "write", "a.py"), held("c3", "write", "b.py")]
    form = {"git push": "Not on main.", "a.py": "ok", "b.py": "no"}
  reference: |
    from pydantic_ai_harness.permissions import denial_message

    def verdicts(requests, form):
        found = {}
        for request in requests:
            typed = form.get(request.subject)
            found[request.call.tool_call_id] = typed == "ok" or denial_message(request, reason=None if typed == "no" else typed)
        return found
  observe: |
    verdicts(requests, form)
  scenarios:
    - given: |
        form = {"a.py": "ok, but later"}
