# Model-written tasks on pandas: an easy, a medium and a hard one for each API.

- id: pandas-reusable-revenue-formula
  environment: pandas
  api: pandas.col
  difficulty: easy
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    Store in `revenue` a formula for `price` times `units` that isn't tied to any table, and isn't a lambda or a
    function of your own, so that `table.assign(total=revenue)` works on any DataFrame with those two columns.
  context: |
    import pandas as pd
    orders = pd.DataFrame({"price": [2.5, 4.0, 1.25], "units": [4, 1, 8]})
  reference: |
    revenue = pd.col("price") * pd.col("units")
  observe: orders.assign(total=revenue)
  scenarios:
    - given: |
        orders = pd.DataFrame({"units": [3, 0], "shop": ["a", "b"], "price": [9.0, 7.5]}, index=[10, 20])
    - observe: (orders.head(2).assign(total=revenue), orders.tail(1).assign(total=revenue))
    - given: |
        orders = pd.DataFrame({"price": [-2.5, None, 0.0], "units": [1.5, 2.0, 3.0]})
      observe: |
        import inspect
        (orders.assign(total=revenue), inspect.isroutine(revenue))

- id: pandas-saved-search-condition
  environment: pandas
  api: pandas.col
  difficulty: medium
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    `limits` maps at least one column name to `(low, high)`. Both bounds are inclusive, and one of them may be None for
    no bound. Store in `wanted` a single condition that isn't tied to any table, and isn't a lambda or a function of
    your own, so that `table.loc[wanted]` keeps the rows that are within all the limits. A missing value is within no
    limit.
  context: |
    import pandas as pd
    flats = pd.DataFrame({"rent": [900, 1200, 1500, 700], "floor": [0, 3, 2, -1], "area": [40.0, 55.0, 80.0, None]})
    limits = {"rent": (None, 1200), "area": (40, None)}
  reference: |
    import functools
    import operator

    tests = [pd.col(name) >= low for name, (low, _) in limits.items() if low is not None]
    tests += [pd.col(name) <= high for name, (_, high) in limits.items() if high is not None]
    wanted = functools.reduce(operator.and_, tests)
  observe: flats.loc[wanted]
  scenarios:
    - given: |
        limits = {"floor": (0, 2)}
    - given: |
        limits = {"floor": (None, 0), "rent": (700, 1500)}
      observe: (flats.loc[wanted], flats.iloc[::-1].loc[wanted])
    - given: |
        limits = {"area": (None, 60)}
    - given: |
        flats = pd.DataFrame(
            {"rent": [5, 9, 5, 5, 5, 5], "floor": [-2, -1, -3, -1, 0, -1], "sq m": [0, 1, 1, None, 1, 7]},
            index=list("fedcba"),
        )
        limits = {"rent": (5, 5), "floor": (-2, -1), "sq m": (0, None)}
      observe: |
        import inspect
        (flats.loc[wanted], inspect.isroutine(wanted))

- id: pandas-compile-spreadsheet-formulas
  environment: pandas
  api: pandas.col
  difficulty: hard
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    Define `compile_formula(text)`. `text` is a formula in reverse Polish notation, with tokens separated by spaces:
    column names, numbers (which may be negative or have decimals), the binary operators `+ - * /`, and the unary
    operators `abs` and `share`. The last divides each value by the total of all rows, and is never applied to a bare
    number. A well-formed formula names at least one column. Return an object that isn't tied to any table, and isn't a
    lambda or a function of your own, for use as `table.assign(value=...)`. Raise ValueError if an operator lacks
    operands, or if not exactly one value is left at the end.
  context: |
    import pandas as pd
    ledger = pd.DataFrame({"income": [120.0, 80.0, 50.0], "cost": [70.0, 95.0, 10.0]})
  reference: |
    import operator
    import re

    BINARY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

    def compile_formula(text):
        stack = []
        for token in text.split():
            if len(stack) < (2 if token in BINARY else token in ("abs", "share")):
                raise ValueError(f"{token} lacks operands")
            if token in BINARY:
                right = stack.pop()
                stack.append(BINARY[token](stack.pop(), right))
            elif token == "abs":
                stack.append(abs(stack.pop()))
            elif token == "share":
                value = stack.pop()
                stack.append(value / value.sum())
            else:
                stack.append(float(token) if re.fullmatch(r"-?[\d.]+", token) else pd.col(token))
        if len(stack) != 1:
            raise ValueError("expected exactly one value")
        return stack[0]
  observe: ledger.assign(value=compile_formula("income cost - income /"))
  scenarios:
    - observe: ledger.assign(value=compile_formula("1 cost income - abs share -"))
    - observe: ledger.assign(value=compile_formula("-2.5 abs cost / income -1 * +"))
    - observe: compile_formula("income +")
    - observe: compile_formula("income cost")
    - given: |
        other = pd.DataFrame({"q1": [6.0, -2.0, 12.0], "net_2": [1.0, 4.0, -8.0]}, index=[9, 4, 7])
      observe: |
        import inspect

        def outcome(text):
            try:
                formula = compile_formula(text)
            except ValueError:
                return "refused"
            return other.assign(value=formula), inspect.isroutine(formula)

        sound = ["q1", "q1 share", "net_2 abs 0 +", "2 0.5 - q1 *", "10 4 / net_2 -", "q1 net_2 - share 100 *"]
        [outcome(text) for text in [*sound, "", "abs", "share", "share q1", "q1 + net_2", "q1 2 3 *"]]

