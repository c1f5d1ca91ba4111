# Model-written tasks that ask for a function or a small class built on the API.

- id: numpy-rainfall-rectangles
  environment: numpy
  api: numpy.cumulative_sum
  difficulty: hard
  release: "2.1.0"
  release_date: 2024-08-18
  description: >-
    Define a class `RainMap`, built as `RainMap(cells)` from a 2-D integer array. Its attribute `table` is an integer
    array with one more row and one more column than `cells`, in which `table[i, j]` equals `cells[:i, :j].sum()`. Two
    methods answer from that table alone. `total(top, left, bottom, right)` returns the int
    `cells[top:bottom, left:right].sum()`, for `0 <= top <= bottom <= rows` and `0 <= left <= right <= columns`.
    `wettest(height, width)` returns the `(top, left)` tuple of ints of the window of that size with the largest total,
    the first in row-major order on a tie. The window is at least 1 by 1 and fits in the map.
  context: |
    import numpy as np
    rain = np.array([[3, 0, 7, 1], [2, 9, 4, 0], [5, 1, 8, 6]])
  reference: |
    class RainMap:
        def __init__(self, cells):
            down = np.cumulative_sum(cells, axis=0, include_initial=True)
            self.table = np.cumulative_sum(down, axis=1, include_initial=True)

        def total(self, top, left, bottom, right):
            t = self.table
            return int(t[bottom, right] - t[top, right] - t[bottom, left] + t[top, left])

        def wettest(self, height, width):
            t = self.table
            totals = t[height:, width:] - t[:-height, width:] - t[height:, :-width] + t[:-height, :-width]
            return divmod(int(totals.argmax()), totals.shape[1])
  observe: |
    survey = RainMap(rain)
    (survey.table, survey.total(1, 1, 3, 3), survey.wettest(2, 2))
  scenarios:
    - given: rain = np.arange(30).reshape(5, 6) * 11 % 17
    - given: rain = np.array([[1, 200, 200], [200, 200, 0], [4, 2, 250]])
      observe: |
        survey = RainMap(rain)
        (survey.total(0, 0, 3, 3), survey.total(2, 1, 2, 3), survey.wettest(1, 2), survey.wettest(3, 3))
    - given: rain = np.array([[6, 2, 9, 9, 1]])
      observe: |
        survey = RainMap(rain)
        (survey.table, survey.total(0, 1, 1, 4), survey.wettest(1, 1))
    - given: rain = np.array([[-9, -9, -1, -2], [-1, -2, -9, -9], [-2, -1, -9, -9]])
      observe: |
        survey = RainMap(rain)
        (survey.wettest(1, 1), survey.wettest(1, 2), survey.wettest(2, 1), survey.total(1, 2, 3, 2), survey.total(0, 0, 0, 0))
    - given: rain = np.array([[0, 0, 0], [0, 0, 0], [0, 0, 5]])
      observe: |
        survey = RainMap(rain)
        rain[:] = 9
        (survey.table, survey.total(1, 0, 3, 3), survey.wettest(2, 2), survey.wettest(3, 1))
  generator: |
    shape = [rng.randint(3, 6) for _ in range(2)]
    rain = np.array(rng.choices(range(rng.choice([2, 4, 300])), k=np.prod(shape))).reshape(shape)

