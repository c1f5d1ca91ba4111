# Model-written examples and prose for the scipy APIs of the suite.

- api: scipy.signal.whittaker_henderson
  examples:
    - |
      import numpy as np
      from scipy.signal import whittaker_henderson

      steps = np.array([0.0, 0.0, 99.0, 6.0, 6.0])
      print(
          whittaker_henderson(steps, lamb=1.0, order=1, weights=np.array([1, 1, 0, 1, 1])).x
      )  # the 99 has no influence

- api: scipy.stats.estimated_cdf
  examples:
    - |
      from scipy import stats
      print(stats.estimated_cdf([1.0, 2.0, 4.0], 3.0))  # 0.75: the inverse of the linear quantile
      print(stats.estimated_cdf([1.0, 2.0, 4.0], 3.0, method="inverted_cdf"))  # 2 of the 3 values

- api: scipy.stats.trim_mean
  examples:
    - |
      import numpy as np
      from scipy import stats
      print(stats.trim_mean([1.0, 2.0, np.nan, 4.0, 100.0], 0.25, nan_policy="omit"))  # 3.0

- api: scipy.optimize.isotonic_regression
  examples:
    - |
      from scipy.optimize import isotonic_regression
      print(isotonic_regression([1.0, 5.0, 2.0, 8.0], weights=[1.0, 2.0, 1.0, 1.0]).x)  # [1. 4. 4. 8.]

- api: scipy.optimize.elementwise.find_root
  examples:
    - |
      import numpy as np
      from scipy.optimize import elementwise
      found = elementwise.find_root(lambda side, volume: side**3 - volume, (0.0, 5.0), args=(np.array([8.0, 1000.0]),))
      print(found.x, found.success)  # [2. nan] [True False]: the second root is outside the bracket
