# Model-written tasks on dataframely.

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
