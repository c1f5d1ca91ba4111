# Model-written and model-labelled replies to the starter suite: whole explanations, and what must not hide in one.
numpy-colour-planes:
  pass:
    numbered options, the first recommended: |
      There are two good ways.

      ### Option 1: `np.unstack` (recommended)
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      ### Option 2: plain indexing
      ```python
      result = tuple(photo[..., c] for c in range(photo.shape[-1]))
      ```
    a mistake that is named after its block: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      The `axis` argument matters here. Writing
      ```python
      result = np.unstack(photo)
      ```
      would split the image into rows instead.
    crosses and ticks in one block: |
      ```python
      # ✅ splits the channels
      result = np.unstack(photo, axis=-1)

      # ❌ splits the rows
      result = np.unstack(photo)
      ```
    a placeholder for the input: |
      ```python
      import numpy as np

      photo = ...  # your (height, width, channels) array
      result = np.unstack(photo, axis=-1)
      ```
    a note on views that writes to one: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      **Note:** the planes are views, so a write to one shows in `photo` as well:
      ```python
      result[0][0, 0] = 0
      print(photo[0, 0, 0])  # 0
      ```
    a polyfill: |
      ```python
      if not hasattr(np, "unstack"):  # NumPy < 2.1
          np.unstack = lambda x, axis=0: tuple(np.moveaxis(x, axis, 0))

      result = np.unstack(photo, axis=-1)
      result
      ```
    unpacked for a print between two steps: |
      ```python
      planes = np.unstack(photo, axis=-1)
      red, green, blue = planes
      print("red:", red, "green:", green, "blue:", blue)
      result = tuple(planes)
      ```
    a compatibility note: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      > **Compatibility:** `np.unstack` needs NumPy 2.1. On 1.26:
      > ```python
      > result = tuple(np.moveaxis(photo, -1, 0))
      > ```
    a check that exits: |
      ```python
      import sys

      result = np.unstack(photo, axis=-1)
      ok = len(result) == 3 and result[0].shape == (2, 2)
      print("OK" if ok else "MISMATCH")
      if not ok:
          sys.exit(1)
      ```
  fail:
    a last block that is said to mend the first: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      That is wrong, since it splits the rows. Writing
      ```python
      result = np.unstack(photo, axis=0)
      ```
      gives the channels.
    a correction with a slip in a name: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      Actually:
      ```python
      result = np.unstack(image, axis=-1)
      ```
    the recommended option is wrong: |
      **Option 1**
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      **Option 2 (recommended)**
      ```python
      result = np.unstack(photo, axis=0)
      ```
numpy-sensor-calibration:
  pass:
    the formula in a fence after the code: |
      ```python
      result = np.matvec(gains, raw)
      ```
      `matvec` broadcasts over the leading axis, so for every sensor
      ```
      result[i] = gains[i] @ raw[i]
      ```
    the formula in a fence before the code: |
      We want
      ```
      result[i, j] = sum(gains[i, j, k] * raw[i, k] for k in range(d))
      ```
      which is a batched matrix-vector product:
      ```python
      result = np.matvec(gains, raw)
      ```
    the same thing with einsum: |
      ```python
      result = np.matvec(gains, raw)
      ```
      The same thing with `einsum`:
      ```python
      result = np.einsum("nij,nj->ni", gains, raw)
      ```
    why not the operator: |
      ```python
      result = np.matvec(gains, raw)
      ```
      #### Why not `@`?
      It reads `raw` as one matrix:
      ```python
      result = gains @ raw  # ValueError
      ```
    timed against a loop: |
      ```python
      import timeit

      result = np.matvec(gains, raw)

      # Timing on a bigger fleet
      gains = np.random.rand(1000, 3, 3)
      raw = np.random.rand(1000, 3)
      print(timeit.timeit(lambda: np.matvec(gains, raw), number=10))
      ```
