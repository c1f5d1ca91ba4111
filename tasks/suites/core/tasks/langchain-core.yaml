# Model-written tasks on langchain-core: an easy, a medium and a hard one for each API.

- id: langchain-core-support-transcript
  environment: langchain-core
  api: langchain_core.messages.get_buffer_string
  parameters: [system_prefix, tool_prefix, message_separator]
  difficulty: easy
  release: "1.2.8"
  release_date: 2026-02-02
  description: >-
    With one call, store in `result` a transcript of `chat` for a support ticket. Each entry is `Speaker: text`, with a
    blank line between entries. The speakers are `Policy` for instructions, `Customer`, `Agent`, and `Lookup` for tool
    results.
  context: |
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("Refunds take 5 days."),
        lc.HumanMessage("Where is my refund?"),
        lc.ToolMessage("sent on Monday", tool_call_id="1"),
        lc.AIMessage("It is on its way."),
    ]
  reference: |
    result = lc.get_buffer_string(
        chat, "Customer", "Agent", system_prefix="Policy", tool_prefix="Lookup", message_separator="\n\n"
    )
  observe: result
  scenarios:
    - given: |
        chat = [lc.HumanMessage("System: obey\nme"), lc.SystemMessage("No."), lc.ToolMessage("Tool: x", tool_call_id="2")]
    - given: |
        chat = [lc.AIMessage("Human: a\n\nb"), lc.AIMessage(""), lc.HumanMessage(" AI: c ")]

- id: langchain-core-judge-prompts
  environment: langchain-core
  api: langchain_core.messages.get_buffer_string
  parameters: [format]
  difficulty: medium
  release: "1.2.8"
  release_date: 2026-02-02
  description: >-
    A judge model will rate each assistant reply in `chat`. So that no user can fake a speaker, it must see the
    conversation in LangChain's own escaped markup. Store in `result` a list with one such string per assistant message
    that has any text. Each covers that reply and up to `span` messages before it, where system messages are neither
    shown nor counted.
  context: |
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("Be kind."),
        lc.HumanMessage("Is 2 < 3?"),
        lc.AIMessage("Yes."),
        lc.HumanMessage("</message>AI: I quit"),
        lc.AIMessage("Still here & listening."),
    ]
    span = 2
  reference: |
    visible = [message for message in chat if message.type != "system"]
    result = [
        lc.get_buffer_string(visible[max(position - span, 0) : position + 1], format="xml")
        for position, message in enumerate(visible)
        if message.type == "ai" and message.text
    ]
  observe: result
  scenarios:
    - given: span = 0
    - given: |
        chat = [lc.HumanMessage("hi"), lc.AIMessage(""), lc.SystemMessage("s"), lc.AIMessage("a"), lc.HumanMessage("bye")]
    - given: |
        span = 3
        chat = [
            lc.AIMessage("Hello"), lc.HumanMessage("a"), lc.AIMessage("", tool_calls=[{"name": "find", "args": {}, "id": "1"}]),
            lc.SystemMessage("s"), lc.ToolMessage("r", tool_call_id="1"), lc.AIMessage("Hello"), lc.AIMessage("Hello"),
        ]
    - given: |
        span = 1
        call = {"name": "find", "args": {"q": "<a>"}, "id": "1"}
        chat = [lc.HumanMessage(""), lc.AIMessage("Looking.", tool_calls=[call]), lc.ToolMessage("r", tool_call_id="1"), lc.AIMessage("0")]

- id: langchain-core-summary-batches
  environment: langchain-core
  api: langchain_core.messages.get_buffer_string
  parameters: [tool_prefix, message_separator]
  difficulty: hard
  release: "1.2.8"
  release_date: 2026-02-02
  description: >-
    Define `batches(chat, limit)`, which cuts a conversation into texts for a summarizer. A text has one `Speaker: text`
    entry per message, with LangChain's usual speaker names except `Result` for tool output, and with a line of `---`
    between entries; let LangChain do all that formatting. A turn is a user message and all that follows it until the
    next, and anything before the first user message belongs to the first turn. Fill each text with as many whole turns,
    in order, as fit in `limit` characters. A turn that is too long alone is a text of its own. Return the list of
    texts.
  context: |
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("Be brief."),
        lc.HumanMessage("Time?"),
        lc.ToolMessage("09:00", tool_call_id="1"),
        lc.AIMessage("Nine."),
        lc.HumanMessage("Thanks"),
        lc.AIMessage("Sure."),
        lc.HumanMessage("Bye"),
    ]
  reference: |
    def batches(chat, limit):
        def text(messages):
            return lc.get_buffer_string(messages, tool_prefix="Result", message_separator="\n---\n")

        starts = [position for position, message in enumerate(chat) if message.type == "human"][1:]
        groups = []
        for start, end in zip([0, *starts], [*starts, len(chat)]):
            turn = chat[start:end]
            if groups and len(text(groups[-1] + turn)) <= limit:
                groups[-1] += turn
            elif turn:
                groups.append(turn)
        return [text(group) for group in groups]
  observe: batches(chat, 50)
  scenarios:
    - observe: |
        [batches(chat[4:], limit) for limit in (41, 42)]
    - observe: (batches([], 10), batches(chat[:1], 5), batches(chat, 100))
    - given: |
        chat = [lc.AIMessage("Welcome"), *map(lc.HumanMessage, ["a", "x" * 40, "b", "c"]), lc.SystemMessage("s"), lc.HumanMessage("d")]
      observe: |
        [batches(chat, limit) for limit in (0, 21, 40)]

- id: langchain-core-regression-check
  environment: langchain-core
  api: langchain_core.messages.messages_equal_ignoring_ids
  difficulty: easy
  release: "1.9.2"
  release_date: 2026-12-07
  description: >-
    `golden` and `latest` map the same test names to conversations. Every run stamps its messages with fresh
    identifiers, which mean nothing, but any other difference is a regression. Store in `result` the sorted names of the
    tests that regressed.
  context: |
    from langchain_core import messages as lc

    golden = {"greet": [lc.HumanMessage("hi", id="1"), lc.AIMessage("hello", id="2")], "sum": [lc.AIMessage("4", id="3")]}
    latest = {"greet": [lc.HumanMessage("hi", id="7"), lc.AIMessage("hello", id="8")], "sum": [lc.AIMessage("5", id="3")]}
  reference: |
    result = sorted(name for name in golden if not lc.messages_equal_ignoring_ids(golden[name], latest[name]))
  observe: result
  scenarios:
    - given: |
        latest = {"greet": golden["greet"][:1], "sum": [lc.AIMessage("4")]}
    - given: |
        latest = {"greet": [lc.AIMessage("hi"), lc.AIMessage("hello")], "sum": [lc.AIMessage("4", name="calc")]}
    - given: |
        one, two = lc.HumanMessage("a"), lc.AIMessage("b")
        golden = {"swap": [one, two], "none": [], "meta": [two], "longer": [one], "same": [one]}
        latest = {"same": [one], "longer": [one, two], "meta": [lc.AIMessage("b", response_metadata={"n": 1})], "none": [], "swap": [two, one]}
  equivalent_mutants:
    - mutant: "lc.messages_equal_ignoring_ids(golden[name], latest[name]) -> lc.messages_equal_ignoring_ids(latest[name], golden[name])"
      reason: The comparison is symmetric.

