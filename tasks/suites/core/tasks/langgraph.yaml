# Model-written tasks on langgraph: an easy, a medium and a hard one for each API.

- id: langgraph-retry-everywhere
  environment: langgraph
  api: langgraph.graph.StateGraph.set_node_defaults
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    Another team filled `builder` with nodes. Without adding them again or editing them one by one, make each try up to
    `attempts` times in all on ConnectionError and nothing else, with no pause. Store the compiled graph in `graph`.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    calls = []

    def step(name, *failures):
        pending = list(failures)

        def run(state):
            calls.append(name)
            if pending:
                raise pending.pop(0)
            return {"log": [name]}

        return run

    def outcome(graph):
        try:
            return graph.invoke({"log": []})["log"], calls
        except Exception as error:
            return type(error).__name__, calls

    builder = StateGraph(State)
    builder.add_sequence([("fetch", step("fetch", ConnectionError())), ("save", step("save", ConnectionError(), ConnectionError()))])
    builder.add_edge(START, "fetch")
    attempts = 3
  reference: |
    policy = types.RetryPolicy(max_attempts=attempts, retry_on=ConnectionError, initial_interval=0, jitter=False)
    graph = builder.set_node_defaults(retry_policy=policy).compile()
  observe: outcome(graph)
  scenarios:
    - given: attempts = 2
    - given: |
        builder = StateGraph(State).add_node("a", step("a", *[ConnectionResetError()] * 3)).add_node("b", step("b", Exception()))
        builder.add_edge(START, "a").add_edge("a", "b")
        attempts = 4
      observe: |
        from unittest import mock

        with mock.patch("time.sleep") as sleep:
            seen = outcome(graph)
        (seen, any(call.args[0] for call in sleep.call_args_list))
    - given: |
        builder = StateGraph(State).add_node("a", step("a", TimeoutError())).add_edge(START, "a")

- id: langgraph-house-rules
  environment: langgraph
  api: langgraph.graph.StateGraph.set_node_defaults
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    Define `harden(builder)`, which compiles someone else's graph under our rules without editing its nodes one by one.
    A node that raises an `HttpError` with the status 429, or 500 and above, is tried up to 3 times in all, with no
    pause. Nothing else is retried. When a node fails for good, the run ends normally, with `<node> failed: <exception
    class name>` added to `log`. Nodes that have their own retry settings keep them.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    calls = []

    def step(name, *failures):
        pending = list(failures)

        def run(state):
            calls.append(name)
            if pending:
                raise pending.pop(0)
            return {"log": [name]}

        return run

    def outcome(graph):
        try:
            return graph.invoke({"log": []})["log"], calls
        except Exception as error:
            return type(error).__name__, calls

    class HttpError(Exception):
        def __init__(self, status):
            self.status = status

    def pipeline(*failures, **options):
        builder = StateGraph(State).add_node("fetch", step("fetch", *failures), **options).add_node("save", step("save"))
        return builder.add_edge(START, "fetch").add_edge("fetch", "save")
  reference: |
    def harden(builder):
        def is_transient(error):
            return isinstance(error, HttpError) and (error.status == 429 or error.status >= 500)

        def report(state: State, error: errors.NodeError):
            return {"log": [f"{error.node} failed: {type(error.error).__name__}"]}

        policy = types.RetryPolicy(max_attempts=3, retry_on=is_transient, initial_interval=0, jitter=False)
        return builder.set_node_defaults(retry_policy=policy, error_handler=report).compile()
  observe: outcome(harden(pipeline(HttpError(429), HttpError(500))))
  scenarios:
    - observe: outcome(harden(pipeline(HttpError(503), HttpError(404))))
    - observe: outcome(harden(pipeline(ConnectionError())))
    - observe: outcome(harden(pipeline(*[HttpError(502)] * 3)))
    - observe: |
        outcome(harden(pipeline(KeyError(), retry_policy=types.RetryPolicy(retry_on=KeyError, initial_interval=0, jitter=False))))
    - observe: |
        lookalike = Exception()
        lookalike.status = 500
        builders = [pipeline(HttpError(499)), pipeline(lookalike), pipeline(HttpError(500), retry_policy=types.RetryPolicy(max_attempts=1))]
        builders.append(pipeline().add_node("mail", step("mail", HttpError(429), HttpError(600), KeyError())).add_edge("save", "mail"))
        from unittest import mock

        with mock.patch("time.sleep") as sleep:
            seen = [outcome(harden(builder)) for builder in builders]
        (seen, any(call.args[0] for call in sleep.call_args_list))
  equivalent_mutants:
    - mutant: "drop max_attempts=3 in RetryPolicy"
      reason: The default is 3.

