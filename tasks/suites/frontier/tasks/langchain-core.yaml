# Model-written tasks on langchain-core.

- id: langchain-core-mark-harness-message
  environment: langchain-core
  api: langchain_core.messages.add_notification_metadata
  difficulty: easy
  release: "1.7.2"
  release_date: 2026-10-29
  description: >-
    The user didn't type `message`: our agent harness put it in. With langchain-core's helper for saying so, store in
    `result` a copy marked as coming from the feature named `feature`, with `fields` as that feature's details.
  context: |
    from langchain_core.messages import HumanMessage

    message, feature, fields = HumanMessage("The export is ready.", id="m1"), "exports", {"job": 7}
  reference: |
    from langchain_core.messages import add_notification_metadata

    result = add_notification_metadata(message, source=feature, data=fields)
  observe: |
    result.content, result.id, result.additional_kwargs, message.additional_kwargs
  scenarios:
    - given: |
        message, feature, fields = HumanMessage("Wake up.", id="m2"), "timer", {"after": 60}

- id: langchain-core-job-updates-in-thread
  environment: langchain-core
  api: langchain_core.messages.add_notification_metadata
  difficulty: medium
  release: "1.7.2"
  release_date: 2026-10-29
  description: >-
    Define `updates(jobs)`. For each job whose `state` isn't `running`, in order, make a `HumanMessage` that reads `Job
    ID: STATE`. Mark it, with langchain-core's helper for messages that the agent harness put in rather than the user,
    as coming from the feature `scheduler`. A job with an `exit` key gets `{"exit": VALUE}` as that feature's details,
    and the others get none. Return the list.
  context: |
    from langchain_core.messages import HumanMessage

    jobs = [{"id": 1, "state": "done", "exit": 0}, {"id": 2, "state": "running"}, {"id": 3, "state": "cancelled"}]
  reference: |
    from langchain_core.messages import add_notification_metadata

    def updates(jobs):
        return [
            add_notification_metadata(
                HumanMessage(f"Job {job['id']}: {job['state']}"),
                source="scheduler",
                data={"exit": job["exit"]} if "exit" in job else None,
            )
            for job in jobs
            if job["state"] != "running"
        ]
  observe: |
    [(message.type, message.content, message.additional_kwargs) for message in updates(jobs)]
  scenarios:
    - given: |
        jobs = [{"id": 9, "state": "failed", "exit": 2}]

- id: langchain-core-who-put-it-there
  environment: langchain-core
  api: langchain_core.messages.get_notification_metadata
  difficulty: easy
  release: "1.7.2"
  release_date: 2026-10-29
  description: >-
    langchain-core has a helper that reads whether the agent harness put a message in, and which of its features did.
    With it, store in `result` a list with, for each message of `thread`, that feature's name, or None for an ordinary
    message.
  context: |
    from langchain_core.messages import AIMessage, HumanMessage

    thread = [
        HumanMessage("Export it."),
        HumanMessage("Started.", additional_kwargs={"lc_source": "exports"}),
        AIMessage("Waiting."),
        HumanMessage("Ready.", additional_kwargs={"lc_source": "exports", "lc_data": {"job": 7}}),
    ]
  reference: |
    from langchain_core.messages import get_notification_metadata

    marks = [get_notification_metadata(message) for message in thread]
    result = [None if mark is None else mark["source"] for mark in marks]
  observe: |
    result
  scenarios:
    - given: |
        thread = [
            HumanMessage("a", additional_kwargs={"lc_source": 3}),
            HumanMessage("b", additional_kwargs={"lc_source": "timer"}),
        ]
  equivalent_mutants:
    - mutant: "if mark is None -> if not mark"
      reason: "A mark always has a source, so it is never empty."

- id: langchain-core-sidebar-split
  environment: langchain-core
  api: langchain_core.messages.get_notification_metadata
  difficulty: medium
  release: "1.7.2"
  release_date: 2026-10-29
  description: >-
    Define `split(thread)`. langchain-core has a helper that reads whether the agent harness put a message in, which of
    its features did, and with what details. With it, return a tuple of the list of the contents of the ordinary
    messages, and a dict from each feature's name to its details, merged in order so that later values win. A feature
    that never gave any has an empty dict.
  context: |
    from langchain_core.messages import AIMessage, HumanMessage

    thread = [
        HumanMessage("Export it."),
        HumanMessage("Started.", additional_kwargs={"lc_source": "exports"}),
        AIMessage("Waiting."),
        HumanMessage("Ready.", additional_kwargs={"lc_source": "exports", "lc_data": {"job": 7}}),
    ]
  reference: |
    from langchain_core.messages import get_notification_metadata

    def split(thread):
        ordinary, features = [], {}
        for message in thread:
            mark = get_notification_metadata(message)
            if mark is None:
                ordinary.append(message.content)
            else:
                features.setdefault(mark["source"], {}).update(mark.get("data", {}))
        return ordinary, features
  observe: |
    split(thread)
  scenarios:
    - given: |
        thread += [
            HumanMessage("Again.", additional_kwargs={"lc_source": "exports", "lc_data": {"job": 8, "rows": 3}}),
            HumanMessage("Saved.", additional_kwargs={"lc_source": "exports", "lc_data": {"rows": 4}}),
            HumanMessage("Ring.", additional_kwargs={"lc_source": "timer", "lc_data": "soon"}),
        ]
  equivalent_mutants:
    - mutant: "if mark is None -> if not mark"
      reason: "A mark always has a source, so it is never empty."

- id: langchain-core-declined-answer-error
  environment: langchain-core
  api: langchain_core.exceptions.ModelRefusalError.from_refusal
  difficulty: easy
  release: "1.7.5"
  release_date: 2026-11-04
  description: >-
    The model declined to answer: the last content block of `reply` says so. langchain-core has an exception for that,
    with a constructor that words its message from such a block and keeps the model's whole response. Store in `result`
    the exception that it makes, without raising it.
  context: |
    from langchain_core.messages import AIMessage

    def declined(text, **extras):
        return {"type": "refusal", "refusal": text, "extras": extras}

    reply = AIMessage([declined("I cannot share that.", category="privacy")])
  reference: |
    from langchain_core.exceptions import ModelRefusalError

    result = ModelRefusalError.from_refusal(reply.content[-1], raw_message=reply)
  observe: |
    type(result).__name__, str(result), result.raw_message.content
  scenarios:
    - given: |
        reply = AIMessage([{"type": "text", "text": "Well"}, declined("No.")])

- id: langchain-core-text-or-complaint
  environment: langchain-core
  api: langchain_core.exceptions.ModelRefusalError.from_refusal
  difficulty: medium
  release: "1.7.5"
  release_date: 2026-11-04
  description: >-
    Define `answer_text(reply)` for an `AIMessage` whose content is a list of blocks. If some block says that the model
    declined, raise langchain-core's exception for that, made from the first such block by its constructor that words
    the message and keeps the model's whole response. Otherwise return the texts of the text blocks, joined by a space.
  context: |
    from langchain_core.messages import AIMessage

    def declined(text, **extras):
        return {"type": "refusal", "refusal": text, "extras": extras}

    reply = AIMessage([{"type": "text", "text": "Well"}, declined("Not that.", category="privacy"), declined("No.")])
  reference: |
    from langchain_core.exceptions import ModelRefusalError

    def answer_text(reply):
        for block in reply.content:
            if block["type"] == "refusal":
                raise ModelRefusalError.from_refusal(block, raw_message=reply)
        return " ".join(block["text"] for block in reply.content if block["type"] == "text")
  observe: |
    try:
        ending = answer_text(reply)
    except Exception as error:
        ending = type(error).__name__, str(error), error.raw_message.content
    ending
  scenarios:
    - given: |
        reply = AIMessage([{"type": "text", "text": "A"}, {"type": "reasoning"}, {"type": "text", "text": "B"}])
    - given: |
        reply = AIMessage([declined("No.")])