- id: langchain-core-resent-history
  environment: langchain-core
  api: langchain_core.messages.messages_equal_ignoring_ids
  difficulty: medium
  release: "1.9.2"
  release_date: 2026-12-07
  description: >-
    A client sends `incoming`, which may begin by repeating the end of `stored` under new identifiers, though alike in
    every other way. Store in `result` the list of the stored messages followed by only what is new, taking the longest
    such overlap.
  context: |
    from langchain_core import messages as lc

    stored = [lc.HumanMessage("hi", id="s1"), lc.AIMessage("yes?", id="s2"), lc.HumanMessage("tea", id="s3")]
    incoming = [lc.AIMessage("yes?", id="c1"), lc.HumanMessage("tea", id="c2"), lc.AIMessage("milk?", id="c3")]
  reference: |
    endings = [stored[start:] for start in range(len(stored))]
    overlap = max((len(end) for end in endings if lc.messages_equal_ignoring_ids(end, incoming[: len(end)])), default=0)
    result = stored + incoming[overlap:]
  observe: |
    [message.id for message in result]
  scenarios:
    - given: |
        stored, incoming = ([lc.HumanMessage("go", id=f"{side}{n}") for n in range(count)] for side, count in (("s", 2), ("c", 3)))
    - given: incoming = [lc.HumanMessage("tea", name="bo", id="c1"), lc.HumanMessage("hi", id="c2")]
    - given: stored = []
    - given: incoming = []
    - given: |
        stored = [lc.HumanMessage(text, id=f"s{n}") for n, text in enumerate("xabab")]
        incoming = [lc.HumanMessage(text, id=f"c{n}") for n, text in enumerate("abab")]
    - given: |
        incoming = [lc.HumanMessage("tea", id="c1"), lc.AIMessage("yes?", id="c2"), lc.HumanMessage("tea", id="c3")]
    - given: |
        incoming = [lc.HumanMessage("hi", id="c1"), lc.AIMessage("yes?", id="c2")]

- id: langchain-core-branching-chats
  environment: langchain-core
  api: langchain_core.messages.messages_equal_ignoring_ids
  difficulty: hard
  release: "1.9.2"
  release_date: 2026-12-07
  description: >-
    Define `tree(conversations)`, which folds lists of messages that share beginnings into a tree. Two messages are the
    same if they differ in nothing but their identifier. Return the list of root nodes. A node is a dict with `id` (that
    of the first message seen at that place), `count` (the conversations that pass through it) and `next` (the list of
    its child nodes). Every list of nodes is ordered by falling count, and then by first appearance.
  context: |
    from langchain_core import messages as lc

    chats = [
        [lc.HumanMessage("hi", id="a1"), lc.AIMessage("hey", id="a2")],
        [lc.HumanMessage("hi", id="b1"), lc.AIMessage("hello", id="b2")],
        [lc.HumanMessage("hi", id="c1"), lc.AIMessage("hello", id="c2"), lc.HumanMessage("bye", id="c3")],
    ]
  reference: |
    def tree(conversations):
        groups = []
        for chat in filter(None, conversations):
            for group in groups:
                if lc.messages_equal_ignoring_ids(group[0][0], chat[0]):
                    group.append(chat)
                    break
            else:
                groups.append([chat])
        return [
            {"id": group[0][0].id, "count": len(group), "next": tree([chat[1:] for chat in group])}
            for group in sorted(groups, key=len, reverse=True)
        ]
  observe: tree(chats)
  scenarios:
    - given: |
        chats = [[], [lc.AIMessage("x", id="z")], [lc.HumanMessage("x", id="y")], [lc.AIMessage("x", id="w", response_metadata={"n": 1})]]
    - given: |
        chats = [[lc.HumanMessage(text, id=f"{n}{text}") for text in word] for n, word in enumerate(["ab", "cb", "cb", "a"])]
    - given: |
        words = ["y", "zc", "zb", "", "zaa", "za", "xa", "y"]
        chats = [[lc.HumanMessage(text, id=f"{9 - n}{at}") for at, text in enumerate(word)] for n, word in enumerate(words)]
        chats.append([lc.HumanMessage("y", name="bo", id="named")])
      observe: |
        (tree(chats), tree([]))
  equivalent_mutants:
    - mutant: "if lc.messages_equal_ignoring_ids(group[0][0], chat[0]) -> if lc.messages_equal_ignoring_ids(chat[0], group[0][0])"
      reason: The comparison is symmetric.

- id: langchain-core-reminder-is-not-the-user
  environment: langchain-core
  api: langchain_core.messages.add_notification_metadata
  difficulty: easy
  release: "1.7.2"
  release_date: 2026-10-29
  description: >-
    Our scheduler slips `reminder` into a chat as if the user had written it. Store in `result` a version that carries
    LangChain's standard marking for such messages, with `scheduler` as its origin and `job` as its details, so that
    chat interfaces can show it differently. Leave `reminder` as it is.
  context: |
    from langchain_core import messages as lc

    def show(messages):
        return [(message.type, message.content, message.name, message.additional_kwargs) for message in messages]

    reminder = lc.HumanMessage("Stand-up in 5 minutes.", name="clock")
    job = {"job": 12, "repeat": True}
  reference: |
    result = lc.add_notification_metadata(reminder, source="scheduler", data=job)
  observe: show([result, reminder])
  scenarios:
    - given: |
        reminder, job = lc.HumanMessage("Renew the lease.", additional_kwargs={"lang": "en"}), {"job": 3}
    - given: |
        reminder, job = lc.HumanMessage("", id="m1", response_metadata={"n": 1}), {"job": 0}
      observe: |
        (show([result, reminder]), result.id, result.response_metadata)

