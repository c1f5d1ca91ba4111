# Model-written tasks on mcp.

- id: mcp-step-up-plan
  environment: mcp
  api: mcp.client.oauth.Challenge.from_response
  difficulty: medium
  release: "2.4.0"
  release_date: 2026-12-18
  description: >-
    Define `next_step(reply, url, granted)`. The SDK's client has a model of the Bearer demand in a rejection: have it
    read off `reply`, which came from the server at `url`. Return None if it finds none. If the demand says that the
    token is valid but allows too little, return `("widen", scopes)` with the sorted list of the scopes asked for or in
    the set `granted`, each once. Otherwise return `("sign in", scopes)` with the sorted list of just those asked for.
  context: |
    import httpx2
    import mcp

    def refusal(status, header=None):
        return httpx2.Response(status, headers={"WWW-Authenticate": header} if header else {})

    url = "https://files.example/mcp"

    reply, granted = refusal(403, 'Bearer error="insufficient_scope", scope="write read"'), {"read", "list"}
  reference: |
    from mcp.client.oauth import Challenge

    def next_step(reply, url, granted):
        demand = Challenge.from_response(reply, url)
        if demand is None:
            return None
        if demand.insufficient_scope:
            return "widen", sorted({*granted, *demand.scopes})
        return "sign in", sorted(demand.scopes)
  observe: |
    next_step(reply, url, granted)
  scenarios:
    - given: |
        reply = refusal(401, 'Bearer error="invalid_token", scope="write admin"')
    - given: |
        reply = refusal(403)
    - given: |
        reply = refusal(401)
    - given: |
        granted = set("hgfedcba")
  equivalent_mutants:
    - mutant: "if demand is None -> if not demand"
      reason: "A demand is a model, and always truthy."

- id: mcp-callback-address
  environment: mcp
  api: mcp.client.oauth.issuer_hash
  difficulty: easy
  release: "2.4.0"
  release_date: 2026-12-18
  description: >-
    We register a separate redirect address with each authorization server. The SDK's OAuth client has a function that
    gives the stable fingerprint of such a server, which it puts into redirect addresses. Store in `result`
    `https://app.example/back/` followed by the fingerprint of `authority`.
  context: |
    import mcp

    authority = "https://login.example/tenant-4"
  reference: |
    from mcp.client.oauth import issuer_hash

    result = "https://app.example/back/" + issuer_hash(authority)
  observe: |
    result
  scenarios:
    - given: |
        authority = "https://id.example/"

- id: mcp-callback-routes
  environment: mcp
  api: mcp.client.oauth.issuer_hash
  difficulty: medium
  release: "2.4.0"
  release_date: 2026-12-18
  description: >-
    Define `routes(servers)` for a dict from MCP servers' names to the URLs of their authorization servers. The SDK's
    OAuth client has a function that gives the stable fingerprint of an authorization server, which it puts into
    redirect addresses. Return a dict from each path `/back/FINGERPRINT` to the sorted list of the names that share it.
  context: |
    import mcp

    servers = {"wiki": "https://id.example/", "mail": "https://id.example", "crm": "https://login.example"}
  reference: |
    from mcp.client.oauth import issuer_hash

    def routes(servers):
        table = {}
        for name in sorted(servers):
            table.setdefault(f"/back/{issuer_hash(servers[name])}", []).append(name)
        return table
  observe: |
    routes(servers)
  scenarios:
    - given: |
        servers = {"a": "https://id.example/x", "b": "https://id.example/y"}
    - given: |
        servers = {}

- id: mcp-due-for-renewal
  environment: mcp
  api: mcp.client.oauth.Tokens.expires_soon
  difficulty: easy
  release: "2.4.0"
  release_date: 2026-12-18
  description: >-
    A `Tokens` object can tell whether its access token has run out or is so near its end that the SDK would renew it.
    Store in `result` the list of those answers for `held`.
  context: |
    import time
    from mcp.client.oauth import AuthorizationServerMetadata, Tokens

    def grant(left, renewal=None):
        """Issued an hour ago, with `left` seconds to live, or no known end."""
        now = time.time()
        server = AuthorizationServerMetadata(issuer="https://id.example", token_endpoint="https://id.example/token")
        end = None if left is None else now + left
        return Tokens(
            access_token="abc", refresh_token=renewal, issued_at=now - 3600, expires_at=end, authorization_server=server
        )

    held = [grant(3000), grant(15), grant(-50), grant(None)]
  reference: |
    result = [tokens.expires_soon for tokens in held]
  observe: |
    result
  scenarios:
    - given: |
        held = [grant(-1), grant(9000)]