- id: langgraph-optional-stages
  environment: langgraph
  api: langgraph.graph.StateGraph.set_node_defaults
  difficulty: hard
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    Define `assemble(stages, optional, attempts)`, which returns a compiled graph that runs `stages`, a dict from name
    to node function, in order. Declare the following once for the whole graph, without wrapping the functions. A stage
    is tried up to `attempts` times in all on TimeoutError and nothing else, with no pause. If a stage in the set
    `optional` fails for good, `skipped <name>` is added to `log` and the next stage runs. If another does, `aborted at
    <name>` is added, and the run jumps to the last stage, which cleans up, or ends if that was the one that failed.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    calls = []

    def step(name, *failures):
        pending = list(failures)

        def run(state):
            calls.append(name)
            if pending:
                raise pending.pop(0)
            return {"log": [name]}

        return run

    def outcome(graph):
        try:
            return graph.invoke({"log": []})["log"], calls
        except Exception as error:
            return type(error).__name__, calls
  reference: |
    def assemble(stages, optional, attempts):
        names = list(stages)

        def recover(state: State, error: errors.NodeError):
            later = names[names.index(error.node) + 1 :]
            if error.node in optional:
                return types.Command(update={"log": [f"skipped {error.node}"]}, goto=later[:1])
            return types.Command(update={"log": [f"aborted at {error.node}"]}, goto=later[-1:])

        policy = types.RetryPolicy(max_attempts=attempts, retry_on=TimeoutError, initial_interval=0, jitter=False)
        builder = StateGraph(State).set_node_defaults(retry_policy=policy, error_handler=recover)
        return builder.add_sequence(list(stages.items())).add_edge(START, names[0]).compile()
  observe: |
    outcome(assemble({"a": step("a", TimeoutError()), "b": step("b", KeyError()), "c": step("c"), "d": step("d")}, {"b"}, 2))
  scenarios:
    - observe: |
        outcome(assemble({"a": step("a", TimeoutError(), TimeoutError()), "b": step("b"), "c": step("c")}, {"b"}, 2))
    - observe: |
        outcome(assemble({"a": step("a", OSError()), "b": step("b", OSError())}, {"a"}, 3))
    - observe: |
        outcome(assemble({"a": step("a"), "b": step("b", TimeoutError())}, {"b"}, 1))
    - observe: |
        failures = {"z": [TimeoutError()] * 3, "y": [Exception()], "x": [TimeoutError()] * 4, "w": [KeyError()], "v": [], "u": [], "t": [OSError()]}
        graph = assemble({name: step(name, *each) for name, each in failures.items()}, {"y", "x"}, 4)
        from unittest import mock

        with mock.patch("time.sleep") as sleep:
            seen = outcome(graph)
        (seen, any(call.args[0] for call in sleep.call_args_list))

- id: langgraph-declined-card
  environment: langgraph
  api: langgraph.graph.StateGraph.add_node
  parameters: [error_handler]
  also: [langgraph.graph.StateGraph.set_node_defaults]
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    Store in `graph` a compiled graph whose one node, `charge`, runs that function unwrapped. If it raises, the run must
    still end normally, with `declined: <the exception's text>` added to `log`.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    calls = []

    def step(name, *failures):
        pending = list(failures)

        def run(state):
            calls.append(name)
            if pending:
                raise pending.pop(0)
            return {"log": [name]}

        return run

    def outcome(graph):
        try:
            return graph.invoke({"log": []})["log"], calls
        except Exception as error:
            return type(error).__name__, calls

    charge = step("charge", ValueError("card expired"))
  reference: |
    def decline(state: State, error: errors.NodeError):
        return {"log": [f"declined: {error.error}"]}

    graph = StateGraph(State).add_node("charge", charge, error_handler=decline).add_edge(START, "charge").compile()
  observe: outcome(graph)
  scenarios:
    - given: charge = step("charge")
    - given: charge = step("charge", OSError("bank offline"))
    - given: |
        charge = step("charge", Exception("limit", 500))
      observe: |
        (outcome(graph), "charge" in graph.nodes)

- id: langgraph-stale-cache-detour
  environment: langgraph
  api: langgraph.graph.StateGraph.add_node
  parameters: [error_handler]
  also: [langgraph.graph.StateGraph.set_node_defaults]
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    Store in `graph` a compiled graph that runs `live` and then `render`, with nodes of those names and the functions
    unwrapped. If `live` raises an OSError of any kind, add `live: <exception class name>` to `log`, and go through the
    node `cached` on the way to `render`. Any other exception, and any exception in another node, fails the run.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    calls = []

    def step(name, *failures):
        pending = list(failures)

        def run(state):
            calls.append(name)
            if pending:
                raise pending.pop(0)
            return {"log": [name]}

        return run

    def outcome(graph):
        try:
            return graph.invoke({"log": []})["log"], calls
        except Exception as error:
            return type(error).__name__, calls

    live, cached, render = step("live", TimeoutError()), step("cached"), step("render")
  reference: |
    def detour(state: State, error: errors.NodeError):
        if not isinstance(error.error, OSError):
            raise error.error
        return types.Command(update={"log": [f"live: {type(error.error).__name__}"]}, goto="cached")

    builder = StateGraph(State).add_node("live", live, error_handler=detour)
    builder.add_node("cached", cached).add_node("render", render)
    graph = builder.add_edge(START, "live").add_edge("live", "render").add_edge("cached", "render").compile()
  observe: outcome(graph)
  scenarios:
    - given: live = step("live")
    - given: live = step("live", KeyError())
    - given: render = step("render", OSError())
    - given: |
        live, cached = step("live", OSError()), step("cached", OSError())
      observe: |
        (outcome(graph), {"live", "cached", "render"} <= set(graph.nodes))

