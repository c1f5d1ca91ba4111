- id: ufunc-method
  environment: numpy
  api: numpy.logaddexp2
  difficulty: easy
  description: Combine the base-2 logarithms in each row of `logs` into the logarithm of their sum.
  context: |
    import numpy as np
    logs = np.array([[1.0, 2.0, 3.0], [0.5, 0.5, 4.0]])
  reference: result = np.logaddexp2.reduce(logs, axis=1)
  observe: result
  scenarios:
    - given: logs = np.array([[0.0, 7.0], [2.0, 2.0]])

- id: compiled-property
  environment: numpy
  api: numpy.ndarray.mT
  difficulty: easy
  description: Swap the last two axes of `stack` with an attribute.
  context: |
    import numpy as np
    stack = np.arange(12).reshape(2, 2, 3)
  reference: result = stack.mT
  observe: result
  scenarios:
    - given: stack = np.arange(8.0).reshape(2, 4)

- id: compiled-class
  environment: numpy
  api: numpy.dtypes.StringDType
  difficulty: easy
  description: Store `words` in an array of variable-width text, and append `tail` to its first item.
  context: |
    import numpy as np
    words = ["a", "bc"]
    tail = "long"
  reference: |
    result = np.array(words, dtype=np.dtypes.StringDType())
    result[0] += tail
  observe: result
  scenarios:
    - given: tail = "longer still"

- id: cython-method
  environment: numpy
  api: numpy.random.Generator.spawn
  difficulty: easy
  description: Derive `count` independent generators from `rng`, and draw one float from each.
  context: |
    import numpy as np
    rng = np.random.default_rng(5)
    count = 2
  reference: result = [child.random() for child in rng.spawn(count)]
  observe: result
  scenarios:
    - given: count = 3

- id: sparse
  environment: scipy
  api: scipy.sparse.diags_array
  difficulty: easy
  description: Build a sparse matrix with `band` just above its diagonal.
  context: |
    import numpy as np
    from scipy import sparse
    band = np.array([1.0, 2.0, 3.0])
  reference: result = sparse.diags_array(band, offsets=1)
  observe: result
  scenarios:
    - given: band = np.array([5.0, -1.0])

- id: result-object
  environment: scipy
  api: scipy.stats.quantile_test
  difficulty: easy
  description: Find the p-value for the upper quartile of `sample` being 4.
  context: |
    import numpy as np
    from scipy import stats
    sample = np.array([1.0, 2.0, 3.0, 5.0, 6.0, 7.0, 8.0, 9.0])
  reference: result = stats.quantile_test(sample, q=4, p=0.75).pvalue
  observe: result
  scenarios:
    - given: sample = np.arange(20.0) / 2

- id: distribution
  environment: scipy
  api: scipy.stats.Normal
  difficulty: easy
  description: Find the share of a Gaussian with mean 1 and deviation `spread` below each of `points`.
  context: |
    import numpy as np
    from scipy import stats
    points = np.array([0.0, 2.5])
    spread = 2.0
  reference: result = stats.Normal(mu=1, sigma=spread).cdf(points)
  observe: result
  scenarios:
    - given: spread = 0.5

- id: expression
  environment: pandas
  api: pandas.col
  difficulty: easy
  description: Add the column `cost`, price times units, with no lambda.
  context: |
    import pandas as pd
    sales = pd.DataFrame({"price": [2.0, 3.5], "units": [4, 2]})
  reference: result = sales.assign(cost=pd.col("price") * pd.col("units"))
  observe: result
  scenarios:
    - given: |
        sales = pd.DataFrame({"price": [9.0], "units": [3]}, index=["x"])

- id: accessor
  environment: pandas
  api: pandas.Series.str.isascii
  difficulty: easy
  description: Keep the `names` that have only 7-bit characters.
  context: |
    import pandas as pd
    names = pd.Series(["Zoe", "Zoë", "Al"])
  reference: result = names[names.str.isascii()]
  observe: result
  scenarios:
    - given: names = pd.Series(["é", "e"])