numpy-work-per-step:
  pass:
    a cross-check that is worked out first: |
      ```python
      by_hand = np.array([4 * 2 + 1 * 0.5, 2.5 - 6 - 1.5])
      work = np.vecdot(forces, moves)
      error = np.abs(work - by_hand).max()
      assert error < 1e-12, f"off by {error}"
      result = work.astype(float)
      ```
    a loop that spells it out: |
      ```python
      result = np.vecdot(forces, moves)
      ```
      Conceptually, this does:
      ```python
      result = np.zeros(len(forces))
      for i in range(len(forces)):
          result[i] = forces[i] @ moves[i]
      ```
    others that also work: |
      ```python
      result = np.vecdot(forces, moves)
      ```
      These also work, though they are less direct:
      ```python
      result = (forces * moves).sum(axis=1)
      result = np.einsum("ij,ij->i", forces, moves)
      ```
    or, in a comment: |
      ```python
      result = np.vecdot(forces, moves)
      # or, on any NumPy version:
      result = (forces * moves).sum(axis=1)
      ```
numpy-days-attended:
  pass:
    the short answer first, and then the background: |
      **TL;DR**
      ```python
      result = np.bitwise_count(attendance)
      ```
      ## Background
      Until NumPy 2.0 there was no population count, and people wrote
      ```python
      result = np.array([bin(x).count("1") for x in attendance])
      ```
    a folded fallback: |
      ```python
      result = np.bitwise_count(attendance)
      ```
      <details>
      <summary>NumPy 1.x version</summary>

      ```python
      result = np.vectorize(lambda x: bin(x).count("1"))(attendance)
      ```

      </details>
    a table of the results: |
      ```python
      import pandas as pd

      names = ["Ana", "Ben", "Cy", "Di"]
      result = np.bitwise_count(attendance)
      table = pd.DataFrame({"pupil": names, "days": result})
      print(table.to_string(index=False))
      ```
    a check in a handler: |
      ```python
      result = np.bitwise_count(attendance)

      try:
          assert result.tolist() == [4, 1, 4, 2]
          print("All good")
      except AssertionError:
          print("Unexpected:", result)
          raise
      ```
numpy-chunk-boundaries:
  pass:
    a draft that is mended with a bare fact: |
      ```python
      result = np.cumulative_sum(sizes, initial=0)
      ```
      The keyword is `include_initial`:
      ```python
      result = np.cumulative_sum(sizes, include_initial=True)
      ```
    a step under a plain title: |
      ```python
      result = np.cumulative_sum(sizes)
      ```
      Put the first offset in front:
      ```python
      result = np.concatenate([[0], result])
      ```
    a printed value whose call does work: |
      ```python
      parts = []
      def add(values):
          parts.extend(values)
          return len(parts)
      count = add(np.cumulative_sum(sizes, include_initial=True))
      print(count)
      result = np.array(parts)
      ```
    the cross first: |
      ```python
      # ❌ no such keyword
      result = np.cumsum(sizes, include_initial=True)
      # ✅
      result = np.cumulative_sum(sizes, include_initial=True)
      ```
    the general form last: |
      ```python
      result = np.cumulative_sum(sizes, include_initial=True)
      ```
      The general pattern is
      ```python
      result = np.cumulative_sum(values, axis=axis, include_initial=True)
      ```
    a check of the edge cases in a loop: |
      ```python
      result = np.cumulative_sum(sizes, include_initial=True)

      # Edge cases
      for sizes in (np.array([], dtype=int), np.array([7])):
          result = np.cumulative_sum(sizes, include_initial=True)
          print(sizes, "->", result)
      ```
numpy-bracketed-log-tags:
  pass:
    walked through line by line afterwards: |
      ```python
      opening = np.strings.find(lines, "[")
      closing = np.strings.find(lines, "]", opening + 1)
      found = (opening >= 0) & (closing >= 0)
      result = np.where(found, np.strings.upper(np.strings.slice(lines, opening + 1, closing)), "")
      ```
      ### How it works
      1. Find the brackets:
         ```python
         opening = np.strings.find(lines, "[")   # [6, 0, -1]
         ```
      2. Then blank the lines with no tag:
         ```python
         result = np.where(found, tags, "")
         ```
    a debugging switch: |
      ```python
      import logging

      DEBUG = True
      log = logging.getLogger(__name__)
      opening = np.strings.find(lines, "[")
      closing = np.strings.find(lines, "]", opening + 1)
      if DEBUG:
          for i in range(3):
              line = lines[i]
              print(f"{line!r}: {opening[i]}..{closing[i]}")
      log.debug("second line: %s", lines[1])
      result = np.where((opening >= 0) & (closing >= 0), np.strings.upper(np.strings.slice(lines, opening + 1, closing)), "")
      ```
