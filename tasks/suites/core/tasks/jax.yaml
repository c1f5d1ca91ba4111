# Model-written tasks on jax: an easy, a medium and a hard one for each API.

- id: jax-nearest-codebook-entries
  environment: jax
  api: jax.numpy.top_k
  difficulty: easy
  release: "0.11.1"
  release_date: 2026-08-17
  description: >-
    `distances` has a row for each codebook entry and a column for each query, with no ties. With one JAX call, and with
    no negating, transposing or full sort, store in `result` an integer array of shape (`count`, queries) that lists the
    rows of each query's `count` nearest entries, nearest first.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    distances = np.array([[0.9, 0.1], [0.2, 0.7], [0.5, 0.3], [0.4, 0.8]], np.float32)
    count = 2
  reference: |
    result = jnp.top_k(distances, count, axis=0, mode="smallest")[1]
  observe: np.asarray(result)
  scenarios:
    - given: distances, count = np.array([[3, 9, 4], [8, 2, 6], [1, 5, 7], [2, 0, 1]], np.float32), 3
    - given: count = 1
    - given: distances, count = np.array([[0.0, 5.0], [0.2, 0.0], [9.0, 0.3], [0.1, 0.8]], np.float32), 4

- id: jax-prune-weakest-inputs
  environment: jax
  api: jax.numpy.top_k
  difficulty: medium
  release: "0.11.1"
  release_date: 2026-08-17
  description: >-
    `kernel` has a row for each input and a column for each output. In every column, set to zero the `count` weights of
    least magnitude among those that aren't zero already. There are enough of them, and no ties. Have `jax.numpy` pick
    them out directly, with no negating, transposing or full sort. Store in `result` a tuple of the pruned array and an
    array with the total magnitude removed from each column. Leave `kernel` unchanged.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    kernel = np.array([[0.5, -2.0], [-0.25, 0.0], [0.0, 1.0], [-3.0, -0.75]], np.float32)
    count = 1
  reference: |
    sizes, rows = jnp.top_k(np.where(kernel == 0, np.inf, abs(kernel)), count, axis=0, mode="smallest")
    pruned = kernel.copy()
    np.put_along_axis(pruned, np.asarray(rows), 0, axis=0)
    result = (pruned, np.asarray(sizes).sum(axis=0))
  observe: |
    [np.asarray(part, np.float32) for part in result]
  scenarios:
    - given: count = 2
    - given: kernel = np.array([[0, -1, 7], [0, 4, -6], [-9, 2, 5], [8, -3, 0]], np.float32)
    - given: kernel = np.array([[1, -4e9], [-0.0, 2e9], [-1e-3, 0], [3, 3e9]], np.float32)
      observe: |
        [np.asarray(column, np.float32) for part in (*result, kernel) for column in np.asarray(part).T]

- id: jax-beam-search-by-cost
  environment: jax
  api: jax.numpy.top_k
  difficulty: hard
  release: "0.11.1"
  release_date: 2026-08-17
  description: >-
    Define `search(costs, width, steps)`. `costs[i, j]` is the cost of token j following token i. Begin with the single
    sequence [0], at cost 0. At each step, extend every kept sequence by every token that it doesn't contain yet, and
    keep the `width` cheapest (all, if there are fewer). Have `jax.numpy` pick them out directly, with no negating or
    full sort. There are no ties, and `steps` is at least 1 and less than the number of tokens. Return a list of
    `(sequence, cost)` tuples, cheapest first, with each sequence a list of ints and its cost a float.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    costs = np.array([[0, 1, 2, 8], [1, 0, 16, 32], [4, 0.5, 0, 0.25], [2, 4, 64, 0]], np.float32)
  reference: |
    def search(costs, width, steps):
        beams = [([0], 0.0)]
        for _ in range(steps):
            options = [
                ([*path, token], cost + float(costs[path[-1], token]))
                for path, cost in beams
                for token in range(len(costs))
                if token not in path
            ]
            totals = np.array([cost for _, cost in options], np.float32)
            kept = jnp.top_k(totals, min(width, len(options)), mode="smallest")[1]
            beams = [options[index] for index in kept.tolist()]
        return beams
  observe: search(costs, 2, 2)
  scenarios:
    - observe: search(costs, 1, 3)
    - given: costs = costs.T
      observe: search(costs, 4, 2)
    - given: costs = np.array([[-9, 0, 3], [-8, -7, 5], [-6, -4, -5]], np.float32)
      observe: (search(costs, 9, 2), search(costs, 1, 2), search(costs, 9, 1))