- id: langgraph-booking-rollback
  environment: langgraph
  api: langgraph.graph.StateGraph.add_node
  parameters: [error_handler]
  also: [langgraph.graph.StateGraph.set_node_defaults]
  difficulty: hard
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    Define `saga(steps)`, which returns a compiled graph. `steps` is a non-empty list of `(name, action, undo)`, where
    the last two are node functions, to be used unwrapped, and `undo` may be None. The actions run in order. If one
    raises, `<name> failed` is added to `log`, and the undo functions of the steps completed before it run, latest
    first, after which the run ends normally. If an undo raises, `<name> stuck` is added and the remaining ones still
    run.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    calls = []

    def step(name, *failures):
        pending = list(failures)

        def run(state):
            calls.append(name)
            if pending:
                raise pending.pop(0)
            return {"log": [name]}

        return run

    def outcome(graph):
        try:
            return graph.invoke({"log": []})["log"], calls
        except Exception as error:
            return type(error).__name__, calls

    def booking(name, fails=False, undo_fails=False):
        return name, step(name, *[RuntimeError()] * fails), step(f"cancel {name}", *[RuntimeError()] * undo_fails)
  reference: |
    def saga(steps):
        def divert(note, target):
            return lambda state: types.Command(update={"log": [note]}, goto=target)

        builder, previous, rollback = StateGraph(State), START, END
        for name, action, undo in steps:
            builder.add_node(name, action, error_handler=divert(f"{name} failed", rollback)).add_edge(previous, name)
            if undo:
                builder.add_node(f"undo {name}", undo, error_handler=divert(f"{name} stuck", rollback))
                builder.add_edge(f"undo {name}", rollback)
                rollback = f"undo {name}"
            previous = name
        return builder.compile()
  observe: outcome(saga([booking("flight"), booking("hotel"), booking("car", fails=True)]))
  scenarios:
    - observe: |
        outcome(saga([booking("a"), booking("b", undo_fails=True), ("mail", step("mail"), None), booking("c", fails=True), booking("d")]))
    - observe: outcome(saga([booking("a", fails=True), booking("b")]))
    - observe: outcome(saga([booking("a"), booking("b")]))
    - observe: |
        steps = [("z", step("z"), None), booking("y", undo_fails=True), booking("x", undo_fails=True), ("w", step("w", KeyError()), None)]
        outcome(saga(steps))
  equivalent_mutants:
    - mutant: "if undo -> if undo is not None"
      reason: An undo is a function or None, and a function is true.

- id: langgraph-graceful-shutdown
  environment: langgraph
  api: langgraph.runtime.RunControl.request_drain
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    The functions in `hooks` are called when the host is about to shut down, which here happens in the middle of a node.
    Register one that lets that node finish and be saved, and starts no other. Then run `graph` on `{"log": []}` with
    `config`. Store in `result` whether the run was cut short. An error in a node propagates.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    def chain(*names, during=lambda name: None):
        def step(name):
            return lambda state: during(name) or {"log": [name]}

        builder = StateGraph(State).add_sequence([(name, step(name)) for name in names])
        return builder.add_edge(START, names[0]).compile(checkpointer=InMemorySaver())

    def thread(name):
        return {"configurable": {"thread_id": name}}

    hooks, signal_at = [], "resize"

    def signal(name):
        if name == signal_at:
            for hook in hooks:
                hook()

    graph, config = chain("fetch", "resize", "upload", during=signal), thread("job")
  reference: |
    control = runtime.RunControl()
    hooks.append(lambda: control.request_drain())
    try:
        graph.invoke({"log": []}, config, control=control)
        result = False
    except errors.GraphDrained:
        result = True
  observe: (result, graph.get_state(config).values, graph.get_state(config).next)
  scenarios:
    - given: signal_at = "fetch"
    - given: signal_at = "never"
    - given: |
        signal_at, config = "upload", thread("other")
    - given: |
        graph = chain("fetch", "resize", during=lambda name: 1 / 0)

- id: langgraph-spending-cap
  environment: langgraph
  api: langgraph.runtime.RunControl.request_drain
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    As each node of `graph` runs, it reports its cost, which is never negative, to every function in `meters`. Run the
    `jobs`, which are thread names, in order, each on `{"log": []}`. Once the costs of all jobs together exceed `cap`,
    the running node must finish and be saved, but no other node or job may start. Store in `result` a dict from each
    job to `"done"`, `"paused"` (it has nodes left, and can be resumed) or `"waiting"` (not started). An error in a node
    propagates.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    def chain(*names, during=lambda name: None):
        def step(name):
            return lambda state: during(name) or {"log": [name]}

        builder = StateGraph(State).add_sequence([(name, step(name)) for name in names])
        return builder.add_edge(START, names[0]).compile(checkpointer=InMemorySaver())

    def thread(name):
        return {"configurable": {"thread_id": name}}

    meters, costs = [], {"plan": 1, "draft": 5, "check": 2}

    def report(name):
        for meter in meters:
            meter(costs[name])

    graph = chain(*costs, during=report)
    jobs, cap = ["a", "b", "c"], 9
  reference: |
    control, spent = runtime.RunControl(), []

    def meter(cost):
        spent.append(cost)
        if sum(spent) > cap:
            control.request_drain("over budget")

    meters.append(meter)
    result = dict.fromkeys(jobs, "waiting")
    for job in jobs:
        if sum(spent) > cap:
            break
        try:
            graph.invoke({"log": []}, thread(job), control=control)
            result[job] = "done"
        except errors.GraphDrained:
            result[job] = "paused"
  observe: (result, [graph.get_state(thread(job)).values for job in jobs])
  scenarios:
    - given: cap = 7
    - given: cap = 8
    - given: cap = 24
    - given: |
        jobs, cap = ["z", "a"], 0
    - given: |
        del costs["draft"]
  equivalent_mutants:
    - mutant: "break -> continue"
      reason: Costs are never negative, so every later job is passed over too.