- id: mcp-renewal-sweep
  environment: mcp
  api: mcp.client.oauth.Tokens.expires_soon
  difficulty: medium
  release: "2.4.0"
  release_date: 2026-12-18
  description: >-
    Define `sweep(held)` for a dict from account names to `Tokens`. Each can tell whether its access token has run out
    or is so near its end that the SDK would renew it. Of those accounts, return a tuple of two sorted lists: the ones
    that have a nonempty `refresh_token`, and the ones that must sign in again for lack of it.
  context: |
    import time
    from mcp.client.oauth import AuthorizationServerMetadata, Tokens

    def grant(left, renewal=None):
        """Issued an hour ago, with `left` seconds to live, or no known end."""
        now = time.time()
        server = AuthorizationServerMetadata(issuer="https://id.example", token_endpoint="https://id.example/token")
        end = None if left is None else now + left
        return Tokens(
            access_token="abc", refresh_token=renewal, issued_at=now - 3600, expires_at=end, authorization_server=server
        )

    held = {"d": grant(15, "r"), "c": grant(3000, "r"), "b": grant(-50), "a": grant(-50, "r")}
  reference: |
    def sweep(held):
        due = sorted(name for name, tokens in held.items() if tokens.expires_soon)
        renewable = [name for name in due if held[name].refresh_token]
        return renewable, [name for name in due if name not in renewable]
  observe: |
    sweep(held)
  scenarios:
    - given: |
        held = {"z": grant(15, ""), "y": grant(None), "x": grant(-5), "w": grant(5000)}

- id: mcp-tag-tenant
  environment: mcp
  api: mcp.server.ServerRequestContext.with_meta
  difficulty: easy
  release: "2.4.0"
  release_date: 2026-12-18
  description: >-
    In a middleware, store in `result` a copy of `ctx` whose request metadata has `acme/tenant` set to `tenant` and no
    longer has `acme/debug`. Use the context's own method that makes such a copy, and keeps the parsed metadata and the
    raw params in step.
  context: |
    from mcp.server import ServerRequestContext

    def incoming(extras, method="tools/call"):
        params = {"name": "search", "_meta": dict(extras)}
        return ServerRequestContext(
            session=None, lifespan_context=None, protocol_version="2026-07-28", method=method, params=params, meta=extras
        )

    ctx, tenant = incoming({"acme/debug": True, "acme/trace": "t1"}), "north"
  reference: |
    result = ctx.with_meta({"acme/tenant": tenant, "acme/debug": None})
  observe: |
    result.meta, result.params, ctx.meta
  scenarios:
    - given: |
        ctx, tenant = incoming({"acme/tenant": "old"}), "south"

- id: mcp-scrub-internal-keys
  environment: mcp
  api: mcp.server.ServerRequestContext.with_meta
  difficulty: medium
  release: "2.4.0"
  release_date: 2026-12-18
  description: >-
    Define the middleware `async def scrub(ctx, call_next)`. For `tools/call`, it drops every key of the request's
    metadata (`ctx.meta`) that starts with `internal/`, and sets `gateway/hops` to one more than it was, counting 0 if
    absent. Use the context's own method that makes a copy with such changes, and keeps the parsed metadata and the raw
    params in step. Other requests stay as they are. Return what awaiting `call_next` on the context gives.
  context: |
    from mcp.server import ServerRequestContext

    def incoming(extras, method="tools/call"):
        params = {"name": "search", "_meta": dict(extras)}
        return ServerRequestContext(
            session=None, lifespan_context=None, protocol_version="2026-07-28", method=method, params=params, meta=extras
        )

    ctx = incoming({"internal/role": "admin", "acme/internal/x": 1, "gateway/hops": 2})
  reference: |
    async def scrub(ctx, call_next):
        if ctx.method == "tools/call":
            changes = {key: None for key in ctx.meta if key.startswith("internal/")}
            ctx = ctx.with_meta({**changes, "gateway/hops": ctx.meta.get("gateway/hops", 0) + 1})
        return await call_next(ctx)
  observe: |
    import asyncio

    async def handler(ctx):
        return ctx.meta, ctx.params
    asyncio.run(scrub(ctx, handler)), ctx.meta
  scenarios:
    - given: |
        ctx = incoming({"internal/a": 1, "internal/b": 2})
    - given: |
        ctx = incoming({"internal/a": 1}, "prompts/get")