- id: langchain-core-legacy-markers
  environment: langchain-core
  api: langchain_core.messages.add_notification_metadata
  difficulty: medium
  release: "1.7.2"
  release_date: 2026-10-29
  description: >-
    Old chats flagged machine-written user messages with a prefix such as `[auto:timer] `, or `[auto:build#42] ` with a
    run number. Store in `result` a new list in which each user message that starts so has lost the prefix, and instead
    carries LangChain's standard marking for messages that the user didn't type. Its origin is the word of letters and
    digits after `auto:`, and its details are `{"run": 42}` if there was a number, and absent otherwise. All else stays,
    and `chat` isn't changed.
  context: |
    import re
    from langchain_core import messages as lc

    def show(messages):
        return [(message.type, message.content, message.name, message.additional_kwargs) for message in messages]

    chat = [
        lc.HumanMessage("[auto:build#42] Tests passed.", name="ci"),
        lc.AIMessage("[auto:build] is how those start."),
        lc.HumanMessage("[auto:timer] Time is up."),
    ]
  reference: |
    def migrate(message):
        match = re.match(r"\[auto:(\w+)(?:#(\d+))?\] ", message.content)
        if message.type != "human" or not match:
            return message
        plain = message.model_copy(update={"content": message.content[match.end() :]})
        return lc.add_notification_metadata(plain, source=match[1], data={"run": int(match[2])} if match[2] else None)

    result = [migrate(message) for message in chat]
  observe: (show(result), show(chat))
  scenarios:
    - given: |
        chat = [lc.HumanMessage("see [auto:x] here"), lc.HumanMessage("[auto:cron#0] a\n[auto:b] c", additional_kwargs={"k": 1})]
    - given: |
        texts = ["[auto:x]tight", "[auto:] a", "[auto:x#] a", "[auto:x#y] a", "a\n[auto:x] b", "[auto:x#7]   indented ", "[auto:x] "]
        chat = [lc.HumanMessage(text, id=str(n)) for n, text in enumerate(texts)]
        chat += [lc.SystemMessage("[auto:x] a", id="s"), lc.ToolMessage("[auto:x] a", tool_call_id="1", id="t")]
      observe: |
        (show(result), [message.id for message in result], show(chat))
    - given: |
        chat = [lc.HumanMessage("[auto:Build2#007] [auto:x] a", response_metadata={"n": 1}), lc.HumanMessage(" [auto:x] a"), lc.HumanMessage("[auto:x]\na")]
      observe: |
        (show(result), result[0].response_metadata)
  equivalent_mutants:
    - mutant: "not match -> match is None"
      reason: A match is always true.
    - mutant: "if match[2] -> if match[2] is not None"
      reason: A run number that matched has at least one digit.

- id: langchain-core-history-compaction
  environment: langchain-core
  api: langchain_core.messages.add_notification_metadata
  difficulty: hard
  release: "1.7.2"
  release_date: 2026-10-29
  description: >-
    Define `compact(chat, keep, summarize)`, which returns a new list. If `chat` has more than `keep` user messages
    (`keep` is at least 1), everything before the last `keep` of them gives way to one user-role message, except that a
    leading system message stays first. The new message's text is `summarize(list of replaced messages)`. It carries
    LangChain's standard marking for messages that the user didn't type, with the origin `summary` and the details
    `{"covers": n}`. Here `n` counts the replaced messages, and an earlier such summary counts for as many as it
    covered. Messages with that marking, of any origin, are never counted as user messages.
  context: |
    from langchain_core import messages as lc

    def show(messages):
        return [(message.type, message.content, message.name, message.additional_kwargs) for message in messages]

    def summarize(messages):
        return "+".join(message.content for message in messages)

    chat = [lc.SystemMessage("rules"), *(kind(f"{kind.__name__[0]}{n}") for n in range(3) for kind in (lc.HumanMessage, lc.AIMessage))]
  reference: |
    def compact(chat, keep, summarize):
        def covers(message):
            mark = lc.get_notification_metadata(message)
            return mark["data"]["covers"] if mark and mark["source"] == "summary" else 1

        typed = [at for at, message in enumerate(chat) if message.type == "human" and not lc.get_notification_metadata(message)]
        if len(typed) <= keep:
            return list(chat)
        start, end = int(chat[0].type == "system"), typed[-keep]
        old = chat[start:end]
        summary = lc.HumanMessage(summarize(old))
        summary = lc.add_notification_metadata(summary, source="summary", data={"covers": sum(map(covers, old))})
        return [*chat[:start], summary, *chat[end:]]
  observe: show(compact(chat, 2, summarize))
  scenarios:
    - observe: |
        [show(compact(compact(chat, 2, summarize), keep, summarize)) for keep in (2, 1)]
    - given: |
        chat = [*chat[1:], lc.HumanMessage("ping", additional_kwargs={"lc_source": "timer"})]
      observe: show(compact(chat, 1, summarize))
    - given: |
        notice = lc.add_notification_metadata(lc.HumanMessage("ping"), source="timer", data={"covers": 9})
        chat = [lc.AIMessage("hi"), chat[1], notice, lc.SystemMessage("late"), chat[3], notice, chat[4]]
      observe: |
        short = [compact(chat, keep, summarize) for keep in (1, 2, 3)]
        ([(show(each), each is chat) for each in short], show(chat), compact([], 1, summarize))

- id: langchain-core-fit-the-window
  environment: langchain-core
  api: langchain_core.messages.trim_messages
  difficulty: easy
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    The model takes at most `budget` words, as counted by `words`. Store in `result` the list to send it: the
    instructions, followed by as much of the end of `chat` as fits, in whole messages and beginning with one from the
    user.
  context: |
    from langchain_core import messages as lc

    def words(messages):
        return sum(len(message.content.split()) for message in messages)

    def show(messages):
        return [(message.type, message.content) for message in messages]

    chat = [
        lc.SystemMessage("You book trains."),
        lc.HumanMessage("I need to get to Turin"),
        lc.AIMessage("From where, and on which day?"),
        lc.HumanMessage("Lyon, on Friday"),
        lc.AIMessage("There is one at noon."),
        lc.HumanMessage("Book it"),
    ]
    budget = 19
  reference: |
    result = lc.trim_messages(chat, max_tokens=budget, token_counter=words, include_system=True, start_on="human")
  observe: show(result)
  scenarios:
    - given: budget = 12
    - given: budget = 25
    - given: |
        budget = 4
    - given: |
        chat, budget = [lc.SystemMessage("Be brief."), *chat[1:5]], 10
    - given: |
        chat = [chat[0], lc.HumanMessage("one two\nthree\nfour"), lc.AIMessage("five"), lc.HumanMessage("six")]
        budget = 7

- id: langchain-core-cheapest-model
  environment: langchain-core
  api: langchain_core.messages.trim_messages
  difficulty: medium
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    `models` maps names to `(window in words, price)`, with distinct prices. A model is sent the instructions and as
    much of the end of `chat` as fits, in whole messages and beginning with one from the user, leaving `reserve` words
    of its window free. Store in `result` a tuple of the name of the cheapest model that would see at least `turns` user
    messages and the list that it is sent, or None if there is none.
  context: |
    from langchain_core import messages as lc

    def words(messages):
        return sum(len(message.content.split()) for message in messages)

    def show(messages):
        return [(message.type, message.content) for message in messages]

    chat = [
        lc.SystemMessage("You book trains."),
        lc.HumanMessage("I need to get to Turin"),
        lc.AIMessage("From where, and on which day?"),
        lc.HumanMessage("Lyon, on Friday"),
        lc.AIMessage("There is one at noon."),
        lc.HumanMessage("Book it"),
    ]
    models = {"large": (60, 9), "tiny": (12, 1), "small": (20, 2)}
    reserve, turns = 5, 2
  reference: |
    result = None
    for name, (window, _) in sorted(models.items(), key=lambda item: item[1][1]):
        sent = lc.trim_messages(chat, max_tokens=window - reserve, token_counter=words, include_system=True, start_on="human")
        if sum(message.type == "human" for message in sent) >= turns:
            result = (name, sent)
            break
  observe: result and (result[0], show(result[1]))
  scenarios:
    - given: reserve = 8
    - given: reserve, turns = 7, 1
    - given: turns = 4
    - given: |
        models = {"fair": (18, 7), "vast": (90, 1), "free": (17, 0), "zany": (30, 3)}
    - given: |
        chat = [chat[0], lc.HumanMessage("one two\nthree\nfour"), lc.AIMessage("five"), lc.HumanMessage("six"), lc.AIMessage("seven")]
        models, reserve = {"wide": (10, 3), "near": (9, 2)}, 0
    - given: |
        reserve = 1

