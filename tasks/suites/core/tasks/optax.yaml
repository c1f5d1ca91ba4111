# Model-written tasks on optax: an easy, a medium and a hard one for each API.

- id: optax-sum-loss-in-small-pieces
  environment: optax
  api: optax.microbatch
  also: [optax.microbatching.micro_vmap, optax.microbatching.micro_grad]
  difficulty: easy
  release: "0.2.7"
  release_date: 2026-02-05
  description: >-
    `total_error(rows)` adds up a loss over the rows that it is given, but there is memory for only `limit` rows at
    once. `limit` divides the number of rows of `data`. Have Optax run it over `data` piece by piece, with no loop of
    your own, and store the overall total in `result`.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    def total_error(rows):
        assert len(rows) <= limit, "out of memory"
        return (rows**2).sum()

    data = np.arange(8, dtype=np.float32).reshape(4, 2)
    limit = 2
  reference: |
    result = optax.microbatch(total_error, argnums=0, microbatch_size=limit)(data)
  observe: float(result)
  scenarios:
    - given: data, limit = np.arange(9, dtype=np.float32).reshape(9, 1), 3
    - given: data = -data / 2
    - given: limit = 1

- id: optax-evaluate-within-memory
  environment: optax
  api: optax.microbatch
  also: [optax.microbatching.micro_vmap, optax.microbatching.micro_grad]
  difficulty: medium
  release: "0.2.7"
  release_date: 2026-02-05
  description: >-
    `evaluate(params, x, y)` returns a dict with the average `loss` of its rows, the count of `hits`, and one `margin`
    for each row. There is memory for at most `limit` rows at once. Have Optax run it over `x` and `y` in equal pieces,
    as large as can be, with no loop over the data of your own. Store in `result` the dict that one call on all the rows
    would give.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    def evaluate(params, x, y):
        assert len(x) <= limit, "out of memory"
        margin = y * (x @ params)
        return {"loss": jnp.maximum(0, 1 - margin).mean(), "hits": (margin > 0).sum(), "margin": margin}

    params = np.array([1.0, -0.5], np.float32)
    x = np.arange(12, dtype=np.float32).reshape(6, 2) - 5
    y = np.array([1, -1, 1, 1, -1, 1], np.float32)
    limit = 4
  reference: |
    combine = optax.microbatching.AccumulationType
    size = max(size for size in range(1, limit + 1) if len(x) % size == 0)
    rules = {"loss": combine.MEAN, "hits": combine.SUM, "margin": combine.CONCAT}
    result = optax.microbatch(evaluate, argnums=(1, 2), microbatch_size=size, accumulator=rules)(params, x, y)
  observe: |
    {name: np.asarray(value, np.float32) for name, value in result.items()}
  scenarios:
    - given: x, y = x[:5], y[:5]
    - given: |
        params, limit, sizes, plain = -params, 6, [], evaluate

        def evaluate(params, x, y):
            sizes.append(len(x))
            return plain(params, x, y)
      observe: |
        ({name: np.asarray(value, np.float32) for name, value in result.items()}, max(sizes))
    - given: |
        params, limit, sizes, plain = np.array([1.0, -1.25], np.float32), 5, [], evaluate

        def evaluate(params, x, y):
            sizes.append(len(x))
            return plain(params, x, y)
      observe: |
        ({name: np.asarray(value, np.float32) for name, value in result.items()}, max(sizes))

