# Model-written examples and prose for the suite's langchain-core APIs.

- api: langchain_core.messages.get_buffer_string
  examples:
    - |
      from langchain_core.messages import HumanMessage, SystemMessage, ToolMessage, get_buffer_string

      chat = [SystemMessage("Be brief."), HumanMessage("1 < 2?"), ToolMessage("yes", tool_call_id="t")]
      print(get_buffer_string(chat, system_prefix="S", tool_prefix="T", message_separator=" | "))
      # S: Be brief. | Human: 1 < 2? | T: yes
      print(get_buffer_string(chat[1:2], format="xml"))

- api: langchain_core.messages.messages_equal_ignoring_ids
  examples:
    - |
      from langchain_core.messages import AIMessage, messages_equal_ignoring_ids

      print(messages_equal_ignoring_ids([AIMessage("ok", id="1")], [AIMessage("ok", id="2")]))  # True
      print(messages_equal_ignoring_ids(AIMessage("ok", name="a"), AIMessage("ok", name="b")))  # False

- api: langchain_core.messages.add_notification_metadata
  examples:
    - |
      from langchain_core.messages import HumanMessage, add_notification_metadata, get_notification_metadata

      marked = add_notification_metadata(HumanMessage("Battery low."), source="device", data={"percent": 4})
      print(get_notification_metadata(marked))  # {'source': 'device', 'data': {'percent': 4}}
      print(get_notification_metadata(HumanMessage("Hello")))  # None

- api: langchain_core.messages.trim_messages
  examples:
    - |
      from langchain_core.messages import AIMessage, HumanMessage, trim_messages

      chat = [HumanMessage("one"), AIMessage("two"), HumanMessage("three"), AIMessage("four")]
      print([each.content for each in trim_messages(chat, max_tokens=3, token_counter=len, strategy="first", end_on="ai")])
      # ['one', 'two']

- api: langchain_core.messages.merge_message_runs
  mechanism: >-
    It returns a new list and leaves its input alone. Joined assistant messages keep all their tool calls, in order.
  examples:
    - |
      from langchain_core.messages import AIMessage, merge_message_runs

      print(merge_message_runs([AIMessage("tick"), AIMessage("tock")], chunk_separator="-")[0].content)  # tick-tock

- api: langchain_core.messages.convert_to_openai_messages
  mechanism: >-
    Each message becomes a new dict in the Chat Completions format, with a `role` of `system`, `user`, `assistant` or
    `tool`, and `content`. An assistant's calls go under `tool_calls`, each with an `id` and a `function` whose
    arguments are JSON text, and a tool result has `tool_call_id`. The OpenAI package isn't needed.
  examples:
    - |
      from langchain_core.messages import AIMessage, convert_to_openai_messages

      reply = AIMessage("Adding.", tool_calls=[{"name": "add", "args": {"a": 1}, "id": "k"}])
      print(convert_to_openai_messages([("human", "One more"), reply]))

- api: langchain_core.runnables.Runnable.as_tool
  examples:
    - |
      from langchain_core.runnables import RunnableLambda

      area = RunnableLambda(lambda box: box["w"] * box["h"]).as_tool(name="area", description="Area.", arg_types={"w": int, "h": int})
      print(area.invoke({"w": "3", "h": 4}), list(area.args))  # 12 ['w', 'h']

- api: langchain_core.callbacks.get_usage_metadata_callback
  mechanism: >-
    Every chat model call inside the `with` block is counted, with no need to pass a config down to it. The yielded
    object's `usage_metadata` is a dict from model name to the summed `input_tokens`, `output_tokens` and
    `total_tokens`. It is up to date after each call, and can still be read after the block.
  examples:
    - |
      from langchain_core.callbacks import get_usage_metadata_callback
      from langchain_core.language_models import GenericFakeChatModel
      from langchain_core.messages import AIMessage

      usage = {"input_tokens": 2, "output_tokens": 1, "total_tokens": 3}
      reply = AIMessage("pong", usage_metadata=usage, response_metadata={"model_name": "echo"})
      with get_usage_metadata_callback() as meter:
          GenericFakeChatModel(messages=iter([reply])).invoke("ping")
      print(meter.usage_metadata["echo"]["output_tokens"])  # 1

- api: langchain_core.messages.filter_messages
  mechanism: >-
    The `include_` criteria are alternatives: a message is kept if it meets any one of them, so call it twice to require
    two. Any `exclude_` criterion wins over them. Types are given as classes or as names such as `"human"`, `"ai"`,
    `"system"` and `"tool"`.
  examples:
    - |
      from langchain_core.messages import AIMessage, HumanMessage, filter_messages

      chat = [HumanMessage("knock", id="a"), AIMessage("who?", id="b"), HumanMessage("me", id="c")]
      print([each.content for each in filter_messages(chat, include_types=["human"], exclude_ids=["a"])])  # ['me']
