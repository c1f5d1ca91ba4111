# Model-written tasks that are one step of a pipeline: a call with some logic around it.

- id: numpy-measurable-column-means
  environment: numpy
  api: numpy.isdtype
  difficulty: medium
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    `table` maps column names to non-empty 1-D arrays. Store in `result` a dict from name to mean, as a float, for the
    columns whose element type is a signed or unsigned integer or a real float of any width. Leave out the rest
    (booleans, complex numbers, text, dates and durations). Let NumPy say which category a column's type belongs to.
  context: |
    import numpy as np
    table = {
        "age": np.array([31, 45, 26]),
        "member": np.array([True, False, True]),
        "height": np.array([1.5, 1.75, 2.0], dtype=np.float32),
        "name": np.array(["Ana", "Raj", "Wen"]),
    }
  reference: |
    result = {
        name: float(column.mean())
        for name, column in table.items()
        if np.isdtype(column.dtype, ("integral", "real floating"))
    }
  observe: result
  scenarios:
    - given: |
        table = {
            "level": np.array([250, 240], dtype=np.uint8),
            "phase": np.array([1 + 2j, 3 - 1j]),
            "gain": np.array([0.5, 2.0], dtype=np.float16),
        }
    - given: |
        table = {
            "wait": np.array([30, 90], dtype="timedelta64[s]"),
            "day": np.array(["2022-05-01", "2022-05-03"], dtype="datetime64[D]"),
            "change": np.array([-7, 2], dtype=np.int16),
            "price": np.array([9.5, 12.0]),
        }
    - given: |
        table = {"paid": np.array([True, False, False, False]), "items": np.array([3, 1, 4, 2], dtype=np.int32)}
    - given: |
        table = {
            "net": np.array([-3, 3], dtype=np.int8),
            "bytes": np.array([2**40], dtype=np.uint64),
            "code": np.array([b"12", b"34"]),
            "fine": np.array([0.25, 1.0], dtype=np.longdouble),
        }
    - given: |
        table = {"digits": np.array(["1", "2"]), "real": np.array([2 + 0j], dtype=np.complex64)}
  generator: |
    kinds = ["int8", "int64", "uint16", "float32", "float64", "bool", "complex128", "str", "timedelta64[s]"]
    table = {
        name: np.array(rng.choices(range(100), k=rng.choice([1, 2, 4]))).astype(rng.choice(kinds))
        for name in rng.sample(["age", "cost", "depth", "load", "rank", "size"], rng.randint(2, 5))
    }

- id: numpy-classifier-accuracies
  environment: numpy
  api: numpy.linalg.trace
  also: [numpy.linalg.diagonal]
  difficulty: medium
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    The last two axes of `confusion` hold confusion tables: entry [..., i, j] is the number of samples of class i that
    were predicted as class j. There are one or more leading axes (model, fold and so on). Store in `result` a float
    array, shaped like the leading axes, with each table's accuracy. A table with no samples gets 0.0.
  context: |
    import numpy as np
    confusion = np.array([[[40, 10], [5, 45]], [[18, 2], [12, 8]], [[7, 0], [0, 3]]])
  reference: |
    correct = np.linalg.trace(confusion)
    result = correct / np.maximum(confusion.sum(axis=(-2, -1)), 1)
  observe: result
  scenarios:
    - given: confusion = np.array([[[0, 0], [0, 0]], [[9, 3], [6, 2]]])
    - given: confusion = np.arange(54).reshape(2, 3, 3, 3) * 5 % 13
    - given: confusion = np.array([[[0, 0], [0, 1]], [[0, 4], [2, 0]], [[0, 1], [0, 0]]])
    - given: confusion = np.array([[[[5, 1], [0, 2]], [[0, 0], [0, 0]]]])
  generator: |
    shape = [rng.randint(1, 3) for _ in range(rng.randint(1, 2))] + [rng.randint(2, 3)] * 2
    confusion = np.array(rng.choices([0, 0, 0, 0, 1, 2, 9, 40], k=np.prod(shape))).reshape(shape)

