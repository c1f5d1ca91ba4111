# Model-written tasks on einx: an easy one and a harder one for each API.

- id: einx-cut-images-into-patches
  environment: einx
  api: einx.id
  difficulty: easy
  release: "0.4.0"
  release_date: 2026-03-04
  description: >-
    With one einx call that only moves values, store in `result` the square patches of `images`, which has the axes
    batch, height, width and channel. The result has the axes batch, patch and feature. Patches are `size` pixels wide
    and go row by row, and a patch's features go by row, column and then channel.
  context: |
    import einx
    import numpy as np
    images, size = np.arange(48).reshape(1, 4, 6, 2), 2
  reference: |
    result = einx.id("b (h p) (w q) c -> b (h w) (p q c)", images, p=size, q=size)
  observe: result
  scenarios:
    - given: images, size = np.arange(36).reshape(2, 6, 3, 1), 3

- id: einx-split-a-fused-projection
  environment: einx
  api: einx.id
  difficulty: medium
  release: "0.4.0"
  release_date: 2026-03-04
  description: >-
    `fused` has the axes batch, token and feature. Its features are the queries of all `heads` heads, head by head, then
    one key and then one value that the heads share, each of these `width` wide. With one einx call that only moves
    values, split it. Store in `result` a tuple of the queries, with the axes batch, head, token and width, and the keys
    and the values, each with the axes batch, token and width.
  context: |
    import einx
    import numpy as np
    fused, heads, width = np.arange(48).reshape(2, 3, 8), 2, 2
  reference: |
    result = einx.id("b t ((h d) + k + v) -> b h t d, b t k, b t v", fused, h=heads, d=width, k=width, v=width)
  observe: result
  scenarios:
    - given: fused, heads, width = np.arange(30).reshape(1, 2, 15), 3, 3
    - given: heads, width = 6, 1
  equivalent_mutants:
    - mutant: "drop h=heads in id"
      reason: The number of features and the other three lengths fix this one.
    - mutant: "drop d=width in id"
      reason: The number of features and the other three lengths fix this one.
    - mutant: "drop k=width in id"
      reason: The number of features and the other three lengths fix this one.
    - mutant: "drop v=width in id"
      reason: The number of features and the other three lengths fix this one.

- id: einx-dimensions-of-a-missing-weight
  environment: einx
  api: einx.solve_shapes
  difficulty: easy
  release: "0.4.0"
  release_date: 2026-03-04
  description: >-
    `layout` describes an input and a weight in einx notation. Only the input `x` exists yet, and the axis `o` has the
    length `outputs`. With one einx call, store in `result` the tuple of the shapes of both.
  context: |
    import einx
    import numpy as np
    layout, x, outputs = "b t i, i o", np.zeros((5, 2, 12)), 7
  reference: |
    result = einx.solve_shapes(layout, x, None, o=outputs)
  observe: result
  scenarios:
    - given: layout, outputs = "b t i, (t i) o b", 3

- id: einx-allocate-a-layers-buffers
  environment: einx
  api: einx.solve_shapes
  difficulty: medium
  release: "0.4.0"
  release_date: 2026-03-04
  description: >-
    Define `allocate(layout, x, **sizes)`. `layout` lists several tensors in einx notation, of which only the first,
    `x`, exists, and `sizes` gives further axis lengths. Get the shapes of all with one einx call, and return a list of
    arrays of zeros, with the dtype of `x`, for the tensors after the first.
  context: |
    import einx
    import numpy as np
  reference: |
    def allocate(layout, x, **sizes):
        missing = [None] * layout.count(",")
        _, *shapes = einx.solve_shapes(layout, x, *missing, **sizes)
        return [np.zeros(shape, dtype=x.dtype) for shape in shapes]
  observe: allocate("b i, i o, o", np.ones((2, 3)), o=4)
  scenarios:
    - observe: allocate("b (h d), h d d", np.ones((1, 6), dtype=np.float32), h=3)
    - observe: allocate("n", np.ones(2))