- id: numpy-smoothed-target-encoding
  environment: numpy
  api: numpy.unique_inverse
  also: [numpy.unique_all]
  difficulty: hard
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Define `encode(categories, outcomes, smoothing=0.0)` for two 1-D arrays of the same non-zero length. Categories are
    strings or integers. Each row is scored from the other rows of its category, never from itself: the score is
    `(sum of their outcomes + smoothing * overall) / (number of them + smoothing)`, where `overall` is the mean of all
    outcomes. Where that denominator is 0, the score is `overall`. Map the rows to their categories with NumPy, not in a
    Python loop. Return a tuple of two arrays in the rows' order: the integer position of each row's category among the
    sorted distinct ones, and the float scores.
  context: |
    import numpy as np
    plans = np.array(["pro", "free", "pro", "team", "free", "pro"])
    spend = np.array([30.0, 0.0, 50.0, 120.0, 6.0, 10.0])
  reference: |
    def encode(categories, outcomes, smoothing=0.0):
        groups = np.unique_inverse(categories).inverse_indices
        overall = outcomes.mean()
        numerator = np.bincount(groups, weights=outcomes)[groups] - outcomes + smoothing * overall
        denominator = np.bincount(groups)[groups] - 1 + smoothing
        scores = np.divide(numerator, denominator, out=np.full(len(groups), overall), where=denominator != 0)
        return groups, scores
  observe: encode(plans, spend)
  scenarios:
    - observe: encode(plans, spend, smoothing=2.5)
    - given: |
        plans = np.array([900, -4, 900, 17, -4, -4, 900, 900])
        spend = np.array([1, 0, 0, 1, 1, 0, 1, 0])
    - given: |
        plans = np.array(["west", "east", "west", "north", "east"])
        spend = np.array([-2.0, 8.5, 4.0, 1.0, 3.5])
      observe: encode(plans, spend, 0.5)
    - given: |
        plans = np.array([0])
        spend = np.array([4.5])
      observe: (encode(plans, spend), encode(plans, spend, 3.0))
    - given: |
        plans = np.array([10, 9, 0, 10, 100])
        spend = np.array([0.0, 7.0, 2.0, 0.0, 11.0])
      observe: (encode(plans, spend), encode(plans, spend, 1))
  generator: |
    labels = rng.choice([["free", "pro", "team", "trial", "vip"], range(-20, 120, 30)])
    plans = np.array(rng.choices(labels, k=rng.randint(2, 10)))
    spend = np.array(rng.choices(range(-10, 60), k=len(plans))) / 2

- id: numpy-fleet-simulation
  environment: numpy
  api: numpy.matvec
  difficulty: hard
  release: "2.2.0"
  release_date: 2024-12-08
  description: >-
    Define `simulate(dynamics, feedback, start, steps, limit)` for a fleet of n machines, each with a state of length d.
    `dynamics` and `feedback` have shape (n, d, d), or (d, d) when the whole fleet shares that matrix, and `start` has
    shape (n, d). In one step, a machine with state x and matrices A (dynamics) and K (feedback) computes the correction
    `K @ x`, clips each entry of it to [-limit, limit], and moves to `A @ x` minus the clipped correction. Advance all
    machines together, with no loop over them. Return a float array of shape (n, steps + 1, d) with every machine's
    states, beginning with its start.
  context: |
    import numpy as np
    dynamics = np.array([[[1.0, 0.5], [0.0, 1.0]], [[0.9, 0.2], [-0.3, 1.1]]])
    feedback = np.array([[[0.1, 0.0], [0.4, 0.8]], [[0.0, 0.3], [0.2, 0.5]]])
    start = np.array([[4.0, 1.0], [-2.0, 0.5]])
  reference: |
    def simulate(dynamics, feedback, start, steps, limit):
        states = [np.asarray(start, dtype=float)]
        for _ in range(steps):
            correction = np.clip(np.matvec(feedback, states[-1]), -limit, limit)
            states.append(np.matvec(dynamics, states[-1]) - correction)
        return np.stack(states, axis=1)
  observe: simulate(dynamics, feedback, start, 3, 1.0)
  scenarios:
    - given: |
        dynamics = np.array([[0.5, 1.0], [-0.25, 0.75]])
        start = np.array([[-9, -3], [5, 2]])
    - given: |
        dynamics = np.arange(36.0).reshape(4, 3, 3) % 5 / 4 - 0.3
        feedback = np.array([[0.2, 0.0, -0.6], [0.1, 0.3, 0.0], [0.0, 0.9, 0.4]])
        start = np.arange(12.0).reshape(4, 3) - 5
      observe: simulate(dynamics, feedback, start, 2, 0.75)
    - observe: (simulate(dynamics, feedback, start, 0, 1.0), simulate(dynamics, feedback, start, 1, 50.0))
    - given: start = np.array([[3, -1], [0, 2]])
      observe: (simulate(dynamics, feedback, start, 0, 1.0), simulate(dynamics, feedback, start, 2, 0.0))
    - given: |
        dynamics = np.array([[1.0, 0.25], [-0.5, 1.0]])
        feedback = np.array([[0.5, 0.0], [0.75, -0.5]])
        start = np.array([[4.0, 1.0], [-6.0, 0.5], [0.0, 0.0]])
  generator: |
    machines, length = rng.randint(1, 4), rng.randint(2, 3)
    dynamics, feedback = (
        np.array(rng.choices(range(-8, 9), k=np.prod(shape))).reshape(shape) / 8
        for shape in rng.choices([(machines, length, length), (length, length)], k=2)
    )
    start = np.array(rng.choices(range(-12, 13), k=machines * length)).reshape(machines, length) / 2