- id: numpy-covariance-to-correlation
  environment: numpy
  api: numpy.linalg.diagonal
  difficulty: medium
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    The last two axes of `cov` hold covariance matrices, under any number of leading axes (possibly none). Pick out the
    variances of every matrix at once and use them to turn each matrix into a correlation matrix. Store the float array,
    with the shape of `cov`, in `result`. All variances are positive.
  context: |
    import numpy as np
    cov = np.array([[[4.0, 3.0], [3.0, 9.0]], [[16.0, -1.0], [-1.0, 0.25]]])
  reference: |
    spread = np.sqrt(np.linalg.diagonal(cov))
    result = cov / (spread[..., :, None] * spread[..., None, :])
  observe: result
  scenarios:
    - given: cov = np.array([[25.0, 2.0, -3.0], [2.0, 1.0, 0.5], [-3.0, 0.5, 4.0]])
    - given: |
        factors = np.arange(54.0).reshape(2, 3, 3, 3) % 7 - 2
        cov = factors @ factors.swapaxes(-1, -2) + np.eye(3)
    - given: cov = np.array([[[1e-10, 0.0], [0.0, 4e-12]], [[0.04, -0.06], [-0.06, 0.09]]])
    - given: cov = np.array([[[2.5]], [[0.5]]])
  generator: |
    shape = [rng.randint(1, 3) for _ in range(rng.randint(0, 2))] + [rng.randint(2, 4)] * 2
    factors = np.array([rng.uniform(-3, 3) for _ in range(np.prod(shape))]).reshape(shape)
    cov = factors @ factors.swapaxes(-1, -2) + np.eye(shape[-1]) / 4

- id: numpy-correlated-draws
  environment: numpy
  api: numpy.linalg.cholesky
  parameters: [upper]
  difficulty: medium
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    Each row of `noise` holds independent standard normal draws. Add `jitter` to the diagonal of the covariance `cov`,
    and factor the sum as `R.T @ R`, where R has a positive diagonal and zeros below it. Have NumPy return R in that
    form directly, with no transposing. Store in `result` a tuple of two float arrays: R, and the samples, which have
    the shape of `noise` and are its rows multiplied by R on the right and then shifted by `centre`.
  context: |
    import numpy as np
    cov = np.array([[4.0, 1.2], [1.2, 2.0]])
    jitter = 0.01
    centre = np.array([10.0, -5.0])
    noise = np.array([[0.3, -1.1], [1.4, 0.2], [-0.6, 0.9]])
  reference: |
    factor = np.linalg.cholesky(cov + jitter * np.eye(len(cov)), upper=True)
    result = (factor, noise @ factor + centre)
  observe: result
  scenarios:
    - given: |
        cov = np.array([[1.0, 3.0], [3.0, 9.0]])
        jitter = 0.5
    - given: |
        cov = np.array([[6.0, -2.0, 1.0], [-2.0, 3.0, 0.5], [1.0, 0.5, 2.0]])
        centre = np.array([0.0, 1.0, 100.0])
        noise = np.array([[1.0, 0.5, -2.0], [-0.25, 0.0, 0.75]])
    - given: |
        jitter = 0.0
        noise = np.array([[2.0, -0.5], [0.0, 0.0]])
  generator: |
    length, count = rng.randint(2, 4), rng.randint(1, 4)
    table = np.array([rng.gauss(0, 1) for _ in range((length + count + 1) * length)]).reshape(-1, length)
    cov = table[:length] @ table[:length].T + np.eye(length) / 2
    noise, centre = table[length:-1], table[-1] * 10
    jitter = rng.choice([0.0, 0.01, 0.75])

- id: numpy-recurring-faults
  environment: numpy
  api: numpy.unique_all
  also: [numpy.unique_counts, numpy.unique_inverse]
  difficulty: medium
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    `faults` is a 1-D log of integer fault codes. Summarise the codes that occur at least `minimum` times. Store in
    `result` a list of `(code, position of its first occurrence, number of occurrences)` tuples of ints, most frequent
    first. Of two equally frequent codes, the one that appeared earlier comes first.
  context: |
    import numpy as np
    faults = np.array([503, 404, 503, 500, 404, 503, 418])
    minimum = 2
  reference: |
    found = np.unique_all(faults)
    rows = zip(found.values.tolist(), found.indices.tolist(), found.counts.tolist())
    result = sorted((row for row in rows if row[2] >= minimum), key=lambda row: (-row[2], row[1]))
  observe: result
  scenarios:
    - given: faults = np.array([90, 12, 55, 12, 90, 7, 55, 55, 31, 7])
    - given: |
        faults = np.array([8, -1, 6, 6, 3])
        minimum = 1
    - given: |
        faults = np.array([21, 34, 34, 21, 13, 34, 13, 13, 13])
        minimum = 3
    - given: faults = np.array([0, 9, 0, 4, 9, -5, -5])
    - given: minimum = 4
    - given: faults = np.array([], dtype=int)
  generator: |
    faults = np.array(rng.choices(rng.sample(range(-5, 600), 5), k=rng.randint(4, 16)))
    minimum = rng.randint(1, 3)

