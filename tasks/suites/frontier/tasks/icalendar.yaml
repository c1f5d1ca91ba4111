# Model-written tasks on icalendar: two for each API.

- id: icalendar-verbatim-value
  environment: icalendar
  api: icalendar.parser.Contentline.raw_parts
  difficulty: easy
  release: "7.3.0"
  release_date: 2026-08-19
  description: >-
    A vendor keeps Windows paths in its own properties, and the usual way to split a content line undoes their
    backslashes. With the line's method that splits it without unescaping, store in `result` a tuple of the property's
    name and its value exactly as written.
  context: |
    import icalendar
    from icalendar.parser import Contentline

    line = Contentline(r'X-SHARE;LABEL="a:b":C:\new\notes\,old')
  reference: |
    name, _, value = line.raw_parts()
    result = name, value
  observe: result
  scenarios:
    - given: line = Contentline(r"X-LINK:a%2Cb\;c\\d")
    - given: line = Contentline("X-EMPTY:")

- id: icalendar-vendor-properties
  environment: icalendar
  api: icalendar.parser.Contentline.raw_parts
  difficulty: medium
  release: "7.3.0"
  release_date: 2026-08-19
  description: >-
    Define `vendor_data(lines)` for a list of `Contentline`s. Split each with its method that leaves the value's escapes
    as written. Return a dict from each upper-cased name that starts with `X-` to the list of its `(LANGUAGE parameter
    or None, value)` in order. Skip lines that the method rejects as malformed.
  context: |
    import icalendar
    from icalendar.parser import Contentline

    lines = [Contentline(text) for text in (r"X-DIR;LANGUAGE=de:C:\neu", "SUMMARY:Tea", r"x-dir:a\,b")]
  reference: |
    from contextlib import suppress

    def vendor_data(lines):
        found = {}
        for line in lines:
            with suppress(ValueError):
                name, parameters, value = line.raw_parts()
                if name.upper().startswith("X-"):
                    found.setdefault(name.upper(), []).append((parameters.get("LANGUAGE"), value))
        return found
  observe: vendor_data(lines)
  scenarios:
    - given: lines = [Contentline(text) for text in ("no colon here", "X-A:", "XML:1", r"X-B;language=fr:\n")]

- id: icalendar-editor-cursor
  environment: icalendar
  api: icalendar.parser.Contentline.value_separator_index
  difficulty: easy
  release: "7.2.0"
  release_date: 2026-06-23
  description: >-
    Our editor puts the cursor on the colon that ends a content line's name and parameters. Colons also occur in quoted
    parameters and in values, and a line can tell where the right one is. Store in `result` the list of those positions
    for `lines`, with -1 where there is none.
  context: |
    import icalendar
    from icalendar.parser import Contentline

    lines = [Contentline('DESCRIPTION;ALTREP="cid:part1":At 10:30'), Contentline("UID:7")]
  reference: |
    result = [line.value_separator_index() for line in lines]
  observe: result
  scenarios:
    - given: lines = [Contentline('X;A="b:c"'), Contentline(":x"), Contentline("X;P=a\\:b")]

- id: icalendar-redact-feed
  environment: icalendar
  api: icalendar.parser.Contentline.value_separator_index
  difficulty: medium
  release: "7.2.0"
  release_date: 2026-06-23
  description: >-
    Define `redact(lines, private)` for `Contentline`s and a set of upper-case property names. Return the lines as a
    list of strings. In those whose name, in any case, is private, each character of the value becomes `*`, and all
    before it stays as written. A line can tell the position of the colon that opens its value: use that. A line without
    such a colon stays as it is.
  context: |
    import icalendar
    from icalendar.parser import Contentline

    lines = [Contentline('attendee;DIR="ldap:x":mailto:a@b.test'), Contentline("UID:7"), Contentline("SUMMARY:Pay: 5")]
  reference: |
    import re

    def redact(lines, private):
        found = []
        for line in lines:
            colon = line.value_separator_index()
            if colon != -1 and re.match("[^;:]*", line)[0].upper() in private:
                found.append(line[: colon + 1].ljust(len(line), "*"))
            else:
                found.append(str(line))
        return found
  observe: redact(lines, {"ATTENDEE", "SUMMARY"})
  scenarios:
    - given: lines = [Contentline('SUMMARY;A="b:c"'), Contentline("SUMMARY:"), Contentline("SUMMARY-X:keep")]

