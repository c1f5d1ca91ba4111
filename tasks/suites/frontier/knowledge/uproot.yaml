# Model-written prose for the suite's uproot APIs.

- api: uproot.behaviors.TEfficiency.mid_p
  mechanism: >-
    It is a module-level function. `total` is the number of trials and `passed` that of successes, as numbers or arrays.
    `level` is the coverage of the two-sided interval. It returns one array: the upper ends if `upper` is true, and
    otherwise the lower ends.