- id: langgraph-fair-scheduler
  environment: langgraph
  api: langgraph.runtime.RunControl.request_drain
  difficulty: hard
  release: "1.2.0"
  release_date: 2026-05-12
  description: >-
    Define `share(graphs, quantum, ticks)`, which runs a dict of named graphs in turns, each on `{"log": []}` in the
    thread of its name. Every node calls all the functions in the list `ticks` as it runs. A graph's turn lasts until it
    finishes or has run `quantum` nodes; then it must stop cleanly, with no node aborted or repeated, and go to the back
    of the queue. Return the list of `(name, nodes run)` tuples, one per turn, with no empty turns. An error in a node
    propagates. Either way, leave `ticks` as you found it.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    def chain(*names, during=lambda name: None):
        def step(name):
            return lambda state: during(name) or {"log": [name]}

        builder = StateGraph(State).add_sequence([(name, step(name)) for name in names])
        return builder.add_edge(START, names[0]).compile(checkpointer=InMemorySaver())

    def thread(name):
        return {"configurable": {"thread_id": name}}

    ticks, order = [], []

    def tick(name):
        order.append(name)
        for each in ticks:
            each()

    graphs = {"long": chain("l1", "l2", "l3", "l4", "l5", during=tick), "short": chain("s1", "s2", during=tick)}
    quantum = 2
  reference: |
    def share(graphs, quantum, ticks):
        queue, turns = [(name, {"log": []}) for name in graphs], []
        while queue:
            name, start = queue.pop(0)
            control, ran = runtime.RunControl(), 0

            def count():
                nonlocal ran
                ran += 1
                if ran == quantum:
                    control.request_drain("turn over")

            ticks.append(count)
            try:
                graphs[name].invoke(start, thread(name), control=control)
            except errors.GraphDrained:
                queue.append((name, None))
            finally:
                ticks.remove(count)
            turns.append((name, ran))
        return turns
  observe: (share(graphs, quantum, ticks), order, len(ticks), graphs["long"].get_state(thread("long")).values)
  scenarios:
    - given: quantum = 1
    - given: quantum = 3
    - given: |
        ticks.append(lambda: order.append("tick"))
        graphs = {"z": chain("z1", "z2", "z3", "z4", during=tick), "one": chain("o1", during=tick), **graphs}
    - given: |
        divisors = [1, 1, 1, 1, 0]
        graphs["odd"] = chain("o1", "o2", during=lambda name: tick(name) or 1 / divisors.pop() and None)
      observe: |
        try:
            seen = share(graphs, quantum, ticks)
        except ZeroDivisionError:
            seen = "raised"
        (seen, order, len(ticks))

- id: langgraph-refund-form
  environment: langgraph
  api: langgraph.types.interrupt
  parameters: [response_schema]
  difficulty: easy
  release: "1.2.12"
  release_date: 2026-09-21
  description: >-
    Define a node function `review` that pauses the run with the question `Refund <claimed>?`. The client must be told
    to show the form `Decision`, and a reply that doesn't fit it must be refused so that it can be given again. The node
    sets `paid` to the reply's amount.
  context: |
    import pydantic
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    def converse(graph, state, *replies):
        """Each question with its form's fields, or "invalid" for a refused reply, and then the final state."""
        config, seen = {"configurable": {"thread_id": "1"}}, []
        for message in [state, *(types.Command(resume=reply) for reply in replies)]:
            try:
                pauses = graph.invoke(message, config).get("__interrupt__", [])
                seen += [(pause.value, sorted(pause.response_schema["properties"])) for pause in pauses]
            except pydantic.ValidationError:
                seen.append("invalid")
        return seen, graph.get_state(config).values

    def single(node):
        return StateGraph(State).add_node("only", node).add_edge(START, "only").compile(checkpointer=InMemorySaver())

    class State(TypedDict):
        claimed: int
        paid: int

    class Decision(pydantic.BaseModel):
        amount: pydantic.NonNegativeInt
        note: str = ""
  reference: |
    def review(state):
        return {"paid": types.interrupt(f"Refund {state['claimed']}?", response_schema=Decision).amount}
  observe: |
    converse(single(review), {"claimed": 80}, {"amount": "60"})
  scenarios:
    - observe: |
        converse(single(review), {"claimed": 5}, {"amount": -1}, {"amount": 0, "note": "no receipt"})
    - observe: |
        converse(single(review), {"claimed": 0}, {"note": "none"}, {"amount": "lots"}, {"amount": 9})

