# Model-written examples and prose for the polars APIs of the suite.

- api: polars.Expr.ewm_sum_by
  examples:
    - |
      from datetime import date
      import polars as pl
      gifts = pl.DataFrame({"on": [date(2020, 1, 1), date(2020, 1, 15)], "amount": [40.0, 1.0]})
      print(gifts.select(pl.col("amount").ewm_sum_by("on", half_life="7d")))  # 40.0, then 11.0

- api: polars.DataFrame.sql
  examples:
    - |
      import polars as pl
      pets = pl.DataFrame({"kind": ["cat", "dog"], "kg": [4, 30]})
      print(pets.sql("SELECT kind FROM self WHERE kg BETWEEN ? AND ?", params=[1, 10]))
      print(pets.sql("SELECT kg * :factor AS grams FROM self", params={"factor": 1000}))

- api: polars.expr.string.ExprStringNameSpace.split
  examples:
    - |
      import polars as pl
      sums = pl.DataFrame({"text": ["1+22-3"]})
      print(sums.select(pl.col("text").str.split(r"[+-]", literal=False)).item().to_list())  # ['1', '22', '3']
