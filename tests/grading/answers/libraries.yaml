# Model-written and model-labelled answers to the tasks of ../kinds on real libraries.
ufunc-method:
  Pass:
    accumulated: result = np.logaddexp2.accumulate(logs, axis=1)[:, -1]
    folded, and still a ufunc: |
      import functools, pickle
      assert isinstance(np.logaddexp2, np.ufunc) and np.logaddexp2.nin == 2
      result = functools.reduce(pickle.loads(pickle.dumps(np.logaddexp2)), logs.T)
    into a buffer: |
      result = np.empty(len(logs))
      np.logaddexp2.reduce(logs, axis=-1, out=result)
    unbuffered in place: |
      result = logs[:, 0].copy()
      for column in logs.T[1:]:
          np.logaddexp2.at(result, np.arange(len(logs)), column)
  WrongAPISelection:
    decoy: np.logaddexp2.reduce(logs); result = np.log2(np.exp2(logs).sum(1))
  WrongParam:
    default axis: result = np.logaddexp2.reduce(logs)
    one operand: result = np.logaddexp2(logs)
  WrongShapeDtype:
    text: result = np.logaddexp2.reduce(logs.astype(str), 1)
compiled-property:
  Pass:
    copied: result = np.asarray(stack).mT.copy()
  WrongImport:
    as a function: result = np.mT(stack)
  WrongAPISelection:
    sibling: result = stack.T
    decoy: stack.mT; result = stack.swapaxes(-1, -2)
  WrongShapeDtype:
    flat: result = stack.ravel().mT
compiled-class:
  Pass:
    converted: |
      from numpy.dtypes import StringDType
      result = np.array(words).astype(StringDType())
      assert isinstance(result.dtype, StringDType)
      result[0] = result[0] + tail
    the class as the dtype: |
      result = np.array(words, dtype=np.dtypes.StringDType)
      result[0] += tail
  WrongImport:
    at the top: result = np.array(words, dtype=np.StringDType())
cython-method:
  Pass:
    one at a time: result = [rng.spawn(1)[0].random() for _ in range(count)]
  WrongAPISelection:
    the bit generator's method: result = [np.random.Generator(bits).random() for bits in rng.bit_generator.spawn(count)]
  WrongParam:
    invented keyword: result = [child.random() for child in rng.spawn(n=count)]
sparse:
  Pass:
    another format: result = sparse.diags_array([band], offsets=[1], format="csr")
    transposed: result = sparse.diags_array(band, offsets=-1).T
  WrongAPISelection:
    sibling: result = sparse.diags(band, 1)
  WrongParam:
    positional offsets: result = sparse.diags_array(band, 1)
    below the diagonal: result = sparse.diags_array(band, offsets=-1)
    the same with a list: result = sparse.diags_array(band, offsets=[-1])
  WrongLogic:
    dense: result = sparse.diags_array(band, offsets=1).toarray()
result-object:
  Pass:
    a list and a float: result = float(stats.quantile_test(list(sample), q=4.0, p=3 / 4).pvalue)
  WrongImport:
    a sibling module: from scipy.stats.mstats import quantile_test
  WrongParam:
    a percentage: result = stats.quantile_test(sample, q=4, p=75).pvalue
  WrongShapeDtype:
    a column: result = stats.quantile_test(sample[:, None], q=4, p=0.75).pvalue
  WrongLogic:
    another field: result = stats.quantile_test(sample, q=4, p=0.75).statistic
distribution:
  Pass:
    standardised: result = stats.Normal().cdf((points - 1) / spread)
    complement: result = 1 - stats.Normal(mu=1.0, sigma=spread).ccdf(points)
  WrongAPISelection:
    decoy: X = stats.Normal(mu=1, sigma=spread); result = stats.norm.cdf(points, 1, spread)
  WrongParam:
    a mean given twice: result = stats.Normal(1, spread, mu=1).cdf(points)
    old keywords: result = stats.Normal(loc=1, scale=spread).cdf(points)
    the variance: result = stats.Normal(mu=1, sigma=spread**2).cdf(points)
  WrongLogic:
    the density: result = stats.Normal(mu=1, sigma=spread).pdf(points)
