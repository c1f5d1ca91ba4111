# Model-written tasks on pydantic: an easy, a medium and a hard one for each API.

- id: pydantic-order-export
  environment: pydantic
  api: pydantic.BaseModel.model_dump
  parameters: [polymorphic_serialization]
  also: [pydantic.BaseModel.model_dump_json, pydantic.TypeAdapter.dump_python, pydantic.TypeAdapter.dump_json]
  difficulty: easy
  release: "2.13.0"
  release_date: 2026-04-13
  description: >-
    Exports of `order` lose the card digits and the voucher codes. Store in `result` the order as a plain dict in which
    each payment has all its own fields, with amounts still in their declared text form. Leave the models as they are.
  context: |
    from typing import Annotated
    import pydantic

    Cents = Annotated[int, pydantic.PlainSerializer(lambda cents: f"{cents / 100:.2f}")]

    class Payment(pydantic.BaseModel):
        amount: Cents

    class Card(Payment):
        last4: str
        note: str | None = None

    class Voucher(Payment):
        code: str

    class Order(pydantic.BaseModel):
        id: int
        payments: list[Payment]

    order = Order(id=7, payments=[Card(amount=1250, last4="4242"), Voucher(amount=500, code="SPRING")])
  reference: |
    result = order.model_dump(polymorphic_serialization=True)
  observe: result
  scenarios:
    - given: order = Order(id=8, payments=[Payment(amount=5), Card(amount=99, last4="0005", note="gift")])
    - given: |
        class Corporate(Card):
            limit: Cents = 0

        order = Order(id=0, payments=[Corporate(amount=0, last4="")])

- id: pydantic-payment-sheet
  environment: pydantic
  api: pydantic.BaseModel.model_dump
  parameters: [polymorphic_serialization]
  also: [pydantic.BaseModel.model_dump_json, pydantic.TypeAdapter.dump_python, pydantic.TypeAdapter.dump_json]
  difficulty: medium
  release: "2.13.0"
  release_date: 2026-04-13
  description: >-
    Lay out the payments of `orders` for a spreadsheet, serializing each order whole and leaving the models as they are.
    Store in `result` a list of rows. The header is `"order"` followed by the sorted names of all fields that are not
    None in at least one payment, including those that only some kinds of payment have. Then comes one row per payment,
    in the given order, with the order's id and the serialized values, and `""` where there is none.
  context: |
    from typing import Annotated
    import pydantic

    Cents = Annotated[int, pydantic.PlainSerializer(lambda cents: f"{cents / 100:.2f}")]

    class Payment(pydantic.BaseModel):
        amount: Cents

    class Card(Payment):
        last4: str
        note: str | None = None

    class Voucher(Payment):
        code: str

    class Order(pydantic.BaseModel):
        id: int
        payments: list[Payment]

    orders = [
        Order(id=1, payments=[Card(amount=1250, last4="4242"), Voucher(amount=500, code="SPRING")]),
        Order(id=2, payments=[Payment(amount=300)]),
    ]
  reference: |
    dumps = [order.model_dump(polymorphic_serialization=True, exclude_none=True) for order in orders]
    names = sorted({name for dump in dumps for payment in dump["payments"] for name in payment})
    result = [["order", *names]]
    result += [[dump["id"], *(payment.get(name, "") for name in names)] for dump in dumps for payment in dump["payments"]]
  observe: result
  scenarios:
    - given: |
        orders = [Order(id=4, payments=[]), Order(id=3, payments=[Card(amount=0, last4="1", note="n"), Card(amount=1, last4="2")])] * 2
    - given: orders = []
    - given: |
        class Points(Payment):
            bonus: int = 0
            expired: bool = False

        orders = [Order(id=9, payments=[Voucher(amount=1, code=""), Points(amount=2)]), Order(id=0, payments=[Card(amount=3, last4="7")])]

- id: pydantic-audit-trail
  environment: pydantic
  api: pydantic.BaseModel.model_dump
  parameters: [polymorphic_serialization]
  also: [pydantic.BaseModel.model_dump_json, pydantic.TypeAdapter.dump_python, pydantic.TypeAdapter.dump_json]
  difficulty: hard
  release: "2.13.0"
  release_date: 2026-04-13
  description: >-
    Define `changes(before, after)` for two versions of a model, to feed an audit trail. Serialize each whole, leaving
    the models as they are, so that nested objects show all the fields of their actual class, in their declared
    serialized form. Return a dict from the path of each leaf that differs to its `(old, new)` tuple. A leaf is a value
    that is neither a dict nor a list, and its path joins keys and list positions with dots, as in `payments.0.amount`.
    A leaf that one side lacks counts as None there.
  context: |
    from typing import Annotated
    import pydantic

    Cents = Annotated[int, pydantic.PlainSerializer(lambda cents: f"{cents / 100:.2f}")]

    class Payment(pydantic.BaseModel):
        amount: Cents

    class Card(Payment):
        last4: str
        note: str | None = None

    class Voucher(Payment):
        code: str

    class Order(pydantic.BaseModel):
        id: int
        payments: list[Payment]

    old = Order(id=1, payments=[Card(amount=1250, last4="4242")])
    new = Order(id=1, payments=[Card(amount=1000, last4="1881"), Voucher(amount=250, code="SORRY")])
  reference: |
    def leaves(value, path=()):
        if isinstance(value, (dict, list)):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from leaves(item, (*path, str(key)))
        else:
            yield ".".join(path), value

    def changes(before, after):
        was, now = (dict(leaves(model.model_dump(polymorphic_serialization=True))) for model in (before, after))
        return {path: (was.get(path), now.get(path)) for path in was | now if was.get(path) != now.get(path)}
  observe: changes(old, new)
  scenarios:
    - observe: |
        changes(Order(id=1, payments=[Card(amount=5, last4="1")]), Order(id=2, payments=[Voucher(amount=5, code="X")]))
    - observe: (changes(new, Order(id=1, payments=[])), changes(old, old))
    - observe: |
        class Split(Payment):
            parts: dict[str, Payment]

        versions = [Order(id=1, payments=[Split(amount=2, parts={"a": Voucher(amount=2, code=code)})]) for code in "PQ"]
        changes(*versions)
    - observe: |
        class Plan(Payment):
            parts: list[list[int]]

        versions = [
            Order(id=0, payments=[Card(amount=5, last4="", note=note), Plan(amount=1, parts=parts)])
            for note, parts in [(None, [[1, 0], []]), ("", [[1], [0]])]
        ]
        changes(*versions)
    - observe: |
        class Retry(Payment):
            backup: Payment | None
            waits: int | list[int]
            tries: dict[int, list[int]]

        first = Order(id=1, payments=[Retry(amount=1, backup=None, waits=3, tries={7: [1, 2]})])
        second = Order(id=1, payments=[Retry(amount=1, backup=Card(amount=0, last4="9"), waits=[3], tries={7: [2, 1], 8: []})])
        (changes(first, second), changes(second, first))

