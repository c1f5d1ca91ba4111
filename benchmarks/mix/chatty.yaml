# Model-written and model-labelled answers as a chat model gives them: with prose, imports, helpers, prints and
# self-checks. Task, then label, then replies. For each library, half of them pass.
frames:
  Pass:
    - |
      NumPy can split an array along any axis in one call:

      ```python
      import numpy as np

      film = np.arange(24).reshape(2, 3, 4)  # height, width, time

      result = np.unstack(film, axis=-1)
      print(f"{len(result)} frames of shape {result[0].shape}")
      assert len(result) == 4
      ```
    - |
      ```python
      from typing import Sequence

      import numpy as np


      def split_frames(clip: np.ndarray) -> Sequence[np.ndarray]:
          """Return one view for each position on the last axis."""
          if clip.ndim == 0:
              raise ValueError("a film needs at least one axis")
          return np.unstack(clip, axis=clip.ndim - 1)


      result = split_frames(film)
      for number, frame in enumerate(result):
          print(number, frame.mean())
      ```

      The frames are views, so nothing is copied.
    - |
      Older releases lack the function, so this falls back on moving the axis.

      ```python
      import numpy as np

      splitter = getattr(np, "unstack", None)
      if splitter is not None:
          result = splitter(film, axis=-1)
      else:
          result = tuple(np.moveaxis(film, -1, 0))
      print(type(result), len(result))
      ```
  WrongImport:
    - |
      ```python
      import numpy as np
      from numpy.lib.stride_tricks import unstack


      def frames_of(clip):
          return list(unstack(clip, axis=-1))


      result = frames_of(film)
      print(result[0])
      ```
  WrongAPISelection:
    - |
      Cut the last axis into pieces, and drop it from each:

      ```python
      import numpy as np


      def frames_of(clip):
          frames = []
          for piece in np.split(clip, clip.shape[-1], axis=-1):
              frames.append(piece.squeeze(-1))
          return frames


      result = frames_of(film)
      print([frame.shape for frame in result])
      ```
  WrongParam:
    - |
      ```python
      import numpy as np

      TIME_AXIS = 1

      result = np.unstack(film, axis=TIME_AXIS)
      print("Number of frames:", len(result))
      ```

      Output:

      ```
      Number of frames: 4
      ```
offsets:
  Pass:
    - |
      ```python
      import numpy as np
      from numpy.typing import ArrayLike


      def _as_counts(values: ArrayLike) -> np.ndarray:
          counts = np.asarray(values)
          if (counts < 0).any():
              raise ValueError("lengths can't be negative")
          return counts


      def offsets(lengths: ArrayLike) -> np.ndarray:
          """Where each piece starts, and then the total."""
          return np.cumulative_sum(_as_counts(lengths), include_initial=True)


      if __name__ == "__main__":
          print(offsets([3, 3, 1]))
          assert offsets([5]).tolist() == [0, 5]
      ```
    - |
      A running total with a zero in front gives exactly these positions.

      ```python
      import numpy as np


      def offsets(lengths):
          starts = np.zeros(len(lengths) + 1, dtype=int)
          starts[1:] = np.cumulative_sum(lengths)
          return starts
      ```

      For example:

      ```python
      >>> offsets(np.array([2, 2]))
      array([0, 2, 4])
      ```
    - |
      ```python
      import logging

      import numpy as np

      logger = logging.getLogger(__name__)


      def offsets(lengths):
          positions = np.cumulative_sum(lengths, include_initial=True)
          logger.debug("%d pieces, %d items in all", len(lengths), positions[-1])
          return positions


      print(offsets(lengths))
      ```
  WrongAPISelection:
    - |
      The standard library has this built in:

      ```python
      from itertools import accumulate

      import numpy as np


      def offsets(lengths):
          return np.array(list(accumulate(lengths, initial=0)))


      np.testing.assert_array_equal(offsets(lengths), [0, 4, 5, 12, 14])
      print("All checks passed")
      ```
  WrongParam:
    - |
      ```python
      import numpy as np


      def offsets(lengths: np.ndarray) -> np.ndarray:
          # The leading zero is the start of the first piece.
          return np.cumulative_sum(lengths, prepend=0)
      ```

      And a test:

      ```python
      import unittest


      class OffsetsTest(unittest.TestCase):
          def test_one_piece(self):
              self.assertEqual(list(offsets(np.array([3]))), [0, 3])


      unittest.main()
      ```
  WrongLogic:
    - |
      ```python
      from dataclasses import dataclass

      import numpy as np


      @dataclass
      class Layout:
          starts: np.ndarray
          total: int


      def lay_out(lengths) -> Layout:
          edges = np.cumulative_sum(lengths, include_initial=True)
          return Layout(edges[:-1], int(edges[-1]))


      def offsets(lengths):
          return lay_out(lengths).starts


      print(lay_out(lengths))
      ```
