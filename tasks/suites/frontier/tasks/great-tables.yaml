# Model-written tasks on great-tables.

- id: great-tables-keep-totals-in-sight
  environment: great-tables
  api: great_tables.GTI.i_cols_pin
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    `table` is an interactive table that scrolls sideways. Store in `result` the table with the columns `last`, which
    are its final ones, frozen at its right edge so that they stay in sight.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    last = ["cost"]
  reference: |
    result = table.i_cols_pin(last, side="right")
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["columns"]
  scenarios:
    - given: last = ["late", "cost"]

- id: great-tables-frozen-edges
  environment: great-tables
  api: great_tables.GTI.i_cols_pin
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Define `freeze(table, first, last)` for an interactive table and two non-empty lists of column names. Return the
    table with `first` moved to its start and `last` to its end, each in the order given, and frozen at the left and
    the right edge while the rest scrolls sideways. Any column that was frozen before and is in neither list scrolls
    again.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
  reference: |
    def freeze(table, first, last):
        moved = table.cols_move_to_start(first).cols_move_to_end(last)
        return moved.i_cols_pin(side=None).i_cols_pin(first).i_cols_pin(last, side="right")
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(freeze(table, ["region", "depot"], ["parcels"]))["columns"]
  scenarios:
    - observe: |
        import json, re
        def spec(shown):
            return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
        spec(freeze(freeze(table, ["depot", "late"], ["cost"]), ["late"], ["region", "depot"]))["columns"]

- id: great-tables-columns-that-always-stay
  environment: great-tables
  api: great_tables.GTI.i_cols_priority
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    On a phone, the interactive `table` should drop columns until it fits, which it does as soon as some column is
    ranked for that. Store in `result` the table with the columns `vital` at rank 1, which is never dropped, and the
    columns `useful` at rank 2. Leave the others unranked.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    vital, useful = ["depot"], ["parcels", "late"]
  reference: |
    result = table.i_cols_priority(vital, 1).i_cols_priority(useful, 2)
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["columns"]
  scenarios:
    - given: vital, useful = ["cost", "region"], ["depot"]

