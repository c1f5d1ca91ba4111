# Model-written tasks on scipy: an easy, a medium and a hard one for each API.

- id: scipy-trend-of-quarterly-output
  environment: scipy
  api: scipy.signal.whittaker_henderson
  difficulty: easy
  release: "1.18.0"
  release_date: 2026-06-19
  description: >-
    Using SciPy's ready-made routine, store in `result` the array `t` that minimises the sum of squares of `output - t`
    plus `stiffness` times the sum of squares of the second differences of `t`.
  context: |
    import numpy as np
    import scipy
    output = np.array([3.0, 4.5, 4.0, 6.5, 6.0, 8.5, 7.0, 9.5])
    stiffness = 10.0
  reference: |
    result = scipy.signal.whittaker_henderson(output, lamb=stiffness).x
  observe: result
  scenarios:
    - given: stiffness = 0.5
    - given: output = np.array([10.0, 2.0, 7.0, -1.0, 4.0])
    - given: output, stiffness = np.array([0.0, -6.0, 3.0, 0.0]), 400.0

- id: scipy-graduate-mortality-rates
  environment: scipy
  api: scipy.signal.whittaker_henderson
  difficulty: medium
  release: "1.18.0"
  release_date: 2026-06-19
  description: >-
    `deaths` and `exposure` are given by age, and at least three ages have deaths. The crude value at an age is the
    logarithm of deaths over exposure, and an age with no deaths has none. Using SciPy's ready-made routine, find the
    curve over all ages that minimises the sum of deaths times its squared distance from the crude value, plus
    `stiffness` times the sum of squares of its third differences. Store in `result` the array of the rates that the
    curve implies (its exponential), scaled by one factor so that they predict the observed total of deaths.
  context: |
    import numpy as np
    import scipy
    deaths = np.array([2.0, 5.0, 0.0, 9.0, 14.0, 12.0, 30.0])
    exposure = np.array([900.0, 1000.0, 40.0, 800.0, 700.0, 400.0, 500.0])
    stiffness = 20.0
  reference: |
    # A value with the weight 0 is ignored, even if it isn't finite.
    crude = np.log(deaths / exposure)
    rates = np.exp(scipy.signal.whittaker_henderson(crude, lamb=stiffness, order=3, weights=deaths).x)
    result = rates * deaths.sum() / (rates @ exposure)
  observe: result
  scenarios:
    - given: deaths[-1] = exposure[-1] = 0
    - given: stiffness = 0.5
    - given: |
        deaths = np.array([0.0, 1.0, 4.0, 0.0, 0.0, 1.0, 8.0, 3.0])
        exposure = np.array([500.0, 300.0, 250.0, 0.0, 90.0, 200.0, 100.0, 20.0])
  equivalent_mutants:
    - mutant: "rates @ exposure -> exposure @ rates"
      reason: The product of two vectors is the same either way round.

