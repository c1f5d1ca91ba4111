- id: frames
  environment: numpy
  api: numpy.unstack
  difficulty: easy
  description: Store the frames of `film`, which lie along its last axis, in `result`.
  context: |
    import numpy as np
    film = np.arange(24).reshape(2, 3, 4)
  reference: result = np.unstack(film, axis=-1)
  observe: result
  scenarios:
    - given: film = np.linspace(0, 1, 18).reshape(3, 3, 2)
    - given: film = np.arange(5).reshape(1, 1, 5)

- id: offsets
  environment: numpy
  api: numpy.cumulative_sum
  difficulty: medium
  description: Define `offsets(lengths)`, the position where each piece starts, followed by the total length.
  context: |
    import numpy as np
    lengths = np.array([4, 1, 7, 2])
  reference: |
    def offsets(lengths):
        return np.cumulative_sum(lengths, include_initial=True)
  observe: offsets(lengths)
  scenarios:
    - given: lengths = np.arange(30)
    - given: lengths = np.array([9])

- id: upper-quartile
  environment: scipy.stats
  api: scipy.stats.quantile_test
  difficulty: easy
  description: Store in `result` the p-value for the upper quartile of `waits` being 6.
  context: |
    import numpy as np
    from scipy import stats
    waits = np.array([1.0, 2.5, 3.0, 5.0, 6.5, 7.0, 8.0, 9.5])
  reference: result = stats.quantile_test(waits, q=6, p=0.75).pvalue
  observe: result
  scenarios:
    - given: waits = np.arange(20.0) / 2 + 0.1
    - given: waits = np.geomspace(1, 40, 12)

- id: spread
  environment: scipy.stats
  api: scipy.stats.lmoment
  difficulty: medium
  description: Define `spread(table)`, the second L-moment of each row.
  context: |
    import numpy as np
    from scipy import stats
    table = np.array([[1.0, 4.0, 2.0, 9.0], [3.0, 3.5, 8.0, 0.0], [5.0, 6.0, 1.0, 1.5]])
  reference: |
    def spread(table):
        return stats.lmoment(table, order=2, axis=1)
  observe: spread(table)
  scenarios:
    - given: table = np.arange(20.0).reshape(4, 5) ** 2
    - given: table = np.geomspace(1, 90, 12).reshape(2, 6)

- id: grades
  environment: pandas
  api: pandas.Series.case_when
  difficulty: medium
  description: Store `marks` in `result`, with those above 90 cut to 90 and those below 40 raised by 5.
  context: |
    import pandas as pd
    marks = pd.Series([95.0, 35.0, 60.0, 91.0], name="mark")
  reference: result = marks.case_when([(marks > 90, 90.0), (marks < 40, marks + 5)])
  observe: result
  scenarios:
    - given: marks = pd.Series([10.0, 100.0], index=[4, 2], name="mark")
    - given: marks = pd.Series([40.0, 90.0, 39.0, 99.0, 70.0])

- id: variety
  environment: pandas
  api: pandas.api.typing.Rolling.nunique
  difficulty: easy
  description: Store in `result` the number of distinct values in each full window of three `codes`.
  context: |
    import pandas as pd
    codes = pd.Series([7, 7, 2, 3, 3, 3])
  reference: result = codes.rolling(3).nunique()
  observe: result
  scenarios:
    - given: codes = pd.Series([4, 4, 4, 5])
    - given: codes = pd.Series([1, 2, 3, 1, 1, 2, 2])