- id: pandas-name-and-density-table
  environment: pandas
  api: pandas.DataFrame.select
  difficulty: easy
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    With one DataFrame method call, and no indexing or dropping, store in `result` a table that has just the column
    `city` of `cities`, followed by a new column `density`, which is `people` divided by `area`.
  context: |
    import pandas as pd

    cities = pd.DataFrame(
        {"area": [50.0, 20.0], "people": [4000, 9000], "city": ["Ash", "Elm"], "mayor": ["Li", "Ode"]}
    )
  reference: |
    result = cities.select("city", density=lambda table: table["people"] / table["area"])
  observe: result
  scenarios:
    - given: |
        cities = pd.DataFrame(
            {"city": ["Oak", "Fir", "Yew"], "people": [10, 0, 75], "area": [4, 2, 5]}, index=[7, 8, 9]
        )
    - given: cities = cities.iloc[::-1]
    - given: |
        cities = pd.DataFrame({"people": [7, 1, 7], "area": [0.5, 3.0, 0.5], "city": ["Yew", None, "Yew"]})

- id: pandas-budget-variance-view
  environment: pandas
  api: pandas.DataFrame.select
  difficulty: medium
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    `books` has columns named `plan_X` and `actual_X` for various items X, among others. Store in `result` a table with
    the columns listed in `keys`, in that order, and then a column `gap_X`, actual minus plan, for each item that has
    both columns, in alphabetical order. Produce the columns with one DataFrame method call that keeps nothing else.
    Keep only the rows in which some gap is positive, with their index labels.
  context: |
    import pandas as pd
    books = pd.DataFrame(
        {
            "plan_rent": [10, 12, 9], "actual_rent": [10, 15, 8], "unit": ["a", "b", "c"], "year": [2024, 2024, 2025],
            "actual_fuel": [4, 1, 2], "plan_fuel": [3, 2, 2], "plan_gifts": [1, 1, 1],
        }
    )
    keys = ["year", "unit"]
  reference: |
    planned = [name.removeprefix("plan_") for name in books if name.startswith("plan_")]
    items = sorted(item for item in planned if f"actual_{item}" in books)
    gaps = {f"gap_{item}": books[f"actual_{item}"] - books[f"plan_{item}"] for item in items}
    view = books.select(*keys, **gaps)
    result = view[(view[list(gaps)] > 0).any(axis=1)]
  observe: result
  scenarios:
    - given: books = books.assign(plan_air_fare=[5, 5, 5], actual_air_fare=[0, 5, 6], actual_tips=[9, 9, 9])
    - given: books, keys = books.drop(columns="actual_fuel"), ["plan_rent"]
    - given: |
        books = books.assign(tips=0, actual_tips=9, plan_floor_plan_b=1.0, actual_floor_plan_b=[1.0, 1.0, 1.5])
        books, keys = books.assign(actual_fuel=[3, 1, 2]).set_axis([7, 5, 3]), ["unit", "year"]
    - given: books = books.assign(actual_rent=0, actual_fuel=books["plan_fuel"])

- id: pandas-export-from-column-spec
  environment: pandas
  api: pandas.DataFrame.select
  difficulty: hard
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    Define `export(table, spec)`. `spec` is a non-empty list of strings, each of which asks for one output column, with
    distinct names. "a" copies the column `a`. "n=a/b" makes `n` the quotient of two columns, with NaN where `b` is 0.
    "n=a%" makes `n` the percentage that each value of `a` is of that column's total. `a` and `b` may name columns of
    `table` or those made earlier in `spec`, and a made column never has the name of one in `table`. Return a DataFrame
    of just the requested columns, in the order of `spec`, produced by one DataFrame method call that keeps nothing
    else. If a name is unknown, raise KeyError. Leave `table` unchanged.
  context: |
    import pandas as pd
    ads = pd.DataFrame({"ad": ["x", "y", "z"], "cost": [30.0, 10.0, 60.0], "clicks": [15, 0, 20], "sales": [3, 0, 10]})
  reference: |
    def export(table, spec):
        known, outputs = dict(table.items()), {}
        for entry in spec:
            name, _, formula = entry.partition("=")
            if formula.endswith("%"):
                known[name] = 100 * known[formula[:-1]] / known[formula[:-1]].sum()
            elif formula:
                top, bottom = (known[part] for part in formula.split("/"))
                known[name] = top / bottom.where(bottom != 0)
            outputs[name] = known[name]
        return table.select(**outputs)
  observe: export(ads, ["ad", "per_click=cost/clicks", "spend=cost%"])
  scenarios:
    - observe: (export(ads, ["rate=sales/clicks", "ad", "weight=rate%", "cost", "odd=weight/cost"]), list(ads))
    - observe: export(ads, ["ad", "reach=views%"])
    - observe: export(ads.iloc[::-1], ["sales", "ad"])
    - given: |
        ads = pd.DataFrame({"a": [3, -2, 0, 7], "b": [1, 0, 0, -2]}, index=[8, 6, 4, 2])
      observe: |
        def outcome(spec):
            try:
                return export(ads, spec)
            except KeyError:
                return "unknown"

        specs = [["n=a/b", "m=b/n", "p=a%", "b"], ["c"], ["n=c/a"], ["n=a/c"], ["m=n%", "n=a/b"]]
        ([outcome(spec) for spec in specs], ads)

- id: pandas-update-retired-codes
  environment: pandas
  api: pandas.Index.replace
  difficulty: easy
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    `codes` is an Index of airport codes, and `renamed` maps some retired codes to their successors. With one method
    call on `codes`, store in `result` an Index in which the retired codes are updated and all others are kept.
  context: |
    import pandas as pd
    codes = pd.Index(["TXL", "CDG", "SXF", "LHR", "TXL"], name="airport")
    renamed = {"TXL": "BER", "SXF": "BER", "FBU": "OSL"}
  reference: |
    result = codes.replace(renamed)
  observe: result
  scenarios:
    - given: codes = pd.Index(["FBU", "AMS", "FBUX"])
    - given: |
        renamed = {"CDG": "LHR", "LHR": "CDG"}
    - given: |
        renamed = {"T.L": "BER", "LH": "LGW", "cdg": "ORY", "SXF": "TXL"}