- id: jax-activation-ranges
  environment: jax
  api: jax.numpy.minmax
  difficulty: easy
  release: "0.11.2"
  release_date: 2026-09-17
  description: >-
    `activations` has the shape (batch, time, channels). With a single JAX reduction, store in `low` and `high` the two
    ends of the range of values that each channel takes.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    activations = np.array([[[1, -2], [4, 0]], [[-3, 5], [2, 2]]], np.float32)
  reference: |
    low, high = jnp.minmax(activations, axis=(0, 1))
  observe: (np.asarray(low), np.asarray(high))
  scenarios:
    - given: activations = np.arange(24, dtype=np.float32).reshape(2, 4, 3) % 7
    - given: activations = -activations
    - given: activations = np.array([[[7, -2], [4, -9]], [[3, -5], [8, -1]]], np.float32)

- id: jax-rescale-padded-scores
  environment: jax
  api: jax.numpy.minmax
  difficulty: medium
  release: "0.11.2"
  release_date: 2026-09-17
  description: >-
    Row i of `scores` has `lengths[i]` real entries (at least one), and then filler of any value. Store in `result` an
    array in which each row's real entries are mapped linearly onto 0 to 1, or are all 0.5 if they are equal, and the
    filler is -1. Get both ends of the rows' ranges from a single JAX reduction.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    scores = np.array([[2, 6, 4, 99], [-5, -1, -80, 0]], np.float32)
    lengths = np.array([3, 2])
  reference: |
    real = np.arange(scores.shape[1]) < lengths[:, None]
    low, high = map(np.asarray, jnp.minmax(scores, axis=1, keepdims=True, where=real, initial=(np.inf, -np.inf)))
    scaled = np.where(high > low, (scores - low) / (high - low), 0.5)
    result = np.where(real, scaled, -1)
  observe: np.asarray(result, np.float32)
  scenarios:
    - given: lengths = np.array([1, 4])
    - given: scores = np.array([[7, 7, 7, 3], [10, 30, 0, 0]], np.float32)
    - given: scores = np.array([[-3e9, -2e9, -6e9, np.nan], [0.25, 0.2501, np.inf, -np.inf]], np.float32)