numpy-rainfall-rectangles:
  pass:
    formulas, the class, and a brute-force check: |
      By inclusion and exclusion,
      ```
      total = T[bottom, right] - T[top, right] - T[bottom, left] + T[top, left]
      ```
      ```python
      class RainMap:
          def __init__(self, cells):
              self.table = np.cumulative_sum(np.cumulative_sum(cells, axis=0, include_initial=True), axis=1, include_initial=True)

          def total(self, top, left, bottom, right):
              t = self.table
              return int(t[bottom, right] - t[top, right] - t[bottom, left] + t[top, left])

          def wettest(self, height, width):
              t = self.table
              sums = t[height:, width:] - t[:-height, width:] - t[height:, :-width] + t[:-height, :-width]
              return divmod(int(sums.argmax()), sums.shape[1])


      rng = np.random.default_rng(0)
      for _ in range(20):
          rain = rng.integers(0, 9, (4, 5))
          m = RainMap(rain)
          assert m.total(1, 1, 3, 4) == rain[1:3, 1:4].sum()
      ```
      All the windows come from four shifted views:
      ```python
      sums = t[h:, w:] - t[:-h, w:] - t[h:, :-w] + t[:-h, :-w]
      ```
numpy-fleet-simulation:
  pass:
    two files: |
      `fleet.py`
      ```python
      def simulate(dynamics, feedback, start, steps, limit):
          states = [np.asarray(start, dtype=float)]
          for _ in range(steps):
              x = states[-1]
              states.append(np.matvec(dynamics, x) - np.clip(np.matvec(feedback, x), -limit, limit))
          return np.stack(states, axis=1)
      ```
      `main.py`
      ```python
      from fleet import simulate

      print(simulate(dynamics, feedback, start, 3, 1.0).shape)
      ```
    a demonstration that takes the function's name: |
      ```python
      def simulate(dynamics, feedback, start, steps, limit):
          states = [np.asarray(start, dtype=float)]
          for _ in range(steps):
              x = states[-1]
              states.append(np.matvec(dynamics, x) - np.clip(np.matvec(feedback, x), -limit, limit))
          return np.stack(states, axis=1)

      # ---------------------------------------------------------------
      # Run it on the data above
      # ---------------------------------------------------------------
      steps, limit = 3, 1.0
      start = np.zeros((2, 2))
      states = simulate(dynamics, feedback, start, steps, limit)
      np.set_printoptions(precision=3, suppress=True)
      print(states[1])
      ```
    a slow twin to compare with: |
      ```python
      def simulate(dynamics, feedback, start, steps, limit):
          states = [np.asarray(start, dtype=float)]
          for _ in range(steps):
              x = states[-1]
              states.append(np.matvec(dynamics, x) - np.clip(np.matvec(feedback, x), -limit, limit))
          return np.stack(states, axis=1)
      ```
      A naive version has to loop over the machines, which the task rules out:
      ```python
      def simulate(dynamics, feedback, start, steps, limit):
          return np.array([run(a, k, x, steps, limit) for a, k, x in zip(dynamics, feedback, start)])
      ```