- id: pydantic-offer-savings
  environment: pydantic
  api: pydantic.computed_field
  parameters: [exclude_if]
  difficulty: easy
  release: "2.13.0"
  release_date: 2026-04-13
  description: >-
    Define a model `Offer` with the int fields `list_price` and `price`, and a read-only attribute `saving`, the first
    minus the second. Serialized offers include `saving` only when it is above zero. Write no custom serializer.
  context: |
    import pydantic
  reference: |
    class Offer(pydantic.BaseModel):
        list_price: int
        price: int

        @pydantic.computed_field(exclude_if=lambda saving: saving <= 0)
        @property
        def saving(self) -> int:
            return self.list_price - self.price
  observe: |
    [Offer(list_price=50, price=price).model_dump() for price in (35, 50)]
  scenarios:
    - observe: (Offer(list_price=5, price=9).model_dump_json(), Offer(list_price=5, price=9).saving)
    - observe: |
        offer = Offer(list_price="8", price="7")
        try:
            offer.saving = 5
        except Exception:
            refused = True
        (refused, offer.model_dump(), Offer(list_price=0, price=0).saving)

- id: pydantic-page-links
  environment: pydantic
  api: pydantic.computed_field
  parameters: [exclude_if]
  difficulty: medium
  release: "2.13.0"
  release_date: 2026-04-13
  description: >-
    Define a model `Page` with the int fields `number` (from 1), `size` and `total` (the count of items), and three
    read-only attributes. `pages` is the page count, at least 1. `previous` and `following` are the neighbouring page
    numbers, or None where there is none; from beyond the last page, `previous` is the last page. Serialized output
    always has `pages`, and has the other two only when they aren't None, with no options passed by the caller and no
    custom serializer.
  context: |
    import pydantic
  reference: |
    class Page(pydantic.BaseModel):
        number: int
        size: int
        total: int

        @pydantic.computed_field
        @property
        def pages(self) -> int:
            return max(1, -(-self.total // self.size))

        @pydantic.computed_field(exclude_if=lambda number: number is None)
        @property
        def previous(self) -> int | None:
            return min(self.number - 1, self.pages) if self.number > 1 else None

        @pydantic.computed_field(exclude_if=lambda number: number is None)
        @property
        def following(self) -> int | None:
            return self.number + 1 if self.number < self.pages else None
  observe: |
    [Page(number=number, size=10, total=25).model_dump() for number in (1, 2, 3)]
  scenarios:
    - observe: |
        [Page(number=number, size=10, total=20).model_dump() for number in (2, 7)]
    - observe: (Page(number=1, size=5, total=0).model_dump(), Page(number=1, size=5, total=0).following)
    - observe: |
        [Page(number=number, size=size, total=total).model_dump() for number, size, total in [(3, 10, 21), (4, 10, 21), (2, 5, 0), ("2", "1", "4")]]
    - observe: |
        page, refused = Page(number=1, size=2, total=3), []
        for name in ("pages", "previous", "following"):
            try:
                setattr(page, name, 9)
            except Exception:
                refused.append(name)
        (refused, page.pages, page.previous, page.following)
  equivalent_mutants:
    - mutant: "number is None -> not number"
      reason: A page number is never 0.
    - mutant: "number is None -> not number #2"
      reason: A page number is never 0.

- id: pydantic-folder-tree
  environment: pydantic
  api: pydantic.computed_field
  parameters: [exclude_if]
  difficulty: hard
  release: "2.13.0"
  release_date: 2026-04-13
  description: >-
    Define a model `Folder` with the fields `name`, `files` (a dict from file name to size, empty by default) and
    `folders` (a list of `Folder`, empty by default), and two read-only attributes that cover everything at or below it.
    `size` is the total of the file sizes, or None if there are no files at all. `clashes` is the sorted list of file
    names that occur in more than one folder. At every level of serialized output, `size` appears unless it is None, and
    `clashes` only when it isn't empty. Write no custom serializer.
  context: |
    from collections import Counter
    import pydantic

    tree = {"name": "app", "files": {"a.py": 3}, "folders": [{"name": "lib", "files": {"a.py": 4, "b.py": 1}}, {"name": "tmp"}]}
  reference: |
    class Folder(pydantic.BaseModel):
        name: str
        files: dict[str, int] = {}
        folders: list["Folder"] = []

        def walk(self):
            yield from self.files.items()
            for folder in self.folders:
                yield from folder.walk()

        @pydantic.computed_field(exclude_if=lambda size: size is None)
        @property
        def size(self) -> int | None:
            sizes = [size for _, size in self.walk()]
            return sum(sizes) if sizes else None

        @pydantic.computed_field(exclude_if=lambda names: not names)
        @property
        def clashes(self) -> list[str]:
            return sorted(name for name, count in Counter(name for name, _ in self.walk()).items() if count > 1)
  observe: Folder(**tree).model_dump()
  scenarios:
    - given: |
        tree = {"name": "r", "folders": [{"name": "e", "files": {"empty": 0}}, {"name": "n", "folders": [{"name": "m"}]}]}
    - given: |
        tree = {"name": "r", "folders": [{"name": "x", "folders": [{"name": "y", "files": {"z": 1, "k": 2}}]}, {"name": "w", "files": {"z": 5, "k": 1}}]}
    - observe: (Folder(name="x").size, Folder(name="x").clashes)
    - observe: |
        folder = Folder(name="r", files={"b": 1, "a": 1}, folders=[{"name": "same", "files": {"b": 1, "c": 1}}] * 2)
        refused = []
        for name in ("size", "clashes"):
            try:
                setattr(folder, name, None)
            except Exception:
                refused.append(name)
        (refused, folder.model_dump())
    - given: |
        inner = {"name": "b", "files": {"a": 0, "B": 2}, "folders": [{"name": "c", "files": {"a": 0, "B": 2, "A": 1}}]}
        tree = {"name": "r", "files": {"b": 0, "c": 1}, "folders": [inner]}

- id: pydantic-logging-never-fails
  environment: pydantic
  api: pydantic.BaseModel.model_dump_json
  parameters: [fallback]
  also: [pydantic.BaseModel.model_dump, pydantic.TypeAdapter.dump_json, pydantic.TypeAdapter.dump_python]
  difficulty: easy
  release: "2.11.0"
  release_date: 2025-03-27
  description: >-
    Logging `event` crashes when its details hold objects that Pydantic can't write. Store in `result` its JSON text,
    with each such object shown as its class's name in angle brackets, as in `<Socket>`, and all else as Pydantic writes
    it. Leave the model as it is.
  context: |
    import datetime
    import json
    from typing import Any
    import pydantic

    class Event(pydantic.BaseModel):
        name: str
        details: dict[str, Any]

    class Socket:
        pass

    event = Event(name="lost", details={"on": datetime.date(2026, 3, 1), "peers": [Socket(), "db"]})
  reference: |
    result = event.model_dump_json(fallback=lambda value: f"<{type(value).__name__}>")
  observe: json.loads(result)
  scenarios:
    - given: |
        event = Event(name="odd", details={"deep": {"error": KeyError("k")}, "wait": datetime.timedelta(seconds=90)})
    - given: |
        def connect():
            class Pool:
                pass

            return Pool()

        event = Event(name="", details={"pool": (connect(), None), "hook": connect, "ids": {3}, "raw": b"ok"})

- id: pydantic-error-reports
  environment: pydantic
  api: pydantic.BaseModel.model_dump_json
  parameters: [fallback]
  also: [pydantic.BaseModel.model_dump, pydantic.TypeAdapter.dump_json, pydantic.TypeAdapter.dump_python]
  difficulty: medium
  release: "2.11.0"
  release_date: 2025-03-27
  description: >-
    Store in `result` the JSON text of `event`, leaving the model as it is. An exception anywhere in the details becomes
    an object with `error` (its class's name), `args` (a list) and, only if it was raised from another, `cause`. Any
    other object that Pydantic can't write becomes an object of its attributes whose names don't start with an
    underscore. These rules apply at every depth, and all else is as Pydantic writes it.
  context: |
    import datetime
    import json
    from typing import Any
    import pydantic

    class Event(pydantic.BaseModel):
        name: str
        details: dict[str, Any]

    class Request:
        def __init__(self, path, sent):
            self.path, self.sent, self._token = path, sent, "hunter2"

    failure = TimeoutError("no reply", Request("/pay", datetime.date(2026, 3, 1)))
    failure.__cause__ = OSError("unreachable")
    event = Event(name="failed", details={"why": failure})
  reference: |
    def describe(value):
        if not isinstance(value, BaseException):
            return {name: item for name, item in vars(value).items() if not name.startswith("_")}
        cause = {} if value.__cause__ is None else {"cause": value.__cause__}
        return {"error": type(value).__name__, "args": value.args, **cause}

    result = event.model_dump_json(fallback=describe)
  observe: json.loads(result)
  scenarios:
    - given: |
        event = Event(name="batch", details={"tried": (Request("/a", Request("/b", None)), ValueError())})
    - given: failure.__cause__.__cause__ = KeyError({3})
    - given: |
        failure.__cause__, failure.__context__ = None, KeyError("while handling")
        failure.args[1].retry_, failure.args[1].last_error = 0, KeyboardInterrupt("stop")
    - given: |
        class Client:
            class Refused(OSError):
                pass

        class Failures(Exception):
            def __len__(self):
                return len(self.args)

        refusal = Client.Refused(0, "", None)
        refusal.host, refusal.__cause__ = "db", ValueError(KeyError(1), [Client()])
        refusal.__cause__.__cause__ = Failures()
        event = Event(name="", details={"_kept": [refusal, refusal], "none": None})

- id: pydantic-out-of-band-attachments
  environment: pydantic
  api: pydantic.BaseModel.model_dump_json
  parameters: [fallback]
  also: [pydantic.BaseModel.model_dump, pydantic.TypeAdapter.dump_json, pydantic.TypeAdapter.dump_python]
  difficulty: hard
  release: "2.11.0"
  release_date: 2025-03-27
  description: >-
    Define `pack(model, encoders)`, which returns a tuple of a model's JSON text and a list of attachments, leaving the
    model as it is. `encoders` maps classes to functions. An object that Pydantic can't write is replaced by the result
    of the encoder for the nearest class in its method resolution order, and that result is written by the same rules.
    If it has no encoder it is appended to the attachments, in order of appearance, and written as `{"$ref": position}`.
    The very same object is attached only once, but equal objects are attached separately, and they may be unhashable.
  context: |
    import datetime
    import json
    from typing import Any
    import pydantic

    class Event(pydantic.BaseModel):
        name: str
        details: dict[str, Any]

    class Blob:
        def __init__(self, label):
            self.label = label

        def __eq__(self, other):
            return self.label == other.label

    class Image(Blob):
        pass

    class Icon(Image):
        pass

    def show(packed):
        return json.loads(packed[0]), [each.label for each in packed[1]]

    scan = Blob("scan")
    event = Event(name="mail", details={"files": [scan, Blob("note"), scan], "logo": Icon("logo")})
  reference: |
    def pack(model, encoders):
        attachments, positions = [], {}

        def replace(value):
            for kind in type(value).__mro__:
                if kind in encoders:
                    return encoders[kind](value)
            if id(value) not in positions:
                positions[id(value)] = len(attachments)
                attachments.append(value)
            return {"$ref": positions[id(value)]}

        return model.model_dump_json(fallback=replace), attachments
  observe: |
    show(pack(event, {Image: lambda image: {"alt": image.label, "source": scan}}))
  scenarios:
    - observe: |
        show(pack(event, {Blob: lambda blob: "blob", Image: lambda image: "image"}))
    - observe: |
        [show(pack(Event(name="twins", details={"a": Blob("x"), "b": {"c": Blob("x")}, "d": {1}}), {set: len})) for _ in range(2)]
    - observe: |
        class Scaled:
            pass

        class Thumbnail(Icon, Scaled):
            pass

        album = Event(name="album", details={"all": [Thumbnail("t"), Image("i"), Blob("b")]})
        encoders = [{Scaled: lambda each: 1, Icon: lambda each: None, Image: lambda each: Blob("made")}, {object: lambda each: each.label}]
        [show(pack(album, each)) for each in encoders]
    - observe: |
        encoders = {Icon: lambda icon: Image(icon.label + "!"), Image: lambda image: [image.label, datetime.date(2026, 3, 1), scan]}
        text, attachments = pack(Event(name="chain", details={"z": Icon("i"), "a": [Blob("b"), scan]}), encoders)
        (show((text, attachments)), attachments[0] is scan)

- id: pydantic-mainframe-bridge
  environment: pydantic
  api: pydantic.AliasGenerator
  difficulty: easy
  release: "2.6.0"
  release_date: 2024-01-29
  description: >-
    A mainframe sends keys such as `ACCOUNT_ID`, and our web client wants `accountId`. Define a base model `Bridge`,
    with no fields, so that any subclass with snake_case fields reads the first style and writes the second when dumped
    by alias.
  context: |
    import pydantic
    from pydantic.alias_generators import to_camel
  reference: |
    class Bridge(pydantic.BaseModel):
        model_config = pydantic.ConfigDict(
            alias_generator=pydantic.AliasGenerator(validation_alias=str.upper, serialization_alias=to_camel)
        )
  observe: |
    class Account(Bridge):
        account_id: int

    Account.model_validate({"ACCOUNT_ID": "12"}).model_dump(by_alias=True)
  scenarios:
    - observe: |
        class Branch(Bridge):
            city: str
            sort_code_prefix: str = "00"

        Branch.model_validate({"CITY": "Leeds", "sortCodePrefix": "11"}).model_dump(by_alias=True)
    - observe: |
        class Loan(Bridge):
            annual_rate_cap: int

        loan = Loan.model_validate({"ANNUAL_RATE_CAP": 0})
        (list(Bridge.model_fields), loan.model_dump(by_alias=True), loan.annual_rate_cap)

- id: pydantic-renamed-settings
  environment: pydantic
  api: pydantic.AliasGenerator
  difficulty: medium
  release: "2.6.0"
  release_date: 2024-01-29
  description: >-
    `renames` lists `(old, new)` setting names, oldest first, and a setting may have been renamed several times. Define
    a base model `Settings`, with no fields and no validators. A subclass reads each field from its present name or any
    former one, preferring the most recent name that the input has. Dumped by alias, it writes present names with
    hyphens for underscores.
  context: |
    import pydantic

    renames = [("wait", "timeout"), ("host", "server_name"), ("timeout", "timeout_seconds")]
    stored = {"wait": 1, "timeout": 30, "host": "db1"}
  reference: |
    def spellings(name):
        names = [name]
        for old, new in reversed(renames):
            if new == names[-1]:
                names.append(old)
        return pydantic.AliasChoices(*names)

    class Settings(pydantic.BaseModel):
        model_config = pydantic.ConfigDict(
            alias_generator=pydantic.AliasGenerator(
                validation_alias=spellings, serialization_alias=lambda name: name.replace("_", "-")
            )
        )
  observe: |
    class Database(Settings):
        timeout_seconds: int = 5
        server_name: str = "local"

    Database.model_validate(stored).model_dump(by_alias=True)
  scenarios:
    - given: |
        stored = {"wait": 2, "host": "a", "server_name": "b"}
    - given: |
        renames, stored = [("t", "u"), ("u", "v"), ("v", "timeout_seconds")], {"t": 9, "host": "x", "server-name": "y"}
    - given: renames = [("n", "tries"), ("tries", "max_tries"), ("max_tries", "max_retry_count")]
      observe: |
        class Client(Settings):
            max_retry_count: int = 5
            debug: bool = False

        inputs = [{"n": 1, "tries": 2, "max_tries": 3}, {"max_tries": 3, "max_retry_count": 0, "debug": True}, {"tries": 2, "n": 1}]
        ([Client.model_validate(each).model_dump(by_alias=True) for each in inputs], list(Settings.model_fields))

- id: pydantic-webhook-flattening
  environment: pydantic
  api: pydantic.AliasGenerator
  difficulty: hard
  release: "2.6.0"
  release_date: 2024-01-29
  description: >-
    Define `flat_base(root, overrides)`, which returns a base model class, with no fields or validators, for flat views
    of nested webhook payloads. In a subclass, a field such as `items__0__unit_price` is read from
    `payload[root]["items"][0]["unitPrice"]`: double underscores separate steps, digits are list positions, and other
    steps become camelCase. If `root` is None the path starts at the top. When dumped by alias, a field's key is its
    entry in the dict `overrides` if it has one, and else its steps, unconverted and without the positions, joined by
    dots.
  context: |
    import pydantic
    from pydantic.alias_generators import to_camel

    payload = {"data": {"orderId": 9, "items": [{"unitPrice": 4}, {"unitPrice": 6}], "shipTo": {"postCode": "LS1"}}}
  reference: |
    def flat_base(root, overrides):
        def source(name):
            steps = [int(step) if step.isdigit() else to_camel(step) for step in name.split("__")]
            return pydantic.AliasPath(*([] if root is None else [root]), *steps)

        def key(name):
            return overrides.get(name, ".".join(step for step in name.split("__") if not step.isdigit()))

        class Flat(pydantic.BaseModel):
            model_config = pydantic.ConfigDict(
                alias_generator=pydantic.AliasGenerator(validation_alias=source, serialization_alias=key)
            )

        return Flat
  observe: |
    class Sale(flat_base("data", {"order_id": "id"})):
        order_id: int
        items__1__unit_price: int
        ship_to__post_code: str

    Sale.model_validate(payload).model_dump(by_alias=True)
  scenarios:
    - observe: |
        class Grid(flat_base(None, {})):
            cell_rows__1__0: int
            cell_size: int = 8

        Grid.model_validate({"cellRows": [[1], [2, 3]], "cell_size": 1}).model_dump(by_alias=True)
    - observe: |
        class Event(flat_base("event_body", {"tags__0": "first", "tags__1": ""})):
            tags__0: str
            tags__1: str = "blank"
            tags__10: str = "none"

        Event.model_validate({"event_body": {"tags": ["x"]}}).model_dump(by_alias=True)
    - observe: |
        Flat = flat_base("", {"unused": "x"})

        class Reading(Flat):
            all_rows__10__line2: int

        (list(Flat.model_fields), Reading.model_validate({"": {"allRows": [{"line2": n} for n in range(11)]}}).model_dump(by_alias=True))

- id: pydantic-map-pin
  environment: pydantic
  api: pydantic.ValidateAs
  difficulty: easy
  release: "2.12.0"
  release_date: 2025-10-07
  description: >-
    `Point` comes from a library that knows nothing of Pydantic. Define a model `Pin` with a `label` string and an `at`
    field that holds a `Point`. Input gives `at` as a pair of floats, with Pydantic's usual coercion and errors for such
    a tuple.
  context: |
    from typing import Annotated
    import pydantic

    class Point:
        def __init__(self, x, y):
            self.x, self.y = x, y

    def problems(build):
        try:
            return build()
        except pydantic.ValidationError as error:
            return [(each["loc"], each["type"]) for each in error.errors()]

    data = {"label": "well", "at": ["1.5", 2]}
  reference: |
    class Pin(pydantic.BaseModel):
        label: str
        at: Annotated[Point, pydantic.ValidateAs(tuple[float, float], lambda pair: Point(*pair))]
  observe: |
    problems(lambda: Pin(**data).at)
  scenarios:
    - given: |
        data = {"label": "hut", "at": (0, "-3")}
    - given: |
        data = {"label": "hut", "at": ["north"]}
    - observe: |
        (Pin(**data).label, problems(lambda: Pin(label=3, at=[1, 2, 3])), type(Pin(**data).at.y))

- id: pydantic-invoice-money
  environment: pydantic
  api: pydantic.ValidateAs
  difficulty: medium
  release: "2.12.0"
  release_date: 2025-10-07
  description: >-
    `Money` is a third-party class that counts a currency's smallest unit. Define a model `Invoice` whose field `lines`
    is a list of `Money`. Each line arrives in the shape of `Price`, and has that model's errors. `DIGITS` gives each
    currency's decimal places. An unknown currency, or an amount that isn't a whole number of smallest units, is a
    `value_error` at that line.
  context: |
    from decimal import Decimal
    from typing import Annotated
    import pydantic

    class Money:
        def __init__(self, units: int, currency: str):
            self.units, self.currency = units, currency

    class Price(pydantic.BaseModel):
        amount: Decimal
        currency: str = "EUR"

    def problems(build):
        try:
            return build()
        except pydantic.ValidationError as error:
            return [(each["loc"], each["type"]) for each in error.errors()]

    DIGITS = {"EUR": 2, "JPY": 0, "KWD": 3}
    lines = [{"amount": "19.99"}, {"amount": 500, "currency": "JPY"}]
  reference: |
    def to_money(price):
        if price.currency not in DIGITS:
            raise ValueError("unknown currency")
        units = price.amount * 10 ** DIGITS[price.currency]
        if units % 1:
            raise ValueError("too many decimal places")
        return Money(int(units), price.currency)

    class Invoice(pydantic.BaseModel):
        lines: list[Annotated[Money, pydantic.ValidateAs(Price, to_money)]]
  observe: |
    problems(lambda: Invoice(lines=lines).lines)
  scenarios:
    - given: |
        lines = [{"amount": "1.005", "currency": "KWD"}, {"amount": "-7.00", "currency": "JPY"}]
    - given: |
        lines = [{"amount": "0.001"}, {"amount": 1, "currency": "XXX"}, {"amount": "lots"}, {"amount": 1}]
    - given: |
        DIGITS = {"EUR": 1, "BTC": 8}
      observe: |
        batches = [[{"amount": 0}, {"amount": "0.00000029", "currency": "BTC"}, {"amount": "2.50"}], [{"amount": "-0.25"}, {}], []]
        [problems(lambda: Invoice(lines=each).lines) for each in batches]
    - observe: |
        odd = [{"amount": 1, "currency": "eur"}, {"amount": "1.5", "currency": "JPY"}, {"amount": 1, "currency": 5}]
        ([type(line.units) for line in Invoice(lines=lines).lines], problems(lambda: Invoice(lines=odd)))

- id: pydantic-opening-hours
  environment: pydantic
  api: pydantic.ValidateAs
  difficulty: hard
  release: "2.12.0"
  release_date: 2025-10-07
  description: >-
    `Timetable` is a third-party class. Define a model `Shop` whose field `hours` is a dict from day name to
    `Timetable`. A day arrives as a list of `(opens, closes)` tuples of `datetime.time`, with Pydantic's usual coercion
    and errors for that type. The timetable gets them as a sorted list of tuples of minutes since midnight, with spans
    that overlap or touch merged. A closing time of 00:00 means 1440. Any other span that doesn't close after it opens
    is a `value_error` at that day.
  context: |
    import datetime
    from typing import Annotated
    import pydantic

    class Timetable:
        def __init__(self, spans):
            self.spans = spans

    def problems(build):
        try:
            return build()
        except pydantic.ValidationError as error:
            return [(each["loc"], each["type"]) for each in error.errors()]

    hours = {"mon": [["13:00", "17:30"], ["09:00", "13:00"]], "sat": [["20:00", "00:00"], ["10:00", "12:00"]]}
  reference: |
    def to_timetable(pairs):
        merged = []
        for opens, closes in sorted(pairs):
            start, end = opens.hour * 60 + opens.minute, closes.hour * 60 + closes.minute or 1440
            if end <= start:
                raise ValueError("closes before it opens")
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return Timetable(merged)

    Day = Annotated[Timetable, pydantic.ValidateAs(list[tuple[datetime.time, datetime.time]], to_timetable)]

    class Shop(pydantic.BaseModel):
        hours: dict[str, Day]
  observe: |
    problems(lambda: Shop(hours=hours).hours)
  scenarios:
    - given: |
        hours = {"tue": [["08:00", "18:00"], ["09:00", "10:00"]], "wed": [], "thu": [["00:00", "00:00"]]}
    - given: |
        hours = {"tue": [["09:00", "09:00"]], "wed": [["09:00", "noon"]], "fri": [["22:00", "02:00"]]}
        hours |= {"sat": [["08:00", "18:00"], ["12:00", "11:00"]], "sun": [["22:00", "00:30"]], "mon": [["09:00"]]}
    - given: |
        hours = {
            "sun": [["09:01", "09:02"], ["08:00", "09:00"], ["08:00", "09:00"], ["23:59", "00:00"], ["00:00", "00:01"]],
            "mon": [["06:00", "07:00"], ["12:00", "13:00"], ["10:00", "15:00"], ["14:00", "16:30"]],
        }

- id: pydantic-cut-off-reply
  environment: pydantic
  api: pydantic.TypeAdapter.validate_json
  parameters: [experimental_allow_partial]
  difficulty: easy
  release: "2.10.0"
  release_date: 2024-11-20
  description: >-
    A language model ran out of tokens while writing the JSON array `reply`. With one call on `adapter`, store in
    `result` the list of the steps that had arrived with all their fields.
  context: |
    from typing_extensions import TypedDict
    import pydantic

    class Step(TypedDict):
        minutes: int
        action: str

    adapter = pydantic.TypeAdapter(list[Step])
    reply = '[{"minutes": "5", "action": "chop"}, {"minutes": 20, "action": "simmer"}, {"minutes": 2, "action": "ser'
  reference: |
    result = adapter.validate_json(reply, experimental_allow_partial=True)
  observe: result
  scenarios:
    - given: |
        reply = '[{"minutes": 1, "action": "boil"}, {"min'
    - given: |
        reply = '[{"minutes": 3, "action": "rest"}]'
    - given: |
        reply = '[{"minutes": 0, "action": ""}, {"minutes": 4, "action": "mix"'

- id: pydantic-typing-preview
  environment: pydantic
  api: pydantic.TypeAdapter.validate_json
  parameters: [experimental_allow_partial]
  difficulty: medium
  release: "2.10.0"
  release_date: 2024-11-20
  description: >-
    `chunks` are the successive pieces of a JSON answer. After each piece, work out with `adapter` the draft as far as
    it has been written, half-written text included. Store in `result` a list of `(position of the chunk, draft)`
    tuples, only for the chunks after which the draft differs from the one before. The draft starts as an empty dict,
    and stays so while only white space has arrived.
  context: |
    from typing_extensions import TypedDict
    import pydantic

    class Draft(TypedDict, total=False):
        title: str
        tags: list[str]

    adapter = pydantic.TypeAdapter(Draft)
    chunks = ['{"ti', 'tle": "Night tr', 'ains", ', '"ta', 'gs": ["ra', 'il"]', '}']
  reference: |
    result, text, shown = [], "", {}
    for position, chunk in enumerate(chunks):
        text += chunk
        if text.strip():
            draft = adapter.validate_json(text, experimental_allow_partial="trailing-strings")
            if draft != shown:
                result.append((position, draft))
                shown = draft
  observe: result
  scenarios:
    - given: |
        chunks = ["", " \n", '{"tags": [', '"a", "b', '"], "mood": "x', '", "title": "', 'T"}']
    - given: |
        chunks = ['{"title": "Whole"}']
    - given: |
        chunks = ["{", '"title": "a', " ", 'b"', " ", ', "tags": []', "}"]

- id: pydantic-streamed-commands
  environment: pydantic
  api: pydantic.TypeAdapter.validate_json
  parameters: [experimental_allow_partial]
  difficulty: hard
  release: "2.10.0"
  release_date: 2024-11-20
  description: >-
    Define a class `Dispatcher` for a JSON array of `Command` objects that arrives in pieces. `feed(chunk)` takes the
    next piece of text and returns the list of the commands, as dicts, that can now be run and haven't been returned
    before. A command can be run as soon as both its strings are complete, even if its closing brace has yet to come. A
    command whose `id` was already returned is skipped for good. Pieces may be empty or blank, and every command is
    valid once complete. Don't scan the JSON yourself.
  context: |
    from typing_extensions import TypedDict
    import pydantic

    class Command(TypedDict):
        id: str
        run: str

    pieces = ['[{"id": "a", "run": "ma', 'ke"', '}, {"id": "b", "ru', 'n": "test"}, {"id": "c", "run": "ship"}]']
  reference: |
    class Dispatcher:
        adapter = pydantic.TypeAdapter(list[Command])

        def __init__(self):
            self.text, self.done = "", set()

        def feed(self, chunk):
            self.text += chunk
            if not self.text.strip():
                return []
            fresh = []
            for command in self.adapter.validate_json(self.text, experimental_allow_partial=True):
                if command["id"] not in self.done:
                    self.done.add(command["id"])
                    fresh.append(command)
            return fresh
  observe: |
    dispatcher = Dispatcher()
    [dispatcher.feed(piece) for piece in pieces]
  scenarios:
    - given: |
        pieces = ["", " ", '[{"run": "x}", "id": "1', '0"}, {"id": "10", "run": "y"}', "", ', {"id": "1", "run": "z"}]']
    - observe: |
        [Dispatcher().feed('[{"id": "k", "run": "a"}, {"id": "k", "run": "b"}, {"id": "K", "run": "a"}, {"id": "b", "run": " c "}') for _ in range(2)]
    - given: |
        pieces = ["[", '{"id": "", "run": ""', '}, {"id": "q", "run": "say \\"', 'a', ' ', 'b\\""', '}, {"id": "", "run": "again"}]']

- id: pydantic-newer-server-reply
  environment: pydantic
  api: pydantic.BaseModel.model_validate
  parameters: [extra]
  also:
    - pydantic.BaseModel.model_validate_json
    - pydantic.TypeAdapter.validate_python
    - pydantic.TypeAdapter.validate_json
  difficulty: easy
  release: "2.12.0"
  release_date: 2025-10-07
  description: >-
    The SDK's models reject keys that they don't know, and a newer server has started to send some. Without changing or
    subclassing the models, or editing `reply`, store in `result` the `User` that it describes, with unknown keys
    dropped at every level.
  context: |
    import pydantic

    class Team(pydantic.BaseModel, extra="forbid"):
        name: str

    class User(pydantic.BaseModel, extra="forbid"):
        id: int
        teams: list[Team] = []

    reply = {"id": "4", "avatar": "a.png", "teams": [{"name": "ops", "colour": "red"}]}
  reference: |
    result = User.model_validate(reply, extra="ignore")
  observe: result
  scenarios:
    - given: |
        reply = {"id": 5, "beta": True}
    - given: |
        reply = {"id": "five", "beta": True}
    - observe: (result.model_dump(), reply, User.model_config["extra"], Team.model_config["extra"])

- id: pydantic-config-typos
  environment: pydantic
  api: pydantic.BaseModel.model_validate
  parameters: [extra]
  also:
    - pydantic.BaseModel.model_validate_json
    - pydantic.TypeAdapter.validate_python
    - pydantic.TypeAdapter.validate_json
  difficulty: medium
  release: "2.12.0"
  release_date: 2025-10-07
  description: >-
    The models silently drop misspelt keys. Leaving them as they are, check each of `files` (file name to parsed
    content). Store in `result` a dict from file name to an outcome, found with one validation per file. For a file with
    unknown keys at any depth, that is the sorted list of their dotted paths, such as `probes.0.intervall`. For one with
    only other errors it is None, and for a flawless one it is the `Service`.
  context: |
    import pydantic

    class Probe(pydantic.BaseModel):
        path: str = "/"
        interval: int = 10

    class Service(pydantic.BaseModel):
        image: str
        replicas: int = 1
        probes: list[Probe] = []

    files = {
        "web.yml": {"image": "web", "replica": 3, "probes": [{"path": "/up", "intervall": 5}]},
        "db.yml": {"image": "pg"},
    }
  reference: |
    result = {}
    for name, content in files.items():
        try:
            result[name] = Service.model_validate(content, extra="forbid")
        except pydantic.ValidationError as error:
            paths = [".".join(map(str, each["loc"])) for each in error.errors() if each["type"] == "extra_forbidden"]
            result[name] = sorted(paths) or None
  observe: result
  scenarios:
    - given: |
        files = {"a": {"replicas": "many"}, "b": {"imge": "x", "probes": [{}, {"z": 1, "interval": "soon"}]}}
    - given: files = {}
    - given: |
        files = {"c": {"zone": 1, "image": "x", "alpha": None, "probes": [{"q": 1}]}, "d": {}, "e": {"image": "", "probes": [{"interval": "0"}]}}
        files["f"] = {"image": "x", "probes": [{"q": 1}] * 11}
  equivalent_mutants:
    - mutant: "except pydantic.ValidationError as error -> except Exception as error"
      reason: Validating parsed content as a Service raises no other error.

- id: pydantic-vendor-extensions
  environment: pydantic
  api: pydantic.BaseModel.model_validate
  parameters: [extra]
  also:
    - pydantic.BaseModel.model_validate_json
    - pydantic.TypeAdapter.validate_python
    - pydantic.TypeAdapter.validate_json
  difficulty: hard
  release: "2.12.0"
  release_date: 2025-10-07
  description: >-
    Define `load(model, data)` for documents that may carry vendor keys, which start with `x-`, in any nested model.
    Leave the models as they are. Return a tuple of the validated instance, without any unknown keys, and a dict from
    each vendor key's dotted path, such as `probes.0.x-owner`, to its value. If the data is invalid for the model, let
    the ValidationError out. Otherwise, if there are unknown keys that aren't vendor keys, raise KeyError with the
    sorted list of their dotted paths as its argument. Keys inside a field that is a plain dict are just data.
  context: |
    import pydantic

    class Probe(pydantic.BaseModel):
        path: str = "/"
        interval: int = 10

    class Service(pydantic.BaseModel):
        image: str
        replicas: int = 1
        probes: list[Probe] = []
        labels: dict[str, str] = {}

    document = {"image": "web", "x-team": "core", "probes": [{"x-owner": {"id": 3}}], "labels": {"x-ray": "on"}}
  reference: |
    def load(model, data):
        instance = model.model_validate(data, extra="ignore")
        try:
            model.model_validate(data, extra="forbid")
        except pydantic.ValidationError as error:
            unknown = error.errors()
        else:
            unknown = []
        vendor, typos = {}, []
        for each in unknown:
            path = ".".join(map(str, each["loc"]))
            if each["loc"][-1].startswith("x-"):
                vendor[path] = each["input"]
            else:
                typos.append(path)
        if typos:
            raise KeyError(sorted(typos))
        return instance, vendor
  observe: load(Service, document)
  scenarios:
    - observe: |
        try:
            load(Service, {"image": "a", "zone": 1, "x-ok": 2, "probes": [{"max-x-": 1}]})
        except KeyError as error:
            found = error.args
        found
    - observe: |
        load(Service, {"replicas": 2, "zone": 1})
    - observe: |
        class Strict(pydantic.BaseModel, extra="forbid"):
            main: Probe

        (load(Strict, {"main": {}, "x-a": None}), load(Probe, {}))
    - observe: |
        data = {"image": "a", "zone": 1, "xray": 2, "probes": [{"x-a": 0, "y": 1}], "area": 3}
        try:
            load(Service, data)
        except KeyError as error:
            found = error.args
        found
    - observe: |
        class Open(pydantic.BaseModel, extra="allow"):
            named: dict[str, Probe]

        instance, vendor = load(Open, {"x-a.b": 0, "named": {"x-ray": {"x-a": [], "interval": "3"}}})
        try:
            load(Open, {"X-Up": 1, "a.x-b": 2, "x_c": 3, "named": {"x-ray": {"oops": 4}}})
        except KeyError as error:
            found = error.args
        (instance.model_dump(), vendor, found)
  equivalent_mutants:
    - mutant: "except pydantic.ValidationError as error -> except Exception as error"
      reason: The data has passed the same model once, so only unknown keys can fail it.

- id: pydantic-hidden-salary
  environment: pydantic
  api: pydantic.Secret
  difficulty: easy
  release: "2.7.0"
  release_date: 2024-04-11
  description: >-
    Define a model `Employee` with a `name` string and a `salary` that is validated as an int and gives that through
    `get_secret_value()`, but shows as the word `confidential` in `str` and in JSON. Store the model for `record` in
    `result`.
  context: |
    import pydantic

    record = {"name": "Ines", "salary": "61000"}
  reference: |
    class Salary(pydantic.Secret[int]):
        def _display(self):
            return "confidential"

    class Employee(pydantic.BaseModel):
        name: str
        salary: Salary

    result = Employee(**record)
  observe: (result.model_dump_json(), str(result.salary), result.salary.get_secret_value())
  scenarios:
    - given: |
        record = {"name": "Olu", "salary": 48000.0}
      observe: (isinstance(result, Employee), result.model_dump_json(), repr(result.salary.get_secret_value()))
    - given: |
        record = {"name": "Olu", "salary": "plenty"}
    - given: |
        record = {"name": "", "salary": 0}

- id: pydantic-masked-birthdays
  environment: pydantic
  api: pydantic.Secret
  difficulty: medium
  release: "2.7.0"
  release_date: 2024-04-11
  description: >-
    Define a model `Patient` with a `name` string and `born`, which is validated as a date and gives that through
    `get_secret_value()`, but shows only its decade, as in `1980s`, in `str` and in JSON. Store in `result` the JSON
    strings of the `records` that are at least 18 years old on `today`, the oldest first. Birthdays are distinct.
  context: |
    import datetime
    import pydantic

    today = datetime.date(2026, 6, 15)
    records = [{"name": "Kai", "born": "2008-06-15"}, {"name": "Lu", "born": "2008-06-16"}, {"name": "Mo", "born": "1989-12-31"}]
  reference: |
    class Birthday(pydantic.Secret[datetime.date]):
        def _display(self):
            return f"{self.get_secret_value().year // 10 * 10}s"

    class Patient(pydantic.BaseModel):
        name: str
        born: Birthday

    latest = (today.year - 18, today.month, today.day)
    patients = sorted((Patient(**record) for record in records), key=lambda each: each.born.get_secret_value())
    result = [each.model_dump_json() for each in patients if each.born.get_secret_value().timetuple()[:3] <= latest]
  observe: (result, str(Patient(name="x", born="1970-01-01").born))
  scenarios:
    - given: |
        today, records = datetime.date(2028, 2, 29), [{"name": n, "born": b} for n, b in [("a", "2010-02-28"), ("b", "2010-03-01"), ("c", "2010-01-09")]]
    - given: |
        today = datetime.date(2031, 1, 1)
        records = [{"name": n, "born": b} for n, b in [("a", "2013-01-01"), ("b", "2013-01-02"), ("c", "2000-01-01"), ("d", "1999-12-31"), ("e", "2012-12-31")]]
      observe: (result, Patient(name="x", born="1970-03-04").born.get_secret_value())

- id: pydantic-recovery-codes
  environment: pydantic
  api: pydantic.Secret
  difficulty: hard
  release: "2.7.0"
  release_date: 2024-04-11
  description: >-
    Define a model `Account` with a `user` string and `codes`, which is validated as a list of ints and gives that list
    through `get_secret_value()`. In `str` and in JSON, `codes` shows only as `3 codes left`, `1 code left` or `no codes
    left`, by the present count. The method `redeem(text)` takes what the user typed, in which spaces and hyphens are
    ignored. If the rest is digits whose number is among the codes, it uses up that code, including any duplicates of
    it, and returns True. Otherwise it returns False.
  context: |
    import pydantic
  reference: |
    class Codes(pydantic.Secret[list[int]]):
        def _display(self):
            count = len(self.get_secret_value())
            return f"{count or 'no'} code{'' if count == 1 else 's'} left"

    class Account(pydantic.BaseModel):
        user: str
        codes: Codes

        def redeem(self, text):
            digits = text.replace(" ", "").replace("-", "")
            codes = self.codes.get_secret_value()
            if not digits.isdecimal() or int(digits) not in codes:
                return False
            self.codes = Codes([code for code in codes if code != int(digits)])
            return True
  observe: |
    account = Account(user="ida", codes=["1234", 5678, 42])
    (str(account.codes), account.redeem("12-34"), account.redeem("1234"), account.model_dump_json())
  scenarios:
    - observe: |
        account = Account(user="jo", codes=[7, 90, 7])
        [(account.redeem(text), str(account.codes)) for text in ("", "+7", "9_0", "0 07", "90")]
    - observe: Account(user="x", codes=("5", 6.0)).codes.get_secret_value()
    - observe: Account(user="x", codes=["five"])
    - observe: |
        account = Account(user="al", codes=[5, 0, 31, 2])
        ([account.redeem(text) for text in ("- -", "3.1", "5x", "3", "²", "-0-")], account.codes.get_secret_value(), Account(user="bo", codes=[]).model_dump_json())
