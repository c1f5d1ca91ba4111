# Model-written tasks on more-itertools: an easy, a medium and a hard one for each API.

- id: more-itertools-latency-dashboard
  environment: more-itertools
  api: more_itertools.running_statistics
  also: [more_itertools.running_min, more_itertools.running_max, more_itertools.running_median]
  difficulty: easy
  release: "11.0.0"
  release_date: 2026-04-02
  description: >-
    A dashboard redraws after every request and shows three figures for the last `span` latencies, or for all so far
    while there are fewer. Store in `result` a list with one `(fastest, middle, slowest)` tuple per request, where
    `middle` is the median.
  context: |
    import more_itertools as mi
    latencies = [120, 95, 310, 101, 99, 480, 87]
    span = 4
  reference: |
    result = [(s.minimum, s.median, s.maximum) for s in mi.running_statistics(latencies, maxlen=span)]
  observe: result
  scenarios:
    - given: latencies, span = [5.5, 1.5, 9.0, 9.0, 2.0], 2
    - given: latencies, span = [7.125, 3], 10
    - given: latencies, span = [0, 8, 0, 0, 3, 1, 9], 3
    - given: latencies, span = [4, 0, 6], 1
    - given: latencies = []

- id: more-itertools-skewed-delivery-spells
  environment: more-itertools
  api: more_itertools.running_statistics
  also: [more_itertools.running_mean, more_itertools.running_median]
  difficulty: medium
  release: "11.0.0"
  release_date: 2026-04-02
  description: >-
    A few very late parcels pull the average delivery time above the typical one. Look at every stretch of exactly
    `span` consecutive deliveries, and keep those whose mean exceeds their median by more than `gap`. Store in `result`
    a list of `(position of the stretch's first delivery, mean minus median)` tuples, the largest difference first, and
    the earlier stretch first on a tie.
  context: |
    import more_itertools as mi
    hours = [24, 90, 26, 25, 27, 24, 120, 25, 26]
    span, gap = 4, 5
  reference: |
    stretches = [
        (end - span + 1, s.mean - s.median)
        for end, s in enumerate(mi.running_statistics(hours, maxlen=span))
        if s.size == span and s.mean - s.median > gap
    ]
    result = sorted(stretches, key=lambda each: -each[1])
  observe: result
  scenarios:
    - given: hours, span, gap = [1, 1, 41, 1, 1, 1, 21, 1, 1], 4, 5
    - given: hours, span, gap = [1, 2, 300], 4, 0
    - given: hours, span, gap = [80, 80, 0, 80, 8, 8, 8, 72], 4, 1
    - given: hours, span, gap = [0, 0, 3, 0, 12, 0, 0, 6, 6], 3, 0.5
    - given: hours, span, gap = [2, 0.1, 9, 4, 31, 7, 19], 3, 0

- id: more-itertools-sensor-spike-filter
  environment: more-itertools
  api: more_itertools.running_statistics
  also: [more_itertools.running_min, more_itertools.running_max, more_itertools.running_median]
  difficulty: hard
  release: "11.0.0"
  release_date: 2026-04-02
  description: >-
    Define `despike(readings, span, factor)` for a list of `(sensor, value)` pairs in time order, in which sensors are
    interleaved. Judge each reading against the `span` raw readings of the same sensor just before it. It is a spike if
    its distance from their median is more than `factor` times their range (largest minus smallest). A reading with
    fewer than `span` predecessors is never a spike. Return a list of `(sensor, value)` tuples in the original order,
    with each spike's value replaced by that median.
  context: |
    import more_itertools as mi
    log = [("a", 10), ("b", 50), ("a", 12), ("a", 11), ("b", 52), ("a", 40), ("b", 51), ("a", 13), ("b", 49), ("b", 5)]
  reference: |
    def despike(readings, span, factor):
        positions = {}
        for position, (sensor, _) in enumerate(readings):
            positions.setdefault(sensor, []).append(position)
        cleaned = list(readings)
        for sensor, own in positions.items():
            history = mi.running_statistics([readings[p][1] for p in own], maxlen=span)
            for position, past in zip(own[1:], history):
                distance = abs(readings[position][1] - past.median)
                if past.size == span and distance > factor * (past.maximum - past.minimum):
                    cleaned[position] = (sensor, past.median)
        return cleaned
  observe: despike(log, 3, 2)
  scenarios:
    - observe: despike([("x", 1), ("x", 2), ("x", 50), ("x", 60), ("x", 4), ("x", 4)], 2, 1)
    - observe: despike([("x", 4), ("x", 6), ("x", 7), ("y", 900), ("x", 8.5)], 2, 1)
    - observe: (despike([], 3, 1), despike([("x", 5), ("x", 5), ("x", 6)], 1, 9))
    - observe: |
        [despike([("x", -1), ("x", 1), ("y", 7), ("x", -3), ("x", -1.5), ("x", 0)], 2, factor) for factor in (0, 0.5)]
    - observe: |
        from random import Random

        def trial(rng):
            readings = [(rng.choice("abc"), rng.choice([-9, 0, 0, 1, 2, 3, 40])) for _ in range(24)]
            return despike(readings, rng.randint(1, 4), rng.choice([0, 0.5, 1, 2]))

        [trial(Random(seed)) for seed in range(12)]
  equivalent_mutants:
    - mutant: "readings[position][1] - past.median -> past.median - readings[position][1]"
      reason: Only the size of the difference is used.