upper-quartile:
  Pass:
    - |
      This calls for a test of a quantile, with the hypothesised value 6 at probability 0.75.

      ```python
      import numpy as np
      from scipy import stats

      waits = np.array([1.0, 2.5, 3.0, 5.0, 6.5, 7.0, 8.0, 9.5])

      outcome = stats.quantile_test(waits, q=6, p=0.75)
      result = outcome.pvalue
      print(f"statistic = {outcome.statistic}, p = {result:.4f}")
      assert 0 <= result <= 1
      ```
    - |
      ```python
      import math
      from functools import partial

      from scipy.stats import quantile_test

      upper_quartile_test = partial(quantile_test, p=0.75)


      def p_value(sample, claimed: float) -> float:
          value = float(upper_quartile_test(sample, q=claimed).pvalue)
          if math.isnan(value):
              raise ValueError("the sample has gaps")
          return value


      result = p_value(waits, 6)
      print("Reject" if result < 0.05 else "Keep", "the hypothesis")
      ```
    - |
      ```python
      import warnings

      import numpy as np
      import scipy.stats as st


      def clean(sample):
          sample = np.asarray(sample, dtype=float)
          return sample[np.isfinite(sample)]


      with warnings.catch_warnings():
          warnings.simplefilter("ignore")
          result = st.quantile_test(clean(waits), q=6.0, p=0.75).pvalue

      print(result)
      ```
  WrongAPISelection:
    - |
      Under the hypothesis, the number of waits up to 6 is binomial.

      ```python
      from scipy.stats import binomtest


      def count_up_to(sample, limit):
          return sum(1 for wait in sample if wait <= limit)


      below = count_up_to(waits, 6)
      result = binomtest(below, len(waits), 0.75).pvalue
      print(below, "of", len(waits), "->", result)
      ```
  WrongParam:
    - |
      First run the test:

      ```python
      from scipy import stats

      outcome = stats.quantile_test(waits, q=6, p=0.25)
      ```

      Then read off its p-value:

      ```python
      result = outcome.pvalue
      print(round(result, 3))
      ```
  WrongLogic:
    - |
      ```python
      from typing import NamedTuple

      from scipy import stats


      class Finding(NamedTuple):
          p_value: float
          significant: bool


      def examine(sample) -> Finding:
          both_sides = 2 * stats.quantile_test(sample, q=6, p=0.75).pvalue
          return Finding(both_sides, both_sides < 0.05)


      result = examine(waits).p_value
      print(examine(waits))
      ```
spread:
  Pass:
    - |
      ```python
      import numpy as np
      from scipy import stats


      def spread(table: np.ndarray) -> np.ndarray:
          """The L-scale of each row.

          It is half the mean distance between two of the row's values.
          """
          rows = np.atleast_2d(np.asarray(table, dtype=float))
          return stats.lmoment(rows, order=2, axis=1)
      ```

      Usage:

      ```python
      sample = np.array([[1.0, 2.0, 3.0], [4.0, 4.0, 4.0]])
      print(spread(sample))
      assert np.isclose(spread(sample)[1], 0)
      ```
    - |
      ```python
      import numpy as np

      try:
          from scipy.stats import lmoment
      except ImportError as error:
          raise RuntimeError("this needs SciPy 1.15 or later") from error


      def _l_scale(row):
          return float(lmoment(row, order=2))


      def spread(table):
          scales = []
          for row in table:
              scales.append(_l_scale(row))
          return np.array(scales)


      print(spread(table))
      ```
    - |
      ```python
      import sys

      from scipy import stats


      def spread(table):
          if table.shape[1] < 2:
              print("each row needs two values", file=sys.stderr)
          return stats.lmoment(table, order=2, axis=-1)


      def main():
          for number, value in enumerate(spread(table), start=1):
              print(f"row {number}: {value:.3f}")


      if __name__ == "__main__":
          main()
      ```
  WrongImport:
    - |
      L-moments are among the masked statistics:

      ```python
      import numpy as np
      from scipy.stats.mstats import lmoment


      def spread(table):
          return np.asarray(lmoment(table, order=2, axis=1))


      print(spread(table))
      ```
  WrongAPISelection:
    - |
      The second L-moment is half of Gini's mean difference.

      ```python
      from itertools import combinations
      from statistics import fmean

      import numpy as np


      def half_mean_difference(row):
          return fmean(abs(a - b) for a, b in combinations(row, 2)) / 2


      def spread(table):
          return np.array([half_mean_difference(row) for row in table])


      assert spread(table).shape == (3,)
      print(spread(table))
      ```
  WrongParam:
    - |
      ```python
      from scipy import stats

      ORDER = 2  # L-scale


      def spread(table):
          """One value for each row."""
          return stats.lmoment(table, order=ORDER, axis=0)


      if __name__ == "__main__":
          print("L-scales:", spread(table))
      ```
