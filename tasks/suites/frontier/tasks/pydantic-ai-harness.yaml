# Model-written tasks on pydantic-ai-harness: two for each API.

- id: pydantic-ai-harness-email-scrubber
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.guardrails.detectors.personal_data
  difficulty: easy
  release: "0.16.0"
  release_date: 2026-08-04
  description: >-
    Store in `result` a text guard, made by the harness's factory for detectors of people's private details. It must
    rewrite email addresses to `mask`, and nothing else, not even card numbers.
  context: |
    import pydantic_ai_harness

    mask = "<hidden>"
  reference: |
    from pydantic_ai_harness.guardrails.detectors import personal_data

    result = personal_data(only=["email"], placeholder=mask)
  observe: result("Mail ann@example.com about 4111 1111 1111 1111").replacement, result("Hello").action
  scenarios:
    - given: mask = "***"

- id: pydantic-ai-harness-scrub-tickets
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.guardrails.detectors.personal_data
  difficulty: medium
  release: "0.16.0"
  release_date: 2026-08-04
  description: >-
    Define `scrub(tickets)`. Make a detector with the harness's factory for people's private details: all its built-in
    patterns, and one named `member` for `M-` followed by six digits. Each match becomes its pattern's name in angle
    brackets, as in `<member>`. Return the list of the texts, rewritten where needed.
  context: |
    import pydantic_ai_harness

    tickets = ["I am M-204816, ann@example.com", "No details here"]
  reference: |
    from pydantic_ai_harness.guardrails.detectors import personal_data

    def scrub(tickets):
        detect = personal_data(extra={"member": r"M-\d{6}"}, placeholder="<{name}>")
        return [verdict.replacement if (verdict := detect(text)).action == "replace" else text for text in tickets]
  observe: scrub(tickets)
  scenarios:
    - given: tickets = ["", "Card 4111 1111 1111 1111, not M-123"]

- id: pydantic-ai-harness-codename-guard
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.guardrails.detectors.blocked_keywords
  difficulty: easy
  release: "0.16.0"
  release_date: 2026-08-04
  description: >-
    Store in `result` a text guard, made by the harness's factory for refusing listed terms. It refuses text that has
    one of `codenames` as a word of its own, in any case, and answers with `notice` so as not to reveal which.
  context: |
    import pydantic_ai_harness

    codenames = ["atlas", "blue fin"]
    notice = "That topic is off limits."
  reference: |
    from pydantic_ai_harness.guardrails.detectors import blocked_keywords

    result = blocked_keywords(codenames, whole_words=True, message=notice)
  observe: |
    [(result(text).action, result(text).message) for text in ("ATLAS ships", "two atlases", "a Blue Fin", "C++ it is")]
  scenarios:
    - given: codenames, notice = ["c++"], "No."

- id: pydantic-ai-harness-policy-breaches
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.guardrails.detectors.blocked_keywords
  difficulty: medium
  release: "0.16.0"
  release_date: 2026-08-04
  description: >-
    Define `breaches(policies, text)`, where `policies` maps names to lists of terms, perhaps empty. For each, make a
    detector with the harness's factory for refusing listed terms, matching case exactly and also inside longer words.
    Return a dict from the name of each policy that refuses the text to the detector's default refusal message.
  context: |
    import pydantic_ai_harness

    policies = {"tickers": ["ACME", "GLOBX"], "people": ["Ann"], "unused": []}
  reference: |
    from pydantic_ai_harness.guardrails.detectors import blocked_keywords

    def breaches(policies, text):
        verdicts = {name: blocked_keywords(terms, case_sensitive=True)(text) for name, terms in policies.items() if terms}
        return {name: verdict.message for name, verdict in verdicts.items() if verdict.action == "block"}
  observe: breaches(policies, "Annual acme report on GLOBX")
  scenarios:
    - observe: breaches(policies, "ann sold ACME"), breaches(policies, "")

- id: pydantic-ai-harness-mixed-output-guard
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.guardrails.detectors.for_text
  difficulty: easy
  release: "0.16.0"
  release_date: 2026-08-04
  description: >-
    `detector` understands only strings, but our agent's output is sometimes structured. With the harness's adapter for
    this, store in `result` a guard that hands strings to the detector and lets any other value through.
  context: |
    import pydantic_ai_harness
    from pydantic_ai_harness.guardrails import GuardrailResult

    def no_shouting(text):
        return GuardrailResult.block("Too loud.") if text.isupper() else GuardrailResult.allow()

    detector = no_shouting
  reference: |
    from pydantic_ai_harness.guardrails.detectors import for_text

    result = for_text(detector, on_other="allow")
  observe: |
    [result(value).action for value in ("STOP", "fine", {"A": 1}, None)]
  scenarios:
    - given: |
        detector = lambda text: GuardrailResult.block("Closed.")