- id: scipy-remove-spectrum-baseline
  environment: scipy
  api: scipy.signal.whittaker_henderson
  difficulty: hard
  release: "1.18.0"
  release_date: 2026-06-19
  description: >-
    Define `peaks(spectrum, stiffness, asymmetry, rounds, height)`. A fit is the curve that minimises the weighted sum
    of its squared distances from `spectrum` plus `stiffness` times the sum of squares of its second differences: use
    SciPy's ready-made routine. The first fit has all weights 1. Each later one has the weight `asymmetry` where the
    spectrum is above the previous fit, and `1 - asymmetry` elsewhere. The baseline is fit number `rounds`, counted from
    1. Return a tuple of the baseline array and a list with an index for each maximal run of points that are more than
    `height` above the baseline: that of the run's point that is furthest above it.
  context: |
    import numpy as np
    import scipy
    spectrum = np.array([1.0, 1.3, 1.4, 6.0, 8.0, 2.1, 2.2, 2.6, 2.7, 7.5, 7.6, 3.4, 3.5, 9.0])
  reference: |
    def peaks(spectrum, stiffness, asymmetry, rounds, height):
        weights = np.ones(len(spectrum))
        for _ in range(rounds):
            baseline = scipy.signal.whittaker_henderson(spectrum, lamb=stiffness, weights=weights).x
            weights = np.where(spectrum > baseline, asymmetry, 1 - asymmetry)
        excess = spectrum - baseline
        edges = np.flatnonzero(np.diff(np.r_[0, excess > height, 0])).reshape(-1, 2)
        return baseline, [int(start + excess[start:stop].argmax()) for start, stop in edges]
  observe: peaks(spectrum, 100.0, 0.02, 4, 2.0)
  scenarios:
    - observe: (peaks(spectrum, 5.0, 0.1, 1, 1.0), peaks(spectrum, 5.0, 0.1, 2, 50.0))
    - given: spectrum = spectrum[::-1] + np.arange(14) ** 2 / 20
    - given: spectrum = spectrum + 3 * np.arange(14)[::-1] - 20
      observe: |
        twins = np.array([0.0, 0.1, 9.0, 7.0, 9.5, 0.2, 8.0, 0.0, 0.1, 9.0, 6.0, 8.0, 0.3, 0.0])
        [peaks(each, 300.0, 0.05, 3, 1.5) for each in (spectrum, twins)] + [peaks(np.zeros(5), 2.0, 0.25, 2, 0.0)]
  equivalent_mutants:
    - mutant: "spectrum > baseline -> spectrum >= baseline"
      reason: If a fit meets all the points, weights don't matter. If it meets just some, rounding decides their side.

- id: scipy-percent-rank-of-new-scores
  environment: scipy
  api: scipy.stats.estimated_cdf
  difficulty: easy
  release: "1.18.0"
  release_date: 2026-06-19
  description: >-
    Sorted, the distinct values of `norms` stand at evenly spaced levels from 0 to 1. A score between two of them gets a
    level on the straight line between theirs, and one outside their range gets 0 or 1. With one call to SciPy's
    statistics, and no sorting, store in `result` the array of the levels of `scores`.
  context: |
    import numpy as np
    import scipy
    norms = np.array([40.0, 10.0, 25.0, 70.0, 55.0])
    scores = np.array([25.0, 61.0, 5.0])
  reference: |
    result = scipy.stats.estimated_cdf(norms, scores)
  observe: result
  scenarios:
    - given: scores = np.array([99.0, 12.0, 40.0, 47.5])
    - given: norms = np.array([100.0, 0.0, 20.0])
    - given: norms, scores = np.array([3.0, -5.0]), np.array([3.0, -5.0, 0.0, 0.0, -5.5, 3.5])

- id: scipy-flag-unusual-vitals
  environment: scipy
  api: scipy.stats.estimated_cdf
  difficulty: medium
  release: "1.18.0"
  release_date: 2026-06-19
  description: >-
    Each column of `history` holds a vital sign's past values, distinct apart from NaN for those not taken, and `today`
    has a row for each patient. Within a column, the sorted values stand at evenly spaced levels from 0 to 1, with
    straight lines between them, and 0 or 1 outside their range. Get the levels from SciPy's statistics, with no
    sorting. Store in `result` a list of `(patient index, column index, level)` tuples for the levels below `tail` or
    above `1 - tail`, with the level rounded to 4 decimals, by patient and then column.
  context: |
    import numpy as np
    import scipy
    history = np.array([[60.0, 36.2], [72.0, np.nan], [95.0, 37.4], [80.0, 36.6], [66.0, 36.9]])
    today = np.array([[62.0, 36.7], [75.0, 39.0], [92.0, 36.3]])
    tail = 0.1
  reference: |
    levels = scipy.stats.estimated_cdf(history, today, nan_policy="omit")
    unusual = np.argwhere((levels < tail) | (levels > 1 - tail)).tolist()
    result = [(patient, sign, round(float(levels[patient, sign]), 4)) for patient, sign in unusual]
  observe: result
  scenarios:
    - given: tail = 0.06
    - given: history[2, 0], today = np.nan, np.array([[79.0, 35.0], [70.0, 37.35]])
    - given: |
        history = np.array([[4, 0, 2, 1, 3], [0, -8, 8, 4, -4], [np.nan, 7, np.nan, 0, np.nan]]).T
        today, tail = np.array([[1.0, 4.0, 1.0], [3.5, -9.0, 6.0], [0.99996, 4.0001, 3.0]]), 0.25

