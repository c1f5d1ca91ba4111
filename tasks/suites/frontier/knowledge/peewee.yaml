# Model-written examples and prose for the suite's peewee APIs.

- api: peewee.Load
  mechanism: >-
    It describes one relation for a select's `with_related(...)` to fetch eagerly, with one more query. `rel` is a
    foreign key or a back-reference, and `query` filters and orders the related rows. `per_parent` keeps only the first
    so many for each parent, in that order. A back-reference then reads as a list.
  examples:
    - |
      import peewee

      db = peewee.SqliteDatabase(":memory:")

      class Shelf(db.Model):
          pass

      class Jar(db.Model):
          shelf = peewee.ForeignKeyField(Shelf, backref="jars")

      db.create_tables([Shelf, Jar])
      Jar.create(shelf=Shelf.create())
      print([len(shelf.jars) for shelf in Shelf.select().with_related(peewee.Load(Shelf.jars))])