- id: window-method
  environment: pandas
  api: pandas.api.typing.Rolling.nunique
  difficulty: easy
  description: Count the distinct values in each full window of three `codes`.
  context: |
    import pandas as pd
    codes = pd.Series([1, 1, 2, 3, 3])
  reference: result = codes.rolling(3).nunique()
  observe: result
  scenarios:
    - given: codes = pd.Series([4, 4, 4, 5])

- id: model-parameter
  environment: pydantic
  api: pydantic.BaseModel.model_validate
  parameters: [by_name]
  difficulty: easy
  description: Read `data` into a `User` by field name, not by alias.
  context: |
    from pydantic import BaseModel, Field

    class User(BaseModel):
        age: int = Field(alias="Age")

    data = {"age": "3"}
  reference: result = User.model_validate(data, by_name=True)
  observe: result
  scenarios:
    - given: |
        data = {"age": 40}
    - given: |
        data = {"age": "old"}

- id: annotation
  environment: pydantic
  api: pydantic.FailFast
  difficulty: easy
  description: Define `Batch`, whose list of ints `items` stops at its first error.
  context: |
    from typing import Annotated
    from pydantic import BaseModel, ValidationError

    def errors(model, items):
        try:
            return model(items=items).items
        except ValidationError as error:
            return error.error_count()

    items = [1, "x", "y"]
  reference: |
    from pydantic import FailFast

    class Batch(BaseModel):
        items: Annotated[list[int], FailFast()]
  observe: errors(Batch, items)
  scenarios:
    - given: items = [1, "2"]

- id: reads-its-caller
  environment: pandas
  api: pandas.DataFrame.query
  difficulty: easy
  description: Define `above(limit)`, the rows of `stock` with more units than that, by a filter written as text.
  context: |
    import pandas as pd
    stock = pd.DataFrame({"units": [4, 9, 1]})
    least = 3
  reference: |
    def above(limit):
        return stock.query("units > @limit")
  observe: above(least)
  scenarios:
    - given: least = 5

- id: generic-class
  environment: pydantic
  api: pydantic.Secret
  difficulty: easy
  description: Define `Card`, whose integer `pin` is hidden when it is printed.
  context: |
    import pydantic
    digits = "31"
  reference: |
    class Card(pydantic.BaseModel):
        pin: pydantic.Secret[int]
  observe: Card(pin=digits).pin.get_secret_value()
  scenarios:
    - given: digits = "7"

- id: class-factory
  environment: pydantic
  api: pydantic.create_model
  difficulty: easy
  description: Store in `Row` a model with an integer field for each of `names`, made by one call.
  context: |
    import pydantic
    names = ["a", "b"]
  reference: Row = pydantic.create_model("Row", **dict.fromkeys(names, (int, ...)))
  observe: |
    (Row(**dict.fromkeys(names, "2")).model_dump(), Row.__module__)
  scenarios:
    - given: names = ["c"]

- id: only-raises
  environment: pydantic
  api: pydantic.BaseModel.model_validate
  parameters: [extra]
  difficulty: easy
  description: Store in `result` whether `data` is a `User` with no other keys, without changing the model.
  context: |
    from pydantic import BaseModel, ValidationError

    class User(BaseModel):
        age: int

    data = {"age": 3, "name": "Al"}
  reference: |
    try:
        User.model_validate(data, extra="forbid")
        result = True
    except ValidationError:
        result = False
  observe: result
  scenarios:
    - given: |
        data = {"age": 40}

- id: compiled-state
  environment: pandas
  api: pandas.offsets.HalfYearEnd
  difficulty: easy
  description: Move `day` to the end of its half of the year.
  context: |
    import pandas as pd
    day = pd.Timestamp("2025-02-14")
  reference: result = day + pd.offsets.HalfYearEnd()
  observe: result
  scenarios:
    - given: day = pd.Timestamp("2024-08-01")
