# Model-written tasks on astropy: an easy, a medium and a hard one for each API.

- id: astropy-annotate-observing-queue
  environment: astropy
  api: astropy.table.join
  parameters: [keep_order]
  difficulty: easy
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    `queue` lists tonight's targets in the sequence in which they will be observed. With one Astropy call and no sorting
    afterwards, store in `result` the same rows in the same sequence, with each target's `mag` from `catalogue`, masked
    if it isn't listed.
  context: |
    import numpy as np
    from astropy import table
    from astropy.table import Table
    queue = Table({"target": ["Vega", "Deneb", "Nova", "Altair"], "seconds": [5, 20, 300, 10]})
    catalogue = Table({"target": ["Altair", "Deneb", "Rigel", "Vega"], "mag": [0.76, 1.25, 0.13, 0.03]})
  reference: |
    result = table.join(queue, catalogue, keys="target", join_type="left", keep_order=True)
  observe: |
    {name: result[name].tolist() for name in result.colnames}
  scenarios:
    - given: |
        queue = Table({"target": ["Rigel", "Altair", "Rigel"], "seconds": [1, 2, 3]})
    - given: catalogue = catalogue[:2]
  equivalent_mutants:
    - mutant: "drop keys='target' in join"
      reason: The two tables have no other column in common.

- id: astropy-calibrate-frames-in-sequence
  environment: astropy
  api: astropy.table.join
  parameters: [keep_order]
  difficulty: medium
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    `frames` lists exposures in the sequence taken, and `zeros` gives the `zero` point of some pairs of `night` and
    `band`. Both tables have an unrelated `note`. Combine them with one Astropy call that leaves the frames in sequence,
    with no sorting afterwards. Drop the frames that have no zero point or whose `counts` aren't positive. A magnitude
    is `zero - 2.5 * log10(counts)`. Store in `result` a list of `(frame, change)` tuples in sequence, where `change` is
    the magnitude minus that of the previous remaining frame in the same band, or None.
  context: |
    import numpy as np
    from astropy import table
    from astropy.table import Table
    frames = Table(
        rows=[(7, 2, "V", 100.0), (3, 2, "B", 10.0), (9, 1, "V", 1000.0), (4, 1, "B", 50.0), (1, 1, "V", 10.0)],
        names=["frame", "night", "band", "counts"],
    )
    zeros = Table(rows=[(1, "V", 20.0), (2, "B", 21.0), (2, "V", 20.5)], names=["night", "band", "zero"])
    frames["note"], zeros["note"] = "raw", "fit"
  reference: |
    result, latest = [], {}
    for row in table.join(frames, zeros, keys=["night", "band"], keep_order=True):
        if row["counts"] > 0:
            magnitude = row["zero"] - 2.5 * np.log10(row["counts"])
            result.append((row["frame"], magnitude - latest[row["band"]] if row["band"] in latest else None))
            latest[row["band"]] = magnitude
  observe: result
  scenarios:
    - given: frames["counts"][2] = -4.0
    - given: zeros.add_row((1, "B", 19.0, "fit"))
    - given: frames["counts"] = [0.0, 10.0, 1e8, 50.0, 0.5]

