# Model-written tasks on uproot.

- id: uproot-lancaster-floor-of-each-bin
  environment: uproot
  api: uproot.behaviors.TEfficiency.mid_p
  difficulty: easy
  release: "5.7.8"
  release_date: 2026-11-24
  description: >-
    A trigger accepted `fired` of the `seen` events in each bin. Uproot has a function on plain counts for the ends of
    Lancaster's binomial interval, the variant of the exact one that gives the observed count half its weight. With it,
    store in `result` the array of the bottom ends of the two-sided intervals with the coverage `coverage`.
  context: |
    import numpy as np
    import uproot

    fired = np.array([0, 3, 14, 30])
    seen = np.array([8, 12, 20, 30])
    coverage = 0.9
  reference: |
    from uproot.behaviors.TEfficiency import mid_p

    result = mid_p(seen, fired, coverage, False)
  observe: |
    result
  scenarios:
    - given: |
        coverage = 0.68
    - given: |
        fired = np.array([8, 1, 2, 9])

- id: uproot-bins-at-odds-with-the-simulation
  environment: uproot
  api: uproot.behaviors.TEfficiency.mid_p
  difficulty: medium
  release: "5.7.8"
  release_date: 2026-11-24
  description: >-
    A trigger accepted `fired` of the `seen` events in each bin, and a simulation predicts the rates `predicted`. Uproot
    has a function on plain counts for the ends of Lancaster's binomial interval, the variant of the exact one that
    gives the observed count half its weight. Use it for the two-sided intervals with the coverage `coverage`. Store in
    `result` an array with each prediction's distance from its interval: positive above it, negative below it, and zero
    inside.
  context: |
    import numpy as np
    import uproot

    fired = np.array([0, 3, 14, 30])
    seen = np.array([8, 12, 20, 30])
    coverage = 0.9
    predicted = np.array([0.5, 0.02, 0.95, 0.7])
  reference: |
    from uproot.behaviors.TEfficiency import mid_p

    low = mid_p(seen, fired, coverage, False)
    high = mid_p(seen, fired, coverage, True)
    result = predicted - np.clip(predicted, low, high)
  observe: |
    result
  scenarios:
    - given: |
        coverage = 0.5
    - given: |
        predicted = np.array([0.1, 0.9, 0.2, 0.99])