- id: optax-weighted-step-with-ragged-batch
  environment: optax
  api: optax.microbatch
  also: [optax.microbatching.micro_vmap, optax.microbatching.micro_grad]
  difficulty: hard
  release: "0.2.7"
  release_date: 2026-02-05
  description: >-
    Define `step(params, x, y, importance, limit, rate)`. The objective is the average of `losses(params, x, y)`, which
    gives one loss for each row, weighted by `importance`. There is memory for at most `limit` rows at once, and `limit`
    need not divide the number of rows. Have Optax accumulate over pieces of exactly `limit` rows, with no loop over the
    data of your own. Return a tuple of the objective, as a float, and the parameters after one step of plain gradient
    descent on it at the learning rate `rate`.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    def losses(params, x, y):
        assert len(x) <= 3, "out of memory"
        return (x * params["w"] + params["b"] - y) ** 2

    params = {"w": np.float32(0.5), "b": np.float32(1.0)}
    x, y, importance = np.array([[1, 2, 3, 4, 5], [2, 1, 4, 3, 7], [1, 1, 2, 0, 4]], np.float32)
  reference: |
    def step(params, x, y, importance, limit, rate):
        def objective(params, x, y, share):
            return (share * losses(params, x, y)).sum()

        padded = [np.pad(column, (0, -len(x) % limit)) for column in (x, y, importance / importance.sum())]
        value, slopes = optax.microbatch(jax.value_and_grad(objective), (1, 2, 3), limit)(params, *padded)
        return float(value), {name: params[name] - rate * np.asarray(slopes[name]) for name in params}
  observe: |
    value, moved = step(params, x, y, importance, 3, 0.1)
    (np.float32(value), jax.tree.map(np.float32, moved))
  scenarios:
    - given: x, y, importance = x[:4], -y[:4], np.array([5, 1, 1, 1], np.float32)
    - observe: jax.tree.map(np.float32, step(params, x[:2], y[:2], importance[:2], 2, 0.5))
    - given: |
        sizes = []
        noted = jax.custom_batching.custom_vmap(lambda x: x)

        @noted.def_vmap
        def note_size(size, batched, x):
            sizes.append(x.size)
            return x, True

        def losses(params, x, y):
            sizes.append(len(x))
            return (noted(x) * params["w"] - params["b"] - y) ** 2

        importance = np.array([0, 0, 0.25, 0, 0.125], np.float32)
      observe: (jax.tree.map(np.float32, step(params, x, y, importance, 2, 0.25)), max(sizes))

- id: optax-soften-channels-first-masks
  environment: optax
  api: optax.smooth_labels
  parameters: [axis]
  difficulty: easy
  release: "0.2.7"
  release_date: 2026-02-05
  description: >-
    `masks` holds one-hot segmentation targets of shape (batch, classes, pixels). With one Optax call and no
    transposing, store in `result` the targets in which the fraction `doubt` of each pixel's probability is spread
    evenly over all the classes.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    masks = np.array([[[1, 0, 0, 1], [0, 1, 1, 0]]], np.float32)
    doubt = 0.2
  reference: |
    result = optax.smooth_labels(masks, doubt, axis=1)
  observe: np.asarray(result)
  scenarios:
    - given: masks, doubt = np.array([[[1, 0], [0, 0], [0, 1]], [[0, 0], [1, 1], [0, 0]]], np.float32), 0.3
    - given: doubt = 0.5
    - given: masks, doubt = np.array([[[0, 1, 0, 0], [1, 0, 1, 1]]], np.float32), 1.0

- id: optax-heatmap-keypoint-loss
  environment: optax
  api: optax.smooth_labels
  parameters: [axis]
  difficulty: medium
  release: "0.2.7"
  release_date: 2026-02-05
  description: >-
    `log_probs` has the shape (keypoints, height, width), and each map is a log-probability over all its cells. `points`
    gives each keypoint's true `(row, column)`, or None if it is hidden (at least one isn't). A target has all its
    probability on the true cell, and then the fraction `doubt` is spread evenly over the whole map: have Optax do that
    on the maps as they are, with no flattening. Store in `result` the mean cross-entropy of the visible keypoints, as a
    float.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    counts = np.arange(1, 19, dtype=np.float32).reshape(3, 2, 3) ** 2
    log_probs = np.log(counts / counts.sum(axis=(1, 2), keepdims=True))
    points, doubt = [(0, 2), None, (1, 0)], 0.3
  reference: |
    visible = [index for index, point in enumerate(points) if point is not None]
    targets = np.zeros_like(log_probs)
    for index in visible:
        targets[index][points[index]] = 1
    soft = np.asarray(optax.smooth_labels(targets, doubt, axis=(1, 2)))
    result = float(-(soft * log_probs).sum(axis=(1, 2))[visible].mean())
  observe: np.float32(result)
  scenarios:
    - given: points = [(0, 0), (1, 2), (0, 1)]
    - given: points, doubt = [None, (0, 0), None], 0.9
    - given: log_probs, points, doubt = log_probs.transpose(0, 2, 1), [(2, 0), (0, 0), None], 0.0
  equivalent_mutants:
    - mutant: "point is not None -> bool(point)"
      reason: A pair is never false, even (0, 0).