- id: langgraph-ask-for-what-is-missing
  environment: langgraph
  api: langgraph.types.interrupt
  parameters: [response_schema]
  difficulty: medium
  release: "1.2.12"
  release_date: 2026-09-21
  description: >-
    Define a node function `complete` for a booking whose `known` details may lack some of `FIELDS`, or hold None for
    them. If any are missing, it pauses once with the question `Missing: <their names, in the order of FIELDS, joined by
    ", ">`, and tells the client to show a form of just those fields, all required and of their types. A reply that
    doesn't fit is refused and can be given again. It sets `known` to the details with the converted answers filled in.
  context: |
    import pydantic
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    def converse(graph, state, *replies):
        """Each question with its form's fields, or "invalid" for a refused reply, and then the final state."""
        config, seen = {"configurable": {"thread_id": "1"}}, []
        for message in [state, *(types.Command(resume=reply) for reply in replies)]:
            try:
                pauses = graph.invoke(message, config).get("__interrupt__", [])
                seen += [(pause.value, sorted(pause.response_schema["properties"])) for pause in pauses]
            except pydantic.ValidationError:
                seen.append("invalid")
        return seen, graph.get_state(config).values

    def single(node):
        return StateGraph(State).add_node("only", node).add_edge(START, "only").compile(checkpointer=InMemorySaver())

    class State(TypedDict):
        known: dict

    FIELDS = {"town": str, "nights": int, "breakfast": bool}
  reference: |
    def complete(state):
        missing = [name for name in FIELDS if state["known"].get(name) is None]
        if not missing:
            return {"known": state["known"]}
        form = pydantic.create_model("Missing", **{name: (FIELDS[name], ...) for name in missing})
        reply = types.interrupt(f"Missing: {', '.join(missing)}", response_schema=form)
        return {"known": {**state["known"], **reply.model_dump()}}
  observe: |
    converse(single(complete), {"known": {"town": "Graz"}}, {"nights": "2", "breakfast": "yes"})
  scenarios:
    - observe: |
        converse(single(complete), {"known": {"town": None, "breakfast": False, "ref": 7}}, {"town": "Linz"}, {"town": "Linz", "nights": 1})
    - observe: |
        converse(single(complete), {"known": {"town": "", "nights": 0, "breakfast": False}})
    - given: |
        FIELDS = {"town": str, "rate": float, "beds": int}
      observe: |
        replies = [{"town": "Linz", "rate": "low", "beds": 1}, {"town": None, "rate": 1, "beds": 1}, {"town": "", "rate": "1.5", "beds": 0}]
        converse(single(complete), {"known": {"beds": None, "ref": None}}, *replies)

- id: langgraph-expense-approvals
  environment: langgraph
  api: langgraph.types.interrupt
  parameters: [response_schema]
  difficulty: hard
  release: "1.2.12"
  release_date: 2026-09-21
  description: >-
    Define a node function `approve`. It goes through `claims`, a list of `(item, cost)`, in order, spending from
    `budget`. A claim of at most 20 is paid in full without asking if the budget left covers it. Otherwise, if nothing
    is left it is paid 0, and else the run pauses with the question `<item>: up to <n>`, where n is the smaller of the
    cost and the budget left. The client is told to show a form with one required integer, `amount`, and a reply outside
    0 to n is refused with a validation error and can be given again. The node sets `paid` to the list of amounts and
    `budget` to what is left.
  context: |
    import pydantic
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    def converse(graph, state, *replies):
        """Each question with its form's fields, or "invalid" for a refused reply, and then the final state."""
        config, seen = {"configurable": {"thread_id": "1"}}, []
        for message in [state, *(types.Command(resume=reply) for reply in replies)]:
            try:
                pauses = graph.invoke(message, config).get("__interrupt__", [])
                seen += [(pause.value, sorted(pause.response_schema["properties"])) for pause in pauses]
            except pydantic.ValidationError:
                seen.append("invalid")
        return seen, graph.get_state(config).values

    def single(node):
        return StateGraph(State).add_node("only", node).add_edge(START, "only").compile(checkpointer=InMemorySaver())

    class State(TypedDict):
        claims: list
        budget: int
        paid: list
  reference: |
    def approve(state):
        left, paid = state["budget"], []
        for item, cost in state["claims"]:
            most = min(cost, left)
            if cost <= min(20, left) or not left:
                amount = most
            else:
                form = pydantic.create_model("Approval", amount=(int, pydantic.Field(ge=0, le=most)))
                amount = types.interrupt(f"{item}: up to {most}", response_schema=form).amount
            paid.append(amount)
            left -= amount
        return {"paid": paid, "budget": left}
  observe: |
    converse(single(approve), {"claims": [["taxi", 20], ["hotel", 150], ["meal", 40]], "budget": 150}, {"amount": 100}, {"amount": "30"})
  scenarios:
    - observe: |
        converse(single(approve), {"claims": [["pen", 15], ["ink", 5]], "budget": 10}, {"amount": 11}, {"amount": -1}, {"amount": 10})
    - observe: |
        converse(single(approve), {"claims": [["sofa", 500], ["tea", 3]], "budget": 50}, {"amount": 0})
    - observe: |
        claims = [["book", 21], ["gift", 0], ["taxi", 20], ["sofa", 500]]
        replies = [{"amount": 22}, {"sum": 1}, {"amount": 1.5}, {"amount": 21}]
        (converse(single(approve), {"claims": claims, "budget": 41}, *replies), converse(single(approve), {"claims": [], "budget": 5}))

