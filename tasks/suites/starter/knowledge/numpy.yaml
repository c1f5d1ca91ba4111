# Model-written examples for the suite's APIs. `mechanism` is given only where the docstring has nothing but a summary.

- api: numpy.unstack
  examples:
    - |
      import numpy as np
      scores = np.array([[71, 64, 90], [58, 83, 77]])
      first, second = np.unstack(scores)
      print(second)  # [58 83 77]
    - |
      import numpy as np
      corners = np.array([[2, 9], [5, 4], [8, 6]])
      print(np.unstack(corners, axis=1))  # (array([2, 5, 8]), array([9, 4, 6]))

- api: numpy.vecdot
  examples:
    - |
      import numpy as np
      quantities = np.array([[2, 1, 4], [3, 0, 5]])
      prices = np.array([[10, 25, 3], [12, 20, 2]])
      print(np.vecdot(quantities, prices))  # [57 46]
    - |
      import numpy as np
      signals = np.array([[1, 7, 2], [3, 1, 5]])
      print(np.vecdot(signals, signals, axis=0))  # [10 50 29]

- api: numpy.matvec
  examples:
    - |
      import numpy as np
      shear = np.array([[1, 3], [0, 1]])
      vertices = np.array([[2, 1], [0, 4], [5, 5]])
      print(np.matvec(shear, vertices).tolist())  # [[5, 1], [12, 4], [20, 5]]
    - |
      import numpy as np
      transforms = np.array([[[2, 0], [0, 3]], [[0, 1], [1, 0]]])
      arrows = np.array([[4, 5], [6, 7]])
      print(np.matvec(transforms, arrows).tolist())  # [[8, 15], [7, 6]]

- api: numpy.vecmat
  examples:
    - |
      import numpy as np
      batches = np.array([3, 2])
      recipes = np.array([[200, 2, 50], [150, 1, 0]])
      print(np.vecmat(batches, recipes))  # [900   8 150]
    - |
      import numpy as np
      mixes = np.array([[1, 2], [3, 0]])
      palettes = np.array([[[5, 1], [2, 4]], [[7, 2], [9, 9]]])
      print(np.vecmat(mixes, palettes).tolist())  # [[9, 9], [21, 6]]

- api: numpy.bitwise_count
  examples:
    - |
      import numpy as np
      modes = np.array([0o644, 0o755, 0o600])
      print(np.bitwise_count(modes))  # [4 7 2]
    - |
      import numpy as np
      signed = np.array([-11, 11, 32])
      print(repr(np.bitwise_count(signed)))  # array([3, 3, 1], dtype=uint8)
  mechanism: >-
    It is a ufunc, so it treats each element on its own and keeps the input's shape. It takes integers and booleans and
    rejects floats. The sign is dropped first, so a negative number is not read as two's complement. The output is uint8
    whatever the width of the input, and so needs a cast before arithmetic that could go below 0 or above 255.

- api: numpy.cumulative_sum
  examples:
    - |
      import numpy as np
      deposits = np.array([20, 35, -10])
      print(np.cumulative_sum(deposits))  # [20 55 45]
      print(np.cumulative_sum(deposits, include_initial=True))  # [ 0 20 55 45]
    - |
      import numpy as np
      goals = np.array([[1, 0, 2], [0, 3, 1]])
      print(np.cumulative_sum(goals, axis=1).tolist())  # [[1, 1, 3], [0, 3, 4]]

- api: numpy.cumulative_prod
  examples:
    - |
      import numpy as np
      branching = np.array([4, 3, 5])
      print(np.cumulative_prod(branching))  # [ 4 12 60]
      print(np.cumulative_prod(branching, include_initial=True))  # [ 1  4 12 60]
    - |
      import numpy as np
      growth = np.array([[1.5, 2.0], [0.5, 3.0]])
      print(np.cumulative_prod(growth, axis=1).tolist())  # [[1.5, 3.0], [0.5, 1.5]]