- id: optax-segmentation-loss-with-void
  environment: optax
  api: optax.smooth_labels
  parameters: [axis]
  difficulty: hard
  release: "0.2.7"
  release_date: 2026-02-05
  description: >-
    Define `loss(logits, labels, doubt, costs)`. `logits` has the shape (batch, classes, pixels), and `labels` (batch,
    pixels) holds class numbers, or 255 for pixels to ignore. A pixel's target has all its probability on its class, and
    then the fraction `doubt` is spread evenly over all the classes: have Optax do that in this layout, with no
    transposing. An image's loss is the average of its pixels' cross-entropies, each weighted by `costs[its class]`.
    Return the plain mean of the losses of the images that have any pixel that isn't ignored, as a float, or 0.0 if
    there is none.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    logits = 2 * np.sin(np.arange(24, dtype=np.float32)).reshape(2, 3, 4)
    labels = np.array([[0, 2, 255, 1], [1, 255, 255, 255]])
    costs = np.array([1.0, 4.0, 0.5], np.float32)
  reference: |
    def loss(logits, labels, doubt, costs):
        one_hot = (labels[:, None] == np.arange(logits.shape[1])[:, None]).astype(np.float32)
        targets = np.asarray(optax.smooth_labels(one_hot, doubt, axis=1))
        log_probs = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
        entropies = -(targets * log_probs).sum(axis=1)
        weights = (one_hot * costs[:, None]).sum(axis=1)
        images = [np.average(row, weights=own) for row, own in zip(entropies, weights) if own.any()]
        return float(np.mean(images)) if images else 0.0
  observe: np.float32(loss(logits, labels, 0.3, costs))
  scenarios:
    - given: labels = np.array([[255, 255, 255, 255], [2, 0, 0, 1]])
    - observe: |
        [np.float32(loss(logits, each, 0.6, costs)) for each in (labels, np.full((2, 4), 255))]
    - given: |
        logits = 150 * np.cos(np.arange(24, dtype=np.float32)).reshape(4, 2, 3)
        labels = np.array([[0, 0, 1], [255, 255, 255], [255, 1, 255], [0, 255, 1]])
        costs = np.array([0.125, 0.25], np.float32)

- id: optax-match-slots-to-objects
  environment: optax
  api: optax.assignment.hungarian_algorithm
  also: [optax.assignment.base_hungarian_algorithm]
  difficulty: easy
  release: "0.2.4"
  release_date: 2024-11-12
  description: >-
    `mismatch[i, j]` is the loss if output slot i is made responsible for object j. There are at least as many slots as
    objects. Using Optax, give each object its own slot so that the total loss is least (one way is best). Store in
    `result` the list of the objects' slots, as ints, in the objects' order.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    mismatch = jnp.array([[4, 1], [2, 0.5], [3, 9]], np.float32)
  reference: |
    slots, objects = map(np.asarray, optax.assignment.hungarian_algorithm(mismatch))
    result = slots[np.argsort(objects)].tolist()
  observe: result
  scenarios:
    - given: mismatch = jnp.array([[9, 8], [1, 2], [2, 7]], np.float32)
    - given: mismatch = jnp.array([[1, 5], [7, 6], [8, 2]], np.float32)
    - given: mismatch = jnp.array([[9, -1, -4], [9, 4, -3], [0, 9, 0]], np.float32)

- id: optax-cluster-accuracy
  environment: optax
  api: optax.assignment.hungarian_algorithm
  also: [optax.assignment.base_hungarian_algorithm]
  difficulty: medium
  release: "0.2.4"
  release_date: 2024-11-12
  description: >-
    `clusters` and `labels` give each example's cluster and true class, as arbitrary ints, and there may be more or
    fewer clusters than classes. Using Optax, pair clusters with classes one to one so that as many examples as possible
    have their cluster paired with their class. Store in `result` the share of such examples, as a float.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    clusters = [7, 7, 7, 7, 7, 3, 3, 9]
    labels = [0, 0, 0, 1, 1, 0, 0, 1]
  reference: |
    rows, columns = (np.unique(each, return_inverse=True)[1] for each in (clusters, labels))
    counts = np.zeros((rows.max() + 1, columns.max() + 1), np.float32)
    np.add.at(counts, (rows, columns), 1)
    paired = tuple(map(np.asarray, optax.assignment.hungarian_algorithm(jnp.asarray(-counts))))
    result = float(counts[paired].sum()) / len(labels)
  observe: np.float32(result)
  scenarios:
    - given: clusters, labels = [-1, -1, 4, 4, 4, 4], [5, 20, 20, 20, 8, 5]
    - given: clusters = [2, 2, 2, 0, 0, 1, 2, 0]
    - given: clusters, labels = [7, 7, 7, 7, 7, 3, 3, 9], [0, 0, 0, -1, -1, 0, 0, 0]
  equivalent_mutants:
    - mutant: "rows.max() + 1 -> rows.max() + 2"
      reason: A row of zeros adds nothing to the best pairing.
    - mutant: "columns.max() + 1 -> columns.max() + 2"
      reason: A column of zeros adds nothing to the best pairing.