- id: scipy-bias-correct-rain-forecasts
  environment: scipy
  api: scipy.stats.estimated_cdf
  difficulty: hard
  release: "1.18.0"
  release_date: 2026-06-19
  description: >-
    Define `correct(modelled, observed, forecasts, trace)` for three 1-D arrays of daily rain. Values below `trace` are
    dry, and NaN is missing. In each of the first two arrays, the wet values (two or more, all distinct) stand, when
    sorted, at evenly spaced levels from 0 to 1, with straight lines between them. Map a wet forecast to its level among
    the modelled values, which you get from SciPy's statistics and which is 0 below their range, and then to the
    observed value at that level. A forecast above all modelled values is instead multiplied by the ratio of the
    observed maximum to the modelled one. Return the array of corrected forecasts, with 0 for dry ones and NaN for
    missing ones.
  context: |
    import numpy as np
    import scipy
    modelled = np.array([0.0, 2.0, 8.0, 0.05, 4.0, np.nan, 1.0])
    observed = np.array([3.0, 0.0, 20.0, 9.0, np.nan])
    forecasts = np.array([3.0, 0.02, 10.0, 7.0])
  reference: |
    def correct(modelled, observed, forecasts, trace):
        modelled, observed = modelled[modelled >= trace], observed[observed >= trace]
        corrected = np.where(forecasts < trace, 0.0, forecasts * observed.max() / modelled.max())
        inside = (forecasts >= trace) & (forecasts <= modelled.max())
        corrected[inside] = np.quantile(observed, scipy.stats.estimated_cdf(modelled, forecasts[inside]))
        return corrected
  observe: correct(modelled, observed, forecasts, 0.1)
  scenarios:
    - given: forecasts = np.array([np.nan, 0.1, 8.0, 1.5, 0.0])
    - observe: correct(modelled, observed, forecasts, 3.0)
    - given: forecasts = np.array([2.0, 1.9, 3.0, 8.5, np.nan, 5.0])
      observe: (correct(modelled, observed, forecasts, 2.0), correct(observed, modelled, forecasts * 4, 1.0))
  equivalent_mutants:
    - mutant: "forecasts < trace -> forecasts <= trace"
      reason: A forecast equal to `trace` is wet and not above the modelled values, so it is overwritten.
    - mutant: "forecasts <= modelled.max() -> forecasts < modelled.max()"
      reason: Both rules map the modelled maximum to the observed one.

- id: scipy-panel-scores-with-absent-judges
  environment: scipy
  api: scipy.stats.trim_mean
  parameters: [nan_policy]
  difficulty: easy
  release: "1.17.0"
  release_date: 2026-01-10
  description: >-
    `marks` has a row for each diver and a column for each judge, with NaN where a judge was absent. A diver's score is
    the average of the marks given, once the lowest and the highest 20% of them (rounded down) are dropped. With one
    SciPy call on `marks` as it is, store the array of scores in `result`.
  context: |
    import numpy as np
    import scipy
    marks = np.array([[7.0, 9.5, 8.0, 2.0, 8.5, np.nan], [6.0, np.nan, 6.5, np.nan, 9.0, 7.0]])
  reference: |
    result = scipy.stats.trim_mean(marks, 0.2, axis=1, nan_policy="omit")
  observe: result
  scenarios:
    - given: marks = np.array([[np.nan, 1.0, 5.0, 6.0, 7.0, 10.0, 6.5], [4.0, 4.0, 5.0, 9.0, 0.0, 3.0, 8.0]])
    - given: marks[0, 0] = np.nan
    - given: |
        marks = np.tile([9.0, 0.0, 4.0, 10.0, 1.0, 4.5, 7.0, 2.0, 8.5, 3.0], (3, 1))
        marks[1, 2] = marks[2, 1:] = np.nan