- id: langgraph-forget-old-entries
  environment: langgraph
  api: langgraph.types.Overwrite
  difficulty: easy
  release: "1.0.2"
  release_date: 2025-10-29
  description: >-
    `log` only ever grows, and `State` can't be changed. Define a node function `forget` after which `log` holds just
    its last `keep` entries, where `keep` is at least 1.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        log: Annotated[list, operator.add]

    def apply(node, state):
        return StateGraph(State).add_node("only", node).add_edge(START, "only").compile().invoke(state)

    keep = 2
  reference: |
    def forget(state):
        return {"log": types.Overwrite(state["log"][-keep:])}
  observe: |
    apply(forget, {"log": ["a", "b", "c", "d"]})
  scenarios:
    - given: keep = 3
    - observe: |
        apply(forget, {"log": ["only"]})
    - given: |
        keep = 3
      observe: |
        [apply(forget, {"log": list(log)}) for log in ("", "ba", "abbab")]

- id: langgraph-rank-search-hits
  environment: langgraph
  api: langgraph.types.Overwrite
  difficulty: medium
  release: "1.0.2"
  release_date: 2025-10-29
  description: >-
    Parallel searches pile `(url, score)` pairs into `hits`, and `State` can't be changed. Define a node function `rank`
    after which `hits` holds only the best `top` distinct URLs, as tuples with each URL's highest score, best first and
    by URL on a tie. The number of entries removed is added to the running total `dropped`.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        hits: Annotated[list, operator.add]
        dropped: Annotated[int, operator.add]
        top: int

    def apply(node, state):
        return StateGraph(State).add_node("only", node).add_edge(START, "only").compile().invoke(state)
  reference: |
    def rank(state):
        best = {}
        for url, score in state["hits"]:
            best[url] = max(score, best.get(url, score))
        kept = sorted(best.items(), key=lambda hit: (-hit[1], hit[0]))[: state["top"]]
        return {"hits": types.Overwrite(kept), "dropped": len(state["hits"]) - len(kept)}
  observe: |
    apply(rank, {"hits": [("b", 3), ("a", 9), ("b", 7), ("c", 1)], "dropped": 10, "top": 2})
  scenarios:
    - observe: |
        apply(rank, {"hits": [("z", -2), ("y", -2), ("z", -5)], "dropped": 1, "top": 5})
    - observe: |
        apply(rank, {"hits": [("a", 1)], "dropped": 0, "top": 0})
    - observe: |
        hits = [("d", 0), ("c", 0), ("c", -1), ("b", -3), ("e", 2), ("e", 2), ("f", 0)]
        [apply(rank, {"hits": each, "dropped": 2, "top": 3}) for each in (hits, [])]

- id: langgraph-crawl-frontier
  environment: langgraph
  api: langgraph.types.Overwrite
  difficulty: hard
  release: "1.0.2"
  release_date: 2025-10-29
  description: >-
    Define `crawler(links, width)`, which returns a compiled graph over `State`, unchanged, for a breadth-first crawl.
    `links` maps a page to the pages that it links to, and may lack some. Each round takes the first `width` pages off
    `queue`, adds them to `visited`, and adds 1 to `rounds`. Their links join the end of the queue in order, unless
    already visited or queued. Each round is one step of the graph, and leaves in `queue` exactly the pages still
    waiting. The run ends when none are; the initial queue is never empty and has no repeats.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        queue: Annotated[list, operator.add]
        visited: Annotated[list, operator.add]
        rounds: Annotated[int, operator.add]

    def trace(graph, *start):
        return list(graph.stream({"queue": list(start), "visited": [], "rounds": 0}, {"recursion_limit": 20}, stream_mode="values"))

    links = {"home": ["a", "b", "c"], "a": ["home", "d", "c"], "b": ["d", "a"]}
  reference: |
    def crawler(links, width):
        def crawl(state):
            batch, waiting = state["queue"][:width], state["queue"][width:]
            for page in batch:
                for link in links.get(page, []):
                    if link not in [*state["visited"], *batch, *waiting]:
                        waiting.append(link)
            return {"queue": types.Overwrite(waiting), "visited": batch, "rounds": 1}

        builder = StateGraph(State).add_node(crawl).add_edge(START, "crawl")
        return builder.add_conditional_edges("crawl", lambda state: "crawl" if state["queue"] else END).compile()
  observe: trace(crawler(links, 2), "home")
  scenarios:
    - observe: trace(crawler(links, 1), "b", "a")
    - observe: |
        trace(crawler({"x": ["x", "y", "y"]}, 5), "x")
    - observe: |
        trace(crawler({"s": ["z", "r", "q", "m"], "r": ["m", "k", "s"], "k": ["z", "b"]}, 2), "s", "r", "q")
    - observe: |
        graph = crawler(links, 3)
        (trace(graph, "home"), trace(graph, "d", "b"))

