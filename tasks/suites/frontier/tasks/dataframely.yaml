# Model-written tasks on dataframely: an easy one and a harder one for each API.

- id: dataframely-verdict-of-each-rule
  environment: dataframely
  api: dataframely.FailureInfo.details
  difficulty: easy
  release: "2.8.0"
  release_date: 2026-03-23
  description: >-
    Filter `flats` by `Flat`. Store in `result` the data frame in which the library reports the rejected rows with their
    own columns, and a column for each rule that says how the row fared under it.
  context: |
    import dataframely as dy
    import polars as pl
    class Flat(dy.Schema):
        door = dy.Int64(primary_key=True)
        rooms = dy.Int64(min=1, max=9)
        rent = dy.Float64(min=100.0)
    flats = pl.DataFrame({"door": [1, 2, 3, 4], "rooms": [2, 0, 12, 3], "rent": [700.0, 50.0, 900.0, 20.0]})
  reference: |
    _, failure = Flat.filter(flats)
    result = failure.details()
  observe: result.to_dict(as_series=False)
  scenarios:
    - given: flats = flats.head(2)

- id: dataframely-rules-broken-by-each-flat
  environment: dataframely
  api: dataframely.FailureInfo.details
  difficulty: medium
  release: "2.8.0"
  release_date: 2026-03-23
  description: >-
    Filter `flats` by `Flat`, and take the library's report of how each rejected row fared under each rule. Store in
    `result` a dict from the `door` of each rejected flat to the sorted list of the names of the rules that it breaks.
    Doors are distinct.
  context: |
    import dataframely as dy
    import polars as pl
    class Flat(dy.Schema):
        door = dy.Int64(primary_key=True)
        rooms = dy.Int64(min=1, max=9)
        rent = dy.Float64(min=100.0)
    flats = pl.DataFrame({"door": [1, 2, 3, 4], "rooms": [2, 0, 12, 3], "rent": [700.0, 50.0, 900.0, 20.0]})
  reference: |
    _, failure = Flat.filter(flats)
    rows = failure.details().to_dicts()
    result = {row["door"]: sorted(rule for rule in row if row[rule] == "invalid") for row in rows}
  observe: result
  scenarios:
    - given: flats = flats.head(1)
    - given: flats = flats.with_columns(rent=pl.lit(99.5))

- id: dataframely-draft-a-class-from-a-frame
  environment: dataframely
  api: dataframely.experimental.infer_schema
  difficulty: easy
  release: "2.8.0"
  release_date: 2026-03-23
  description: >-
    The library can draft the source code of a schema class from a data frame. Store in `result` the text that it drafts
    for `trips`, with the class called `title`.
  context: |
    import dataframely as dy
    import polars as pl
    trips = pl.DataFrame({"driver": ["ana", None], "km": [3.5, 12.0], "stops": [1, 4]})
    title = "Trip"
  reference: |
    from dataframely.experimental import infer_schema
    result = infer_schema(trips, title)
  observe: result
  scenarios:
    - given: trips, title = trips.head(1), "Ride"

- id: dataframely-draft-classes-for-a-folder
  environment: dataframely
  api: dataframely.experimental.infer_schema
  difficulty: medium
  release: "2.8.0"
  release_date: 2026-03-23
  description: >-
    The library can draft the source code of a schema class from a data frame. Store in `result` a dict from each name
    in `tables` to the text that it drafts for that table. A class is named for its table, with each word capitalised
    and the underscores gone, as in `NightTrips`. Leave out tables with no rows.
  context: |
    import dataframely as dy
    import polars as pl
    trips = pl.DataFrame({"driver": ["ana", None], "km": [3.5, 12.0], "stops": [1, 4]})
    tables = {"night_trips": trips, "spare": trips.head(0)}
  reference: |
    from dataframely.experimental import infer_schema
    filled = {name: table for name, table in tables.items() if not table.is_empty()}
    result = {name: infer_schema(table, name.title().replace("_", "")) for name, table in filled.items()}
  observe: result
  scenarios:
    - given: |
        tables = {"one_long_name": trips.head(1), "km": trips.select("km")}

- id: dataframely-same-column-with-other-bounds
  environment: dataframely
  api: dataframely.Column.with_properties
  difficulty: easy
  release: "2.9.0"
  release_date: 2026-04-13
  description: >-
    Store in `wider` a copy of the column definition `score` that has `top` as its maximum and is otherwise the same.
    Use the column's own method for such copies, and leave `score` as it is.
  context: |
    import dataframely as dy
    import polars as pl
    score = dy.Int64(min=0, max=10, nullable=True)
    top = 100
  reference: |
    wider = score.with_properties(max=top)
  observe: |
    (type(wider).__name__, wider.min, wider.max, wider.nullable, score.max)
  scenarios:
    - given: score, top = dy.Float64(min=-1.0, max=1.0), 0.0

- id: dataframely-regional-variants-of-a-schema
  environment: dataframely
  api: dataframely.Column.with_properties
  difficulty: medium
  release: "2.9.0"
  release_date: 2026-04-13
  description: >-
    `overrides` maps some columns of `Order` to new values for their constructors' options. Store in `result` a dict
    from the name of every column of `Order` to its definition, which for those columns is a copy with the new values
    and all else the same. Use the columns' own method for such copies, and leave `Order` as it is.
  context: |
    import dataframely as dy
    import polars as pl
    class Order(dy.Schema):
        items = dy.Int64(min=1, max=50)
        tip = dy.Float64(min=0.0, max=20.0, nullable=True)
    overrides = {"items": {"max": 5, "nullable": True}}
  reference: |
    result = {name: column.with_properties(**overrides.get(name, {})) for name, column in Order.columns().items()}
  observe: |
    [{name: (each.min, each.max, each.nullable) for name, each in made.items()} for made in (result, Order.columns())]
  scenarios:
    - given: |
        overrides = {"tip": {"min": None}, "items": {"min": 0}}
    - given: overrides = {}