- id: scipy-typical-daily-load-profile
  environment: scipy
  api: scipy.stats.trim_mean
  parameters: [nan_policy]
  difficulty: medium
  release: "1.17.0"
  release_date: 2026-01-10
  description: >-
    `load` holds consecutive readings, `period` to a day, and the first is in slot `offset` of its day. Negative
    readings are faults. A slot's typical value is the average of its good readings (each slot has some), once the
    lowest and the highest fraction `cut` of them (rounded down) are dropped. Get all the slots from one SciPy call,
    with no loop. Store in `result` the array of typical values, from slot 0.
  context: |
    import numpy as np
    import scipy
    load = np.array([5.0, 9, 1, 6, -1, 2, 40, 8, 3, 4, 7, 0, 5.5, 30])
    period, offset, cut = 3, 1, 0.25
  reference: |
    days = np.pad(np.where(load < 0, np.nan, load), (offset, -(offset + len(load)) % period), constant_values=np.nan)
    result = scipy.stats.trim_mean(days.reshape(-1, period), cut, nan_policy="omit")
  observe: result
  scenarios:
    - given: period, offset = 2, 0
    - given: load[[0, 2]], offset, cut = -9, 2, 0.34
    - given: |
        load = np.array([0.0, 3, -0.5, 8, 1, 0, 20, 2, 7, -4, 6, 0.5, 9])
        period, offset, cut = 4, 3, 0.0

- id: scipy-stack-drifting-exposures
  environment: scipy
  api: scipy.stats.trim_mean
  parameters: [nan_policy]
  difficulty: hard
  release: "1.17.0"
  release_date: 2026-01-10
  description: >-
    Define `stack(frames, drifts, cut, least)`. `frames` has the shape (exposures, height, width), with NaN for dead
    pixels. With `drifts[k] = (dy, dx)`, the sky at (y, x) is seen at (y + dy, x + dx) in exposure k, if that is within
    the frame. For each sky position of a height by width grid, average the values seen, once the lowest and the highest
    fraction `cut` of them (rounded down) are dropped: get all from one SciPy call. Return a tuple of that array, with
    NaN where fewer than `least` (at least 1) values were seen, and the integer array of the numbers of values seen.
  context: |
    import numpy as np
    import scipy
    frames = (np.arange(48.0) ** 2 % 23).reshape(4, 3, 4)
    frames[1, 1, 2] = np.nan
    drifts = [(0, 0), (0, 1), (-1, 0), (1, -1)]
  reference: |
    def stack(frames, drifts, cut, least):
        _, height, width = frames.shape
        edge = int(np.abs(drifts).max())
        padded = np.pad(frames, ((0, 0), (edge, edge), (edge, edge)), constant_values=np.nan)
        aligned = np.array(
            [frame[edge + dy :, edge + dx :][:height, :width] for frame, (dy, dx) in zip(padded, drifts)]
        )
        counts = np.isfinite(aligned).sum(axis=0)
        return np.where(counts >= least, scipy.stats.trim_mean(aligned, cut, nan_policy="omit"), np.nan), counts
  observe: stack(frames, drifts, 0.25, 3)
  scenarios:
    - observe: stack(frames, drifts, 0.34, 1)
    - given: drifts = [(1, 0), (2, 2), (1, -5), (1, 1)]
      observe: stack(frames, drifts, 0.4, 2)
    - given: drifts = [(0, -2), (-2, 0), (-1, -1), (0, -1)]
      observe: (stack(frames, drifts, 0.0, 1), stack(frames[:, :2, 1:], [(0, 0)] * 4, 0.25, 4))
  equivalent_mutants:
    - mutant: "...frames, ((0, 0), (edge, edge... -> ...frames, ((0, 1), (edge, edge..."
      reason: An extra frame at the end has no drift, so `zip` leaves it out.

