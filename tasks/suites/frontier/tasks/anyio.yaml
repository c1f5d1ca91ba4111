# Model-written tasks on anyio: two for each API.

- id: anyio-price-lookups
  environment: anyio
  api: anyio.amap
  difficulty: easy
  release: "4.15.0"
  release_date: 2026-09-02
  description: >-
    Define `async def prices(skus)`, which runs `price` on all the items concurrently and returns the list of results in
    the items' order. AnyIO has a helper that takes the function and the items: use it, and make no coroutines or task
    group yourself.
  context: |
    import anyio
    async def price(sku):
        await anyio.sleep(0)
        return len(sku) * 10
  reference: |
    async def prices(skus):
        return await anyio.amap(price, skus)
  observe: anyio.run(prices, ["kettle", "cup"])
  scenarios:
    - observe: anyio.run(prices, ["a", "", "abc", "a"])
    - observe: anyio.run(prices, [])

- id: anyio-basket-totals
  environment: anyio
  api: anyio.amap
  difficulty: medium
  release: "4.15.0"
  release_date: 2026-09-02
  description: >-
    Define `async def totals(baskets)` for a list of dicts from SKU to quantity. Look up each distinct SKU once with
    `price`, all concurrently, through AnyIO's helper that takes a function and the items, making no coroutines or task
    group yourself. Return the list of the baskets' total costs.
  context: |
    import anyio
    async def price(sku):
        await anyio.sleep(0)
        return len(sku) * 10

    baskets = [{"kettle": 1, "cup": 4}, {"cup": 2}]
  reference: |
    async def totals(baskets):
        skus = list({sku for basket in baskets for sku in basket})
        prices = dict(zip(skus, await anyio.amap(price, skus)))
        return [sum(prices[sku] * count for sku, count in basket.items()) for basket in baskets]
  observe: anyio.run(totals, baskets)
  scenarios:
    - given: |
        baskets = [{}, {"spoon": 0, "tray": 3}]
    - observe: |
        asked, lookup = [], price

        async def price(sku):
            asked.append(sku)
            return await lookup(sku)

        anyio.run(totals, baskets), sorted(asked)

- id: anyio-reply-order
  environment: anyio
  api: anyio.as_completed
  difficulty: easy
  release: "4.15.0"
  release_date: 2026-09-02
  description: >-
    Define `async def replies(mirrors)` for a non-empty dict from names to `turns`. Run `ask` for all of them
    concurrently, and return the list of the answers in the order in which they arrive. Use AnyIO's helper for taking
    results as they finish, with no task group or stream of your own.
  context: |
    import anyio
    async def ask(name, turns):
        for _ in range(turns * 20):
            await anyio.sleep(0)
        return name
  reference: |
    async def replies(mirrors):
        async with anyio.as_completed(*(ask(name, turns) for name, turns in mirrors.items())) as finished:
            return [handle.return_value async for handle in finished]
  observe: |
    anyio.run(replies, {"oslo": 3, "rome": 1, "bern": 2})
  scenarios:
    - observe: |
        anyio.run(replies, {"a": 0, "": 2, "c": 1})

- id: anyio-replica-quorum
  environment: anyio
  api: anyio.as_completed
  difficulty: medium
  release: "4.15.0"
  release_date: 2026-09-02
  description: >-
    Define `async def quorum(replicas, needed)` for a list of `(value, turns)`. Run `ask` on each pair concurrently, and
    return the first value to have arrived `needed` times, without waiting for the rest. Return None if none does, as
    with no replicas. Use AnyIO's helper for taking results as they finish, with no task group or stream of your own.
  context: |
    import anyio
    async def ask(name, turns):
        for _ in range(turns * 20):
            await anyio.sleep(0)
        return name

    replicas = [("v1", 1), ("v2", 2), ("v1", 5), ("v2", 3)]
  reference: |
    async def quorum(replicas, needed):
        if replicas:
            seen = []
            async with anyio.as_completed(*(ask(*replica) for replica in replicas)) as finished:
                async for handle in finished:
                    seen.append(handle.return_value)
                    if seen.count(handle.return_value) == needed:
                        return handle.return_value
  observe: anyio.run(quorum, replicas, 2)
  scenarios:
    - observe: anyio.run(quorum, replicas, 1), anyio.run(quorum, replicas, 3)
    - given: replicas = []

- id: anyio-callback-bridge
  environment: anyio
  api: anyio.Future
  difficulty: easy
  release: "4.15.0"
  release_date: 2026-09-02
  description: >-
    `subscribe(callback)` calls back once, on the event loop, with a reading. Define `async def reading(subscribe)`,
    which subscribes and returns that reading. Carry it in AnyIO's own awaitable placeholder for one result, not in an
    event, a stream or anything of asyncio's.
  context: |
    import anyio

    import asyncio

    def sensor(value):
        return lambda callback: asyncio.get_running_loop().call_soon(callback, value)
  reference: |
    async def reading(subscribe):
        slot = anyio.Future()

        def deliver(value):
            slot.return_value = value

        subscribe(deliver)
        return await slot
  observe: anyio.run(reading, sensor(21.5))
  scenarios:
    - observe: anyio.run(reading, sensor(0))
    - observe: |
        anyio.run(reading, lambda callback: callback("at once"))

- id: anyio-match-replies
  environment: anyio
  api: anyio.Future
  difficulty: medium
  release: "4.15.0"
  release_date: 2026-09-02
  description: >-
    Define `async def exchange(ids, connect)`. Call `connect(on_reply)` once. The peer then calls `on_reply(id, value)`
    on the event loop, in any order, perhaps for unknown ids or twice for one: the first reply counts. Hold each awaited
    reply in AnyIO's own awaitable placeholder for one result, not in an event, a stream or anything of asyncio's.
    Return the list of values in the order of `ids`, which are distinct.
  context: |
    import anyio

    import asyncio

    def peer(*replies):
        def connect(on_reply):
            for reply in replies:
                asyncio.get_running_loop().call_soon(on_reply, *reply)
        return connect
  reference: |
    async def exchange(ids, connect):
        slots = {key: anyio.Future() for key in ids}
        waiting = dict(slots)

        def on_reply(key, value):
            if key in waiting:
                waiting.pop(key).return_value = value

        connect(on_reply)
        return [await slot for slot in slots.values()]
  observe: anyio.run(exchange, [1, 2], peer((2, "b"), (1, "a")))
  scenarios:
    - observe: |
        anyio.run(exchange, [7, 0], lambda reply: [reply(9, "x"), reply(0, ""), reply(0, "late"), reply(7, 5)])
