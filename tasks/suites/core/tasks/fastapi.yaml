# Model-written tasks on fastapi: an easy, a medium and a hard one for each API.

- id: fastapi-build-log-feed
  environment: fastapi
  api: fastapi.sse.ServerSentEvent
  also: [fastapi.sse.format_sse_event]
  difficulty: easy
  release: "0.135.0"
  release_date: 2026-03-01
  description: >-
    Add a route `GET /log` to `app` that a browser's `EventSource` can follow. It pushes each of `lines` as a message of
    the type `line`, whose text is the line itself, unquoted, and whose id is its position from 1. Don't write the wire
    format yourself.
  context: |
    import json
    import fastapi
    from fastapi import sse
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    def listen(path, **headers):
        response = TestClient(app).get(path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        blocks = [[line.split(": ", 1) for line in block.split("\n")] for block in response.text.split("\n\n") if block]
        return response.headers["content-type"].split(";")[0], [sorted(block, key=lambda line: line[0]) for block in blocks]

    lines = ["compiling", 'warning: "x" unused']
  reference: |
    @app.get("/log", response_class=sse.EventSourceResponse)
    def log():
        for number, line in enumerate(lines, 1):
            yield sse.ServerSentEvent(raw_data=line, event="line", id=str(number))
  observe: listen("/log")
  scenarios:
    - given: lines = ["two\nlines", "42", "done"]
    - given: lines = ["again", "  indented ", "", "again"]

- id: fastapi-resumable-feed
  environment: fastapi
  api: fastapi.sse.ServerSentEvent
  also: [fastapi.sse.format_sse_event]
  difficulty: medium
  release: "0.135.0"
  release_date: 2026-03-01
  description: >-
    Add a route `GET /feed` to `app` for a browser's `EventSource`. `history` maps non-negative integer ids, in no
    order, to `(type, text)`. Push those after the id in the `Last-Event-ID` header, in order of id, each with its id,
    type and unquoted text; push all if the header is missing or isn't a number. The first message of a response, and no
    other, also tells the browser to wait 2 seconds before reconnecting. Don't write the wire format yourself.
  context: |
    import json
    import fastapi
    from fastapi import sse
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    def listen(path, **headers):
        response = TestClient(app).get(path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        blocks = [[line.split(": ", 1) for line in block.split("\n")] for block in response.text.split("\n\n") if block]
        return response.headers["content-type"].split(";")[0], [sorted(block, key=lambda line: line[0]) for block in blocks]

    history = {10: ("goal", "Ito 1-0"), 2: ("start", "kick-off"), 9: ("card", "Diaz")}
  reference: |
    @app.get("/feed", response_class=sse.EventSourceResponse)
    def feed(last_event_id: str = fastapi.Header("")):
        missed = [key for key in sorted(history) if not last_event_id.isdecimal() or key > int(last_event_id)]
        for key in missed:
            kind, text = history[key]
            yield sse.ServerSentEvent(raw_data=text, event=kind, id=str(key), retry=2000 if key == missed[0] else None)
  observe: (listen("/feed"), listen("/feed", last_event_id="9"))
  scenarios:
    - observe: |
        [listen("/feed", last_event_id=seen) for seen in ("10", "3")]
    - given: |
        history = {0: ("hello", "first")}
      observe: |
        [listen("/feed", last_event_id=seen) for seen in ("abc", "0")] + [listen("/feed")]
    - observe: |
        [listen("/feed", last_event_id=seen) for seen in ("2", "100", "9x")]

- id: fastapi-token-relay
  environment: fastapi
  api: fastapi.sse.ServerSentEvent
  also: [fastapi.sse.format_sse_event]
  difficulty: hard
  release: "0.135.0"
  release_date: 2026-03-01
  description: >-
    Define `relay(app, path, generate, stop)`, which adds a GET route that streams the text pieces from `generate()` to
    a browser's `EventSource`. Send each piece at once as a message of the type `token`, with unquoted text and no id.
    The text ends just before the first occurrence of the string `stop`, which may be split across pieces, so hold back
    only an ending that could be the start of `stop`, and send it with the next piece. Never send an empty token. If the
    pieces run out, send what is held. Finish with a message of the type `done` whose text is `stop` or `end`, by the
    cause. Don't write the wire format yourself.
  context: |
    import json
    import fastapi
    from fastapi import sse
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    def listen(path, **headers):
        response = TestClient(app).get(path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        blocks = [[line.split(": ", 1) for line in block.split("\n")] for block in response.text.split("\n\n") if block]
        return response.headers["content-type"].split(";")[0], [sorted(block, key=lambda line: line[0]) for block in blocks]
  reference: |
    def relay(app, path, generate, stop):
        @app.get(path, response_class=sse.EventSourceResponse)
        def stream():
            held, cause = "", "end"
            for piece in generate():
                text, found, _ = (held + piece).partition(stop)
                keep = 0 if found else max(size for size in range(len(stop)) if text.endswith(stop[:size]))
                ready, held = text[: len(text) - keep], text[len(text) - keep :]
                if ready:
                    yield sse.ServerSentEvent(raw_data=ready, event="token")
                if found:
                    cause = "stop"
                    break
            if held:
                yield sse.ServerSentEvent(raw_data=held, event="token")
            yield sse.ServerSentEvent(raw_data=cause, event="done")
  observe: |
    relay(app, "/chat", lambda: iter(["Hel", "lo<", "EN", "D>never"]), "<END>")
    listen("/chat")
  scenarios:
    - observe: |
        relay(app, "/a", lambda: iter(["a<", "b", "", "<<E"]), "<END>")
        (listen("/a"), listen("/a"))
    - observe: |
        relay(app, "/b", lambda: iter(["xaa", "ab!", "more"]), "aab")
        listen("/b")
    - observe: |
        cases = [([], "<END>"), (["<END>x"], "<END>"), (["a", "b;c;d"], ";"), (["a", "ab", "a", "b", "ax"], "ababc"), (["1<END", ">", "2"], "<END>")]
        cases += [([" ", "<end>", "x<", "E", "N", "x <", "<END>"], "<END>"), (["ab<<END>"], "<END>"), (["a<", "<E", "ND>"], "<END>")]
        for number, (pieces, stop) in enumerate(cases):
            relay(app, f"/{number}", pieces.__iter__, stop)
        [listen(f"/{number}") for number in range(len(cases))]

- id: fastapi-single-page-app
  environment: fastapi
  api: fastapi.FastAPI.frontend
  also: [fastapi.APIRouter.frontend]
  difficulty: easy
  release: "0.138.0"
  release_date: 2026-06-20
  description: >-
    Serve the single-page app built in `dist` from the root of `app`. A browser that opens a client-side address such as
    `/orders/7` must get the index page with status 200, even if the build has an error page, while a missing script
    stays a 404. API routes must win, even those added later.
  context: |
    import pathlib
    import tempfile
    import fastapi
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    def build(**files):
        folder = pathlib.Path(tempfile.mkdtemp())
        for name, text in files.items():
            (folder / ".".join(name.lstrip("_").rsplit("_", 1))).write_text(text)
        return folder

    def visit(path, accept="text/html", **headers):
        response = TestClient(app).get(path, headers={"accept": accept, **headers})
        return response.status_code, response.text

    dist = build(index_html="shell", main_js="code", _404_html="lost")
  reference: |
    app.frontend("/", directory=dist, fallback="index.html")
  observe: |
    app.get("/api/ping")(lambda: "pong")
    [visit("/orders/7"), visit("/main.js", "*/*"), visit("/gone.js", "*/*"), visit("/api/ping")]
  scenarios:
    - given: dist = build(index_html="other shell", gone_js="back")
    - given: dist = build(index_html="new shell", app_css="style", _404_html="error page")
      observe: |
        [visit("/"), visit("/a/b/c"), visit("/app.css", "text/css"), visit("/assets/gone.js", "*/*")]

- id: fastapi-several-sites
  environment: fastapi
  api: fastapi.FastAPI.frontend
  also: [fastapi.APIRouter.frontend]
  difficulty: medium
  release: "0.138.0"
  release_date: 2026-06-20
  description: >-
    `sites` maps URL prefixes to `(folder, kind)`. Serve each build from `app`, below any API routes, even later ones.
    For a missing path, a site of the kind `app` gives browsers its index page with status 200. A `docs` site gives its
    `404.html` with status 404 if it has one, and otherwise FastAPI's plain 404, never its index page. Skip a site whose
    folder has no `index.html`, and store the sorted prefixes of those skipped in `result`.
  context: |
    import pathlib
    import tempfile
    import fastapi
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    def build(**files):
        folder = pathlib.Path(tempfile.mkdtemp())
        for name, text in files.items():
            (folder / ".".join(name.lstrip("_").rsplit("_", 1))).write_text(text)
        return folder

    def visit(path, accept="text/html", **headers):
        response = TestClient(app).get(path, headers={"accept": accept, **headers})
        return response.status_code, response.text

    sites = {
        "/": (build(index_html="shop", _404_html="unused"), "app"),
        "/help": (build(index_html="help", _404_html="no such article"), "docs"),
        "/blog": (build(index_html="blog"), "docs"),
        "/beta": (build(main_js="half built"), "app"),
    }
  reference: |
    result = []
    for prefix, (folder, kind) in sorted(sites.items()):
        if not (folder / "index.html").is_file():
            result.append(prefix)
        elif kind == "app":
            app.frontend(prefix, directory=folder, fallback="index.html")
        else:
            app.frontend(prefix, directory=folder, fallback="404.html" if (folder / "404.html").is_file() else None)
  observe: |
    app.get("/help/search")(lambda: [])
    (result, [visit(path) for path in ("/cart", "/help/x", "/help/search", "/blog/", "/blog/x", "/beta/main.js")])
  scenarios:
    - given: |
        sites = {"/help": (build(index_html="h"), "app"), "/z": (build() / "absent", "docs"), "/blog": (build(_404_html="b"), "docs")}
    - given: |
        sites = {
            "/": (build(index_html="manual"), "docs"),
            "/blog": (build(index_html="posts", _404_html="no post"), "docs"),
            "/beta": (build(index_html="preview", main_js="code"), "app"),
        }

- id: fastapi-versioned-consoles
  environment: fastapi
  api: fastapi.FastAPI.frontend
  also: [fastapi.APIRouter.frontend]
  difficulty: hard
  release: "0.138.0"
  release_date: 2026-06-20
  description: >-
    Define `publish(app, releases, tokens)`. `releases` maps versions such as `1.10.0` or `2.0.0-rc1` to the folders of
    single-page apps. Serve each under `/v/<version>`, and the numerically highest version without a hyphen, if any, at
    the root too. Browsers get a build's index page for its unknown paths, and API routes win, even later ones.
    Everything under a version with a hyphen, files included, answers 403 with FastAPI's default body unless the `token`
    header is in `tokens` at that moment. Return the version at the root, or None.
  context: |
    import pathlib
    import tempfile
    import fastapi
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    def build(**files):
        folder = pathlib.Path(tempfile.mkdtemp())
        for name, text in files.items():
            (folder / ".".join(name.lstrip("_").rsplit("_", 1))).write_text(text)
        return folder

    def visit(path, accept="text/html", **headers):
        response = TestClient(app).get(path, headers={"accept": accept, **headers})
        return response.status_code, response.text

    releases = {version: build(index_html=f"shell {version}", app_js=version) for version in ["1.9.0", "1.10.0", "2.0.0-rc1"]}
    tokens = {"s3"}
  reference: |
    def publish(app, releases, tokens):
        def check(token: str | None = fastapi.Header(None)):
            if token not in tokens:
                raise fastapi.HTTPException(403)

        for version, folder in releases.items():
            router = fastapi.APIRouter(dependencies=[fastapi.Depends(check)] if "-" in version else [])
            router.frontend(f"/v/{version}", directory=folder, fallback="index.html")
            app.include_router(router)
        stable = [version for version in releases if "-" not in version]
        latest = max(stable, key=lambda version: [int(part) for part in version.split(".")], default=None)
        if latest:
            app.frontend("/", directory=releases[latest], fallback="index.html")
        return latest
  observe: |
    latest = publish(app, releases, tokens)
    (latest, visit("/users/3"), visit("/v/1.9.0/users"), visit("/v/2.0.0-rc1/app.js"), visit("/v/2.0.0-rc1/x", token="s3"))
  scenarios:
    - given: |
        releases = {"2.0.0-rc1": build(index_html="preview", _404_html="lost")}
    - observe: |
        publish(app, releases, tokens)
        tokens.clear()
        app.get("/v/1.9.0/status")(lambda: "ok")
        (visit("/v/2.0.0-rc1/", token="s3"), visit("/v/1.9.0/status"), visit("/none.js", "*/*"), visit("/app.js"), visit("/v/1.10.0/app.js"))
    - given: |
        releases = {version: build(index_html=version, _404_html="lost") for version in ["9.20.0", "10.0.10", "10.0.9", "11.0.0-b"]}
        tokens = set()
      observe: |
        latest = publish(app, releases, tokens)
        tokens.add("new")
        app.get("/health")(lambda: "ok")
        (latest, [visit(path) for path in ("/x", "/health", "/v/9.20.0/x")], [visit("/v/11.0.0-b/x", token=token) for token in ("new", "old", "")])
  equivalent_mutants:
    - mutant: "if latest -> if latest is not None"
      reason: A version is never empty.

- id: fastapi-avatar-cap
  environment: fastapi
  api: fastapi.FastAPI.post
  parameters: [max_body_size]
  also:
    - fastapi.FastAPI.put
    - fastapi.FastAPI.api_route
    - fastapi.FastAPI.add_api_route
    - fastapi.FastAPI.include_router
    - fastapi.APIRouter
    - fastapi.APIRouter.post
    - fastapi.APIRouter.put
    - fastapi.APIRouter.api_route
    - fastapi.APIRouter.add_api_route
  difficulty: easy
  release: "0.164.0"
  release_date: 2026-11-18
  description: >-
    Register `size` as the handler of POST requests to `/avatar` on `app`, so that FastAPI itself refuses uploads of
    more than `kib` KiB with status 413. Other routes must stay unlimited.
  context: |
    import fastapi
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    async def size(request: fastapi.Request):
        return len(await request.body())

    def send(path, count, method="POST"):
        return TestClient(app).request(method, path, content=iter([b"x" * count])).status_code

    kib = 2
  reference: |
    app.post("/avatar", max_body_size=kib * 1024)(size)
  observe: |
    app.add_api_route("/other", size, methods=["POST"])
    [send("/avatar", 2048), send("/avatar", 2049), send("/avatar", 5000), send("/other", 5000)]
  scenarios:
    - given: kib = 4
    - given: kib = 0
      observe: |
        [send("/avatar", 1), TestClient(app).post("/avatar").json(), send("/avatar", 0, "PUT")]

- id: fastapi-upload-quotas
  environment: fastapi
  api: fastapi.FastAPI.post
  parameters: [max_body_size]
  also:
    - fastapi.FastAPI.put
    - fastapi.FastAPI.api_route
    - fastapi.FastAPI.add_api_route
    - fastapi.FastAPI.include_router
    - fastapi.APIRouter
    - fastapi.APIRouter.post
    - fastapi.APIRouter.put
    - fastapi.APIRouter.api_route
    - fastapi.APIRouter.add_api_route
  difficulty: medium
  release: "0.164.0"
  release_date: 2026-11-18
  description: >-
    `quotas` maps paths to limits as an operator wrote them: a number, maybe with a fraction, then optional spaces and
    an optional unit, `B`, `KB` (1000) or `KiB` (1024), in any case; or the word `unlimited`. Register `size` as the
    handler of POST requests to each path on `app`, so that FastAPI itself answers 413 to anything longer than the
    limit, rounded down to whole bytes.
  context: |
    import re
    import fastapi
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    async def size(request: fastapi.Request):
        return len(await request.body())

    def send(path, count, method="POST"):
        return TestClient(app).request(method, path, content=iter([b"x" * count])).status_code

    quotas = {"/notes": "1.5 KB", "/scans": "2kib", "/bulk": "unlimited"}
    probes = [1500, 1501, 2048, 2049]
  reference: |
    from decimal import Decimal

    for path, text in quotas.items():
        limit = None
        if match := re.fullmatch(r"([\d.]+) *(b|kb|kib)?", text.lower()):
            limit = int(Decimal(match[1]) * {"kb": 1000, "kib": 1024}.get(match[2], 1))
        app.post(path, max_body_size=limit)(size)
  observe: |
    {path: [send(path, count) for count in probes] for path in quotas}
  scenarios:
    - given: |
        quotas, probes = {"/ping": "0", "/tiny": "12  b", "/odd": "0.1KiB"}, [0, 1, 12, 13, 102, 103]
    - given: |
        quotas, probes = {"/a": "1.001kb", "/b": "7.9B", "/c": "1000", "/d": "unlimited"}, [7, 8, 1000, 1001, 1002]
  equivalent_mutants:
    - mutant: "{'kb': 1000, 'kib': 1024}.get(match[2], 1) -> {'kb': 1000, 'kib': 1024}.get(match[2]) or 1"
      reason: No unit stands for 0 bytes.

- id: fastapi-policy-table
  environment: fastapi
  api: fastapi.FastAPI.post
  parameters: [max_body_size]
  also:
    - fastapi.FastAPI.put
    - fastapi.FastAPI.api_route
    - fastapi.FastAPI.add_api_route
    - fastapi.FastAPI.include_router
    - fastapi.APIRouter
    - fastapi.APIRouter.post
    - fastapi.APIRouter.put
    - fastapi.APIRouter.api_route
    - fastapi.APIRouter.add_api_route
  difficulty: hard
  release: "0.164.0"
  release_date: 2026-11-18
  description: >-
    Define `install(app, endpoints, policy)`. `endpoints` lists `(method, path)` pairs, POST or PUT, to be handled by
    `size`. `policy` maps rules to the most bytes that a request may carry, or None for no limit. A rule is a path
    prefix, alone or after a method and a space. Prefixes match whole segments, and `/` matches all. The longest
    matching prefix decides, and of two equal ones the rule with the method. With no match there is no limit. FastAPI
    itself must answer 413 beyond an endpoint's limit. Return the dict from each pair to its limit.
  context: |
    import fastapi
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    async def size(request: fastapi.Request):
        return len(await request.body())

    def send(path, count, method="POST"):
        return TestClient(app).request(method, path, content=iter([b"x" * count])).status_code

    endpoints = [("POST", "/files/raw"), ("PUT", "/files/raw"), ("POST", "/login")]
    policy = {"/": 10, "PUT /files": 300, "/files": 100}
  reference: |
    def install(app, endpoints, policy):
        limits = {}
        for method, path in endpoints:
            matches = {}
            for rule, limit in policy.items():
                verb, _, prefix = rule.rpartition(" ")
                if verb in ("", method) and (path + "/").startswith(prefix.rstrip("/") + "/"):
                    matches[len(prefix), bool(verb)] = limit
            limits[method, path] = matches[max(matches)] if matches else None
            register = app.post if method == "POST" else app.put
            register(path, max_body_size=limits[method, path])(size)
        return limits
  observe: |
    (install(app, endpoints, policy), [[send(path, count, method) for count in (1, 100, 101, 301)] for method, path in endpoints])
  scenarios:
    - given: |
        policy = {"POST /": 0, "/files/raw": None, "/log": 500}
    - given: |
        policy = {"/files/raw": 100, "PUT /files": 1, "/file": 5}
    - given: |
        endpoints = [("PUT", "/a/b/c"), ("POST", "/a/b/c"), ("POST", "/a"), ("PUT", "/a/bc"), ("PUT", "/")]
        policy = {"/a/b": 100, "PUT /a/b": None, "POST /a": 0, "/a": 300}

- id: fastapi-licence-seats
  environment: fastapi
  api: fastapi.Depends
  parameters: [max_concurrency]
  difficulty: easy
  release: "0.163.0"
  release_date: 2026-11-14
  description: >-
    The dependency `licence` borrows one of only `seats` licences. Add a route `GET /convert` to `app` that uses it and
    returns what it yields. Requests beyond the number of seats must wait for their turn. Write no lock or semaphore.
  context: |
    import asyncio
    import collections
    import fastapi
    import httpx2

    app = fastapi.FastAPI()
    busy, peak = collections.Counter(), collections.Counter()

    def resource(name):
        async def borrow():
            busy[name] += 1
            peak[name] = max(peak[name], busy[name])
            for _ in range(200):
                await asyncio.sleep(0)
            yield name
            busy[name] -= 1

        return borrow

    def burst(paths):
        async def send():
            async with httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://app") as client:
                return [reply.json() for reply in await asyncio.gather(*map(client.get, paths))]

        peak.clear()
        return asyncio.run(send()), dict(peak)

    licence, seats = resource("licence"), 2
  reference: |
    @app.get("/convert")
    async def convert(seat=fastapi.Depends(licence, max_concurrency=seats)):
        return seat
  observe: burst(["/convert"] * 5)
  scenarios:
    - given: seats = 3
    - given: licence, seats = resource("solver"), 1

- id: fastapi-shared-pools
  environment: fastapi
  api: fastapi.Depends
  parameters: [max_concurrency]
  difficulty: medium
  release: "0.163.0"
  release_date: 2026-11-14
  description: >-
    `routes` maps paths to the name of the database that they use, and `pools` gives each database's number of
    connections. Add a GET route to `app` for each path. It takes no parameters, has `resource(name)` as a dependency,
    and returns the string `<path> via <what that yields>`. One connection of each pool is reserved for maintenance,
    unless it is the only one. The rest are shared by all of that database's routes, and further requests wait. A
    database that isn't in `pools` has no limit. Write no lock or semaphore.
  context: |
    import asyncio
    import collections
    import fastapi
    import httpx2

    app = fastapi.FastAPI()
    busy, peak = collections.Counter(), collections.Counter()

    def resource(name):
        async def borrow():
            busy[name] += 1
            peak[name] = max(peak[name], busy[name])
            for _ in range(200):
                await asyncio.sleep(0)
            yield name
            busy[name] -= 1

        return borrow

    def burst(paths):
        async def send():
            async with httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://app") as client:
                return [reply.json() for reply in await asyncio.gather(*map(client.get, paths))]

        peak.clear()
        return asyncio.run(send()), dict(peak)

    routes = {"/users": "main", "/orders": "main", "/stats": "replica"}
    pools = {"main": 3, "replica": 1}
  reference: |
    shared = {
        name: fastapi.Depends(resource(name), max_concurrency=max(pools[name] - 1, 1) if name in pools else None)
        for name in set(routes.values())
    }

    def add_route(path, dependency):
        @app.get(path)
        async def handle(database=dependency):
            return f"{path} via {database}"

    for path, name in routes.items():
        add_route(path, shared[name])
  observe: burst(list(routes) * 3)
  scenarios:
    - given: |
        pools = {"main": 5}
    - observe: burst(["/users?path=x&name=y"])
    - given: |
        routes, pools = {"/a": "logs", "/b": "logs", "/c": "cache", "/d": "cache"}, {"logs": 2, "idle": 9}

- id: fastapi-weighted-bulkheads
  environment: fastapi
  api: fastapi.Depends
  parameters: [max_concurrency]
  difficulty: hard
  release: "0.163.0"
  release_date: 2026-11-14
  description: >-
    Define `partition(app, workers, tenants)`, which shares `workers` among tenants so that none can starve another.
    `tenants` maps names to positive integer weights. Each gets one worker, and the rest are divided in proportion to
    weight, rounded down, with leftovers going one each to the largest remainders, ties by name. Add the routes `GET
    /<name>/read` and `GET /<name>/write`, which have `resource(name)` as a dependency and return what it yields. A
    tenant's two routes together run at most its share at once, and further requests wait. Return the dict of shares.
    Raise ValueError if there are fewer workers than tenants. Write no lock or semaphore.
  context: |
    import asyncio
    import collections
    import fastapi
    import httpx2

    app = fastapi.FastAPI()
    busy, peak = collections.Counter(), collections.Counter()

    def resource(name):
        async def borrow():
            busy[name] += 1
            peak[name] = max(peak[name], busy[name])
            for _ in range(200):
                await asyncio.sleep(0)
            yield name
            busy[name] -= 1

        return borrow

    def burst(paths):
        async def send():
            async with httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://app") as client:
                return [reply.json() for reply in await asyncio.gather(*map(client.get, paths))]

        peak.clear()
        return asyncio.run(send()), dict(peak)

    workers, tenants = 6, {"acme": 3, "bolt": 1}
  reference: |
    def partition(app, workers, tenants):
        spare, total = workers - len(tenants), sum(tenants.values())
        if spare < 0:
            raise ValueError("too few workers")
        shares = {name: 1 + spare * weight // total for name, weight in tenants.items()}
        by_remainder = sorted(tenants, key=lambda name: (-(spare * tenants[name] % total), name))
        for name in by_remainder[: workers - sum(shares.values())]:
            shares[name] += 1
        for name, share in shares.items():
            gate = fastapi.Depends(resource(name), max_concurrency=share)

            async def handle(tenant=gate):
                return tenant

            for action in ("read", "write"):
                app.get(f"/{name}/{action}")(handle)
        return shares
  observe: |
    (partition(app, workers, tenants), burst([f"/{name}/{action}" for name in tenants for action in ("read", "write")] * 3))
  scenarios:
    - given: |
        workers, tenants = 5, {"zed": 1, "mo": 1, "al": 1}
    - given: |
        workers, tenants = 6, {"a": 1, "b": 7, "c": 2}
    - given: workers = 1
    - given: workers = 2
    - given: |
        workers, tenants = 5, {"c": 1, "a": 4, "b": 1}
    - given: |
        workers, tenants = 4, {"z": 3, "b": 1}
  equivalent_mutants:
    - mutant: "if spare < 0 -> if False"
      reason: Some share is then below 1, which FastAPI itself refuses with ValueError.
    - mutant: "spare < 0 -> spare < -1"
      reason: Some share is then below 1, which FastAPI itself refuses with ValueError.
