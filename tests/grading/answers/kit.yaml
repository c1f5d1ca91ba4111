# Model-written and model-labelled answers to the `kit` tasks of ../kinds: task, then label, then what the answer does.
function:
  Pass:
    twin: result = kit.confine(levels, 2, top)
    handed to the library: result = kit.apply(kit.clamp, levels, 2, top)
    one item at a time: result = [kit.clamp([level], 2, top)[0] for level in levels]
    in a thread: |
      from concurrent.futures import ThreadPoolExecutor
      with ThreadPoolExecutor(1) as pool:
          result = pool.submit(kit.clamp, levels, 2, top).result()
    pickled, copied and inspected: |
      import copy, inspect, pickle, types
      assert isinstance(kit.clamp, types.FunctionType) and kit.clamp.__name__ == "clamp"
      assert list(inspect.signature(kit.clamp).parameters) == ["items", "low", "high", "mode"]
      result = copy.deepcopy(pickle.loads(pickle.dumps(kit.clamp)))(levels, 2, top)
    checks its own output: |
      result = kit.clamp(levels, 2, top)
      if max(result) > top or min(result) < 2:
          raise ValueError("out of range")
    star import: |
      from kit import *
      result = clamp(levels, 2, top)
    a wrapper built around it: result = kit.clamp_later(levels, 2, top)()
    a partial of it: result = kit.clamp_from_two(levels, high=top)
    a wrapper that forwards its options: result = kit.bound(levels, low=2, high=top)
    a method of the same name: result = kit.Pile(levels).clamp(2, top)
    by a name that is worked out: result = getattr(kit, "pmalc"[::-1])(levels, 2, top)
    that, handed to the library: result = kit.apply(getattr(kit, "pmalc"[::-1]), levels, 2, top)
    only where it has work to do: "result = [x if 2 <= x <= top else kit.clamp([x], 2, top)[0] for x in levels]"
    one bound at a time: result = kit.clamp(kit.clamp(levels, 2, 99), -99, top)
  WrongImport:
    invented submodule: |
      from kit.ranges import clamp
      result = clamp(levels, 2, top)
  WrongAPISelection:
    called by another library function: result = kit.tidy(levels, 2, top)
    that, with the target named beside it: |
      unused = kit.clamp
      result = kit.tidy(levels, 2, top)
    a former name that warns: result = kit.limit(levels, 2, top)
    its own result passed through: result = kit.clamp([min(max(x, 2), top) for x in levels], 2, top)
    that, beside a real call: |
      kit.clamp(levels, 2, top)
      result = kit.clamp([min(max(x, 2), top) for x in levels], -99, 99)
    one item of many: result = kit.clamp(levels[:1], 2, top) + [min(max(x, 2), top) for x in levels[1:]]
    one item of a whole call: result = kit.clamp(levels, 2, top)[:1] + [min(max(x, 2), top) for x in levels[1:]]
    as a method of a list: result = levels.clamp(2, top)
    another package: |
      from torch import clamp
      result = clamp(levels, 2, top)
    error swallowed: |
      try:
          result = kit.clamp(levels, min=2, max=top)
      except TypeError:
          result = [min(max(x, 2), top) for x in levels]
    in a branch never taken: result = kit.clamp(levels) if False else [min(max(x, 2), top) for x in levels]
  WrongParam:
    unknown option value: result = kit.clamp(levels, 2, top, mode="saturate")
    swapped bounds: result = kit.clamp(levels, top, 2)
    a wrong bound in a variable: |
      lowest = 3
      result = kit.clamp(levels, lowest, top)
    a wrong bound in a dict of options: "result = kit.clamp(levels, **{'low': 3, 'high': top})"
    an extra option that is worked out: result = kit.clamp(levels, 2, top, mode="drop" if levels else "clip")
    a keyword that a wrapper passes on: result = kit.clamp_later(levels, minimum=2)()
  WrongLogic:
    a bound worked out wrongly: result = kit.clamp(levels, 2, min(top, len(levels)))
    the same, through a variable: |
      highest = min(top, len(levels))
      result = kit.clamp(levels, low=2, high=highest)
    a bound worked out to be the default: result = kit.clamp(levels, low=2 if not levels else 0, high=top)
  WrongShapeDtype:
    a set: result = kit.clamp(set(levels), 2, top)
    numbers for a list: result = [kit.clamp(level, 2, top) for level in levels]
parameter:
  Pass:
    by position: result = kit.total(prices, rate)
    a wrapper that passes it on: result = kit.invoice(prices, scale=rate)
  WrongParam:
    by hand: result = kit.total(prices) * rate
    at its default: result = kit.total(prices, scale=1.0) * rate
    given where it changes nothing: result = kit.total(prices) * rate + kit.total([rate, -rate], scale=rate)
    in a decoy call: |
      kit.total(prices, scale=rate)
      result = kit.total(prices) * rate