- id: pandas-merge-renamed-products
  environment: pandas
  api: pandas.Index.replace
  difficulty: medium
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    `sales` is indexed by product name, and `history` lists `(old, new)` renamings in the order in which they happened,
    so a product may have been renamed several times, or back again. A renaming applies to whatever bears the name `old`
    at that time. Bring the labels up to date with a method of the index itself that swaps whole labels and keeps the
    rest. Store in `result` a dict from each current name to its total sales.
  context: |
    import pandas as pd
    sales = pd.Series([5, 7, 2, 9], index=["zip", "zap", "zoom", "zip pro"])
    history = [("zip", "zap"), ("zap", "bolt")]
  reference: |
    labels = sales.index
    for old, new in history:
        labels = labels.replace(old, new)
    result = sales.groupby(labels).sum().to_dict()
  observe: result
  scenarios:
    - given: history = [("zap", "bolt"), ("zip", "zap"), ("gone", "zoom")]
    - given: history = [("zip", "tmp"), ("zoom", "zip"), ("tmp", "zoom"), ("zip pro", "x"), ("x", "zip pro")]
    - given: |
        sales = pd.Series([4, -4, 1, 6, 3], index=["a.b", "c++", "axb", "axb", "d"])
        history = [("a.b", "c++"), ("d", "a.b"), ("a.b", "e"), ("d", "f")]

- id: pandas-harmonise-survey-headers
  environment: pandas
  api: pandas.Index.replace
  difficulty: hard
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    Define `harmonise(table, synonyms, patterns)` for a DataFrame of floats with text headers. First, headers that are
    keys of the dict `synonyms` become its values. Then each `(regex, substitute)` of `patterns` is applied in turn to
    all the headers, as `re.sub` would. Do both with one and the same method of the column index itself. Columns that
    end up with the same header are merged, taking in each row the leftmost value that isn't missing. Return the merged
    DataFrame, with its headers in order of first appearance. Leave `table` unchanged.
  context: |
    import pandas as pd
    table = pd.DataFrame({"wt": [60.0, None], "q1_age": [None, 41.0], "weight_v2": [61.0, 75.0], "age": [30.0, 40.0]})
    synonyms = {"wt": "weight"}
    patterns = [(r"^q\d+_", ""), (r"_v\d+$", "")]
  reference: |
    def harmonise(table, synonyms, patterns):
        headers = table.columns.replace(synonyms)
        for regex, substitute in patterns:
            headers = headers.replace(regex, substitute, regex=True)
        merged = {name: table.loc[:, headers == name].bfill(axis=1).iloc[:, 0] for name in headers}
        return pd.DataFrame(merged)
  observe: (harmonise(table, synonyms, patterns), list(table))
  scenarios:
    - given: |
        table = pd.DataFrame(
            {"ht": [None, None, 3.0], "height_cm": [1.0, None, 4.0], "light": [7.0, 8.0, 9.0]}, index=[4, 5, 6]
        )
        synonyms, patterns = {"ht": "height_cm"}, [(r"^(\w+)_(\w+)$", r"\2:\1"), (r"^cm:", "")]
    - given: |
        synonyms, patterns = {"age": "wt", "q1_age": "years"}, []
    - given: |
        table = pd.DataFrame(
            {"z-y-x": [None, 0.0, None], "b": [1.0, 2.0, 3.0], "zyx": [None, 5.0, None], "z-yx": [-1.0, 6.0, None]}
        )
      observe: |
        swapped = harmonise(table, {"b": "zyx", "zyx": "b"}, [("^zyx$", "a"), ("-", "")])
        (harmonise(table, {}, [("-", "")]), swapped, table)

- id: pandas-recent-error-variety
  environment: pandas
  api: pandas.api.typing.Rolling.nunique
  difficulty: easy
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    `errors` holds the numeric code of each failed request, in order. Store in `result` a float Series with the same
    index that gives, at each request, how many different codes occur among it and the `span - 1` requests before it. At
    the start, count among the requests that there are.
  context: |
    import pandas as pd
    errors = pd.Series([500, 500, 404, 503, 404, 404, 404])
    span = 3
  reference: |
    result = errors.rolling(span, min_periods=1).nunique()
  observe: result
  scenarios:
    - given: errors, span = pd.Series([1, 2, 3, 4, 1, 1], index=list("abcdef")), 4
    - given: span = 2
    - given: errors, span = pd.Series([0, 0, -1, 7, 0], index=[9, 3, 5, 1, 2]), 8
  equivalent_mutants:
    - mutant: "min_periods=1 -> min_periods=0"
      reason: Every window holds at least the request itself.

- id: pandas-password-spray-alerts
  environment: pandas
  api: pandas.api.typing.Rolling.nunique
  difficulty: medium
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    `logins` has a row for each attempt, in no order, with a distinct `time`, a `user` name and a boolean `ok`. Raise an
    alert at each failed attempt at which the failed attempts of the last 10 minutes, this one included but not one
    exactly 10 minutes earlier, involve at least `least` different users. Use one of pandas' built-in window statistics,
    with no function of your own. Store in `result` the list of the alerts' Timestamps, earliest first.
  context: |
    import pandas as pd
    logins = pd.DataFrame(
        {
            "time": pd.Timestamp("2025-03-01") + pd.to_timedelta([4, 0, 2, 9, 12, 30, 13], unit="min"),
            "user": ["bo", "ann", "ann", "cy", "di", "ann", "ed"],
            "ok": [False, False, False, False, False, False, True],
        }
    )
    least = 3
  reference: |
    failed = logins[~logins["ok"]].sort_values("time")
    users = pd.Series(pd.factorize(failed["user"])[0], index=failed["time"])
    counts = users.rolling("10min").nunique()
    result = list(counts.index[counts >= least])
  observe: result
  scenarios:
    - given: least = 4
    - given: logins, least = logins.assign(ok=logins["user"] == "bo"), 2
    - given: logins["ok"] = False
    - given: |
        seconds = [600, 0, 1199, 5000, 5001, 5002, 5003, 90000]
        logins = pd.DataFrame({"time": pd.Timestamp("2025-03-01") + pd.to_timedelta(seconds, unit="s")})
        logins, least = logins.assign(user=list("bacdddef"), ok=[False] * 6 + [True, False]), 2

