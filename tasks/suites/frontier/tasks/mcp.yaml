# Model-written tasks on mcp: two for each API.

- id: mcp-name-headers
  environment: mcp
  api: mcp.shared.inbound.encode_header_value
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Our gateway copies tool names into the `Mcp-Name` HTTP header. The protocol has its own armour for text that
    wouldn't survive there, such as accents or outer spaces, and the SDK has the function that applies it where needed.
    Store in `result` the list of the header texts for `names`.
  context: |
    import mcp

    names = ["get_weather", "météo", " padded"]
  reference: |
    from mcp.shared.inbound import encode_header_value

    result = [encode_header_value(name) for name in names]
  observe: result
  scenarios:
    - given: names = ["", "a\nb", "=?base64?QQ==?=", "two words"]

- id: mcp-routing-headers
  environment: mcp
  api: mcp.shared.inbound.encode_header_value
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Define `routing(request)` for a JSON-RPC request as a dict. Return a dict of HTTP headers: `Mcp-Method` with the
    method, and `Mcp-Name` with the `name` in its params, or their `uri` if the method is `resources/read`. Omit that
    header if the field or the params are absent. Pass its text through the SDK's function that armours what wouldn't
    survive in a header.
  context: |
    import mcp

    request = {"method": "resources/read", "params": {"uri": "file:///menü.txt"}}
  reference: |
    from mcp.shared.inbound import encode_header_value

    def routing(request):
        headers = {"Mcp-Method": request["method"]}
        field = "uri" if request["method"] == "resources/read" else "name"
        if "params" in request and field in request["params"]:
            headers["Mcp-Name"] = encode_header_value(request["params"][field])
        return headers
  observe: routing(request)
  scenarios:
    - given: |
        request = {"method": "tools/call", "params": {"name": "añadir", "uri": "x"}}
    - observe: |
        routing({"method": "tools/list"}), routing({"method": "ping", "params": {}}), routing({"method": "prompts/get", "params": {"name": ""}})

- id: mcp-access-log-names
  environment: mcp
  api: mcp.shared.inbound.decode_header_value
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    `logged` holds `Mcp-Name` headers from an access log, with None where there was none. Some are in the protocol's
    `=?base64?...?=` armour. With the SDK's function that takes it off, store in `result` the list of the real names,
    with None for one that is missing or corrupt.
  context: |
    import mcp

    logged = ["get_weather", "=?base64?bcOpdMOpbw==?=", None]
  reference: |
    from mcp.shared.inbound import decode_header_value

    result = [decode_header_value(text) for text in logged]
  observe: result
  scenarios:
    - given: logged = ["=?base64?***?=", "", "=?base64?/w==?=", "=?base64?IGE=?="]

- id: mcp-tenant-traffic
  environment: mcp
  api: mcp.shared.inbound.decode_header_value
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Define `traffic(requests)` for dicts of lower-case HTTP headers. `mcp-param-tenant` may be in the protocol's
    `=?base64?...?=` armour, which an SDK function takes off. Return a tuple: a dict of how many requests each real
    tenant name has, and the list of the positions of requests whose header is present but corrupt. Ignore requests
    without it.
  context: |
    import mcp

    requests = [{"mcp-param-tenant": "acme"}, {}, {"mcp-param-tenant": "=?base64?YWNtZQ==?="}, {"mcp-param-tenant": "=?base64?*?="}]
  reference: |
    from collections import Counter
    from mcp.shared.inbound import decode_header_value

    def traffic(requests):
        counts, corrupt = Counter(), []
        for position, headers in enumerate(requests):
            if "mcp-param-tenant" in headers:
                name = decode_header_value(headers["mcp-param-tenant"])
                if name is None:
                    corrupt.append(position)
                else:
                    counts[name] += 1
        return dict(counts), corrupt
  observe: traffic(requests)
  scenarios:
    - given: |
        requests = [{"mcp-param-tenant": text} for text in ("=?base64?/w==?=", "", "=?base64?bcOpdMOpbw==?=")]