grades:
  Pass:
    - |
      Each rule is a pair of a condition and its replacement.

      ```python
      import pandas as pd

      marks = pd.Series([95.0, 35.0, 60.0, 91.0], name="mark")

      result = marks.case_when([(marks > 90, 90.0), (marks < 40, marks + 5)])
      print(result)
      assert result.tolist() == [90.0, 40.0, 60.0, 90.0]
      ```
    - |
      ```python
      from dataclasses import dataclass

      import pandas as pd


      @dataclass(frozen=True)
      class Policy:
          ceiling: float = 90.0
          pass_mark: float = 40.0
          bonus: float = 5.0

          def apply(self, scores: pd.Series) -> pd.Series:
              too_high, too_low = scores > self.ceiling, scores < self.pass_mark
              return scores.case_when([(too_high, self.ceiling), (too_low, scores + self.bonus)])


      result = Policy().apply(marks)
      print(pd.DataFrame({"before": marks, "after": result}))
      ```
    - |
      ```python
      import pandas as pd


      def moderate(scores):
          rules = []
          rules.append((scores.gt(90), 90.0))
          rules.append((scores.lt(40), scores + 5))
          return scores.case_when(rules)


      result = moderate(marks)
      print(result.to_string())
      ```

      Marks from 40 to 90 match no rule, and stay as they are.
  WrongImport:
    - |
      ```python
      import pandas as pd
      from pandas import case_when


      def moderate(scores: pd.Series) -> pd.Series:
          return case_when(scores, [(scores > 90, 90.0), (scores < 40, scores + 5)])


      result = moderate(marks)
      print(result)
      ```
  WrongAPISelection:
    - |
      ```python
      import numpy as np
      import pandas as pd


      def moderate(scores):
          values = np.select([scores > 90, scores < 40], [90.0, scores + 5], default=scores)
          return pd.Series(values, index=scores.index, name=scores.name)


      result = moderate(marks)
      pd.testing.assert_index_equal(result.index, marks.index)
      print(result.describe())
      ```
  WrongLogic:
    - |
      Apply the rules:

      ```python
      import pandas as pd

      adjusted = marks.case_when([(marks > 90, 90.0), (marks < 40, marks + 5)])
      ```

      Then tidy up:

      ```python
      result = adjusted.copy()
      result.name = "adjusted"
      print(result)
      ```
variety:
  Pass:
    - |
      ```python
      import pandas as pd

      WINDOW = 3


      def distinct_per_window(values: pd.Series, size: int = WINDOW) -> pd.Series:
          """NaN until a window is full."""
          return values.rolling(window=size).nunique()


      result = distinct_per_window(codes)
      print(result.tolist())  # [nan, nan, 2.0, 3.0, 2.0, 1.0]
      assert result.dropna().between(1, WINDOW).all()
      ```
    - |
      Recent releases count distinct values natively. Older ones need `apply`.

      ```python
      import pandas as pd


      def count_distinct(window):
          return len(set(window))


      windows = codes.rolling(3)
      if hasattr(windows, "nunique"):
          result = windows.nunique()
      else:
          result = windows.apply(count_distinct, raw=True)
      print(f"pandas {pd.__version__}:", result.tolist())
      ```
    - |
      ```python
      import time

      import pandas as pd


      def variety(values, size):
          return values.rolling(size, min_periods=size).nunique()


      started = time.perf_counter()
      result = variety(codes, 3)
      print(f"{len(result)} windows in {time.perf_counter() - started:.4f} s")
      ```
  WrongAPISelection:
    - |
      ```python
      from collections import Counter

      import pandas as pd


      def kinds_in(window) -> int:
          return len(Counter(window))


      result = codes.rolling(3).apply(kinds_in, raw=True)
      print(result)
      ```

      This prints NaN for the first two positions, whose windows aren't full.
  WrongParam:
    - |
      ```python
      import pandas as pd

      codes = pd.Series([7, 7, 2, 3, 3, 3])


      def variety(values):
          # Missing codes shouldn't count as a value.
          return values.rolling(3).nunique(skipna=True)


      result = variety(codes)
      print(result)
      ```
  WrongLogic:
    - |
      ```python
      from pprint import pprint

      import pandas as pd


      def variety(values: pd.Series) -> pd.Series:
          counts = values.rolling(3).nunique()
          return counts.fillna(0).astype(int)


      result = variety(codes)
      pprint(result.to_dict())
      ```