- id: pandas-stuck-sensor-episodes
  environment: pandas
  api: pandas.api.typing.Rolling.nunique
  difficulty: hard
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    Define `stuck(readings, span, most)`. `readings` has the columns `sensor`, `step` (an int, distinct within a sensor)
    and `value` (never missing), in no order. A reading is suspect if it and that sensor's `span - 1` previous readings,
    all of which must exist, show at most `most` different values. Use one of pandas' built-in window statistics, with
    no function of your own. An episode is a maximal run of a sensor's successive suspect readings. Return a sorted list
    of `(sensor, first step, last step)` tuples, one for each episode, where the first step is that of the earliest
    reading in the first suspect window.
  context: |
    import pandas as pd
    readings = pd.DataFrame(
        {
            "sensor": list("aaaaaaabbbb"),
            "step": [1, 2, 3, 5, 8, 9, 10, 4, 3, 2, 1],
            "value": [1.0, 2.0, 2.0, 2.0, 2.0, 7.0, 3.0, 9.0, 3.0, 3.0, 3.0],
        }
    )
  reference: |
    def stuck(readings, span, most):
        episodes = []
        for sensor, own in readings.sort_values("step").groupby("sensor"):
            steps = own["step"].tolist()
            suspect = (own["value"].rolling(span).nunique() <= most).tolist()
            for index, flag in enumerate(suspect):
                if flag and index and suspect[index - 1]:
                    episodes[-1] = (*episodes[-1][:2], steps[index])
                elif flag:
                    episodes.append((sensor, steps[index - span + 1], steps[index]))
        return episodes
  observe: stuck(readings, 3, 1)
  scenarios:
    - observe: (stuck(readings, 3, 2), stuck(readings, 5, 2), stuck(readings, 9, 1))
    - given: |
        readings = pd.DataFrame({"sensor": "c", "step": range(8), "value": [4.0, 4, 4, 5, 5, 6, 4, 4]}).iloc[::-1]
      observe: stuck(readings, 2, 1)
    - given: |
        values = [0.0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 4, 4]
        readings = pd.DataFrame(
            [(sensor, 3 * at - 6, value) for at, value in enumerate(values) for sensor in "zy"] + [("x", 50, 4.0)],
            columns=["sensor", "step", "value"],
        )
      observe: (stuck(readings, 2, 1), stuck(readings, 1, 1), stuck(readings, 2, 0))

- id: pandas-adjust-shipping-charges
  environment: pandas
  api: pandas.Series.case_when
  difficulty: easy
  release: "2.2.0"
  release_date: 2024-01-20
  description: >-
    Shipping is free for orders with a `total` of 100 or more. Other orders that are `express` pay double their
    `shipping`, and the rest pay it as it is. With a single method call on the `shipping` column, store the Series of
    charges in `result`.
  context: |
    import pandas as pd

    orders = pd.DataFrame(
        {"total": [120, 40, 99, 100], "express": [True, True, False, False], "shipping": [5.0, 4.0, 7.5, 3.0]}
    )
  reference: |
    rules = [(orders["total"] >= 100, 0.0), (orders["express"], orders["shipping"] * 2)]
    result = orders["shipping"].case_when(rules)
  observe: result.rename(None)
  scenarios:
    - given: orders = orders.assign(express=~orders["express"]).iloc[::-1]
    - given: orders["total"] = [10, 500, 20, 30]
    - given: |
        orders = orders.assign(total=[99.99, 100.0, 0.0, 99.5], shipping=[2.25, 6.0, 0.0, 1.5]).set_axis([8, 2, 6, 4])

- id: pandas-categorise-bank-payments
  environment: pandas
  api: pandas.Series.case_when
  difficulty: medium
  release: "2.2.0"
  release_date: 2024-01-20
  description: >-
    `rules` lists one or more `(priority, keyword, category)`. A rule applies to a payment whose `memo` contains the
    keyword as plain text, in any case. A missing memo matches nothing. Each payment takes the category of the
    applicable rule with the highest priority (on a tie, the one listed later), and otherwise keeps its `category`.
    Apply all the rules with a single method call on that column. Store in `result` a dict from each category in use to
    its total `amount`.
  context: |
    import pandas as pd

    payments = pd.DataFrame(
        {
            "memo": ["UBER EATS", "Uber trip", None, "A+B shop"],
            "category": ["misc", "misc", "rent", "gifts"],
            "amount": [12, 30, 700, 8],
        }
    )
    rules = [(1, "uber", "travel"), (5, "eats", "food")]
  reference: |
    ranked = sorted(rules, key=lambda rule: rule[0])[::-1]
    tests = [(payments["memo"].str.contains(word, case=False, regex=False, na=False), name) for _, word, name in ranked]
    result = payments["amount"].groupby(payments["category"].case_when(tests)).sum().to_dict()
  observe: result
  scenarios:
    - given: rules = [(2, "a+b", "books"), (2, "Uber", "taxi"), (2, "TRIP", "holiday")]
    - given: rules = [(9, "e", "any"), (0, "eats", "food"), (3, "n", "none")]
    - given: |
        payments = payments.astype({"memo": object}).set_axis([8, 2, 6, 4])
        rules = [(-1, "ats", "zoo"), (-1, "eat", "bar"), (-2, "uber", "cab"), (7, ".", "dot"), (0, "nan", "odd")]
        rules += [(0, "(", "odd"), (0, "shop", "rent"), (-1, "er e", "pub")]