- id: numpy-snap-to-segments
  environment: numpy
  api: numpy.vecdot
  also: [numpy.linalg.vecdot]
  difficulty: hard
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Define `snap(points, starts, ends)`, which moves GPS fixes onto a road network. `points` has shape (p, d), and road
    j is the straight segment from `starts[j]` to `ends[j]`, both of shape (s, d). A road may have zero length. Project
    every point onto every road at once, taking the scalar products along the coordinate axis. Return a tuple of an
    integer array of shape (p,) with each point's nearest road (the lowest index on a tie) and a float array of shape
    (p, d) with the nearest position on that road.
  context: |
    import numpy as np
    fixes = np.array([[1.0, 0.5], [5.0, 2.0], [-2.0, -1.0]])
    starts = np.array([[0.0, 0.0], [4.0, 0.0]])
    ends = np.array([[4.0, 0.0], [4.0, 8.0]])
  reference: |
    def snap(points, starts, ends):
        spans = ends - starts
        squared = np.vecdot(spans, spans)
        along = np.vecdot(points[:, None] - starts, spans) / np.where(squared == 0, 1, squared)
        nearest = starts + np.clip(along, 0, 1)[..., None] * spans
        gaps = points[:, None] - nearest
        roads = np.vecdot(gaps, gaps).argmin(axis=1)
        return roads, nearest[np.arange(len(points)), roads]
  observe: snap(fixes, starts, ends)
  scenarios:
    - given: fixes = np.array([[3.0, 1.0], [4.5, 11.0], [2.5, -3.0], [3.0, 6.0]])
    - given: |
        fixes = np.array([[9.0, 8.0], [2.0, 3.5], [-1.0, 6.0]])
        starts = np.array([[10.0, 10.0], [1.0, 1.0], [-3.0, 4.0]])
        ends = np.array([[10.0, 10.0], [5.0, 4.0], [-2.0, 9.0]])
    - given: |
        fixes = np.array([[1, 2, 3], [7, 1, -2]])
        starts = np.array([[6, 0, 0], [0, 0, 1]])
        ends = np.array([[8, 4, -4], [3, 3, 5]])
    - given: |
        fixes = np.array([[1.0, 2.0], [0.25, 0.0], [-3.0, 2.0]])
        starts = np.array([[0.0, 4.0], [0.0, 0.0], [0.0, 0.0], [0.0, 4.0]])
        ends = np.array([[2.0, 4.0], [2.0, 0.0], [0.0, 0.0], [2.0, 4.0]])
    - given: |
        fixes = np.array([[0.25, 1.0]])
        starts = np.array([[0.0, 0.0]])
        ends = np.array([[0.5, 0.0]])
  generator: |
    length, roads = rng.randint(2, 3), rng.randint(1, 4)
    fixes, starts, ends = (
        np.array([rng.uniform(-10, 10) for _ in range(count * length)]).reshape(count, length)
        for count in (rng.randint(1, 5), roads, roads)
    )
    if rng.random() < 0.3:
        ends[0] = starts[0]
  equivalent_mutants:
    - mutant: "np.where(squared == 0, 1, squared) -> np.where(squared == 0, 2, squared)"
      reason: On a road of zero length the numerator is 0.
    - mutant: "points[:, None] - nearest -> nearest - points[:, None]"
      reason: Only the gaps' squared lengths are used.

