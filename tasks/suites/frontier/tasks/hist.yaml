# Model-written tasks on hist: an easy one and a harder one for each API.

- id: hist-one-spectrum-for-each-slice
  environment: hist
  api: hist.Hist.expand_cats
  difficulty: easy
  release: "2.12.0"
  release_date: 2026-09-21
  description: >-
    With one call of a method of `h`, store in `result` a dict with a histogram of `pt` for every combination of channel
    and year. Its keys have the form "2023/ee".
  context: |
    import hist
    h = hist.Hist(
        hist.axis.Regular(3, 0, 30, name="pt"),
        hist.axis.StrCategory(["ee", "mm"], name="channel"),
        hist.axis.IntCategory([2023, 2024], name="year"),
    )
    h.fill(pt=[5, 15, 15, 25, 99], channel=["ee", "ee", "mm", "ee", "mm"], year=[2023, 2023, 2024, 2024, 2023])
  reference: |
    result = h.expand_cats(name=lambda channel, year: f"{year}/{channel}")
  observe: |
    {key: each.values().tolist() for key, each in result.items()}
  scenarios:
    - given: h.fill(pt=[1, 2], channel="mm", year=2023)

- id: hist-slices-with-enough-events
  environment: hist
  api: hist.Hist.expand_cats
  difficulty: medium
  release: "2.12.0"
  release_date: 2026-09-21
  description: >-
    Split `h` into a histogram of `pt` for every combination of channel and year, with the one method that it has for
    that. Store in `result` a dict from keys of the form "ee_2023" to the number of entries within the range of `pt`,
    for the combinations that have at least `least` of them.
  context: |
    import hist
    h = hist.Hist(
        hist.axis.Regular(3, 0, 30, name="pt"),
        hist.axis.StrCategory(["ee", "mm"], name="channel"),
        hist.axis.IntCategory([2023, 2024], name="year"),
    )
    h.fill(pt=[5, 15, 15, 25, 99], channel=["ee", "ee", "mm", "ee", "mm"], year=[2023, 2023, 2024, 2024, 2023])
    least = 1
  reference: |
    totals = {key: each.sum() for key, each in h.expand_cats().items()}
    result = {key: total for key, total in totals.items() if total >= least}
  observe: result
  scenarios:
    - given: least = 2
    - given: least = 0

- id: hist-growing-categories-without-copies
  environment: hist
  api: hist.chunked.ChunkedHist
  difficulty: easy
  release: "2.11.0"
  release_date: 2026-08-10
  description: >-
    A job meets thousands of samples, and a plain histogram copies all its bins for each new one. The library has a
    container that keeps a separate array for each category instead. Store one over `axes` in `store`, filled with the
    `x` values of each `(sample, values)` of `batches`.
  context: |
    import hist
    axes = hist.axis.Regular(3, 0, 3, name="x"), hist.axis.StrCategory([], growth=True, name="sample")
    batches = [("ttbar", [0.5, 1.5, 1.6]), ("data_B", [2.5]), ("ttbar", [0.1, 7.0]), ("data_A", [0.2, 2.2])]
  reference: |
    from hist.chunked import ChunkedHist
    store = ChunkedHist(*axes)
    for sample, values in batches:
        store.fill(x=values, sample=sample)
  observe: |
    {key[0]: view.tolist() for key, view in store.items()}
  scenarios:
    - given: batches = [("wjets", [-1.0, 2.0])]

- id: hist-weighted-samples-kept-apart
  environment: hist
  api: hist.chunked.ChunkedHist
  difficulty: medium
  release: "2.11.0"
  release_date: 2026-08-10
  description: >-
    A plain histogram copies all its bins for each new sample, so use the library's container that keeps a separate
    array for each category. Make one over `axes` that tracks sums of weights and their variances, and fill it with each
    `(sample, values)` of `batches`, weighted by the sample's entry in `scales`, or else by 1. Then convert it to an
    ordinary `Hist`, stored in `result`.
  context: |
    import hist
    axes = hist.axis.Regular(3, 0, 3, name="x"), hist.axis.StrCategory([], growth=True, name="sample")
    batches = [("ttbar", [0.5, 1.5, 1.6]), ("data_B", [2.5]), ("ttbar", [0.1, 7.0]), ("data_A", [0.2, 2.2])]
    scales = {"ttbar": 0.5}
  reference: |
    from hist.chunked import ChunkedHist
    store = ChunkedHist(*axes, storage=hist.storage.Weight())
    for sample, values in batches:
        store.fill(x=values, sample=sample, weight=scales.get(sample, 1))
    result = store.to_hist()
  observe: |
    (list(result.axes["sample"]), result.values(), result.variances())
  scenarios:
    - given: |
        scales = {"data_A": 0.0, "data_B": -3.0}

- id: hist-raw-bins-of-one-slice
  environment: hist
  api: hist.chunked.ChunkedHist.chunk_view
  difficulty: easy
  release: "2.11.0"
  release_date: 2026-08-10
  description: >-
    Without converting or copying `store`, store in `result` the live array in which it keeps the bins of one `sample`
    and `run`, underflow and overflow included. Use its method for fetching that.
  context: |
    import hist.chunked
    store = hist.chunked.ChunkedHist(
        hist.axis.Regular(3, 0, 3, name="x"),
        hist.axis.StrCategory([], growth=True, name="sample"),
        hist.axis.IntCategory([], growth=True, name="run"),
    )
    store.fill(x=[-1, 0.5, 1.5, 9], sample="data", run=7)
    store.fill(x=[2.5, 2.6, 2.7, 4], sample="data", run=8)
    store.fill(x=[0.1], sample="sim", run=7)
    sample, run = "data", 8
  reference: |
    result = store.chunk_view({"sample": sample, "run": run})
  observe: result
  scenarios:
    - given: sample, run = "sim", 7
    - given: run = 7

- id: hist-share-out-of-range
  environment: hist
  api: hist.chunked.ChunkedHist.chunk_view
  difficulty: medium
  release: "2.11.0"
  release_date: 2026-08-10
  description: >-
    Define `lost(sample, run)`, which returns the fraction of that slice's entries in `store` that fell outside the
    range of `x`, or None if the slice was never filled. Use the method of `store` that fetches the array of one slice,
    and don't convert it.
  context: |
    import hist.chunked
    store = hist.chunked.ChunkedHist(
        hist.axis.Regular(3, 0, 3, name="x"),
        hist.axis.StrCategory([], growth=True, name="sample"),
        hist.axis.IntCategory([], growth=True, name="run"),
    )
    store.fill(x=[-1, 0.5, 1.5, 9], sample="data", run=7)
    store.fill(x=[2.5, 2.6, 2.7, 4], sample="data", run=8)
    store.fill(x=[0.1], sample="sim", run=7)
  reference: |
    def lost(sample, run):
        try:
            bins = store.chunk_view({"sample": sample, "run": run})
        except KeyError:
            return None
        return (bins[0] + bins[-1]) / bins.sum()
  observe: lost("data", 8)
  scenarios:
    - given: store.fill(x=[-2, -3, 1.1], sample="data", run=7)
      observe: |
        [lost("data", 7), lost("sim", 7), lost("sim", 8)]
  equivalent_mutants:
    - mutant: "except KeyError -> except Exception"
      reason: A name and a run number can raise nothing else.