- id: langgraph-ticket-triage
  environment: langgraph
  api: langgraph.types.Command
  difficulty: easy
  release: "0.2.46"
  release_date: 2024-11-13
  description: >-
    `desk` wires up a graph in which no edge leaves the first node. Define that node's function, `triage`. It sets
    `priority` to `high` and passes the ticket to `engineer` if its `text` contains `outage`, and otherwise sets `low`
    and passes it to `bot`.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        text: str
        priority: str
        owner: str

    def desk(triage):
        builder = StateGraph(State).add_node("triage", triage).add_edge(START, "triage")
        builder.add_node("engineer", lambda state: {"owner": "engineer"}).add_node("bot", lambda state: {"owner": "bot"})
        return builder.compile()

    text = "Total outage since noon"
  reference: |
    def triage(state):
        if "outage" in state["text"]:
            return types.Command(update={"priority": "high"}, goto="engineer")
        return types.Command(update={"priority": "low"}, goto="bot")
  observe: |
    desk(triage).invoke({"text": text})
  scenarios:
    - given: text = "How do I log in?"
    - observe: |
        [desk(triage).invoke({"text": each}) for each in ("outage", "Two outages!", "OUTAGE", "")]

- id: langgraph-editor-loop
  environment: langgraph
  api: langgraph.types.Command
  difficulty: medium
  release: "0.2.46"
  release_date: 2024-11-13
  description: >-
    In the graph that `newsroom` wires up, no edge leaves `editor`. Define that node's function. It adds the latest
    draft's `score` to `history`, and then decides. A score of 8 or more goes to `publish`. Otherwise the run ends, with
    `status` set to `stalled`, if the score is no better than the best earlier one, or else to `exhausted` if this was
    the third draft. Any other draft goes back to `writer`.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        score: int
        history: Annotated[list, operator.add]
        status: str

    def newsroom(editor, *scores):
        builder = StateGraph(State).add_node("writer", lambda state: {"score": scores[len(state["history"])]})
        builder.add_node("editor", editor).add_node("publish", lambda state: {"status": "published"})
        return builder.add_edge(START, "writer").add_edge("writer", "editor").compile().invoke({"history": []})
  reference: |
    def editor(state):
        score, earlier = state["score"], state["history"]
        update = {"history": [score]}
        if score >= 8:
            return types.Command(update=update, goto="publish")
        if earlier and score <= max(earlier):
            return types.Command(update={**update, "status": "stalled"})
        if len(earlier) == 2:
            return types.Command(update={**update, "status": "exhausted"})
        return types.Command(update=update, goto="writer")
  observe: newsroom(editor, 4, 6, 8)
  scenarios:
    - observe: |
        [newsroom(editor, *scores) for scores in ((0, 1, 2, 9), (5, 5, 9), (3, 6, 4))]
    - observe: |
        [newsroom(editor, *scores) for scores in ((8,), (7, 10), (0, 0, 9), (-3, -2, 7), (6, 7, 7), (6, 2, 9))]

- id: langgraph-agent-handoffs
  environment: langgraph
  api: langgraph.types.Command
  difficulty: hard
  release: "0.2.46"
  release_date: 2024-11-13
  description: >-
    Define `swarm(skills)`, which returns a compiled graph with one node per agent, and no edge but the one from the
    start to the first agent. `skills` maps each agent, in order, to the set of chores that it can do. An agent does
    chores from the front of `todo` for as long as it can, removing each and adding `<agent>:<chore>` to `log`. A chore
    that nobody can do is removed too and logged as `nobody:<chore>`, and the agent carries on. At a chore that only
    others can do, it hands over to the capable agent that has done the fewest chores so far, the earliest on a tie. The
    run ends when `todo` is empty.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        todo: list
        log: Annotated[list, operator.add]

    def trace(graph, *todo):
        steps = graph.stream({"todo": list(todo), "log": []}, stream_mode="updates")
        return [name for step in steps for name in step], graph.invoke({"todo": list(todo), "log": []})

    skills = {"ada": {"plan", "test"}, "ben": {"code"}, "cat": {"code", "test", "ship"}}
  reference: |
    def swarm(skills):
        def agent(name):
            def work(state):
                todo, log = list(state["todo"]), []
                while todo:
                    capable = [other for other in skills if todo[0] in skills[other]]
                    if capable and name not in capable:
                        doers = [entry.partition(":")[0] for entry in state["log"]]
                        return types.Command(update={"todo": todo, "log": log}, goto=min(capable, key=doers.count))
                    log.append(f"{name if capable else 'nobody'}:{todo.pop(0)}")
                return types.Command(update={"todo": [], "log": log})

            return work

        builder = StateGraph(State)
        for name in skills:
            builder.add_node(name, agent(name))
        return builder.add_edge(START, next(iter(skills))).compile()
  observe: trace(swarm(skills), "plan", "code", "test", "ship")
  scenarios:
    - observe: trace(swarm(skills), "code", "dance", "code", "plan", "code", "test")
    - observe: |
        (trace(swarm(skills)), trace(swarm({"solo": set()}), "x"))
    - given: |
        skills = {"zed": {"ask"}, "alf": {"run:ci"}, "al": {"run:ci"}}
      observe: |
        graph = swarm(skills)
        todo = ["run:ci", "run:ci", "ask", "run:ci", "nap", "nap", "ask", "run:ci", "ask", "run:ci"]
        (trace(graph, *todo), sorted(graph.builder.edges), any(graph.builder.branches.values()))