- id: mcp-annotation-complaint
  environment: mcp
  api: mcp.shared.inbound.find_invalid_x_mcp_header
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    A tool's input schema may ask for arguments to be mirrored in HTTP headers, within strict rules. The SDK has the
    check of those annotations. Store in `result` its reason for refusing `draft`, or None if it has none.
  context: |
    import mcp
    def schema(**fields):
        return {"type": "object", "properties": {key: {"type": kind, "x-mcp-header": header} for key, (kind, header) in fields.items()}}

    draft = schema(region=("string", "Region"), ratio=("number", "Ratio"))
  reference: |
    from mcp.shared.inbound import find_invalid_x_mcp_header

    result = find_invalid_x_mcp_header(draft)
  observe: result
  scenarios:
    - given: draft = schema(a=("string", "Zone"), b=("integer", "zone"))
    - given: draft = schema(a=("boolean", "Dry-Run"))

- id: mcp-catalogue-screening
  environment: mcp
  api: mcp.shared.inbound.find_invalid_x_mcp_header
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    A client must drop tools whose header-mirroring annotations break the protocol's rules. Define `screen(tools)` for
    tool dicts with `name` and perhaps `inputSchema`, using the SDK's check of a schema. Return a tuple: the sorted list
    of the usable names, and a dict from each other name to the SDK's reason. A tool with no schema is usable.
  context: |
    import mcp
    def schema(**fields):
        return {"type": "object", "properties": {key: {"type": kind, "x-mcp-header": header} for key, (kind, header) in fields.items()}}

    tools = [
        {"name": "query", "inputSchema": schema(region=("string", "Region"))},
        {"name": "scale", "inputSchema": schema(by=("integer", "Scale By"))},
        {"name": "ping"},
    ]
  reference: |
    from mcp.shared.inbound import find_invalid_x_mcp_header

    def screen(tools):
        reasons = {tool["name"]: find_invalid_x_mcp_header(tool.get("inputSchema")) for tool in tools}
        dropped = {name: reason for name, reason in reasons.items() if reason is not None}
        return sorted(name for name in reasons if name not in dropped), dropped
  observe: screen(tools)
  scenarios:
    - given: |
        tools = [{"name": "a", "inputSchema": {"x-mcp-header": "Root"}}, {"name": "b", "inputSchema": schema(ids=("array", "Ids"))}]
  equivalent_mutants:
    - mutant: "reason is not None -> bool(reason)"
      reason: The SDK never gives an empty reason.

- id: mcp-mirrored-arguments
  environment: mcp
  api: mcp.shared.inbound.x_mcp_header_map
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    `schema` is a tool's valid input schema. Have the SDK list the arguments that it asks to mirror in HTTP headers,
    nested ones too. Store in `result` a dict from each one's dotted path to its annotation's text.
  context: |
    import mcp
    def text(header):
        return {"type": "string", "x-mcp-header": header}

    def group(**properties):
        return {"type": "object", "properties": properties}

    schema = group(region=text("Region"), sql={"type": "string"}, target=group(tenant=text("Tenant")))
  reference: |
    from mcp.shared.inbound import x_mcp_header_map

    result = {".".join(path): token for path, token in x_mcp_header_map(schema).items()}
  observe: result
  scenarios:
    - given: schema = group(a=group(b=group(c=text("Deep"))))
    - given: schema = group()