- id: more-itertools-autoscaler-demand
  environment: more-itertools
  api: more_itertools.running_max
  also: [more_itertools.running_statistics]
  difficulty: easy
  release: "11.0.0"
  release_date: 2026-04-02
  description: >-
    An autoscaler keeps as many workers as the busiest of the last `cooldown` minutes needed, the current minute
    included. Store in `result` the list of worker counts that it keeps, one per minute of `needed`.
  context: |
    import more_itertools as mi
    needed = [2, 6, 3, 1, 1, 4, 2, 2, 1]
    cooldown = 3
  reference: |
    result = list(mi.running_max(needed, maxlen=cooldown))
  observe: result
  scenarios:
    - given: needed, cooldown = [9, 1, 1, 1, 1, 1, 5], 5
    - given: needed, cooldown = [3, 2, 8], 1
    - given: needed, cooldown = [0, 0, 4, 0, 2], 9
    - given: needed = []

- id: more-itertools-price-breakouts
  environment: more-itertools
  api: more_itertools.running_max
  also: [more_itertools.running_statistics]
  difficulty: medium
  release: "11.0.0"
  release_date: 2026-04-02
  description: >-
    A day is a breakout when its close is strictly above each of the `lookback` closes before it. Days with fewer
    earlier closes than that don't qualify. `closes` maps ISO dates to prices, in no particular order. Store in `result`
    a list of `(date, margin)` tuples in date order, where `margin` is how far the close is above the best of those
    earlier ones.
  context: |
    import more_itertools as mi
    closes = {"2026-03-04": 11, "2026-03-02": 10, "2026-03-03": 14, "2026-03-06": 13, "2026-03-05": 12, "2026-03-09": 19}
    lookback = 2
  reference: |
    days = sorted(closes)
    bests = mi.running_max([closes[day] for day in days], maxlen=lookback)
    result = [
        (day, closes[day] - best)
        for earlier, (day, best) in enumerate(zip(days[1:], bests), 1)
        if earlier >= lookback and closes[day] > best
    ]
  observe: result
  scenarios:
    - given: |
        closes, lookback = {f"2026-01-{d:02}": p for d, p in enumerate([1, 2, 3, 3, 7, 2, 2, 2, 4], 1)}, 3
    - given: |
        closes, lookback = {"2026-01-02": 5, "2026-01-01": 4}, 1
    - given: closes = {}
    - given: |
        closes = {"2026-01-05": 6, "2025-12-30": 0, "2026-01-02": 0.03125, "2025-12-31": 0, "2026-01-06": 6}

