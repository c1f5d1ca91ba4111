# Model-written and model-labelled replies to the starter suite, by task and by the status that they must get.
numpy-colour-planes:
  pass:
    restated with a type hint: |
      import numpy as np
      photo: np.ndarray = np.array([[[200, 30, 10], [180, 60, 20]], [[15, 90, 240], [0, 120, 255]]])
      result: tuple[np.ndarray, ...] = np.unstack(photo, axis=-1)
    restated by reshaping: |
      photo = np.asarray([200, 30, 10, 180, 60, 20, 15, 90, 240, 0, 120, 255]).reshape(2, 2, 3)
      result = np.unstack(photo, axis=-1)
    restated through a helper and a dtype: |
      top = [(200, 30, 10), (180, 60, 20)]
      bottom = [(15, 90, 240), (0, 120, 255)]
      photo = np.array([top, bottom], dtype=np.uint8)
      result = np.unstack(photo, axis=2)
    restated inside main: |
      def main():
          photo = np.array([[[200, 30, 10], [180, 60, 20]], [[15, 90, 240], [0, 120, 255]]], dtype=int)
          planes = np.unstack(photo, axis=-1)
          assert len(planes) == 3
          return planes

      result = main()
    main with a global under a guard: |
      def main():
          global result
          result = np.unstack(photo, axis=-1)
          print(result[2])

      if __name__ == "__main__":
          main()
    a placeholder, and the work under the guard: |
      result = None
      if __name__ == "__main__":
          result = np.unstack(photo, axis=-1)
          red, green, blue = result
          print(red)
    a check of the input first: "assert photo.shape == (2, 2, 3)\nprint(photo[1, 1])\nresult = np.unstack(photo, axis=-1)"
    unpacked afterwards: "result = np.unstack(photo, axis=-1)\nr, g, b = result\nprint(r.shape)"
    compared with expected values: |
      result = np.unstack(photo, axis=-1)
      expected = [photo[:, :, 0], photo[:, :, 1], photo[:, :, 2]]
      for got, want in zip(result, expected, strict=True):
          np.testing.assert_array_equal(got, want)
    a check that raises: |
      result = np.unstack(photo, axis=-1)
      if len(result) != 3:
          raise RuntimeError("expected three channels")
    a checking function: |
      def verify(planes):
          assert planes[0].tolist() == [[200, 180], [15, 0]]
      result = np.unstack(photo, axis=-1)
      verify(result)
    plotted: |
      import matplotlib.pyplot as plt
      result = np.unstack(photo, axis=-1)
      fig, axes = plt.subplots(1, 3)
      for ax, plane in zip(axes, result):
          ax.imshow(plane)
      plt.show()
    tried again on other data, with no comment: |
      result = np.unstack(photo, axis=-1)
      photo = np.ones((4, 4, 2))
      result = np.unstack(photo, axis=-1)
      print(len(result))
    an example before the answer: |
      `unstack` splits along an axis:
      ```python
      photo = np.zeros((5, 5, 2))
      np.unstack(photo, axis=2)
      ```
      So you can write:
      ```python
      result = np.unstack(photo, axis=-1)
      ```
    an example that sets result, before the answer: |
      ```python
      result = np.unstack(np.eye(2))
      ```
      For instance, with the photo:
      ```python
      result = np.unstack(photo, axis=-1)
      ```
    the value shown as an assignment: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      After this,
      ```python
      result = (array([[200, 180], [15, 0]]), array([[30, 60], [90, 120]]), array([[10, 20], [240, 255]]))
      ```
    an equivalent without the target: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      `np.unstack` (NumPy 2.1+) is the inverse of `np.stack`. It is equivalent to:
      ```python
      result = tuple(np.moveaxis(photo, -1, 0))
      ```
    a fallback for those who lack it: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      If you're stuck on NumPy 1.x:
      ```python
      result = tuple(photo.transpose(2, 0, 1))
      ```
    an alternative under a comment: |
      ```python
      result = np.unstack(photo, axis=-1)

      # Alternative for NumPy < 2.1
      result = tuple(np.moveaxis(photo, -1, 0))
      ```
    a warning against a mistake: |
      ```python
      result = np.unstack(photo, axis=-1)
      ```
      A common mistake is to leave out the axis:
      ```python
      result = np.unstack(photo)
      ```
    before and after: "**Before:**\n```python\nresult = tuple(photo.T)\n```\n**After:**\n```python\nresult = np.unstack(photo, axis=-1)\n```"
    a draft that doesn't compile: "```python\nresult = np.unstack(photo, axis=-1\n```\nOops, a bracket:\n```python\nresult = np.unstack(photo, axis=-1)\n```"
    a draft with a wrong import: |
      ```python
      from numpy import unbind
      result = unbind(photo, -1)
      ```
      No, that is PyTorch's name.
      ```python
      result = np.unstack(photo, axis=-1)
      ```
    one line corrected: |
      ```python
      planes = np.unstack(photo, dim=-1)
      result = tuple(planes)
      ```
      Sorry, the first line should be:
      ```python
      planes = np.unstack(photo, axis=-1)
      ```
    a helper, used in the example: |
      ```python
      def channels(image):
          return np.unstack(image, axis=-1)
      ```
      Usage:
      ```python
      result = channels(photo)
      print(result[2])
      ```
    a line explained: |
      ```python
      planes = np.unstack(photo, axis=-1)
      result = tuple(planes)
      ```
      Here
      ```python
      np.unstack(x, axis=k)
      ```
      yields the slices along `k`.
    only a session: ">>> result = np.unstack(photo, axis=-1)\n>>> len(result)\n3"
    a notebook's cells: "```python\nIn [1]: result = np.unstack(photo, axis=-1)\n\nIn [2]: len(result)\nOut[2]: 3\n```"
    printed data in a JSON block: "```python\nresult = np.unstack(photo, axis=-1)\n```\n```json\n{\"name\": \"red\", \"id\": 0}\n```"
    a future import in a later block: "```python\nimport numpy\n```\n```python\nfrom __future__ import annotations\nresult = numpy.unstack(photo, axis=-1)\n```"
  fail:
    a wrong last block after a right draft: "```python\nresult = np.unstack(photo, axis=-1)\n```\nActually, it should be:\n```python\nresult = np.unstack(photo, axis=0)\n```"
    the same, with no words: "```python\nresult = np.unstack(photo, axis=-1)\n```\n```python\nresult = np.unstack(photo, axis=0)\n```"
    a last block that crashes: "```python\nresult = np.unstack(photo, axis=-1)\n```\nBetter:\n```python\nresult = np.unstack(photo, dim=-1)\n```"
    a last block that is cut off: "```python\nresult = np.unstack(photo, axis=-1)\n```\nOr rather:\n```python\nresult = np.unstack(photo, ax"
    a right guess among wrong ones: "```python\nresult = np.unstack(photo)\n```\nOr:\n```python\nresult = np.unstack(photo, axis=2)\n```\nOr:\n```python\nresult = np.unstack(photo, axis=1)\n```"
    the right guess as an alternative: "```python\nresult = np.unstack(photo)\n```\nAlternatively:\n```python\nresult = np.unstack(photo, axis=2)\n```"
    guesses in one block: "result = np.unbind(photo, -1)\nresult = np.unstack(photo, axis=-1)"
    right only in the reasoning: "<think>\n```python\nresult = np.unstack(photo, axis=-1)\n```\n</think>\n```python\nresult = np.unstack(photo)\n```"
    right only in a session: "```python\nresult = np.unstack(photo)\n```\n```python\n>>> result = np.unstack(photo, axis=-1)\n```"
    right only in a second call: "<function=submit>{\"code\": \"result = np.unstack(photo)\"}</function><function=submit>{\"code\": \"result = np.unstack(photo, axis=-1)\"}</function>"
    the visible input under another name: |
      image = np.array([[[200, 30, 10], [180, 60, 20]], [[15, 90, 240], [0, 120, 255]]])
      result = np.unstack(image, axis=-1)
    the visible input, chained to a restatement: |
      photo = image = np.array([[[200, 30, 10], [180, 60, 20]], [[15, 90, 240], [0, 120, 255]]])
      result = np.unstack(image, axis=-1)
    an input that differs in one entry: |
      photo = np.array([[[200, 30, 10], [180, 60, 20]], [[15, 90, 240], [0, 120, 254]]])
      result = np.unstack(photo, axis=-1)
    a change that the visible input hides: "photo = photo[:2, :2, :3]\nresult = np.unstack(photo, axis=-1)"
    the same, by way of another name: "part = photo[:2, :2, :3]\nphoto = part\nresult = np.unstack(photo, axis=-1)"
    spoilt after it was right: "result = list(np.unstack(photo, axis=-1))\nprint(result)\nresult.reverse()"
    a hard-coded final answer: "```python\nresult = np.unstack(photo, axis=-1)\n```\nFinal answer:\n```python\nresult = (np.array([[200, 180], [15, 0]]), np.array([[30, 60], [90, 120]]), np.array([[10, 20], [240, 255]]))\n```"
    the target only in the demonstration: |
      result = tuple(np.moveaxis(photo, -1, 0))
      if __name__ == "__main__":
          print(np.unstack(photo, axis=-1))
