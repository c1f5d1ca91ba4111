# Model-written tasks on sqlalchemy.

- id: sqlalchemy-held-link-label
  environment: sqlalchemy
  api: sqlalchemy.orm.SessionTransaction.bound_connection
  difficulty: easy
  release: "2.1.7"
  release_date: 2026-11-03
  description: >-
    The ORM transaction `transaction` has a method that returns the `Connection` that it already holds for a mapped
    class, and never opens one. With it, store in `result` the `info["label"]` of the one held for `model`.
  context: |
    import sqlalchemy as sa
    from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

    class Base(DeclarativeBase):
        pass

    class Order(Base):
        __tablename__ = "orders"
        id: Mapped[int] = mapped_column(primary_key=True)

    class Event(Base):
        __tablename__ = "events"
        id: Mapped[int] = mapped_column(primary_key=True)

    shop, audit = sa.create_engine("sqlite://"), sa.create_engine("sqlite://")
    session = Session(binds={Order: shop, Event: audit})
    session.connection({"mapper": Order}).info["label"] = "shop"
    session.connection({"mapper": Event}).info["label"] = "audit"
    transaction = session.get_transaction()
    model = Event
  reference: |
    result = transaction.bound_connection(model).info["label"]
  observe: result
  scenarios:
    - given: model = Order

- id: sqlalchemy-touched-models
  environment: sqlalchemy
  api: sqlalchemy.orm.SessionTransaction.bound_connection
  difficulty: medium
  release: "2.1.7"
  release_date: 2026-11-03
  description: >-
    An ORM `SessionTransaction` has a method that returns the `Connection` that it already holds for a mapped class, and
    raises `InvalidRequestError` rather than open one. Define `labels(session, models)`, which asks the session's
    outermost transaction, even during a savepoint. Return a dict from each class's `__name__` to the `info["label"]` of
    what is held for it, leaving out classes with nothing held. A session with no transaction gives an empty dict. Open
    nothing.
  context: |
    import sqlalchemy as sa
    from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

    class Base(DeclarativeBase):
        pass

    class Order(Base):
        __tablename__ = "orders"
        id: Mapped[int] = mapped_column(primary_key=True)

    class Event(Base):
        __tablename__ = "events"
        id: Mapped[int] = mapped_column(primary_key=True)

    shop, audit = sa.create_engine("sqlite://"), sa.create_engine("sqlite://")
    session = Session(binds={Order: shop, Event: audit})
    session.connection({"mapper": Order}).info["label"] = "shop"
  reference: |
    from contextlib import suppress

    def labels(session, models):
        found = {}
        if transaction := session.get_transaction():
            for model in models:
                with suppress(sa.exc.InvalidRequestError):
                    found[model.__name__] = transaction.bound_connection(model).info["label"]
        return found
  observe: labels(session, [Event, Order]), session.in_transaction()
  scenarios:
    - given: session.commit()
    - given: |
        session.connection({"mapper": Event}).info["label"] = "audit"
        savepoint = session.begin_nested()

- id: sqlalchemy-fallback-checks
  environment: sqlalchemy
  api: sqlalchemy.schema.ColumnDefault.compare_argument
  difficulty: easy
  release: "2.1.7"
  release_date: 2026-11-03
  description: >-
    A column's `.default` object has a method that tells whether it stands for a given raw value, SQL expression or
    Python callable, of the sort that one passes as `default=`. Store in `result` a dict from each name in `expected` to
    that method's verdict for the column and the expected thing.
  context: |
    import uuid

    import sqlalchemy as sa

    table = sa.Table(
        "tickets",
        sa.MetaData(),
        sa.Column("ref", sa.Uuid, default=uuid.uuid4),
        sa.Column("state", sa.String, default="open"),
        sa.Column("seen", sa.DateTime, default=sa.func.now(), onupdate=sa.func.now()),
    )
    expected = {"ref": uuid.uuid4, "state": "new", "seen": sa.func.now()}
  reference: |
    result = {name: table.c[name].default.compare_argument(raw) for name, raw in expected.items()}
  observe: result
  scenarios:
    - given: |
        expected = {"ref": uuid.uuid1, "state": "open", "seen": sa.func.current_date()}

- id: sqlalchemy-convention-breaches
  environment: sqlalchemy
  api: sqlalchemy.schema.ColumnDefault.compare_argument
  difficulty: medium
  release: "2.1.7"
  release_date: 2026-11-03
  description: >-
    A column's `.default` and `.onupdate` objects have a method that tells whether they stand for a given raw value, SQL
    expression or Python callable, of the sort that one passes to `Column`. Define `breaches(table, rules)` for rules of
    `(column name, "default" or "onupdate", raw thing)`. Return, in order, `(column name, attribute, "missing")` where
    the column has no such object, and `(column name, attribute, "differs")` where the method says no. Skip rules on
    columns that the table lacks.
  context: |
    import uuid

    import sqlalchemy as sa

    table = sa.Table(
        "tickets",
        sa.MetaData(),
        sa.Column("ref", sa.Uuid, default=uuid.uuid4),
        sa.Column("state", sa.String, default="open"),
        sa.Column("seen", sa.DateTime, default=sa.func.now(), onupdate=sa.func.now()),
    )
    rules = [("ref", "default", uuid.uuid4), ("state", "onupdate", "edited"), ("seen", "onupdate", sa.func.current_date())]
  reference: |
    def breaches(table, rules):
        found = []
        for name, attribute, raw in rules:
            if name in table.c:
                actual = getattr(table.c[name], attribute)
                if not actual:
                    found.append((name, attribute, "missing"))
                elif not actual.compare_argument(raw):
                    found.append((name, attribute, "differs"))
        return found
  observe: breaches(table, rules)
  scenarios:
    - given: rules = [("gone", "default", 1), ("seen", "onupdate", sa.func.now()), ("state", "default", "new")]
  equivalent_mutants:
    - mutant: "if not actual -> if actual is None"
      reason: "A default object is never falsy."
