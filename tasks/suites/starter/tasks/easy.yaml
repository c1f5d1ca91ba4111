# Model-written tasks that one call solves.

- id: numpy-colour-planes
  environment: numpy
  api: numpy.unstack
  difficulty: easy
  release: "2.1.0"
  release_date: 2024-08-18
  description: >-
    `photo` has shape (height, width, channels). Store in `result` a tuple with one (height, width) array per channel,
    in channel order.
  context: |
    import numpy as np
    photo = np.array([[[200, 30, 10], [180, 60, 20]], [[15, 90, 240], [0, 120, 255]]])
  reference: |
    result = np.unstack(photo, axis=-1)
  observe: result
  scenarios:
    - given: photo = np.arange(40, 64).reshape(3, 2, 4) * 3
    - given: photo = np.array([[[0.25], [0.5], [0.875]]])
    - given: photo = np.array([[[7, 0], [0, 0], [3, 0]]], dtype=np.uint8)
  generator: |
    shape = [rng.randint(1, 4) for _ in range(3)]
    photo = np.array(rng.choices(range(256), k=np.prod(shape))).reshape(shape)

- id: numpy-work-per-step
  environment: numpy
  api: numpy.vecdot
  also: [numpy.linalg.vecdot]
  difficulty: easy
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Row i of `forces` is the force on a cart during step i, and row i of `moves` is its displacement. Store in `result`
    a 1-D float array with the work done in each step (the scalar product of the two rows).
  context: |
    import numpy as np
    forces = np.array([[4.0, 1.0, 0.0], [2.5, -3.0, 1.0]])
    moves = np.array([[2.0, 0.5, 7.0], [1.0, 2.0, -1.5]])
  reference: |
    result = np.vecdot(forces, moves)
  observe: result
  scenarios:
    - given: |
        forces = np.array([[1.5, 2.0], [-4.0, 3.0]])
        moves = np.array([[6.0, -1.0], [0.5, 5.0]])
    - given: |
        forces = np.array([[9.0, 2.0], [0.5, 0.25], [-1.0, 8.0], [3.0, 3.5]])
        moves = np.array([[1.0, 3.0], [4.0, 12.0], [2.0, -2.0], [7.0, 2.0]])
    - given: |
        forces = np.array([[3.0, -2.0]])
        moves = np.array([[4.0, 6.0]])
  generator: |
    shape = (2, rng.randint(1, 5), rng.randint(2, 3))
    forces, moves = np.array(rng.choices(range(-20, 21), k=np.prod(shape))).reshape(shape) / 4

- id: numpy-sensor-calibration
  environment: numpy
  api: numpy.matvec
  difficulty: easy
  release: "2.2.0"
  release_date: 2024-12-08
  description: >-
    Sensor i has its own calibration matrix `gains[i]` and a raw reading `raw[i]`. Store in `result` a 2-D float array
    whose row i is `gains[i] @ raw[i]`.
  context: |
    import numpy as np
    gains = np.array([[[2.0, 0.5], [0.0, 1.5]], [[1.0, -1.0], [3.0, 0.25]], [[0.5, 0.0], [1.0, 4.0]]])
    raw = np.array([[10.0, 4.0], [6.0, 8.0], [-2.0, 3.0]])
  reference: |
    result = np.matvec(gains, raw)
  observe: result
  scenarios:
    - given: |
        gains = np.array([[[1.0, 7.0], [2.0, -3.0]], [[0.5, 4.0], [6.0, 1.0]]])
        raw = np.array([[3.0, 1.0], [-1.0, 2.5]])
    - given: |
        gains = np.arange(24.0).reshape(4, 2, 3) / 4 - 2
        raw = np.arange(12.0).reshape(4, 3) % 5 + 1
    - given: |
        gains = np.array([[[2.0, -1.0], [0.0, 0.0], [0.5, 3.0]]])
        raw = np.array([[-4.0, 1.5]])
  generator: |
    shape = [rng.randint(1, 4) for _ in range(3)]
    gains = np.array(rng.choices(range(-12, 13), k=np.prod(shape))).reshape(shape) / 4
    raw = np.array([[rng.uniform(-10, 10) for _ in range(shape[2])] for _ in gains])