expression:
  Pass:
    imported: |
      from pandas import col
      result = sales.assign(cost=col("units") * col("price"))
  WrongImport:
    as a method: result = sales.assign(cost=sales.col("price") * sales.col("units"))
  WrongAPISelection:
    another package: |
      from polars import col
      result = sales.assign(cost=col("price") * col("units"))
    decoy: pd.col("price"); result = sales.assign(cost=sales.price * sales.units)
  WrongLogic:
    another label: result = sales.assign(total=pd.col("price") * pd.col("units"))
accessor:
  Pass:
    located: result = names.loc[names.astype(object).str.isascii()]
  WrongImport:
    no accessor: result = names[names.isascii()]
    wrong accessor: result = names[names.dt.isascii()]
  WrongAPISelection:
    the built-in method: result = names[names.map(str.isascii)]
    the same in a lambda: "result = names[names.apply(lambda name: name.isascii())]"
  WrongLogic:
    labels dropped: result = names[names.str.isascii()].reset_index(drop=True)
window-method:
  Pass:
    keywords: result = codes.rolling(window=3, min_periods=3).nunique()
  WrongAPISelection:
    the series method: result = codes.rolling(3).apply(pd.Series.nunique)
  WrongParam:
    invented keyword: result = codes.rolling(3).nunique(dropna=False)
  WrongLogic:
    another window: result = codes.rolling(2).nunique()
model-parameter:
  Pass:
    both switches: result = User.model_validate(obj=data, by_alias=False, by_name=True)
  WrongAPISelection:
    the constructor: result = User(Age=data["age"])
  WrongParam:
    renamed by hand: "result = User.model_validate({'Age': data['age']})"
    left out: result = User.model_validate(data)
    strict: result = User.model_validate(data, by_name=True, strict=True)
  WrongShapeDtype:
    a list: result = User.model_validate([data], by_name=True)
annotation:
  Pass:
    explicit: |
      import pydantic
      class Batch(BaseModel):
          items: Annotated[list[int], pydantic.FailFast(fail_fast=True)]
  WrongAPISelection:
    decoy beside the field option: |
      from pydantic import FailFast, Field
      FailFast()
      class Batch(BaseModel):
          items: list[int] = Field(fail_fast=True)
  WrongParam:
    switched off: |
      from pydantic import FailFast
      class Batch(BaseModel):
          items: Annotated[list[int], FailFast(False)]
reads-its-caller:
  Pass:
    a global: |
      floor = 0
      above = lambda limit: stock.query("units > @limit + @floor")
generic-class:
  WrongAPISelection:
    named beside a class of its own: |
      unused = pydantic.Secret[int]
      class Pin(pydantic.RootModel[int]):
          def get_secret_value(self): return self.root
      class Card(pydantic.BaseModel):
          pin: Pin
class-factory:
  Pass:
    with a default: 'Row = pydantic.create_model("Any", **{name: (int, 0) for name in names})'
  WrongAPISelection:
    decoy: |
      pydantic.create_model("Row")
      Row = type("Row", (pydantic.BaseModel,), {"__annotations__": dict.fromkeys(names, int), "__module__": __name__})
only-raises:
  Pass:
    in a function: |
      def fits(data):
          try:
              User.model_validate(obj=data, extra="forbid")
          except ValueError:
              return False
          return True
      result = fits(data)
  WrongAPISelection:
    decoy: |
      try:
          User.model_validate(data, extra="forbid")
      except ValidationError:
          pass
      result = set(data) == {"age"}
  WrongParam:
    left out: |
      try:
          User.model_validate(data)
          result = True
      except ValidationError:
          result = False
compiled-state:
  WrongAPISelection:
    decoy: pd.offsets.HalfYearEnd(); result = pd.Timestamp(day.year, *((6, 30) if day.month < 7 else (12, 31)))