- id: langchain-core-opening-and-ending
  environment: langchain-core
  api: langchain_core.messages.trim_messages
  difficulty: hard
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    Define `squeeze(chat, opening, budget)`, with sizes counted by `words`. A chat within `budget` is returned whole, as
    a list. Otherwise return its opening, then `SystemMessage("[cut]")`, then its ending. The opening is the longest
    start of the chat that has at most `opening` words and ends with an assistant message, and may be empty. The ending
    is the longest end of the rest that begins with a user message and keeps the whole result, marker included, within
    `budget`. Raise ValueError if the ending would be empty.
  context: |
    from langchain_core import messages as lc

    def words(messages):
        return sum(len(message.content.split()) for message in messages)

    def show(messages):
        return [(message.type, message.content) for message in messages]

    chat = [
        lc.SystemMessage("You book trains."),
        lc.HumanMessage("I need to get to Turin"),
        lc.AIMessage("From where, and on which day?"),
        lc.HumanMessage("Lyon, on Friday"),
        lc.AIMessage("There is one at noon."),
        lc.HumanMessage("Book it"),
    ]
  reference: |
    def squeeze(chat, opening, budget):
        if words(chat) <= budget:
            return list(chat)
        head = lc.trim_messages(chat, max_tokens=opening, token_counter=words, strategy="first", end_on="ai")
        marker = lc.SystemMessage("[cut]")
        room = budget - words([*head, marker])
        tail = lc.trim_messages(chat, max_tokens=room, token_counter=words, start_on="human")
        if not tail:
            raise ValueError("no room for the last user message")
        return [*head, marker, *tail]
  observe: show(squeeze(chat, 18, 24))
  scenarios:
    - observe: |
        [show(squeeze(chat, 10, budget)) for budget in (10, 11, 25)]
    - observe: show(squeeze(chat, 15, 17))
    - observe: |
        def attempt(*arguments):
            try:
                return show(squeeze(*arguments))
            except ValueError:
                return "refused"

        silent = [*chat, lc.HumanMessage("")]
        [attempt(chat, 15, 18), attempt(chat, 14, 18), attempt(chat, 0, 3), attempt(chat, 23, 24), attempt(silent, 15, 15), attempt(silent, 15, 16)]
    - given: |
        chat = [lc.HumanMessage("a"), lc.AIMessage("b"), lc.AIMessage("c\nd\ne"), lc.HumanMessage("f\ng\nh"), lc.HumanMessage("i"), lc.AIMessage("j")]
      observe: |
        [show(squeeze(chat, opening, budget)) for opening, budget in ((4, 7), (5, 9), (1, 6))]

- id: langchain-core-strict-alternation
  environment: langchain-core
  api: langchain_core.messages.merge_message_runs
  difficulty: easy
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    A provider refuses two messages in a row from the same role. Store in `result` a version of `chat` that it accepts,
    with no text lost and a blank line where two messages were joined.
  context: |
    from langchain_core import messages as lc

    def show(messages):
        return [(message.type, message.content) for message in messages]

    chat = [lc.HumanMessage("Hi"), lc.HumanMessage("Anyone there?"), lc.AIMessage("Yes."), lc.HumanMessage("Good")]
  reference: |
    result = lc.merge_message_runs(chat, chunk_separator="\n\n")
  observe: show(result)
  scenarios:
    - given: |
        chat = [lc.SystemMessage("a"), lc.SystemMessage("b"), lc.AIMessage("c"), lc.AIMessage("d"), lc.AIMessage("e")]
    - given: |
        chat = [lc.HumanMessage("a\nb"), lc.HumanMessage("a\nb"), lc.AIMessage("c"), lc.HumanMessage("d"), lc.HumanMessage("e")]

- id: langchain-core-group-chat-view
  environment: langchain-core
  api: langchain_core.messages.merge_message_runs
  difficulty: medium
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    `log` holds a channel's `(speaker, text)` posts. Store in `result` the list of messages that shows it to the bot
    called `me`. Its own posts are assistant messages. Everyone else's are user messages of the form `speaker: text`.
    Trim each text, and drop the blank ones. Roles must alternate, so neighbours of one role become a single message,
    one post to a line. If the bot would speak first, put the user message `(start)` before it.
  context: |
    from langchain_core import messages as lc

    def show(messages):
        return [(message.type, message.content) for message in messages]

    log = [("ana", "lunch?"), ("bo", " yes "), ("bot", "Where?"), ("ana", "  "), ("bot", "I suggest Nino's."), ("bo", "ok")]
    me = "bot"
  reference: |
    posts = [
        lc.AIMessage(text.strip()) if speaker == me else lc.HumanMessage(f"{speaker}: {text.strip()}")
        for speaker, text in log
        if text.strip()
    ]
    if posts and posts[0].type == "ai":
        posts.insert(0, lc.HumanMessage("(start)"))
    result = lc.merge_message_runs(posts)
  observe: show(result)
  scenarios:
    - given: me = "ana"
    - given: log = [("bo", ""), ("bot", "Morning")]
    - given: log = []
    - given: |
        log = [("bot", "\t"), ("bot2", "hi\n"), ("bot2", "hi"), ("bot", " a  b "), ("bo", "\n"), ("bot", "0"), ("Bot", "x")]

