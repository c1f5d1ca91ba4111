# Model-written examples and prose for the suite's whenever APIs.

- api: whenever.ZonedDateTime.parse_iso
  mechanism: >-
    Where the written offset doesn't fit the zone, `offset_mismatch="keep_local"` keeps the wall-clock time and works
    out a new offset, and `"keep_instant"` keeps the moment and works out a new wall-clock time.

- api: whenever.PlainDateTime.assume_tz
  mechanism: >-
    `disambiguation` is `"earlier"`, `"later"`, `"compatible"` or `"raise"`.

- api: whenever.Instant.from_timestamp
  mechanism: >-
    `unit` is `"second"`, `"millisecond"`, `"microsecond"` or `"nanosecond"`.

- api: whenever.Date.parse
  mechanism: >-
    The layout is written with `YYYY` for the year, `MM` for the two-digit month and `DD` for the two-digit day. Dots,
    dashes and slashes stand for themselves. Text that doesn't fit, or that names no real day, raises `ValueError`.
