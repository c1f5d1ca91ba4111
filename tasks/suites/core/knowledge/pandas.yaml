# Model-written examples and prose for the pandas APIs of the suite.

- api: pandas.Index.replace
  examples:
    - |
      import pandas as pd
      sizes = pd.Index(["size_s", "size_m", "other"])
      print(sizes.replace({"other": "unknown"}))  # whole labels only
      print(sizes.replace(r"^size_(\w)$", r"\1", regex=True))  # ['s', 'm', 'other']

- api: pandas.api.typing.Rolling.nunique
  mechanism: >-
    Counts the distinct values in each window, whether it is a number of rows or a span of time, and gives the counts as
    floats. Missing values aren't counted, and a window with fewer than `min_periods` values gives NaN. The data must be
    numeric, so encode text first, for example with `pandas.factorize`.

- api: pandas.concat
  examples:
    - |
      import pandas as pd
      spring = pd.Series(["oak", "elm"], dtype="category")
      autumn = pd.Series(["yew"], dtype="category")
      print(pd.concat([spring, autumn]).dtype)  # str: the categories differ
      print(pd.concat([spring, autumn], union_categories=True).cat.categories)  # elm, oak, yew

- api: pandas.DataFrame.corrwith
  examples:
    - |
      import pandas as pd
      heights = pd.DataFrame({"full": [1.0, 2.0, 4.0], "patchy": [3.0, None, 1.0]})
      print(heights.corrwith(pd.Series([2.0, 4.0, 8.0]), min_periods=3))  # full 1.0, patchy NaN

- api: pandas.api.typing.DataFrameGroupBy.sum
  examples:
    - |
      import pandas as pd
      rain = pd.Series([1.0, None, 2.0, 4.0])
      print(rain.groupby(["may", "may", "june", "june"]).sum(skipna=False))  # june 6.0, may NaN

- api: pandas.DataFrame.ffill
  examples:
    - |
      import pandas as pd
      level = pd.Series([None, 3.0, None, 5.0, None])
      print(level.ffill(limit_area="inside").tolist())  # [nan, 3.0, 3.0, 5.0, nan]
      print(level.ffill(limit_area="outside").tolist())  # [nan, 3.0, nan, 5.0, 5.0]