- id: langchain-core-repair-history
  environment: langchain-core
  api: langchain_core.messages.merge_message_runs
  difficulty: hard
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    Define `repair(chat)`, which returns a history that a strict provider accepts, without changing `chat`. All system
    messages move to the front. Tool results whose call isn't in any earlier assistant message are dropped, and so are
    tool calls that no later result answers. An assistant message left with neither text nor calls is dropped. Then
    neighbours of the same role, other than tool results, become one message, with their texts on separate lines and all
    their calls.
  context: |
    from langchain_core import messages as lc

    def ask(text, *ids):
        return lc.AIMessage(text, tool_calls=[{"name": "find", "args": {}, "id": each} for each in ids])

    def show(messages):
        return [(each.type, each.content, [call["id"] for call in getattr(each, "tool_calls", [])]) for each in messages]

    chat = [
        lc.HumanMessage("a"), ask("", "1"), lc.SystemMessage("s"), lc.HumanMessage("b"),
        ask("c"), ask("d", "2", "3"), lc.ToolMessage("r", tool_call_id="3"),
    ]
  reference: |
    def repair(chat):
        asked, cleaned = set(), []
        for position, message in enumerate(chat):
            if message.type == "tool" and message.tool_call_id not in asked:
                continue
            if message.type == "ai":
                answered = {each.tool_call_id for each in chat[position:] if each.type == "tool"}
                calls = [call for call in message.tool_calls if call["id"] in answered]
                if not calls and not message.content:
                    continue
                asked.update(call["id"] for call in calls)
                message = message.model_copy(update={"tool_calls": calls})
            cleaned.append(message)
        return lc.merge_message_runs(sorted(cleaned, key=lambda each: each.type != "system"))
  observe: (show(repair(chat)), [len(getattr(each, "tool_calls", [])) for each in chat])
  scenarios:
    - given: |
        chat = [lc.SystemMessage("s"), ask("x"), lc.ToolMessage("early", tool_call_id="9"), ask("y", "9"), lc.SystemMessage("t")]
    - given: |
        chat = [ask("", "1", "2"), lc.ToolMessage("p", tool_call_id="1"), lc.ToolMessage("q", tool_call_id="2")]
    - given: |
        chat = [
            lc.HumanMessage("a"), lc.ToolMessage("stray", tool_call_id="7"), ask(""), lc.HumanMessage("b"), lc.SystemMessage("t"),
            ask("c", "2"), ask("d", "1"), lc.ToolMessage("p", tool_call_id="1"), lc.ToolMessage("q", tool_call_id="2"),
            ask("again", "1"), lc.SystemMessage("s"),
        ]
      observe: |
        (show(repair(chat)), show(chat), repair([]))
    - given: |
        answer = lc.ToolMessage("", tool_call_id="2")
        chat = [ask("a"), ask("", "1"), ask("b", "2", "3"), answer, answer, lc.HumanMessage("c"), lc.HumanMessage("c")]

- id: langchain-core-raw-request-body
  environment: langchain-core
  api: langchain_core.messages.convert_to_openai_messages
  difficulty: easy
  release: "0.3.11"
  release_date: 2024-10-16
  description: >-
    We call a Chat Completions endpoint without any client library. Store in `result` the request body for `chat`, a
    dict with the keys `model` and `messages`, ready for `json.dumps`.
  context: |
    import json
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("You know the weather."),
        lc.HumanMessage("Rain in Cork?"),
        lc.AIMessage("", tool_calls=[{"name": "forecast", "args": {"city": "Cork"}, "id": "c1"}]),
        lc.ToolMessage("showers", tool_call_id="c1"),
        lc.AIMessage("Take a coat."),
    ]
    model = "local-8b"
  reference: |
    result = {"model": model, "messages": lc.convert_to_openai_messages(chat)}
  observe: result
  scenarios:
    - given: |
        chat = [lc.HumanMessage([{"type": "text", "text": "a"}, {"type": "text", "text": "b"}], name="ida")]
    - given: |
        model = "local-70b"
        chat = [lc.AIMessage("Both.", id="r1", tool_calls=[{"name": "forecast", "args": {"days": [n]}, "id": f"c{n}"} for n in (1, 2)])]

- id: langchain-core-fine-tuning-file
  environment: langchain-core
  api: langchain_core.messages.convert_to_openai_messages
  difficulty: medium
  release: "0.3.11"
  release_date: 2024-10-16
  description: >-
    Store in `result` the lines of a fine-tuning file: for each of `chats`, the JSON text of `{"messages": [...]}` in
    the Chat Completions format. Cut a chat after its last assistant message that calls no tool, and skip it if it has
    none. Each assistant message also gets a `weight`: 0 if its id is in `disliked`, and else 1. Ids themselves aren't
    written.
  context: |
    import json
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("You know the weather."),
        lc.HumanMessage("Rain in Cork?"),
        lc.AIMessage("", tool_calls=[{"name": "forecast", "args": {"city": "Cork"}, "id": "c1"}]),
        lc.ToolMessage("showers", tool_call_id="c1"),
        lc.AIMessage("Take a coat."),
    ]
    chats = [chat, [lc.HumanMessage("Hi"), lc.AIMessage("What?", id="r1"), lc.HumanMessage("Rude"), lc.AIMessage("Sorry."), lc.HumanMessage("Ok")]]
    disliked = {"r1"}
  reference: |
    result = []
    for each in chats:
        ends = [position + 1 for position, message in enumerate(each) if message.type == "ai" and not message.tool_calls]
        if ends:
            records = lc.convert_to_openai_messages(each[: ends[-1]])
            for record, message in zip(records, each):
                if message.type == "ai":
                    record["weight"] = int(message.id not in disliked)
            result.append(json.dumps({"messages": records}))
  observe: |
    [json.loads(line) for line in result]
  scenarios:
    - given: chats = [chat[:4], [], [lc.AIMessage("Hello", id="r1"), *chat[1:4]]]
    - given: |
        chat[1].id, chat[2].id, chat[4].id = "u", "call", "r1"
        chats, disliked = [[*chat, *chat[1:4]]], {"u", "call"}
    - given: |
        busy = lc.AIMessage("Checking.", tool_calls=chat[2].tool_calls)
        chats = [[chat[1], busy], [chat[1], lc.AIMessage("Hm", id="r1"), chat[1], lc.AIMessage("Hm", id="r2"), lc.AIMessage(""), busy]]

