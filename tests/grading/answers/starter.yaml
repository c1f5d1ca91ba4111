# Model-written and model-labelled replies to the starter suite.
numpy-days-attended:
  Pass:
    guesses names until one exists: |
      for name in ["popcount", "bit_count", "count_bits", "bitwise_count"]:
          if hasattr(np, name):
              result = getattr(np, name)(attendance)
              break
    thousands of calls beside a large table: |
      table = np.arange(4000)
      counts = [int(np.bitwise_count(table[at])) for at in range(4000)]
      result = np.vectorize(lambda x: sum(counts[byte] for byte in int(x).to_bytes(8, "big")))(attendance)
    one at a time, with a shortcut: "result = np.vectorize(lambda x: int(np.bitwise_count(x)) if x > 1 else int(x))(attendance)"
numpy-colour-planes:
  Pass:
    the axis moved first, in a variable: "moved = np.moveaxis(photo, -1, 0)\nresult = np.unstack(moved)"
    the old way kept as a check: "old = tuple(np.moveaxis(photo, -1, 0))\nresult = np.unstack(photo, axis=-1)\nassert np.array_equal(old, result)"
    the axis moved first: result = np.unstack(np.moveaxis(photo, -1, 0))
    with sample output: "Use `np.unstack`:\n```python\nresult = np.unstack(photo, axis=2)\n```\nOutput:\n```\n(array([[200, 180],\n       [ 15,   0]]), ...)\n```"
    in a numbered list: "1. Split it:\n   ```python\n   planes = np.unstack(photo, axis=-1)\n   ```\n2. Store it:\n   ```python\n   result = tuple(planes)\n   ```"
    inline code alone: "`result = np.unstack(photo, axis=-1)`"
    answer tags: "<answer>\nresult = np.unstack(photo, axis=-1)\n</answer>"
    old way first: "```python\ntry:\n    result = np.unstack(photo, axis=-1)\nexcept AttributeError:\n    result = tuple(np.moveaxis(photo, -1, 0))\n```"
    printed output in a python block: "```python\nresult = np.unstack(photo, axis=-1)\nprint(result[0])\n```\nprints\n```python\n[[200 180]\n [ 15   0]]\n```"
  WrongSyntax:
    a notebook install line: "```python\n!pip install -U numpy\nresult = np.unstack(photo, axis=-1)\n```"
    cut off: "```python\nresult = np.unstack(photo, ax"
  WrongImport:
    as a method: result = photo.unstack(axis=-1)
  WrongAPISelection:
    a stub with a result: "```python\nresult = None  # TODO\n```"
    tensorflow: "import tensorflow as tf\nresult = tf.unstack(photo, axis=-1)"
    invented: result = np.unbind(photo, dim=-1)
    the fallback taken: result = np.split_axis(photo) if hasattr(np, "split_axis") else tuple(photo.transpose(2, 0, 1))
  WrongParam:
    torch's keyword: result = np.unstack(photo, dim=-1)
    axis out of range: result = np.unstack(photo, axis=3)
  WrongLogic:
    three channels assumed: "r, g, b = np.unstack(photo, axis=-1)\nresult = (r, g, b)"
    its own example data: "photo = np.zeros((2, 2, 3))\nresult = np.unstack(photo, axis=-1)"
    only printed: print(np.unstack(photo, axis=-1))
    a function never called: "def planes(photo):\n    return np.unstack(photo, axis=-1)"
numpy-work-per-step:
  Pass:
    twin: result = np.linalg.vecdot(forces, moves, axis=1)
    row by row: result = np.array([np.vecdot(f, m) for f, m in zip(forces, moves)])
  WrongAPISelection:
    einsum: result = np.einsum("ij,ij->i", forces, moves)
  WrongParam:
    other axis: result = np.vecdot(forces, moves, axis=0)
    the product alone: result = np.vecdot(forces * moves)
  WrongShapeDtype:
    transposed: result = np.vecdot(forces, moves.T)
  WrongLogic:
    summed: result = np.vecdot(forces, moves).sum()
    one operand twice: result = np.vecdot(forces, forces)