- api: numpy.unique_counts
  examples:
    - |
      import numpy as np
      rolls = np.array([6, 2, 6, 5, 2, 6])
      faces, times = np.unique_counts(rolls)
      print(faces, times)  # [2 5 6] [2 1 3]
    - |
      import numpy as np
      weather = np.unique_counts(np.array(["sun", "fog", "sun", "hail"]))
      print(weather.values[weather.counts.argmax()])  # sun

- api: numpy.unique_inverse
  examples:
    - |
      import numpy as np
      pixels = np.array([250, 40, 40, 130, 250])
      palette, lookup = np.unique_inverse(pixels)
      print(palette, lookup)  # [ 40 130 250] [2 0 0 1 2]
    - |
      import numpy as np
      packed = np.unique_inverse(np.array(["up", "down", "up"]))
      print(packed.values[packed.inverse_indices])  # ['up' 'down' 'up']

- api: numpy.unique_all
  examples:
    - |
      import numpy as np
      floors = np.unique_all(np.array([9, 4, 9, 9, 6]))
      print(floors.values, floors.counts)  # [4 6 9] [1 1 3]
      print(floors.indices, floors.inverse_indices)  # [1 4 0] [2 0 2 2 1]

- api: numpy.isdtype
  examples:
    - |
      import numpy as np
      ports = np.array([80, 443], dtype=np.uint16)
      print(np.isdtype(ports.dtype, "integral"))  # True
      print(np.isdtype(ports.dtype, "signed integer"))  # False
    - |
      import numpy as np
      switches = np.array([True, False])
      print(np.isdtype(switches.dtype, "numeric"))  # False
      print(np.isdtype(switches.dtype, ("bool", np.int8)))  # True

- api: numpy.matrix_transpose
  examples:
    - |
      import numpy as np
      pages = np.array([[[11, 12, 13], [21, 22, 23]]])
      flipped = np.matrix_transpose(pages)
      print(flipped.shape, flipped[0].tolist())  # (1, 3, 2) [[11, 21], [12, 22], [13, 23]]

- api: numpy.trim_zeros
  examples:
    - |
      import numpy as np
      sprite = np.array([[0, 0, 0, 0], [0, 7, 5, 0], [0, 0, 0, 0]])
      print(np.trim_zeros(sprite, axis=0).tolist())  # [[0, 7, 5, 0]]
      print(np.trim_zeros(sprite, axis=1).tolist())  # [[0, 0], [7, 5], [0, 0]]
    - |
      import numpy as np
      padded = np.array([[0, 4, 8, 0, 0], [0, 9, 0, 0, 0]])
      print(np.trim_zeros(padded, trim="b", axis=-1).tolist())  # [[0, 4, 8], [0, 9, 0]]

- api: numpy.strings.slice
  examples:
    - |
      import numpy as np
      flights = np.array(["LH0454", "BA0117"])
      print(np.strings.slice(flights, 2))  # ['LH' 'BA']
      print(np.strings.slice(flights, 3, 6))  # ['454' '117']
    - |
      import numpy as np
      words = np.array(["unfold", "preheat"])
      print(np.strings.slice(words, np.array([2, 3]), None))  # ['fold' 'heat']
      print(np.strings.slice(words, None, None, -1))  # ['dlofnu' 'taeherp']
  mechanism: >-
    Indexing an array picks whole strings, whereas this function picks characters inside each string. The bounds and the
    step are broadcast against the array, so each string can have its own. Negative positions count back from the end of
    that string, and positions past its end are clamped. The bounds are passed by position, not by keyword.

