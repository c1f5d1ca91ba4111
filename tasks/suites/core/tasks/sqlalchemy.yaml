# Model-written tasks on sqlalchemy: an easy, a medium and a hard one for each API.

- id: sqlalchemy-always-current-big-sales
  environment: sqlalchemy
  api: sqlalchemy.CreateView
  difficulty: easy
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Analysts want to query `big_sales` by name and always get the current `shop` and `amount` of the sales of at least
    `floor`. Set that up in the database through `conn`, without writing SQL text.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))
    floor = 40
  reference: |
    conn.execute(sa.CreateView(sa.select(sales.c.shop, sales.c.amount).where(sales.c.amount >= floor), "big_sales"))
  observe: |
    add(("ely", 9, 55))
    sorted(map(tuple, conn.execute(sa.text("SELECT * FROM big_sales"))))
  scenarios:
    - given: floor = 71
    - given: floor = 10
    - given: add(("york", 3, 40), ("york", 3, 40))
      observe: |
        conn.execute(sales.update().where(sales.c.shop == "bath").values(amount=39))
        sorted(map(tuple, conn.execute(sa.text("SELECT amount, shop FROM big_sales"))))

- id: sqlalchemy-live-shop-summary
  environment: sqlalchemy
  api: sqlalchemy.CreateView
  difficulty: medium
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Through `conn`, and without SQL text, give the database a `shop_summary` that always reflects `sales`. It has one
    row per shop, with the columns `shop`, `takings` (the sum of its positive amounts, 0 if none) and `refunds` (the
    number of its negative ones). Store a `Table` for it in `summary`, and in `result` the sorted list of the shops
    whose takings are above the average shop's.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))
  reference: |
    query = sa.select(
        sales.c.shop,
        sa.func.sum(sa.case((sales.c.amount > 0, sales.c.amount), else_=0)).label("takings"),
        sa.func.sum(sa.case((sales.c.amount < 0, 1), else_=0)).label("refunds"),
    ).group_by(sales.c.shop)
    view = sa.CreateView(query, "shop_summary")
    conn.execute(view)
    summary = view.table
    average = sa.select(sa.func.avg(summary.c.takings)).correlate(None).scalar_subquery()
    result = sorted(conn.scalars(sa.select(summary.c.shop).where(summary.c.takings > average)))
  observe: |
    add(("ely", 9, -3))
    (result, summary.name, sorted(map(tuple, conn.execute(sa.select(summary.c.shop, summary.c.takings, summary.c.refunds)))))
  scenarios:
    - given: add(("hull", 7, -80), ("rye", 7, 0), ("rye", 8, -1))
    - given: add(("york", 7, 15), ("bath", 7, 15))
    - given: |
        sa.Index("by_shop", sales.c.shop.desc()).create(conn)
        add(("rye", 1, 1), ("rye", 2, -2), ("rye", 2, -2))
      observe: |
        rows = conn.execute(sa.text("SELECT * FROM shop_summary ORDER BY shop")).mappings()
        (result, isinstance(summary, sa.Table), list(map(dict, rows)))
  equivalent_mutants:
    - mutant: "sales.c.amount > 0 -> sales.c.amount >= 0"
      reason: An amount of 0 adds nothing to the sum.

- id: sqlalchemy-role-windows
  environment: sqlalchemy
  api: sqlalchemy.CreateView
  difficulty: hard
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define `publish(conn, table, roles)`, which gives each role an always current, restricted version of `table` in the
    database, named `<table>_<role>`, without SQL text. `roles` maps a role to a dict with two optional keys. `mask`
    lists columns that keep their name and place but read as NULL. `only` maps columns to lists of allowed values, and a
    row must satisfy all of them, judged by its real values. Calling it again replaces the definitions for the roles
    given. Return a dict from role to a `Table` for its version.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))

    def read(tables):
        return {role: (t.name, t.c.keys(), list(map(tuple, conn.execute(sa.select(t).order_by(t.c.id))))) for role, t in tables.items()}
  reference: |
    def publish(conn, table, roles):
        tables = {}
        for role, rules in roles.items():
            columns = [sa.null().label(c.name) if c.name in rules.get("mask", ()) else c for c in table.c]
            allowed = [table.c[name].in_(values) for name, values in rules.get("only", {}).items()]
            view = sa.CreateView(sa.select(*columns).where(*allowed), f"{table.name}_{role}")
            conn.execute(sa.DropView(view.table, if_exists=True))
            conn.execute(view)
            tables[role] = view.table
        return tables
  observe: |
    tables = publish(conn, sales, {"south": {"only": {"shop": ["bath"]}, "mask": ["amount"]}})
    add(("bath", 8, 1))
    read(tables)
  scenarios:
    - observe: |
        read(publish(conn, sales, {"a": {"mask": ["shop"], "only": {"shop": ["york", "hull"], "day": [2, 6]}}, "b": {}}))
    - observe: |
        publish(conn, sales, {"temp": {"only": {"day": [1]}}, "other": {}})
        (read(publish(conn, sales, {"temp": {"only": {"day": [5]}}})), sorted(sa.inspect(conn).get_view_names()))
    - observe: |
        staff = sa.Table("staff", metadata, sa.Column("pay", sa.Integer), sa.Column("id", sa.Integer), sa.Column("grade", sa.Integer))
        staff.create(conn)
        conn.execute(staff.insert().values([(30, 1, 0), (45, 2, 1)]))
        publish(conn, staff, {"hr": {"mask": ["pay"]}})
        read(publish(conn, staff, {"hr": {"only": {"grade": [0]}}, "none": {"only": {"grade": []}}, "all": {"mask": ["grade", "pay"]}}))