- id: more-itertools-drawdown-episodes
  environment: more-itertools
  api: more_itertools.running_max
  also: [more_itertools.running_statistics]
  difficulty: hard
  release: "11.0.0"
  release_date: 2026-04-02
  description: >-
    Define `slumps(values, span, limit)` for a list of a fund's positive daily values. A day's drawdown is `1 - value /
    peak`, where `peak` is the best value among the last `span` days, that day included, or among all days so far if
    `span` is None. A slump is a longest run of consecutive days whose drawdown is at least `limit`. Return a list of
    `(first day, last day, worst day, worst drawdown)` tuples in time order. Days are positions from 0, and the worst
    day is the earliest on a tie.
  context: |
    import more_itertools as mi
    fund = [100, 104, 90, 85, 88, 103, 110, 96, 108, 80]
  reference: |
    def slumps(values, span, limit):
        drawdowns = [1 - value / peak for value, peak in zip(values, mi.running_max(values, maxlen=span))]
        runs = mi.consecutive_groups(day for day, drawdown in enumerate(drawdowns) if drawdown >= limit)
        found = []
        for days in map(list, runs):
            worst = max(days, key=drawdowns.__getitem__)
            found.append((days[0], days[-1], worst, drawdowns[worst]))
        return found
  observe: slumps(fund, 3, 0.1)
  scenarios:
    - observe: slumps([64, 32, 32, 48, 60, 16], None, 0.25)
    - observe: slumps([64, 32, 32, 48, 60, 16], 2, 0.5)
    - observe: (slumps([], 3, 0.1), slumps([1, 2, 3], None, 0.1))
    - observe: (slumps([5, 5, 4, 6], 1, 0), slumps([8, 4, 2, 2, 8, 1], 9, 0.5))
    - observe: |
        from random import Random

        def trial(rng):
            return slumps(rng.choices([1, 2, 4, 8, 16], k=14), rng.choice([None, 2, 3, 5]), rng.choice([0.25, 0.5, 0.75]))

        [trial(Random(seed)) for seed in range(12)]

- id: more-itertools-playlist-labels
  environment: more-itertools
  api: more_itertools.classify_unique
  difficulty: easy
  release: "10.2.0"
  release_date: 2024-01-08
  description: >-
    Label each play in `plays`: "debut" the first time a track is heard, "loop" if the same track was also the play just
    before, and "return" otherwise. Titles that differ only in case are the same track. Store the list of labels in
    `result`.
  context: |
    import more_itertools as mi
    plays = ["Halo", "halo", "Drift", "Halo", "Ember", "DRIFT", "Drift"]
  reference: |
    result = [
        "debut" if first else "return" if changed else "loop"
        for _, changed, first in mi.classify_unique(plays, key=str.lower)
    ]
  observe: result
  scenarios:
    - given: plays = ["a", "b", "A", "a", "a", "c"]
    - given: plays = ["solo"]
    - given: plays = ["Sun", "SUN", "sun 2", "Moon", "sun", "moon", "MOON", "Moon ", "Moon!", "moon"]
    - given: plays = []

- id: more-itertools-ticket-bounces
  environment: more-itertools
  api: more_itertools.classify_unique
  difficulty: medium
  release: "10.2.0"
  release_date: 2024-01-08
  description: >-
    `events` holds `(minute, ticket, team)` records in no particular order, with distinct minutes. Each says which team
    holds a ticket. A ticket bounces when it moves to a team that held it earlier; a record that repeats its current
    team is no move. Store in `result` a dict from each ticket that bounced to the rising list of minutes at which it
    did.
  context: |
    import more_itertools as mi
    events = [(9, "T1", "billing"), (1, "T1", "billing"), (4, "T1", "tech"), (2, "T2", "tech"), (5, "T1", "tech"), (7, "T2", "sales")]
  reference: |
    result = {}
    for ticket, history in mi.map_reduce(sorted(events), lambda event: event[1]).items():
        marks = mi.classify_unique(history, key=lambda event: event[2])
        minutes = [event[0] for event, moved, first in marks if moved and not first]
        if minutes:
            result[ticket] = minutes
  observe: result
  scenarios:
    - given: |
        events = [(6, "A", "x"), (5, "B", "y"), (4, "A", "y"), (3, "B", "x"), (2, "A", "x"), (7, "A", "x"), (8, "A", "y"), (1, "B", "y")]
    - given: events = [(1, "A", "x"), (2, "B", "y"), (3, "A", "x")]
    - given: |
        events = [(minute, "A", team) for minute, team in zip([10, 0, 100, 2, 30, 9, 20], "xxzyyzx")] + [(1, "B", "x")]
        events += [(200 + minute, "C", team) for minute, team in enumerate("wxyzwwxzz")]
    - given: events = []