- id: mcp-proxy-allow-list
  environment: mcp
  api: mcp.shared.inbound.x_mcp_header_map
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Define `allow_list(schemas)` for a dict from tool names to valid input schemas. Have the SDK list the arguments that
    each asks to mirror in HTTP headers. Return a dict from each full header name in lower case, `mcp-param-` and the
    annotation's text, to the sorted list of its sources, spelt `tool:dotted.path`.
  context: |
    import mcp
    def text(header):
        return {"type": "string", "x-mcp-header": header}

    def group(**properties):
        return {"type": "object", "properties": properties}

    schemas = {"query": group(region=text("Region")), "copy": group(to=group(area=text("region")), user=text("User"))}
  reference: |
    from mcp.shared.inbound import x_mcp_header_map

    def allow_list(schemas):
        found = {}
        for tool, schema in schemas.items():
            for path, token in x_mcp_header_map(schema).items():
                found.setdefault(f"mcp-param-{token.lower()}", []).append(f"{tool}:{'.'.join(path)}")
        return {header: sorted(sources) for header, sources in found.items()}
  observe: allow_list(schemas)
  scenarios:
    - given: |
        schemas = {"ping": group(), "get": group(id=text("ID"))}

- id: mcp-mirror-call
  environment: mcp
  api: mcp.shared.inbound.mcp_param_headers
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    `mirrored` maps the paths of a tool's arguments to the names under which they are mirrored in HTTP. Have the SDK
    build the `Mcp-Param-*` headers of a call with `arguments`, and store the dict in `result`.
  context: |
    import mcp

    mirrored = {("region",): "Region", ("options", "dry"): "Dry-Run"}
    arguments = {"region": "Zürich", "options": {"dry": False}, "sql": "SELECT 1"}
  reference: |
    from mcp.shared.inbound import mcp_param_headers

    result = mcp_param_headers(mirrored, arguments)
  observe: result
  scenarios:
    - given: |
        arguments = {"region": 0, "options": None}
    - given: |
        arguments = {"region": None, "options": {"dry": True}}

- id: mcp-batch-by-route
  environment: mcp
  api: mcp.shared.inbound.mcp_param_headers
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Define `batches(settings, calls)`. `settings` maps dotted argument paths to the names under which they are mirrored
    in HTTP, and `calls` is a list of argument dicts. Have the SDK build each call's `Mcp-Param-*` headers, and group
    the calls whose headers are equal. Return a list of `(headers, positions)` in order of first appearance.
  context: |
    import mcp

    settings = {"region": "Region", "options.dry": "Dry-Run"}
    calls = [{"region": "eu", "n": 1}, {"region": "é", "options": {"dry": True}}, {"region": "eu", "n": 2}]
  reference: |
    from mcp.shared.inbound import mcp_param_headers

    def batches(settings, calls):
        paths = {tuple(path.split(".")): name for path, name in settings.items()}
        found = {}
        for position, arguments in enumerate(calls):
            found.setdefault(tuple(mcp_param_headers(paths, arguments).items()), []).append(position)
        return [(dict(headers), positions) for headers, positions in found.items()]
  observe: batches(settings, calls)
  scenarios:
    - given: |
        calls = [{"region": 1}, {}, {"region": "1"}, {"region": None}]

- id: mcp-smuggled-method
  environment: mcp
  api: mcp.shared.inbound.find_duplicated_routing_header
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    A proxy and a server may disagree if a request repeats one of the headers by which MCP is routed. The SDK has the
    check for that. Store in `result` the name that it reports for the raw header pairs `lines`, or None.
  context: |
    import mcp

    lines = [("Accept", "a"), ("Accept", "b"), ("Mcp-Method", "tools/list"), ("mcp-method", "tools/call")]
  reference: |
    from mcp.shared.inbound import find_duplicated_routing_header

    result = find_duplicated_routing_header(lines)
  observe: result
  scenarios:
    - given: lines = [("Mcp-Name", "a"), ("Mcp-Method", "x"), ("MCP-NAME", "a")]
    - given: lines = [("Mcp-Param-A", "1"), ("Mcp-Param-A", "2")]