- id: sqlalchemy-frozen-copy
  environment: sqlalchemy
  api: sqlalchemy.SelectBase.into
  also: [sqlalchemy.CreateTableAs]
  difficulty: easy
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    With a single statement on `conn`, and no SQL text, make a new table `frozen` that holds the `shop` and `amount` of
    the sales up to and including day `last_day`, as they are now.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))
    last_day = 2
  reference: |
    conn.execute(sa.select(sales.c.shop, sales.c.amount).where(sales.c.day <= last_day).into("frozen"))
  observe: |
    add(("ely", 1, 55))
    sorted(map(tuple, conn.execute(sa.text("SELECT * FROM frozen"))))
  scenarios:
    - given: last_day = 5
    - given: last_day = 0
    - given: add(("york", 0, 40), ("york", 0, 40))
      observe: |
        conn.execute(sales.delete())
        (sorted(map(tuple, conn.execute(sa.text("SELECT amount, shop FROM frozen")))), sa.inspect(conn).get_table_names())

- id: sqlalchemy-archive-old-sales
  environment: sqlalchemy
  api: sqlalchemy.SelectBase.into
  also: [sqlalchemy.CreateTableAs]
  difficulty: medium
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Move old sales out of `sales`, using `conn` and no SQL text. A sale is old if its day is before `cutoff`, except
    that each shop's latest sale (by day, then by id) always stays. They go to a new table `sales_archive` with the same
    columns, which one statement both creates and fills. Store the number of sales moved in `result`.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))
    cutoff = 6
  reference: |
    other = sales.alias()
    has_later = sa.exists().where(
        other.c.shop == sales.c.shop, sa.tuple_(other.c.day, other.c.id) > sa.tuple_(sales.c.day, sales.c.id)
    )
    archive = sa.select(sales).where(sales.c.day < cutoff, has_later).into("sales_archive")
    conn.execute(archive)
    result = conn.execute(sales.delete().where(sales.c.id.in_(sa.select(archive.table.c.id)))).rowcount
  observe: |
    (result, [sorted(map(tuple, conn.execute(sa.text(f"SELECT * FROM {name}")))) for name in ("sales", "sales_archive")])
  scenarios:
    - given: cutoff = 2
    - given: add(("hull", 3, 1), ("ely", 1, 2), ("bath", 9, 3))
    - given: cutoff = 1
      observe: |
        (result, len(conn.execute(sa.select(sales)).all()), [column["name"] for column in sa.inspect(conn).get_columns("sales_archive")])

- id: sqlalchemy-undo-points
  environment: sqlalchemy
  api: sqlalchemy.SelectBase.into
  also: [sqlalchemy.CreateTableAs]
  difficulty: hard
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define a class `History`, built as `History(conn, table)` for a table whose primary key is `id`. It uses no SQL
    text. `mark()` copies the present rows, with a single statement, to a new table named `<table>_v1`, then `_v2` and
    so on, and returns that number. `since(number)` compares the table with that copy and returns a dict of sorted id
    lists under `added`, `removed` and `changed`; a change to or from NULL counts. `restore(number)` makes the table's
    rows those of that copy again.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))
  reference: |
    class History:
        def __init__(self, conn, table):
            self.conn, self.table, self.copies = conn, table, []

        def mark(self):
            statement = sa.select(self.table).into(f"{self.table.name}_v{len(self.copies) + 1}")
            self.conn.execute(statement)
            self.copies.append(statement.table)
            return len(self.copies)

        def since(self, number):
            old, new = (
                {row.id: tuple(row) for row in self.conn.execute(sa.select(table))}
                for table in (self.copies[number - 1], self.table)
            )
            return {
                "added": sorted(new.keys() - old.keys()),
                "removed": sorted(old.keys() - new.keys()),
                "changed": sorted(key for key in old.keys() & new.keys() if old[key] != new[key]),
            }

        def restore(self, number):
            self.conn.execute(self.table.delete())
            self.conn.execute(self.table.insert().from_select(self.table.c.keys(), sa.select(self.copies[number - 1])))
  observe: |
    history = History(conn, sales)
    first = history.mark()
    add(("ely", 9, 1))
    conn.execute(sales.delete().where(sales.c.id == 2))
    conn.execute(sales.update().where(sales.c.shop == "bath").values(amount=None))
    (first, history.since(first), sa.inspect(conn).get_table_names())
  scenarios:
    - observe: |
        history = History(conn, sales)
        history.mark()
        conn.execute(sales.update().where(sales.c.id > 4).values(day=None))
        second = history.mark()
        unchanged = history.since(second)
        add(("ely", 9, 1))
        history.restore(1)
        (second, unchanged, history.since(1), history.since(2), history.mark(), history.since(3), sa.inspect(conn).get_table_names())
    - observe: |
        stock = sa.Table("stock", metadata, sa.Column("count", sa.Integer), sa.Column("id", sa.Integer, primary_key=True))
        stock.create(conn)
        History(conn, sales).mark()
        history = History(conn, stock)
        history.mark()
        conn.execute(stock.insert().values([(None, 1), (None, 7), (None, 64), (5, 3), (5, 32)]))
        second = history.mark()
        conn.execute(stock.update().where(stock.c.id > 1).values(count=0))
        conn.execute(stock.delete().where(stock.c.id.in_([3, 32])))
        found = (history.since(1), history.since(second))
        history.restore(second)
        (second, found, list(map(tuple, conn.execute(sa.select(stock).order_by(stock.c.id)))), sa.inspect(conn).get_table_names())
    - observe: |
        history, seen = History(conn, sales), []
        for day in (7, 8, 9):
            history.mark()
            add(("ely", day, 1))
        for number in (2, 3, 1, 2):
            history.restore(number)
            seen.append(conn.scalars(sa.select(sales.c.day).order_by(sales.c.id)).all())
        seen

- id: sqlalchemy-best-other-sale
  environment: sqlalchemy
  api: sqlalchemy.FunctionElement.over
  parameters: [exclude]
  also: [sqlalchemy.over, sqlalchemy.FunctionFilter.over, sqlalchemy.Over]
  difficulty: easy
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    For each sale, find the largest amount among the same shop's other sales, or None if it has no others. Use one
    window function, with no join or subquery. Store in `result` the list of `(id, that amount)` tuples in order of id.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))
  reference: |
    best = sa.func.max(sales.c.amount).over(partition_by=sales.c.shop, rows=(None, None), exclude="CURRENT ROW")
    result = [tuple(row) for row in conn.execute(sa.select(sales.c.id, best).order_by(sales.c.id))]
  observe: result
  scenarios:
    - given: add(("hull", 7, 90), ("bath", 1, 71))
    - given: add(("ely", 1, -5), ("ayr", 1, 0), ("ely", 1, -9), ("ayr", 2, -1))