- id: more-itertools-browsing-sessions
  environment: more-itertools
  api: more_itertools.classify_unique
  difficulty: hard
  release: "10.2.0"
  release_date: 2024-01-08
  description: >-
    Define `sessions(hits, timeout)` for one visitor's `(second, url)` hits in time order. A pause of more than
    `timeout` seconds starts a new session. Two URLs are the same page if they match up to any `?`. Return one dict per
    session, in order, with the keys `pages` (the distinct pages, without `?` parts, in order of first visit), `reloads`
    (the number of hits on the same page as the hit before) and `backtracks` (the number of other hits on a page visited
    earlier). Nothing carries over between sessions.
  context: |
    import more_itertools as mi
    hits = [(0, "/"), (5, "/shop?p=1"), (9, "/shop?p=2"), (20, "/"), (900, "/"), (910, "/cart"), (915, "/cart")]
  reference: |
    def sessions(hits, timeout):
        summaries = []
        for visit in mi.split_when(hits, lambda a, b: b[0] - a[0] > timeout):
            marks = list(mi.classify_unique(url.partition("?")[0] for _, url in visit))
            summaries.append({
                "pages": [page for page, _, first in marks if first],
                "reloads": sum(not changed for _, changed, _ in marks),
                "backtracks": sum(changed and not first for _, changed, first in marks),
            })
        return summaries
  observe: sessions(hits, 300)
  scenarios:
    - observe: sessions([(0, "/a?x"), (10, "/b"), (20, "/a"), (30, "/a?y"), (40, "/b"), (51, "/b")], 10)
    - observe: (sessions([], 5), sessions([(3, "/z?q=1?r")], 5))
    - observe: |
        sessions([(0, "/z"), (0, "/b?"), (0, "/B"), (0, "/b/"), (0, "/b"), (0, "/b?x?y"), (1, "/z"), (1, "/z")], 0)
    - observe: |
        from random import Random

        def trial(rng):
            seconds = sorted(rng.choices(range(30), k=14))
            urls = rng.choices(["/", "/?a", "/a", "/a?b=/c", "/a#top", "/c"], k=14)
            return sessions(list(zip(seconds, urls)), rng.randint(2, 6))

        [trial(Random(seed)) for seed in range(10)]

- id: more-itertools-catalogue-records
  environment: more-itertools
  api: more_itertools.join_mappings
  difficulty: easy
  release: "10.3.0"
  release_date: 2024-06-10
  description: >-
    Three services each returned a dict keyed by the same product codes. Store in `result` one dict from each code to
    its record, a dict with the keys `title`, `price` and `stock`.
  context: |
    import more_itertools as mi
    titles = {"K1": "kettle", "M4": "mug"}
    prices = {"M4": 6.5, "K1": 32.0}
    levels = {"K1": 3, "M4": 40}
  reference: |
    result = mi.join_mappings(title=titles, price=prices, stock=levels)
  observe: result
  scenarios:
    - given: |
        titles, prices, levels = {7: "lamp", 0: ""}, {7: 19.0, 0: None}, {7: 0, 0: 2}
    - given: |
        titles, prices, levels = {"a": "x", "b": "y", "c": "z"}, {"c": 1, "b": 2, "a": 3}, {"b": 4, "a": 5, "c": 6}
    - given: |
        titles, prices, levels = {}, {}, {}

- id: more-itertools-gradebook-gaps
  environment: more-itertools
  api: more_itertools.join_mappings
  difficulty: medium
  release: "10.3.0"
  release_date: 2024-06-10
  description: >-
    `exams` maps each exam's name to a dict of students' marks. Store in `result` a dict from each student who sat at
    least `least` exams to a dict of their marks by exam name. That inner dict has every exam, with None for one that
    they missed. A mark of 0 counts as sat.
  context: |
    import more_itertools as mi
    exams = {"algebra": {"ana": 71, "bo": 0}, "physics": {"ana": 64, "cy": 80}, "art": {"bo": 55, "ana": 90}}
    least = 2
  reference: |
    students = {student for marks in exams.values() for student in marks}
    filled = {exam: {student: marks.get(student) for student in students} for exam, marks in exams.items()}
    result = {
        student: marks
        for student, marks in mi.join_mappings(**filled).items()
        if sum(mark is not None for mark in marks.values()) >= least
    }
  observe: result
  scenarios:
    - given: |
        exams, least = {"unit 1": {"di": 0}, "unit 2": {}, "unit 3": {"ed": 4}}, 1
    - given: least = 3
    - given: |
        exams, least = {"quiz": {"di": 0, "ed": 0}, "oral": {"di": 0}, "lab": {"flo": 9}, "essay": {}}, 2
    - given: exams = {}