- id: scipy-battery-curve-never-rises
  environment: scipy
  api: scipy.optimize.isotonic_regression
  difficulty: easy
  release: "1.12.0"
  release_date: 2024-01-20
  description: >-
    `capacity` holds noisy measurements of something that can only fall or stay level. Using SciPy's ready-made routine,
    store in `result` the array that never rises and is nearest to them in the least-squares sense.
  context: |
    import numpy as np
    import scipy
    capacity = np.array([100.0, 97.0, 98.0, 94.0, 95.0, 96.0, 90.0])
  reference: |
    result = scipy.optimize.isotonic_regression(capacity, increasing=False).x
  observe: result
  scenarios:
    - given: capacity = np.array([1.0, 2.0, 6.0])
    - given: capacity = np.array([9.0, 4.0, 5.0, 1.0, 2.0])
    - given: capacity = np.array([5.0, 5.0, 0.0, -3.0, -3.5, 4.0, -6.0])

- id: scipy-highest-tolerable-dose
  environment: scipy
  api: scipy.optimize.isotonic_regression
  difficulty: medium
  release: "1.12.0"
  release_date: 2024-01-20
  description: >-
    `cohorts` lists `(dose, patients, reactions)` in no order, and a dose may recur or have no patients. Pool the
    cohorts of each dose, and drop doses with no patients (some have them). Using SciPy's ready-made routine, adjust the
    doses' reaction rates as little as possible, in squares weighted by patients, so that they never fall as the dose
    rises. Store in `result` a tuple of a dict from dose to adjusted rate, and the highest dose whose adjusted rate is
    at most `limit`, or None.
  context: |
    import numpy as np
    import scipy
    cohorts = [(20, 3, 1), (10, 6, 0), (40, 9, 2), (20, 3, 2), (80, 4, 3), (60, 0, 0)]
    limit = 0.35
  reference: |
    pooled = {}
    for dose, patients, reactions in sorted(cohorts):
        if patients:
            pooled[dose] = pooled.get(dose, 0) + np.array([patients, reactions])
    patients, reactions = np.array(list(pooled.values())).T
    rates = dict(zip(pooled, scipy.optimize.isotonic_regression(reactions / patients, weights=patients).x.tolist()))
    result = (rates, max((dose for dose, rate in rates.items() if rate <= limit), default=None))
  observe: result
  scenarios:
    - given: limit = 0.3
    - given: cohorts = [(5, 2, 2), (15, 10, 3), (25, 5, 4), (25, 0, 0)]
    - given: cohorts, limit = [(8, 4, 3), (0, 4, 1), (4, 0, 0), (16, 1, 0), (16, 1, 0), (8, 2, 2)], 0.25