- id: einx-own-reduction-in-bracket-notation
  environment: einx
  api: einx.numpy.adapt_numpylike_reduce
  difficulty: easy
  release: "0.4.0"
  release_date: 2026-03-04
  description: >-
    Store in `einspread` a version of `spread` that takes einx notation, as in `einspread("a [b] c", x)`, made by the
    library's wrapper for NumPy functions that remove the axes given in `axis`.
  context: |
    import einx
    import numpy as np
    def spread(x, axis):
        return np.max(x, axis=axis) - np.min(x, axis=axis)
    x = np.arange(24.0).reshape(2, 3, 4) ** 2 % 17
  reference: |
    einspread = einx.numpy.adapt_numpylike_reduce(spread)
  observe: einspread("a [b] c", x)
  scenarios:
    - observe: einspread("a [b] (c [d]) -> c a", x, d=2)

- id: einx-pool-with-any-statistic
  environment: einx
  api: einx.numpy.adapt_numpylike_reduce
  difficulty: medium
  release: "0.4.0"
  release_date: 2026-03-04
  description: >-
    Define `pool(images, size, statistic)`. `images` has the axes batch, height, width and channel, and `statistic(x,
    axis)` is a NumPy function that removes a tuple of axes. Turn it into an einx operation with the library's wrapper
    for such functions, and return its value over each square of `size` by `size` pixels, without overlap, with the axes
    batch, channel, height and width.
  context: |
    import einx
    import numpy as np
    def spread(x, axis):
        return np.max(x, axis=axis) - np.min(x, axis=axis)
    images = np.arange(48.0).reshape(1, 4, 6, 2) ** 2 % 17
  reference: |
    def pool(images, size, statistic):
        operation = einx.numpy.adapt_numpylike_reduce(statistic)
        return operation("b (h [p]) (w [q]) c -> b c h w", images, p=size, q=size)
  observe: pool(images, 2, spread)
  scenarios:
    - observe: |
        pool(images.reshape(2, 4, 6, 1)[:, :3], 3, lambda x, axis: np.median(x, axis=axis))

- id: einx-own-formula-with-named-axes
  environment: einx
  api: einx.numpy.adapt_numpylike_elementwise
  difficulty: easy
  release: "0.4.0"
  release_date: 2026-03-04
  description: >-
    Store in `eingap` a version of `gap` that takes einx notation, as in `eingap("a, b -> a b", u, v)`, made by the
    library's wrapper for NumPy functions that broadcast their arguments and work value by value.
  context: |
    import einx
    import numpy as np
    def gap(x, y):
        return np.abs(x - 2 * y)
    u, v = np.array([1.0, 4.0, 9.0]), np.array([2.0, 3.0])
  reference: |
    eingap = einx.numpy.adapt_numpylike_elementwise(gap)
  observe: eingap("a, b -> a b", u, v)
  scenarios:
    - observe: eingap("a, b -> (b a)", v, u)

- id: einx-position-bias-for-each-head
  environment: einx
  api: einx.numpy.adapt_numpylike_elementwise
  difficulty: medium
  release: "0.4.0"
  release_date: 2026-03-04
  description: >-
    Define `bias(rule, slopes, queries, keys)`. The last three are vectors, and `rule(slope, query, key)` is a NumPy
    function that broadcasts its arguments and works value by value. Turn it into an einx operation with the library's
    wrapper for such functions, and return its value for every combination, with the axes slope, query and key.
  context: |
    import einx
    import numpy as np
    def alibi(slope, query, key):
        return -slope * np.abs(query - key)
  reference: |
    def bias(rule, slopes, queries, keys):
        return einx.numpy.adapt_numpylike_elementwise(rule)("h, q, k -> h q k", slopes, queries, keys)
  observe: bias(alibi, np.array([0.5, 0.25]), np.arange(3.0), np.arange(4.0))
  scenarios:
    - observe: |
        bias(lambda s, q, k: s + q * 10 - k, np.arange(3.0), np.array([7.0]), np.arange(2.0))