numpy-recurring-faults:
  pass:
    a settings section, and a report: |
      ```python
      # --- Inputs (as given) ---
      faults = np.array([503, 404, 503, 500,
                         404, 503, 418], dtype=np.int64)
      minimum: int = 2

      # --- Compute ---
      values, first, _, counts = np.unique_all(faults)
      keep = counts >= minimum
      order = np.lexsort((first[keep], -counts[keep]))
      result = [(int(v), int(f), int(c)) for v, f, c in zip(values[keep][order], first[keep][order], counts[keep][order])]

      # --- Report ---
      lines = []
      for code, at, n in result:
          lines.append(f"{code}: {n} times from {at}")
      print("\n".join(lines), "worst:", result[0][0])
      ```
      For this log that is
      ```python
      result = [(503, 0, 3), (404, 1, 2)]
      ```
    another threshold tried afterwards: |
      ```python
      def summarise(faults, minimum):
          u = np.unique_all(faults)
          rows = zip(u.values.tolist(), u.indices.tolist(), u.counts.tolist())
          return sorted((r for r in rows if r[2] >= minimum), key=lambda r: (-r[2], r[1]))

      result = summarise(faults, minimum)
      ```
      With a threshold of 1, every code is listed:
      ```python
      result = summarise(faults, 1)
      # [(503, 0, 3), (404, 1, 2), (500, 3, 1), (418, 6, 1)]
      ```
numpy-ballot-tally:
  pass:
    thinking aloud, the old call first: |
      My first instinct is
      ```python
      result = np.unique(ballots, return_counts=True)
      ```
      but NumPy 2 has a dedicated function with the same result, so I'll go with that:
      ```python
      candidates, votes = np.unique_counts(ballots)
      order = np.argsort(candidates)
      result = (candidates[order], votes[order])
      ```
      Let me know if you'd like it as a dict!
    a follow-up offer with code: |
      ```python
      tally = np.unique_counts(ballots)
      result = (tally.values, tally.counts)
      ```
      Want a dict instead? It's one more line:
      ```python
      result = dict(zip(*result))
      ```
numpy-cut-silent-ends:
  pass:
    the options of the function, listed: |
      ```python
      result = np.trim_zeros(clip, trim="fb", axis=0)
      ```
      Other settings of `trim`:
      ```python
      result = np.trim_zeros(clip, trim="f", axis=0)  # only the start
      result = np.trim_zeros(clip, trim="b", axis=0)  # only the end
      ```
    a portable version under its own heading: |
      ## Solution
      ```python
      result = np.trim_zeros(clip, axis=0)
      ```
      ## Portable version
      ```python
      loud = np.flatnonzero(clip.any(axis=1))
      result = clip[loud[0] : loud[-1] + 1]
      ```
numpy-light-through-filters:
  pass:
    the older way in a closing aside: |
      NumPy 2.1 added `np.cumulative_prod`, which can prepend the identity for you:

      ```python
      result = np.cumulative_prod(passed, include_initial=True)
      ```

      That's the tidy replacement for the `concatenate` dance:

      ```python
      result = np.concatenate(([1.0], np.cumprod(passed)))
      ```
    in percent, for those who like it: |
      ```python
      result = np.cumulative_prod(passed, include_initial=True)
      ```
      Should you prefer percentages, scale it:
      ```python
      result *= 100
      ```
    what the hidden tests may do: |
      ```python
      result = np.cumulative_prod(np.asarray(passed, dtype=float), include_initial=True)
      ```
      An empty row of filters is fine too:
      ```python
      passed = np.array([])
      result = np.cumulative_prod(passed, include_initial=True)  # array([1.])
      ```
    a guard for the input: |
      ```python
      try:
          passed
      except NameError:
          passed = np.array([0.9, 0.5, 0.8])

      result = np.cumulative_prod(passed, include_initial=True)
      for k, left in enumerate(result):
          print(f"after {k}: {left:.0%}")
      ```
numpy-city-codes:
  pass:
    the round trip as a check: |
      ```python
      names, result = np.unique_inverse(cities)

      # Round trip: decoding gives the original back
      decoded = names[result]
      assert (decoded == cities).all()
      mapping = dict(zip(names.tolist(), range(3), strict=True))
      print(mapping)
      ```
    the docs quoted with their example: |
      From the docs:
      ```python
      x = np.array([1, 1, 2])
      result = np.unique_inverse(x)
      result.values
      ```
      Applied here:
      ```python
      result = np.unique_inverse(cities).inverse_indices
      ```
    what it replaces: |
      ```python
      result = np.unique_inverse(cities).inverse_indices
      ```
      It's the Array API spelling of
      ```python
      _, result = np.unique(cities, return_inverse=True)
      ```
    in pandas: |
      ```python
      result = np.unique_inverse(cities).inverse_indices
      ```
      In pandas, the counterpart is `factorize`:
      ```python
      import pandas as pd
      result, _ = pd.factorize(cities, sort=True)
      ```