- id: numpy-independent-signals
  environment: numpy
  api: numpy.linalg.matrix_rank
  parameters: [rtol]
  difficulty: medium
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    `recordings` has shape (sessions, samples, channels), and the sessions differ hugely in scale. Within each session,
    subtract every channel's mean. Then find how many linearly independent signals are left, where a direction counts
    only if it is stronger than `fraction` times that session's strongest. Hand NumPy that relative threshold as it is,
    without computing any singular values yourself. Store the integer array, one entry per session, in `result`.
  context: |
    import numpy as np
    recordings = np.array([
        [[1.0, 12.0], [2.0, 14.01], [3.0, 15.99], [4.0, 18.0]],
        [[0.001, 0.004], [0.003, 0.001], [0.002, 0.005], [0.006, 0.003]],
    ])
    fraction = 0.05
  reference: |
    centred = recordings - recordings.mean(axis=1, keepdims=True)
    result = np.linalg.matrix_rank(centred, rtol=fraction)
  observe: result
  scenarios:
    - given: fraction = 0.0001
    - given: |
        pattern = np.array([[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]])
        recordings = np.array([
            pattern * [9000.0, 4000.0, 30.0],
            pattern * [0.002, 0.001, 0.003] + 50.0,
            pattern * [5.0, 0.4, 0.3] + [0.0, 80.0, -20.0],
        ])
        fraction = 0.1
    - given: |
        pattern = np.array([[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]])
        recordings = np.array([np.full((4, 2), 7.0), pattern * [4.0, 2.0], pattern * [4.0, 2.125]])
        fraction = 0.5
  generator: |
    shape = (rng.randint(1, 4), rng.randint(5, 7), rng.randint(2, 4))
    recordings = np.array([rng.gauss(0, 1) for _ in range(np.prod(shape))]).reshape(shape)
    for session in recordings:
        session *= rng.choices([1.0, 0.2, 0.001], k=shape[2])
        session += [rng.uniform(-9, 9) for _ in range(shape[2])]
        session *= 10.0 ** rng.randint(-3, 3)
    fraction = rng.choice([0.01, 0.1, 0.3])
  equivalent_mutants:
    - mutant: "recordings - recordings.mean(axis=1, keepdims=True) -> recordings.mean(axis=1, keepdims=True) - recordings"
      reason: A matrix and its negative have the same singular values.

- id: numpy-survey-income-gap
  environment: numpy
  api: numpy.nanpercentile
  parameters: [weights]
  also: [numpy.nanquantile, numpy.percentile, numpy.quantile]
  difficulty: medium
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    `incomes` has one row per surveyed household and one column per year, with NaN where the household gave no answer.
    In year j, household i stands for `represents[i, j]` real ones, which may be fractional. A year's p% income is the
    lowest reported income such that households earning no more than it make up at least p% of the population
    represented by that year's answers. Store in `result` a 1-D float array with each year's `high`% income divided by
    its `low`% income.
  context: |
    import numpy as np
    incomes = np.array([[21.0, 23.0], [48.0, np.nan], [35.0, 36.0], [90.0, 99.0], [np.nan, 15.0]])
    represents = np.array([[3.5, 3.1], [2.0, 2.2], [4.0, 4.3], [0.7, 0.6], [1.1, 2.4]])
    low, high = 20, 80
  reference: |
    bottom, top = np.nanpercentile(incomes, [low, high], axis=0, weights=represents, method="inverted_cdf")
    result = top / bottom
  observe: result
  scenarios:
    - given: represents = np.array([[0.4, 5.0], [1.3, 30.0], [0.9, 0.3], [6.2, 2.1], [5.1, 0.8]])
    - given: |
        incomes = np.array([[np.nan, 64.0, 70.0], [12.0, 18.0, np.nan], [30.0, 27.0, 33.0], [55.0, np.nan, 41.0]])
        represents = np.array([[9.1, 8.7, 1.4], [1.2, 0.9, 6.0], [2.3, 2.6, 0.2], [3.4, 3.0, 7.7]])
        low, high = 10, 60
    - given: |
        incomes = np.array([[40.0, 25.0], [10.0, 25.0], [np.nan, 80.0], [30.0, 16.0], [20.0, np.nan]])
        represents = np.array([[2.0, 1.0], [2.0, 1.0], [50.0, 1.0], [2.0, 1.0], [2.0, 9.0]])
        low, high = 25, 75
    - given: low, high = 1, 100
    - given: represents = np.array([[0.6, 1.4], [1.4, 1.0], [1.4, 1.4], [0.6, 0.6], [1.0, 0.6]])
  generator: |
    shape = (rng.randint(4, 8), rng.randint(1, 3))
    incomes = np.array(rng.choices(range(10, 100), k=np.prod(shape)), dtype=float).reshape(shape)
    represents = np.array([rng.uniform(0.1, 9) for _ in range(incomes.size)]).reshape(shape)
    for year in range(shape[1]):
        incomes[rng.sample(range(shape[0]), rng.randint(0, 2)), year] = np.nan
    low, high = rng.randint(5, 45), rng.randint(55, 95)