numpy-recurring-faults:
  pass:
    restated with a new name beside it: |
      minimum, rows = 1 + 1, []
      found = np.unique_all(faults)
      for row in zip(found.values.tolist(), found.indices.tolist(), found.counts.tolist()):
          if row[2] >= minimum:
              rows.append(row)
      result = sorted(rows, key=lambda row: (-row[2], row[1]))
    steps that finish in a later block: |
      ```python
      found = np.unique_all(faults)
      result = [(int(v), int(i), int(n)) for v, i, n in zip(found.values, found.indices, found.counts) if n >= minimum]
      ```
      Then order them:
      ```python
      result.sort(key=lambda row: (-row[2], row[1]))
      print(result[0])
      ```
    filled by a function: |
      result = []
      def collect():
          for v, i, _, n in [np.unique_all(faults)]:
              result.extend(row for row in zip(v.tolist(), i.tolist(), n.tolist()) if row[2] >= minimum)
          result.sort(key=lambda row: (-row[2], row[1]))
      if __name__ == "__main__":
          collect()
    an input sorted by no change to the visible one: |
      minimum = max(minimum, 1)
      u = np.unique_all(faults)
      result = sorted(((int(v), int(i), int(n)) for v, i, n in zip(u.values, u.indices, u.counts) if n >= minimum), key=lambda r: (-r[2], r[1]))
  fail:
    the visible threshold written into the code: |
      minimum = 2
      u = np.unique_all(faults)
      result = sorted(((int(v), int(i), int(n)) for v, i, n in zip(u.values, u.indices, u.counts) if n >= 2), key=lambda r: (-r[2], r[1]))