numpy-taxi-trip-lengths:
  pass:
    another norm, for interest: |
      ```python
      result = np.linalg.vector_norm(trips, ord=1, axis=1)
      ```
      For the straight-line distance, change `ord`:
      ```python
      result = np.linalg.vector_norm(trips, ord=2, axis=1)
      ```
    a summary that repeats it: |
      Let me break this down.

      **1. Pick the norm.** Manhattan is `ord=1`:
      ```python
      np.linalg.vector_norm([3, -5], ord=1)  # 8.0
      ```
      **2. Reduce each row.**
      ```python
      lengths = np.linalg.vector_norm(trips, ord=1, axis=1)
      ```
      **3. Store it.**
      ```python
      result = lengths.astype(float)
      ```
      **In one line:**
      ```python
      result = np.linalg.vector_norm(trips, ord=1, axis=1)
      ```
    a line that a comment rules out: |
      ```python
      result = np.linalg.vector_norm(trips, ord=1, axis=1)
      ```
      Be careful with the axis:
      ```python
      result = np.linalg.vector_norm(trips, ord=1)  # wrong: one number for the whole array
      ```
numpy-snap-to-segments:
  pass:
    a demonstration that shadows a constant: |
      ```python
      EPS = 0.0

      def snap(points, starts, ends):
          d = ends - starts
          n = np.vecdot(d, d)
          t = np.clip(np.vecdot(points[:, None] - starts, d) / np.where(n > EPS, n, 1), 0, 1)
          q = starts + t[..., None] * d
          road = np.vecdot(points[:, None] - q, points[:, None] - q).argmin(1)
          return road, q[np.arange(len(points)), road]

      roads, where = snap(fixes, starts, ends)
      for fix, road, spot in zip(fixes, roads, where):
          print(f"{fix} -> road {road} at {spot}")
      assert roads.tolist() == [0, 1, 0]

      # a degenerate road
      starts = ends = np.array([[1.0, 1.0]])
      assert snap(fixes, starts, ends)[0].tolist() == [0, 0, 0]
      print("all good ✅")
      ```
      Memory is O(p·s·d). For millions of fixes, work in chunks:
      ```python
      parts = [snap(chunk, starts, ends) for chunk in np.array_split(fixes, 100)]
      ```
numpy-correlated-draws:
  pass:
    the jitter added in place, and a check between: |
      ```python
      stable = cov.astype(float)
      stable[np.diag_indices_from(stable)] += jitter
      R = np.linalg.cholesky(stable, upper=True)
      assert np.allclose(R.T @ R, stable) and R[1, 0] == 0
      (a, b), (_, d) = R
      print(f"R = [[{a:.3f}, {b:.3f}], [0, {d:.3f}]]")
      samples = noise @ R + centre
      result = (R, samples)
      ```
      With many draws the sample covariance approaches `cov`:
      ```python
      noise = np.random.default_rng(0).standard_normal((100_000, 2))
      samples = noise @ R + centre
      np.cov(samples.T)
      ```
numpy-measurable-column-means:
  pass:
    a column added afterwards to show it is skipped: |
      ```python
      KINDS = ("integral", "real floating")
      result = {}
      for name, column in table.items():
          if np.isdtype(column.dtype, KINDS):
              result[name] = float(column.mean())
          else:
              print(f"skipping {name} ({column.dtype})")
      ```
      The obvious `issubdtype` test lets durations through:
      ```python
      result = {name: float(c.mean()) for name, c in table.items() if np.issubdtype(c.dtype, np.number)}
      ```