- id: pandas-progressive-tax-with-relief
  environment: pandas
  api: pandas.Series.case_when
  difficulty: hard
  release: "2.2.0"
  release_date: 2024-01-20
  description: >-
    Define `tax(people, brackets, relief)`. `people` has a float `income`, which may be missing or negative, and a count
    of `children`. Taxable income is the income less `relief` for each child. `brackets` lists `(threshold, rate)` in no
    order, with distinct thresholds of 0 or more: a rate applies to the part of the taxable income between its threshold
    and the next higher one, and nothing is due on the part below the lowest. Pick each person's formula with a single
    call of a Series method that takes all the alternatives at once. Return a float Series named "tax" with the index of
    `people`, and NaN where the income is missing.
  context: |
    import pandas as pd
    people = pd.DataFrame({"income": [60.0, 12.0, None, 25.0, -4.0], "children": [1, 1, 0, 0, 2]}, index=list("abcde"))
  reference: |
    def tax(people, brackets, relief):
        taxable = people["income"] - relief * people["children"]
        formulas, due, floor, rate = [], 0.0, 0.0, 0.0
        for threshold, following in [*sorted(brackets), (float("inf"), 0.0)]:
            formulas.append((taxable < threshold, due + rate * (taxable - floor)))
            due, floor, rate = due + rate * (threshold - floor), threshold, following
        return taxable.case_when(formulas).rename("tax")
  observe: tax(people, [(40, 0.4), (10, 0.1), (20, 0.25)], 5.0)
  scenarios:
    - observe: tax(people, [(0, 0.2)], 20.0)
    - given: |
        people = pd.DataFrame({"income": [20.0, 45.0, 10.0, 400.0], "children": [0, 1, 0, 3]})
    - given: |
        people = pd.DataFrame(
            {"income": [0.0, 0.5, 7.0, None, 30.0, 1e7, -9.0], "children": [0, 0, 1, 2, 0, 4, 0]}, index=range(7, 0, -1)
        )
      observe: (tax(people, [(30, 0.1), (0, 0.5), (5, 0.0)], 0.0), tax(people, [(0.25, 1.0)], 1.5))
  equivalent_mutants:
    - mutant: "taxable < threshold -> taxable <= threshold"
      reason: The formulas on either side of a threshold agree at it.
    - mutant: "formulas, due, floor, rate = ([], 0.0, 0.0, 0.0) -> formulas, due, floor, rate = ([], 0.0, 1.0, 0.0)"
      reason: The first floor is only used with the rate 0.
    - mutant: "[*sorted(brackets), (float('inf'), 0.0)] -> [*sorted(brackets), (float('inf'), 1.0)]"
      reason: No income lies beyond the infinite threshold, so its rate is never used.

- id: pandas-stack-monthly-tickets
  environment: pandas
  api: pandas.concat
  parameters: [union_categories]
  difficulty: easy
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    The tables in `months` have the same columns, and each has its own set of categories in the categorical ones. With
    one pandas call, and no conversion before or after, store in `result` their rows one after another, numbered from 0,
    with those columns still categorical.
  context: |
    import pandas as pd
    months = [
        pd.DataFrame({"queue": pd.Categorical(["web", "app"]), "hours": [3, 5]}),
        pd.DataFrame({"queue": pd.Categorical(["post", "web"]), "hours": [1, 2]}),
    ]
  reference: |
    result = pd.concat(months, ignore_index=True, union_categories=True)
  observe: result
  scenarios:
    - given: |
        months.append(pd.DataFrame({"queue": pd.Categorical(["fax"], categories=["fax", "desk"]), "hours": [9]}))
    - given: months = [table.assign(tier=pd.Categorical([number, 7])) for number, table in enumerate(months)]
    - given: |
        months = [table.set_axis([5, 5]) for table in (months[1], months[0], months[1])]
      observe: (result, result["queue"].dtype.name)

- id: pandas-tally-ballots-with-zeroes
  environment: pandas
  api: pandas.concat
  parameters: [union_categories]
  difficulty: medium
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    `polls` maps each district to a categorical Series of votes. Its categories are the candidates who stood there, even
    those with no votes, and a missing value is a spoilt vote. Stack the districts that aren't in `annulled` (at least
    one is left) with one pandas call that keeps the data categorical, with no conversion before or after. Store in
    `result` a list of `(candidate, votes)` tuples for everyone who stood in those districts, most votes first, and then
    by name.
  context: |
    import pandas as pd
    polls = {
        "north": pd.Series(pd.Categorical(["kim", "lee", "kim", None], categories=["lee", "kim", "zed"])),
        "south": pd.Series(pd.Categorical(["amy", "lee"], categories=["amy", "lee", "bob"])),
        "isles": pd.Series(pd.Categorical(["pat", "pat", "pat"])),
    }
    annulled = {"isles"}
  reference: |
    votes = pd.concat([poll for district, poll in polls.items() if district not in annulled], union_categories=True)
    result = sorted(votes.value_counts().items(), key=lambda pair: (-pair[1], pair[0]))
  observe: result
  scenarios:
    - given: annulled = set()
    - given: annulled = {"north"}
    - given: |
        polls["west"] = pd.Series(pd.Categorical([None, None], categories=["yan", "abe"]))
        polls["east"] = pd.Series(pd.Categorical(["zed", "zed", "bob"], categories=["zed", "bob"]))
        annulled = {"isles", "nowhere"}