- id: astropy-night-plan-with-filter-changes
  environment: astropy
  api: astropy.table.join
  parameters: [keep_order]
  difficulty: hard
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    Define `plan(requests, targets, swap, end)`. `requests` has a `target`, a `band` and `minutes`, from highest
    priority to lowest. `targets` gives the minutes at which each distinct `target` `rises` and `sets`. Combine them
    with one Astropy call that leaves the requests in sequence, with no sorting afterwards. From minute 0, take each
    request in turn. It starts as soon as the telescope is free, plus `swap` minutes if its band differs from that of
    the last one observed, but not before its target rises. It is skipped, at no cost, if it would finish after its
    target sets or after `end`, or if its target is unknown. Return a tuple of the list of `(target, start)` for those
    observed and the list of the targets skipped, both in sequence.
  context: |
    import numpy as np
    from astropy import table
    from astropy.table import Table
    requests = Table(
        rows=[("M57", "R", 30), ("X1", "R", 5), ("M13", "B", 40), ("M31", "B", 20), ("M13", "R", 10)],
        names=["target", "band", "minutes"],
    )
    targets = Table(rows=[("M13", 0, 70), ("M31", 50, 200), ("M57", 0, 100)], names=["target", "rises", "sets"])
  reference: |
    def plan(requests, targets, swap, end):
        observed, skipped, free, band = [], [], 0, None
        for row in table.join(requests, targets, keys="target", join_type="left", keep_order=True):
            if row["rises"] is not np.ma.masked:
                start = max(free + (swap if band not in (None, row["band"]) else 0), row["rises"])
                if start + row["minutes"] <= min(row["sets"], end):
                    observed.append((row["target"], start))
                    free, band = start + row["minutes"], row["band"]
                    continue
            skipped.append(row["target"])
        return observed, skipped
  observe: plan(requests, targets, 5, 120)
  scenarios:
    - observe: (plan(requests, targets, 0, 120), plan(requests, targets, 5, 60))
    - given: requests = requests[::-1]
    - given: |
        requests = Table(rows=[("M13", "B", 20), ("M57", "R", 90), ("M13", "B", 10), ("M31", "R", 15), ("M57", "B", 1)], names=requests.colnames)
      observe: (plan(requests, targets, 30, 75), plan(requests, targets, 5, 64))
    - observe: |
        from random import Random

        def trial(rng):
            wishes = [(rng.choice("PQRSX"), rng.choice("BR"), rng.choice([5, 10, 20])) for _ in range(9)]
            windows = [(name, rng.choice([0, 10, 30, 45]), rng.choice([50, 60, 100])) for name in "SQPRT"]
            tables = Table(rows=wishes, names=["target", "band", "minutes"]), Table(rows=windows, names=["target", "rises", "sets"])
            return plan(*tables, rng.choice([5, 10]), rng.choice([55, 80]))

        [trial(Random(seed)) for seed in range(8)]
  equivalent_mutants:
    - mutant: "drop keys='target' in join"
      reason: The two tables have no other column in common.
    - mutant: "if row['rises'] is not np.ma.masked -> if True"
      reason: An unknown target's `sets` is masked too, so it fails the next test.

- id: astropy-depth-of-a-survey-slice
  environment: astropy
  api: astropy.cosmology.FLRW.comoving_distance
  parameters: [z2]
  difficulty: easy
  release: "7.1.0"
  release_date: 2025-05-20
  description: >-
    A survey covers the redshifts from `near` to `far`. With a single call on `universe`, and no subtraction, store in
    `result` how deep the slice is along the line of sight, in coordinates that expand with the universe, as a float in
    Mpc.
  context: |
    import numpy as np
    from astropy import units as u
    from astropy.cosmology import FlatLambdaCDM
    universe = FlatLambdaCDM(H0=70, Om0=0.3)
    near, far = 0.4, 0.7
  reference: |
    result = float(universe.comoving_distance(near, far).to_value(u.Mpc))
  observe: result
  scenarios:
    - given: near, far = 2.0, 3.5
    - given: universe = FlatLambdaCDM(H0=67, Om0=0.25)
    - given: near, far = 0.0, 0.1

- id: astropy-gaps-between-absorbers
  environment: astropy
  api: astropy.cosmology.FLRW.comoving_distance
  parameters: [z2]
  difficulty: medium
  release: "7.1.0"
  release_date: 2025-05-20
  description: >-
    `absorbers` lists the redshifts of gas clouds seen towards a quasar, in no order and with repeats. Ignore those at
    or beyond the redshift `quasar`. At least two distinct ones are left. For each two neighbours, get their separation
    along the line of sight, in coordinates that expand with the universe, directly from `universe` with no subtraction.
    Store in `result` a list of `(nearer, farther, Mpc)` tuples of floats for the separations greater than the Quantity
    `least`, widest first. None equals `least` or another.
  context: |
    import numpy as np
    from astropy import units as u
    from astropy.cosmology import FlatLambdaCDM
    universe = FlatLambdaCDM(H0=70, Om0=0.3)
    absorbers = [2.1, 0.5, 1.9, 0.5, 2.6, 0.9, 1.85]
    quasar, least = 2.5, 0.2 * u.Gpc
  reference: |
    clouds = sorted({redshift for redshift in absorbers if redshift < quasar})
    gaps = [(near, far, universe.comoving_distance(near, far)) for near, far in zip(clouds, clouds[1:])]
    wide = [(near, far, float(gap.to_value(u.Mpc))) for near, far, gap in gaps if gap > least]
    result = sorted(wide, key=lambda row: -row[2])
  observe: result
  scenarios:
    - given: quasar, least = 2.1, 0 * u.Mpc
    - given: quasar, least = 3.0, 1.5e9 * u.lyr
    - given: |
        universe, absorbers = FlatLambdaCDM(H0=67, Om0=0.25), [2.0, 0.0, 0.5, 0.6, 2.0]
        least = universe.comoving_distance(0.5, 0.6) * 1.0001
  equivalent_mutants:
    - mutant: "gap > least -> gap >= least"
      reason: No separation equals `least`.