- api: numpy.nanpercentile
  examples:
    - |
      import numpy as np
      delays = np.array([5.0, np.nan, 60.0, 15.0])
      passengers = np.array([20, 90, 150, 30])
      print(np.nanpercentile(delays, 50, weights=passengers, method="inverted_cdf"))  # 60.0
    - |
      import numpy as np
      marks = np.array([[4.0, 9.0, np.nan], [8.0, 6.0, 7.0]])
      credits = np.array([[5, 1, 2], [4, 2, 2]])
      print(np.nanpercentile(marks, 75, axis=1, weights=credits, method="inverted_cdf"))  # [4. 8.]

- api: numpy.linalg.vector_norm
  examples:
    - |
      import numpy as np
      velocities = np.array([[5.0, -12.0], [8.0, 15.0]])
      print(np.linalg.vector_norm(velocities, axis=1))  # [13. 17.]
      print(np.linalg.vector_norm(velocities, axis=0, ord=1))  # [13. 27.]
    - |
      import numpy as np
      residuals = np.array([[[1.0, -7.0], [2.0, 3.0]], [[0.5, 4.0], [-2.0, 1.0]]])
      peaks = np.linalg.vector_norm(residuals, axis=(1, 2), ord=np.inf, keepdims=True)
      print(peaks.tolist())  # [[[7.0]], [[4.0]]]

- api: numpy.linalg.matrix_norm
  examples:
    - |
      import numpy as np
      kernels = np.array([[[1.0, 2.0], [-2.0, 4.0]], [[0.0, 6.0], [8.0, 0.0]]])
      print(np.linalg.matrix_norm(kernels))  # [ 5. 10.]
      print(np.linalg.matrix_norm(kernels, ord=1))  # [6. 8.]
    - |
      import numpy as np
      stretch = np.array([[7.0, 0.0], [0.0, -2.0]])
      print(np.linalg.matrix_norm(stretch, ord="nuc", keepdims=True))  # [[9.]]

- api: numpy.linalg.svdvals
  examples:
    - |
      import numpy as np
      design = np.array([[0.0, 2.0], [-10.0, 0.0], [0.0, 0.0]])
      strengths = np.linalg.svdvals(design)
      print(strengths, strengths[0] / strengths[-1])  # [10.  2.] 5.0
    - |
      import numpy as np
      pair = np.array([np.diag([3.0, 8.0]), np.diag([-6.0, 1.0])])
      print(np.linalg.svdvals(pair).tolist())  # [[8.0, 3.0], [6.0, 1.0]]

- api: numpy.linalg.trace
  examples:
    - |
      import numpy as np
      stresses = np.array([[[10, 3], [3, 25]], [[-4, 8], [8, 6]]])
      print(np.linalg.trace(stresses))  # [35  2]
      print(np.linalg.trace(stresses, offset=1))  # [3 8]

- api: numpy.linalg.diagonal
  examples:
    - |
      import numpy as np
      boards = np.array([[[15, 2], [7, 30]], [[44, 9], [1, 60]]])
      print(np.linalg.diagonal(boards).tolist())  # [[15, 30], [44, 60]]
      print(np.linalg.diagonal(boards, offset=-1).tolist())  # [[7], [1]]

- api: numpy.linalg.cholesky
  examples:
    - |
      import numpy as np
      stiffness = np.array([[16.0, 8.0], [8.0, 13.0]])
      print(np.linalg.cholesky(stiffness).tolist())  # [[4.0, 0.0], [2.0, 3.0]]
      print(np.linalg.cholesky(stiffness, upper=True).tolist())  # [[4.0, 2.0], [0.0, 3.0]]

- api: numpy.linalg.matrix_rank
  examples:
    - |
      import numpy as np
      jacobian = np.diag([500.0, 20.0, 0.3])
      print(np.linalg.matrix_rank(jacobian))  # 3
      print(np.linalg.matrix_rank(jacobian, rtol=0.01))  # 2
    - |
      import numpy as np
      systems = np.array([np.diag([1000.0, 2.0]), np.diag([0.04, 0.03])])
      print(np.linalg.matrix_rank(systems, rtol=0.02))  # [1 2]