- id: pandas-append-to-event-store
  environment: pandas
  api: pandas.concat
  parameters: [union_categories]
  difficulty: hard
  release: "3.1.0"
  release_date: 2026-10-22
  description: >-
    Define `append(store, batches)` for a DataFrame and a list of DataFrames, all with the columns `id`, `version` and
    the categorical `state`, whose categories differ between them. Stack them with one pandas call that keeps `state`
    categorical, with no conversion before or after. For each id keep the row with the highest version, and on a tie the
    one that came last. Then drop the ids whose state is "deleted". Return a tuple of the table, sorted by id and
    numbered from 0, whose `state` has just the categories still in use, in alphabetical order, and the sorted list of
    all the other categories that any input had.
  context: |
    import pandas as pd
    def events(ids, versions, states):
        return pd.DataFrame({"id": ids, "version": versions, "state": pd.Categorical(states)})

    store = events([3, 1, 2], [1, 4, 2], ["new", "paid", "sent"])
    batches = [events([2, 1], [3, 2], ["deleted", "held"]), events([3, 4], [1, 1], ["boxed", "paid"])]
  reference: |
    def append(store, batches):
        rows = pd.concat([store, *batches], union_categories=True)
        latest = rows.sort_values(["id", "version"]).drop_duplicates("id", keep="last")
        live = latest[latest["state"] != "deleted"].reset_index(drop=True)
        used = sorted(set(live["state"]))
        live["state"] = live["state"].cat.set_categories(used)
        return live, sorted(set(rows["state"].cat.categories) - set(used))
  observe: append(store, batches)
  scenarios:
    - given: batches.append(events([2, 4, 4], [3, 5, 5], ["appealed", "zapped", "lost"]))
    - given: store["state"], batches = store["state"].cat.add_categories("void"), []
    - given: |
        states = [f"s{at * 7 % 40:02}" for at in range(40)]
        batches.append(events([9, 2, 0, 7] * 10, [4, 4, 0, 1, 4, 3, 0, 1] * 5, states))
        batches.append(events([7, 1], [1, 3], ["deleted", "deleted"]))
      observe: |
        table, unused = append(store, batches)
        (table, list(table["state"].cat.categories), unused)
    - given: batches = [events([1, 2, 3], [4, 9, 1], ["deleted"] * 3)]
      observe: |
        table, unused = append(store, batches)
        (len(table), list(table), list(table["state"].cat.categories), unused)

- id: pandas-fund-links-to-benchmark
  environment: pandas
  api: pandas.DataFrame.corrwith
  parameters: [min_periods]
  difficulty: easy
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    With one method call on `funds`, and no masking afterwards, store in `result` a Series of each column's Pearson
    correlation with the Series `market`. It is NaN for a fund that has fewer than `least` rows in which both are known.
  context: |
    import pandas as pd
    funds = pd.DataFrame({"old": [1.0, -2.0, 3.0, 0.5, 2.0], "new": [None, None, None, 1.0, 4.0]})
    market = pd.Series([0.5, -1.0, 2.0, 1.0, 1.5])
    least = 3
  reference: |
    result = funds.corrwith(market, min_periods=least)
  observe: result
  scenarios:
    - given: funds["mid"], market[0] = [2.0, 1.0, None, 5.0, 3.0], None
    - given: funds["new"], least = [None, 3.0, 1.0, 1.0, 4.0], 5
    - given: market, least = market.iloc[::-1], 2

- id: pandas-viewers-with-similar-taste
  environment: pandas
  api: pandas.DataFrame.corrwith
  parameters: [min_periods]
  difficulty: medium
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    `ratings` has at most one row for each `user` and `film`, with the `stars` given. Compare every other user with `me`
    by the Pearson correlation over the films that both rated, and have that one pandas call itself reject those with
    fewer than `least` such films. Store in `result` a list of `(user, correlation)` tuples for the positive
    correlations, rounded to 4 decimals, highest first, and then by user.
  context: |
    import pandas as pd

    stars = {"ann": [5, 3, 1, 4], "bo": [4, 2, 2], "cy": [2, 1], "di": [1, 3, 5, 3], "ed": [5, 4, 1, 2]}
    ratings = pd.DataFrame(
        [(user, *pair) for user in stars for pair in zip("wxyz", stars[user])], columns=["user", "film", "stars"]
    )
    me, least = "ann", 3
  reference: |
    grid = ratings.pivot(index="film", columns="user", values="stars")
    similar = grid.drop(columns=me).corrwith(grid[me], min_periods=least).round(4)
    result = sorted(similar[similar > 0].items(), key=lambda pair: (-pair[1], pair[0]))
  observe: result
  scenarios:
    - given: least = 4
    - given: me, least = "bo", 2
    - given: |
        stars = {"zo": [1, 2, 4, 5], "yu": [2, 1, 5, 4], "xi": [1, 3, 3, 1], "wu": [3] * 4, "vi": [2, 1, 5, 4]}
        stars |= {"ty": [1, 2, 4], "al": [2, 5, 1, 5], "bo": [1, 5]}
        ratings = pd.DataFrame(
            [(user, *pair) for user in stars for pair in zip("wxyz", stars[user])], columns=["user", "film", "stars"]
        )
        me = "zo"
  equivalent_mutants:
    - mutant: "drop sort key pair[0]"
      reason: The pivot sorts the users by name, and the sort is stable.
    - mutant: "pair[0] -> pair[1]"
      reason: The pivot sorts the users by name, and the sort is stable.

