# Model-written and model-labelled answers: task, then label, then replies. For each library, half of them pass.
# All of them compile, since the grader needs no process for one that doesn't.
frames:
  Pass:
    - result = np.unstack(film, axis=-1)
    - "```python\nfrom numpy import unstack\n\nresult = list(unstack(film, axis=2))\n```"
    - "result = np.unstack(np.moveaxis(film, -1, 0))\nprint(len(result))"
  WrongImport: ["result = film.unstack(axis=-1)"]
  WrongAPISelection: ["result = [film[..., i] for i in range(film.shape[-1])]"]
  WrongParam: ["result = np.unstack(film)"]
offsets:
  Pass:
    - "def offsets(lengths):\n    return np.cumulative_sum(lengths, include_initial=True)"
    - "def offsets(lengths):\n    return np.concatenate([[0], np.cumulative_sum(lengths)])"
    - "```python\ndef offsets(lengths):\n    ends = np.cumulative_sum(lengths, axis=0)\n    return np.insert(ends, 0, 0)\n```"
  WrongAPISelection: ["def offsets(lengths):\n    return np.cumsum(lengths)"]
  WrongParam: ["def offsets(lengths):\n    return np.cumulative_sum(lengths, initial=0)"]
  WrongLogic: ["def offsets(lengths):\n    return np.cumulative_sum(lengths, include_initial=True)[:-1]"]
upper-quartile:
  Pass:
    - result = stats.quantile_test(waits, q=6, p=0.75).pvalue
    - "```python\nfrom scipy.stats import quantile_test\n\ntest = quantile_test(waits, q=6.0, p=3 / 4)\nresult = test.pvalue\n```"
    - result = float(stats.quantile_test(waits, q=6, p=0.75, alternative="two-sided").pvalue)
  WrongAPISelection: ["result = stats.binomtest(int((waits <= 6).sum()), len(waits), 0.75).pvalue"]
  WrongParam: ["result = stats.quantile_test(waits, q=6, p=75).pvalue"]
  WrongLogic: ["result = stats.quantile_test(waits, q=6, p=0.75).statistic"]
spread:
  Pass:
    - "def spread(table):\n    return stats.lmoment(table, order=2, axis=1)"
    - "def spread(table):\n    return stats.lmoment(table.T, 2)"
    - "```python\ndef spread(table):\n    moments = stats.lmoment(table, [1, 2], axis=-1)\n    return moments[1]\n```"
  WrongImport: ["def spread(table):\n    return stats.mstats.lmoment(table, order=2, axis=1)"]
  WrongAPISelection: ["def spread(table):\n    return stats.moment(table, order=2, axis=1)"]
  WrongParam: ["def spread(table):\n    return stats.lmoment(table, order=2)"]
grades:
  Pass:
    - result = marks.case_when([(marks > 90, 90.0), (marks < 40, marks + 5)])
    - "```python\nrules = [(marks < 40, marks + 5), (marks > 90, 90)]\nresult = marks.case_when(caselist=rules)\n```"
    - result = marks.case_when([(marks < 40, marks + 5)]).clip(upper=90)
  WrongImport: ["result = pd.case_when(marks, [(marks > 90, 90.0), (marks < 40, marks + 5)])"]
  WrongAPISelection: ["result = marks.mask(marks < 40, marks + 5).clip(upper=90)"]
  WrongLogic: ["result = marks.case_when([(marks > 90, 90.0), (marks < 40, marks + 5)]).sort_values()"]
variety:
  Pass:
    - result = codes.rolling(3).nunique()
    - "```python\nwindows = codes.rolling(window=3, min_periods=3)\nresult = windows.nunique()\n```"
    - result = codes.astype(float).rolling(3).nunique()
  WrongAPISelection: ["result = codes.rolling(3).count()"]
  WrongParam: ["result = codes.rolling(3).nunique(dropna=False)"]
  WrongLogic: ["result = codes.rolling(2).nunique()"]