- id: pydantic-ai-harness-screen-fields
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.guardrails.detectors.for_text
  difficulty: medium
  release: "0.16.0"
  release_date: 2026-08-04
  description: >-
    Define `objections(record, detectors)` for a dict of values of any type and a list of detectors that understand only
    strings. Put each detector through the harness's adapter, set to let other values through. Return a dict from each
    field that some detector blocks to the list of the blocking verdicts' messages, in the detectors' order.
  context: |
    import pydantic_ai_harness
    from pydantic_ai_harness.guardrails import GuardrailResult

    def no_shouting(text):
        return GuardrailResult.block("Too loud.") if text.isupper() else GuardrailResult.allow()

    def short(text):
        return GuardrailResult.block("Too long.") if len(text) > 5 else GuardrailResult.allow()

    record = {"title": "READ THIS", "count": 3, "note": "ok"}
  reference: |
    from pydantic_ai_harness.guardrails.detectors import for_text

    def objections(record, detectors):
        guards = [for_text(detector, on_other="allow") for detector in detectors]
        found = {}
        for field, value in record.items():
            for guard in guards:
                if (verdict := guard(value)).action == "block":
                    found.setdefault(field, []).append(verdict.message)
        return found
  observe: objections(record, [no_shouting, short])
  scenarios:
    - given: |
        record = {"raw": b"LOUD BYTES", "tags": list("ABCDEFG"), "body": "quiet but long"}

- id: pydantic-ai-harness-blob-addresses
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.media.media_uri_for
  difficulty: easy
  release: "0.7.0"
  release_date: 2026-07-14
  description: >-
    The harness's stores address a blob by its content, and it has a function that gives that address without storing
    anything. Store in `result` the list of the addresses of `blobs`.
  context: |
    import pydantic_ai_harness

    blobs = [b"\x89PNG", b"report"]
  reference: |
    from pydantic_ai_harness.media import media_uri_for

    result = [media_uri_for(blob) for blob in blobs]
  observe: result
  scenarios:
    - given: blobs = [b"", b"a", b"a"]

- id: pydantic-ai-harness-upload-plan
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.media.media_uri_for
  difficulty: medium
  release: "0.7.0"
  release_date: 2026-07-14
  description: >-
    Define `to_upload(files, stored)`. `files` maps names to bytes, and `stored` is the set of addresses that a harness
    blob store already holds. With the harness's function that gives a blob's address without storing it, return a dict
    from each address that is missing to the sorted list of the names with that content.
  context: |
    import pydantic_ai_harness

    files = {"logo.png": b"\x89PNG", "copy.png": b"\x89PNG", "empty.txt": b""}
  reference: |
    from pydantic_ai_harness.media import media_uri_for

    def to_upload(files, stored):
        found = {}
        for name in sorted(files):
            found.setdefault(media_uri_for(files[name]), []).append(name)
        return {address: names for address, names in found.items() if address not in stored}
  observe: to_upload(files, set())
  scenarios:
    - observe: |
        to_upload(files, set(to_upload({"old": b""}, set())))

- id: pydantic-ai-harness-pageable-result
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.tool_output_limits.json_lines
  difficulty: easy
  release: "0.24.0"
  release_date: 2026-08-20
  description: >-
    The harness ships serializer presets for oversized tool results. Use the one that puts each item of a sequence on
    its own row, so that the model can page by item, and store its text for `records` in `result`.
  context: |
    import pydantic_ai_harness

    records = [{"id": 1, "note": "a\nb"}, {"id": 2, "note": "é"}]
  reference: |
    from pydantic_ai_harness.tool_output_limits import json_lines

    result = json_lines(records)
  observe: result
  scenarios:
    - given: records = []
    - given: records = [None, [1, 2], "x\u2028y"]

- id: pydantic-ai-harness-spill-files
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.tool_output_limits.json_lines
  difficulty: medium
  release: "0.24.0"
  release_date: 2026-08-20
  description: >-
    Define `spill(records, size)`. Cut the list into runs of `size` items, and write each with the harness's serializer
    preset for oversized tool results that puts one item on each row. Return a dict from file names to texts. The names
    are `part-1.txt`, `part-2.txt` and so on.
  context: |
    import pydantic_ai_harness

    records = [{"id": number, "ok": number % 2 == 0} for number in range(5)]
  reference: |
    from pydantic_ai_harness.tool_output_limits import json_lines

    def spill(records, size):
        starts = range(0, len(records), size)
        return {f"part-{number}.txt": json_lines(records[start : start + size]) for number, start in enumerate(starts, 1)}
  observe: spill(records, 2)
  scenarios:
    - observe: spill(records, 5), spill([], 3)