- id: optax-track-detections-across-frames
  environment: optax
  api: optax.assignment.hungarian_algorithm
  also: [optax.assignment.base_hungarian_algorithm]
  difficulty: hard
  release: "0.2.4"
  release_date: 2024-11-12
  description: >-
    Define `track(frames, reach)`. Each frame is a list, perhaps empty, of (x, y) detections. Using Optax, link
    detections one to one with those of the frame just before so that the total cost is least, where a link costs its
    Euclidean length and each detection of either frame that is left unlinked costs `reach / 2`. One way is best. A
    linked detection inherits the track number, and the others get the next unused numbers, from 0, in their order in
    the frame. Return a list with the list of track numbers of each frame.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    frames = [[(0, 0), (3, 0)], [(5, 0), (2, 0)]]
  reference: |
    def track(frames, reach):
        numbered, previous, unused = [], [], 0
        for frame in frames:
            numbers = [None] * len(frame)
            if frame and previous:
                lengths = np.linalg.norm(np.array(previous)[:, None] - np.array(frame), axis=2).astype(np.float32)
                olds, news = optax.assignment.hungarian_algorithm(jnp.minimum(lengths, reach))
                for old, new in zip(olds.tolist(), news.tolist()):
                    if lengths[old, new] < reach:
                        numbers[new] = numbered[-1][old]
            for index, number in enumerate(numbers):
                if number is None:
                    numbers[index], unused = unused, unused + 1
            numbered.append(numbers)
            previous = frame
        return numbered
  observe: track(frames, 4.0)
  scenarios:
    - given: frames = [[(0, 0), (4, 0)], [(3, 0), (7.5, 0)], [], [(3, 0)]]
    - given: frames = [[(0, 0), (9, 9)], [(50, 50), (9, 8)], [(9, 6), (51, 50)]]
    - given: frames = [[], [(0, 0), (3, 0)], [(3, 0), (5, 3)], [(11, 10), (3, 0)], [(3, 1), (11, 20.5)]]
      observe: (track(frames, 10.0), track([], 1.0))
  equivalent_mutants:
    - mutant: "np.array(previous)[:, None] - np.array(frame) -> np.array(frame) - np.array(previous)[:, None]"
      reason: Only the differences' lengths are used.
    - mutant: "if lengths[old, new] < reach -> if lengths[old, new] <= reach"
      reason: A link of exactly `reach` ties with leaving both unlinked, and one way is best.

- id: optax-repair-mixture-shares
  environment: optax
  api: optax.projections.projection_simplex
  difficulty: easy
  release: "0.2.3"
  release_date: 2024-07-09
  description: >-
    A gradient step has left the `shares` of a data mixture invalid. Using Optax, store in `result` the array nearest to
    it, in Euclidean distance, that has no negative entry and adds up to `total`.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    shares = np.array([0.9, 0.5, -0.2], np.float32)
    total = 1.0
  reference: |
    result = optax.projections.projection_simplex(shares, total)
  observe: np.asarray(result)
  tolerance: 0.001
  scenarios:
    - given: shares = np.array([0.1, 0.2, 0.3], np.float32)
    - given: total = 4.0
    - given: shares, total = np.array([-3.0, -0.5, -0.75], np.float32), 0.5

- id: optax-sampling-rates-with-floors
  environment: optax
  api: optax.projections.projection_simplex
  difficulty: medium
  release: "0.2.3"
  release_date: 2024-07-09
  description: >-
    `wanted` maps data sets to sampling rates, and `floors` gives a least rate for some of them (0 for the others). The
    floors add up to less than 1. Using Optax, find the rates nearest to `wanted`, in Euclidean distance, that respect
    the floors and add up to 1. Store in `result` a dict from each data set to its rate, as a float.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    wanted = {"web": 0.9, "code": 0.4, "books": -0.1}
    floors = {"books": 0.1}
  reference: |
    least = np.array([floors.get(name, 0.0) for name in wanted], np.float32)
    excess = np.array(list(wanted.values()), np.float32) - least
    rates = least + np.asarray(optax.projections.projection_simplex(excess, 1 - least.sum()))
    result = dict(zip(wanted, rates.tolist()))
  observe: result
  tolerance: 0.001
  scenarios:
    - given: |
        floors = {"code": 0.45, "books": 0.25}
    - given: |
        wanted, floors = {"web": 0.1, "code": 0.3, "books": 0.2}, {}
    - given: |
        wanted, floors = {"web": 0.05, "code": 0.9, "books": 0.7}, {"books": 0.125, "code": 0.0}