- id: jax-blockwise-weight-quantiser
  environment: jax
  api: jax.numpy.minmax
  difficulty: hard
  release: "0.11.2"
  release_date: 2026-09-17
  description: >-
    Define `quantise(weights, block, bits)` for a 1-D float32 array, cut into blocks of `block` values, of which the
    last may be shorter. A block's range runs from its least to its greatest value, widened if need be to include 0: get
    both ends from a single JAX reduction. With `top = 2 ** bits - 1`, a block's scale is the width of its range over
    `top` (1 if the width is 0), its zero point is `round(-lower end / scale)`, and a value's code is `round(value /
    scale) + zero point`, kept within 0 to `top`. Halves round to even. Return a tuple of three arrays: the integer
    codes, in the shape of `weights`, the scales, and the integer zero points.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    weights = np.array([-1.0, 0.4, 2.0, 3.0, 1.2, 6.0, -0.9], np.float32)
  reference: |
    def quantise(weights, block, bits):
        top = 2**bits - 1
        blocks = np.pad(weights, (0, -len(weights) % block)).reshape(-1, block)
        low, high = map(np.asarray, jnp.minmax(blocks, axis=1, keepdims=True, initial=0))
        scales = np.where(high > low, (high - low) / top, 1)
        zeros = np.round(-low / scales)
        codes = np.clip(np.round(blocks / scales) + zeros, 0, top)
        return codes.ravel()[: len(weights)].astype(int), scales[:, 0], zeros[:, 0].astype(int)
  observe: |
    codes, scales, zeros = quantise(weights, 3, 3)
    (np.asarray(codes), np.asarray(scales, np.float32), np.asarray(zeros))
  scenarios:
    - given: weights = np.array([0, 0, 0, -7, -2.2, -4.9, 1.4, -5.6], np.float32)
    - observe: |
        [np.asarray(part, np.float32) for part in quantise(weights, 4, 2)]
    - given: weights = np.array([-1.5, 1.5, 0.5, -0.5, -0.5, 2.5, 0.5, 1.5, -3, -2.5, -1, -1.5, 0.75], np.float32)
      observe: |
        codes, scales, zeros = quantise(weights, 4, 2)
        (np.asarray(codes), np.asarray(scales, np.float32), np.asarray(zeros))

- id: jax-typical-loss-per-token
  environment: jax
  api: jax.numpy.quantile
  parameters: [weights]
  also: [jax.numpy.percentile, jax.numpy.nanquantile, jax.numpy.nanpercentile]
  difficulty: easy
  release: "0.10.0"
  release_date: 2026-04-16
  description: >-
    Batch i had the loss `losses[i]` on each of its `tokens[i]` tokens. With one JAX call, and without repeating any
    values, store in `result` the smallest loss such that at least the fraction `share` of all tokens had that loss or
    less.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    losses = np.array([2.5, 0.5, 1.5, 4.0], np.float32)
    tokens = np.array([60, 10, 10, 20], np.float32)
    share = 0.5
  reference: |
    result = jnp.quantile(losses, share, method="inverted_cdf", weights=tokens)
  observe: float(result)
  scenarios:
    - given: tokens = np.array([5, 70, 5, 20], np.float32)
    - given: share = 0.85
    - given: tokens, share = np.array([4, 0, 2, 2], np.float32), 0.25

- id: jax-clip-by-recent-gradient-norms
  environment: jax
  api: jax.numpy.quantile
  parameters: [weights]
  also: [jax.numpy.percentile, jax.numpy.nanquantile, jax.numpy.nanpercentile]
  difficulty: medium
  release: "0.10.0"
  release_date: 2026-04-16
  description: >-
    `norms` holds past gradient norms, oldest first. The newest counts 1, and each of the others counts `decay` times as
    much as the one after it. Entries that aren't finite are ignored, though they still age those before them, and at
    least one is finite. The limit is the smallest norm such that those up to it make up at least the fraction `share`
    of the total count: get it from one JAX statistic. Store in `result` the array `gradient`, scaled down if need be so
    that its Euclidean norm is at most the limit.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    norms = np.array([9, 8, 7, 2, 1], np.float32)
    decay, share = 0.5, 0.7
    gradient = np.array([3, -4], np.float32)
  reference: |
    counts = decay ** np.arange(len(norms))[::-1]
    finite = np.isfinite(norms)
    limit = float(jnp.quantile(norms[finite], share, method="inverted_cdf", weights=counts[finite]))
    size = float(np.linalg.norm(gradient))
    result = gradient * min(1.0, limit / size) if size else gradient
  observe: np.asarray(result, np.float32)
  scenarios:
    - given: norms = np.array([1, 2, 3, np.inf, np.nan, 0.5], np.float32)
    - given: decay = 0.95
    - given: gradient = np.array([0.75, -1], np.float32)
    - given: gradient = np.zeros(2, np.float32)
    - given: norms, decay, share = np.array([4, np.nan, 1, 3, 2, -np.inf], np.float32), 1.0, 0.5

- id: jax-conformal-intervals-under-shift
  environment: jax
  api: jax.numpy.quantile
  parameters: [weights]
  also: [jax.numpy.percentile, jax.numpy.nanquantile, jax.numpy.nanpercentile]
  difficulty: hard
  release: "0.10.0"
  release_date: 2026-04-16
  description: >-
    Define `intervals(truth, fitted, ratios, forecasts, forecast_ratios, level)` for 1-D float32 arrays. Calibration
    point i has the error `abs(truth[i] - fitted[i])` and the mass `ratios[i]`. For forecast j, add one more point, with
    an infinite error and the mass `forecast_ratios[j]`. Its radius is the smallest error such that the points up to it
    hold at least the fraction `level` of the total mass, which may be infinite: get it from a JAX statistic, with no
    sorting of your own. Return a list with a tuple of two floats for each forecast: the forecast minus and plus its
    radius.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    truth = np.array([1, 5, 2, 8], np.float32)
    fitted = np.array([1.5, 3, 3, 4], np.float32)
    ratios = np.array([4, 2, 3, 1], np.float32)
    forecasts = np.array([10, 20], np.float32)
    forecast_ratios = np.array([0.5, 3], np.float32)
  reference: |
    def intervals(truth, fitted, ratios, forecasts, forecast_ratios, level):
        errors = np.append(abs(truth - fitted), np.float32(np.inf))
        found = []
        for forecast, ratio in zip(forecasts.tolist(), forecast_ratios):
            radius = float(jnp.quantile(errors, level, method="inverted_cdf", weights=np.append(ratios, ratio)))
            found.append((forecast - radius, forecast + radius))
        return found
  observe: intervals(truth, fitted, ratios, forecasts, forecast_ratios, 0.62)
  scenarios:
    - observe: intervals(truth, fitted, ratios, forecasts, forecast_ratios, 0.9)
    - given: ratios = np.array([1, 1, 1, 9], np.float32)
    - given: ratios, forecast_ratios = np.array([4, 2, 1, 1], np.float32), np.array([0, 8], np.float32)
      observe: intervals(truth, fitted, ratios, -forecasts, forecast_ratios, 0.5)
  equivalent_mutants:
    - mutant: "truth - fitted -> fitted - truth"
      reason: Only the absolute difference is used.

- id: jax-learning-rate-per-leaf
  environment: jax
  api: jax.tree.broadcast
  difficulty: easy
  release: "0.6.2"
  release_date: 2025-06-17
  description: >-
    `rates` gives one number for each of some whole branches of the nested `params`, and together they cover it. With
    one JAX call, store in `result` a structure just like `params` that has the number of its branch in place of each
    array.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    params = {"encoder": [{"w": np.ones(2), "b": np.ones(1)}, {"w": np.ones(3)}], "head": {"w": np.ones(2)}}
    rates = {"encoder": 0.001, "head": 0.1}
  reference: |
    result = jax.tree.broadcast(rates, params)
  observe: result
  scenarios:
    - given: |
        rates = {"encoder": [0.5, 0.25], "head": {"w": 1.0}}
    - given: rates = 0.01
    - given: |
        params = [{"a": np.ones(2), "b": [np.ones(1), np.ones((2, 2))]}, {}, np.ones(3)]
        rates = [0.0, 0.5, -1.0]

- id: jax-count-parameters-by-owner
  environment: jax
  api: jax.tree.broadcast
  difficulty: medium
  release: "0.6.2"
  release_date: 2025-06-17
  description: >-
    `owners` gives a label for each of some whole branches of the nested `params`, and together they cover it. The label
    None means "frozen". Have JAX spread the labels over the arrays, with no recursion of your own. Store in `result` a
    list of `(label, number of arrays, number of elements)` tuples, with "frozen" for None, most elements first, and
    then by label. Leave out labels that have no arrays.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    params = {"embed": np.ones((5, 4)), "blocks": [{"w": np.ones((4, 4)), "b": np.ones(4)}, {"w": np.ones((4, 2))}]}
    owners = {"embed": "adam", "blocks": ["muon", "adam"]}
  reference: |
    named = jax.tree.map(
        lambda label: "frozen" if label is None else label, owners, is_leaf=lambda label: label is None
    )
    sizes = {}
    for label, array in zip(jax.tree.leaves(jax.tree.broadcast(named, params)), jax.tree.leaves(params)):
        sizes.setdefault(label, []).append(array.size)
    result = sorted(((label, len(own), sum(own)) for label, own in sizes.items()), key=lambda row: (-row[2], row[0]))
  observe: result
  scenarios:
    - given: |
        owners = {"embed": None, "blocks": [{"w": "muon", "b": None}, "sgd"]}
    - given: |
        params, owners = {**params, "extra": {}}, {"embed": "sgd", "blocks": ["adam", None], "extra": "lion"}
    - given: |
        params = {"a": np.ones(6), "b": [np.ones(2)] * 3, "c": np.ones((2, 3)), "d": [np.ones(())] * 4, "e": np.ones(9)}
        params["f"] = np.ones(0)
        owners = {"a": "sgd", "b": [None, "frozen", None], "c": "adam", "d": "", "e": "lion", "f": "soap"}
  equivalent_mutants:
    - mutant: "label is None -> not label"
      reason: An empty branch that is taken for a leaf is mapped to itself.

- id: jax-layered-decay-settings
  environment: jax
  api: jax.tree.broadcast
  difficulty: hard
  release: "0.6.2"
  release_date: 2025-06-17
  description: >-
    Define `decayed(params, layers)` for nested dicts and lists of arrays. Each of `layers` gives a setting for each of
    some whole branches of `params`, and together they cover it. A setting is a number, which becomes the rate of the
    arrays below it, the string "keep", which leaves their rate alone, or a tuple `("times", factor)`, which multiplies
    it. Rates start at 0, and the layers apply in order. Have JAX spread the settings over the arrays, with no recursion
    of your own. Return a structure like `params` in which each array of two or more dimensions is multiplied by one
    minus its rate, and the others are as they were.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np

    params = {
        "body": [{"w": np.full((1, 2), 8.0), "b": np.ones(2)}, {"w": np.full((2, 1), 4.0)}],
        "head": np.ones((1, 1)),
    }
    layers = [0.5, {"body": ["keep", 0.25], "head": 0.0}]
  reference: |
    def decayed(params, layers):
        def is_setting(node):
            return isinstance(node, tuple)

        def apply(rate, setting):
            return rate * setting[1] if is_setting(setting) else rate if setting == "keep" else setting

        rates = jax.tree.map(lambda _: 0.0, params)
        for layer in layers:
            rates = jax.tree.map(apply, rates, jax.tree.broadcast(layer, params, is_leaf=is_setting))
        return jax.tree.map(lambda array, rate: array * (1 - rate) if array.ndim >= 2 else array, params, rates)
  observe: |
    jax.tree.map(lambda array: array.tolist(), decayed(params, layers))
  scenarios:
    - given: |
        layers = [{"body": 0.5, "head": "keep"}, ("times", 0.5), {"body": [("times", 3), "keep"], "head": ("times", 9)}]
    - given: |
        layers = [("times", 2), {"body": "keep", "head": 0.125}]
    - given: |
        params = {"a": np.full((1, 2, 1), 8.0), "b": [np.array(2.0), np.full((1, 1), 4.0)], "c": np.ones((1, 1))}
        layers = [0.25, "keep", {"a": ("times", 2), "b": 1, "c": ("times", 0)}, {"a": "keep", "b": [9, "keep"], "c": 0}]
      observe: |
        [jax.tree.map(lambda array: array.tolist(), decayed(params, each)) for each in (layers, layers[:3], [])]

- id: jax-score-rows-a-few-at-a-time
  environment: jax
  api: jax.lax.map
  parameters: [batch_size]
  difficulty: easy
  release: "0.4.31"
  release_date: 2024-07-30
  description: >-
    `score` takes one row. Running it on all of `rows` at once needs too much memory, and one by one is too slow. With a
    single JAX call, and no reshaping or loop, run it vectorised over `chunk` rows at a time, which need not divide
    their number. Store the array of all the scores in `result`.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    def score(row):
        return jnp.outer(row, row).sum()

    rows = np.arange(10, dtype=np.float32).reshape(5, 2)
    chunk = 2
  reference: |
    result = jax.lax.map(score, rows, batch_size=chunk)
  observe: np.asarray(result)
  scenarios:
    - given: rows, chunk = rows[:3] - 4, 3
    - given: rows = rows[:4] / 2
    - given: |
        chunk, sizes = 3, []
        score = jax.custom_batching.custom_vmap(lambda row: row.sum())

        @score.def_vmap
        def score_many(size, batched, rows):
            sizes.append(size)
            return rows.sum(axis=1), True
      observe: (np.asarray(result), max(sizes, default=1))

- id: jax-nearest-other-embedding
  environment: jax
  api: jax.lax.map
  parameters: [batch_size]
  difficulty: medium
  release: "0.4.31"
  release_date: 2024-07-30
  description: >-
    For each row of `points`, find the nearest row with a different entry in `labels`, by squared Euclidean distance
    (the first, on a tie). There are at least two labels. The full table of distances won't fit in memory, so have a
    single JAX call work through the rows, vectorised over `chunk` at a time, with no reshaping or loop. Store in
    `result` a tuple of two lists: the indexes of those rows, and the squared distances.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    points = jnp.array([[0.0, 0.0], [1.0, 0.0], [4.0, 0.0], [0.0, 3.0]])
    labels = jnp.array([0, 0, 1, 2])
    chunk = 2
  reference: |
    def nearest(row):
        point, label = row
        distances = jnp.where(labels == label, jnp.inf, ((points - point) ** 2).sum(axis=1))
        return distances.argmin(), distances.min()

    indexes, distances = jax.lax.map(nearest, (points, labels), batch_size=chunk)
    result = (indexes.tolist(), distances.tolist())
  observe: result
  scenarios:
    - given: points, labels = jnp.array([[2.0], [0.0], [4.0]]), jnp.array([5, 1, 1])
    - given: labels = jnp.array([0, 1, 1, 1])
    - given: |
        points = jnp.array([[1.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 2.0**20]])
        labels, chunk = jnp.array([-1, 0, 0, 0]), 5
  equivalent_mutants:
    - mutant: "points - point -> point - points"
      reason: The differences are squared.
    - mutant: "drop batch_size=chunk in map"
      reason: It changes only memory and speed. The rule on required parameters fails it.

- id: jax-per-example-clipped-gradient
  environment: jax
  api: jax.lax.map
  parameters: [batch_size]
  difficulty: hard
  release: "0.4.31"
  release_date: 2024-07-30
  description: >-
    Define `private_gradient(params, x, y, limit, chunk)`. `loss(params, x, y)` takes one example. Scale each example's
    gradient down, if need be, so that its Euclidean norm over all the parameters together is at most `limit`. A
    gradient may be zero. Have a single JAX call work through the examples, vectorised over `chunk` at a time, with no
    reshaping or loop over them. Return a tuple of the mean of the scaled gradients, as a dict like `params`, and the
    number of examples that were scaled down, as an int.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    def loss(params, x, y):
        return (params["w"] * x + params["b"] - y) ** 2

    params = {"w": np.float32(1.0), "b": np.float32(0.0)}
    x, y = np.array([[1, 2, 3, 0], [1, 5, 2.75, -4]], np.float32)
  reference: |
    def private_gradient(params, x, y, limit, chunk):
        def clipped(example):
            slopes = jax.grad(loss)(params, *example)
            norm = jnp.sqrt(sum((slope**2).sum() for slope in slopes.values()))
            return {name: slope * limit / jnp.maximum(norm, limit) for name, slope in slopes.items()}, norm > limit

        slopes, scaled = jax.lax.map(clipped, (x, y), batch_size=chunk)
        return {name: np.asarray(each).mean(axis=0) for name, each in slopes.items()}, int(np.asarray(scaled).sum())
  observe: |
    mean, scaled = private_gradient(params, x, y, 2.0, 2)
    (jax.tree.map(np.float32, mean), scaled)
  scenarios:
    - given: x, y = x[1:], 3 * y[1:]
    - given: |
        params = {"w": np.float32(-0.5), "b": np.float32(1.5)}
    - given: |
        sizes = []
        noted = jax.custom_batching.custom_vmap(lambda x: x)

        @noted.def_vmap
        def note_size(size, batched, x):
            sizes.append(size)
            return x, True

        def loss(params, x, y):
            return (params["w"] * noted(x)).sum() + params["b"] * y

        params = {"w": np.ones(2, np.float32), "b": np.float32(0.0)}
        x, y = np.array([[0, 4], [3, -4], [0, 0], [1, 0]], np.float32), np.array([0, 12, 0, 1], np.float32)
      observe: |
        mean, scaled = private_gradient(params, x, y, 4.0, 3)
        (jax.tree.map(lambda each: np.asarray(each, np.float32), mean), scaled, max(sizes, default=1))

- id: jax-decoder-mixing-step
  environment: jax
  api: jax.nn.dot_product_attention
  difficulty: easy
  release: "0.4.31"
  release_date: 2024-07-30
  description: >-
    `q`, `k` and `v` have the shape (batch, position, head, feature). With one JAX call, store in `result` the output of
    a standard transformer decoder's heads for them, in the same shape, where no position can look at a later one.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    q, k, v = np.sin(np.arange(36, dtype=np.float32)).reshape(3, 1, 3, 2, 2)
  reference: |
    result = jax.nn.dot_product_attention(q, k, v, is_causal=True)
  observe: np.asarray(result)
  tolerance: 0.001
  scenarios:
    - given: q, k, v = 2 * v, q, k
    - given: v = v + 3
    - given: q, k, v = np.cos(np.arange(72, dtype=np.float32)).reshape(3, 2, 4, 1, 3)

- id: jax-packed-documents-layer
  environment: jax
  api: jax.nn.dot_product_attention
  difficulty: medium
  release: "0.4.31"
  release_date: 2024-07-30
  description: >-
    `q`, `k` and `v` have the shape (position, heads * features), with each head's features side by side. Several
    documents are packed in the sequence, and `document` gives each position's. Store in `result` the output of a
    standard transformer decoder's `heads` heads, in the same layout, where a position looks only at itself and at
    earlier positions of its own document. Use JAX's ready-made routine, with no softmax of your own.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    q, k, v = np.sin(np.arange(48, dtype=np.float32) * 0.7).reshape(3, 4, 4)
    document = np.array([0, 0, 1, 1])
    heads = 2
  reference: |
    split = [each.reshape(1, len(each), heads, -1) for each in (q, k, v)]
    allowed = np.tril(document[:, None] == document)[None, None]
    result = np.asarray(jax.nn.dot_product_attention(*split, mask=allowed)).reshape(q.shape)
  observe: np.asarray(result)
  tolerance: 0.001
  scenarios:
    - given: document = np.array([5, 2, 2, 2])
    - given: document, q = np.array([0, 0, 0, 1]), 3 * q
    - given: |
        q, k, v = 2 * np.cos(np.arange(90, dtype=np.float32)).reshape(3, 5, 6)
        document, heads = np.array([4, 4, 4, 0, 0]), 3

- id: jax-decode-with-sinks-and-window
  environment: jax
  api: jax.nn.dot_product_attention
  difficulty: hard
  release: "0.4.31"
  release_date: 2024-07-30
  description: >-
    Define `attend(q, keys, values, sinks, window)`. `keys` and `values` have the shape (S, groups, features), and `q`
    has the shape (T, heads, features) and belongs to the last T of those S positions. Runs of `heads // groups`
    consecutive heads share a group. A position may look at itself and at earlier ones, but only if they are among the
    first `sinks` positions or less than `window` positions back. For head h, counted from 0, the distance in positions
    divided by `2 ** (h + 1)` is subtracted from the usual scaled score. Return the heads' outputs, in the shape of `q`.
    Use JAX's ready-made transformer routine, with no softmax of your own.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    q = np.cos(np.arange(16, dtype=np.float32)).reshape(2, 4, 2)
    keys, values = np.sin(np.arange(40, dtype=np.float32) * 0.9).reshape(2, 5, 2, 2)
  reference: |
    def attend(q, keys, values, sinks, window):
        seen = np.arange(len(keys))
        distance = seen[-len(q) :, None] - seen
        allowed = (distance >= 0) & ((seen < sinks) | (distance < window))
        slopes = 0.5 ** np.arange(1, q.shape[1] + 1)
        bias = (-slopes[:, None, None] * distance).astype(np.float32)
        return jax.nn.dot_product_attention(q, keys, values, bias=bias[None], mask=allowed[None, None])
  observe: np.asarray(attend(q, keys, values, 1, 2))
  tolerance: 0.001
  scenarios:
    - observe: np.asarray(attend(q, keys, values, 0, 3))
    - observe: np.asarray(attend(q, keys, values, 5, 1))
    - given: |
        q = np.cos(np.arange(72, dtype=np.float32)).reshape(4, 6, 3)
        keys, values = np.sin(np.arange(48, dtype=np.float32) * 0.9).reshape(2, 4, 2, 3)
      observe: np.asarray(attend(q, keys, values, 2, 1))

