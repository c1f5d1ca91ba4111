- id: function
  environment: kit
  api: kit.clamp
  also: [kit.confine]
  difficulty: easy
  description: Bring each of `levels` into the range 2 to `top`.
  context: |
    import kit
    levels = [1, 5, 12]
    top = 8
  reference: result = kit.clamp(levels, low=2, high=top)
  observe: result
  scenarios:
    - given: levels = [9, -4, 3, 30]
    - given: top = 4

- id: parameter
  environment: kit
  api: kit.total
  parameters: [scale]
  difficulty: easy
  description: Add up `prices` and have the library multiply by `rate`.
  context: |
    import kit
    prices = [3, 4]
    rate = 5
  reference: result = kit.total(prices, scale=rate)
  observe: result
  scenarios:
    - given: rate = 7
    - given: prices = [1, 1, 8]

- id: submodule
  environment: kit
  api: kit.text.initials
  difficulty: easy
  description: Abbreviate `name`, with dots between the letters.
  context: |
    import kit
    name = "ada king"
  reference: |
    from kit.text import initials
    result = initials(name, separator=".")
  observe: result
  scenarios:
    - given: name = "alan m turing"

- id: raises
  environment: kit
  api: kit.share
  difficulty: easy
  description: Define `portion(part, whole)` as an exact fraction. It raises as the library does.
  context: |
    import kit
    pair = (1, 4)
  reference: |
    def portion(part, whole):
        return kit.share(part, whole)
  observe: portion(*pair)
  scenarios:
    - given: pair = (6, 9)
    - given: pair = (1, 0)

- id: in-place
  environment: kit
  api: kit.rotate
  difficulty: easy
  description: Move the last two items of `queue` to its front.
  context: |
    import kit
    queue = [1, 2, 3, 4, 5]
  reference: kit.rotate(queue, steps=2)
  observe: queue
  scenarios:
    - given: queue = list("abc")

- id: generator
  environment: kit
  api: kit.windows
  difficulty: easy
  description: Sum each three neighbours of `days`.
  context: |
    import kit
    days = [1, 2, 4, 8, 16]
  reference: result = [sum(part) for part in kit.windows(days, size=3)]
  observe: result
  scenarios:
    - given: days = [5, 0, 7, 1]

- id: coroutine
  environment: kit
  api: kit.lookup
  difficulty: easy
  description: Define the coroutine `load(keys)`, which fetches with the prefix 'id-'.
  context: |
    import asyncio
    import kit
    keys = ["a", "b"]
  reference: |
    async def load(keys):
        return await kit.lookup(keys, prefix="id-")
  observe: asyncio.run(load(keys))
  scenarios:
    - given: keys = ["q"]

- id: async-generator
  environment: kit
  api: kit.countdown
  difficulty: easy
  description: Define the coroutine `ticks(start)`, which lists every second number down from `start`.
  context: |
    import asyncio
    import kit
    start = 5
  reference: |
    async def ticks(start):
        return [number async for number in kit.countdown(start, step=2)]
  observe: asyncio.run(ticks(start))
  scenarios:
    - given: start = 8

- id: context-manager
  environment: kit
  api: kit.precision
  difficulty: easy
  description: Show `number` with three digits, and leave the setting as it was.
  context: |
    import kit
    number = 3.14159
  reference: |
    with kit.precision(3):
        result = kit.show(number)
  observe: |
    (result, kit.show(number))
  scenarios:
    - given: number = 0.5

- id: decorator
  environment: kit
  api: kit.fallback
  difficulty: easy
  description: Define `ratio(a, b)`, which gives -1 where the division fails.
  context: |
    import kit
    pair = (6, 3)
  reference: |
    @kit.fallback(-1)
    def ratio(a, b):
        return a / b
  observe: ratio(*pair)
  scenarios:
    - given: pair = (1, 0)

- id: registering-decorator
  environment: kit
  api: kit.command
  difficulty: easy
  description: Register a function that doubles its argument as 'twice'.
  context: |
    import kit
    kit.COMMANDS.clear()
    number = 4
  reference: |
    @kit.command("twice")
    def double(value):
        return 2 * value
  observe: |
    {name: run(number) for name, run in kit.COMMANDS.items()}
  scenarios:
    - given: number = 11

- id: class-decorator
  environment: kit
  api: kit.labelled
  difficulty: easy
  description: Define `Box(size)` with the library's `label` method.
  context: |
    import kit
    size = 2
  reference: |
    @kit.labelled
    class Box:
        def __init__(self, size):
            self.size = size
  observe: Box(size).label()
  scenarios:
    - given: size = 9

- id: class
  environment: kit
  api: kit.Span
  difficulty: easy
  description: Say which `points` lie from 2 to `end`, both included.
  context: |
    import kit
    points = [1, 2, 5, 6]
    end = 5
  reference: |
    reach = kit.Span(2, end, closed=True)
    result = [reach.covers(point) for point in points]
  observe: result
  scenarios:
    - given: end = 6
    - given: points = [3, 9]

- id: subclass
  environment: kit
  api: kit.Walker
  difficulty: easy
  description: Define `Squares`, whose `walk` squares each item, on the library's base class.
  context: |
    import kit
    items = [1, 2, 3]
  reference: |
    class Squares(kit.Walker):
        def visit(self, item):
            return item * item
  observe: Squares().walk(items)
  scenarios:
    - given: items = [7, -2]