- id: optax-sparse-expert-gates
  environment: optax
  api: optax.projections.projection_simplex
  difficulty: hard
  release: "0.2.3"
  release_date: 2024-07-09
  description: >-
    Define `route(scores, available, capacity)` for two arrays of shape (tokens, experts), of which the second is
    boolean. Tokens are served in order. A token's gates are the vector nearest to its scores, in Euclidean distance,
    that has no negative entry, adds up to 1, and is 0 for every expert that is unavailable to it or full: use Optax to
    find it. With no expert left, the gates are all 0. An expert is full once `capacity` tokens have given it a gate
    above 1e-4. Return a tuple of the array of gates and the list of the number of such tokens for each expert.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    scores = np.array([[1.0, 0.6, -1.0], [2.0, 0.1, 0.3], [0.9, 0.5, 0.4]], np.float32)
    available = np.ones((3, 3), bool)
  reference: |
    def route(scores, available, capacity):
        gates, loads = np.zeros_like(scores), np.zeros(scores.shape[1], int)
        for token, row in enumerate(scores):
            usable = available[token] & (loads < capacity)
            if usable.any():
                # A score more than 1 below the best one gets no share.
                gates[token] = optax.projections.projection_simplex(np.where(usable, row, row[usable].max() - 2))
            loads += gates[token] > 1e-4
        return gates, loads.tolist()
  observe: |
    gates, loads = route(scores, available, 2)
    (np.asarray(gates, np.float32), loads)
  tolerance: 0.001
  scenarios:
    - given: available = np.array([[False, True, True], [False, False, False], [True, False, True]])
    - observe: |
        gates, loads = route(scores - 5, available, 1)
        (np.asarray(gates, np.float32), loads)
    - given: |
        scores = np.array([[1, 0.0003, -5], [1, -5, 0.0001], [0.5, 0.75, 0.25], [-64, -64.5, 0]], np.float32)
        available = np.array([[True] * 3] * 3 + [[True, True, False]])
      observe: |
        routed = [route(scores, available, capacity) for capacity in (1, 9, 0)]
        [(np.asarray(gates, np.float32), loads) for gates, loads in routed]
  equivalent_mutants:
    - mutant: "row[usable].max() -> row[usable].min()"
      reason: A lower score gets no share either.
    - mutant: "row[usable].max() - 2 -> row[usable].max() - 3"
      reason: A lower score gets no share either.
    - mutant: "row[usable].max() - 2 -> row[usable].max() - 1"
      reason: A score exactly 1 below the best one gets no share either.
    - mutant: "gates[token] > 0.0001 -> gates[token] >= 0.0001"
      reason: No float is exactly 1e-4, so only rounding could put a gate on the bound.

- id: optax-fine-tune-only-the-head
  environment: optax
  api: optax.selective_transform
  also: [optax.freeze]
  difficulty: easy
  release: "0.2.6"
  release_date: 2025-09-15
  description: >-
    `locked` has the structure of `params`, with True for the arrays that must never change. Store in `tuner` an
    optimiser that acts as `base` on the other arrays. Use what Optax offers for just this purpose, which takes `locked`
    as it is.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    params = {"body": np.array([1.0, 2.0], np.float32), "head": np.array([3.0, -1.0], np.float32)}
    locked = {"body": True, "head": False}
    base = optax.chain(optax.add_decayed_weights(0.5), optax.sgd(0.1))
  reference: |
    tuner = optax.selective_transform(base, freeze_mask=locked)
  observe: |
    updates, _ = tuner.update(jax.tree.map(np.ones_like, params), tuner.init(params), params)
    jax.tree.map(np.asarray, updates)
  scenarios:
    - given: |
        locked = {"body": False, "head": True}
    - given: base = optax.sgd(2.0)
    - given: |
        params = {"body": [params["body"], params["body"] * 2], "head": params["head"]}
        locked = {"body": [False, True], "head": True}

