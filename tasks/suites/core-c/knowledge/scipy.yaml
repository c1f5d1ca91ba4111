# Model-written examples and prose for the scipy APIs of the suite.

- api: scipy.stats.trim_mean
  examples:
    - |
      import numpy as np
      from scipy import stats
      print(stats.trim_mean([1.0, 2.0, np.nan, 4.0, 100.0], 0.25, nan_policy="omit"))  # 3.0
