# Model-written examples and prose for the biotite APIs of the suite.

- api: biotite.application.viennarna.FoldedRNA.from_base_pairs
  mechanism: >-
    It is a static method and needs no external program. The result's `dot_bracket` is the notation as a string, and its
    `base_pairs()` an array of shape `(n, 2)`. With `max_pseudoknot_order=0`, only round brackets remain.