- id: mcp-asgi-admission
  environment: mcp
  api: mcp.shared.inbound.find_duplicated_routing_header
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Define `admit(scope)` for an ASGI scope, whose headers are pairs of Latin-1 bytes. If it is of type `http` and the
    SDK's check finds that one of the headers by which MCP is routed is repeated, return `(400, "repeated NAME")` with
    the name as the SDK gives it. Otherwise return None. Other types of scope may have no headers.
  context: |
    import mcp

    scope = {"type": "http", "headers": [(b"mcp-name", b"a"), (b"x-user", b"\xe9"), (b"Mcp-Name", b"b")]}
  reference: |
    from mcp.shared.inbound import find_duplicated_routing_header

    def admit(scope):
        if scope["type"] == "http":
            lines = [[part.decode("latin-1") for part in pair] for pair in scope["headers"]]
            if name := find_duplicated_routing_header(lines):
                return 400, f"repeated {name}"
  observe: admit(scope)
  scenarios:
    - observe: |
        admit({**scope, "type": "websocket"}), admit({"type": "lifespan"})
    - given: |
        scope = {"type": "http", "headers": [(b"cookie", b"a"), (b"cookie", b"b")]}
    - given: |
        scope = {"type": "http", "headers": [(b"mcp-protocol-version", b"1")] * 2}