- id: pandas-best-lead-time-per-indicator
  environment: pandas
  api: pandas.DataFrame.corrwith
  parameters: [min_periods]
  difficulty: hard
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    Define `leads(indicators, sales, most, least)` for a DataFrame and a Series with the same index, both with gaps. At
    lead k, an indicator's value in each row is paired with the sales k rows later. For each k from 0 to `most`, get the
    Pearson correlations with a pandas call that itself rejects those with fewer than `least` complete pairs. Return a
    dict from each indicator to a tuple of the lead with the largest absolute correlation, after rounding to 6 decimals
    (the smallest lead, on a tie), and that rounded correlation with its sign, or to None if it has none.
  context: |
    import pandas as pd
    indicators = pd.DataFrame(
        {
            "ads": [1.0, 4.0, 2.0, 6.0, 3.0, 5.0, 2.0],
            "rain": [None, None, 5.0, 1.0, 4.0, 2.0, 3.0],
            "fair": [1.0, None, None, None, None, 2.0, 9.0],
        }
    )
    sales = pd.Series([7.0, 3.0, 9.0, 4.0, 13.0, 7.0, 10.0])
  reference: |
    def leads(indicators, sales, most, least):
        by_lead = {lead: indicators.corrwith(sales.shift(-lead), min_periods=least) for lead in range(most + 1)}
        found = {}
        for name, row in pd.DataFrame(by_lead).round(6).iterrows():
            found[name] = None if row.isna().all() else (lead := row.abs().idxmax(), row[lead])
        return found
  observe: leads(indicators, sales, 3, 4)
  scenarios:
    - observe: (leads(indicators, sales, 3, 3), leads(indicators, sales, 0, 6))
    - given: sales = pd.Series([2.0, None, 8.0, 9.0, 1.0, 6.0, 2.5])
    - given: |
        indicators = pd.DataFrame(
            {
                "fall": [8.0, 7, 6, 5, 4, 3, 2, 1],
                "flat": [2.0] * 8,
                "weak": [3.0, 9, 1, 4, 8, 2, 7, 4],
                "late": [5.0, 1, 3, 4, 5, 9, None, 2],
            },
            index=range(80, 0, -10),
        )
        sales = pd.Series([1.0001, 2, 3, 4, 5, 6, 7, 8], index=indicators.index)
      observe: |
        [leads(indicators, sales, most, 4) for most in (0, 1, 2)]

- id: pandas-parcel-weights-or-unknown
  environment: pandas
  api: pandas.api.typing.DataFrameGroupBy.sum
  parameters: [skipna]
  also: [pandas.api.typing.SeriesGroupBy.sum]
  difficulty: easy
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    `items` lists the `grams` of each item of each `parcel`. With one grouped aggregation and no function of your own,
    store in `result` a dict from each parcel to its total weight, which is NaN if any of its items hasn't been weighed.
  context: |
    import pandas as pd
    items = pd.DataFrame({"parcel": ["p1", "p2", "p1", "p2"], "grams": [120.0, 80.0, 45.0, None]})
  reference: |
    result = items.groupby("parcel")["grams"].sum(skipna=False).to_dict()
  observe: result
  scenarios:
    - given: |
        items = pd.DataFrame({"parcel": [3, 1, 2, 3, 1], "grams": [5.0, None, None, 6.5, 2.0]})
    - given: items = items.fillna(1.0)
    - given: |
        items = pd.DataFrame({"parcel": list("bacab"), "grams": [0.0, None, 0.5, 0.0, 0.0]}, index=[4, 4, 2, 1, 0])

- id: pandas-cheapest-complete-quote
  environment: pandas
  api: pandas.api.typing.DataFrameGroupBy.sum
  parameters: [skipna]
  also: [pandas.api.typing.SeriesGroupBy.sum]
  difficulty: medium
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    `needs` gives the `quantity` of each `part`, and `offers` the `price` at which a `vendor` sells one unit of a part.
    A vendor's bill is unknown if they have no price for some needed part: let the grouped aggregation itself carry the
    missing prices through, with no function of your own. Store in `result` a list of `(vendor, bill)` tuples for all
    vendors, cheapest first and then by name, followed by those with unknown bills, by name, with None as the bill.
  context: |
    import pandas as pd
    needs = pd.DataFrame({"part": ["nut", "rod"], "quantity": [10, 2]})
    offers = pd.DataFrame(
        {
            "vendor": ["uno", "uno", "duo", "trio", "trio", "trio"],
            "part": ["nut", "rod", "nut", "rod", "nut", "cap"],
            "price": [0.5, 4.0, 0.25, 3.0, 0.5, 9.0],
        }
    )
  reference: |
    lines = offers[["vendor"]].drop_duplicates().merge(needs, how="cross").merge(offers, how="left")
    bills = (lines["quantity"] * lines["price"]).groupby(lines["vendor"]).sum(skipna=False)
    result = [(vendor, None if pd.isna(bill) else bill) for vendor, bill in bills.sort_values(kind="stable").items()]
  observe: result
  scenarios:
    - given: |
        needs = pd.DataFrame({"part": ["nut"], "quantity": [4]})
    - given: |
        needs = pd.DataFrame({"part": ["cap", "rod"], "quantity": [1, 3]})
    - given: |
        rows = [(f"v{at * 7 % 24:02}", part, at % 3 * 0.5) for at in range(24) for part in ("nut", "rod")]
        rows += [("zed", "cap", 1.0), ("max", "nut", None), ("max", "rod", 1.0), ("abe", "rod", 0.0)]
        offers = pd.DataFrame(rows, columns=["vendor", "part", "price"])