- id: more-itertools-config-drift
  environment: more-itertools
  api: more_itertools.join_mappings
  difficulty: hard
  release: "10.3.0"
  release_date: 2024-06-10
  description: >-
    Define `drift(hosts, ignore=())`. `hosts` maps host names to nested dicts of settings. A setting is a value that
    isn't a dict, and is named by its keys joined with dots. It drifts if some host lacks it or the hosts' values
    differ. Return a dict from each drifting setting's name to a dict of its value by host, which holds only the hosts
    that have it. Leave out a setting whose name, or the name of a section that it lies in at any depth, is in `ignore`.
  context: |
    import more_itertools as mi
    fleet = {
        "web1": {"db": {"pool": 5, "host": "pg"}, "debug": False, "id": 1},
        "web2": {"db": {"pool": 9, "host": "pg"}, "id": 2},
    }
  reference: |
    def drift(hosts, ignore=()):
        def settings(section, prefix=""):
            for key, value in section.items():
                name = prefix + key
                if name in ignore:
                    continue
                if isinstance(value, dict):
                    yield from settings(value, name + ".")
                else:
                    yield name, value

        table = mi.join_mappings(**{host: dict(settings(config)) for host, config in hosts.items()})
        return {
            name: values
            for name, values in table.items()
            if len(values) < len(hosts) or not mi.all_equal(values.values())
        }
  observe: drift(fleet, ["id"])
  scenarios:
    - observe: |
        drift({"a": {"log": {"x": {"y": 1}}, "login": [1], "t": [2]}, "b": {"log": {"x": {"y": 2}}, "login": [3], "t": [2]}}, ["log"])
    - observe: |
        drift({"a": {"s": {"t": {"u": None}}}, "b": {"s": {"t": {}}}, "c": {"s": {"t": {"u": None}}}})
    - observe: |
        drift({"only": {"k": 1}})
    - given: |
        fleet = {
            host: {"db": {"id": n, "pool": n, "tls": {"key": n}, "tls2": n}, "id": n, "retries": 0, "tag": ""}
            for host, n in [("a", 0), ("b", 0), ("c", 2)]
        }
        fleet["a"]["cache"], fleet["b"]["cache"], fleet["c"]["cache"] = None, {"size": 0}, None
      observe: (drift(fleet, ["id", "db.pool", "db.tls"]), drift({}))
    - observe: |
        def host(n):
            return {"a": {"b": {"c": {"d": n}}, "bc": n, "e": {"b": n}}, "port": [80, "80", 80][n], "middle": n % 2, "off": False}

        [drift({name: host(n) for n, name in enumerate("xyz")}, ignore) for ignore in ((), ["a.b"], ["b", "a.e.b", "ports"])]

- id: more-itertools-audit-sample
  environment: more-itertools
  api: more_itertools.extract
  difficulty: easy
  release: "10.8.0"
  release_date: 2025-09-02
  description: >-
    `rows` is a one-shot stream that may never end. An auditor asked for the rows at the 0-based positions in `wanted`,
    which are unsorted and may repeat. Store those rows in the list `result`, in the order of `wanted`.
  context: |
    import itertools
    import more_itertools as mi
    rows = (f"invoice-{n * 7}" for n in itertools.count())
    wanted = [12, 3, 40, 3]
  reference: |
    result = list(mi.extract(rows, wanted))
  observe: result
  scenarios:
    - given: rows, wanted = iter("ledger"), [5, 0, 2]
    - given: rows, wanted = itertools.count(100, 5), [1000]
    - given: rows, wanted = itertools.cycle(["", "a", None, 0]), [3, 0, 0, 6, 1]
    - given: wanted = []