- id: method
  environment: kit
  api: kit.Span.widen
  difficulty: easy
  description: Extend `span` by 3 at its end.
  context: |
    import kit
    span = kit.Span(4, 6)
  reference: result = span.widen(3, side="end")
  observe: result
  scenarios:
    - given: span = kit.Span(0, 20)

- id: class-method
  environment: kit
  api: kit.Span.parse
  difficulty: easy
  description: Read `text` as a range.
  context: |
    import kit
    text = "3..9"
  reference: result = kit.Span.parse(text, separator="..")
  observe: result
  scenarios:
    - given: text = "10..12"

- id: static-method
  environment: kit
  api: kit.Span.gap
  difficulty: easy
  description: Find the distance from `first` to `second`.
  context: |
    import kit
    first, second = kit.Span(1, 3), kit.Span(8, 9)
  reference: result = kit.Span.gap(first, second)
  observe: result
  scenarios:
    - given: second = kit.Span(20, 30)

- id: property
  environment: kit
  api: kit.Span.middle
  difficulty: easy
  description: Find the centre of `span`.
  context: |
    import kit
    span = kit.Span(4, 7)
  reference: result = span.middle
  observe: result
  scenarios:
    - given: span = kit.Span(0, 20)

- id: mutating-method
  environment: kit
  api: kit.Pile.take
  difficulty: easy
  description: Remove the first two items of `pile`.
  context: |
    import kit
    pile = kit.Pile([1, 2, 3])
  reference: pile.take(count=2)
  observe: pile.items
  scenarios:
    - given: pile = kit.Pile("abcde")

- id: compiled-method
  environment: kit
  api: collections.deque.rotate
  difficulty: easy
  description: Move the last two items of `ring` to its front.
  context: |
    from collections import deque
    ring = deque([1, 2, 3, 4, 5])
  reference: ring.rotate(2)
  observe: ring
  scenarios:
    - given: ring = deque("abc")

- id: compiled-class-method
  environment: kit
  api: datetime.date.fromisoformat
  difficulty: easy
  description: Read `text` as a date.
  context: |
    from datetime import date
    text = "2020-02-29"
  reference: result = date.fromisoformat(text)
  observe: result
  scenarios:
    - given: text = "1999-12-31"

- id: returns-its-argument
  environment: kit
  api: kit.enrol
  difficulty: easy
  description: Register `double` as 'twice' with one call.
  context: |
    import kit
    kit.COMMANDS.clear()
    def double(value):
        return 2 * value
    number = 4
  reference: kit.enrol(double, name="twice")
  observe: |
    {name: run(number) for name, run in kit.COMMANDS.items()}
  scenarios:
    - given: number = 11

- id: uncopyable-receiver
  environment: kit
  api: kit.Board.switch_on
  difficulty: easy
  description: Turn on the lamp `name` of `board`.
  context: |
    import kit
    board, name = kit.Board(), "red"
  reference: board.switch_on(name)
  observe: board.lit
  scenarios:
    - given: name = "blue"

- id: only-keys
  environment: kit
  api: collections.OrderedDict.fromkeys
  difficulty: easy
  description: List the distinct `visits` in the order in which they first appear.
  context: |
    from collections import OrderedDict
    visits = [3, 1, 3, 2]
  reference: result = list(OrderedDict.fromkeys(visits))
  observe: result
  scenarios:
    - given: visits = [5, 5, 4]

- id: twin-gives-its-receiver
  environment: kit
  api: kit.Board.light
  also: [kit.Board.switch_on]
  difficulty: easy
  description: Turn on the lamp `name` of `board`, and then the lamp 'main'.
  context: |
    import kit
    board, name = kit.Board(), "red"
  reference: |
    board.light(name)
    board.light("main")
  observe: board.lit
  scenarios:
    - given: name = "blue"

- id: chained-receiver
  environment: kit
  api: kit.Board.switch_on
  difficulty: easy
  description: Turn on the lamp `name` of `board`, and store the lamps that are then on, sorted.
  context: |
    import kit
    board, name = kit.Board(), "red"
    board.lit.append("green")
  reference: result = sorted(board.switch_on(name).lit)
  observe: result
  scenarios:
    - given: name = "blue"

- id: lazy-filter
  environment: kit
  api: kit.kept
  difficulty: easy
  description: List the `levels` that are above `floor`.
  context: |
    import kit
    levels, floor = [4, 9, 1, 7, 8], 5
  reference: "result = list(kit.kept(levels, lambda level: level > floor))"
  observe: result
  scenarios:
    - given: floor = 2

- id: packed-state
  environment: kit
  api: kit.day_of
  difficulty: easy
  description: Count the days of the library's year up to `month` and `day`.
  context: |
    import kit
    month, day = 12, 28
  reference: result = kit.day_of(month, day).number
  observe: result
  scenarios:
    - given: month, day = 3, 1

- id: unalterable-object
  environment: kit
  api: kit.book
  difficulty: easy
  description: Reserve `place` in `row`, and store the seat.
  context: |
    import kit
    row, place = "C", 4
  reference: result = kit.book(row, place).seat
  observe: result
  scenarios:
    - given: place = 11