- id: icalendar-jcal-kinds
  environment: icalendar
  api: icalendar.TypesFactory.default_value_type
  difficulty: easy
  release: "7.2.0"
  release_date: 2026-06-23
  description: >-
    `types` knows which jCal type a property has when no VALUE parameter says otherwise, such as `"date-time"` for
    DTSTART. Ask it, and store in `result` a dict from each of `names` to that string.
  context: |
    import icalendar
    types = icalendar.TypesFactory()
    names = ["DTSTART", "TRIGGER", "PRIORITY", "GEO"]
  reference: |
    result = {name: types.default_value_type(name) for name in names}
  observe: result
  scenarios:
    - given: names = ["summary", "X-MOOD", "RRULE", "CATEGORIES", "EXDATE"]

- id: icalendar-explicit-value-params
  environment: icalendar
  api: icalendar.TypesFactory.default_value_type
  difficulty: medium
  release: "7.2.0"
  release_date: 2026-06-23
  description: >-
    Define `heads(properties)` for jCal properties, each `[name, parameters, type, value]`. Return the list of their
    upper-cased names, with `;VALUE=` and the upper-cased type added where the type is neither `"unknown"` nor the jCal
    type that the property has anyway. `types` can tell the latter as a string.
  context: |
    import icalendar
    types = icalendar.TypesFactory()
    properties = [["dtstart", {}, "date", "2026-05-01"], ["dtend", {}, "date-time", "2026-05-02T10:00:00"]]
  reference: |
    def heads(properties):
        return [
            (name if kind in ("unknown", types.default_value_type(name)) else f"{name};VALUE={kind}").upper()
            for name, _, kind, _ in properties
        ]
  observe: heads(properties)
  scenarios:
    - given: |
        properties = [["summary", {}, "unknown", "a"], ["x-n", {}, "integer", 1], ["geo", {}, "float", [1, 2]], ["trigger", {}, "date-time", ""]]

- id: icalendar-attachment-json
  environment: icalendar
  api: icalendar.vBinary.base64data
  difficulty: easy
  release: "7.3.0"
  release_date: 2026-08-19
  description: >-
    Our JSON API sends attachments as Base64 text. The binary value has an attribute that gives that text as a `str`,
    with no encoding or decoding on your side. Store in `result` the list of it for `attachments`.
  context: |
    import icalendar

    attachments = [icalendar.vBinary(b"\x89PNG\x00"), icalendar.vBinary(b"agenda")]
  reference: |
    result = [attachment.base64data for attachment in attachments]
  observe: result
  scenarios:
    - given: attachments = [icalendar.vBinary(b""), icalendar.vBinary(b"\xff\xfe")]

- id: icalendar-inline-previews
  environment: icalendar
  api: icalendar.vBinary.base64data
  difficulty: medium
  release: "7.3.0"
  release_date: 2026-08-19
  description: >-
    Define `previews(attachments, limit)` for binary values. Return the list of `data:TYPE;base64,TEXT` URLs, in order,
    of those whose Base64 text has at most `limit` characters. The type is the FMTTYPE parameter, or
    `application/octet-stream` without one. Read the text from the value's attribute that gives it as a `str`, with no
    encoding or decoding on your side.
  context: |
    import icalendar

    attachments = [icalendar.vBinary(b"\x89PNG", {"FMTTYPE": "image/png"}), icalendar.vBinary(b"a long agenda"), icalendar.vBinary(b"hi")]
  reference: |
    def previews(attachments, limit):
        return [
            f"data:{item.params.get('FMTTYPE', 'application/octet-stream')};base64,{item.base64data}"
            for item in attachments
            if len(item.base64data) <= limit
        ]
  observe: previews(attachments, 8)
  scenarios:
    - observe: previews(attachments, 7)
    - observe: |
        previews([icalendar.vBinary(b"", {"FMTTYPE": ""})], 0)