- id: astropy-merge-survey-coverage
  environment: astropy
  api: astropy.cosmology.FLRW.comoving_distance
  parameters: [z2]
  difficulty: hard
  release: "7.1.0"
  release_date: 2025-05-20
  description: >-
    Define `coverage(universe, spans, masked)` for two lists of `(low, high)` redshift ranges, in no order, which may
    overlap. A redshift is covered if it is in some span and in no masked range. Return a tuple of the list of the
    maximal covered stretches, nearest first, and their total depth. A stretch is `(low, high, depth)` with `low <
    high`, and spans that touch form one stretch. A depth is a float in Mpc along the line of sight, in coordinates that
    expand with the universe, which you get directly from `universe` with no subtraction.
  context: |
    import numpy as np
    from astropy import units as u
    from astropy.cosmology import FlatLambdaCDM
    universe = FlatLambdaCDM(H0=70, Om0=0.3)
    spans = [(1.0, 1.6), (0.2, 0.5), (0.4, 0.8)]
    masked = [(1.2, 1.3)]
  reference: |
    def coverage(universe, spans, masked):
        edges = sorted({edge for pair in [*spans, *masked] for edge in pair})
        stretches = []
        for low, high in zip(edges, edges[1:]):
            inside, hidden = (any(a <= low and high <= b for a, b in ranges) for ranges in (spans, masked))
            if inside and not hidden:
                start = stretches.pop()[0] if stretches and stretches[-1][1] == low else low
                stretches.append((start, high))
        depths = [float(universe.comoving_distance(low, high).to_value(u.Mpc)) for low, high in stretches]
        return [(*stretch, depth) for stretch, depth in zip(stretches, depths)], sum(depths)
  observe: coverage(universe, spans, masked)
  scenarios:
    - given: spans, masked = [(2.0, 3.0), (0.5, 2.0), (0.7, 0.9), (4.0, 4.5)], [(2.5, 4.2), (0.1, 0.6), (2.4, 2.6)]
    - observe: (coverage(universe, spans, []), coverage(universe, spans, [(0.0, 5.0)]))
    - observe: |
        other = FlatLambdaCDM(H0=67, Om0=0.25)
        (coverage(other, [(1.0, 2.0), (0.0, 1.0), (1.0, 2.0), (3.0, 4.0)], [(2.0, 3.0), (3.5, 4.0)]), coverage(other, [], masked))
    - observe: |
        from random import Random

        def trial(rng):
            ranges = [(low / 4, (low + rng.randint(1, 4)) / 4) for low in rng.choices(range(20), k=9)]
            return coverage(universe, ranges[:6], ranges[6:])

        [trial(Random(seed)) for seed in range(8)]

- id: astropy-range-of-quiet-sky
  environment: astropy
  api: astropy.stats.SigmaClippedStats
  difficulty: easy
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    Reject from `sky` the values more than `limit` standard deviations from the median, in up to 5 passes. Store in
    `result` a tuple of the lowest and the highest value left, as floats. Use the Astropy object that does the rejection
    once and then offers such figures itself.
  context: |
    import numpy as np
    from astropy import stats
    sky = np.array([10.0, 11.0, 9.0, 10.5, 9.5, 250.0, 10.2, 14.0, 9.8, 10.1])
    limit = 2.5
  reference: |
    kept = stats.SigmaClippedStats(sky, sigma=limit)
    result = (float(kept.min()), float(kept.max()))
  observe: result
  scenarios:
    - given: limit = 3.3
    - given: sky = np.array([-40.0, 1.0, 2.0, 3.0, 2.5, 1.5, 2.2, 0.5, 3.5])
    - given: sky = 4.0 ** np.arange(20)

