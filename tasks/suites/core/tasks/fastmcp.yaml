# Model-written tasks on fastmcp: an easy, a medium and a hard one for each API.

- id: fastmcp-admin-console
  environment: fastmcp
  api: fastmcp.FastMCP.call_tool
  difficulty: easy
  release: "3.0.0"
  release_date: 2026-02-18
  description: >-
    An admin console runs in the same process as `server`. Without a client, run the tool called `name` on `arguments`
    just as a request would, middleware included, and store the dict that it produces in `result`.
  context: |
    import asyncio
    import fastmcp
    from fastmcp import exceptions

    server = fastmcp.FastMCP("shop")
    prices = {"tea": 4, "jam": 6}

    @server.tool
    def lookup(item: str) -> dict:
        if item not in prices:
            raise exceptions.ToolError(f"no {item}")
        return {"item": item, "price": prices[item]}

    @server.tool
    def total(price: int, count: int = 1) -> dict:
        return {"cents": 100 * price * count}

    name, arguments = "total", {"price": "3", "count": 2}
  reference: |
    result = asyncio.run(server.call_tool(name, arguments)).structured_content
  observe: result
  scenarios:
    - given: |
        name, arguments = "lookup", {"item": "jam"}
    - given: |
        from fastmcp.server.middleware import Middleware

        seen = []

        class Audit(Middleware):
            async def on_call_tool(self, context, call_next):
                seen.append(context.message.name)
                return await call_next(context)

        server.add_middleware(Audit())
        arguments = {"price": 0}
      observe: |
        (result, seen)

- id: fastmcp-replay-recordings
  environment: fastmcp
  api: fastmcp.FastMCP.call_tool
  difficulty: medium
  release: "3.0.0"
  release_date: 2026-02-18
  description: >-
    `recordings` lists `(tool name, arguments, expected dict)` from an older release. Replay each against `server` in
    this process, without a client, just as a request would run. Store in `result` a dict from the position of each
    recording that no longer holds to the reason: `"gone"` if there is no such tool, `"error"` if the call fails in any
    other way, or else the sorted list of the expected keys that are now missing or different. New keys in a reply are
    fine.
  context: |
    import asyncio
    import fastmcp
    from fastmcp import exceptions

    server = fastmcp.FastMCP("shop")
    prices = {"tea": 4, "jam": 6}

    @server.tool
    def lookup(item: str) -> dict:
        if item not in prices:
            raise exceptions.ToolError(f"no {item}")
        return {"item": item, "price": prices[item]}

    @server.tool
    def total(price: int, count: int = 1) -> dict:
        return {"cents": 100 * price * count}

    recordings = [
        ("lookup", {"item": "tea"}, {"price": 4}),
        ("lookup", {"item": "jam"}, {"price": 5, "item": "jam", "aisle": None}),
        ("refund", {}, {}),
        ("lookup", {"item": "oil"}, {"price": 9}),
    ]
  reference: |
    result = {}
    for position, (name, arguments, expected) in enumerate(recordings):
        try:
            reply = asyncio.run(server.call_tool(name, arguments)).structured_content
        except exceptions.NotFoundError:
            result[position] = "gone"
        except Exception:
            result[position] = "error"
        else:
            if changed := sorted(key for key in expected if key not in reply or reply[key] != expected[key]):
                result[position] = changed
  observe: result
  scenarios:
    - given: |
        recordings = [("total", {"price": "free"}, {}), ("total", {"price": 2}, {"cents": 200}), ("total", {"price": 2}, {"cents": 2})]
    - given: prices.update(jam=5, oil=9)
    - given: |
        from fastmcp.server.middleware import Middleware

        seen = []

        class Audit(Middleware):
            async def on_call_tool(self, context, call_next):
                seen.append(context.message.name)
                return await call_next(context)

        server.add_middleware(Audit())
        server.tool(lambda: {"z": None, "y": 0, "x": ""}, name="blank")
        recordings = [("blank", {}, {"z": None, "y": 0}), ("blank", {}, {"z": 0, "y": None, "x": ""}), ("total", {}, {}), ("blank", {}, {})]
      observe: |
        (result, seen)
    - given: |
        def stock() -> dict:
            raise exceptions.ToolError("Unknown tool: not found")

        server.tool(stock)
        recordings = [("stock", {}, {}), ("Lookup", {"item": "tea"}, {}), ("total", {"price": 1}, {"z": 1, "cents": 1, "a": 0})]