- id: langgraph-one-task-per-language
  environment: langgraph
  api: langgraph.types.Send
  difficulty: easy
  release: "0.0.60"
  release_date: 2024-05-31
  description: >-
    Define the routing function `spread` for the graph that `translator` wires up, so that `translate` runs once for
    each of the state's `languages`, all in the same step and in that order.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        text: str
        languages: list
        done: Annotated[list, operator.add]

    def translate(job):
        return {"done": [f"{job['text']} ({job['language']})"]}

    def translator(spread):
        return StateGraph(State).add_node(translate).add_conditional_edges(START, spread).compile()

    languages = ["fr", "de", "ja"]
  reference: |
    def spread(state):
        return [types.Send("translate", {"text": state["text"], "language": each}) for each in state["languages"]]
  observe: |
    translator(spread).invoke({"text": "Hello", "languages": languages})["done"]
  scenarios:
    - given: languages = ["cy", "cy"]
    - observe: |
        translator(spread).invoke({"text": "Bye", "languages": ["sv", "da"]})["done"]

- id: langgraph-batch-by-kind
  environment: langgraph
  api: langgraph.types.Send
  difficulty: medium
  release: "0.0.60"
  release_date: 2024-05-31
  description: >-
    Define the routing function `dispatch` for the graph that `ingest` wires up. The state's `files` with the extension
    `png` or `jpg`, in any case, go to the node `vision`, and all others to `reader`. A node takes a list of at most
    `size` file names, and all batches run in the same step. Batches keep the files' order and are as full as possible,
    with those for `reader` first. With no files, go straight to `report`.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        files: list
        size: int
        log: Annotated[list, operator.add]

    def ingest(dispatch, size, *files):
        builder = StateGraph(State).add_node("report", lambda state: {"log": ["report"]})
        for name in ("reader", "vision"):
            builder.add_node(name, lambda batch, name=name: {"log": [(name, batch)]}).add_edge(name, "report")
        return builder.add_conditional_edges(START, dispatch).compile().invoke({"files": list(files), "size": size})["log"]
  reference: |
    def dispatch(state):
        groups, size = {"reader": [], "vision": []}, state["size"]
        for name in state["files"]:
            groups["vision" if name.lower().endswith((".png", ".jpg")) else "reader"].append(name)
        batches = [types.Send(node, names[at : at + size]) for node, names in groups.items() for at in range(0, len(names), size)]
        return batches or "report"
  observe: ingest(dispatch, 2, "a.png", "b.txt", "c.JPG", "d.png", "e.pdf")
  scenarios:
    - observe: (ingest(dispatch, 3), ingest(dispatch, 1, "png", "x.png.txt"))
    - observe: |
        ingest(dispatch, 3, "z.tar.PNG", "y.jpeg", "xjpg", "b.jpg", "b.jpg", "a.Png", "w.gif", "a.apng")

- id: langgraph-build-waves
  environment: langgraph
  api: langgraph.types.Send
  difficulty: hard
  release: "0.0.60"
  release_date: 2024-05-31
  description: >-
    Define `builder_for(needs, make, slots)`, which returns a compiled graph over `State`. `needs` maps each target to
    the targets that it depends on. Work goes in waves: each takes the first `slots` targets, alphabetically, that are
    untried and whose dependencies have all been built. Each target of a wave is its own run of a node called `make`,
    all in one step. That calls `make(target)`, and adds the target to `built` if it returns true, and else to `failed`.
    The run ends when no target is ready. Other nodes may be added as needed.
  context: |
    import operator
    from typing import Annotated, TypedDict
    from langgraph import errors, runtime, types
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        built: Annotated[list, operator.add]
        failed: Annotated[list, operator.add]

    def trace(graph):
        steps = {}
        for event in graph.stream({"built": [], "failed": []}, stream_mode="debug"):
            if event["type"] == "task" and event["payload"]["name"] == "make":
                steps[event["step"]] = steps.get(event["step"], 0) + 1
        return list(steps.values()), graph.invoke({"built": [], "failed": []})

    needs = {"app": ["lib", "ui"], "ui": [], "lib": ["core"], "core": [], "docs": []}
  reference: |
    def builder_for(needs, make, slots):
        def wave(state):
            untried = sorted(set(needs) - {*state["built"], *state["failed"]})
            ready = [target for target in untried if set(needs[target]) <= set(state["built"])]
            return [types.Send("make", target) for target in ready[:slots]]

        builder = StateGraph(State).add_node("plan", lambda state: {})
        builder.add_node("make", lambda target: {"built" if make(target) else "failed": [target]})
        return builder.add_edge(START, "plan").add_conditional_edges("plan", wave).add_edge("make", "plan").compile()
  observe: |
    trace(builder_for(needs, lambda target: True, 2))
  scenarios:
    - observe: |
        trace(builder_for(needs, lambda target: target != "core", 3))
    - observe: |
        trace(builder_for({"a": ["b"], "b": ["a"], "c": []}, lambda target: True, 4))
    - observe: |
        made = []
        wanted = {"d": [], "c": ["a", "b"], "b": [], "a": ["d"], "e": ["a"]}
        graph = builder_for(wanted, lambda target: made.append(target) or target != "b", 1)
        (graph.invoke({"built": [], "failed": []}), made, trace(builder_for({}, bool, 2)))
    - observe: |
        wanted = {"b": [], "a": ["c", "c"], "e": ["a", "d"], "d": [], "c": []}
        trace(builder_for(wanted, {"a": True, "c": True, "d": True, "e": True}.get, 2))