- id: astropy-noisy-detector-columns
  environment: astropy
  api: astropy.stats.SigmaClippedStats
  difficulty: medium
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    In each column of `dark`, ignore the pixels equal to `dead`, and reject those more than 2 standard deviations from
    the median, repeating until none goes. A column's noise is the median absolute deviation of what is left, scaled to
    match a normal standard deviation. Use the Astropy object that does the rejection once and then offers such figures
    itself. Store in `result` a list of `(column index, mean, noise)` tuples for the columns whose noise is more than
    `factor` times the median of all the columns' noises, noisiest first.
  context: |
    import numpy as np
    from astropy import stats
    dark = 100 + np.sin(np.arange(40.0) ** 2).reshape(10, 4) * [1, 6, 1.5, 12]
    dark[2, 0], dark[5:8, 1] = 900, 0
    dead, factor = 0, 1.2
  reference: |
    kept = stats.SigmaClippedStats(dark, mask_value=dead, sigma=2, maxiters=None, axis=0)
    means, noises = kept.mean(), kept.mad_std()
    result = [(int(at), means[at], noises[at]) for at in np.argsort(-noises) if noises[at] > factor * np.median(noises)]
  observe: result
  scenarios:
    - given: factor = 0.05
    - given: dark[dark == 0], dark[0, 3], dead, factor = 104, 400, 104, 0.5
    - given: |
        dark = np.column_stack([np.arange(30.0) % 5 + 1, 2.0 ** np.arange(30), np.arange(30.0) + 1])
        factor = 1
    - given: dark, factor = 1.6 ** np.arange(60.0).reshape(30, 2), 0.5
    - given: dark, factor = 100 + np.sin(np.arange(60.0) ** 2).reshape(12, 5) * [4, 1, 90, 12, 2], 1.5

- id: astropy-ring-background-photometry
  environment: astropy
  api: astropy.stats.SigmaClippedStats
  difficulty: hard
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    Define `measure(image, stars, radius, outer)`, where `stars` lists (row, column) pixels. A star's aperture is the
    pixels at most `radius` from it. Its ring is those further than that and at most `outer` away, less any in another
    star's aperture, and is never empty. Reject ring values more than 2.5 standard deviations from the median, in up to
    5 passes. The sky level is 3 times the median minus 2 times the mean of what is left. Use the Astropy object that
    does the rejection once and then offers such figures itself. Return a list with a tuple of floats for each star: the
    aperture's sum less the sky level for each of its pixels, and that flux over the square root of the aperture's pixel
    count times the population variance of the ring values left.
  context: |
    import numpy as np
    from astropy import stats
    image = 20 + np.sin(np.arange(120.0) ** 2).reshape(10, 12)
    image[4, 4], image[4, 7], image[5, 7], image[2, 3] = 90, 60, 22, 300
    stars = [(4, 4), (4, 7)]
  reference: |
    def measure(image, stars, radius, outer):
        rows, columns = np.indices(image.shape)
        distances = [np.hypot(rows - row, columns - column) for row, column in stars]
        starless = np.min(distances, axis=0) > radius
        found = []
        for distance in distances:
            sky = stats.SigmaClippedStats(image[starless & (distance <= outer)], sigma=2.5)
            aperture = image[distance <= radius]
            flux = aperture.sum() - aperture.size * (3 * sky.median() - 2 * sky.mean())
            found.append((float(flux), float(flux / np.sqrt(aperture.size * sky.var()))))
        return found
  observe: measure(image, stars, 1, 3)
  scenarios:
    - given: stars = [(0, 0), (2, 3), (9, 5)]
    - observe: measure(image, stars, 2, 4.5)
    - given: image[0, :9], stars = 20 + 6.0 ** np.arange(1, 10), [(2, 4)]
      observe: measure(image, stars, 1.5, 5)
    - given: image = 20 + 9 * np.sin(np.arange(120.0) ** 2).reshape(10, 12) ** 16
  equivalent_mutants:
    - mutant: "rows - row -> row - rows"
      reason: Only the length of the offset is used.
    - mutant: "columns - column -> column - columns"
      reason: Only the length of the offset is used.