- id: jax-ensemble-log-probabilities
  environment: jax
  api: jax.nn.logmeanexp
  difficulty: easy
  release: "0.7.1"
  release_date: 2025-08-20
  description: >-
    `log_probs` has the shape (models, examples, classes), and its entries can be far too negative to exponentiate. The
    ensemble's probability is the plain average of its models'. With one JAX call and no arithmetic of your own, store
    in `result` the ensemble's log-probabilities, of shape (examples, classes).
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    log_probs = np.array([[[-0.1, -2.35], [-400.0, 0.0]], [[-1.2, -0.36], [-402.0, 0.0]]], np.float32)
  reference: |
    result = jax.nn.logmeanexp(log_probs, axis=0)
  observe: np.asarray(result)
  tolerance: 0.0001
  scenarios:
    - given: log_probs = np.log(np.array([[[0.5, 0.5]], [[0.1, 0.9]], [[0.3, 0.7]]], np.float32))
    - given: log_probs = log_probs[:, ::-1]
    - given: log_probs = np.array([[[-9000.0, 0.0], [-np.inf, 0.0]], [[-9000.0, 0.0], [0.0, -200.0]]], np.float32)

- id: jax-importance-sampled-bits
  environment: jax
  api: jax.nn.logmeanexp
  difficulty: medium
  release: "0.7.1"
  release_date: 2025-08-20
  description: >-
    For each image (column), `log_joint` and `log_proposal` have a row for each sample, but only the first `drawn[j]`
    rows of column j are real (at least one). An image's likelihood is estimated by the average of joint over proposal
    across its real samples, and these are too small to exponentiate. Use the JAX function that takes such an average in
    one step. Store in `result`, as a float, the negative base-2 logarithm of the likelihood, averaged over the images
    and divided by `pixels`.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    log_joint = np.array([[-310, -205], [-312, -201], [-309, 0]], np.float32)
    log_proposal = np.array([[-3, -4], [-6, -1], [-2, 0]], np.float32)
    drawn, pixels = np.array([3, 2]), 4
  reference: |
    real = np.arange(len(log_joint))[:, None] < drawn
    likelihoods = np.asarray(jax.nn.logmeanexp(log_joint - log_proposal, axis=0, where=real))
    result = float(-likelihoods.mean() / np.log(2) / pixels)
  observe: float(result)
  tolerance: 0.0001
  scenarios:
    - given: drawn = np.array([1, 1])
    - given: log_joint, pixels = log_joint / 100 + log_proposal, 1
    - given: |
        log_joint = np.array([[-310, -205, -150], [90, -201, -151], [90, 500, -149]], np.float32)
        log_proposal = np.array([[-3, -4, -1], [-6, -1, -5], [-2, 0, -2]], np.float32)
        drawn, pixels = np.array([1, 2, 3]), 7