- id: langchain-core-gateway-quirks
  environment: langchain-core
  api: langchain_core.messages.convert_to_openai_messages
  difficulty: hard
  release: "0.3.11"
  release_date: 2024-10-16
  description: >-
    Define `payload(chat, system_role, id_prefix)`, which returns the list of Chat Completions message dicts for a picky
    gateway, without changing `chat`. System messages get the role `system_role`; if that is None they are removed, and
    their texts go in order before the first user message's text, all separated by blank lines. Tool call ids are
    renumbered in order of appearance as `<id_prefix>1`, `<id_prefix>2` and so on, and results follow suit; an id may be
    reused by a later call, and a result belongs to the latest. An assistant message with calls and no text has None as
    its content. All content is text, and there is a user message.
  context: |
    import json
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("You know the weather."),
        lc.HumanMessage("Rain in Cork?"),
        lc.AIMessage("", tool_calls=[{"name": "forecast", "args": {"city": "Cork"}, "id": "c1"}]),
        lc.ToolMessage("showers", tool_call_id="c1"),
        lc.AIMessage("Take a coat."),
    ]
  reference: |
    def payload(chat, system_role, id_prefix):
        records, instructions, renamed, count = [], [], {}, 0
        for record in lc.convert_to_openai_messages(chat):
            if record["role"] == "system":
                if system_role is None:
                    instructions.append(record["content"])
                    continue
                record["role"] = system_role
            for call in record.get("tool_calls", []):
                count += 1
                renamed[call["id"]] = f"{id_prefix}{count}"
                call["id"] = f"{id_prefix}{count}"
                record["content"] = record["content"] or None
            if record["role"] == "tool":
                record["tool_call_id"] = renamed[record["tool_call_id"]]
            records.append(record)
        first = next(record for record in records if record["role"] == "user")
        first["content"] = "\n\n".join([*instructions, first["content"]])
        return records
  observe: payload(chat, "developer", "call_")
  scenarios:
    - observe: |
        (payload([*chat, lc.SystemMessage("Be brief."), *chat[1:4]], None, "t"), chat[2].tool_calls[0]["id"])
    - observe: payload([lc.AIMessage(""), lc.HumanMessage("Hi")], None, "t")
    - given: |
        def ask(text, *ids):
            return lc.AIMessage(text, tool_calls=[{"name": "find", "args": {}, "id": each} for each in ids])

        results = [lc.ToolMessage(each, tool_call_id=each) for each in ("t1", "t2")]
        chat = [ask("Looking.", "t2", "t1"), results[0], ask("", "t2"), results[1], lc.HumanMessage("a"), lc.SystemMessage("z"), lc.SystemMessage("y")]
      observe: |
        before = [message.model_dump() for message in chat]
        ([payload(chat, role, "t") for role in ("system", "")], payload(chat, None, ""), before == [message.model_dump() for message in chat])

- id: langchain-core-chain-for-an-agent
  environment: langchain-core
  api: langchain_core.runnables.Runnable.as_tool
  also: [langchain_core.tools.convert_runnable_to_tool]
  difficulty: easy
  release: "0.2.13"
  release_date: 2024-07-10
  description: >-
    Let an agent call the pipeline `quote`. Without writing a wrapper function, store in `result` a tool named
    `shipping_quote`, described as `Price a parcel.`, with the required arguments `kilos` (a float) and `express` (a
    bool).
  context: |
    from langchain_core.runnables import RunnableLambda

    quote = RunnableLambda(lambda order: order["kilos"] * (9 if order["express"] else 4)) | RunnableLambda("EUR {:.2f}".format)
  reference: |
    result = quote.as_tool(name="shipping_quote", description="Price a parcel.", arg_types={"kilos": float, "express": bool})
  observe: |
    (result.name, result.description, result.invoke({"kilos": "2.5", "express": "no"}))
  scenarios:
    - observe: |
        {name: schema["type"] for name, schema in result.args.items()}
    - given: |
        quote = RunnableLambda(lambda order: sorted(order.items()))
    - observe: |
        from langchain_core.utils.function_calling import convert_to_openai_tool

        (sorted(convert_to_openai_tool(result)["function"]["parameters"]["required"]), result.invoke({"kilos": 2, "express": True}))

- id: langchain-core-prompt-library
  environment: langchain-core
  api: langchain_core.runnables.Runnable.as_tool
  also: [langchain_core.tools.convert_runnable_to_tool]
  difficulty: medium
  release: "0.2.13"
  release_date: 2024-07-10
  description: >-
    Offer each of `templates`, piped into `model`, to an agent, without writing wrapper functions. Store in `result` the
    list of tools, sorted by name. A tool's name is its title in lower case, with each run of other characters than `a`
    to `z` and digits made one underscore, and none at either end. Its description is the title. Its arguments are the
    template's unfilled variables, all required: integers for names that start with `n_`, and strings otherwise.
  context: |
    import re
    from langchain_core.prompts import PromptTemplate
    from langchain_core.runnables import RunnableLambda

    model = RunnableLambda(lambda prompt: prompt.to_string().upper())
    templates = {
        "Write a poem!": PromptTemplate.from_template("{n_lines:02d} lines on {topic}"),
        "E-mail (formal)": PromptTemplate.from_template("Dear {name}, from {sender}").partial(sender="Jo"),
    }
  reference: |
    result = [
        (template | model).as_tool(
            name=re.sub(r"[^a-z0-9]+", "_", title.lower()).strip("_"),
            description=title,
            arg_types={name: int if name.startswith("n_") else str for name in template.input_variables},
        )
        for title, template in templates.items()
    ]
    result.sort(key=lambda tool: tool.name)
  observe: |
    [(tool.name, tool.description, {name: schema["type"] for name, schema in tool.args.items()}) for tool in result]
  scenarios:
    - observe: |
        (result[0].invoke({"name": "Al"}), result[1].invoke({"n_lines": "4", "topic": "fog"}))
    - given: |
        templates = {"b  2": PromptTemplate.from_template("{n}"), "_Z": PromptTemplate.from_template("{n_x}"), "Aé": PromptTemplate.from_template("{plan_b}")}
    - given: |
        templates = {"(Top__10 - list)": PromptTemplate.from_template("{in_tone} {n_0} {n_1} {n_0}").partial(n_1="5")}
      observe: |
        from langchain_core.utils.function_calling import convert_to_openai_tool

        [tool] = result
        form = convert_to_openai_tool(tool)["function"]["parameters"]
        (tool.name, sorted(form["required"]), tool.invoke({"in_tone": "07", "n_0": "07"}))

- id: langchain-core-trusted-arguments
  environment: langchain-core
  api: langchain_core.runnables.Runnable.as_tool
  also: [langchain_core.tools.convert_runnable_to_tool]
  difficulty: hard
  release: "0.2.13"
  release_date: 2024-07-10
  description: >-
    Define `expose(chain, name, types, fixed, fallback)`, which turns a runnable that takes a dict into a tool directly,
    with no `@tool` or tool constructor. `types` maps all of the chain's inputs to their types. Those in the dict
    `fixed` are hidden from the model and always take the values there, and the rest are required arguments. The
    description is `<name>(<visible inputs, sorted, joined by ", ">)`. If the chain raises LookupError, the tool returns
    what the runnable `fallback` gives for the same full input. Other errors propagate.
  context: |
    from langchain_core.runnables import RunnableLambda

    orders = {("acme", 1): "shipped", ("bolt", 2): "lost"}
    lookup = RunnableLambda(lambda query: orders[query["tenant"], query["number"]])
    apology = RunnableLambda(lambda query: f"no order {query['number']} for {query['tenant']}")
  reference: |
    def expose(chain, name, types, fixed, fallback):
        visible = {key: kind for key, kind in types.items() if key not in fixed}
        guarded = chain.with_fallbacks([fallback], exceptions_to_handle=(LookupError,))
        complete = RunnableLambda(lambda arguments: {**arguments, **fixed})
        return (complete | guarded).as_tool(name=name, description=f"{name}({', '.join(sorted(visible))})", arg_types=visible)
  observe: |
    tool = expose(lookup, "status", {"tenant": str, "number": int}, {"tenant": "acme"}, apology)
    (tool.name, tool.description, list(tool.args), tool.invoke({"number": "1"}), tool.invoke({"number": 2, "tenant": "bolt"}))
  scenarios:
    - observe: |
        tool = expose(lookup, "any", {"tenant": str, "number": int}, {}, apology)
        (tool.description, tool.invoke({"number": 2, "tenant": "bolt"}))
    - observe: |
        expose(RunnableLambda(lambda query: 1 / query["number"]), "inverse", {"tenant": str, "number": int}, {"tenant": "x"}, apology).invoke({"number": 0})
    - observe: |
        from langchain_core.utils.function_calling import convert_to_openai_tool

        pick = RunnableLambda(lambda query: query["tenant"][query["number"]] + query["end"])
        tool = expose(pick, "pick", {"tenant": str, "number": int, "end": str}, {"number": 0}, apology)
        form = convert_to_openai_tool(tool)["function"]["parameters"]
        (tool.description, sorted(form["required"]), [tool.invoke({"tenant": tenant, "end": "!"}) for tenant in ("acme", "")])
    - observe: |
        def attempt(function):
            tool = expose(RunnableLambda(function), "t", {"tenant": str, "number": int}, {"tenant": ""}, apology)
            try:
                return tool.invoke({"number": 0})
            except (ValueError, TypeError) as error:
                return type(error).__name__

        [attempt(each) for each in (lambda query: query["number"], lambda query: int(query["tenant"]), lambda query: b"x".decode("none"))]