- id: astropy-plain-number-speed-function
  environment: astropy
  api: astropy.units.UnitBase.get_converter
  difficulty: easy
  release: "6.1.0"
  release_date: 2024-05-04
  description: >-
    A tight loop can't afford Quantity objects. Store in `convert` a function, made by Astropy and not written by you,
    that takes plain numbers in the unit `source` and returns plain numbers in the unit `wanted`.
  context: |
    import numpy as np
    from astropy import units as u
    source, wanted = u.km / u.h, u.m / u.s
  reference: |
    convert = source.get_converter(wanted)
  observe: (float(convert(90.0)), convert(np.array([1.0, 18.0])))
  scenarios:
    - given: source, wanted = u.pc, u.lyr
    - given: source, wanted = u.deg, u.arcmin

- id: astropy-mixed-thermometer-log
  environment: astropy
  api: astropy.units.UnitBase.get_converter
  difficulty: medium
  release: "6.1.0"
  release_date: 2024-05-04
  description: >-
    `log` lists `(station, value, unit name)` temperatures, in kelvins, Celsius or millikelvins. Have Astropy make
    plain-number functions for the conversions, and use those with no Quantity objects. Readings below absolute zero are
    faults. Store in `result` a dict from each station with any good reading to the mean of its good readings in the
    unit `wanted`, as a float.
  context: |
    import numpy as np
    from astropy import units as u
    log = [("dome", 280.0, "K"), ("dome", 4.85, "deg_C"), ("dewar", 77000.0, "mK"), ("mast", -999.0, "deg_C")]
    wanted = u.deg_C
  reference: |
    convert = {name: u.Unit(name).get_converter(wanted, u.temperature()) for name in {name for _, _, name in log}}
    good = {}
    for station, value, name in log:
        if value >= (-273.15 if u.Unit(name) == u.deg_C else 0):
            good.setdefault(station, []).append(convert[name](value))
    result = {station: float(np.mean(values)) for station, values in good.items()}
  observe: result
  scenarios:
    - given: wanted = u.K
    - given: log += [("mast", -40.0, "deg_C"), ("dewar", -1.0, "mK"), ("pit", -3.0, "K")]
    - given: |
        log, wanted = [("a", 0.0, "K"), ("a", 3.0, "K"), ("b", -273.15, "deg_C"), ("b", 0.0, "deg_C"), ("b", 1.0, "K"), ("c", -273.16, "deg_C")], u.mK

- id: astropy-merge-spectral-bands
  environment: astropy
  api: astropy.units.UnitBase.get_converter
  difficulty: hard
  release: "6.1.0"
  release_date: 2024-05-04
  description: >-
    Define `bands(entries, unit)`. Each entry is `(edge, other edge, unit name)`, with positive edges in either order,
    in a unit of wavelength, wavenumber, frequency or photon energy, as is the unit name `unit`. Have Astropy make
    plain-number functions for the conversions, and use those with no Quantity objects. Return a tuple of the sorted
    list of `(low, high)` floats in `unit` that results from merging the bands that overlap or touch, and the sorted
    list of the distinct unit names that Astropy doesn't know or that aren't of those kinds, whose entries are skipped.
    No unit is logarithmic.
  context: |
    import numpy as np
    from astropy import units as u
    entries = [(400, 550, "nm"), (500, 600, "THz"), (1.0, 1.2, "eV"), (3, 4, "kg")]
  reference: |
    def bands(entries, unit):
        convert, refused = {}, []
        for name in sorted({name for _, _, name in entries}):
            try:
                convert[name] = u.Unit(name).get_converter(u.Unit(unit), u.spectral())
            except ValueError:
                refused.append(name)
        merged = []
        spans = [sorted(float(convert[name](edge)) for edge in edges) for *edges, name in entries if name in convert]
        for low, high in sorted(spans):
            if merged and low <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
            else:
                merged.append((low, high))
        return merged, refused
  observe: bands(entries, "nm")
  scenarios:
    - observe: bands(entries, "THz")
    - given: |
        entries = [(2, 0.3, "um"), (1, 2, "blips"), (2.0, 2.5, "eV"), (21, 20, "cm"), (5, 6, "blips"), (900, 800, "nm")]
      observe: bands(entries, "GHz")
    - given: |
        entries = [(9, 5, "nm"), (1, 2, "s"), (6, 7, "nm"), (9, 10, "nm"), (1, 2, "K"), (1, 2, "nm"), (1, 2, "zaps"), (8, 8.5, "nm"), (1, 2, "kg")]
      observe: (bands(entries, "nm"), bands([(2, 4, "1/cm")], "mm"), bands([], "eV"))
  equivalent_mutants:
    - mutant: "except ValueError -> except Exception"
      reason: An unknown unit and a unit of another kind both raise a ValueError.

