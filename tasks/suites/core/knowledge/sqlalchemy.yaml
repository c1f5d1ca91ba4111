# Model-written examples and prose for the suite's sqlalchemy APIs.

- api: sqlalchemy.CreateView
  examples:
    - |
      import sqlalchemy as sa

      planets = sa.Table("planets", sa.MetaData(), sa.Column("name", sa.String), sa.Column("moons", sa.Integer))
      with sa.create_engine("sqlite://").begin() as connection:
          planets.create(connection)
          names = sa.CreateView(sa.select(planets.c.name), "planet_names")
          connection.execute(names)
          connection.execute(planets.insert().values(name="Mars", moons=2))
          print(connection.scalars(sa.select(names.table.c.name)).all())  # ['Mars']

- api: sqlalchemy.SelectBase.into
  examples:
    - |
      import sqlalchemy as sa

      with sa.create_engine("sqlite://").begin() as connection:
          statement = sa.select(sa.literal("Mars").label("name"), sa.literal(2).label("moons")).into("planets")
          connection.execute(statement)
          print(connection.execute(sa.select(statement.table)).all())  # [('Mars', 2)]

- api: sqlalchemy.FunctionElement.over
  mechanism: >-
    `exclude` takes rows out of a window's frame. `"CURRENT ROW"` drops the row itself, `"GROUP"` drops it and all rows
    that tie with it in the window's ordering, and `"TIES"` drops those others but keeps the row. It needs an explicit
    frame from `rows`, `range_` or `groups`: each is a pair of offsets, negative for preceding, 0 for the current row
    and None for unbounded.
  examples:
    - |
      import sqlalchemy as sa

      dice = sa.union_all(*(sa.select(sa.literal(pips).label("pips")) for pips in (1, 3, 3, 6))).subquery()
      total = sa.func.sum(dice.c.pips).over(order_by=dice.c.pips, range_=(None, 0), exclude="TIES")
      with sa.create_engine("sqlite://").connect() as connection:
          print(connection.execute(sa.select(dice.c.pips, total)).all())  # [(1, 1), (3, 4), (3, 4), (6, 13)]

- api: sqlalchemy.from_dml_column
  mechanism: >-
    In an UPDATE, a plain column on the right-hand side means the row's old value. This placeholder means the value that
    the same statement assigns to that column instead, whether that was given before or after it. If an UPDATE assigns
    nothing to the column, it stands for the column itself.
  examples:
    - |
      import sqlalchemy as sa

      users = sa.table("users", sa.column("email"), sa.column("email_key"))
      print(users.update().values(email="Al@x.test", email_key=sa.func.lower(sa.from_dml_column(users.c.email))))
      # UPDATE users SET email=:email, email_key=lower(:email)

- api: sqlalchemy.orm.DictBundle
  mechanism: >-
    The first argument names the group in the result row, and the rest are columns or labelled expressions, whose keys
    become the dict's keys. A group may hold other groups, which gives nested dicts.
  examples:
    - |
      import sqlalchemy as sa
      from sqlalchemy.orm import DictBundle, Session

      size = DictBundle("size", sa.literal_column("3").label("width"), sa.literal_column("4").label("height"))
      with Session(sa.create_engine("sqlite://")) as session:
          print(session.execute(sa.select(size)).one().size)  # {'width': 3, 'height': 4}

- api: sqlalchemy.orm.Session.merge_all
  mechanism: >-
    Each object's state is copied onto the session's own instance with the same primary key, which is loaded or created
    as needed. Attributes that were never set on an object leave the stored value alone. The session's instances are
    returned in the order given; the objects passed in stay outside the session.
  examples:
    - |
      import sqlalchemy as sa
      from sqlalchemy import orm

      class Base(orm.DeclarativeBase):
          pass

      class Tag(Base):
          __tablename__ = "tags"
          id: orm.Mapped[int] = orm.mapped_column(primary_key=True)

      engine = sa.create_engine("sqlite://")
      Base.metadata.create_all(engine)
      with orm.Session(engine) as session:
          outsider = Tag(id=1)
          first, second = session.merge_all([outsider, Tag(id=2)])
          print(first in session, outsider in session)  # True False

- api: sqlalchemy.orm.composite
  mechanism: >-
    With a dataclass in the `Mapped` annotation, one column is made for each of its fields, typed from the field's
    annotation. `column_template` names those columns, with `%s` standing for the field's name, so that the same
    dataclass can be embedded more than once in a table.
  examples:
    - |
      import dataclasses
      from sqlalchemy import orm

      @dataclasses.dataclass
      class Colour:
          hue: int
          light: int

      class Base(orm.DeclarativeBase):
          pass

      class Theme(Base):
          __tablename__ = "themes"
          id: orm.Mapped[int] = orm.mapped_column(primary_key=True)
          ink: orm.Mapped[Colour] = orm.composite(column_template="c_%s")

      print(Theme.__table__.c.keys())  # ['id', 'c_hue', 'c_light']

- api: sqlalchemy.Table.insert_column
  mechanism: >-
    It changes the `Table` object only and emits no DDL, so call it before the table is created. The index counts as in
    `list.insert`. The order shows in `table.c`, in `select(table)` and in CREATE TABLE. A `Column` can belong to one
    table only.
  examples:
    - |
      import sqlalchemy as sa

      planets = sa.Table("planets", sa.MetaData(), sa.Column("name", sa.String), sa.Column("moons", sa.Integer))
      planets.insert_column(sa.Column("mass", sa.Float), 1)
      print(planets.c.keys())  # ['name', 'mass', 'moons']