- id: more-itertools-traceback-source-lines
  environment: more-itertools
  api: more_itertools.extract
  difficulty: medium
  release: "10.8.0"
  release_date: 2025-09-02
  description: >-
    `source` is a one-shot stream of a file's `total` lines. `frames` lists the 1-based line numbers of a traceback, in
    any order. Store in `result` one list per frame, in that order, of the lines from `margin` before the frame's line
    to `margin` after it, cut off at the file's ends, and without their trailing newline. Read no further into the
    stream than the last line needed.
  context: |
    import more_itertools as mi
    total = 30
    source = (f"  statement {n}\n" for n in range(1, total + 1))
    frames, margin = [14, 1, 13], 1
  reference: |
    spans = [range(max(line - 1 - margin, 0), min(line + margin, total)) for line in frames]
    lines = (line.removesuffix("\n") for line in mi.extract(source, [index for span in spans for index in span]))
    result = [mi.take(len(span), lines) for span in spans]
  observe: (result, next(source, None))
  scenarios:
    - given: total, source, frames, margin = 4, iter(["a\n", "b \n", "c\n", "d"]), [4, 2], 2
    - given: frames, margin = [5, 5, 2], 0
    - given: total, source, frames, margin = 6, iter(["\n", "\tb\t\n", "\n", "d\n", "e\n", "f\n"]), [1, 2], 2
    - given: frames = []

- id: more-itertools-streamed-percentiles
  environment: more-itertools
  api: more_itertools.extract
  difficulty: hard
  release: "10.8.0"
  release_date: 2025-09-02
  description: >-
    Define `percentiles(shards, sizes, points)`. `shards` are one-shot iterators of numbers, each in rising order,
    `sizes` gives their lengths, and there is at least one number in all. For each `p` of `points` (0 to 100, in any
    order) take the position `p / 100 * (n - 1)` among all `n` numbers in sorted order, and interpolate linearly between
    the two numbers around it. Return the list of results in the order of `points`. Don't load a shard whole: it may be
    far too long, though the positions asked for are then near its start. No points give an empty list.
  context: |
    import heapq
    import math
    import more_itertools as mi
  reference: |
    def percentiles(shards, sizes, points):
        positions = [p / 100 * (sum(sizes) - 1) for p in points]
        wanted = [index for position in positions for index in (math.floor(position), math.ceil(position))]
        pairs = mi.chunked(mi.extract(heapq.merge(*shards), wanted), 2)
        return [low + (high - low) * (position % 1) for position, (low, high) in zip(positions, pairs)]
  observe: percentiles([iter([1, 4, 9]), iter([2, 30])], [3, 2], [90, 50, 0])
  scenarios:
    - observe: percentiles([iter([]), iter([5, 5, 8, 20])], [0, 4], [100, 50, 100, 75])
    - observe: percentiles([iter(range(0, 10**12, 2)), iter([3])], [5 * 10**11, 1], [1e-8, 0])
    - observe: (percentiles([iter([7])], [1], [33]), percentiles([iter([7])], [1], []))
    - observe: percentiles([iter([0, 2.5]), iter([-8, -8, 40]), iter([-3])], [2, 3, 1], [12.5, 30, 55, 99])

- id: more-itertools-study-groups
  environment: more-itertools
  api: more_itertools.set_partitions
  parameters: [min_size, max_size]
  difficulty: easy
  release: "10.4.0"
  release_date: 2024-08-07
  description: >-
    Store in `result` a list of all the ways to divide `students` into any number of study groups of `fewest` to `most`
    members. Each way is a list of groups, and each group a list of names; no order matters. Have the library apply both
    bounds.
  context: |
    import more_itertools as mi
    students = ["ana", "bo", "cy", "di"]
    fewest, most = 2, 3
  reference: |
    result = list(mi.set_partitions(students, min_size=fewest, max_size=most))
  observe: sorted(sorted(map(sorted, way)) for way in result)
  scenarios:
    - given: students, fewest, most = list("pqrst"), 2, 4
    - given: students, fewest, most = list("xyz"), 1, 2
    - given: students, fewest, most = list("pqrst"), 3, 4
    - given: students, fewest, most = list("uvwxyz"), 3, 3
    - given: students, fewest, most = list("abc"), 1, 5