- id: astropy-distance-with-thousands-commas
  environment: astropy
  api: astropy.units.Quantity.to_string
  parameters: [formatter]
  difficulty: easy
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    With one method call on the scalar Quantity `distance`, and no joining of strings, store in `result` its text in
    kilometres with commas between the thousands and one decimal, as in "12,345.6 km".
  context: |
    import numpy as np
    from astropy import units as u
    distance = 1.3 * u.lsec
  reference: |
    result = distance.to_string(u.km, formatter=",.1f")
  observe: result
  scenarios:
    - given: distance = 0.5 * u.au
    - given: distance = 950 * u.m

- id: astropy-signed-offsets-in-best-unit
  environment: astropy
  api: astropy.units.Quantity.to_string
  parameters: [formatter]
  difficulty: medium
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    Write each angle of `offsets` in the largest of degrees, arcminutes and arcseconds in which its size is at least 1,
    or else in arcseconds. The number always has a sign, and `places` decimals, as in "+1.50 arcmin". Each text must
    come whole from one method call on the Quantity. Store the list of texts in `result`.
  context: |
    import numpy as np
    from astropy import units as u
    offsets = [0.025 * u.deg, -0.1 * u.rad, 400 * u.mas]
    places = 2
  reference: |
    result = []
    for angle in offsets:
        unit = next((unit for unit in (u.deg, u.arcmin) if abs(angle.to_value(unit)) >= 1), u.arcsec)
        result.append(angle.to_string(unit, formatter=f"+.{places}f"))
  observe: result
  scenarios:
    - given: offsets, places = [-90 * u.arcsec, 1 * u.deg, 0 * u.deg, -0.5 * u.arcmin], 1
    - given: places = 0
    - given: offsets, places = [-1 * u.arcmin, 59.99 * u.arcmin, -1 * u.deg, 59.99 * u.arcsec, 5e6 * u.arcsec], 3

- id: astropy-quote-measurement-with-error
  environment: astropy
  api: astropy.units.Quantity.to_string
  parameters: [formatter]
  difficulty: hard
  release: "7.0.0"
  release_date: 2024-11-22
  description: >-
    Define `quote(value, error)` for two scalar Quantities in convertible units, with a positive error. In the unit of
    `value`, take the decimal place of the unrounded error's second significant digit if its first is 1 or 2, and
    otherwise that of its first. The error and the value are both rounded to this place, and written in fixed notation,
    with just the decimals that it needs (none, if it is the units or higher). Return a text such as "(9.81 +/- 0.04) m
    / s2", which must come whole from one method call on `value` that adds the unit by itself.
  context: |
    import numpy as np
    from astropy import units as u
    value, error = 12.3456 * u.km, 23.4 * u.m
  reference: |
    def quote(value, error):
        size = error.to_value(value.unit)
        mantissa, exponent = f"{size:.9e}".split("e")
        place = (mantissa[0] in "12") - int(exponent)

        def fixed(number):
            return f"{round(float(number), place):.{max(place, 0)}f}"

        return value.to_string(formatter=lambda number: f"({fixed(number)} +/- {fixed(size)})")
  observe: quote(value, error)
  scenarios:
    - given: value, error = 5778.4 * u.K, 62 * u.K
    - observe: |
        (quote(-3.14159 * u.m / u.s, 0.7 * u.cm / u.s), quote(1.5 * u.h, 1 * u.h), quote(98765.0 * u.yr, 1.43 * u.kyr))
    - given: value, error = 2 * u.m, 4.2 * u.cm
    - observe: |
        [quote(1234.5678 * u.m, size * u.m) for size in (0.3, 0.0287, 0.001, 4.2, 26.4, 340, 0.0298, 0.0196, 0.97, 1e-7)]