- id: sqlalchemy-standout-sales
  environment: sqlalchemy
  api: sqlalchemy.FunctionElement.over
  parameters: [exclude]
  also: [sqlalchemy.over, sqlalchemy.FunctionFilter.over, sqlalchemy.Over]
  difficulty: medium
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    A sale stands out if its amount is more than `factor` times the largest amount that the same shop took on any other
    day at most `reach` days before or after. Sales of its own day are no part of that comparison, and a sale with
    nothing to compare with doesn't stand out. Use one window function and no join. Store in `result` the list of `(id,
    that largest amount)` tuples of the standouts, in order of id.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))
    reach, factor = 3, 1.5
  reference: |
    nearby = sa.func.max(sales.c.amount).over(
        partition_by=sales.c.shop, order_by=sales.c.day, range_=(-reach, reach), exclude="GROUP"
    )
    rated = sa.select(sales.c.id, sales.c.amount, nearby.label("nearby")).subquery()
    query = sa.select(rated.c.id, rated.c.nearby).where(rated.c.amount > factor * rated.c.nearby).order_by(rated.c.id)
    result = [tuple(row) for row in conn.execute(query)]
  observe: result
  scenarios:
    - given: reach = 2
    - given: add(("hull", 6, 200), ("hull", 8, 20), ("hull", 12, 30), ("york", 1, 39)); factor = 1
    - given: factor = 1.6
    - given: add(("ely", 1, 10), ("ely", 4, 100), ("ely", 8, 500), ("ayr", 1, 0), ("ayr", 2, 1), ("ayr", 2, 7))

- id: sqlalchemy-fill-missing-amounts
  environment: sqlalchemy
  api: sqlalchemy.FunctionElement.over
  parameters: [exclude]
  also: [sqlalchemy.over, sqlalchemy.FunctionFilter.over, sqlalchemy.Over]
  difficulty: hard
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define `repair(conn, reach)`, which fills in the NULL amounts of `sales`. The estimate for one is the midpoint,
    rounded down, of the smallest and largest known amounts of the same shop on other days at most `reach` days away.
    Its own day's sales are suspect and never count. If there are none, use the shop's other days at any distance, and
    failing that leave the NULL. Estimates never feed other estimates. Compute them with window functions and no join,
    update the table, and return a dict from each filled id to its new amount.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    sales = sa.Table(
        "sales",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("shop", sa.String),
        sa.Column("day", sa.Integer),
        sa.Column("amount", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()

    def add(*rows):
        conn.execute(sales.insert(), [dict(zip(["shop", "day", "amount"], row)) for row in rows])

    add(("york", 1, 40), ("york", 2, 10), ("bath", 2, 70), ("york", 2, 25), ("bath", 5, 5), ("hull", 6, 90))
    add(("york", 2, None), ("bath", 3, None))
  reference: |
    def repair(conn, reach):
        def midpoint(frame):
            low, high = (
                pick(sales.c.amount).over(partition_by=sales.c.shop, order_by=sales.c.day, range_=frame, exclude="GROUP")
                for pick in (sa.func.min, sa.func.max)
            )
            return low + high

        doubled = sa.func.coalesce(midpoint((-reach, reach)), midpoint((None, None)))
        rows = conn.execute(sa.select(sales.c.id, sales.c.amount, doubled)).all()
        filled = {key: total // 2 for key, amount, total in rows if amount is None and total is not None}
        for key, amount in filled.items():
            conn.execute(sales.update().where(sales.c.id == key).values(amount=amount))
        return filled
  observe: (repair(conn, 2), conn.scalars(sa.select(sales.c.amount).order_by(sales.c.id)).all())
  scenarios:
    - given: add(("hull", 6, None), ("bath", 20, None), ("york", 4, None))
    - given: add(("rye", 1, -4), ("rye", 2, None), ("rye", 3, 1), ("rye", 9, 50), ("rye", 9, None))
    - observe: repair(conn, 1)
    - given: |
        add(("rye", 2, 90), ("rye", 3, -3), ("rye", 5, None), ("rye", 7, 3), ("rye", 8, 50), ("ely", 1, 0), ("ely", 2, 9), ("ely", 3, None))
    - given: |
        add(("rye", 1, 1), ("rye", 1, 2), ("rye", 3, 60), ("rye", 2, None), ("rye", 9, None), ("rye", 30, 100), ("rye", 11, None))

- id: sqlalchemy-keep-total-in-step
  environment: sqlalchemy
  api: sqlalchemy.from_dml_column
  difficulty: easy
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    `change` is an UPDATE that someone else built, and it may set `price`, `quantity` or both. Without looking inside
    it, extend it so that the same statement also sets `total` to the resulting price times the resulting quantity, and
    run it on `conn`.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    lines = sa.Table(
        "lines",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("price", sa.Integer),
        sa.Column("quantity", sa.Integer),
        sa.Column("total", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()
    conn.execute(lines.insert().values([(1, 10, 2, 20), (2, 7, 12, 84), (3, 50, 1, 50)]))

    def dump():
        return list(map(tuple, conn.execute(sa.select(lines).order_by(lines.c.id))))

    change = lines.update().where(lines.c.id < 3).values(price=lines.c.price + 1)
  reference: |
    conn.execute(change.values(total=sa.from_dml_column(lines.c.price) * sa.from_dml_column(lines.c.quantity)))
  observe: dump()
  scenarios:
    - given: change = lines.update().values(quantity=3)
    - given: change = lines.update().where(lines.c.id == 3).values(quantity=lines.c.quantity * 4, price=45)
    - given: change = lines.update().values(price=lines.c.quantity, quantity=lines.c.price - 7)

- id: sqlalchemy-bulk-discount-tiers
  environment: sqlalchemy
  api: sqlalchemy.from_dml_column
  difficulty: medium
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define `priced(statement, tiers)` for an INSERT or UPDATE on `lines` whose values you can't inspect. Return the
    statement extended so that it also sets `total`: the resulting price times the resulting quantity, less a discount.
    `tiers` is a dict, in no particular order and maybe empty, from a least quantity to the flat discount for it. The
    highest tier that the resulting quantity reaches applies, if any. A total is never below 0.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    lines = sa.Table(
        "lines",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("price", sa.Integer),
        sa.Column("quantity", sa.Integer),
        sa.Column("total", sa.Integer),
    )
    metadata.create_all(engine)
    conn = engine.connect()
    conn.execute(lines.insert().values([(1, 10, 2, 20), (2, 7, 12, 84), (3, 50, 1, 50)]))

    def dump():
        return list(map(tuple, conn.execute(sa.select(lines).order_by(lines.c.id))))
  reference: |
    def priced(statement, tiers):
        price, quantity = sa.from_dml_column(lines.c.price), sa.from_dml_column(lines.c.quantity)
        steps = [(quantity >= least, tiers[least]) for least in sorted(tiers, reverse=True)]
        total = price * quantity - (sa.case(*steps, else_=0) if steps else 0)
        return statement.values(total=sa.case((total < 0, 0), else_=total))
  observe: |
    conn.execute(priced(lines.update().values(quantity=lines.c.quantity + 3), {5: 4, 10: 15}))
    dump()
  scenarios:
    - observe: |
        conn.execute(priced(lines.insert().values(id=4, price=1, quantity=10), {10: 25, 2: 1}))
        conn.execute(priced(lines.update().where(lines.c.id == 1).values(price=11), {}))
        dump()
    - observe: |
        conn.execute(lines.insert().values([(4, 2, 5, 0), (5, 3, 9, 0), (6, 1, 8, 0)]))
        conn.execute(priced(lines.update().values(price=lines.c.price), {5: 9, 12: 0, 2: 1, 9: 3}))
        dump()
  equivalent_mutants:
    - mutant: "total < 0 -> total <= 0"
      reason: A total of 0 is 0 either way.

- id: sqlalchemy-audited-updates
  environment: sqlalchemy
  api: sqlalchemy.from_dml_column
  difficulty: hard
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define `audited(statement, watched)` for an UPDATE, whose values you can't inspect, on a table with the columns
    `revision` and `touched`. Return it extended so that the same statement keeps those up to date, row by row. If any
    of the `watched` column names really gets a different value, `revision` goes up by 1 and `touched` becomes the names
    of those columns, in the order of `watched`, each followed by `;`. Otherwise both stay as they were. `watched` isn't
    empty, and no value is ever NULL.
  context: |
    import sqlalchemy as sa

    engine = sa.create_engine("sqlite://")
    metadata = sa.MetaData()
    pages = sa.Table(
        "pages",
        metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("title", sa.String),
        sa.Column("owner", sa.String),
        sa.Column("revision", sa.Integer),
        sa.Column("touched", sa.String),
    )
    metadata.create_all(engine)
    conn = engine.connect()
    conn.execute(pages.insert().values([(1, "Home", "al", 1, ""), (2, "FAQ", "cy", 4, "title;"), (3, "FAQ", "bea", 2, "x;")]))

    def apply(statement):
        conn.execute(statement)
        return list(map(tuple, conn.execute(sa.select(pages).order_by(pages.c.id))))
  reference: |
    def audited(statement, watched):
        columns = statement.table.c
        differs = {name: columns[name] != sa.from_dml_column(columns[name]) for name in watched}
        names = sa.literal("")
        for name, changed in differs.items():
            names = names.concat(sa.case((changed, f"{name};"), else_=""))
        any_change = sa.or_(*differs.values())
        return statement.values(
            revision=columns.revision + sa.case((any_change, 1), else_=0),
            touched=sa.case((any_change, names), else_=columns.touched),
        )
  observe: apply(audited(pages.update().values(title="FAQ", owner="bea"), ["title", "owner"]))
  scenarios:
    - observe: apply(audited(pages.update().values(title=sa.func.upper(pages.c.title), owner="zed"), ["title"]))
    - observe: apply(audited(pages.update().where(pages.c.id < 3).values(owner="al"), ["owner", "title"]))
    - observe: |
        columns = [sa.Column(name, sa.Integer) for name in ("width", "depth", "revision")]
        boxes = sa.Table("boxes", metadata, *columns, sa.Column("touched", sa.String))
        boxes.create(conn)
        conn.execute(boxes.insert().values([(1, 2, 0, ""), (0, 0, 5, "width;")]))
        conn.execute(audited(boxes.update().values(width=boxes.c.depth, depth=boxes.c.width), ["depth", "width"]))
        sorted(map(tuple, conn.execute(sa.select(boxes))))

- id: sqlalchemy-json-ready-rows
  environment: sqlalchemy
  api: sqlalchemy.orm.DictBundle
  difficulty: easy
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Store in `query` a SELECT for the books from the year `since` on, oldest first, such that `session.scalars(query)`
    yields plain dicts with the keys `title` and `year`, with no conversion afterwards.
  context: |
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    class Author(Base):
        __tablename__ = "authors"
        id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
        name: orm.Mapped[str]
        country: orm.Mapped[str | None]

    class Book(Base):
        __tablename__ = "books"
        id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
        title: orm.Mapped[str]
        year: orm.Mapped[int]
        author_id: orm.Mapped[int | None] = orm.mapped_column(sa.ForeignKey("authors.id"))
        author: orm.Mapped[Author | None] = orm.relationship()

    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add_all([Author(id=1, name="Okri", country="NG"), Author(id=2, name="Aira"), Author(id=3, name="Tan")])
    session.add_all([Book(id=1, title="Road", year=1991, author_id=1), Book(id=2, title="Ghosts", year=1990, author_id=2)])
    session.add_all([Book(id=3, title="Arcadia", year=2002, author_id=1), Book(id=4, title="Sagas", year=1300)])
    session.commit()
    since = 1991
  reference: |
    query = sa.select(orm.DictBundle("book", Book.title, Book.year)).where(Book.year >= since).order_by(Book.year)
  observe: |
    [(type(each), each) for each in session.scalars(query)]
  scenarios:
    - given: since = 1000
    - given: session.add_all([Book(id=5, title="Road", year=1991), Book(id=6, title="Zero", year=0)]); since = 0
  equivalent_mutants:
    - mutant: "orm.DictBundle('book', Book.title, Book.year) -> orm.DictBundle('book', Book.year, Book.title)"
      reason: The order of a dict's keys isn't compared.

- id: sqlalchemy-author-cards
  environment: sqlalchemy
  api: sqlalchemy.orm.DictBundle
  difficulty: medium
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Store in `query` a SELECT with one row for each author who has at most `most` books, even none. A row is a pair of
    plain dicts, with no conversion afterwards: the first has the author's `name` and `country`, and the second has
    `books`, their count, and `latest`, the newest one's year or None. Authors with more books come first, then by name.
  context: |
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    class Author(Base):
        __tablename__ = "authors"
        id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
        name: orm.Mapped[str]
        country: orm.Mapped[str | None]

    class Book(Base):
        __tablename__ = "books"
        id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
        title: orm.Mapped[str]
        year: orm.Mapped[int]
        author_id: orm.Mapped[int | None] = orm.mapped_column(sa.ForeignKey("authors.id"))
        author: orm.Mapped[Author | None] = orm.relationship()

    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add_all([Author(id=1, name="Okri", country="NG"), Author(id=2, name="Aira"), Author(id=3, name="Tan")])
    session.add_all([Book(id=1, title="Road", year=1991, author_id=1), Book(id=2, title="Ghosts", year=1990, author_id=2)])
    session.add_all([Book(id=3, title="Arcadia", year=2002, author_id=1), Book(id=4, title="Sagas", year=1300)])
    session.commit()
    most = 2
  reference: |
    count = sa.func.count(Book.id)
    query = (
        sa.select(
            orm.DictBundle("author", Author.name, Author.country),
            orm.DictBundle("output", count.label("books"), sa.func.max(Book.year).label("latest")),
        )
        .select_from(Author)
        .outerjoin(Book, Book.author_id == Author.id)
        .group_by(Author.id)
        .having(count <= most)
        .order_by(count.desc(), Author.name)
    )
  observe: |
    [[(type(part), part) for part in row] for row in session.execute(query)]
  scenarios:
    - given: most = 1
    - given: session.add_all([Author(id=4, name="Bly", country="US"), Author(id=5, name="Bly", country="US")])
    - given: |
        session.add_all([Book(id=5, title="Early", year=1950, author_id=1), Book(id=6, title="Mist", year=2012, author_id=3)]); most = 3
  equivalent_mutants:
    - mutant: "orm.DictBundle('author', Author.name, Author.country) -> orm.DictBundle('author', Author.country, Author.name)"
      reason: The order of a dict's keys isn't compared.

- id: sqlalchemy-sparse-fieldsets
  environment: sqlalchemy
  api: sqlalchemy.orm.DictBundle
  difficulty: hard
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define `fieldset(model, paths)` for an API whose clients choose their fields. A path is a column's name, or a
    many-to-one relationship's name, a dot and a column of the related model. Return a SELECT for which
    `session.scalars` yields one plain dict per row of `model`, in order of `id`, with no conversion afterwards. It
    holds just the columns asked for, and those of a relationship in a nested dict under that relationship's name, all
    None if there is no related row. Paths may repeat, and there is at least one.
  context: |
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    class Author(Base):
        __tablename__ = "authors"
        id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
        name: orm.Mapped[str]
        country: orm.Mapped[str | None]

    class Book(Base):
        __tablename__ = "books"
        id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
        title: orm.Mapped[str]
        year: orm.Mapped[int]
        author_id: orm.Mapped[int | None] = orm.mapped_column(sa.ForeignKey("authors.id"))
        author: orm.Mapped[Author | None] = orm.relationship()

    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add_all([Author(id=1, name="Okri", country="NG"), Author(id=2, name="Aira"), Author(id=3, name="Tan")])
    session.add_all([Book(id=1, title="Road", year=1991, author_id=1), Book(id=2, title="Ghosts", year=1990, author_id=2)])
    session.add_all([Book(id=3, title="Arcadia", year=2002, author_id=1), Book(id=4, title="Sagas", year=1300)])
    session.commit()
  reference: |
    def fieldset(model, paths):
        own, related = [], {}
        for path in dict.fromkeys(paths):
            name, _, column = path.partition(".")
            if column:
                related.setdefault(name, []).append(column)
            else:
                own.append(getattr(model, name))
        joins = []
        for name, columns in related.items():
            target = orm.aliased(getattr(model, name).property.mapper.class_)
            joins.append(getattr(model, name).of_type(target))
            own.append(orm.DictBundle(name, *(getattr(target, column) for column in columns)))
        query = sa.select(orm.DictBundle("record", *own)).select_from(model)
        for join in joins:
            query = query.outerjoin(join)
        return query.order_by(model.id)
  observe: session.scalars(fieldset(Book, ["title", "author.name"])).all()
  scenarios:
    - observe: session.scalars(fieldset(Book, ["author.id", "id", "author.country", "id"])).all()
    - observe: |
        (session.scalars(fieldset(Book, ["author.name"])).all(), session.scalars(fieldset(Author, ["name"])).all())
    - given: |
        class Review(Base):
            __tablename__ = "reviews"
            id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
            writer_id: orm.Mapped[int] = orm.mapped_column(sa.ForeignKey("authors.id"))
            editor_id: orm.Mapped[int | None] = orm.mapped_column(sa.ForeignKey("authors.id"))
            writer: orm.Mapped[Author] = orm.relationship(foreign_keys=writer_id)
            editor: orm.Mapped[Author | None] = orm.relationship(foreign_keys=editor_id)

        Base.metadata.create_all(engine)
        session.add_all([Review(id=1, writer_id=3, editor_id=1), Review(id=2, writer_id=2)])
        session.execute(sa.text("PRAGMA reverse_unordered_selects = ON"))
      observe: |
        session.scalars(fieldset(Review, ["writer.name", "editor.name", "writer.name", "editor.country"])).all()

- id: sqlalchemy-restore-cached-objects
  environment: sqlalchemy
  api: sqlalchemy.orm.Session.merge_all
  difficulty: easy
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    `cached` holds objects rebuilt from a cache, some for rows that exist and some not. With one call, bring their state
    into `session`, and store the session's own objects for them in the list `result`, in the same order. Then commit.
  context: |
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    class Item(Base):
        __tablename__ = "items"
        sku: orm.Mapped[str] = orm.mapped_column(primary_key=True)
        price: orm.Mapped[int | None]
        version: orm.Mapped[int] = orm.mapped_column(default=0)

    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add_all([Item(sku="A", price=10, version=3), Item(sku="B", price=20, version=1)])
    session.commit()

    def dump():
        return list(map(tuple, session.execute(sa.select(Item.sku, Item.price, Item.version).order_by(Item.sku))))

    cached = [Item(sku="C", price=5), Item(sku="A", price=12)]
  reference: |
    result = list(session.merge_all(cached))
    session.commit()
  observe: ([(item.sku, item in session) for item in result], dump())
  scenarios:
    - given: cached = [Item(sku="B", version=9), Item(sku="A", price=None)]
    - observe: |
        session.rollback()
        (type(result), [(item.sku, item.price) for item in result], dump())

- id: sqlalchemy-supplier-feed
  environment: sqlalchemy
  api: sqlalchemy.orm.Session.merge_all
  difficulty: medium
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    `feed` holds partial records in time order, each with a `sku` that is to be trimmed and put in upper case. Later
    records override earlier ones key by key, and a value of None means "no news". Write the outcome through `session`
    with one call that inserts the new items and updates only the given attributes of the others, then commit. Store in
    `result` a dict from each sku in the feed to its price as now stored.
  context: |
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    class Item(Base):
        __tablename__ = "items"
        sku: orm.Mapped[str] = orm.mapped_column(primary_key=True)
        price: orm.Mapped[int | None]
        version: orm.Mapped[int] = orm.mapped_column(default=0)

    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add_all([Item(sku="A", price=10, version=3), Item(sku="B", price=20, version=1)])
    session.commit()

    def dump():
        return list(map(tuple, session.execute(sa.select(Item.sku, Item.price, Item.version).order_by(Item.sku))))

    feed = [{"sku": " a", "price": 11}, {"sku": "c", "price": 4, "version": 1}, {"sku": "A ", "price": None, "version": 4}]
  reference: |
    latest = {}
    for record in feed:
        sku = record["sku"].strip().upper()
        latest.setdefault(sku, {}).update({key: value for key, value in record.items() if value is not None}, sku=sku)
    items = session.merge_all([Item(**values) for values in latest.values()])
    session.commit()
    result = {item.sku: item.price for item in items}
  observe: (result, dump())
  scenarios:
    - given: |
        feed = [{"sku": "b", "price": None, "version": 2}, {"sku": "\td 1\n"}, {"sku": "a", "price": 0}]
    - given: feed = []
    - given: |
        feed = [{"sku": "e", "price": 1, "version": 7}, {"sku": "a", "version": 0}, {"sku": " E ", "price": 2}, {"sku": "e", "version": None}]
      observe: |
        session.rollback()
        (result, dump())

- id: sqlalchemy-offline-edits
  environment: sqlalchemy
  api: sqlalchemy.orm.Session.merge_all
  difficulty: hard
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define `sync(session, edits)` for `Item` objects edited offline, in time order, whose `version` is the one that the
    editor last saw. An edit is accepted if that equals the item's current version, which is 0 for an unknown sku, and
    it then raises the current version by 1, so later edits must build on it. Write the accepted state with one call
    that inserts or updates as needed, and commit. Don't alter the objects in `edits`. Return a tuple of the session's
    objects for the skus written, sorted by sku, and the list of the positions of rejected edits.
  context: |
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    class Item(Base):
        __tablename__ = "items"
        sku: orm.Mapped[str] = orm.mapped_column(primary_key=True)
        price: orm.Mapped[int | None]
        version: orm.Mapped[int] = orm.mapped_column(default=0)

    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add_all([Item(sku="A", price=10, version=3), Item(sku="B", price=20, version=1)])
    session.commit()

    def dump():
        return list(map(tuple, session.execute(sa.select(Item.sku, Item.price, Item.version).order_by(Item.sku))))

    edits = [Item(sku="B", price=21, version=1), Item(sku="A", price=9, version=2), Item(sku="B", price=25, version=1)]
  reference: |
    def sync(session, edits):
        versions = {sku: version for sku, version in session.execute(sa.select(Item.sku, Item.version))}
        accepted, rejected = {}, []
        for position, edit in enumerate(edits):
            if edit.version == versions.get(edit.sku, 0):
                versions[edit.sku] = edit.version + 1
                accepted[edit.sku] = Item(sku=edit.sku, price=edit.price, version=edit.version + 1)
            else:
                rejected.append(position)
        written = session.merge_all([accepted[sku] for sku in sorted(accepted)])
        session.commit()
        return list(written), rejected
  observe: |
    written, rejected = sync(session, edits)
    session.rollback()
    ([(item.sku, item in session) for item in written], rejected, dump(), [edit.version for edit in edits])
  scenarios:
    - given: |
        edits = [Item(sku=s, price=p, version=v) for s, p, v in [("Z", 1, 0), ("Z", 2, 1), ("Y", 3, 1), ("A", 4, 3), ("Z", 5, 0)]]
    - given: edits = [Item(sku="A", price=1, version=4)]
    - given: |
        edits = [Item(sku=s, price=p, version=v) for s, p, v in [("B", 7, 2), ("B", 8, 1), ("B", 0, 2), ("A", None, 3), ("C", 6, 0)]]
      observe: |
        written, rejected = sync(session, edits)
        ([(item.sku, item.price, item.version) for item in written], rejected, [(edit.price, edit.version, edit in session) for edit in edits])

- id: sqlalchemy-two-addresses
  environment: sqlalchemy
  api: sqlalchemy.orm.composite
  parameters: [column_template]
  difficulty: easy
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define a mapped class `Parcel` on the table `parcels`, with an integer primary key `id` and two `Address`
    attributes, `sender` and `recipient`. They are stored in that table, in columns such as `from_city` and `to_city`.
    Don't declare those columns one by one.
  context: |
    import dataclasses
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    @dataclasses.dataclass
    class Address:
        street: str
        city: str
  reference: |
    class Parcel(Base):
        __tablename__ = "parcels"
        id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
        sender: orm.Mapped[Address] = orm.composite(column_template="from_%s")
        recipient: orm.Mapped[Address] = orm.composite(column_template="to_%s")
  observe: |
    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add(Parcel(id=1, sender=Address("1 Quay", "Cork"), recipient=Address("2 Rue", "Metz")))
    session.commit()
    (dict(session.execute(sa.text("SELECT * FROM parcels")).mappings().one()), session.get(Parcel, 1).recipient)
  scenarios:
    - observe: sorted(Parcel.__table__.c.keys())
    - observe: |
        table = Parcel.__table__
        (table.name, table.primary_key.columns.keys(), table.c.id.type.python_type, Parcel(sender=Address("3 Via", "Bari")).sender)

- id: sqlalchemy-budget-overruns
  environment: sqlalchemy
  api: sqlalchemy.orm.composite
  parameters: [column_template]
  difficulty: medium
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define a mapped class `Project` on the table `projects`, with a string primary key `name` and two `Cost` attributes,
    `planned` and `actual`. They are stored in that table, in columns such as `hours_planned` and `euros_actual`, which
    you don't declare one by one. Also define `overruns(session, rate)`. A cost is worth its euros plus `rate` for each
    hour. It returns `(name, excess)` tuples for the projects whose actual cost is worth more than planned, the largest
    excess first, then by name.
  context: |
    import dataclasses
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    @dataclasses.dataclass
    class Cost:
        hours: int
        euros: int

    rows = [("roof", Cost(10, 500), Cost(14, 450)), ("door", Cost(2, 90), Cost(1, 100)), ("path", Cost(5, 0), Cost(5, 30))]
    rate = 20
  reference: |
    class Project(Base):
        __tablename__ = "projects"
        name: orm.Mapped[str] = orm.mapped_column(primary_key=True)
        planned: orm.Mapped[Cost] = orm.composite(column_template="%s_planned")
        actual: orm.Mapped[Cost] = orm.composite(column_template="%s_actual")

    def overruns(session, rate):
        c = Project.__table__.c
        excess = c.euros_actual - c.euros_planned + rate * (c.hours_actual - c.hours_planned)
        query = sa.select(c.name, excess).where(excess > 0).order_by(excess.desc(), c.name)
        return [tuple(row) for row in session.execute(query)]
  observe: |
    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add_all(Project(name=name, planned=planned, actual=actual) for name, planned, actual in rows)
    session.commit()
    (overruns(session, rate), sorted(Project.__table__.c.keys()))
  scenarios:
    - given: rate = 10
    - given: rate = 0
    - given: |
        rows = [("wall", Cost(1, 0), Cost(0, 4)), ("tile", Cost(0, 9), Cost(4, 0)), ("gate", Cost(0, 0), Cost(1, 0))]
      observe: |
        engine = sa.create_engine("sqlite://")
        Base.metadata.create_all(engine)
        session = orm.Session(engine)
        session.add_all(Project(name=name, planned=planned, actual=actual) for name, planned, actual in rows)
        session.commit()
        (overruns(session, 3), session.get(Project, "tile").planned, Project.__table__.name)

- id: sqlalchemy-generated-entities
  environment: sqlalchemy
  api: sqlalchemy.orm.composite
  parameters: [column_template]
  difficulty: hard
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define `entity(table, parts)`, which returns a new mapped subclass of `Base` on the table of that name, with an
    integer primary key `id`. `parts` maps attribute names to dataclasses. Each attribute holds such an object, stored
    in columns that you don't declare one by one, named `<attribute>__<field>`. The class also has a classmethod
    `matching(session, **criteria)`, whose keywords are such column names. It returns the objects, by `id`, for which
    every criterion holds: a list allows any of its values, and anything else must be equal.
  context: |
    import dataclasses
    import sqlalchemy as sa
    from sqlalchemy import orm

    class Base(orm.DeclarativeBase):
        pass

    @dataclasses.dataclass
    class Stop:
        town: str
        minute: int

    @dataclasses.dataclass
    class Fare:
        cents: int
  reference: |
    def entity(table, parts):
        def matching(cls, session, **criteria):
            query = sa.select(cls).order_by(cls.id)
            for name, wanted in criteria.items():
                column = cls.__table__.c[name]
                query = query.where(column.in_(wanted) if isinstance(wanted, list) else column == wanted)
            return session.scalars(query).all()

        members = {
            "__tablename__": table,
            "__annotations__": {name: orm.Mapped[kind] for name, kind in parts.items()},
            "id": orm.mapped_column(sa.Integer, primary_key=True),
            "matching": classmethod(matching),
            **{name: orm.composite(column_template=f"{name}__%s") for name in parts},
        }
        return type(table.title(), (Base,), members)
  observe: |
    Trip = entity("trips", {"start": Stop, "end": Stop})
    engine = sa.create_engine("sqlite://")
    Base.metadata.create_all(engine)
    session = orm.Session(engine)
    session.add_all(Trip(start=Stop(a, 0), end=Stop(b, m)) for a, b, m in [("Ayr", "Oban", 90), ("Oban", "Ayr", 95), ("Ayr", "Wick", 400)])
    session.commit()
    ([trip.end for trip in Trip.matching(session, start__town="Ayr", end__minute=[90, 95])], sorted(Trip.__table__.c.keys()))
  scenarios:
    - observe: |
        Ticket, Halt = entity("tickets", {"adult": Fare, "child": Fare}), entity("halts", {"at": Stop})
        engine = sa.create_engine("sqlite://")
        Base.metadata.create_all(engine)
        session = orm.Session(engine)
        session.add_all([Ticket(adult=Fare(9), child=Fare(0)), Ticket(adult=Fare(7), child=Fare(3))])
        session.commit()
        ([[t.id for t in Ticket.matching(session, **c)] for c in ({}, {"child__cents": 0}, {"adult__cents": []})], sorted(Halt.__table__.c.keys()))
    - observe: |
        Halt = entity("bus_halts", {"at": Stop})
        engine = sa.create_engine("sqlite://")
        Base.metadata.create_all(engine)
        session = orm.Session(engine)
        session.add_all(Halt(id=id, at=Stop(town, minute)) for id, town, minute in [(7, "Ayr", 0), (2, "Ayr", 5), (4, "", 0), (9, "A", 5)])
        session.commit()
        session.execute(sa.text("PRAGMA reverse_unordered_selects = ON"))
        searches = [{"at__town": "Ayr"}, {"at__town": ""}, {"at__town": ["A", "Ayr"], "at__minute": [5]}]
        ([[halt.id for halt in Halt.matching(session, **each)] for each in searches], Halt.__table__.name, issubclass(Halt, Base))

- id: sqlalchemy-tenant-comes-first
  environment: sqlalchemy
  api: sqlalchemy.Table.insert_column
  difficulty: easy
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    A plug-in defined `table`, which has yet to be created. Give that same object a non-null integer column `tenant`,
    ahead of all its other columns.
  context: |
    import sqlalchemy as sa

    metadata = sa.MetaData()

    def define(name, *columns):
        return sa.Table(name, metadata, *(sa.Column(each, sa.Integer, primary_key=each.endswith("id")) for each in columns))

    table = define("invoices", "id", "total")
  reference: |
    table.insert_column(sa.Column("tenant", sa.Integer, nullable=False), 0)
  observe: |
    [(column.name, str(column.type), column.nullable) for column in table.c]
  scenarios:
    - given: table = define("notes", "author", "id", "length")
    - given: original = table
      observe: (original.c.keys(), original.primary_key.columns.keys(), metadata.tables["invoices"] is original)

- id: sqlalchemy-currency-beside-amounts
  environment: sqlalchemy
  api: sqlalchemy.Table.insert_column
  difficulty: medium
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    In every table of `metadata`, each column named `<x>_cents` needs a `String(3)` column `<x>_currency` directly after
    it. Add those to the existing table objects, except where a table already has that column somewhere. Store in
    `result` the sorted list of the added columns as `table.column` strings.
  context: |
    import sqlalchemy as sa

    metadata = sa.MetaData()

    def define(name, *columns):
        return sa.Table(name, metadata, *(sa.Column(each, sa.Integer, primary_key=each.endswith("id")) for each in columns))

    define("orders", "id", "net_cents", "tax_cents", "placed")
    define("users", "id", "age")
  reference: |
    result = []
    for table in metadata.tables.values():
        for name in table.c.keys():
            partner = name.removesuffix("_cents") + "_currency"
            if name.endswith("_cents") and partner not in table.c:
                table.insert_column(sa.Column(partner, sa.String(3)), table.c.keys().index(name) + 1)
                result.append(f"{table.name}.{partner}")
    result.sort()
  observe: |
    (result, {name: [(c.name, str(c.type)) for c in table.c] for name, table in metadata.tables.items()})
  scenarios:
    - given: define("fees", "fee_currency", "fee_cents", "cents", "a_cents_b", "cap_cents")
    - given: define("a", "x_cents_cents", "y_cents", "z_cents", "id")
    - given: original = define("tips", "b_cents", "a_cents", "id", "b_currency", "percents")
      observe: (result, [(c.name, str(c.type)) for c in original.c])

- id: sqlalchemy-plugin-placements
  environment: sqlalchemy
  api: sqlalchemy.Table.insert_column
  difficulty: hard
  release: "2.1.0"
  release_date: 2026-09-24
  description: >-
    Define `extend(table, additions)`, which adds integer columns to an existing `Table` object. `additions` lists
    `(name, anchor)` pairs. A column goes right after its anchor, or at the very front if the anchor is None. Columns
    with the same anchor keep the order of the list, and each is followed by all that hangs on it before the next one
    comes. An anchor may be another addition, even a later one. If an anchor can never be found, or a name is already
    taken or repeats, raise ValueError and leave the table unchanged.
  context: |
    import sqlalchemy as sa

    metadata = sa.MetaData()

    def define(name, *columns):
        return sa.Table(name, metadata, *(sa.Column(each, sa.Integer, primary_key=each.endswith("id")) for each in columns))

    table = define("people", "id", "born", "height")

    def attempt(additions):
        try:
            extend(table, additions)
        except ValueError:
            return "refused", table.c.keys()
        return table.c.keys()
  reference: |
    def extend(table, additions):
        existing = table.c.keys()
        names = [*existing, *(name for name, _ in additions)]
        if len(set(names)) < len(names):
            raise ValueError("a name is taken")

        def following(anchor):
            for name, wanted in additions:
                if wanted == anchor:
                    yield name
                    yield from following(name)

        order = list(following(None))
        for name in existing:
            order += [name, *following(name)]
        if len(order) < len(names):
            raise ValueError("an anchor is missing")
        for index, name in enumerate(order):
            if name not in existing:
                table.insert_column(sa.Column(name, sa.Integer), index)
  observe: attempt([("died", "born"), ("wed", "born"), ("org", None)])
  scenarios:
    - observe: |
        attempt([("c", "a"), ("a", "id"), ("b", "id"), ("d", "c"), ("x", None), ("y", None), ("z", "height")])
    - observe: |
        [attempt(each) for each in ([("ok", "id"), ("p", "q"), ("q", "p")], [("ok", None), ("born", "id")], [("n", "id"), ("n", None)])]
    - observe: |
        outcomes = [attempt(each) for each in ([], [("lost", "nowhere")], [("own", "own")], [("z", "id"), ("y", "id")], [("x", "z"), ("w", "id")])]
        (outcomes, [str(column.type) for column in table.c])