- id: pydantic-ai-harness-keep-standing-orders
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.compaction.reinject_pinned
  difficulty: easy
  release: "0.16.0"
  release_date: 2026-08-04
  description: >-
    Our own trimming made `trimmed` from `history`, and may have lost parts that were marked to survive. The harness has
    a function that puts those back near the top. Store the mended list of messages in `result`.
  context: |
    import pydantic_ai_harness
    from pydantic_ai.messages import ModelRequest, ModelResponse, SystemPromptPart, TextPart, UserPromptPart
    from pydantic_ai_harness.compaction import pin

    history = [
        ModelRequest([SystemPromptPart("Be brief.")]),
        ModelRequest([pin("Never deploy on Fridays."), UserPromptPart("Hello")]),
        ModelResponse([TextPart("Hi")]),
        ModelRequest([UserPromptPart("Ship it")]),
    ]

    def contents(messages):
        return [[part.content for part in message.parts] for message in messages]

    trimmed = [history[0], history[3]]
  reference: |
    from pydantic_ai_harness.compaction import reinject_pinned

    result = reinject_pinned(history, trimmed)
  observe: contents(result)
  scenarios:
    - given: trimmed = history[1:]
    - given: trimmed = history[2:]

- id: pydantic-ai-harness-cache-friendly-trim
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.compaction.reinject_pinned
  difficulty: medium
  release: "0.16.0"
  release_date: 2026-08-04
  description: >-
    Define `trim(history, head, tail)`. Keep the first `head` and the last `tail` messages, either of which may be 0,
    and all of them if these overlap. Then have the harness put back any lost parts that were marked to survive,
    directly after the head, so that the cached prefix stays as it was. Return the list of messages.
  context: |
    import pydantic_ai_harness
    from pydantic_ai.messages import ModelRequest, ModelResponse, SystemPromptPart, TextPart, UserPromptPart
    from pydantic_ai_harness.compaction import pin

    history = [
        ModelRequest([SystemPromptPart("Be brief.")]),
        ModelRequest([pin("Never deploy on Fridays."), UserPromptPart("Hello")]),
        ModelResponse([TextPart("Hi")]),
        ModelRequest([UserPromptPart("Ship it")]),
    ]

    def contents(messages):
        return [[part.content for part in message.parts] for message in messages]
  reference: |
    from pydantic_ai_harness.compaction import reinject_pinned

    def trim(history, head, tail):
        kept = [message for position, message in enumerate(history) if position < head or position >= len(history) - tail]
        return reinject_pinned(history, kept, insert_at=head)
  observe: contents(trim(history, 1, 1))
  scenarios:
    - observe: contents(trim(history, 3, 3)), contents(trim(history, 0, 0))
    - observe: contents(trim(history[::-1], 1, 1))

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

- id: pydantic-ai-harness-slim-snapshot
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.media.externalize_media
  difficulty: easy
  release: "0.7.0"
  release_date: 2026-07-14
  description: >-
    `snapshot` is a JSON-shaped history with inline files. The harness has a coroutine that moves every payload of
    `limit` bytes or more into a blob store and leaves a reference in its place. Run it with `store`, and put the new
    tree in `result`.
  context: |
    import pydantic_ai_harness
    import asyncio
    import base64
    import tempfile
    from pydantic_ai_harness.media import FileMediaStore

    store = FileMediaStore(tempfile.mkdtemp())

    def image(size):
        return {"kind": "binary", "media_type": "image/png", "data": base64.b64encode(b"x" * size).decode()}

    snapshot = [{"content": [image(300), image(30)]}]
    limit = 300
  reference: |
    from pydantic_ai_harness.media import externalize_media

    result = asyncio.run(externalize_media(snapshot, media_store=store, threshold_bytes=limit))
  observe: result
  scenarios:
    - given: limit = 30
    - given: limit = 301

- id: pydantic-ai-harness-archive-threads
  environment: pydantic-ai-harness
  api: pydantic_ai_harness.media.externalize_media
  difficulty: medium
  release: "0.7.0"
  release_date: 2026-07-14
  description: >-
    Define `async def archive(threads, store, kilobytes)` for a dict from ids to JSON-shaped histories. With the
    harness's coroutine for it, move every inline payload of at least that many kilobytes, of 1,024 bytes each, into the
    blob store. Return a dict of the new trees of only the threads that changed.
  context: |
    import pydantic_ai_harness
    import asyncio
    import base64
    import tempfile
    from pydantic_ai_harness.media import FileMediaStore

    store = FileMediaStore(tempfile.mkdtemp())

    def image(size):
        return {"kind": "binary", "media_type": "image/png", "data": base64.b64encode(b"x" * size).decode()}

    threads = {"a": [image(1024)], "b": [image(1023)], "c": []}
  reference: |
    from pydantic_ai_harness.media import externalize_media

    async def archive(threads, store, kilobytes):
        changed = {}
        for key, tree in threads.items():
            slim = await externalize_media(tree, media_store=store, threshold_bytes=kilobytes * 1024)
            if slim != tree:
                changed[key] = slim
        return changed
  observe: asyncio.run(archive(threads, store, 1))
  scenarios:
    - observe: |
        asyncio.run(archive({"a": [image(2047)], "b": {"parts": [image(2048), image(5)]}}, store, 2))