- id: numpy-compression-planner
  environment: numpy
  api: numpy.linalg.svdvals
  difficulty: hard
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Define `plan(weights, tolerance)`, which sizes low-rank replacements for a dict of named 2-D arrays without
    computing any singular vectors. For each array, find the smallest rank k (0 is allowed) whose best approximation has
    a relative Frobenius error of at most `tolerance`, where 0 < tolerance < 1. An array of zeros has error 0.0 at rank
    0. Return a dict that maps each name to a tuple of k (int), that relative error (float), and a bool that says
    whether the two factors, with `k * (rows + columns)` numbers, are strictly smaller than the array.
  context: |
    import numpy as np
    weights = {
        "embed": np.array([[2.0, 4.1, 6.0], [1.0, 2.0, 2.9], [3.1, 6.0, 9.0], [-1.0, -2.0, -3.2]]),
        "head": np.array([[3.0, 1.0], [-1.0, 2.0]]),
    }
  reference: |
    def plan(weights, tolerance):
        plans = {}
        for name, array in weights.items():
            energy = np.linalg.svdvals(array) ** 2
            dropped = np.append(np.cumsum(energy[::-1])[::-1], 0.0)
            errors = np.sqrt(dropped / dropped[0]) if dropped[0] else dropped
            k = int(np.argmax(errors <= tolerance))
            plans[name] = (k, float(errors[k]), k * sum(array.shape) < array.size)
        return plans
  # Rounded, because an error of zero found by subtraction is only accurate to about 1e-8.
  observe: |
    {name: (k, round(error, 5), smaller) for name, (k, error, smaller) in plan(weights, 0.1).items()}
  scenarios:
    - given: |
        weights = {"unused": np.zeros((3, 2)), "decay": np.diag([0.5, 20.0, 1.5, 8.0, 0.25, 1.0])}
    - given: |
        weights = {"even": np.array([[5.0, 10.0], [2.0, 4.5]]), "wide": np.arange(21.0).reshape(3, 7) % 4 - 1}
    - observe: |
        {name: (k, round(error, 5), smaller) for name, (k, error, smaller) in plan(weights, 0.7).items()}
    - given: |
        weights = {"flat": np.eye(4), "faint": np.diag([0.0, 0.05, 0.0]), "row": np.array([[3.0, 4.0]])}
      observe: |
        {name: (k, round(error, 5), smaller) for name, (k, error, smaller) in plan(weights, 0.5).items()}
    - given: weights = {}
  generator: |
    weights = {}
    for name in rng.sample(["embed", "gate", "head", "mix", "out"], rng.randint(1, 3)):
        shape = [rng.randint(2, 6) for _ in range(2)]
        entries = np.array([rng.gauss(0, 1) for _ in range(np.prod(shape))]).reshape(shape)
        weights[name] = entries * rng.choice([0.05, 0.3, 1.0]) ** np.arange(shape[1])

- id: numpy-per-example-clipping
  environment: numpy
  api: numpy.linalg.vector_norm
  difficulty: hard
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Define `clipped_mean(gradients, bound, p=2)` for private training. `gradients` is a float array with two or more
    axes, and its first axis indexes examples. An example's size is the Lp length of all its entries taken together,
    whatever their shape, where p is any number from 1 up to `np.inf`. Scale each example whose size exceeds the
    positive `bound` down to exactly that size, and leave the others, including all-zero ones, as they are. Return a
    tuple of two float arrays: the mean of the resulting examples, with shape `gradients.shape[1:]`, and the 1-D sizes
    before scaling.
  context: |
    import numpy as np
    gradients = np.array([[[6.0, 0.0], [0.0, -8.0]], [[0.5, 0.5], [-0.5, 0.5]], [[1.0, 2.0], [2.0, 4.0]]])
  reference: |
    def clipped_mean(gradients, bound, p=2):
        sizes = np.linalg.vector_norm(gradients, ord=p, axis=tuple(range(1, gradients.ndim)), keepdims=True)
        scaled = gradients * (bound / np.maximum(sizes, bound))
        return scaled.mean(axis=0), sizes.ravel()
  observe: clipped_mean(gradients, 2.0)
  scenarios:
    - given: gradients = np.array([[0.0, 0.0, 0.0], [2.0, -3.0, 6.0], [0.25, 1.0, -0.5]])
    - given: gradients = np.arange(36.0).reshape(3, 2, 3, 2) / 4 - 3
      observe: clipped_mean(gradients, 15.0, p=1)
    - observe: (clipped_mean(gradients, 5.0, p=np.inf), clipped_mean(gradients, 3.0, 3))
    - given: gradients = np.array([[[3.0], [-4.0]]])
      observe: (clipped_mean(gradients, 5.0), clipped_mean(gradients, 0.5, p=1.5))
    - given: gradients = np.array([[0.0, 0.0], [0.3, -0.4], [0.03, 0.04]])
      observe: clipped_mean(gradients, 0.25)
  generator: |
    shape = [rng.randint(1, 3) for _ in range(rng.randint(2, 4))]
    gradients = np.array([rng.gauss(0, 1.5) for _ in range(np.prod(shape))]).reshape(shape)