- id: more-itertools-van-loads
  environment: more-itertools
  api: more_itertools.set_partitions
  parameters: [max_size]
  difficulty: medium
  release: "10.4.0"
  release_date: 2024-08-07
  description: >-
    All `parcels` (name to weight) go out in exactly `vans` identical vans. No van leaves empty, and none holds more
    than `slots` parcels, a bound that the library should apply as it enumerates. Store in `result` a tuple of the
    lowest possible weight of the heaviest van and the number of different loadings that reach it, or None if there is
    no loading. Swapping two vans' whole loads gives the same loading.
  context: |
    import more_itertools as mi
    parcels = {"a": 9, "b": 2, "c": 2, "d": 2, "e": 2, "f": 1}
    vans, slots = 2, 4
  reference: |
    heaviest = [
        max(sum(parcels[name] for name in load) for load in loading)
        for loading in mi.set_partitions(parcels, vans, max_size=slots)
    ]
    result = (min(heaviest), heaviest.count(min(heaviest))) if heaviest else None
  observe: result
  scenarios:
    - given: slots = 3
    - given: vans, slots = 2, 2
    - given: |
        parcels, vans, slots = {"a": 4, "b": 4, "c": 4, "d": 1, "e": 1}, 3, 2
    - given: |
        parcels, vans, slots = {"a": 9, "b": 1, "c": 1, "d": 0}, 3, 4
    - given: vans = 7
    - given: |
        parcels, vans, slots = {"a": 0, "b": 0}, 1, 2

- id: more-itertools-dinner-seating
  environment: more-itertools
  api: more_itertools.set_partitions
  parameters: [min_size, max_size]
  difficulty: hard
  release: "10.4.0"
  release_date: 2024-08-07
  description: >-
    Define `seat(guests, fewest, most, rapport, feuds)`, which divides the distinct names in `guests` among any number
    of tables of `fewest` to `most` people; have the library apply both bounds. `feuds` lists pairs who can't share a
    table. `rapport` maps pairs to scores, which may be negative, and a plan earns the score of each pair that shares a
    table. A pair may be written in either order. Return the best plan as a sorted list of sorted lists of names. On a
    tie prefer fewer tables, and then the plan that sorts first. Return None if no plan works.
  context: |
    import more_itertools as mi
    guests = ["eve", "ana", "di", "bo", "cy"]
    rapport = {("ana", "bo"): 5, ("di", "ana"): 4, ("cy", "eve"): 1, ("bo", "eve"): 3}
  reference: |
    def seat(guests, fewest, most, rapport, feuds):
        def together(pair, plan):
            return any(pair[0] in table and pair[1] in table for table in plan)

        def rank(plan):
            return -sum(score for pair, score in rapport.items() if together(pair, plan)), len(plan), plan

        plans = (sorted(map(sorted, plan)) for plan in mi.set_partitions(guests, min_size=fewest, max_size=most))
        return min((plan for plan in plans if not any(together(pair, plan) for pair in feuds)), key=rank, default=None)
  observe: seat(guests, 2, 3, rapport, [("di", "bo")])
  scenarios:
    - observe: seat(list("fedcba"), 2, 3, {}, [])
    - observe: |
        seat(list("dcba"), 1, 3, {("b", "a"): -2, ("c", "d"): 1, ("a", "c"): 1}, [("d", "b")])
    - observe: (seat(list("abc"), 2, 2, {}, []), seat(list("ab"), 2, 3, {}, [("b", "a")]))
    - observe: |
        [seat(list("cab"), fewest, 3, {("c", "a"): -4, ("a", "b"): -1}, []) for fewest in (1, 3)]
    - observe: |
        from random import Random

        def trial(rng):
            names = rng.sample("abcdefg", 5)
            pairs = [tuple(rng.sample([a, b], 2)) for a in names for b in names if a < b]
            scores = {pair: rng.randint(-2, 2) for pair in rng.sample(pairs, 5)}
            return seat(names, rng.randint(1, 2), rng.randint(2, 5), scores, rng.sample(pairs, 2))

        [trial(Random(seed)) for seed in range(12)]

- id: more-itertools-review-rotas
  environment: more-itertools
  api: more_itertools.derangements
  difficulty: easy
  release: "10.8.0"
  release_date: 2025-09-02
  description: >-
    Each of the distinct `authors` wrote one patch, and each must review exactly one patch by somebody else. Store in
    `result` a sorted list of all possible rotas. A rota is a tuple whose item `i` is the reviewer of the patch by
    `authors[i]`.
  context: |
    import more_itertools as mi
    authors = ["mia", "joe", "ada"]
  reference: |
    result = sorted(mi.derangements(authors))
  observe: result
  scenarios:
    - given: authors = ["d", "b", "a", "c"]
    - given: authors = ["solo"]
    - given: authors = ["zed", "amy"]

