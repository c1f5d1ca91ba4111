# Model-written tasks on polars: an easy, a medium and a hard one for each API.

- id: polars-top-scorer-per-team
  environment: polars
  api: polars.Expr.max_by
  also: [polars.Expr.min_by, polars.Series.max_by, polars.Series.min_by]
  difficulty: easy
  release: "1.37.0"
  release_date: 2026-01-10
  description: >-
    In one aggregation, with no sorting, filtering or positions, find the `player` with the most `goals` in each `team`
    of `squad`. There are no ties. Store in `result` a dict from team to player.
  context: |
    import polars as pl

    squad = pl.DataFrame(
        {"team": ["red", "red", "blue", "blue"], "player": ["Ann", "Bo", "Cy", "Di"], "goals": [3, 9, 4, 1]}
    )
  reference: |
    result = dict(squad.group_by("team").agg(pl.col("player").max_by("goals")).rows())
  observe: result
  scenarios:
    - given: |
        squad = pl.DataFrame(
            {"team": ["x", "y", "x", "x"], "player": ["Zed", "Mo", "Al", "Kit"], "goals": [2, 0, 5, 7]}
        )
    - given: squad = squad.with_columns(goals=-pl.col("goals"))
    - given: |
        squad = pl.DataFrame({"team": list("xyxyx"), "player": ["Al", "Al", "Al", "Bo", "Cy"], "goals": [4, 1, 3, 0, 5]})

