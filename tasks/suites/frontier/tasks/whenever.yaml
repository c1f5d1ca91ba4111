# Model-written tasks on whenever: two for each API.

- id: whenever-night-log-flags
  environment: whenever
  api: whenever.ZonedDateTime.is_repeated
  difficulty: easy
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    A wall-clock time in the night log can't be trusted if the clocks went back and showed it twice. Ask each of
    `entries` itself whether that is so, and store in `result` the list of booleans, in order.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    def amsterdam(text):
        return whenever.Instant.parse_iso(text).to_tz("Europe/Amsterdam")

    entries = [amsterdam("2026-10-24T23:30:00Z"), amsterdam("2026-10-25T00:30:00Z"), amsterdam("2026-10-25T02:00:00Z")]
  reference: |
    result = [entry.is_repeated() for entry in entries]
  observe: result
  scenarios:
    - given: |
        entries = [amsterdam("2026-10-25T01:59:59Z"), amsterdam("2026-03-29T01:00:00Z"), amsterdam("2026-10-25T00:00:00Z")]
    - given: entries = []

- id: whenever-dose-labels
  environment: whenever
  api: whenever.ZonedDateTime.is_repeated
  difficulty: medium
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    Define `labels(doses)` for a ward's chart. Return a list with a label for each zoned time, earliest moment first. A
    label is the local time as `HH:MM`. Where the value itself reports that its zone's clocks show that time twice, add
    a space and the UTC offset in whole hours with its sign, as in `02:30 +2`. Offsets are whole hours.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    def amsterdam(text):
        return whenever.Instant.parse_iso(text).to_tz("Europe/Amsterdam")

    doses = [amsterdam("2026-10-25T01:30:00Z"), amsterdam("2026-10-24T20:05:00Z"), amsterdam("2026-10-25T00:30:00Z")]
  reference: |
    def labels(doses):
        found = []
        for dose in sorted(doses):
            label = f"{dose.hour:02}:{dose.minute:02}"
            if dose.is_repeated():
                label += f" {int(dose.offset / whenever.hours(1)):+}"
            found.append(label)
        return found
  observe: labels(doses)
  scenarios:
    - given: doses = [amsterdam(f"2026-11-01T0{hour}:00:00Z").to_tz("America/New_York") for hour in (7, 5, 6, 4)]
    - given: doses = []

- id: whenever-meeting-untouched
  environment: whenever
  api: whenever.ZonedDateTime.strict_eq
  difficulty: easy
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    `==` calls two zoned times equal whenever they are the same moment, so our sync misses a meeting that was only moved
    to another zone. With the library's comparison that also looks at the zone and the offset, store in `result` a list
    of booleans: whether each `(ours, theirs)` of `pairs` is identical.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    def at(text, zone):
        return whenever.Instant.parse_iso(text).to_tz(zone)

    noon = "2026-06-01T12:00:00Z"
    pairs = [(at(noon, "Europe/Paris"), at(noon, "Europe/Paris")), (at(noon, "Europe/Paris"), at(noon, "Europe/Rome"))]
  reference: |
    result = [ours.strict_eq(theirs) for ours, theirs in pairs]
  observe: result
  scenarios:
    - given: |
        pairs = [(at(noon, "UTC"), at("2026-06-01T12:00:01Z", "UTC")), (at(noon, "Asia/Tokyo"), at(noon, "UTC")), (at(noon, "UTC"),) * 2]

- id: whenever-calendar-changes
  environment: whenever
  api: whenever.ZonedDateTime.strict_eq
  difficulty: medium
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    Define `changes(before, after)` for two dicts from meeting ids to zoned times. Return a dict for the ids of `after`
    that changed: `"new"` if `before` lacks the id, `"moved"` if it is another moment, and `"rezoned"` if it is the same
    moment but the library's comparison that also looks at the zone tells the two apart.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    def at(text, zone):
        return whenever.Instant.parse_iso(text).to_tz(zone)

    noon = "2026-06-01T12:00:00Z"
    before = {"a": at(noon, "Europe/Paris"), "b": at(noon, "Europe/Paris"), "c": at(noon, "UTC")}
    after = {"a": at(noon, "Europe/Paris"), "b": at(noon, "Europe/Rome"), "d": at(noon, "UTC")}
  reference: |
    def changes(before, after):
        found = {}
        for key, time in after.items():
            if key not in before:
                found[key] = "new"
            elif time != before[key]:
                found[key] = "moved"
            elif not time.strict_eq(before[key]):
                found[key] = "rezoned"
        return found
  observe: changes(before, after)
  scenarios:
    - given: |
        after = {"a": at("2026-06-01T11:00:00Z", "Asia/Tokyo"), "b": at("2026-06-02T12:00:00Z", "Europe/Paris"), "c": at(noon, "UTC")}
    - observe: changes(after, before)