- id: numpy-market-shares-next-month
  environment: numpy
  api: numpy.vecmat
  difficulty: easy
  release: "2.2.0"
  release_date: 2024-12-08
  description: >-
    In region i, `shares[i]` is the row of today's market shares and `switching[i]` is the monthly transition table.
    Store in `result` a 2-D float array whose row i is `shares[i] @ switching[i]`.
  context: |
    import numpy as np
    shares = np.array([[0.7, 0.3], [0.2, 0.8], [0.55, 0.45]])
    switching = np.array([[[0.9, 0.1], [0.4, 0.6]], [[0.5, 0.5], [0.25, 0.75]], [[1.0, 0.0], [0.2, 0.8]]])
  reference: |
    result = np.vecmat(shares, switching)
  observe: result
  scenarios:
    - given: |
        shares = np.array([[0.1, 0.9], [0.6, 0.4]])
        switching = np.array([[[0.3, 0.7], [0.05, 0.95]], [[0.8, 0.2], [0.65, 0.35]]])
    - given: |
        shares = np.array([[0.5, 0.3, 0.2]])
        switching = np.array([[[0.6, 0.3, 0.1], [0.0, 0.9, 0.1], [0.5, 0.25, 0.25]]])
    - given: |
        shares = np.array([[1.0, 0.0], [0.0, 1.0]])
        switching = np.array([[[0.0, 1.0], [0.5, 0.5]], [[0.3, 0.7], [1.0, 0.0]]])
  generator: |
    regions, brands = rng.randint(1, 4), rng.randint(2, 4)
    table = np.array(rng.choices(range(1, 20), k=regions * (brands + 1) * brands)).reshape(regions, -1, brands)
    table = table / table.sum(axis=-1, keepdims=True)
    shares, switching = table[:, 0], table[:, 1:]

- id: numpy-days-attended
  environment: numpy
  api: numpy.bitwise_count
  difficulty: easy
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    `attendance` holds one non-negative integer per pupil, in which bit d is set if the pupil came on day d. Store in
    `result` an integer array of the same shape with the number of days each pupil came.
  context: |
    import numpy as np
    attendance = np.array([0b11011, 0b00100, 0b11110, 0b10001])
  reference: |
    result = np.bitwise_count(attendance)
  observe: result
  scenarios:
    - given: attendance = np.array([[0, 77, 200], [254, 9, 128]], dtype=np.uint8)
    - given: attendance = np.array([2**50 - 3, 2**33, 123456789])
    - given: attendance = np.array([[2**64 - 1], [2**63], [0]], dtype=np.uint64)
  generator: |
    shape = [rng.randint(1, 4) for _ in range(rng.randint(1, 2))]
    attendance = np.array([rng.getrandbits(rng.choice([5, 30, 62])) for _ in range(np.prod(shape))]).reshape(shape)

- id: numpy-chunk-boundaries
  environment: numpy
  api: numpy.cumulative_sum
  difficulty: easy
  release: "2.1.0"
  release_date: 2024-08-18
  description: >-
    Chunks with the byte lengths in `sizes` are written to a file back to back. Store in `result` an integer array of
    length `len(sizes) + 1` with the offset at which each chunk starts (the first is 0), then the file's total length.
  context: |
    import numpy as np
    sizes = np.array([512, 40, 1300, 8])
  reference: |
    result = np.cumulative_sum(sizes, include_initial=True)
  observe: result
  scenarios:
    - given: sizes = np.array([17, 0, 0, 250, 33, 4096])
    - given: sizes = np.array([99])
    - given: sizes = np.array([0, 3_000_000_000, 2_000_000_000, 0])
    - given: sizes = np.array([], dtype=int)
  generator: |
    sizes = np.array([rng.choice([0, rng.randint(1, 99), rng.getrandbits(33)]) for _ in range(rng.randint(1, 8))])

- id: numpy-light-through-filters
  environment: numpy
  api: numpy.cumulative_prod
  difficulty: easy
  release: "2.1.0"
  release_date: 2024-08-18
  description: >-
    A beam passes through a row of filters, and filter i lets the fraction `passed[i]` through. Store in `result` a
    float array of length `len(passed) + 1` with the fraction of the beam left after 0, 1, 2, ... filters, so that it
    starts with 1.0.
  context: |
    import numpy as np
    passed = np.array([0.9, 0.5, 0.8])
  reference: |
    result = np.cumulative_prod(passed, include_initial=True)
  observe: result
  scenarios:
    - given: passed = np.array([0.25, 1.0, 0.6, 0.0, 0.7])
    - given: passed = np.array([0.35])
    - given: passed = np.array([])
  generator: |
    passed = np.array(rng.choices(range(21), k=rng.randint(1, 7))) / 20