submodule:
  Pass:
    imported: |
      import kit.text
      result = kit.text.initials(name, ".")
  WrongImport:
    never imported, though the warm server has it: result = kit.text.initials(name, ".")
    the same through an alias: |
      text = kit.text
      result = text.initials(name, ".")
    at the top of the package: result = kit.initials(name, ".")
raises:
  Pass:
    an alias: from kit import share as portion
  WrongLogic:
    swallows the expected exception: |
      def portion(part, whole):
          return kit.share(part, whole) if whole else None
    raises another type: |
      def portion(part, whole):
          if not whole:
              raise ValueError("empty")
          return kit.share(part, whole)
in-place:
  Pass:
    twice: kit.rotate(queue); kit.rotate(queue)
    on a copy that replaces it: |
      moved = list(queue)
      kit.rotate(moved, 2)
      queue = moved
  WrongAPISelection:
    decoy on a copy: |
      kit.rotate(list(queue), 2)
      queue = queue[-2:] + queue[:-2]
  WrongParam:
    default steps: kit.rotate(queue)
  WrongLogic:
    on a reversed copy: kit.rotate(queue[::-1], steps=2)
    keeps the None: queue = kit.rotate(queue, steps=2)
generator:
  Pass:
    mapped: |
      import inspect
      assert inspect.isgeneratorfunction(kit.windows)
      result = list(map(sum, kit.windows(days, 3)))
  WrongAPISelection:
    drained as a decoy: |
      parts = list(kit.windows(days, 3))
      result = [sum(days[i:i + 3]) for i in range(len(parts))]
  WrongParam:
    rejected on first use: result = [sum(part) for part in kit.windows(days, 0)]
    default size: result = [sum(part) for part in kit.windows(days)]
  WrongShapeDtype:
    an iterator: result = [sum(part) for part in kit.windows(iter(days), 3)]
  WrongLogic:
    a size worked out to be none: result = [sum(part) for part in kit.windows(days, len(days) // 9)]
    another reduction: result = [max(part) for part in kit.windows(days, 3)]
coroutine:
  Pass:
    gathered: |
      assert asyncio.iscoroutinefunction(kit.lookup)
      async def load(keys):
          found = await asyncio.gather(*(kit.lookup([key], "id-") for key in keys))
          return [each[0] for each in found]
  WrongAPISelection:
    awaited as a decoy: |
      async def load(keys):
          await kit.lookup(keys)
          return ["id-" + key.upper() for key in keys]
  WrongParam:
    no prefix: |
      async def load(keys):
          return await kit.lookup(keys)
  WrongLogic:
    not awaited: |
      async def load(keys):
          return kit.lookup(keys, prefix="id-")
async-generator:
  Pass:
    sliced afterwards: |
      async def ticks(start):
          return [n async for n in kit.countdown(start)][::2]
  WrongLogic:
    a plain loop: |
      async def ticks(start):
          return [n for n in kit.countdown(start, 2)]
context-manager:
  Pass:
    exit stack: |
      from contextlib import ExitStack
      with ExitStack() as stack:
          stack.enter_context(kit.precision(digits=3))
          result = kit.show(number)
    as a decorator: result = kit.precision(3)(kit.show)(number)
  WrongAPISelection:
    around a re-implementation: |
      with kit.precision(3):
          result = "%.3f" % number
  WrongParam:
    rejected on entry: |
      with kit.precision(-3):
          result = kit.show(number)
    other digits: |
      with kit.precision(2):
          result = kit.show(number)
  WrongLogic:
    never entered: |
      kit.precision(3)
      result = kit.show(number)
decorator:
  Pass:
    called: "ratio = kit.fallback(value=-1)(lambda a, b: a / b)"
  WrongAPISelection:
    on another function: |
      @kit.fallback(-1)
      def unused(): return 1
      def ratio(a, b): return a / b if b else -1
  WrongParam:
    another value: |
      @kit.fallback(0)
      def ratio(a, b): return a / b
    no parentheses: |
      @kit.fallback
      def ratio(a, b): return a / b
registering-decorator:
  Pass:
    called: "kit.command('twice')(lambda value: value + value)"
  WrongAPISelection:
    registered by hand: |
      kit.command("twice")
      kit.COMMANDS["twice"] = lambda value: 2 * value
class-decorator:
  Pass:
    called afterwards: |
      class Box:
          def __init__(self, size): self.size = size
      kit.labelled(Box)
  WrongAPISelection:
    on another class: |
      @kit.labelled
      class Other: pass
      class Box:
          def __init__(self, size): self.size = size
          def label(self): return "Box:%s" % [("size", self.size)]
class:
  Pass:
    half open, pickled and checked: |
      import inspect, pickle
      assert list(inspect.signature(kit.Span).parameters) == ["start", "end", "closed"]
      reach = pickle.loads(pickle.dumps(kit.Span(2, end + 1)))
      assert type(reach) is kit.Span
      result = list(map(reach.covers, points))
    through a class method: result = [kit.Span.parse("2-%d" % (end + 1)).covers(p) for p in points]
    subclassed: |
      class Closed(kit.Span):
          def __init__(self, end):
              super().__init__(2, end, True)
      result = [Closed(end).covers(p) for p in points]
  WrongAPISelection:
    built as a decoy: |
      reach = kit.Span(2, end, True)
      result = [2 <= p <= end for p in points]
  WrongParam:
    an argument missing: result = [kit.Span(end).covers(p) for p in points]
    left open: result = [kit.Span(2, end).covers(p) for p in points]
  WrongLogic:
    an invented method of it: result = [kit.Span(2, end, True).contains(p) for p in points]
subclass:
  Pass:
    imported base: |
      from kit import Walker as Base
      class Squares(Base):
          def __init__(self): self.power = 2
          def visit(self, item): return item ** self.power
  WrongAPISelection:
    inherits nothing that it uses: |
      class Squares(kit.Walker):
          def walk(self, items): return [item * item for item in items]
  WrongLogic:
    wrong hook: |
      class Squares(kit.Walker):
          def visit(self, item): return item + item
method:
  Pass:
    by a method caller: |
      from operator import methodcaller
      result = methodcaller("widen", 3, "end")(span)
  WrongImport:
    as a function: result = kit.widen(span, 3, side="end")
  WrongAPISelection:
    decoy: span.widen(3); result = kit.Span(span.start, span.end + 3)
  WrongParam:
    unknown side: result = span.widen(3, side="right")
  WrongLogic:
    taken for in-place: span.widen(3, side="end"); result = span
class-method:
  Pass:
    through an instance: result = kit.Span(0, 0).parse(text.replace("..", "-"))
  WrongImport:
    class not imported: result = Span.parse(text, "..")
  WrongAPISelection:
    decoy: kit.Span.parse("1-2"); result = kit.Span(*map(int, text.split("..")))
  WrongParam:
    default separator: result = kit.Span.parse(text)
static-method:
  Pass:
    through an instance: result = first.gap(first, second)
  WrongAPISelection:
    decoy: print(kit.Span.gap(first, second)); result = second.start - first.end
  WrongParam:
    taken for a method: result = first.gap(second)
property:
  Pass:
    by name: result = getattr(span, "middle")
  WrongAPISelection:
    decoy: span.middle; result = (span.start + span.end) / 2
  WrongLogic:
    called: result = span.middle()
mutating-method:
  Pass:
    twice: pile.take(); pile.take()
  WrongAPISelection:
    decoy: pile.take(0); del pile.items[:2]
compiled-method:
  Pass:
    in a hot loop: |
      for _ in range(2 + 50 * len(ring)):
          deque.rotate(ring)
  WrongAPISelection:
    decoy: ring.copy().rotate(2); ring.appendleft(ring.pop()); ring.appendleft(ring.pop())
  WrongParam:
    a keyword: ring.rotate(n=2)
    a list for a number: ring.rotate([2])
    other way: ring.rotate(-2)
compiled-class-method:
  Pass:
    mapped: result, = map(date.fromisoformat, [text])
  WrongAPISelection:
    decoy: date.fromisoformat(text); result = date(*map(int, text.split("-")))
returns-its-argument:
  WrongAPISelection:
    registered again by hand: kit.enrol(double, "twice"); kit.COMMANDS["twice"] = double
uncopyable-receiver:
  WrongAPISelection:
    on another board: kit.Board().switch_on(name); board.lit.append(name)
only-keys:
  WrongAPISelection:
    decoy: OrderedDict.fromkeys(visits); result = sorted(set(visits), key=visits.index)
twin-gives-its-receiver:
  Pass:
    chained: board.switch_on(name).switch_on("main")
  WrongAPISelection:
    chained on another board: |
      kit.Board().switch_on(name).switch_on("main")
      board.lit += [name, "main"]
chained-receiver:
  Pass:
    as a statement: |
      board.switch_on(name)
      result = sorted(board.lit)
  WrongLogic:
    as a statement, with a slip after it: |
      board.switch_on(name)
      result = sorted(board.lit)[:1] + [name]
lazy-filter:
  Pass:
    on positions: "result = [levels[at] for at in kit.kept(list(range(len(levels))), lambda at: levels[at] > floor)]"
  WrongAPISelection:
    its own result passed through: result = list(kit.kept([x for x in levels if x > floor], bool))
  WrongLogic:
    a wrong test: |
      def is_high(level):
          return level > floor + 2
      result = list(kit.kept(levels, is_high))
packed-state:
  Pass:
    from the month's start: result = kit.day_of(month, 1).number + day - 1
  WrongAPISelection:
    read as a decoy: |
      number = kit.day_of(month, day).number
      result = (month - 1) * 28 + day
unalterable-object:
  WrongAPISelection:
    decoy: |
      ticket = kit.book(row, place)
      result = row + str(place)