- id: scipy-spread-out-chart-labels
  environment: scipy
  api: scipy.optimize.isotonic_regression
  difficulty: hard
  release: "1.12.0"
  release_date: 2024-01-20
  description: >-
    Define `place(anchors, heights, gap)` for one or more labels on a vertical axis. Label i would like its centre at
    `anchors[i]`, and is `heights[i]` tall. Labels must keep the order of their anchors (on a tie, the earlier label is
    lower), with at least `gap` between the edges of neighbours, and the lowest edge may not be below 0. Using SciPy's
    ready-made routine for order-constrained least squares, not a general solver, return the list of centres that
    minimises the sum of squared moves, in the given order.
  context: |
    import numpy as np
    import scipy
    anchors, heights = [10.0, 4.0, 11.0, 30.0], [2.0, 2.0, 4.0, 1.0]
  reference: |
    def place(anchors, heights, gap):
        order = np.argsort(anchors, kind="stable")
        sizes = np.array(heights)[order]
        packed = np.cumsum(sizes + gap) - gap - sizes / 2
        slack = scipy.optimize.isotonic_regression(np.array(anchors)[order] - packed).x
        centres = np.empty(len(order))
        centres[order] = packed + np.maximum(slack, 0)
        return centres.tolist()
  observe: place(anchors, heights, 0.5)
  scenarios:
    - given: anchors, heights = [1.0, 20.0, 1.0, 0.0, 20.0], [2.0, 3.0, 1.0, 4.0, 1.0]
    - observe: (place(anchors, heights, 6.0), place([-3.0], [2.0], 1.0))
    - given: |
        anchors = [40.0 * (at * 5 % 3) for at in range(24)]
        heights = [1.0 + at % 5 for at in range(24)]
      observe: (place(anchors, heights, 0.0), place([1.25], [2.0], 3.0))

- id: scipy-solve-many-orbits-at-once
  environment: scipy
  api: scipy.optimize.elementwise.find_root
  difficulty: easy
  release: "1.15.0"
  release_date: 2025-01-03
  description: >-
    For each pair of entries of `mean` (between 0 and 2 pi) and `eccentricity` (below 1), one angle E between 0 and 2 pi
    satisfies `E - eccentricity * sin(E) = mean`. Store the array of these angles in `result`. Use one call to a SciPy
    solver that keeps each angle within those bounds and solves the equations independently, with no loop.
  context: |
    import numpy as np
    import scipy
    mean = np.array([0.3, 2.0, 5.5])
    eccentricity = np.array([0.9, 0.1, 0.5])
  reference: |
    from scipy.optimize import elementwise

    def mismatch(angle, mean, eccentricity):
        return angle - eccentricity * np.sin(angle) - mean

    result = elementwise.find_root(mismatch, (0.0, 2 * np.pi), args=(mean, eccentricity)).x
  observe: result
  tolerance: 0.00001
  scenarios:
    - given: mean, eccentricity = np.array([0.01, 6.2]), np.array([0.99, 0.97])
    - given: eccentricity = eccentricity / 3
    - given: mean, eccentricity = np.array([np.pi, 0.001, 6.28, 4.0]), np.array([0.8, 0.0, 0.6, 0.999])
  equivalent_mutants:
    - mutant: "angle - eccentricity * np.sin(angle) - mean -> mean - (angle - eccentricity * np.sin(angle))"
      reason: A function and its negative have the same root.
    - mutant: "2 * np.pi -> 3 * np.pi"
      reason: The function only rises, so wider bounds hold the same root.