- id: jax-soft-pool-slide-patches
  environment: jax
  api: jax.nn.logmeanexp
  difficulty: hard
  release: "0.7.1"
  release_date: 2025-08-20
  description: >-
    Define `pool(scores, slide, slides, sharpness)`. `scores` has a row for each patch and a column for each class, and
    `slide` gives each patch's slide, from 0 to `slides - 1`. A NaN score is ignored. A slide's score for a class is the
    number s for which `exp(sharpness * s)` is the average of `exp(sharpness * score)` over its patches, or NaN if it
    has no scores. `sharpness` isn't 0, but may be negative or large enough to overflow: use the JAX function that takes
    such an average in one step. Return a tuple of the array of shape (slides, classes) and a list of each slide's best
    class, which is None if all its scores are NaN.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    scores = np.array([[1, 3], [5, 3.5], [2, np.nan], [0.5, 0.25]], np.float32)
    slide = np.array([0, 0, 2, 2])
  reference: |
    def pool(scores, slide, slides, sharpness):
        member = (slide == np.arange(slides)[:, None])[:, :, None] & ~np.isnan(scores)
        spread = np.broadcast_to(scores * sharpness, member.shape)
        pooled = np.asarray(jax.nn.logmeanexp(spread, axis=1, where=member)) / sharpness
        return pooled, [None if np.isnan(row).all() else int(np.nanargmax(row)) for row in pooled]
  observe: |
    pooled, best = pool(scores, slide, 3, 50.0)
    (np.asarray(pooled, np.float32), best)
  tolerance: 0.0001
  scenarios:
    - observe: |
        pooled, best = pool(scores, slide, 3, -0.5)
        (np.asarray(pooled, np.float32), best)
    - given: slide = np.array([1, 2, 0, 1])
    - given: scores = np.array([[np.nan, -3], [np.nan, -9], [np.nan, np.nan], [-4, -6]], np.float32)
      observe: |
        pooled, best = pool(scores, np.array([0, 0, 1, 2]), 4, -80.0)
        (np.asarray(pooled, np.float32), best)