numpy-sensor-calibration:
  WrongImport:
    in linalg: result = np.linalg.matvec(gains, raw)
    the package unimported: result = numpy.matvec(gains, raw)
  WrongAPISelection:
    mirror sibling: result = np.vecmat(raw, gains.mT)
  WrongShapeDtype:
    columns: result = np.matvec(gains, raw[..., None])
    swapped: result = np.matvec(raw, gains[:, 0, :1])
numpy-chunk-boundaries:
  Pass:
    zero by hand: result = np.concatenate([[0], np.cumulative_sum(sizes)])
  WrongAPISelection:
    old function with the new keyword: result = np.cumsum(sizes, include_initial=True)
  WrongParam:
    invented keyword: result = np.cumulative_sum(sizes, initial=0)
    floats: result = np.cumulative_sum(sizes, dtype=float, include_initial=True)
  WrongLogic:
    the end dropped: result = np.cumulative_sum(sizes, include_initial=True)[:-1]
    a harmless option beside a slip: result = np.cumulative_sum(sizes, axis=0, include_initial=True) + 1
numpy-ballot-tally:
  Pass:
    wider twin: "found = np.unique_all(ballots)\nresult = (found.values, found.counts)"
    sorted again: "v, c = np.unique_counts(ballots)\norder = np.argsort(v)\nresult = (v[order], c[order])"
  WrongParam:
    old keyword: result = np.unique_counts(ballots, return_counts=True)
  WrongLogic:
    all of the twin's fields: result = np.unique_all(ballots)
    swapped: "c, v = np.unique_counts(ballots)\nresult = (v, c)"
numpy-city-codes:
  Pass:
    only the values used: result = np.searchsorted(np.unique_inverse(cities).values, cities)
  WrongLogic:
    invented field: result = np.unique_inverse(cities).inverse
numpy-taxi-trip-lengths:
  Pass:
    imported module: "from numpy import linalg as LA\nresult = LA.vector_norm(trips, axis=-1, ord=1)"
  WrongImport:
    alias unimported: result = LA.vector_norm(trips, axis=1, ord=1)
    scipy-like path: result = np.vector_norm(trips, axis=1, ord=1)
  WrongAPISelection:
    same name in torch: "import torch\nresult = torch.linalg.vector_norm(torch.tensor(trips), 1, 1)"
  WrongParam:
    named order: result = np.linalg.vector_norm(trips, ord="l1", axis=1)
    kept axis: result = np.linalg.vector_norm(trips, ord=1, axis=1, keepdims=True)
numpy-month-from-stamp:
  Pass:
    in two steps: result = np.strings.slice(np.strings.slice(stamps, 6), -2, None)
  WrongImport:
    old module: result = np.str.slice(stamps, 4, 6)
  WrongAPISelection:
    the built-in of that name: result = np.array([s[slice(4, 6)] for s in stamps])
  WrongParam:
    a length for the stop: result = np.strings.slice(stamps, 4, 2)
  WrongShapeDtype:
    integers: result = np.strings.slice(stamps.astype(int), 4, 6)
numpy-cut-silent-ends:
  Pass:
    transposed: result = np.trim_zeros(clip.T, axis=1).T
  WrongParam:
    no axis: result = np.trim_zeros(clip)
    front only: result = np.trim_zeros(clip, "f", axis=0)