- id: fastmcp-plan-runner
  environment: fastmcp
  api: fastmcp.FastMCP.call_tool
  difficulty: hard
  release: "3.0.0"
  release_date: 2026-02-18
  description: >-
    Define `async def run_plan(server, steps)`, which runs a model's plan against a server in this process, without a
    client. `steps` maps labels to `(tool name, arguments)`, in any order and without loops. An argument that is a
    string `$<label>.<key>` stands for that key of that step's reply, so that step runs first. Labels have no dots. Each
    step runs at most once. Return a dict from each label to its reply dict, or to `"failed"` if its call raised, or to
    `"skipped"` if a step that it refers to has no reply or lacks the key.
  context: |
    import asyncio
    import fastmcp
    from fastmcp import exceptions

    server = fastmcp.FastMCP("shop")
    prices = {"tea": 4, "jam": 6}

    @server.tool
    def lookup(item: str) -> dict:
        if item not in prices:
            raise exceptions.ToolError(f"no {item}")
        return {"item": item, "price": prices[item]}

    @server.tool
    def total(price: int, count: int = 1) -> dict:
        return {"cents": 100 * price * count}

    steps = {"bill": ("total", {"price": "$find.price", "count": 3}), "find": ("lookup", {"item": "tea"})}
  reference: |
    async def run_plan(server, steps):
        outcomes = {}

        async def run(label):
            if label not in outcomes:
                outcomes[label] = await attempt(*steps[label])
            return outcomes[label]

        async def attempt(name, arguments):
            filled = dict(arguments)
            for argument, value in arguments.items():
                if isinstance(value, str) and value.startswith("$") and "." in value:
                    label, _, key = value[1:].partition(".")
                    reply = await run(label)
                    if not isinstance(reply, dict) or key not in reply:
                        return "skipped"
                    filled[argument] = reply[key]
            try:
                return (await server.call_tool(name, filled)).structured_content
            except Exception:
                return "failed"

        return {label: await run(label) for label in steps}
  observe: asyncio.run(run_plan(server, steps))
  scenarios:
    - given: |
        steps = {"c": ("total", {"price": "$b.cents"}), "b": ("total", {"price": "$a.price"}), "a": ("lookup", {"item": "oil"}), "d": ("nope", {})}
    - given: |
        tickets = iter(range(2, 9))
        server.tool(lambda: {"n": next(tickets)}, name="next")
        steps = {"x": ("total", {"price": "$t.n", "count": "$t.n"}), "t": ("next", {}), "y": ("total", {"price": "$t.cost"})}
    - given: |
        runs = []
        server.tool(lambda value: runs.append(str(value)) or {"a.b": value}, name="echo")
        server.tool(lambda: runs.append("crash") or 1 / 0, name="crash")
        steps = {
            "copy": ("echo", {"value": "$none.a.b"}), "none": ("echo", {"value": None}),
            "fee": ("echo", {"value": "$5"}), "note": ("echo", {"value": "see $fee.a.b"}),
            "late": ("echo", {"value": "$bad.fail"}), "bad": ("crash", {}), "later": ("echo", {"value": "$bad.x"}),
        }
      observe: |
        (asyncio.run(run_plan(server, steps)), sorted(runs))
    - given: |
        runs = []
        server.tool(lambda value: {"value": value}, name="echo")
        server.tool(lambda: runs.append("next") or {"zero": 0, "text": "$a.zero"}, name="next")
        steps = {
            "b": ("echo", {"value": "$a.text"}), "c": ("total", {"price": "$a.zero"}), "d": ("echo", {"value": ["$a.zero"]}),
            "e": ("total", {"price": "$a.text"}), "f": ("total", {"price": "$a.zero", "count": "$e.cents"}), "a": ("next", {}),
        }
      observe: |
        (asyncio.run(run_plan(server, steps)), runs)

- id: fastmcp-hold-back-releases
  environment: fastmcp
  api: fastmcp.server.transforms.VersionFilter
  difficulty: easy
  release: "3.0.0"
  release_date: 2026-02-18
  description: >-
    Releases numbered `embargo` or higher aren't public yet. Make `server` give clients each tool's newest release
    before that, and hide tools that have none. Tools without a release number stay.
  context: |
    from fastmcp.server import transforms
    import asyncio
    import fastmcp

    server = fastmcp.FastMCP("demo")

    def ask(question, target=None):
        async def connect():
            async with fastmcp.Client(target or server) as client:
                return await question(client)

        return asyncio.run(connect())

    def release(name, *versions):
        for version in versions:
            server.tool(lambda version=version: f"{name} {version}", name=name, version=version)

    def served(target=None):
        async def call_all(client):
            return sorted([(await client.call_tool(tool.name)).content[0].text for tool in await client.list_tools()])

        return ask(call_all, target)

    release("search", "1.0", "1.10", "2.0")
    release("export", "2.1", "3.0")
    release("ping", None)
    embargo = "2.0"
  reference: |
    server.add_transform(transforms.VersionFilter(version_lt=embargo))
  observe: served()
  scenarios:
    - given: embargo = "3.0"
    - given: embargo = "1.2"
    - given: |
        embargo = "10.0"; release("search", "9.5", "10.0"); release("beta", "10.0"); release("draft", "0.1")