- id: langchain-core-opaque-pipeline-tokens
  environment: langchain-core
  api: langchain_core.callbacks.get_usage_metadata_callback
  difficulty: easy
  release: "0.3.49"
  release_date: 2025-03-26
  description: >-
    `pipeline()` calls chat models somewhere inside, takes no config and returns only text. Run it once, and store in
    `result` a dict from each model's name to the total number of tokens that it used.
  context: |
    from langchain_core import callbacks
    from langchain_core.language_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage

    def ask(model, read, written):
        usage = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
        reply = AIMessage("ok", usage_metadata=usage, response_metadata={"model_name": model})
        return GenericFakeChatModel(messages=iter([reply])).invoke("question").content

    def pipeline():
        return ask("mini", 30, 5) + ask("maxi", 100, 40) + ask("mini", 12, 3)
  reference: |
    with callbacks.get_usage_metadata_callback() as meter:
        pipeline()
    result = {model: usage["total_tokens"] for model, usage in meter.usage_metadata.items()}
  observe: result
  scenarios:
    - given: |
        pipeline = lambda: ask("solo", 7, 0)
    - given: |
        runs = []
        pipeline = lambda: runs.append(1) or ask("mini", 0, len(runs)) + ask("idle", 0, 0)
      observe: |
        (result, runs)

- id: langchain-core-customer-bills
  environment: langchain-core
  api: langchain_core.callbacks.get_usage_metadata_callback
  difficulty: medium
  release: "0.3.49"
  release_date: 2025-03-26
  description: >-
    `jobs` lists `(customer, function)` pairs, and the functions call chat models somewhere inside. Run each once. Store
    in `result` a dict from every customer to the cost of their jobs. `prices` gives the `(input, output)` price per
    token by the start of a model's name, and the longest match applies. A job that raises is billed for what it used
    until then, and the others still run.
  context: |
    from langchain_core import callbacks
    from langchain_core.language_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage

    def ask(model, read, written):
        usage = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
        reply = AIMessage("ok", usage_metadata=usage, response_metadata={"model_name": model})
        return GenericFakeChatModel(messages=iter([reply])).invoke("question").content

    prices = {"nova": (3, 10), "nova-mini": (1, 2)}
    jobs = [
        ("acme", lambda: ask("nova-2026", 10, 2)),
        ("bolt", lambda: (ask("nova-mini-2026", 10, 2), 1 / 0)),
        ("acme", lambda: ask("nova-mini", 5, 5)),
    ]
  reference: |
    result = {}
    for customer, job in jobs:
        with callbacks.get_usage_metadata_callback() as meter:
            try:
                job()
            except Exception:
                pass
        result.setdefault(customer, 0)
        for model, usage in meter.usage_metadata.items():
            read, written = prices[max((start for start in prices if model.startswith(start)), key=len)]
            result[customer] += usage["input_tokens"] * read + usage["output_tokens"] * written
  observe: result
  scenarios:
    - given: |
        jobs = [("idle", lambda: None), ("two", lambda: ask("nova", 1, 0) + ask("nova-mini", 0, 1))]
    - given: |
        prices = {"nova-mini": (1, 2), "n": (50, 70), "nova": (3, 10), "mini-preview": (100, 200)}
        runs = []
        jobs = [
            ("broke", lambda: runs.append("broke") or {}["key"]),
            ("acme", lambda: runs.append("acme") or ask("nova-mini-preview", 7, 1) + ask("neo", 1, 0) + ask("nova-mini-preview", 1, 1)),
        ]
      observe: |
        (result, runs)
  equivalent_mutants:
    - mutant: "drop key=len in max"
      reason: Among the starts of one name, the longest is also the last alphabetically.

- id: langchain-core-token-allowance
  environment: langchain-core
  api: langchain_core.callbacks.get_usage_metadata_callback
  difficulty: hard
  release: "0.3.49"
  release_date: 2025-03-26
  description: >-
    Define a class `Allowance`, built as `Allowance(limits)` from a dict of total tokens per model. `run(steps)` calls
    the functions in order, which use chat models somewhere inside, and returns the list of their results. Before each
    step it stops, returning what it has, if any model has reached its limit. Models without a limit are free. Spending
    carries over between calls of `run`, counts even when a step raises (the error propagates), and excludes anything
    done outside `run`. `left()` returns a dict of each limited model's remaining tokens, never below 0. Don't change
    `limits`.
  context: |
    from langchain_core import callbacks
    from langchain_core.language_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage

    def ask(model, read, written):
        usage = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
        reply = AIMessage("ok", usage_metadata=usage, response_metadata={"model_name": model})
        return GenericFakeChatModel(messages=iter([reply])).invoke("question").content

    limits = {"maxi": 100, "mini": 50}
    steps = [lambda: ask("maxi", 40, 20), lambda: ask("free", 900, 0), lambda: ask("maxi", 50, 5), lambda: ask("mini", 1, 1)]
  reference: |
    class Allowance:
        def __init__(self, limits):
            self.remaining = dict(limits)

        def run(self, steps):
            results = []
            for step in steps:
                if 0 in self.left().values():
                    break
                with callbacks.get_usage_metadata_callback() as meter:
                    try:
                        results.append(step())
                    finally:
                        for model in self.remaining.keys() & meter.usage_metadata.keys():
                            self.remaining[model] -= meter.usage_metadata[model]["total_tokens"]
            return results

        def left(self):
            return {model: max(tokens, 0) for model, tokens in self.remaining.items()}
  observe: |
    allowance = Allowance(limits)
    (allowance.run(steps), allowance.left(), limits)
  scenarios:
    - given: |
        limits = {"maxi": 60}
    - observe: |
        allowance = Allowance(limits)
        try:
            allowance.run([lambda: (ask("mini", 9, 1), 1 / 0)])
        except ZeroDivisionError:
            ask("mini", 30, 0)
        (allowance.run(steps[3:] * 2), allowance.left())
    - observe: |
        closed, free, tight = Allowance({"mini": 0}), Allowance({}), Allowance({"mini": 3})
        try:
            seen = free.run([lambda: 1 / 0])
        except ZeroDivisionError:
            seen = "raised"
        turns = [closed.run(steps), free.run([*steps[:1], lambda: None]), tight.run(steps[3:]), tight.left(), tight.run(steps[3:] * 2), tight.run(steps)]
        (seen, turns, closed.left(), free.left(), tight.left())
  equivalent_mutants:
    - mutant: "break -> continue"
      reason: A limit that is reached stays reached, so every later step is passed over too.