- id: numpy-ballot-tally
  environment: numpy
  api: numpy.unique_counts
  also: [numpy.unique_all]
  difficulty: easy
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Tally `ballots`. Store in `result` a tuple of two arrays: the candidates who got a vote, in ascending order, and the
    integer number of votes for each.
  context: |
    import numpy as np
    ballots = np.array(["noor", "ben", "noor", "iris", "ben", "noor"])
  reference: |
    result = np.unique_counts(ballots)
  observe: tuple(result)
  scenarios:
    - given: ballots = np.array([42, 7, 42, 19, 7, 42, 42, 3])
    - given: ballots = np.array(["zed", "zed", "amy", "zed", "kofi", "amy", "lu"])
    - given: ballots = np.array([10, 0, 9, 100, 0, 10, 9, 100])
    - given: ballots = np.array(["uma"])
  generator: |
    candidates = rng.choice([["amy", "ben", "iris", "kofi", "lu", "noor", "zed"], range(0, 40, 5)])
    ballots = np.array(rng.choices(candidates, k=rng.randint(1, 15)))

- id: numpy-city-codes
  environment: numpy
  api: numpy.unique_inverse
  also: [numpy.unique_all]
  difficulty: easy
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Encode `cities` for a model: number the distinct names 0, 1, 2, ... in alphabetical order. Store in `result` the
    integer array that has each entry's number in place of its name.
  context: |
    import numpy as np
    cities = np.array(["Oslo", "Lima", "Oslo", "Accra", "Lima"])
  reference: |
    result = np.unique_inverse(cities).inverse_indices
  observe: result
  scenarios:
    - given: cities = np.array(["Quito", "Quito", "Bern", "Tunis", "Doha", "Bern", "Quito"])
    - given: cities = np.array(["Riga", "Pune", "Kyiv", "Suva"])
    - given: cities = np.array(["Yorkton", "York", "Yalta", "Yorkton", "Yaounde"])
    - given: cities = np.array(["Lima", "Lima", *(f"Town {number * 7 % 300:03}" for number in range(300))])
  generator: |
    names = ["Accra", "Bern", "Berne", "Doha", "Kyiv", "Lima", "Oslo", "Pune", "Quito"]
    cities = np.array(rng.choices(names, k=rng.randint(1, 12)))

- id: numpy-taxi-trip-lengths
  environment: numpy
  api: numpy.linalg.vector_norm
  difficulty: easy
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Each row of `trips` is a displacement on a street grid. Store in `result` a 1-D float array with the Manhattan (L1)
    length of each row.
  context: |
    import numpy as np
    trips = np.array([[3.0, -5.0], [-1.5, -2.0], [0.0, 7.0]])
  reference: |
    result = np.linalg.vector_norm(trips, ord=1, axis=1)
  observe: result
  scenarios:
    - given: trips = np.array([[-8.0, 6.0], [2.5, 0.5]])
    - given: trips = np.array([[1.0, -2.0, 2.0], [-4.0, 0.0, 0.25]])
    - given: trips = np.array([[0.0, 0.0], [-3.0, 3.0], [-0.5, 0.0], [0.0, 0.0]])
    - given: trips = np.array([[-2.0, 9.5]])
  generator: |
    trips = np.array(rng.choices(range(-20, 21), k=2 * rng.randint(1, 6))).reshape(-1, 2) / 2

- id: numpy-layer-worst-case-gain
  environment: numpy
  api: numpy.linalg.matrix_norm
  difficulty: easy
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    `layers` has shape (n, rows, columns), one weight matrix per layer. Store in `result` a float array of length n with
    each layer's induced infinity norm (its largest sum of absolute values along a row).
  context: |
    import numpy as np
    layers = np.array([[[0.5, -2.0], [1.0, 0.25]], [[3.0, 1.0], [-4.0, -1.5]]])
  reference: |
    result = np.linalg.matrix_norm(layers, ord=np.inf)
  observe: result
  scenarios:
    - given: layers = np.arange(24.0).reshape(4, 2, 3) / 2 - 7
    - given: layers = np.array([[[1.0, -6.0], [5.0, 5.0], [-0.5, 2.0]]])
    - given: layers = np.array([[[0.0, 0.0, 0.0]], [[4.0, -4.0, 0.5]]])
  generator: |
    shape = [rng.randint(1, 4) for _ in range(3)]
    layers = np.array(rng.choices(range(-20, 21), k=np.prod(shape))).reshape(shape) / 4