- id: fastmcp-endpoint-per-major
  environment: fastmcp
  api: fastmcp.server.transforms.VersionFilter
  difficulty: medium
  release: "3.0.0"
  release_date: 2026-02-18
  description: >-
    Store in `result` a dict from `v1`, `v2` and so on, one for each of the integers `majors`, to a new server that
    offers the tools of `server`, each in its newest release of that major number. Tools without a release number appear
    only on the highest one. `server` itself must stay as it is, and tools added to it later must show up too.
  context: |
    from fastmcp.server import transforms
    import asyncio
    import fastmcp

    server = fastmcp.FastMCP("demo")

    def ask(question, target=None):
        async def connect():
            async with fastmcp.Client(target or server) as client:
                return await question(client)

        return asyncio.run(connect())

    def release(name, *versions):
        for version in versions:
            server.tool(lambda version=version: f"{name} {version}", name=name, version=version)

    def served(target=None):
        async def call_all(client):
            return sorted([(await client.call_tool(tool.name)).content[0].text for tool in await client.list_tools()])

        return ask(call_all, target)

    release("search", "1.0", "1.10", "2.0")
    release("export", "2.1", "3.0")
    release("ping", None)
    majors = [2, 1]
  reference: |
    result = {}
    for major in majors:
        endpoint = result[f"v{major}"] = fastmcp.FastMCP(f"v{major}")
        endpoint.mount(server)
        endpoint.add_transform(
            transforms.VersionFilter(version_gte=str(major), version_lt=str(major + 1), include_unversioned=major == max(majors))
        )
  observe: |
    release("late", "1.5")
    ({name: served(endpoint) for name, endpoint in result.items()}, served())
  scenarios:
    - given: majors = [3, 10]; release("search", "10.2", "11.0")
    - given: |
        majors = [1, 4, 3]; release("draft", "0.9", "3.1000", "4.0", "5.0")

- id: fastmcp-dependency-ranges
  environment: fastmcp
  api: fastmcp.server.transforms.VersionFilter
  difficulty: hard
  release: "3.0.0"
  release_date: 2026-02-18
  description: >-
    Define `pinned(server, wanted)`, which returns a new server that offers each tool of `server` in its newest release
    within a range, and tools without a release number too, leaving `server` as it is. `wanted` is a comma-separated
    list of conditions that must all hold, with optional spaces around them: `>=X.Y`, `<X.Y`, `^X.Y` (from X.Y up to the
    next major number) and `~X.Y` (from X.Y up to the next minor number). Upper ends are excluded, and numbers compare
    as numbers. Raise ValueError for any other condition, or if the range is empty.
  context: |
    import re
    from fastmcp.server import transforms
    import asyncio
    import fastmcp

    server = fastmcp.FastMCP("demo")

    def ask(question, target=None):
        async def connect():
            async with fastmcp.Client(target or server) as client:
                return await question(client)

        return asyncio.run(connect())

    def release(name, *versions):
        for version in versions:
            server.tool(lambda version=version: f"{name} {version}", name=name, version=version)

    def served(target=None):
        async def call_all(client):
            return sorted([(await client.call_tool(tool.name)).content[0].text for tool in await client.list_tools()])

        return ask(call_all, target)

    release("search", "1.0", "1.10", "2.0")
    release("export", "2.1", "3.0")
    release("ping", None)
  reference: |
    def pinned(server, wanted):
        lows, highs = [], []
        for condition in wanted.split(","):
            match = re.fullmatch(r"(>=|<|\^|~)(\d+)\.(\d+)", condition.strip())
            if not match:
                raise ValueError(f"bad condition: {condition!r}")
            sign, major, minor = match[1], int(match[2]), int(match[3])
            if sign != "<":
                lows.append((major, minor))
            if sign != ">=":
                highs.append({"<": (major, minor), "^": (major + 1, 0), "~": (major, minor + 1)}[sign])
        low, high = max(lows, default=(0, 0)), min(highs, default=None)
        if high and low >= high:
            raise ValueError("no release can match")
        front = fastmcp.FastMCP("pinned")
        front.mount(server)
        front.add_transform(transforms.VersionFilter(version_gte="%d.%d" % low, version_lt=high and "%d.%d" % high))
        return front
  observe: (served(pinned(server, "^1.2")), served())
  scenarios:
    - observe: |
        [served(pinned(server, wanted)) for wanted in ("~2.0", ">=2.1", " >=1.0, <1.10 ,<1.9")]
    - observe: pinned(server, "^1.0, >=2.0")
    - observe: pinned(server, "==1.0")
    - given: |
        release("draft", "0.0", "1.1", "1.9", "1.9.5")
        release("early", "0.1", "0.5")
      observe: |
        def attempt(wanted):
            try:
                front = pinned(server, wanted)
            except ValueError:
                return "refused"
            return served(front)

        ranges = ["<1.0", "~1.9", "~1.0", ">=1.10,>=1.9,^1.0", ">=2.0,<10.0", "^0.1", "<1.10,<1.9", "~1.1,^1.0"]
        [attempt(wanted) for wanted in [*ranges, ">1.0", "<=2.0", "1.0", ">=1.0x", ">=1.0.0", ">=1.0,~1", ">=1.10,<1.9"]]
  equivalent_mutants:
    - mutant: "if not match -> if match is None"
      reason: A match is always true.