- id: more-itertools-desk-shuffle
  environment: more-itertools
  api: more_itertools.derangements
  difficulty: medium
  release: "10.8.0"
  release_date: 2025-09-02
  description: >-
    `desks` maps each employee to the position of their desk along a corridor; positions are distinct. In the quarterly
    shuffle, everyone not in `staying` must take the desk of another person who moves. Store in `result` the dict from
    every employee to their new position that needs the least walking in total. On a tie, take the one whose new
    positions, listed in alphabetical order of employee, sort first. Store None if no shuffle is possible. If everyone
    stays, all keep their desks.
  context: |
    import more_itertools as mi
    desks = {"uma": 0, "raj": 7, "kim": 2, "lee": 11, "sam": 3, "eli": 20}
    staying = {"sam"}
  reference: |
    movers = sorted(set(desks) - staying)
    old = [desks[name] for name in movers]
    best = min(mi.derangements(old), key=lambda new: (sum(abs(a - b) for a, b in zip(old, new)), new), default=None)
    result = None if best is None else {**desks, **dict(zip(movers, best))}
  observe: result
  scenarios:
    - given: |
        desks, staying = {"c": 1, "a": 9, "b": 4}, set()
    - given: |
        desks, staying = {"a": 1, "b": 2}, {"a"}
    - given: staying = {"uma", "eli"}
    - given: |
        desks, staying = {"d": -3, "b": 10, "f": 5, "a": 9, "c": 0, "e": 2}, {"f"}
    - given: staying = set(desks)
  equivalent_mutants:
    - mutant: "a - b -> b - a"
      reason: Only the size of the difference is used.
    - mutant: "zip(old, new) -> zip(new, old)"
      reason: A walk is as long in either direction.

- id: more-itertools-gift-exchange-odds
  environment: more-itertools
  api: more_itertools.derangements
  difficulty: hard
  release: "10.8.0"
  release_date: 2025-09-02
  description: >-
    Define `odds(households, last_year)` for a gift exchange. `households` maps each person to their household, and
    `last_year` maps some people to whom they gave. In a valid draw everyone gives one gift and gets one, nobody gives
    to themselves, within their household or to last year's recipient, and no two people give to each other. All valid
    draws are equally likely. Return a dict from each `(giver, recipient)` tuple that can occur to its probability as a
    float. It is empty if no draw is valid.
  context: |
    from collections import Counter
    import more_itertools as mi
    homes = {"ana": 1, "bo": 1, "cy": 2, "di": 3, "ed": 4}
  reference: |
    def odds(households, last_year):
        people = list(households)
        counts, draws = Counter(), 0
        for recipients in mi.derangements(people):
            draw = dict(zip(people, recipients))
            if all(households[a] != households[b] and last_year.get(a) != b and draw[b] != a for a, b in draw.items()):
                counts.update(draw.items())
                draws += 1
        return {pair: count / draws for pair, count in counts.items()}
  observe: |
    odds(homes, {"ana": "cy"})
  scenarios:
    - observe: |
        odds({"a": 1, "b": 2, "c": 3}, {"b": "a"})
    - observe: |
        odds({"a": 1, "b": 2}, {})
    - observe: |
        odds(dict(zip("abcdef", [1, 1, 2, 2, 3, 3])), {"a": "c", "e": "b"})
    - observe: |
        (odds({"a": 0, "b": 0, "c": 1, "d": 2}, {"c": "d"}), odds({"a": 1}, {}))
    - observe: |
        from random import Random

        def trial(rng):
            names = rng.sample("abcdefg", 5)
            last_year = {a: b for a, b in zip(names, rng.sample(names, 3)) if a != b}
            return odds({name: rng.randrange(5) for name in names}, last_year)

        [trial(Random(seed)) for seed in range(8)]
  equivalent_mutants:
    - mutant: "zip(people, recipients) -> zip(recipients, people)"
      reason: Reversing every gift of every draw gives the same set of draws.