- id: whenever-partner-timestamp
  environment: whenever
  api: whenever.ZonedDateTime.format_iso
  parameters: [tz_id_display]
  difficulty: easy
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    A partner's parser rejects the bracketed zone name at the end of our ISO 8601 strings. Store in `result` the ISO
    text of `departure` with its local time and offset, having the zoned value's own formatter leave the name out.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    def at(text, zone):
        return whenever.Instant.parse_iso(text).to_tz(zone)

    departure = at("2026-07-01T08:15:00Z", "Europe/Lisbon")
  reference: |
    result = departure.format_iso(tz_id_display="omit")
  observe: result
  scenarios:
    - given: departure = at("2026-01-01T01:00:00.25Z", "America/St_Johns")

- id: whenever-backup-names
  environment: whenever
  api: whenever.ZonedDateTime.format_iso
  parameters: [tz_id_display]
  difficulty: medium
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    Define `names(runs)` for a list of `(job, zoned time)`. Return a dict from each job to the file name of its latest
    run: `JOB-STAMP.tar`. The stamp is the local time in compact ISO 8601 without dashes or colons, cut to the minute,
    with the offset, as in `20260701T0915+0100`. Let the zoned value's own formatter make it whole, with no zone name to
    cut off afterwards.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    def at(text, zone):
        return whenever.Instant.parse_iso(text).to_tz(zone)

    runs = [("db", at("2026-07-01T08:15:59Z", "Europe/Lisbon")), ("db", at("2026-06-30T08:00:00Z", "Europe/Lisbon"))]
  reference: |
    def names(runs):
        return {
            job: f"{job}-{time.format_iso(unit='minute', basic=True, tz_id_display='omit')}.tar"
            for job, time in sorted(runs)
        }
  observe: names(runs)
  scenarios:
    - given: |
        runs = [("web", at("2026-01-01T20:00:00Z", "Asia/Tokyo")), ("db", at("2026-01-01T00:00:00Z", "UTC")), ("web", at("2026-01-01T21:00:00Z", "America/Lima"))]
    - given: runs = []

- id: whenever-stale-offset-booking
  environment: whenever
  api: whenever.ZonedDateTime.parse_iso
  parameters: [offset_mismatch]
  difficulty: easy
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    `stored` was written before its country changed its clock rules, so its offset no longer fits its zone. The customer
    expects the wall-clock time that they booked. Read it with the zoned class's ISO parser, telling it to hold on to
    that time and work the offset out anew, and store the `ZonedDateTime` in `result`.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    stored = "2026-07-10T09:00:00-05:00[America/Mexico_City]"
  reference: |
    result = whenever.ZonedDateTime.parse_iso(stored, offset_mismatch="keep_local")
  observe: str(result)
  scenarios:
    - given: stored = "2026-01-10T23:30:00+06:00[Asia/Almaty]"
    - given: stored = "2026-01-10T12:00:00+01:00[Europe/Paris]"

- id: whenever-reload-reminders
  environment: whenever
  api: whenever.ZonedDateTime.parse_iso
  parameters: [offset_mismatch]
  difficulty: medium
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    Define `reload(rows)` for `(name, kind, text)` rows, whose ISO texts may carry an offset that no longer fits their
    zone. Have the zoned class's ISO parser settle that: a `"deadline"` stays the same moment, and any other kind stays
    the same wall-clock time. Return a list of `(name, ZonedDateTime)`, earliest first, with ties in the given order.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    rows = [
        ("dentist", "visit", "2026-07-10T09:00:00-05:00[America/Mexico_City]"),
        ("tender", "deadline", "2026-07-10T09:30:00-05:00[America/Mexico_City]"),
    ]
  reference: |
    def reload(rows):
        found = []
        for name, kind, text in rows:
            policy = "keep_instant" if kind == "deadline" else "keep_local"
            found.append((name, whenever.ZonedDateTime.parse_iso(text, offset_mismatch=policy)))
        return sorted(found, key=lambda pair: pair[1])
  observe: |
    [(name, str(time)) for name, time in reload(rows)]
  scenarios:
    - given: |
        rows = [("z", "call", "2026-01-10T12:00:00+06:00[Asia/Almaty]"), ("a", "deadline", "2026-01-10T13:00:00+06:00[Asia/Almaty]")]
    - given: rows = []

- id: whenever-lease-expiry
  environment: whenever
  api: whenever.PlainDateTime.assume_tz
  parameters: [disambiguation]
  difficulty: easy
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    A lease ends at the wall-clock time `ends` in `zone`. If the clocks change so that the time is shown twice or never,
    the tenant gets the later reading. Store in `result` the `ZonedDateTime`, made from `ends` in one call.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    ends = whenever.PlainDateTime(2026, 10, 25, 2, 30)
    zone = "Europe/Berlin"
  reference: |
    result = ends.assume_tz(zone, disambiguation="later")
  observe: str(result)
  scenarios:
    - given: ends, zone = whenever.PlainDateTime(2026, 11, 1, 1, 0), "America/Chicago"
    - given: ends = whenever.PlainDateTime(2026, 3, 29, 2, 30)