- id: scipy-true-rates-of-loans
  environment: scipy
  api: scipy.optimize.elementwise.find_root
  difficulty: medium
  release: "1.15.0"
  release_date: 2025-01-03
  description: >-
    Loan i pays out `principal[i]` less `fee[i]`, and is repaid by `months[i]` payments of `payment[i]`, the first after
    one month. Its monthly rate is the one at which the payments' present value equals the payout. Find all the rates,
    between 1e-9 and 0.2, with one call to a SciPy solver that keeps each within bounds and treats the loans
    independently, with no loop. Store in `result` the array of yearly rates, compounded monthly, with NaN for a loan
    that has no monthly rate in that range.
  context: |
    import numpy as np
    import scipy
    principal, fee = np.array([1000.0, 5000.0, 300.0]), np.array([20.0, 0.0, 10.0])
    payment, months = np.array([90.0, 150.0, 200.0]), np.array([12, 36, 3])
  reference: |
    from scipy.optimize import elementwise

    def surplus(rate, payout, payment, months):
        return payment * (1 - (1 + rate) ** -months) / rate - payout

    found = elementwise.find_root(surplus, (1e-9, 0.2), args=(principal - fee, payment, months))
    result = (1 + found.x) ** 12 - 1
  observe: result
  tolerance: 0.00001
  scenarios:
    - given: payment = np.array([70.0, 400.0, 105.0])
    - given: fee = principal / 10
    - given: |
        principal, fee = np.array([100.0, 100.0, 100.0, 9000.0, 100.0]), np.array([0.0, 0.0, 4.0, 0.0, 0.0])
        payment, months = np.array([121.0, 119.0, 100.0, 25.5, 49.0]), np.array([1, 1, 1, 360, 2])
    - given: |
        # The monthly rates are about 1.5e-9 and 0.5e-9.
        principal, fee = np.array([2999.99325, 2999.99775]), np.zeros(2)
        payment, months = np.ones(2), np.array([3000, 3000])
      observe: np.isnan(result)
  equivalent_mutants:
    - mutant: "payment * (1 - (1 + rate) ** (-months)) / rate - payout -> payout - payment * (1 - (1 + rate) ** (-months)) / rate"
      reason: A function and its negative have the same root.

- id: scipy-implied-volatility-grid
  environment: scipy
  api: scipy.optimize.elementwise.find_root
  difficulty: hard
  release: "1.15.0"
  release_date: 2025-01-03
  description: >-
    Define `implied(prices, strikes, years, spot, is_call)`. `prices` has a row for each expiry in `years` and a column
    for each of `strikes`, and `is_call` says for each column whether it quotes calls or puts. With no interest, a call
    at volatility v is worth `spot * N(d) - strike * N(d - s)`, where `s = v * sqrt(years)`, `d = log(spot / strike) / s
    + s / 2` and N is the standard normal distribution function. A put is worth the call plus `strike - spot`. Find the
    volatilities between 0.01 and 3 that give the prices, with one call to a SciPy solver that keeps each within bounds
    and treats them independently. Return a tuple of their array, with NaN where there is none, and a list with each
    row's strike of lowest volatility, or None if the row has only NaN.
  context: |
    import numpy as np
    import scipy
    prices = np.array([[1.5, 4.0, 0.9], [5.0, 9.0, 6.5]])
    strikes, years = np.array([90.0, 100.0, 115.0]), np.array([0.25, 1.0])
    is_call = np.array([False, True, True])
  reference: |
    from scipy.optimize import elementwise
    from scipy.special import ndtr

    def implied(prices, strikes, years, spot, is_call):
        def excess(volatility, price, strike, years):
            spread = volatility * np.sqrt(years)
            d = np.log(spot / strike) / spread + spread / 2
            return spot * ndtr(d) - strike * ndtr(d - spread) - price

        calls = np.where(is_call, prices, prices - strikes + spot)
        grid = elementwise.find_root(excess, (0.01, 3.0), args=(calls, strikes, years[:, None])).x
        return grid, [None if np.isnan(row).all() else float(strikes[np.nanargmin(row)]) for row in grid]
  observe: implied(prices, strikes, years, 100.0, is_call)
  tolerance: 0.00001
  scenarios:
    - given: prices, is_call = np.array([[2.0, 99.0, 3.0], [14.0, 0.1, 17.0]]), np.array([True, True, False])
    - observe: implied(prices, strikes, years, 105.0, is_call)
    - given: |
        strikes, years, is_call = np.array([120.0, 100.0]), np.array([1.0, 1.0, 1.0, 4.0]), np.array([False, True])
        prices = np.array([[25.0, 0.6], [19.0, 95.0], [103.0, 0.2], [30.0, 40.0]])
  equivalent_mutants:
    - mutant: "spot * ndtr(d) - strike * ndtr(d - spread) - price -> price - (spot * ndtr(d) - strike * ndtr(d - spread))"
      reason: A function and its negative have the same root.