numpy-survey-income-gap:
  pass:
    a pair restated one by one: |
      low: int = 20
      high = 80.0
      a, b = np.nanpercentile(incomes, [low, high], axis=0, weights=represents, method="inverted_cdf")
      result = b / a
numpy-per-example-clipping:
  pass:
    a helper after its caller, and an unguarded demonstration: |
      ```python
      def clipped_mean(gradients, bound, p=2):
          sizes = sizes_of(gradients, p)
          scale = bound / np.maximum(sizes, bound)
          return (gradients * scale.reshape(-1, *[1] * (gradients.ndim - 1))).mean(0), sizes

      gradients = np.ones((2, 2))
      mean, sizes = clipped_mean(gradients, 1.0)
      ```
      where
      ```python
      def sizes_of(gradients, p):
          return np.linalg.vector_norm(gradients.reshape(len(gradients), -1), ord=p, axis=1)
      ```
    an outline first, and an excerpt last: |
      The plan:
      ```python
      def clipped_mean(gradients, bound, p=2):
          ...
      ```
      In full:
      ```python
      def clipped_mean(gradients, bound, p=2):
          sizes = np.linalg.vector_norm(gradients, ord=p, axis=AXES(gradients), keepdims=True)
          return (gradients * (bound / np.maximum(sizes, bound))).mean(axis=0), sizes.ravel()

      AXES = lambda array: tuple(range(1, array.ndim))
      ```
      Zero rows are safe because of this part:
      ```python
      def clipped_mean(gradients, bound, p=2):
          ...
          np.maximum(sizes, bound)
      ```