- id: whenever-maintenance-windows
  environment: whenever
  api: whenever.PlainDateTime.assume_tz
  parameters: [disambiguation]
  difficulty: medium
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    Define `minutes(windows, zone)` for `(start, end)` pairs of wall-clock times. Place each in the zone with one call
    on the value. Where a clock change leaves doubt, take the earlier reading of a start and the later one of an end.
    Return the list of the windows' real lengths in minutes, as floats.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    local = whenever.PlainDateTime
    windows = [(local(2026, 10, 25, 2, 10), local(2026, 10, 25, 2, 40)), (local(2026, 5, 1, 1), local(2026, 5, 1, 3))]
  reference: |
    def minutes(windows, zone):
        return [
            (end.assume_tz(zone, disambiguation="later") - start.assume_tz(zone, disambiguation="earlier"))
            / whenever.minutes(1)
            for start, end in windows
        ]
  observe: minutes(windows, "Europe/Berlin")
  scenarios:
    - given: |
        windows = [(local(2026, 3, 29, 2, 30), local(2026, 3, 29, 4)), (local(2026, 3, 29, 1), local(2026, 3, 29, 2, 15))]
    - observe: minutes(windows, "Asia/Tokyo")

- id: whenever-browser-clicks
  environment: whenever
  api: whenever.Instant.from_timestamp
  parameters: [unit]
  difficulty: easy
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    `clicks` holds milliseconds since the Unix epoch, as browsers report them. Store in `result` the list of their
    `Instant`s, in order. Pass the integers to the library as they are, with no arithmetic.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    clicks = [1782900000123, 1782900004500]
  reference: |
    result = [whenever.Instant.from_timestamp(click, unit="millisecond") for click in clicks]
  observe: |
    [str(instant) for instant in result]
  scenarios:
    - given: clicks = [0, -1, 4102444800001]

- id: whenever-merged-telemetry
  environment: whenever
  api: whenever.Instant.from_timestamp
  parameters: [unit]
  difficulty: medium
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    Define `timeline(events)` for `(name, count, scale)` events. The count is an integer since the Unix epoch, and the
    scale is `"s"`, `"ms"`, `"us"` or `"ns"`. Pass each count to the library as it is, with no arithmetic. Return a list
    of `(Instant, name)`, earliest first and then by name.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    events = [("db", 1782900000123456, "us"), ("web", 1782900000123, "ms"), ("cron", 1782900001, "s")]
  reference: |
    def timeline(events):
        units = {"s": "second", "ms": "millisecond", "us": "microsecond", "ns": "nanosecond"}
        return sorted((whenever.Instant.from_timestamp(count, unit=units[scale]), name) for name, count, scale in events)
  observe: |
    [(str(instant), name) for instant, name in timeline(events)]
  scenarios:
    - given: events = [("b", 1000, "ms"), ("a", 10**9, "ns"), ("c", -1, "ns"), ("d", 0, "us")]

- id: whenever-invoice-days
  environment: whenever
  api: whenever.Date.parse
  parameters: [pattern]
  difficulty: easy
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    `cells` holds dates as `31.01.2026`. Read them with the date class's own parser for custom layouts, without the
    standard library or splitting, and store in `result` the list of `Date`s in order.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    cells = ["31.01.2026", "02.03.2026"]
  reference: |
    result = [whenever.Date.parse(cell, pattern="DD.MM.YYYY") for cell in cells]
  observe: |
    [str(day) for day in result]
  scenarios:
    - given: cells = ["29.02.2024", "01.12.1999", "12.01.2000"]

- id: whenever-supplier-dates
  environment: whenever
  api: whenever.Date.parse
  parameters: [pattern]
  difficulty: medium
  release: "0.11.0"
  release_date: 2026-10-02
  description: >-
    Define `readings(text)`. Suppliers write dates with slashes, as day/month/year, month/day/year or year/month/day,
    with four digits for the year and two for the others. Try each with the date class's own parser for custom layouts,
    and return the sorted list of the distinct `Date`s that the text can mean. Let the parser's `TypeError` for a value
    that isn't text through.
  context: |
    import warnings
    import whenever

    warnings.simplefilter("error")  # as in CI: a deprecated spelling fails the build

    text = "03/04/2026"
  reference: |
    def readings(text):
        found = set()
        for layout in ("DD/MM/YYYY", "MM/DD/YYYY", "YYYY/MM/DD"):
            try:
                found.add(whenever.Date.parse(text, pattern=layout))
            except ValueError:
                pass
        return sorted(found)
  observe: |
    [str(day) for day in readings(text)]
  scenarios:
    - given: text = "05/05/2026"
    - given: text = "2026/04/03"
    - given: text = "12/01/2026"
    - given: text = "31/02/2026"
    - given: text = None
