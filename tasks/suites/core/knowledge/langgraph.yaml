# Model-written examples and prose for the suite's langgraph APIs.

- api: langgraph.graph.StateGraph.set_node_defaults
  mechanism: >-
    It can be called before or after the nodes are added, and returns the builder. `retry_policy` takes a
    `langgraph.types.RetryPolicy(max_attempts=, retry_on=, initial_interval=, jitter=)`, whose attempts include the
    first. `cache_policy` takes a `CachePolicy`, and needs `compile(cache=...)`. An `error_handler` runs once a node's
    retries are spent. It takes the state and, through a parameter annotated `langgraph.errors.NodeError`, the failed
    node's name (`.node`) and exception (`.error`). It returns an update or a `Command`. The failed node's edges aren't
    followed, so the run goes on only where a `Command(goto=...)` sends it.
  examples:
    - |
      from typing import TypedDict
      from langgraph.errors import NodeError
      from langgraph.graph import START, StateGraph

      class State(TypedDict):
          value: float

      def recover(state: State, error: NodeError):
          print(error.node, type(error.error).__name__)  # invert ZeroDivisionError
          return {"value": -1}

      builder = StateGraph(State).set_node_defaults(error_handler=recover)
      builder.add_node("invert", lambda state: {"value": 1 / state["value"]}).add_edge(START, "invert")
      print(builder.compile().invoke({"value": 0}))  # {'value': -1}

- api: langgraph.graph.StateGraph.add_node
  mechanism: >-
    An `error_handler` runs when the node raises, after any `retry_policy` is spent. It takes the state and, through a
    parameter annotated `langgraph.errors.NodeError`, the node's name (`.node`) and exception (`.error`). It returns an
    update or a `Command`, or raises to fail the run. The failed node's edges aren't followed, so the run goes on only
    where a `Command(goto=...)` sends it.
  examples:
    - |
      from typing import TypedDict
      from langgraph.errors import NodeError
      from langgraph.graph import START, StateGraph
      from langgraph.types import Command

      class State(TypedDict):
          value: object

      def use_zero(state: State, error: NodeError):
          return Command(update={"value": 0}, goto="bump")

      builder = StateGraph(State)
      builder.add_node("parse", lambda state: {"value": int(state["value"])}, error_handler=use_zero)
      builder.add_node("bump", lambda state: {"value": state["value"] + 1})
      print(builder.add_edge(START, "parse").add_edge("parse", "bump").compile().invoke({"value": "?"}))  # {'value': 1}

- api: langgraph.runtime.RunControl.request_drain
  mechanism: >-
    Make a `RunControl()`, and pass it as `control=` to a graph's `invoke` or `stream`. After this call, from any thread
    or from a node through `runtime.control`, the running step finishes and is saved, and the run raises
    `langgraph.errors.GraphDrained`, whose `reason` is the one given. If no step remains, the run ends normally instead.
    With a checkpointer, `invoke(None, config)` carries on from there, given no control or a fresh one.
  examples:
    - |
      from typing import TypedDict
      from langgraph.errors import GraphDrained
      from langgraph.graph import START, StateGraph
      from langgraph.runtime import RunControl, Runtime

      class State(TypedDict):
          count: int

      def tick(state: State, runtime: Runtime):
          if state["count"] == 2:
              runtime.control.request_drain("enough")
          return {"count": state["count"] + 1}

      graph = StateGraph(State).add_node(tick).add_edge(START, "tick").add_edge("tick", "tick").compile()
      try:
          graph.invoke({"count": 0}, control=RunControl())
      except GraphDrained as stop:
          print(stop.reason)  # enough

- api: langgraph.types.interrupt
  examples:
    - |
      from typing import TypedDict
      from pydantic import BaseModel
      from langgraph.checkpoint.memory import InMemorySaver
      from langgraph.graph import START, StateGraph
      from langgraph.types import Command, interrupt

      class Size(BaseModel):
          inches: int

      class State(TypedDict):
          inches: int

      builder = StateGraph(State).add_node("ask", lambda state: {"inches": interrupt("Size?", response_schema=Size).inches})
      graph = builder.add_edge(START, "ask").compile(checkpointer=InMemorySaver())
      config = {"configurable": {"thread_id": "pizza"}}
      print(graph.invoke({"inches": 0}, config)["__interrupt__"][0].response_schema["required"])  # ['inches']
      print(graph.invoke(Command(resume={"inches": "12"}), config))  # {'inches': 12}

- api: langgraph.types.Overwrite
  examples:
    - |
      import operator
      from typing import Annotated, TypedDict
      from langgraph.graph import START, StateGraph
      from langgraph.types import Overwrite

      class State(TypedDict):
          score: Annotated[int, operator.add]

      builder = StateGraph(State).add_node("halve", lambda state: {"score": Overwrite(state["score"] // 2)})
      print(builder.add_edge(START, "halve").compile().invoke({"score": 10}))  # {'score': 5}

- api: langgraph.types.Command
  mechanism: >-
    A node returns one to change the state and choose what runs next at the same time, with no edge needed. `update` is
    applied like a node's usual return value. `goto` is a node's name, `END` or a list of names. In a subgraph,
    `graph=Command.PARENT` sends both to the enclosing graph.
  examples:
    - |
      from typing import TypedDict
      from langgraph.graph import START, StateGraph
      from langgraph.types import Command

      class State(TypedDict):
          n: int

      builder = StateGraph(State).add_node("first", lambda state: Command(update={"n": 4}, goto="square"))
      builder.add_node("square", lambda state: {"n": state["n"] ** 2})
      print(builder.add_edge(START, "first").compile().invoke({"n": 0}))  # {'n': 16}

- api: langgraph.types.Send
  mechanism: >-
    Return a list of these from a conditional edge, or put them in a `Command`'s `goto`. Each runs the named node once
    in the next step, with its own argument in place of the graph's state. Their updates reach the reducers in the order
    of the list, and a node that follows them by an ordinary edge runs once, after them all. An empty list runs nothing.
  examples:
    - |
      import operator
      from typing import Annotated, TypedDict
      from langgraph.graph import START, StateGraph
      from langgraph.types import Send

      class State(TypedDict):
          total: Annotated[int, operator.add]

      builder = StateGraph(State).add_node("cube", lambda number: {"total": number**3})
      builder.add_conditional_edges(START, lambda state: [Send("cube", 2), Send("cube", 3)])
      print(builder.compile().invoke({"total": 0}))  # {'total': 35}