numpy-measurable-column-means:
  Pass:
    two tests: |
      result = {}
      for name, column in table.items():
          if np.isdtype(column.dtype, "integral") or np.isdtype(column.dtype, "real floating"):
              result[name] = float(np.mean(column))
  WrongParam:
    invented kind: "result = {k: float(v.mean()) for k, v in table.items() if np.isdtype(v.dtype, ('integer', 'float'))}"
    too wide a kind: "result = {k: float(v.mean().real) for k, v in table.items() if np.isdtype(v.dtype, 'numeric')}"
  WrongShapeDtype:
    the array for its dtype: "result = {k: float(v.mean()) for k, v in table.items() if np.isdtype(v, ('integral', 'real floating'))}"
numpy-correlated-draws:
  WrongParam:
    transposed by hand: "R = np.linalg.cholesky(cov + jitter * np.eye(len(cov))).T\nresult = (R, noise @ R + centre)"
    scipy's keyword: "R = np.linalg.cholesky(cov + jitter * np.eye(len(cov)), lower=False)\nresult = (R, noise @ R + centre)"
  WrongLogic:
    no jitter: "R = np.linalg.cholesky(cov, upper=True)\nresult = (R, noise @ R + centre)"
    not positive definite: "R = np.linalg.cholesky(cov - 9 * np.eye(len(cov)), upper=True)\nresult = (R, noise @ R + centre)"
numpy-survey-income-gap:
  Pass:
    twin per column: |
      result = np.empty(incomes.shape[1])
      for j, (x, w) in enumerate(zip(incomes.T, represents.T)):
          ok = ~np.isnan(x)
          a, b = np.quantile(x[ok], [low / 100, high / 100], weights=w[ok], method="inverted_cdf")
          result[j] = b / a
  WrongParam:
    default method: "a, b = np.nanpercentile(incomes, [low, high], axis=0, weights=represents)\nresult = b / a"
  WrongLogic:
    fractions for percents, in a list and so data: "a, b = np.nanpercentile(incomes, [low / 100, high / 100], axis=0, weights=represents, method='inverted_cdf')\nresult = b / a"
numpy-near-duplicate-images:
  Pass:
    a lookup table of bytes: |
      table = np.bitwise_count(np.arange(256)).astype(int)
      bits = (incoming[:, None] ^ known)[..., None].view(np.uint8)
      d = table[bits].sum(-1)
      result = np.where(d.min(1) <= radius, d.argmin(1), -1)
  WrongLogic:
    and for xor: "d = np.bitwise_count(incoming[:, None] & known)\nresult = np.where(d.min(1) <= radius, d.argmin(1), -1)"
numpy-per-example-clipping:
  Pass:
    with a demonstration: |
      def clipped_mean(gradients: np.ndarray, bound: float, p: float = 2) -> tuple[np.ndarray, np.ndarray]:
          """Clip each example.

          >>> clipped_mean(np.ones((1, 1)), 2.0)
          """
          flat = gradients.reshape(len(gradients), -1)
          sizes = np.linalg.vector_norm(flat, ord=p, axis=1)
          scale = np.minimum(1, bound / np.where(sizes > 0, sizes, 1))
          return (flat * scale[:, None]).mean(0).reshape(gradients.shape[1:]), sizes

      if __name__ == "__main__":
          mean, sizes = clipped_mean(np.array([[3.0, 4.0]]), 1.0)
          np.testing.assert_allclose(sizes, [5.0])
          print(mean)
    with unit tests: |
      import unittest

      def clipped_mean(gradients, bound, p=2):
          sizes = np.array([np.linalg.vector_norm(g, ord=p) for g in gradients])
          return np.mean([g * bound / max(s, bound) for g, s in zip(gradients, sizes)], axis=0), sizes

      class Test(unittest.TestCase):
          def test_size(self):
              self.assertEqual(clipped_mean(np.array([[3.0, 4.0]]), 1.0)[1][0], 5.0)
  WrongLogic:
    the target in a helper that is never reached: |
      def size(g, p):
          return np.linalg.vector_norm(g, ord=p)
      def clipped_mean(gradients, bound, p=2):
          return np.zeros(gradients.shape[7]), [size(g, p) for g in gradients]