- id: optax-lock-layers-by-pattern
  environment: optax
  api: optax.selective_transform
  also: [optax.freeze]
  difficulty: medium
  release: "0.2.6"
  release_date: 2025-09-15
  description: >-
    `params` is a dict of dicts of arrays, whose paths are written as "layer/name". An array is locked if its path
    matches a shell-style pattern of `lock`, unless it also matches one of `unlock`. Store in `tuner` an optimiser that
    never changes locked arrays. The others' gradients are clipped to a joint norm of 1, to which the locked ones don't
    contribute, and go through plain gradient descent at the rate 0.5. Use what Optax offers for holding parameters
    fixed by a boolean mask.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    pair = np.array([3.0, 4.0], np.float32)
    params = {"enc0": {"w": pair, "b": pair * 2}, "enc1": {"w": -pair, "b": pair / 2}, "head": {"w": pair * 3}}
    lock, unlock = ["enc*"], ["*1/b"]
  reference: |
    from fnmatch import fnmatchcase

    def is_locked(path):
        return any(fnmatchcase(path, each) for each in lock) and not any(fnmatchcase(path, each) for each in unlock)

    locked = {layer: {name: is_locked(f"{layer}/{name}") for name in arrays} for layer, arrays in params.items()}
    tuner = optax.selective_transform(optax.chain(optax.clip_by_global_norm(1.0), optax.sgd(0.5)), freeze_mask=locked)
  observe: jax.tree.map(np.asarray, tuner.update(params, tuner.init(params), params)[0])
  scenarios:
    - given: lock, unlock = ["*/w", "enc0/b"], ["enc1/*"]
    - given: lock, unlock = ["head/w"], []
    - given: lock, unlock = ["enc?/[wb]", "head"], ["enc0/b", "enc1/w", "1/b"]
      observe: |
        state = tuner.init(params)
        small = jax.tree.map(lambda array: array / 25, params)
        [jax.tree.map(np.asarray, tuner.update(slopes, state, params)[0]) for slopes in (small, params)]

- id: optax-gradual-unlocking
  environment: optax
  api: optax.selective_transform
  also: [optax.freeze]
  difficulty: hard
  release: "0.2.6"
  release_date: 2025-09-15
  description: >-
    Define `train(layers, gradient, steps, every)`. `layers` is a list of arrays from bottom to top, and
    `gradient(layers)` returns a list like it. At first only the top layer learns, and after each `every` steps the next
    one down joins in, until all do. The optimiser is `optax.sgd(0.1, momentum=0.5)`, started afresh when a layer joins,
    and only then. Use what Optax offers for holding parameters fixed by a boolean mask. Return the list of layers after
    `steps` steps.
  context: |
    import jax
    import jax.numpy as jnp
    import numpy as np
    import optax
    layers = [np.array([1.0], np.float32), np.array([2.0], np.float32), np.array([4.0], np.float32)]

    def gradient(layers):
        return [np.asarray(layer) + np.asarray(layers[-1]) for layer in layers]
  reference: |
    def train(layers, gradient, steps, every):
        for step in range(steps):
            fixed = len(layers) - 1 - step // every
            if step % every == 0 and fixed >= 0:
                locked = [index < fixed for index in range(len(layers))]
                tuner = optax.selective_transform(optax.sgd(0.1, momentum=0.5), freeze_mask=locked)
                state = tuner.init(layers)
            updates, state = tuner.update(gradient(layers), state, layers)
            layers = optax.apply_updates(layers, updates)
        return layers
  observe: |
    [np.asarray(layer) for layer in train(layers, gradient, 4, 2)]
  scenarios:
    - observe: |
        [np.asarray(layer) for layer in train(layers, gradient, 5, 1)]
    - observe: |
        [np.asarray(layer) for layer in train(layers[:2], gradient, 7, 3)]
    - observe: |
        runs = [(layers[:1], 3, 1), (layers, 0, 2), (layers, 2, 5)]
        [[np.asarray(layer) for layer in train(own, gradient, steps, every)] for own, steps, every in runs]
  equivalent_mutants:
    - mutant: "step // every -> step / every"
      reason: The quotient is only used when there is no remainder.
    - mutant: "optax.apply_updates(layers, updates) -> optax.apply_updates(updates, layers)"
      reason: It adds two lists of like arrays.