- id: polars-hourly-price-candles
  environment: polars
  api: polars.Expr.max_by
  also: [polars.Expr.min_by, polars.Series.max_by, polars.Series.min_by]
  difficulty: medium
  release: "1.37.0"
  release_date: 2026-01-10
  description: >-
    `trades` has a distinct `second`, a `price` and a distinct `size` for each trade, in no order. Trades whose price is
    null were cancelled. Store in `result` a list of `(hour, open, close, price of the largest trade)` tuples for each
    hour with valid trades, in order, where the hour is `second // 3600`, and open and close are the prices of its
    earliest and latest valid trades. Get all three in one aggregation, with no sorting or positions within the groups.
  context: |
    import polars as pl

    trades = pl.DataFrame(
        {
            "second": [50, 3700, 10, 3599, 3600, 900],
            "price": [10.5, 12.0, 10.0, None, 11.0, 9.0],
            "size": [7, 2, 1, 90, 5, 3],
        }
    )
  reference: |
    price = pl.col("price")
    hours = trades.drop_nulls("price").group_by(hour=pl.col("second") // 3600)
    candles = hours.agg(open=price.min_by("second"), close=price.max_by("second"), largest=price.max_by("size"))
    result = candles.sort("hour").rows()
  observe: result
  scenarios:
    - given: |
        trades = pl.DataFrame({"second": [9000, 7300, 100, 8000], "price": [4.0, 6.0, None, 5.0], "size": [1, 2, 3, 4]})
    - given: trades = trades.with_columns(second=7000 - pl.col("second"))
    - given: |
        trades = pl.DataFrame(
            {
                "second": [90000, 3599, 18000, 0, 7200, 3600, 1800, 7199, 10800, 36000, 20],
                "price": [1.0, 7.0, 2.0, None, 3.0, 4.0, 0.0, 5.0, 6.0, 8.0, 9.0],
                "size": [1, 2, 3, 99, 5, 6, 70, 4, 9, 10, 11],
            }
        )

- id: polars-golden-customer-records
  environment: polars
  api: polars.Expr.max_by
  also: [polars.Expr.min_by, polars.Series.max_by, polars.Series.min_by]
  difficulty: hard
  release: "1.37.0"
  release_date: 2026-01-10
  description: >-
    Define `consolidate(records, trust)`. `records` has the columns `customer`, `source`, `day` (0 to 9999) and one or
    more text fields, in which null and "" both mean unknown. `trust` lists sources from most to least trusted, and rows
    from any other source are ignored. No two rows have the same customer, source and day. For each customer and field,
    take the known value from the most trusted source that has one, and there from the latest day, or null if there is
    none. Do this in one aggregation, with no sorting or positions within the groups. Return a DataFrame of `customer`
    and the fields, in their order, sorted by customer.
  context: |
    import polars as pl
    records = pl.DataFrame(
        {
            "customer": [2, 1, 1, 1, 2],
            "source": ["web", "crm", "web", "crm", "fax"],
            "day": [5, 3, 9, 1, 7],
            "email": ["b@web", "", "a@web", "a@crm", "b@fax"],
            "city": [None, "Oslo", "Rome", "Bern", "Lima"],
        }
    )
  reference: |
    def consolidate(records, trust):
        fields = [name for name in records.columns if name not in ("customer", "source", "day")]
        rank = pl.col("source").replace_strict({source: -place for place, source in enumerate(trust)})
        rows = records.filter(pl.col("source").is_in(trust)).with_columns(day=rank * 10_000 + pl.col("day"))
        best = [pl.col(name).max_by(pl.when(pl.col(name) != "").then("day")) for name in fields]
        return rows.group_by("customer").agg(best).sort("customer")
  observe: consolidate(records, ["crm", "web"])
  scenarios:
    - observe: consolidate(records, ["fax", "web", "crm"])
    - given: records = records.with_columns(phone=pl.Series(["", "11", None, "", "22"])).drop("email")
      observe: (consolidate(records, ["web", "crm"]), consolidate(records, ["crm"]))
    - given: |
        rows = [("zip", 9, "b", 9999, "x"), ("top", 9, "a", 0, ""), ("top", 8, "a", 0, None), ("zip", 8, "b", 9999, "")]
        rows += [("old", 7, "b", 1, "old"), ("new", 7, "b", 2, None), ("", 7, "b", 3, ""), ("off", 6, "c", 5, "off")]
        rows += [(None, customer, "a", 4, "0") for customer in (3, 5, 1, 4)]
        records = pl.DataFrame(rows, schema=["name", "customer", "source", "day", "city"], orient="row")
      observe: consolidate(records, ["a", "b"])
  equivalent_mutants:
    - mutant: "rank * 10000 -> rank * 10001"
      reason: Any step above 9999 puts the source before the day.

- id: polars-caffeine-in-the-body
  environment: polars
  api: polars.Expr.ewm_sum_by
  also: [polars.Series.ewm_sum_by]
  difficulty: easy
  release: "1.43.2"
  release_date: 2026-08-01
  description: >-
    `drinks` lists the `mg` of caffeine taken at each `time`, in order. Whatever is in the body halves every `hours`
    hours (an int). Store in `result` the list of the amounts in the body just after each drink, computed by one Polars
    operation.
  context: |
    from datetime import datetime
    import polars as pl
    drinks = pl.DataFrame({"time": [datetime(2025, 5, 1, hour) for hour in (7, 12, 14)], "mg": [80.0, 60.0, 100.0]})
    hours = 5
  reference: |
    result = drinks.select(pl.col("mg").ewm_sum_by("time", half_life=f"{hours}h")).to_series().to_list()
  observe: result
  scenarios:
    - given: hours = 2
    - given: |
        drinks = pl.DataFrame({"time": [datetime(2025, 5, day, 9) for day in (1, 2)], "mg": [200.0, 10.0]})
    - given: |
        times = [datetime(2025, 5, 1, 23, 10), datetime(2025, 5, 1, 23, 40, 30), datetime(2025, 5, 2, 1, 5)]
        drinks, hours = pl.DataFrame({"time": times, "mg": [50.0, 0.0, 20.0]}), 1

- id: polars-penalty-point-bans
  environment: polars
  api: polars.Expr.ewm_sum_by
  also: [polars.Series.ewm_sum_by]
  difficulty: medium
  release: "1.43.2"
  release_date: 2026-08-01
  description: >-
    `offences` lists the `points` that a `user` got on a `day` (an int, distinct for each user), in no order. Each
    user's points fade continuously, halving every `half` days (an int). A user is banned at the first offence that
    brings their standing points above `limit`. Compute the standing with one Polars operation, with no loop or powers
    of your own. Store in `result` a dict from each banned user to a tuple of the day of the ban and the standing then.
  context: |
    import polars as pl

    offences = pl.DataFrame(
        {"user": list("abaaba"), "day": [12, 0, 0, 10, 40, 13], "points": [4.0, 7.0, 6.0, 5.0, 7.0, 3.0]}
    )
    half, limit = 10, 9.0
  reference: |
    standing = pl.col("points").ewm_sum_by("day", half_life=f"{half}i").over("user")
    over = offences.sort("day").with_columns(standing).filter(pl.col("points") > limit)
    result = {user: (day, points) for user, day, points in over.reverse().rows()}
  observe: result
  scenarios:
    - given: half = 40
    - given: limit = 6.5
    - given: |
        offences = pl.DataFrame(
            {"user": list("abaccbd"), "day": [3, 7, 0, 6, 5, 4, 6], "points": [20.0, 9.0, 8.5, 0.5, 7.0, 8.0, 8.0]}
        )
        half, limit = 3, 8.0

- id: polars-trending-posts-now
  environment: polars
  api: polars.Expr.ewm_sum_by
  also: [polars.Series.ewm_sum_by]
  difficulty: hard
  release: "1.43.2"
  release_date: 2026-08-01
  description: >-
    Define `trending(votes, now, half, count)`. `votes` has a `post`, a `minute` (an int) and a float `value`, which may
    be negative, in no order, and a post may have several in one minute. Votes after `now` are ignored. A vote fades
    continuously, halving every `half` minutes (an int), and a post's heat is the total of its faded votes. Have Polars
    keep the running heat, with no loop over votes. Return a list of `(post, heat at now, peak)` tuples, where `peak` is
    the highest heat at the end of any minute in which the post got votes, both rounded to 4 decimals. List the `count`
    posts with the most heat among those for which it is positive, hottest first, and then by name.
  context: |
    import polars as pl
    votes = pl.DataFrame(
        {"post": list("xyxzxyy"), "minute": [0, 20, 10, 5, 10, 28, 99], "value": [8.0, 2.0, 9.0, -1.0, -7.0, 1.0, 50.0]}
    )
  reference: |
    def trending(votes, now, half, count):
        minutes = (
            votes.filter(pl.col("minute") <= now).group_by("post", "minute").agg(pl.col("value").sum()).sort("minute")
        )
        heats = minutes.with_columns(heat=pl.col("value").ewm_sum_by("minute", half_life=f"{half}i").over("post"))
        current = pl.col("heat").last() * 0.5 ** ((now - pl.col("minute").last()) / half)
        posts = heats.group_by("post").agg(current=current.round(4), peak=pl.col("heat").max().round(4))
        return posts.filter(pl.col("current") > 0).sort("current", "post", descending=[True, False]).head(count).rows()
  observe: trending(votes, 30, 10, 3)
  scenarios:
    - observe: (trending(votes, 20, 10, 3), trending(votes, 99, 60, 1))
    - given: votes = votes.with_columns(value=-pl.col("value"))
      observe: trending(votes, 12, 5, 2)
    - given: |
        rows = [(post, 4, 0.5) for post in "kdhbfj"] + [("nil", 6, 3.0), ("nil", 6, -3.0), ("top", 9, 0.75)]
        rows += [("dip", 8, -4.0), ("dip", 1, 7.0), ("dip", 3, 1.25), ("late", 10, 9.0)]
        votes = pl.DataFrame(rows, schema=["post", "minute", "value"], orient="row")
      observe: |
        [trending(votes, 9, 30, count) for count in (20, 4, 0)]
  equivalent_mutants:
    - mutant: "...now).group_by('post', 'minute') -> ...now).group_by('minute', 'post')"
      reason: The groups are the same, and their columns are read by name.

- id: polars-new-years-lived-through
  environment: polars
  api: polars.date_diff
  difficulty: easy
  release: "2.2.0"
  release_date: 2026-11-24
  description: >-
    For each row of `stays`, count how many times the year number changed between `arrived` and `left`. Use one Polars
    call, without extracting parts of the dates, and store the list of counts in `result`.
  context: |
    from datetime import date
    import polars as pl

    stays = pl.DataFrame(
        {"arrived": [date(2023, 12, 30), date(2020, 1, 1)], "left": [date(2024, 1, 2), date(2022, 12, 31)]}
    )
  reference: |
    result = stays.select(pl.date_diff("arrived", "left", "year")).to_series().to_list()
  observe: result
  scenarios:
    - given: |
        stays = pl.DataFrame(
            {"arrived": [date(1999, 6, 1), date(2024, 1, 1)], "left": [date(2010, 2, 1), date(2024, 12, 31)]}
        )
    - given: stays = stays.head(1)
    - given: |
        arrived = [date(2024, 2, 29), date(1969, 12, 31), date(2021, 1, 1)]
        stays = pl.DataFrame({"arrived": arrived, "left": [date(2024, 2, 29), date(1970, 1, 1), date(2022, 1, 1)]})

- id: polars-bill-every-period-touched
  environment: polars
  api: polars.date_diff
  difficulty: medium
  release: "2.2.0"
  release_date: 2026-11-24
  description: >-
    A subscription is charged its `fee` for each calendar period that it touches, from `start` to `end` inclusive. Its
    `plan` names the period: "week" (from Monday), "month" or "quarter". A null `end`, or one after `today`, counts as
    `today`, and a subscription that starts after `today` costs nothing. Have Polars count the periods, without
    extracting or truncating parts of the dates. Store in `result` the list of the amounts charged, in row order.
  context: |
    from datetime import date
    import polars as pl
    subscriptions = pl.DataFrame(
        {
            "plan": ["month", "week", "quarter"],
            "fee": [10, 3, 25],
            "start": [date(2025, 1, 31), date(2025, 3, 2), date(2024, 12, 31)],
            "end": [date(2025, 3, 1), date(2025, 3, 10), None],
        }
    )
    today = date(2025, 4, 1)
  reference: |
    until = pl.min_horizontal("end", pl.lit(today))
    changes = pl.coalesce(
        pl.when(pl.col("plan") == plan).then(pl.date_diff("start", until, plan))
        for plan in ("week", "month", "quarter")
    )
    charged = pl.when(pl.col("start") <= today).then((changes + 1) * pl.col("fee")).otherwise(0)
    result = subscriptions.select(charged).to_series().to_list()
  observe: result
  scenarios:
    - given: today = date(2025, 2, 28)
    - given: today = date(2025, 3, 2)
    - given: |
        rows = [
            ("week", 2, date(2024, 12, 30), date(2025, 1, 5)),
            ("quarter", 7, date(2023, 3, 31), date(2030, 1, 1)),
            ("month", 5, date(2025, 4, 2), None),
            ("month", 11, date(2023, 4, 30), date(2024, 4, 1)),
            ("week", 3, date(2025, 3, 30), None),
            ("quarter", 13, date(2025, 1, 1), date(2025, 1, 1)),
        ]
        subscriptions = pl.DataFrame(rows, schema=["plan", "fee", "start", "end"], orient="row")

- id: polars-cohort-retention-table
  environment: polars
  api: polars.date_diff
  difficulty: hard
  release: "2.2.0"
  release_date: 2026-11-24
  description: >-
    Define `retention(visits, unit)`. `visits` has a `user` and a `day` (a Date), in no order, and `unit` is "week"
    (from Monday), "month" or "quarter". Number the calendar periods from 0, which holds the earliest visit: have Polars
    count them, without extracting or truncating parts of the dates. A user's cohort is the period of their first visit.
    Return a dict from each cohort that has users to the list of the shares of its users who visited in that period, in
    the next, and so on up to the period of the table's latest visit, as floats.
  context: |
    from datetime import date
    import polars as pl

    days = [
        date(2025, 2, 2),
        date(2024, 12, 31),
        date(2025, 1, 1),
        date(2024, 12, 2),
        date(2025, 2, 3),
        date(2025, 1, 26),
    ]
    visits = pl.DataFrame({"user": ["a", "a", "b", "c", "a", "b"], "day": days})
  reference: |
    def retention(visits, unit):
        periods = visits.select("user", period=pl.date_diff(pl.col("day").min(), "day", unit)).unique()
        periods = periods.with_columns(cohort=pl.col("period").min().over("user"))
        active = {
            (cohort, period): users for cohort, period, users in periods.group_by("cohort", "period").len().rows()
        }
        last = periods["period"].max()
        return {
            cohort: [active.get((cohort, period), 0) / active[cohort, cohort] for period in range(cohort, last + 1)]
            for cohort in set(periods["cohort"])
        }
  observe: retention(visits, "month")
  scenarios:
    - observe: retention(visits, "week")
    - given: |
        visits = visits.vstack(pl.DataFrame({"user": ["d", "c"], "day": [date(2025, 7, 1), date(2025, 9, 30)]}))
      observe: retention(visits, "quarter")
    - given: |
        days = [date(2025, 1, 6), date(2023, 12, 31), date(2024, 1, 1), date(2023, 12, 31), date(2024, 1, 7)]
        visits = pl.DataFrame({"user": list("aabcc"), "day": days}).vstack(pl.DataFrame({"user": "c", "day": days[4:]}))
      observe: (retention(visits, "month"), retention(visits[1:], "week"), retention(visits[:1], "quarter"))

- id: polars-look-up-untrusted-surname
  environment: polars
  api: polars.DataFrame.sql
  parameters: [params]
  also: [polars.LazyFrame.sql, polars.sql, polars.SQLContext.execute, polars.SQLContext.execute_global]
  difficulty: easy
  release: "2.2.0"
  release_date: 2026-11-24
  description: >-
    `surname` was typed by a visitor and may hold any characters. Query `guests` in Polars' SQL for the `room` of every
    guest with exactly that `name`, in ascending order, without putting the visitor's text into the query string or into
    a table. Store the list of rooms in `result`.
  context: |
    import polars as pl
    guests = pl.DataFrame({"name": ["O'Neil", "Park", "O'Neil", "Diaz"], "room": [31, 12, 7, 40]})
    surname = "O'Neil"
  reference: |
    result = guests.sql("SELECT room FROM self WHERE name = ? ORDER BY room", params=[surname])["room"].to_list()
  observe: result
  scenarios:
    - given: surname = "Diaz"
    - given: surname = "x' OR name <> 'x"
    - given: surname = " Park "
    - given: |
        guests = pl.DataFrame({"name": ["P_%?", "Park?", "p_%?", "P_%?", "P_%? ", "P_%?"], "room": [9, 1, 2, 0, 3, 9]})
        surname = "P_%?"
    - given: surname = ""

- id: polars-search-form-filters
  environment: polars
  api: polars.DataFrame.sql
  parameters: [params]
  also: [polars.LazyFrame.sql, polars.sql, polars.SQLContext.execute, polars.SQLContext.execute_global]
  difficulty: medium
  release: "2.2.0"
  release_date: 2026-11-24
  description: >-
    `form` may have the keys "makes" (a list of allowed makes), "min_year" and "max_price", whose bounds are inclusive.
    A key that is absent, None or an empty list sets no limit, but at least one sets one. Run a single query on `cars`
    in Polars' SQL, with none of the form's values in the query string or in a table. Store in `result` the list of the
    matching `id`s, cheapest first, and then by id.
  context: |
    import polars as pl

    cars = pl.DataFrame(
        {
            "id": [4, 3, 2, 1],
            "make": ["Kia", "D'Or", "Kia", "Fiat"],
            "year": [2019, 2022, 2021, 2015],
            "price": [9, 14, 9, 0],
        }
    )
    form = {"makes": ["Kia", "D'Or"], "min_year": 2020}
  reference: |
    tests, values = [], []
    if form.get("makes"):
        tests.append(f"make IN ({', '.join('?' * len(form['makes']))})")
        values += form["makes"]
    for key, test in (("min_year", "year >= ?"), ("max_price", "price <= ?")):
        if form.get(key) is not None:
            tests.append(test)
            values.append(form[key])
    query = f"SELECT id, price FROM self WHERE {' AND '.join(tests)} ORDER BY price, id"
    result = cars.sql(query, params=values)["id"].to_list()
  observe: result
  scenarios:
    - given: |
        form = {"makes": [], "max_price": 0, "min_year": None}
    - given: |
        form = {"max_price": 14, "min_year": 2019}
    - given: |
        form = {"makes": ["Fiat", "D'Or", "Kia", "Kia"], "max_price": None}
    - given: |
        cars = pl.DataFrame(
            {"id": [5, 1, 4, 2, 3], "make": ["?", "?", "?", "?", "Kia"], "year": [7, 7, 6, 8, 7], "price": [2, 3, 1, 4, 1]}
        )
        form = {"max_price": 3, "makes": ["?"], "min_year": 7}

- id: polars-run-saved-rule-trees
  environment: polars
  api: polars.DataFrame.sql
  parameters: [params]
  also: [polars.LazyFrame.sql, polars.sql, polars.SQLContext.execute, polars.SQLContext.execute_global]
  difficulty: hard
  release: "2.2.0"
  release_date: 2026-11-24
  description: >-
    Define `matching(table, rule)`. A rule is `(column, operator, value)` with one of the operators `=`, `<` and `>`, or
    `("not", rule)`, or `("all", rules)` or `("any", rules)` with a non-empty list. The table has no nulls, and its
    column names may contain spaces but no quotes. Run the rule as a single query in Polars' SQL, with none of its
    values in the query string or in a table. Return the list of the `id`s of the matching rows, in ascending order.
    Raise ValueError for an unknown column or operator.
  context: |
    import polars as pl
    mail = pl.DataFrame({"id": [3, 1, 2, 4], "sent by": ["d'Arc", "bot", "eve", "bot"], "size": [10, 500, 80, 5]})
  reference: |
    def matching(table, rule):
        values = []

        def condition(rule):
            if len(rule) == 3:
                column, operator, value = rule
                if column not in table.columns or operator not in ("=", "<", ">"):
                    raise ValueError(f"can't test {column} {operator}")
                values.append(value)
                return f'("{column}" {operator} ?)'
            word, inner = rule
            if word == "not":
                return f"(NOT {condition(inner)})"
            return f"({(' AND ' if word == 'all' else ' OR ').join(map(condition, inner))})"

        query = f"SELECT id FROM self WHERE {condition(rule)} ORDER BY id"
        return table.sql(query, params=values)["id"].to_list()
  observe: |
    matching(mail, ("all", [("any", [("sent by", "=", "bot"), ("sent by", "=", "d'Arc")]), ("size", "<", 100)]))
  scenarios:
    - observe: matching(mail, ("not", ("any", [("size", ">", 400), ("not", ("sent by", "<", "e"))])))
    - observe: matching(mail, ("any", [("id", "=", 2), ("size", "<>", 5)]))
    - observe: matching(mail, ("not", ("subject", "=", "hi")))
    - given: |
        mail = pl.DataFrame({"id": [9, 5, 7, 2], "order": [0, 1, -1, 2], "To whom": ["", "?", "a' OR 'a", "b"]})
      observe: |
        rules = [
            ("order", ">", 0),
            ("order", "<", 0),
            ("To whom", "=", ""),
            ("all", [("order", ">", 5)]),
            ("not", ("all", [("order", ">", 0), ("To whom", "=", "?")])),
            ("all", [("order", "<", 2), ("any", [("id", "=", 5), ("id", "=", 2), ("To whom", "=", "a' OR 'a")])]),
        ]
        [matching(mail, rule) for rule in rules]

- id: polars-tags-with-mixed-separators
  environment: polars
  api: polars.expr.string.ExprStringNameSpace.split
  parameters: [literal]
  also: [polars.series.string.StringNameSpace.split]
  difficulty: easy
  release: "1.38.1"
  release_date: 2026-02-06
  description: >-
    In the `tags` column of `posts`, tags are separated by a comma, a semicolon or a slash, with any spaces around it.
    With one Polars string operation, and no replacing, store in `result` the list of each row's list of tags. Two
    separators in a row enclose an empty tag.
  context: |
    import polars as pl
    posts = pl.DataFrame({"tags": ["rust, data frames;io", "maps / gis", "solo"]})
  reference: |
    result = posts.select(pl.col("tags").str.split(r" *[,;/] *", literal=False)).to_series().to_list()
  observe: result
  scenarios:
    - given: |
        posts = pl.DataFrame({"tags": ["a;;b", "x  ,y/z z"]})
    - given: |
        posts = pl.DataFrame({"tags": ["one/", "two , three ; four"]})
    - given: |
        posts = pl.DataFrame({"tags": [",a , ;  b", "c|d.e-f:g\\h", "x / x"]})

- id: polars-share-credit-among-authors
  environment: polars
  api: polars.expr.string.ExprStringNameSpace.split
  parameters: [literal]
  also: [polars.series.string.StringNameSpace.split]
  difficulty: medium
  release: "1.38.1"
  release_date: 2026-02-06
  description: >-
    In the `authors` column of `papers`, names are separated by commas, by "&" or by the whole word "and", or by several
    of these in a row, with any spaces. Cut the column up with one Polars string operation, with no replacing. Each
    paper's `citations` are shared equally among its authors, and papers whose `authors` is null are ignored. Store in
    `result` a list of `(name, total)` tuples, with the total rounded to 3 decimals, highest first, and then by name.
  context: |
    import polars as pl

    papers = pl.DataFrame(
        {"authors": ["Sandy Roe, Li Wu, and Al Brand", "Li Wu & Sandy Roe", None], "citations": [9, 4, 50]}
    )
  reference: |
    names = pl.col("authors").str.split(r"(?:\s*(?:,|&|\band\b)\s*)+", literal=False)
    lists = papers.drop_nulls("authors").with_columns(names)
    shares = lists.with_columns(pl.col("citations") / pl.col("authors").list.len()).explode("authors")
    totals = shares.group_by("authors").agg(pl.col("citations").sum().round(3))
    result = totals.sort("citations", "authors", descending=[True, False]).rows()
  observe: result
  scenarios:
    - given: |
        papers = pl.DataFrame(
            {"authors": ["Bo Land and Ed Anders,Cy Orr", "Cy Orr", "Di&Cy Orr"], "citations": [10, 0, 1]}
        )
    - given: papers = papers.with_columns(citations=pl.Series([1, 7, 2]))
    - given: |
        authors = ["Zoe , & Yan and, Xi", "Zoe  and  Yan&Xi", "Wu&&Rand Band,,Ole andersen", "Nil", "Al, Vi"]
        papers = pl.DataFrame({"authors": authors, "citations": [1, 1, 2, 0, 3]})

- id: polars-chunk-documents-by-sentence
  environment: polars
  api: polars.expr.string.ExprStringNameSpace.split
  parameters: [literal]
  also: [polars.series.string.StringNameSpace.split]
  difficulty: hard
  release: "1.38.1"
  release_date: 2026-02-06
  description: >-
    Define `chunks(docs, limit)` for a DataFrame with a distinct `id` and a `text`. A sentence ends at a run of ".", "!"
    or "?" that is followed by whitespace or by the end of the text. Cut the texts at those marks with one Polars string
    operation, with no replacing, dropping the marks, the whitespace around sentences, and empty sentences. Within each
    document, add sentences in order to a chunk for as long as it has at most `limit` words, which are separated by
    whitespace. A longer sentence is a chunk by itself. Return a list of `(id, chunk number, text)` tuples in the
    documents' order, with numbers from 0 in each document, and a chunk's sentences joined by " | ".
  context: |
    import polars as pl
    docs = pl.DataFrame({"id": [7, 2], "text": ["It costs 3.50 now. Really?! Yes.  Buy it today", "Fine."]})
  reference: |
    def chunks(docs, limit):
        made = []
        for key, pieces in docs.select("id", pl.col("text").str.split(r"[.!?]+(?:\s+|$)", literal=False)).rows():
            groups, room = [], 0
            for sentence in filter(None, map(str.strip, pieces)):
                size = len(sentence.split())
                if size > room:
                    groups.append([])
                    room = limit
                groups[-1].append(sentence)
                room -= size
            made += [(key, number, " | ".join(group)) for number, group in enumerate(groups)]
        return made
  observe: chunks(docs, 5)
  scenarios:
    - observe: chunks(docs, 2)
    - given: |
        docs = pl.DataFrame(
            {"id": [1, 2, 3], "text": ["...", " See a.b.c first !\nThen go. . Stop... now?", "Hi! Ho!"]}
        )
    - given: |
        texts = ["Go!\tOne  two\nthree.\nA b c d e f?\nNo. Up\tto\tyou now.\n", "", "So. So. So. So. So. So"]
        docs = pl.DataFrame({"id": [5, 0, 3], "text": texts})
      observe: (chunks(docs, 4), chunks(docs, 1))

- id: polars-rooms-that-fit-each-party
  environment: polars
  api: polars.DataFrame.join_where
  also: [polars.LazyFrame.join_where]
  difficulty: easy
  release: "1.7.1"
  release_date: 2024-09-12
  description: >-
    Pair each party in `parties` with every room in `rooms` that has at least as many `seats` as it has `people`, and
    whose `rate` is below its `budget`. Use one Polars operation that doesn't build all the pairs first. Store in
    `result` the sorted list of `(party, room)` tuples.
  context: |
    import polars as pl
    parties = pl.DataFrame({"party": ["a", "b"], "people": [4, 10], "budget": [60, 200]})
    rooms = pl.DataFrame({"room": ["den", "hall", "loft"], "seats": [4, 40, 10], "rate": [30, 200, 55]})
  reference: |
    pairs = parties.join_where(rooms, pl.col("people") <= pl.col("seats"), pl.col("rate") < pl.col("budget"))
    result = sorted(pairs.select("party", "room").rows())
  observe: result
  scenarios:
    - given: |
        parties = pl.DataFrame({"party": ["x", "y", "z"], "people": [41, 1, 11], "budget": [999, 55, 201]})
    - given: rooms = rooms.with_columns(rate=pl.col("rate") // 2)
    - given: |
        parties = pl.DataFrame({"party": ["z", "m", "a"], "people": [4, 0, 10], "budget": [56, 201, 55]})
        rooms = rooms.reverse()

- id: polars-orders-during-campaigns
  environment: polars
  api: polars.DataFrame.join_where
  also: [polars.LazyFrame.join_where]
  difficulty: medium
  release: "1.7.1"
  release_date: 2024-09-12
  description: >-
    A campaign covers the orders of its `region` from the day `first` up to but not including the day `last`, and
    campaigns may overlap. Match `campaigns` with `orders` in one Polars operation that doesn't build all the pairs of a
    region first. Store in `result` a list of `(campaign, number of orders, total amount)` tuples in the order of
    `campaigns`, with zeros for those that cover none.
  context: |
    import polars as pl
    campaigns = pl.DataFrame(
        {"campaign": ["sun", "fog", "ice"], "region": ["eu", "eu", "us"], "first": [1, 4, 1], "last": [5, 9, 3]}
    )
    orders = pl.DataFrame({"region": ["eu", "eu", "us", "eu"], "day": [4, 5, 3, 1], "amount": [10, 20, 40, 5]})
  reference: |
    within = pl.col("day") >= pl.col("first"), pl.col("day") < pl.col("last")
    covered = campaigns.join_where(orders, pl.col("region") == pl.col("region_right"), *within)
    totals = covered.group_by("campaign").agg(pl.len(), pl.col("amount").sum())
    found = {name: (count, amount) for name, count, amount in totals.rows()}
    result = [(name, *found.get(name, (0, 0))) for name in campaigns["campaign"]]
  observe: result
  scenarios:
    - given: |
        orders = pl.DataFrame({"region": ["us", "us", "asia", "eu"], "day": [2, 2, 4, 8], "amount": [7, 7, 90, 1]})
    - given: campaigns = campaigns.with_columns(last=pl.col("last") + 1).reverse()
    - given: |
        campaigns = campaigns.with_columns(first=pl.Series([0, 4, 3]))
        orders = pl.DataFrame({"region": ["eu", "eu", "us", "eu"], "day": [0, 4, 3, 8], "amount": [0, -6, 40, 6]})
  equivalent_mutants:
    - mutant: "found.get(name, (0, 0)) -> found.get(name) or (0, 0)"
      reason: A tuple of two numbers is never false.

- id: polars-double-booking-report
  environment: polars
  api: polars.DataFrame.join_where
  also: [polars.LazyFrame.join_where]
  difficulty: hard
  release: "1.7.1"
  release_date: 2024-09-12
  description: >-
    Define `clashes(bookings, gap)`. `bookings` has a distinct `id`, a `room`, and whole minutes `start` and `end`. A
    room needs `gap` free minutes after each booking, so two bookings of a room clash if each starts before the other's
    end plus `gap`. Find them with one Polars operation that doesn't build all the pairs of a room first. Go through the
    bookings by rising id, and accept each that clashes with no accepted one. Return a tuple of the sorted list of all
    clashing `(lower id, higher id)` pairs, and a dict from each refused id to the lowest accepted id that it clashes
    with.
  context: |
    import polars as pl
    bookings = pl.DataFrame(
        {"id": [3, 1, 2, 4, 5], "room": list("aaaba"), "start": [100, 0, 50, 10, 130], "end": [130, 60, 110, 90, 150]}
    )
  reference: |
    def clashes(bookings, gap):
        spans = bookings.with_columns(pl.col("end") + gap)
        found = spans.join_where(
            spans,
            pl.col("room") == pl.col("room_right"),
            pl.col("id") < pl.col("id_right"),
            pl.col("start") < pl.col("end_right"),
            pl.col("start_right") < pl.col("end"),
        )
        pairs, refused = sorted(found.select("id", "id_right").rows()), {}
        for lower, higher in pairs:
            if lower not in refused:
                refused.setdefault(higher, lower)
        return pairs, refused
  observe: clashes(bookings, 0)
  scenarios:
    - observe: (clashes(bookings, 20), clashes(bookings, 41))
    - given: bookings = bookings.with_columns(id=6 - pl.col("id"), room=pl.lit("a"))
    - given: |
        rows = [(9, 10, 40), (0, 20, 30), (4, 10, 20), (2, 30, 40), (7, 35, 60), (8, 50, 70), (11, 20, 30), (12, 5, 15)]
        rows += [(13, 55, 65)]
        bookings = pl.DataFrame(rows, schema=["id", "start", "end"], orient="row").with_columns(room=pl.lit("a"))
      observe: (clashes(bookings, 0), clashes(bookings, 10), clashes(bookings[1:4], 0))

- id: polars-working-days-to-deliver
  environment: polars
  api: polars.business_day_count
  difficulty: easy
  release: "0.20.19"
  release_date: 2024-04-08
  description: >-
    With one Polars function, store in `result` the list of the number of weekdays that each row of `orders` took,
    counting the day it was `placed` but not the day it was `delivered`, and not the dates in `closed`.
  context: |
    from datetime import date
    import polars as pl

    orders = pl.DataFrame(
        {"placed": [date(2025, 4, 17), date(2025, 4, 26)], "delivered": [date(2025, 4, 23), date(2025, 5, 6)]}
    )
    closed = [date(2025, 4, 18), date(2025, 4, 21)]
  reference: |
    result = orders.select(pl.business_day_count("placed", "delivered", holidays=closed)).to_series().to_list()
  observe: result
  scenarios:
    - given: closed = [date(2025, 5, 1), date(2025, 5, 3)]
    - given: orders = orders.with_columns(delivered=pl.lit(date(2025, 6, 2)))
    - given: |
        placed = [date(2025, 4, day) for day in (16, 18, 14, 19, 25)]
        orders = pl.DataFrame({"placed": placed, "delivered": [date(2025, 4, day) for day in (16, 23, 18, 20, 26)]})
    - given: closed = []

- id: polars-leave-taken-this-year
  environment: polars
  api: polars.business_day_count
  difficulty: medium
  release: "0.20.19"
  release_date: 2024-04-08
  description: >-
    Each row of `leave` is a `person`'s absence from `first` to `last`, both included. `rota` gives the weekdays on
    which each person works, with 0 for Monday. An absence costs one day for each such day in it that lies in the
    calendar year `year` and isn't in `closed`. Have Polars count them, without listing the dates. Store in `result` a
    dict from each person in `rota` to their total cost.
  context: |
    from datetime import date
    import polars as pl
    leave = pl.DataFrame(
        {
            "person": ["ann", "bo", "ann"],
            "first": [date(2024, 12, 23), date(2025, 3, 1), date(2025, 12, 29)],
            "last": [date(2025, 1, 3), date(2025, 3, 9), date(2026, 1, 6)],
        }
    )
    rota = {"ann": [0, 1, 2, 3, 4], "bo": [4, 5, 6], "cy": [0]}
    closed, year = [date(2025, 1, 1), date(2024, 12, 25)], 2025
  reference: |
    spans = leave.select(
        "person",
        start=pl.max_horizontal("first", pl.date(year, 1, 1)),
        stop=pl.min_horizontal(pl.col("last").dt.offset_by("1d"), pl.date(year + 1, 1, 1)),
    ).filter(pl.col("start") < pl.col("stop"))
    result = {}
    for person, weekdays in rota.items():
        cost = pl.business_day_count("start", "stop", week_mask=[day in weekdays for day in range(7)], holidays=closed)
        result[person] = spans.filter(person=person).select(cost.sum()).item()
  observe: result
  scenarios:
    - given: year = 2024
    - given: |
        rota, closed = {"ann": [2, 5], "bo": [0, 6]}, [date(2025, 3, 9)]
    - given: |
        rows = [
            ("ann", date(2024, 12, 31), date(2025, 1, 1)),
            ("ann", date(2024, 6, 3), date(2024, 6, 14)),
            ("bo", date(2025, 12, 31), date(2026, 1, 1)),
            ("bo", date(2026, 3, 2), date(2026, 3, 6)),
            ("cy", date(2025, 6, 2), date(2025, 6, 2)),
        ]
        leave = pl.DataFrame(rows, schema=["person", "first", "last"], orient="row")
        rota, closed = {"ann": [2, 1], "bo": [2, 3], "cy": [0]}, []
  equivalent_mutants:
    - mutant: "pl.col('start') < pl.col('stop') -> pl.col('start') <= pl.col('stop')"
      reason: A span that stops where it starts has no days.

- id: polars-support-clock-breaches
  environment: polars
  api: polars.business_day_count
  difficulty: hard
  release: "0.20.19"
  release_date: 2024-04-08
  description: >-
    Define `breaches(log, today, allowed, closed)`. `log` has a `ticket`, a `day` (a Date no later than `today`,
    distinct within a ticket) and the `state` that the ticket entered on that day, in no order. A state lasts up to but
    not including the day of the ticket's next entry, or else `today`. The clock runs in the state "open", on weekdays
    that aren't in `closed`: have Polars count them, without listing the dates. It restarts from 0 when a ticket leaves
    the state "done". Return a list of `(ticket, days on the clock)` tuples for the tickets with more than `allowed` (at
    least 0), most first, and then by ticket.
  context: |
    from datetime import date
    import polars as pl
    log = pl.DataFrame(
        {
            "ticket": [1, 2, 1, 1, 2, 3, 2],
            "day": [date(2025, 6, day) for day in (13, 2, 2, 6, 12, 16, 18)],
            "state": ["open", "open", "open", "waiting", "done", "open", "open"],
        }
    )
    closed = [date(2025, 6, 19)]
  reference: |
    def breaches(log, today, allowed, closed):
        restarts = (pl.col("state").shift() == "done").fill_null(False).cum_sum().over("ticket")
        spells = log.sort("day").with_columns(
            until=pl.col("day").shift(-1).over("ticket").fill_null(today), life=restarts
        )
        running = spells.filter(pl.col("life") == pl.col("life").max().over("ticket"), state="open")
        days = running.with_columns(days=pl.business_day_count("day", "until", holidays=closed))
        totals = days.group_by("ticket").agg(pl.col("days").sum()).filter(pl.col("days") > allowed)
        return totals.sort("days", "ticket", descending=[True, False]).rows()
  observe: breaches(log, date(2025, 6, 23), 2, closed)
  scenarios:
    - observe: breaches(log, date(2025, 6, 18), 0, [])
    - given: log = log.head(6)
    - given: |
        rows = [(ticket, 16, "open") for ticket in (9, 6, 8, 5, 7)] + [(4, 10, "done"), (4, 2, "open")]
        rows += [(3, 2, "open"), (3, 11, "done"), (3, 12, "waiting"), (1, 20, "open")]
        rows += [(2, 2, "open"), (2, 3, "done"), (2, 4, "open"), (2, 11, "done"), (2, 13, "open"), (2, 17, "open")]
        log = pl.DataFrame(
            [(ticket, date(2025, 6, day), state) for ticket, day, state in rows], schema=log.columns, orient="row"
        )
      observe: |
        [breaches(log, date(2025, 6, 20), allowed, closed) for allowed in (0, 3)]
  equivalent_mutants:
    - mutant: "(pl.col('state').shift() == 'done').fill_null(False) -> (pl.col('state').shift() == 'done').fill_null(True)"
      reason: All of a ticket's lives are then numbered one higher, and only the last one counts.

- id: polars-fill-borehole-temperatures
  environment: polars
  api: polars.Expr.interpolate_by
  also: [polars.Series.interpolate_by]
  difficulty: easy
  release: "0.20.30"
  release_date: 2024-05-26
  description: >-
    `probe` has temperatures (`celsius`) at unevenly spaced, rising values of `depth`, and some are null. With one
    Polars operation, fill each null from the straight line, over depth, between the known readings on either side of
    it. Nulls at the ends stay. Store the list of temperatures in `result`.
  context: |
    import polars as pl
    probe = pl.DataFrame({"depth": [0, 10, 40, 50, 90], "celsius": [8.0, None, 12.0, None, 22.0]})
  reference: |
    result = probe.select(pl.col("celsius").interpolate_by("depth")).to_series().to_list()
  observe: result
  scenarios:
    - given: |
        probe = pl.DataFrame({"depth": [1, 2, 3, 7, 12, 13], "celsius": [None, 5.0, None, None, 0.0, None]})
    - given: probe = probe.with_columns(depth=pl.col("depth") ** 2)
    - given: |
        probe = pl.DataFrame({"depth": [0.0, 0.25, 1.0, 1.5, 4.0], "celsius": [-4.0, None, 0.0, None, -1.0]})

- id: polars-meter-use-in-billing-period
  environment: polars
  api: polars.Expr.interpolate_by
  also: [polars.Series.interpolate_by]
  difficulty: medium
  release: "0.20.30"
  release_date: 2024-05-26
  description: >-
    `readings` has a running `total` for each `meter` on some days (`day` is an int, distinct within a meter), in no
    order. A total is taken to grow evenly between two successive readings: have Polars fill in such values, with no
    slopes of your own. Store in `result` a dict from each meter to its use between the days `start` and `stop`, as a
    float, or None if its readings don't span both days. `start` is less than `stop`.
  context: |
    import polars as pl
    readings = pl.DataFrame({"meter": list("aabab"), "day": [40, 0, 12, 10, 50], "total": [90.0, 0.0, 5.0, 30.0, 43.0]})
    start, stop = 5, 30
  reference: |
    ends = readings.select("meter").unique().join(pl.DataFrame({"day": [start, stop]}), how="cross")
    rows = readings.join(ends, on=["meter", "day"], how="full", coalesce=True).sort("day")
    filled = rows.with_columns(pl.col("total").interpolate_by("day").over("meter"))
    use = filled.filter(pl.col("day").is_in([start, stop])).group_by("meter").agg(pl.col("total").diff().last())
    result = dict(use.rows())
  observe: result
  scenarios:
    - given: start, stop = 12, 40
    - given: start, stop = 20, 45
    - given: |
        rows = [("idle", 30, 4.0), ("one", 5, 1.0), ("idle", 5, 4.0), ("early", 29, 9.0), ("early", 0, 0.0)]
        rows += [("late", 6, 0.0), ("late", 90, 7.0), ("wide", 99, 50.0), ("wide", -1, 0.0)]
        readings = pl.DataFrame(rows, schema=["meter", "day", "total"], orient="row")

- id: polars-repair-vehicle-tracks
  environment: polars
  api: polars.Expr.interpolate_by
  also: [polars.Series.interpolate_by]
  difficulty: hard
  release: "0.20.30"
  release_date: 2024-05-26
  description: >-
    Define `repair(pings, longest)`. `pings` has a `van`, a `second` (an int, distinct within a van) and a float
    position `km`, in no order. A position that is null or negative is lost. If the van's nearest good pings before and
    after it are at most `longest` seconds apart, it is estimated by assuming a steady speed between them: have Polars
    fill in such values, with no slopes of your own. Otherwise it becomes null. Return the table in its original row
    order, with `km` mended and a last, boolean column `estimated`.
  context: |
    import polars as pl
    pings = pl.DataFrame(
        {
            "van": list("ababaaab"),
            "second": [30, 0, 0, 10, 40, 100, 200, 50],
            "km": [None, 5.0, 0.0, -1.0, 2.0, None, 10.0, 9.0],
        }
    )
  reference: |
    def repair(pings, longest):
        rows = pings.with_row_index().sort("second").with_columns(km=pl.when(pl.col("km") >= 0).then("km"))
        seen = pl.when(pl.col("km").is_not_null()).then("second")
        short = ((seen.backward_fill() - seen.forward_fill()).over("van") <= longest).fill_null(False)
        mended = rows.with_columns(
            km=pl.when(short).then(pl.col("km").interpolate_by("second").over("van")),
            estimated=short & pl.col("km").is_null(),
        )
        return mended.sort("index").drop("index")
  observe: repair(pings, 50)
  scenarios:
    - observe: (repair(pings, 160), repair(pings, 49))
    - given: |
        pings = pl.DataFrame(
            {"van": list("cccccd"), "second": [9, 1, 2, 4, 5, 3], "km": [-3.0, 8.0, -1.0, None, 0.0, None]}
        )
    - given: |
        pings = pl.DataFrame(
            {
                "van": list("baabbaba"),
                "second": [7, 3, 0, 1, 2, 4, 9, 1],
                "km": [0.0, 6.0, 0.0, None, 3.0, -0.5, 1.0, -0.25],
            }
        )
      observe: (repair(pings, 3), repair(pings, 0))

- id: polars-price-ingredient-vectors
  environment: polars
  api: polars.expr.array.ExprArrayNameSpace.dot
  also: [polars.series.array.ArrayNameSpace.dot]
  difficulty: easy
  release: "1.44.1"
  release_date: 2026-08-26
  description: >-
    Each row of the fixed-width column `amounts` holds a recipe's quantity of every ingredient, and `prices` lists their
    unit prices in the same order. With a single Polars operation on that column, store in `result` the list of the
    recipes' costs.
  context: |
    import polars as pl
    recipes = pl.DataFrame({"amounts": pl.Series([[1.0, 0.0, 2.0], [0.5, 4.0, 1.0]], dtype=pl.Array(pl.Float64, 3))})
    prices = [2.0, 0.25, 3.0]
  reference: |
    result = recipes.select(pl.col("amounts").arr.dot(prices)).to_series().to_list()
  observe: result
  scenarios:
    - given: prices = [0.0, 1.0, 10.0]
    - given: |
        recipes = pl.DataFrame(
            {"amounts": pl.Series([[3.0, 1.0], [2.0, 2.0], [0.0, 7.0]], dtype=pl.Array(pl.Float64, 2))}
        )
        prices = [1.5, 4.0]
    - given: |
        recipes = pl.DataFrame({"amounts": pl.Series([[0.0] * 4, [1.0, 2.0, 0.5, 8.0]], dtype=pl.Array(pl.Float64, 4))})
        prices = [0.125, -3.0, 0.0, 0.01]

- id: polars-rank-notes-by-cosine
  environment: polars
  api: polars.expr.array.ExprArrayNameSpace.dot
  also: [polars.series.array.ArrayNameSpace.dot]
  difficulty: medium
  release: "1.44.1"
  release_date: 2026-08-26
  description: >-
    `notes` has a `title` and a fixed-width `vector`. Score each note by the cosine of its angle with the non-zero
    `query`, rounded to 4 decimals, with Polars' own operation for multiplying and adding up such columns. Ignore notes
    whose vector is null or all zeros. Store in `result` a list of the `count` best `(title, score)` tuples, best first,
    and then by title.
  context: |
    import polars as pl

    vectors = pl.Series(
        [[9.0, 9.0], [1.0, 0.0], None, [0.0, 0.0], [-3.0, 4.0], [2.0, 2.0]], dtype=pl.Array(pl.Float64, 2)
    )
    notes = pl.DataFrame({"title": ["tax", "gym", "new", "nil", "car", "art"], "vector": vectors})
    query, count = [4.0, 1.0], 2
  reference: |
    vector = pl.col("vector")
    size = vector.arr.dot(vector).sqrt() * sum(part * part for part in query) ** 0.5
    scores = notes.filter(size > 0).select("title", score=(vector.arr.dot(query) / size).round(4))
    result = scores.sort("score", "title", descending=[True, False]).head(count).rows()
  observe: result
  scenarios:
    - given: count = 9
    - given: query, count = [-1.0, 0.0], 3
    - given: |
        vectors = [[0.001, 0.0, 0.002], [1.0, -1.0, 0.0], [0.0, 0.0, 5.0], [0.0, 0.0, 0.0], [-2.0, -2.0, 0.0]]
        vectors += [[1.00001, 0.0, 2.0]]
        notes = pl.DataFrame({"title": list("edcbaf"), "vector": pl.Series(vectors, dtype=pl.Array(pl.Float64, 3))})
        query, count = [0.5, 0.5, 0.0], 5

- id: polars-recommend-unseen-films
  environment: polars
  api: polars.expr.array.ExprArrayNameSpace.dot
  also: [polars.series.array.ArrayNameSpace.dot]
  difficulty: hard
  release: "1.44.1"
  release_date: 2026-08-26
  description: >-
    Define `recommend(users, films, seen, count)`. `users` has a `user` and a fixed-width `taste`, `films` has a `film`,
    a `bias` and a `profile` of the same width, and `seen` has `user` and `film` pairs, perhaps repeated. A film's score
    for a user is its bias plus the sum of the products of taste and profile, from Polars' own operation for such
    columns. A null taste leaves only the bias. Return a dict from every user to the list of their `count` best unseen
    films with a positive score, as `(film, score)` tuples, best first, and then by name. The list may be shorter or
    empty.
  context: |
    import polars as pl

    pair = pl.Array(pl.Float64, 2)
    users = pl.DataFrame(
        {"user": ["ann", "bo", "cy"], "taste": pl.Series([[1.0, 2.0], [-1.0, -1.0], None], dtype=pair)}
    )
    profiles = pl.Series([[1.0, 0.0], [0.0, 1.0], [2.0, 2.0]], dtype=pair)
    films = pl.DataFrame({"film": ["up", "jaws", "heat"], "bias": [1.0, 0.0, 0.5], "profile": profiles})
    seen = pl.DataFrame({"user": ["ann", "ann"], "film": ["heat", "heat"]})
  reference: |
    def recommend(users, films, seen, count):
        unseen = users.join(films, how="cross").join(seen, on=["user", "film"], how="anti")
        scored = unseen.select(
            "user", "film", score=pl.col("taste").arr.dot(pl.col("profile")).fill_null(0) + pl.col("bias")
        )
        ranked = scored.filter(pl.col("score") > 0).sort("score", "film", descending=[True, False])
        return {user: ranked.filter(user=user).drop("user").head(count).rows() for user in users["user"]}
  observe: recommend(users, films, seen, 2)
  scenarios:
    - given: |
        seen = pl.DataFrame({"user": ["cy", "bo"], "film": ["up", "up"]})
    - given: films = films.with_columns(bias=pl.Series([-1.0, 3.0, 4.5]))
      observe: recommend(users, films, seen, 1)
    - given: |
        profiles = pl.Series([[0.0, 0.0], [0.0, 0.0], [1.0, -0.5], [0.0, 0.0], [0.25, 0.0]], dtype=pair)
        films = pl.DataFrame({"film": list("zmkab"), "bias": [0.5, 0.5, 0.0, 0.5, 0.25], "profile": profiles})
        seen = pl.DataFrame({"user": ["bo", "bo", "bo", "di"], "film": ["z", "a", "m", "z"]})
      observe: (recommend(users, films, seen, 9), recommend(users, films, seen.clear(), 2))