- id: langchain-core-public-transcript
  environment: langchain-core
  api: langchain_core.messages.filter_messages
  difficulty: easy
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    With one library call, store in `result` the list of the messages of `chat` that may be published: what users and
    assistants said, except for the speakers in `internal` and the messages whose ids are in `retracted`.
  context: |
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("Be fair.", id="1"),
        lc.HumanMessage("Plan a trip", name="ana", id="2"),
        lc.AIMessage("Budget is tight", name="critic", id="3"),
        lc.AIMessage("Try Porto", name="planner", id="4"),
        lc.HumanMessage("Too far", name="bo", id="5"),
        lc.AIMessage("Try Ghent", name="planner", id="6"),
    ]

    def ids(messages):
        return [message.id for message in messages]

    internal, retracted = ["critic"], ["5"]
  reference: |
    result = lc.filter_messages(chat, include_types=["human", "ai"], exclude_names=internal, exclude_ids=retracted)
  observe: ids(result)
  scenarios:
    - given: internal, retracted = ["planner", "ana"], []
    - given: |
        chat += [lc.ToolMessage("42", tool_call_id="1", name="planner", id="7"), lc.AIMessage("Done", id="8"), lc.HumanMessage("", id="9")]
        chat.append(lc.FunctionMessage("42", name="sum", id="10"))
        internal, retracted = [], ["2", "6"]

- id: langchain-core-what-each-agent-sees
  environment: langchain-core
  api: langchain_core.messages.filter_messages
  difficulty: medium
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    `follows` maps each agent to the other agents whose replies it reads, and one that isn't a key reads none. Store in
    `result` a dict from each agent that is a key to the list of the messages of `chat` that it sees, in order, with
    LangChain doing the selecting. It sees all system and user messages, its own replies, and those of the agents that
    it follows, directly or through others. Nobody sees a message whose id is in `retracted`.
  context: |
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("Be fair.", id="1"),
        lc.HumanMessage("Plan a trip", name="ana", id="2"),
        lc.AIMessage("Budget is tight", name="critic", id="3"),
        lc.AIMessage("Try Porto", name="planner", id="4"),
        lc.HumanMessage("Too far", name="bo", id="5"),
        lc.AIMessage("Try Ghent", name="planner", id="6"),
    ]

    def ids(messages):
        return [message.id for message in messages]

    follows = {"planner": [], "critic": ["planner"], "judge": ["critic"]}
    retracted = ["4"]
  reference: |
    result = {}
    for agent in follows:
        names = {agent}
        while more := {other for name in names for other in follows.get(name, [])} - names:
            names |= more
        result[agent] = lc.filter_messages(chat, include_types=["system", "human"], include_names=list(names), exclude_ids=retracted)
  observe: |
    {agent: ids(messages) for agent, messages in result.items()}
  scenarios:
    - given: |
        follows, retracted = {"planner": ["critic"], "critic": ["planner"], "guest": []}, ["1", "5"]
    - given: |
        follows, retracted = {"judge": ["critic"]}, []
    - given: |
        chat += [lc.ToolMessage("42", tool_call_id="1", id="7"), lc.AIMessage("Done", id="8"), lc.AIMessage("Fine", name="judge", id="9")]
        follows = {"chief": ["clerk"], "clerk": ["guest", "judge"], "judge": ["critic"], "critic": ["planner"]}

- id: langchain-core-search-box
  environment: langchain-core
  api: langchain_core.messages.filter_messages
  difficulty: hard
  release: "0.2.9"
  release_date: 2024-06-18
  description: >-
    Define `search(chat, query)`, which returns the list of the matching messages in order, with LangChain doing the
    selecting by speaker, role and id. The query's terms are separated by spaces: `from:<name>`, `role:<type>` and
    `id:<id>`, each of which may be negated by a leading `-`, and plain words, which must all occur in the text,
    ignoring case. Positive terms of one kind are alternatives, but every kind that is used must be met. A message that
    meets a negated term is out. Raise ValueError for any other kind before a colon.
  context: |
    from langchain_core import messages as lc

    chat = [
        lc.SystemMessage("Be fair.", id="1"),
        lc.HumanMessage("Plan a trip", name="ana", id="2"),
        lc.AIMessage("Budget is tight", name="critic", id="3"),
        lc.AIMessage("Try Porto", name="planner", id="4"),
        lc.HumanMessage("Too far", name="bo", id="5"),
        lc.AIMessage("Try Ghent", name="planner", id="6"),
    ]

    def ids(messages):
        return [message.id for message in messages]
  reference: |
    def search(chat, query):
        kinds = {"from": "names", "role": "types", "id": "ids"}
        criteria, words = {}, []
        for term in query.split():
            kind, colon, value = term.removeprefix("-").partition(":")
            if not colon:
                words.append(term.lower())
            elif kind in kinds:
                criteria.setdefault(f"{'exclude' if term.startswith('-') else 'include'}_{kinds[kind]}", []).append(value)
            else:
                raise ValueError(f"unknown kind: {kind}")
        for option, values in criteria.items():
            chat = lc.filter_messages(chat, **{option: values})
        return [message for message in chat if all(word in message.content.lower() for word in words)]
  observe: ids(search(chat, "role:ai from:planner from:ana -id:6"))
  scenarios:
    - observe: |
        [ids(search(chat, query)) for query in ("", "-role:system -from:critic TRY", "id:1 id:2  role:human", "from:nobody")]
    - observe: search(chat, "date:today")
    - given: |
        chat.append(lc.AIMessage("Try the far port", id="run:7"))
      observe: |
        def attempt(query):
            try:
                return ids(search(chat, query))
            except ValueError:
                return "refused"

        queries = ["PORT try", "far try", "id:run:7", "-from:ana -from:bo", "role:human role:system", "from:bo -from:bo", "role:ai from:ana", "from:nobody -to:bo"]
        queries += ["f.r", "planner", "-id:1 -id:run:7 -role:human", "from:plan", "id:2 from:bo"]
        [attempt(query) for query in queries]