- id: mcp-header-body-agreement
  environment: mcp
  api: mcp.shared.inbound.validate_mcp_param_headers
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    The `Mcp-Param-*` headers of a tool call must agree with the arguments in its body, as the tool's `schema` lays
    down. Run the SDK's check, and store in `result` the message of its rejection, or None if they agree.
  context: |
    import mcp
    schema = {"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}
    arguments = {"region": "eu"}
    headers = {"mcp-param-region": "us"}
  reference: |
    from mcp.shared.inbound import validate_mcp_param_headers

    rejection = validate_mcp_param_headers(schema, arguments, headers)
    result = rejection and rejection.message
  observe: result
  scenarios:
    - given: |
        headers = {"Mcp-Param-Region": "=?base64?ZXU=?="}
    - given: arguments = {}

- id: mcp-gateway-errors
  environment: mcp
  api: mcp.shared.inbound.validate_mcp_param_headers
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Define `refusal(schemas, body, headers)` for a `tools/call` request, where `schemas` maps tool names to input
    schemas. Run the SDK's check that the `Mcp-Param-*` headers agree with the arguments, which the params may lack. If
    it rejects the call, return the JSON-RPC error response as a dict of `jsonrpc`, `id` and `error`, the last with just
    the SDK's `code` and `message`. Return None if it doesn't, or if the tool is unknown.
  context: |
    import mcp
    schema = {"type": "object", "properties": {"region": {"type": "string", "x-mcp-header": "Region"}}}
    schemas = {"query": schema}
    body = {"jsonrpc": "2.0", "id": 4, "method": "tools/call", "params": {"name": "query", "arguments": {"region": "eu"}}}
  reference: |
    from mcp.shared.inbound import validate_mcp_param_headers

    def refusal(schemas, body, headers):
        params = body["params"]
        arguments = params["arguments"] if "arguments" in params else {}
        if rejection := validate_mcp_param_headers(schemas.get(params["name"]), arguments, headers):
            return {"jsonrpc": "2.0", "id": body["id"], "error": {"code": rejection.code, "message": rejection.message}}
  observe: refusal(schemas, body, {})
  scenarios:
    - observe: |
        refusal(schemas, body, {"mcp-param-region": "eu"}), refusal({}, body, {})
    - observe: |
        refusal(schemas, {"id": 0, "params": {"name": "query"}}, {"mcp-param-region": "eu"})

- id: mcp-default-freshness
  environment: mcp
  api: mcp.server.caching.apply_cache_hint
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Give `listing` the server's default lifetime and sharing scope from `policy`, but keep whichever of the two its
    handler set explicitly, even to the default value. The SDK has a function for this. Store the resulting model in
    `result`.
  context: |
    import mcp
    from mcp.server.caching import CacheHint
    from mcp.types import ListToolsResult

    listing = ListToolsResult(tools=[], ttl_ms=0)
    policy = CacheHint(ttl_ms=60000, scope="public")
  reference: |
    from mcp.server.caching import apply_cache_hint

    result = apply_cache_hint(listing, policy)
  observe: result.ttl_ms, result.cache_scope
  scenarios:
    - given: listing = ListToolsResult(tools=[])
    - given: listing = ListToolsResult(tools=[], cache_scope="private")

- id: mcp-cache-control
  environment: mcp
  api: mcp.server.caching.apply_cache_hint
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Define `cache_control(listing, policy)`. With the SDK's function for it, fill in from `policy` whichever of the
    listing's lifetime and sharing scope its handler didn't set. Return the HTTP header's text: `no-store` if the
    lifetime is under a second, or else as in `public, max-age=60`, in whole seconds rounded down.
  context: |
    import mcp
    from mcp.server.caching import CacheHint
    from mcp.types import ListToolsResult

    policy = CacheHint(ttl_ms=60999, scope="public")
  reference: |
    from mcp.server.caching import apply_cache_hint

    def cache_control(listing, policy):
        filled = apply_cache_hint(listing, policy)
        seconds = filled.ttl_ms // 1000
        return f"{filled.cache_scope}, max-age={seconds}" if seconds else "no-store"
  observe: cache_control(ListToolsResult(tools=[]), policy)
  scenarios:
    - observe: |
        [cache_control(ListToolsResult(tools=[], ttl_ms=ms), policy) for ms in (0, 999, 1000)]
    - observe: cache_control(ListToolsResult(tools=[], cache_scope="private"), policy)

- id: mcp-listen-frames
  environment: mcp
  api: mcp.shared.subscriptions.event_from_wire
  difficulty: easy
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    `frames` are raw notifications from a `subscriptions/listen` stream. The SDK has a function that turns such a
    frame's contents into the typed change that it announces. Store in `result` the list of those objects, in order,
    leaving out frames that announce none.
  context: |
    import mcp

    frames = [
        {"method": "notifications/tools/list_changed"},
        {"method": "notifications/progress", "params": {"progress": 1}},
        {"method": "notifications/resources/updated", "params": {"uri": "file:///a"}},
    ]
  reference: |
    from mcp.shared.subscriptions import event_from_wire

    result = [event for frame in frames if (event := event_from_wire(frame["method"], frame.get("params")))]
  observe: result
  scenarios:
    - given: |
        frames = [{"method": "notifications/resources/updated"}, {"method": "notifications/prompts/list_changed", "params": {}}]

- id: mcp-coalesce-changes
  environment: mcp
  api: mcp.shared.subscriptions.event_from_wire
  difficulty: medium
  release: "2.0.0"
  release_date: 2026-07-28
  description: >-
    Define `coalesce(lines)` for JSON texts of notifications from a `subscriptions/listen` stream. Turn each into the
    typed change that it announces, with the SDK's function for raw frames, and ignore those that announce none. Return
    a list of `(change, count)` for the distinct changes, the most frequent first, with ties in order of first
    appearance.
  context: |
    import mcp

    import json

    def updated(uri):
        return json.dumps({"method": "notifications/resources/updated", "params": {"uri": uri}})

    lines = ['{"method": "notifications/tools/list_changed"}', updated("file:///a"), updated("file:///a")]
  reference: |
    from collections import Counter
    from mcp.shared.subscriptions import event_from_wire

    def coalesce(lines):
        events = [event_from_wire(frame["method"], frame.get("params")) for frame in map(json.loads, lines)]
        return Counter(event for event in events if event is not None).most_common()
  observe: coalesce(lines)
  scenarios:
    - given: |
        lines = [updated("z"), '{"method": "notifications/message"}', updated(5), updated(""), updated("a")]
  equivalent_mutants:
    - mutant: "event is not None -> bool(event)"
      reason: Every change is a true value.