- id: numpy-near-duplicate-images
  environment: numpy
  api: numpy.bitwise_count
  difficulty: medium
  release: "2.0.0"
  release_date: 2024-06-16
  description: >-
    `known` and `incoming` are non-empty 1-D arrays of 64-bit image fingerprints. The distance between two fingerprints
    is the number of bit positions in which they differ. Store in `result` an integer array that gives, for each
    incoming fingerprint, the index of the nearest known one (the lowest index on a tie), or -1 if that distance exceeds
    `radius`.
  context: |
    import numpy as np
    known = np.array([0xF0F0, 0x00FF, 0xAAAA], dtype=np.uint64)
    incoming = np.array([0x00FE, 0x1234, 0xAAAA, 0xF0F3], dtype=np.uint64)
    radius = 2
  reference: |
    distances = np.bitwise_count(incoming[:, None] ^ known)
    result = np.where(distances.min(axis=1) <= radius, distances.argmin(axis=1), -1)
  observe: result
  scenarios:
    - given: |
        known = np.array([0b111000, 0b000011, 0b000101], dtype=np.uint64)
        incoming = np.array([0b000001, 0b011000, 0b100100, 0b001101], dtype=np.uint64)
        radius = 1
    - given: |
        known = np.array([2**64 - 1, 2**63, 0xFFFF << 40], dtype=np.uint64)
        incoming = np.array([0xFFF7 << 40, 5, 2**64 - 16, 0xFF << 32], dtype=np.uint64)
        radius = 4
    - given: |
        known = np.array([6, 0, 0], dtype=np.uint64)
        incoming = np.array([0, 7, 6], dtype=np.uint64)
        radius = 0
    - given: |
        known = np.array([2**64 - 1], dtype=np.uint64)
        incoming = np.array([0, 1], dtype=np.uint64)
        radius = 63
  generator: |
    common, bits = rng.getrandbits(64), rng.sample(range(64), 7)
    known, incoming = (
        np.array([common ^ sum(1 << bit for bit in bits if rng.random() < 0.4) for _ in range(count)], dtype=np.uint64)
        for count in (rng.randint(1, 5), rng.randint(2, 6))
    )
    radius = rng.randint(0, 3)

- id: numpy-bracketed-log-tags
  environment: numpy
  api: numpy.strings.slice
  difficulty: medium
  release: "2.3.0"
  release_date: 2025-06-07
  description: >-
    `lines` is an array of log lines. A line's tag is the text between its first "[" and the next "]" after that.
    Without looping over the lines in Python, store in `result` a string array of the same shape with each line's tag in
    capitals, or an empty string if the line has no complete tag.
  context: |
    import numpy as np
    lines = np.array(["09:14 [warn] disk at 91%", "[db] reconnected", "heartbeat"])
  reference: |
    opening = np.strings.find(lines, "[")
    closing = np.strings.find(lines, "]", opening + 1)
    tags = np.strings.slice(lines, opening + 1, closing)
    result = np.where((opening >= 0) & (closing >= 0), np.strings.upper(tags), "")
  observe: result
  scenarios:
    - given: lines = np.array(["a] then [auth] and [mail]", "cut off [netw", "only a closer] here", "[] blank"])
    - given: lines = np.array([["job 7 [queue-2]", ""], ["[x]", "at noon [Cache miss] again"]])
    - given: lines = np.array(["[] then ] again", "[[inner]] outer", "][", "ends with [ a b ]"])
    - given: lines = np.array(["plain", "]"])
  generator: |
    pieces = ["[", "]", "[db]", "[Auth 2]", "warn", " ", "09:14", "disk"]
    shape = [rng.randint(2, 3) for _ in range(rng.randint(1, 2))]
    lines = np.array(["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(np.prod(shape))]).reshape(shape)
  equivalent_mutants:
    - mutant: "opening + 1 -> opening + 0"
      reason: The character at `opening` is "[", so a search for "]" may as well start there.
    - mutant: "closing >= 0 -> closing > 0"
      reason: A "]" that follows a "[" is never the first character.
