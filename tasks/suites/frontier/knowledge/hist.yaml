# Model-written examples and prose for the hist APIs of the suite.

- api: hist.chunked.ChunkedHist
  mechanism: >-
    `fill` takes keywords only: the name of each axis, with one scalar for a categorical axis, and `weight`. `to_hist()`
    gives an ordinary histogram.

- api: hist.chunked.ChunkedHist.chunk_view
  mechanism: >-
    The selection maps the name of each categorical axis to one value. The array includes the flow bins of the other
    axes. A slice that was never filled raises KeyError.