- id: pandas-roll-up-account-tree
  environment: pandas
  api: pandas.api.typing.DataFrameGroupBy.sum
  parameters: [skipna]
  also: [pandas.api.typing.SeriesGroupBy.sum]
  difficulty: hard
  release: "3.0.0"
  release_date: 2026-01-21
  description: >-
    Define `roll_up(ledger)`. `ledger` has an `account` column of paths such as "ops/it/cloud", which may repeat, and
    one or more float columns. Return a DataFrame with those float columns and a row for every path and every ancestor
    of one, indexed by path in sorted order, with the index named "account". Each cell is the total of the entries at or
    below that path, or NaN if any of those is missing: let the grouped aggregation itself carry them through, with no
    function of your own. Add a last, boolean column `final` that says whether the row has no NaN.
  context: |
    import pandas as pd

    ledger = pd.DataFrame(
        {
            "account": ["ops/it/cloud", "ops/rent", "ads", "ops/it"],
            "q1": [5.0, 20.0, 3.0, 1.0],
            "q2": [None, 21.0, 4.0, 2.0],
        }
    )
  reference: |
    def roll_up(ledger):
        split = [path.split("/") for path in ledger["account"]]
        lineage = [["/".join(parts[: depth + 1]) for depth in range(len(parts))] for parts in split]
        totals = ledger.assign(account=lineage).explode("account").groupby("account").sum(skipna=False)
        return totals.assign(final=totals.notna().all(axis=1))
  observe: roll_up(ledger)
  scenarios:
    - given: |
        ledger = pd.DataFrame({"usd": [1.0, 2.0, None, 8.0], "account": ["a/b", "a/b", "ab/c/d", "ab/e"]})
    - given: ledger = ledger.fillna(0.5).iloc[:2]
    - given: |
        ledger = pd.DataFrame(
            {
                "z": [4.0, -4.0, None, 1.0, 2.0],
                "account": ["y/a/a/k", "y/a", "x/a", "x", "y/ab"],
                "a": [0.0, 1.0, None, 3.0, None],
            },
            index=[3, 3, 1, 0, 7],
        )

- id: pandas-carry-prices-while-listed
  environment: pandas
  api: pandas.DataFrame.ffill
  parameters: [limit_area]
  also: [pandas.Series.ffill]
  difficulty: easy
  release: "2.2.0"
  release_date: 2024-01-20
  description: >-
    Each column of `prices` is a share's daily price, missing on days with no trade. With one method call, store in
    `result` the table in which such a day has the last price before it, except that days after a share's final trade
    stay missing.
  context: |
    import pandas as pd
    prices = pd.DataFrame({"acme": [10.0, None, 12.0, None, None], "zeta": [None, 5.0, None, None, 6.0]})
  reference: |
    result = prices.ffill(limit_area="inside")
  observe: result
  scenarios:
    - given: |
        prices = pd.DataFrame({"solo": [None, 2.0, None, 3.0, None, 1.0, None]}, index=list("abcdefg"))
    - given: prices = prices.iloc[::-1]
    - given: |
        prices = prices.assign(free=[0.0, None, None, None, 2.0], once=[None, 3.0, None, None, None])
        prices["never"] = float("nan")

- id: pandas-fleet-load-per-hour
  environment: pandas
  api: pandas.DataFrame.ffill
  parameters: [limit_area]
  also: [pandas.Series.ffill]
  difficulty: medium
  release: "2.2.0"
  release_date: 2024-01-20
  description: >-
    `reports` has at most one row for each `host` and whole `hour`, with its `load`. Between two of its reports a host
    is taken to keep its last load, and before its first and after its last it is switched off. Fill the gaps with one
    method call that needs no masking afterwards. Store in `result` a list of `(hour, hosts on, total load)` tuples for
    every hour from the earliest report to the latest, with the total as a float.
  context: |
    import pandas as pd
    reports = pd.DataFrame({"host": list("aabbb"), "hour": [1, 4, 2, 6, 3], "load": [2.0, 3.0, 10.0, 0.0, 20.0]})
  reference: |
    hours = range(reports["hour"].min(), reports["hour"].max() + 1)
    loads = reports.pivot(index="hour", columns="host", values="load").reindex(hours).ffill(limit_area="inside")
    result = [(hour, int(row.count()), float(row.sum())) for hour, row in loads.iterrows()]
  observe: result
  scenarios:
    - given: |
        reports = pd.DataFrame({"host": list("xyyx"), "hour": [0, 5, 7, 2], "load": [1.5, 4.0, 6.0, 2.5]})
    - given: reports = reports.iloc[[0, 2, 3]]
    - given: |
        reports = pd.DataFrame({"host": list("cabbaa"), "hour": [9, 3, 6, 1, 0, 2], "load": [1.5, 2, 0, 0, 7, 0]})
        reports["rack"] = 3

- id: pandas-trial-dropout-imputation
  environment: pandas
  api: pandas.DataFrame.ffill
  parameters: [limit_area]
  also: [pandas.Series.ffill]
  difficulty: hard
  release: "2.2.0"
  release_date: 2024-01-20
  description: >-
    Define `impute(visits, most)`. `visits` has a row for each patient and a float column for each visit, in order.
    After a patient's last recorded score, up to `most` (at least 1) further visits take that score. A visit missed
    between two recorded scores stays missing. Do this with one method call that needs no masking afterwards. Return a
    tuple of the completed DataFrame, a dict from each patient who gained any scores to how many, and the mean change
    from the first visit to the last, as a float, over the patients who then have both (None if nobody has).
  context: |
    import pandas as pd

    visits = pd.DataFrame(
        [
            [9.0, None, 6.0, None, None],
            [8.0, 7.0, None, None, None],
            [None, 5.0, 4.0, 4.0, None],
            [7.0, None, None, 3.0, 2.0],
        ],
        index=["p1", "p2", "p3", "p4"],
        columns=["w0", "w2", "w4", "w6", "w8"],
    )
  reference: |
    def impute(visits, most):
        completed = visits.T.ffill(limit=most, limit_area="outside").T
        gained = completed.count(axis=1) - visits.count(axis=1)
        changes = (completed.iloc[:, -1] - completed.iloc[:, 0]).dropna()
        return completed, gained[gained > 0].to_dict(), float(changes.mean()) if len(changes) else None
  observe: impute(visits, 2)
  scenarios:
    - observe: impute(visits, 3)
    - observe: impute(visits.iloc[:3], 1)
    - given: |
        visits = pd.DataFrame(
            [[None] * 4, [1, 2, 0, None], [5, None, None, None], [2, None, 4, 3], [3, 9, None, None], [8, 1, 1, 2]],
            index=list("fedcba"),
            columns=["z", "y", "x", "w"],
            dtype=float,
        )
      observe: (impute(visits, 2), impute(visits.iloc[:5], 1), impute(visits.iloc[:5], 9))