- id: great-tables-rank-columns-by-clicks
  environment: great-tables
  api: great_tables.GTI.i_cols_priority
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    An interactive table's columns can be given ranks that say which are dropped last on a narrow screen. Define `rank(table,
    clicks)` for a dict from some column names to counts. Return the table with rank 1 for the columns with the highest
    count, rank 2 for those with the next distinct count, and so on. Columns with a count of 0 lose any rank they
    had, and those not in `clicks` keep theirs.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
  reference: |
    def rank(table, clicks):
        counts = sorted(set(clicks.values()), reverse=True)
        for name, count in clicks.items():
            table = table.i_cols_priority(name, counts.index(count) + 1 if count else None)
        return table
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(rank(table, {"depot": 9, "late": 4, "cost": 9, "region": 1}))["columns"]
  scenarios:
    - observe: |
        import json, re
        def spec(shown):
            return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
        spec(rank(rank(table, {"depot": 3, "late": 2, "cost": 1}), {"late": 0, "parcels": 7}))["columns"]

- id: great-tables-distributions-under-the-labels
  environment: great-tables
  api: great_tables.GTI.i_cols_profile
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    An interactive table can draw a small chart of a column's values under its label. Store in `result` the `table`
    with such a chart for each of the columns `chosen`: the strip of the most frequent values, even for a column of
    numbers.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    chosen = ["region", "parcels"]
  reference: |
    result = table.i_cols_profile(chosen, plot="top")
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["profiles"]
  scenarios:
    - given: chosen = ["cost"]

- id: great-tables-chart-to-suit-each-column
  environment: great-tables
  api: great_tables.GTI.i_cols_profile
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    An interactive table can draw a small chart of a column's values under its label. Define `overview(frame, few)`,
    which returns a `GTI` of a pandas frame of numbers and text, with no gaps. A column with at most `few` distinct
    values gets the strip of its most frequent values. Any other column gets binned bars if it holds numbers, and
    no chart if it holds text.
  context: |
    import pandas as pd
    from great_tables import GTI

    trips = pd.DataFrame({"code": ["a", "b", "c", "d"], "seats": [2, 4, 4, 2], "km": [1.5, 9.0, 4.0, 4.0], "paid": list("yyny")})
  reference: |
    def overview(frame, few):
        shown = GTI(frame)
        for name in frame:
            if frame[name].nunique() <= few:
                shown = shown.i_cols_profile(name, "top")
            elif pd.api.types.is_numeric_dtype(frame[name]):
                shown = shown.i_cols_profile(name, "histogram")
        return shown
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    {chart["column"]: chart["plot"] for chart in spec(overview(trips, 2))["profiles"]}
  scenarios:
    - observe: |
        import json, re
        def spec(shown):
            return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
        {chart["column"]: chart["plot"] for chart in spec(overview(trips, 4))["profiles"]}

- id: great-tables-let-readers-tidy-columns
  environment: great-tables
  api: great_tables.GTI.i_cols_controls
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Store in `result` the interactive `table` in which readers may switch the columns `extras` off and on, and drag
    them to another place, but can't order the rows by them. All else stays as it is.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    extras = ["late", "cost"]
  reference: |
    result = table.i_cols_controls(extras, hideable=True, reorderable=True, sortable=False)
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["columns"]
  scenarios:
    - given: extras = ["region"]

- id: great-tables-reader-rights-from-a-policy
  environment: great-tables
  api: great_tables.GTI.i_cols_controls
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Define `permit(table, policy)` for an interactive table and a dict from column names to strings of letters. Return
    the table in which, for each of those columns, readers can order the rows by it only with `o`, the search box
    looks in it only with `f`, and they can gather the rows under its values only with `g`. A missing letter takes
    the right away. Other columns and other rights stay as they are.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
  reference: |
    def permit(table, policy):
        for name, letters in policy.items():
            table = table.i_cols_controls(name, sortable="o" in letters, searchable="f" in letters, groupable="g" in letters)
        return table
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(permit(table, {"region": "gf", "cost": "o", "late": ""}))["columns"]
  scenarios:
    - observe: |
        import json, re
        def spec(shown):
            return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
        spec(permit(permit(table, {"region": "g", "depot": "g"}), {"region": "fo"}))["columns"]

- id: great-tables-cards-on-a-phone
  environment: great-tables
  api: great_tables.GTI.i_responsive
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Store in `result` the interactive `table`, set to show each row as a card of labels and values whenever its container
    is narrower than `pixels`.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    pixels = 600
  reference: |
    result = table.i_responsive("stack", stack_below=pixels)
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["layout"]
  scenarios:
    - given: pixels = 350

- id: great-tables-narrow-layout-by-width
  environment: great-tables
  api: great_tables.GTI.i_responsive
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Define `for_phones(frame)`, which returns a `GTI` of a pandas frame, set up for narrow containers. With up to
    3 columns it just slides sideways. With 4 or 5, each row turns into a card in a container narrower than 110 pixels
    for each column. With more, it drops columns until it fits. Choose each of the three explicitly, and set a width
    only for the cards.
  context: |
    import pandas as pd
    from great_tables import GTI

    frames = [pd.DataFrame({f"week{n}": [n, 2 * n] for n in range(count)}) for count in (3, 4, 6)]
  reference: |
    def for_phones(frame):
        count = len(frame.columns)
        if count <= 3:
            return GTI(frame).i_responsive("scroll")
        if count <= 5:
            return GTI(frame).i_responsive("stack", stack_below=110 * count)
        return GTI(frame).i_responsive("collapse")
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    [spec(for_phones(frame))["layout"] for frame in frames]
  scenarios:
    - given: 'frames = [pd.DataFrame({f"day{n}": [n] for n in range(count)}) for count in (1, 5, 7)]'

- id: great-tables-a-look-at-raw-data
  environment: great-tables
  api: great_tables.GTI.i_inspect
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    An interactive table can show facts about its raw data. Store in `result` the `table` with its rows numbered from
    `first`, each column's storage type under its label, and absent values tinted, but without the line that states
    the data's size.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    first = 1
  reference: |
    result = table.i_inspect(dimensions=False, row_start=first)
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["display"], spec(result)["columns"]
  scenarios:
    - given: first = 0

- id: great-tables-debugging-aids-where-needed
  environment: great-tables
  api: great_tables.GTI.i_inspect
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    An interactive table can show four facts about its raw data. Define `debug(frame, long)`, which returns a `GTI`
    of a pandas frame. It always tints absent values. It numbers the rows, from 1, and states the data's size, only
    if there are more than `long` rows. It puts each column's storage type under its label only if the columns' types
    aren't all the same.
  context: |
    import pandas as pd
    from great_tables import GTI

    frame = pd.DataFrame({"probe": ["a", "b", "c"], "volts": [1.5, None, 0.5]})
    long = 2
  reference: |
    def debug(frame, long):
        many = len(frame) > long
        return GTI(frame).i_inspect(row_numbers=many, dimensions=many, dtypes=frame.dtypes.nunique() > 1, row_start=1)
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    shown = spec(debug(frame, long))
    look = shown["display"]
    look["row_numbers"] and look["row_start"], look["dimensions"], shown["columns"]
  scenarios:
    - given: long = 3
    - given: 'frame = pd.DataFrame({"low": [0.5, None, 1.0], "high": [1.5, 2.0, None]})'

- id: great-tables-remember-the-readers-filters
  environment: great-tables
  api: great_tables.GTI.i_view_state
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Store in `result` the interactive `table`, set to remember a reader's filters, ordering and page between visits
    in the browser's localStorage, and not in the page's address. Readers get the buttons that take a change back
    only if `history` is true.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    history = False
  reference: |
    result = table.i_view_state(url=False, storage=True, undo=history)
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["view_state"]
  scenarios:
    - given: history = True

- id: great-tables-shareable-unless-confidential
  environment: great-tables
  api: great_tables.GTI.i_view_state
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Define `publish(frames, confidential)` for a dict from names to pandas frames and a set of names. Return a dict
    from each name to a `GTI` of its frame, with the name as its id. Every table remembers a reader's filters, ordering
    and page: a confidential one only in the browser's localStorage, any other only in the page's address. None has
    the buttons that take a change back.
  context: |
    import pandas as pd
    from great_tables import GTI

    frames = {"wages": pd.DataFrame({"pay": [10, 12]}), "menu": pd.DataFrame({"dish": ["soup", "pie"]})}
    confidential = {"wages"}
  reference: |
    def publish(frames, confidential):
        return {
            name: GTI(frame, id=name).i_view_state(url=name not in confidential, storage=name in confidential, undo=False)
            for name, frame in frames.items()
        }
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    {name: spec(shown)["view_state"] for name, shown in publish(frames, confidential).items()}
  scenarios:
    - given: confidential = {"menu", "other"}

- id: great-tables-follow-the-regions-selection
  environment: great-tables
  api: great_tables.GTI.i_link
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Interactive tables on one page can be tied together under a shared name, so that choosing rows in one narrows
    the others to the rows with the same values in a column. Store in `result` the `table`, tied in under the name
    `channel` by its column `key`.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    channel, key = "overview", "region"
  reference: |
    result = table.i_link(channel, on=key)
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["link"]
  scenarios:
    - given: channel, key = "map", "depot"

- id: great-tables-dashboard-of-tied-tables
  environment: great-tables
  api: great_tables.GTI.i_link
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Interactive tables on one page can be tied together under a shared name, so that choosing rows in one narrows
    the others to the rows with the same values in a column. Define `dashboard(frames, keys)`, which returns a list
    with a `GTI` of each pandas frame, in order. Each is tied in by the first of `keys` that is one of its columns,
    under the name `by-` followed by that key. A table with none of them isn't tied to anything.
  context: |
    import pandas as pd
    from great_tables import GTI

    frames = [
        pd.DataFrame({"shop": ["a", "b"], "town": ["X", "Y"]}),
        pd.DataFrame({"shop": ["b", "b"], "sold": [3, 4]}),
        pd.DataFrame({"note": ["closed"]}),
    ]
    keys = ["town", "shop"]
  reference: |
    def dashboard(frames, keys):
        def tied(frame):
            for key in keys:
                if key in frame:
                    return GTI(frame).i_link(f"by-{key}", on=key)
            return GTI(frame)
        return [tied(frame) for frame in frames]
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    ties = [spec(shown).get("link") for shown in dashboard(frames, keys)]
    [tie and (tie["group"], tie["on"], tie["keys"]) for tie in ties]
  scenarios:
    - given: keys = ["shop", "note", "town"]

- id: great-tables-dense-log-rows
  environment: great-tables
  api: great_tables.GTI.i_display
  difficulty: easy
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Store in `result` the interactive `table` with the look of a log viewer, by the one setting for how its rows look:
    half the usual padding, a fixed-width font, every row `lines` lines of text tall, and no tint on the row under
    the pointer.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
    lines = 2
  reference: |
    result = table.i_display(compact=True, monospace=True, wrap=lines, highlight=False)
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(result)["display"]
  scenarios:
    - given: lines = 3

- id: great-tables-look-from-reader-preferences
  environment: great-tables
  api: great_tables.GTI.i_display
  difficulty: medium
  release: "1.2.0"
  release_date: 2026-11-20
  description: >-
    Define `restyle(table, wishes)` for an interactive table and a set of words, with the table's one setting for
    how its rows look. `"dense"` halves the padding. `"code"` gives a fixed-width font and switches the breaking of
    text into lines off, whereas without it text breaks freely and each row is as tall as its own text. `"tutorial"`
    outlines and names the table's controls and other pieces. The row under the pointer is tinted unless there is
    `"calm"`. Return the new table.
  context: |
    import pandas as pd
    from great_tables import GTI

    depots = pd.DataFrame({
        "depot": ["North", "South", "East"],
        "region": ["A", "B", "A"],
        "parcels": [120, 80, 95],
        "late": [0.05, None, 0.12],
        "cost": [900, 640, 710],
    })
    table = GTI(depots, id="depots")
  reference: |
    def restyle(table, wishes):
        return table.i_display(
            compact="dense" in wishes,
            monospace="code" in wishes,
            wrap="code" not in wishes,
            parts="tutorial" in wishes,
            highlight="calm" not in wishes,
        )
  observe: |
    import json, re
    def spec(shown):
        return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
    spec(restyle(table, {"dense", "code"}))["display"]
  scenarios:
    - observe: |
        import json, re
        def spec(shown):
            return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
        spec(restyle(table, {"tutorial", "calm", "dense"}))["display"]
    - observe: |
        import json, re
        def spec(shown):
            return json.loads(re.search("data-gti-spec>({.*?})</script>", shown.as_raw_html())[1])
        spec(restyle(table, {"calm"}))["display"]