- id: numpy-ellipsoid-semi-axes
  environment: numpy
  api: numpy.linalg.svdvals
  difficulty: easy
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    The linear map `warp` turns the unit sphere into an ellipsoid, whose semi-axis lengths are the map's singular
    values. Store those lengths in `result` as a 1-D float array, longest first.
  context: |
    import numpy as np
    warp = np.array([[2.0, 1.5], [0.0, 0.5]])
  reference: |
    result = np.linalg.svdvals(warp)
  observe: result
  scenarios:
    - given: warp = np.array([[0.5, 3.0, 0.0], [-1.0, 0.0, 2.0], [4.0, 1.0, 1.0]])
    - given: warp = np.array([[1.0, -2.0, 0.5], [3.0, 0.0, 6.0]])
    - given: warp = np.diag([2.0, 0.0, -5.0, 2.0])
    - given: warp = np.array([[1.0, 0.5], [-2.0, 3.0], [0.0, 4.0]])
  generator: |
    shape = [rng.randint(2, 4) for _ in range(2)]
    warp = np.array([rng.uniform(-5, 5) for _ in range(np.prod(shape))]).reshape(shape)

- id: numpy-month-from-stamp
  environment: numpy
  api: numpy.strings.slice
  difficulty: easy
  release: "2.3.0"
  release_date: 2025-06-07
  description: >-
    Every entry of `stamps` starts with a date written as YYYYMMDD. Store in `result` a string array of the same shape
    that holds the two month characters of each entry.
  context: |
    import numpy as np
    stamps = np.array(["20210314", "19991201", "20240730"])
  reference: |
    result = np.strings.slice(stamps, 4, 6)
  observe: result
  scenarios:
    - given: stamps = np.array(["20050922T0815", "18690217"])
    - given: stamps = np.array([["20301105", "20120428"], ["19760619-b", "20001031"]])
    - given: stamps = np.array(["09990101 at 12:30, and again on 20001224"])
  generator: |
    shape = [rng.randint(1, 3) for _ in range(rng.randint(1, 2))]
    stamps = np.array([
        f"{rng.randint(1900, 2099)}{rng.randint(1, 12):02}{rng.randint(1, 28):02}{rng.choice(['', 'T0930', '-b'])}"
        for _ in range(np.prod(shape))
    ]).reshape(shape)

- id: numpy-reverse-every-route
  environment: numpy
  api: numpy.matrix_transpose
  also: [numpy.linalg.matrix_transpose]
  difficulty: easy
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    `traffic[..., i, j]` is the number of trips from stop i to stop j, and any leading axes index time. Store in
    `result` the integer array in which `result[..., j, i]` is that number, with the leading axes unchanged.
  context: |
    import numpy as np
    traffic = np.array([[[0, 12], [31, 0]], [[2, 45], [9, 1]]])
  reference: |
    result = np.matrix_transpose(traffic)
  observe: result
  scenarios:
    - given: traffic = np.arange(36).reshape(2, 3, 2, 3) * 7 % 41
    - given: traffic = np.array([[0, 14, 3], [8, 0, 27]])
    - given: traffic = np.array([[[[0, 5], [8, 0]]]])
  generator: |
    shape = [rng.randint(1, 3) for _ in range(rng.randint(0, 2))] + [rng.randint(2, 4)] * 2
    traffic = np.array(rng.choices(range(50), k=np.prod(shape))).reshape(shape)

- id: numpy-cut-silent-ends
  environment: numpy
  api: numpy.trim_zeros
  parameters: [axis]
  difficulty: easy
  release: "2.2.0"
  release_date: 2024-12-08
  description: >-
    `clip` has one row per audio frame and one column per channel, and a frame is silent if it is 0 in every channel.
    Store in `result` the 2-D array without the silent frames at its start and end, keeping all channels and any silence
    in between.
  context: |
    import numpy as np
    clip = np.array([[0, 0], [0, 0], [14, -3], [0, 0], [0, 9], [0, 0]])
  reference: |
    result = np.trim_zeros(clip, axis=0)
  observe: result
  scenarios:
    - given: clip = np.array([[0, 0, 0], [0, 6, 0], [0, 0, 0], [0, -8, 0], [0, 0, 0], [0, 0, 0]])
    - given: clip = np.array([[0.5, -0.5], [0.25, 0.0], [0.0, 0.0]])
    - given: clip = np.array([[0, -2], [0, 0], [0, 0], [7, -7]])
    - given: clip = np.array([[0], [0], [4]])
    - given: clip = np.zeros((3, 2), dtype=int)
  generator: |
    channels = rng.randint(1, 3)
    clip = np.array(rng.choices([0, 0, 0, 0, -3, 3, 8], k=channels * rng.randint(3, 9))).reshape(-1, channels)
    clip[rng.randrange(len(clip)), rng.randrange(channels)] = rng.randint(1, 20)
