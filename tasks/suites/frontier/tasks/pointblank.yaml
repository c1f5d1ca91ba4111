# Model-written tasks on pointblank: an easy one and a harder one for each API.

- id: pointblank-handles-of-a-fitting-size
  environment: pointblank
  api: pointblank.Validate.col_vals_str_len
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-10-06
  description: >-
    Store in `checked` an interrogated validation of `users` with one step, Pointblank's own for the number of
    characters in a text: each `handle` has from `shortest` to `longest` of them, inclusive. A null passes.
  context: |
    import pandas as pd
    import pointblank as pb
    users = pd.DataFrame({
        "id": [1, 2, 3, 4, 5], "handle": ["al", "bea", "constantine", None, "dimitri"],
        "city": ["Rome", "", None, "Wellington", "Oslo"],
    })
    shortest, longest = 3, 7
  reference: |
    plan = pb.Validate(users).col_vals_str_len("handle", min_val=shortest, max_val=longest, na_pass=True)
    checked = plan.interrogate()
  observe: |
    (checked.n_passed(), checked.n_failed())
  scenarios:
    - given: shortest = 2
    - given: shortest, longest = 4, 6

- id: pointblank-texts-too-wide-for-the-table
  environment: pointblank
  api: pointblank.Validate.col_vals_str_len
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-10-06
  description: >-
    `widths` gives the most characters that the warehouse takes in some columns of `users`. Nulls fit anywhere. Check
    each column with Pointblank's own step for the number of characters in a text, and store in `result` a dict from
    each column that has values too long to their number.
  context: |
    import pandas as pd
    import pointblank as pb
    users = pd.DataFrame({
        "id": [1, 2, 3, 4, 5], "handle": ["al", "bea", "constantine", None, "dimitri"],
        "city": ["Rome", "", None, "Wellington", "Oslo"],
    })
    widths = {"handle": 6, "city": 10}
  reference: |
    plan = pb.Validate(users)
    for column, width in widths.items():
        plan = plan.col_vals_str_len(column, max_val=width, na_pass=True)
    failures = plan.interrogate().n_failed().values()
    result = {column: count for column, count in zip(widths, failures) if count}
  observe: result
  scenarios:
    - given: |
        widths = {"city": 3, "handle": 7}
    - given: |
        widths = {"handle": 11}

- id: pointblank-refusal-rate-within-bounds
  environment: pointblank
  api: pointblank.Validate.col_pct_missing
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    Store in `checked` an interrogated validation of `survey` with one step, Pointblank's own for the rate of coded
    absences: at most the fraction `limit` of the rows have a code in `income` that `codes` explains as "refused". Other
    absences don't count.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    survey = pd.DataFrame({
        "income": [40, -8, -7, 55, -9, 61, -6, 38], "age": [30, 41, -9, -9, -9, None, 52, -8],
    })
    limit = 0.25
  reference: |
    plan = pb.Validate(survey).col_pct_missing("income", missing=codes, max_pct=limit, reason="refused")
    checked = plan.interrogate()
  observe: |
    (checked.n_passed(), checked.n_failed())
  scenarios:
    - given: limit = 0.2
    - given: |
        survey = pd.DataFrame({"income": [-8, -6, 3]})

- id: pointblank-questions-that-people-avoid
  environment: pointblank
  api: pointblank.Validate.col_pct_missing
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    Check every column of `survey` with Pointblank's own step for the rate of coded absences. A column fails if more
    than the fraction `limit` of its rows have a code that `codes` puts in the category `group`. Store in `result` the
    list of the failing columns' names, in the table's order.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    survey = pd.DataFrame({
        "income": [40, -8, -7, 55, -9, 61, -6, 38], "age": [30, 41, -9, -9, -9, None, 52, -8],
    })
    group, limit = "nonresponse", 0.3
  reference: |
    checked = pb.Validate(survey).col_pct_missing(list(survey), missing=codes, max_pct=limit, category=group)
    failures = checked.interrogate().n_failed().values()
    result = [column for column, count in zip(survey.columns, failures) if count]
  observe: result
  scenarios:
    - given: group = "design"
    - given: limit = 0.375
    - given: limit = 0.0

- id: pointblank-stray-sentinels
  environment: pointblank
  api: pointblank.Validate.col_missing_only_coded
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    Store in `checked` an interrogated validation of `answers` with one step, the one that Pointblank has for catching
    undocumented sentinel values. A value of `hours` passes if `codes` accounts for it, or it is from `low` to `high`,
    inclusive.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    answers = pd.DataFrame({"id": [1, 2, 3, 4, 5, 6, 7], "hours": [0, -9, -5, 80, 81, None, 168]})
    low, high = 0, 80
  reference: |
    plan = pb.Validate(answers).col_missing_only_coded("hours", missing=codes, min_val=low, max_val=high)
    checked = plan.interrogate()
  observe: |
    (checked.n_passed(), checked.n_failed())
  scenarios:
    - given: low, high = 1, 79
    - given: |
        codes = pb.MissingSpec({-5: "lost"}, null_is_missing=False)
        high = 200

- id: pointblank-answers-outside-the-codebook
  environment: pointblank
  api: pointblank.Validate.col_missing_only_coded
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    `codebook` lists the real answers that each question of `answers` allows. A cell may also hold an absence that
    `codes` accounts for. Check each question with the step that Pointblank has for catching undocumented sentinel
    values, and store in `result` a dict from every question of `codebook` to its number of cells that are neither.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    answers = pd.DataFrame({"smokes": [0, 1, -8, 2, -1], "region": [10, 20, 15, None, -9]})
    codebook = {"region": [10, 20, 30], "smokes": [0, 1]}
  reference: |
    plan = pb.Validate(answers)
    for question, choices in codebook.items():
        plan = plan.col_missing_only_coded(question, missing=codes, allowed=choices)
    result = dict(zip(codebook, plan.interrogate().n_failed().values()))
  observe: result
  scenarios:
    - given: |
        codebook = {"smokes": [-1, 0, 1, 2]}
    - given: |
        codes = pb.MissingSpec({-1: "lost"}, null_is_missing=False)

- id: pointblank-skip-pattern-holds
  environment: pointblank
  api: pointblank.Validate.col_missing_consistent
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    The questions in `block` are asked together or not at all. Store in `checked` an interrogated validation of `forms`
    with the one step that Pointblank has for that: a row fails if some of those columns, but not all, hold a code that
    `codes` explains as `why`.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    forms = pd.DataFrame({
        "employer": [12, -9, -9, -8, 7], "salary": [50, -9, 44, -6, -8], "tenure": [3, -9, -9, -8, -9],
    })
    block, why = ["employer", "salary", "tenure"], "skipped"
  reference: |
    checked = pb.Validate(forms).col_missing_consistent(block, missing=codes, when_reason=why).interrogate()
  observe: |
    (checked.n_passed(), checked.n_failed())
  scenarios:
    - given: why = "refused"
    - given: block = ["employer", "salary"]
    - given: why = "unsure"

- id: pointblank-broken-routing-by-section
  environment: pointblank
  api: pointblank.Validate.col_missing_consistent
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    `sections` names groups of questions in `forms`. A row breaks a section if some of its columns, but not all, hold a
    code that `codes` explains as "skipped". Check each section with the one step that Pointblank has for that. Store in
    `result` a list of `(section, number of rows that break it)` tuples, with the most broken first and ties by name.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    forms = pd.DataFrame({
        "employer": [12, -9, -9, -8, 7], "salary": [50, -9, 44, -6, -8], "tenure": [3, -9, -9, -8, -9],
    })
    sections = {"pay": ["employer", "salary"], "job": ["employer", "tenure"], "rest": ["salary", "tenure"]}
  reference: |
    plan = pb.Validate(forms)
    for columns in sections.values():
        plan = plan.col_missing_consistent(columns, missing=codes, when_reason="skipped")
    counts = dict(zip(sections, plan.interrogate().n_failed().values()))
    result = [(name, counts[name]) for name in sorted(counts, key=lambda name: (-counts[name], name))]
  observe: result
  scenarios:
    - given: forms = forms.head(2)
    - given: forms = forms.tail(2)

- id: pointblank-orphaned-order-lines
  environment: pointblank
  api: pointblank.Validate.col_vals_in_table
  difficulty: easy
  release: "0.27.0"
  release_date: 2026-08-13
  description: >-
    Store in `checked` an interrogated validation of `orders` with one step, Pointblank's own for foreign keys: each
    `sku` is a `code` of `stock`. A null passes.
  context: |
    import pandas as pd
    import pointblank as pb
    stock = pd.DataFrame({"depot": ["N", "N", "S"], "code": ["p1", "p2", "p3"]})
    orders = pd.DataFrame({"site": ["N", "S", "S", "N", "N"], "sku": ["p1", "p1", "p3", None, "p9"]})
  reference: |
    plan = pb.Validate(orders).col_vals_in_table("sku", ref_table=stock, ref_column="code", na_pass=True)
    checked = plan.interrogate()
  observe: |
    (checked.n_passed(), checked.n_failed())
  scenarios:
    - given: stock = stock.tail(2)
    - given: orders = orders.head(4)

- id: pointblank-orders-that-no-depot-can-fill
  environment: pointblank
  api: pointblank.Validate.col_vals_in_table
  difficulty: medium
  release: "0.27.0"
  release_date: 2026-08-13
  description: >-
    An order can be filled if its `site` and `sku` together are the `depot` and `code` of a row of `stock`. Orders with
    no `sku` are drafts, and are left out altogether. Check the others with Pointblank's own step for foreign keys.
    Store in `result` a tuple of the numbers of those that can and can't be filled.
  context: |
    import pandas as pd
    import pointblank as pb
    stock = pd.DataFrame({"depot": ["N", "N", "S"], "code": ["p1", "p2", "p3"]})
    orders = pd.DataFrame({"site": ["N", "S", "S", "N", "N"], "sku": ["p1", "p1", "p3", None, "p9"]})
  reference: |
    plan = pb.Validate(orders[orders["sku"].notna()])
    checked = plan.col_vals_in_table(["site", "sku"], ref_table=stock, ref_column=["depot", "code"]).interrogate()
    result = checked.n_passed()[1], checked.n_failed()[1]
  observe: result
  scenarios:
    - given: stock = stock.head(1)
    - given: |
        stock = pd.DataFrame({"depot": ["S", "S", "N", "N"], "code": ["p1", "p3", "p1", "p9"]})

- id: pointblank-shop-totals-match-the-ledger
  environment: pointblank
  api: pointblank.Validate.tbl_reconcile
  difficulty: easy
  release: "1.1.1"
  release_date: 2026-10-15
  description: >-
    Store in `checked` an interrogated validation of `loaded` with one step, Pointblank's own for comparing two tables'
    aggregates. Each shop is a test unit, which passes if it is in both `loaded` and `ledger`, and its two sums of
    `amount` differ by at most `slack`.
  context: |
    import pandas as pd
    import pointblank as pb
    ledger = pd.DataFrame({"shop": ["a", "a", "b", "c", "d"], "amount": [10.0, 5.0, 200.0, 7.0, 1.0]})
    loaded = pd.DataFrame({"shop": ["a", "b", "b", "c"], "amount": [15.0, 100.0, 101.0, 7.5]})
    slack = 0.5
  reference: |
    plan = pb.Validate(loaded).tbl_reconcile(ledger, keys="shop", measures="amount", tolerance=slack)
    checked = plan.interrogate()
  observe: |
    (checked.n_passed(), checked.n_failed())
  scenarios:
    - given: slack = 0.0
    - given: slack, ledger = 2.0, ledger.head(3)

- id: pointblank-migration-keeps-totals-and-peaks
  environment: pointblank
  api: pointblank.Validate.tbl_reconcile
  difficulty: medium
  release: "1.1.1"
  release_date: 2026-10-15
  description: >-
    `ledger` was migrated to `loaded`, where `store` became `shop` and `gross` became `amount`. A shop is sound if it is
    in both, and both its sum and its largest amount are off by at most the fraction `drift` of the ledger's figure.
    Check this with one step, Pointblank's own for comparing two tables' aggregates. Store in `result` a tuple of the
    numbers of sound and unsound shops.
  context: |
    import pandas as pd
    import pointblank as pb
    ledger = pd.DataFrame({"store": ["a", "a", "b", "c", "d"], "gross": [10.0, 5.0, 200.0, 8.0, 1.0]})
    loaded = pd.DataFrame({"shop": ["a", "b", "c"], "amount": [15.0, 201.0, 8.5]})
    drift = 0.01
  reference: |
    checked = pb.Validate(loaded).tbl_reconcile(
        ledger,
        keys="store",
        measures="gross",
        agg={"gross": ["sum", "max"]},
        tolerance={"rtol": drift},
        column_map={"store": "shop", "gross": "amount"},
    ).interrogate()
    result = checked.n_passed()[1], checked.n_failed()[1]
  observe: result
  scenarios:
    - given: drift = 0.0625
    - given: drift = 0.0
    - given: |
        loaded = pd.DataFrame({"shop": ["a", "a", "e"], "amount": [10.0, 1.0, 3.0]})

- id: pointblank-quality-by-aspect
  environment: pointblank
  api: pointblank.Validate.get_dimension_scores
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    Pointblank sorts steps into aspects of data quality, such as completeness and validity. Store in `result` its dict
    from each aspect that `checked` covers to the percentage of test units that passed.
  context: |
    import pandas as pd
    import pointblank as pb
    def audit(ids, prices):
        plan = pb.Validate(pd.DataFrame({"id": ids, "price": prices}))
        return plan.col_vals_not_null("price").col_vals_gt("price", 0, na_pass=True).rows_distinct(["id"]).interrogate()
    checked = audit([1, 2, 2, 4], [5, None, -1, 8])
  reference: |
    result = checked.get_dimension_scores()
  observe: result
  scenarios:
    - given: checked = audit([1, 2, 3], [None, None, 0])

- id: pointblank-aspects-that-got-worse
  environment: pointblank
  api: pointblank.Validate.get_dimension_scores
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    Pointblank sorts steps into aspects of data quality, such as completeness and validity, and gives each a percentage.
    Take those of `before` and `after`, which have the same steps. Store in `result` the sorted list of the aspects that
    fell by more than `points` percentage points.
  context: |
    import pandas as pd
    import pointblank as pb
    def audit(ids, prices):
        plan = pb.Validate(pd.DataFrame({"id": ids, "price": prices}))
        return plan.col_vals_not_null("price").col_vals_gt("price", 0, na_pass=True).rows_distinct(["id"]).interrogate()
    before = audit([1, 2, 3, 4], [5, 6, -1, 8])
    after = audit([1, 1, 3, 4], [5, None, 2, 8])
    points = 25
  reference: |
    old, new = before.get_dimension_scores(), after.get_dimension_scores()
    result = sorted(aspect for aspect in old if old[aspect] - new[aspect] > points)
  observe: result
  scenarios:
    - given: points = 0
    - given: after, points = audit([1, 1, 1, 1], [None, -1, -2, -3]), 10

- id: pointblank-reuse-checks-on-other-names
  environment: pointblank
  api: pointblank.Validate.add_steps
  difficulty: easy
  release: "1.0.0"
  release_date: 2026-10-06
  description: >-
    Store in `checked` an interrogated validation of `refunds` with all the checks of `template`, taken over with the
    method that Pointblank has for reusing another plan. `names` says what each of the template's columns is called in
    `refunds`.
  context: |
    import pandas as pd
    import pointblank as pb
    template = (
        pb.Validate(pd.DataFrame({"key": ["A1"], "total": [1]}))
        .col_vals_not_null("key").col_vals_lt("total", 4).col_vals_gt("total", 0)
    )
    refunds = pd.DataFrame({"ref": ["B7", "c2", None], "due": [4, 0, -2], "paid": [1, 1, 0]})
    names = {"key": "ref", "total": "due"}
  reference: |
    checked = pb.Validate(refunds).add_steps(template, columns_map=names).interrogate()
  observe: |
    [(step.assertion_type, step.column, step.n_failed) for step in checked.validation_info]
  scenarios:
    - given: names["total"] = "paid"
    - given: template = template.col_vals_ne("total", 0)

- id: pointblank-house-rules-with-waivers
  environment: pointblank
  api: pointblank.Validate.add_steps
  difficulty: medium
  release: "1.0.0"
  release_date: 2026-10-06
  description: >-
    Define `failures(table, waived)`. It validates `table` with the checks of `template`, taken over with the method
    that Pointblank has for reusing another plan, except for those whose method is named in the list `waived`. A last
    step of its own requires the values of `key` to be distinct. Return the list of each step's number of failing units,
    in order.
  context: |
    import pandas as pd
    import pointblank as pb
    template = (
        pb.Validate(pd.DataFrame({"key": ["A1"], "total": [1]}))
        .col_vals_not_null("key").col_vals_lt("total", 4).col_vals_gt("total", 0)
    )
    batch = pd.DataFrame({"key": ["B7", "c2", "c2", "d1"], "total": [4, 0, 2, 9]})
  reference: |
    def failures(table, waived):
        plan = pb.Validate(table).add_steps(template, exclude=waived).rows_distinct(["key"])
        return list(plan.interrogate().n_failed().values())
  observe: failures(batch, ["col_vals_lt"])
  scenarios:
    - observe: failures(batch, [])
    - observe: failures(batch.head(2), ["col_vals_gt", "col_vals_not_null"])

- id: pointblank-gate-on-batch-size
  environment: pointblank
  api: pointblank.has_rows
  difficulty: easy
  release: "0.21.0"
  release_date: 2026-02-19
  description: >-
    Store in `gate` Pointblank's ready-made condition for a step's `active` option that lets the step run only on tables
    of `fewest` to `most` rows, inclusive.
  context: |
    import pandas as pd
    import pointblank as pb
    batch = pd.DataFrame({"price": [4, -1, 7, 0]})
    fewest, most = 2, 3
  reference: |
    gate = pb.has_rows(min=fewest, max=most)
  observe: |
    [gate(batch.head(size)) for size in range(5)]
  scenarios:
    - given: fewest, most = 0, 1
    - given: fewest = most = 4

- id: pointblank-checks-that-depend-on-batch-size
  environment: pointblank
  api: pointblank.has_rows
  difficulty: medium
  release: "0.21.0"
  release_date: 2026-02-19
  description: >-
    Define `plan_for(table, most, enough)`, which returns an interrogated validation with two steps. The first requires
    `price` to be above 0, and runs only if the table has at most `most` rows. The second requires distinct rows, and
    runs only if the table has at least `enough` of them. Switch both with Pointblank's ready-made condition on a
    table's size, so that a skipped step stays in the plan.
  context: |
    import pandas as pd
    import pointblank as pb
    batch = pd.DataFrame({"price": [4, -1, 7, 0]})
  reference: |
    def plan_for(table, most, enough):
        plan = pb.Validate(table).col_vals_gt("price", 0, active=pb.has_rows(max=most))
        return plan.rows_distinct(active=pb.has_rows(min=enough)).interrogate()
  observe: plan_for(batch, 4, 5).n_failed()
  scenarios:
    - observe: plan_for(batch, 3, 4).n_failed()
    - given: |
        batch = pd.DataFrame({"price": [1, 1, 2]})
      observe: plan_for(batch, 9, 2).n_failed()

- id: pointblank-declare-survey-sentinels
  environment: pointblank
  api: pointblank.MissingSpec
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    `meanings` maps a survey's sentinel values to why the answer is absent. Store in `declared` the object with which
    Pointblank describes such coded absences. A true null counts as absent too, and is explained by the label `blank`.
  context: |
    import pandas as pd
    import pointblank as pb
    meanings, blank = {-9: "skipped", -8: "refused"}, "not_entered"
  reference: |
    declared = pb.MissingSpec(reasons=meanings, null_reason=blank)
  observe: |
    [declared.reason_for(value) for value in (-9, -8, 0, None)]
  scenarios:
    - given: |
        meanings = {0: "no_reading"}
    - given: blank = "lost"

- id: pointblank-range-check-that-spares-sentinels
  environment: pointblank
  api: pointblank.MissingSpec
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    `meanings` maps the sentinel values in `readings` to why the value is absent. Describe them with Pointblank's object
    for coded absences, in which a true null doesn't count as one. Give it to a step that requires `pulse` to be from 30
    to 220, inclusive, so that sentinels pass and nulls fail. Store in `result` the number of failing rows.
  context: |
    import pandas as pd
    import pointblank as pb
    readings = pd.DataFrame({"pulse": [72, -1, 999, None, 29, 30, 220, 221]})
    meanings = {-1: "not_worn", 999: "sensor_fault"}
  reference: |
    declared = pb.MissingSpec(reasons=meanings, null_is_missing=False)
    checked = pb.Validate(readings).col_vals_between("pulse", 30, 220, missing=declared).interrogate()
    result = checked.n_failed()[1]
  observe: result
  scenarios:
    - given: |
        meanings = {0: "off"}
    - given: |
        readings = pd.DataFrame({"pulse": [None, None, 999, 60]})

- id: pointblank-sentinels-of-one-group
  environment: pointblank
  api: pointblank.MissingSpec.values_for_category
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    Ask `codes` for the sentinels whose reasons belong to the group named `group`, with its method for that. Store the
    list in `result`, in the order in which they were declared.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    group = "nonresponse"
  reference: |
    result = codes.values_for_category(group)
  observe: result
  scenarios:
    - given: group = "design"

- id: pointblank-blank-out-one-group-of-sentinels
  environment: pointblank
  api: pointblank.MissingSpec.values_for_category
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    Ask `codes` for the sentinels whose reasons belong to each group named in `groups`, with its method for that. Store
    in `result` a dict from each of those groups to the list of the positions in `answers` that hold one of its
    sentinels, in rising order.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    answers, groups = [3, -8, -9, 0, -6, -7], ["design", "nonresponse"]
  reference: |
    result = {}
    for group in groups:
        sentinels = codes.values_for_category(group)
        result[group] = [position for position, answer in enumerate(answers) if answer in sentinels]
  observe: result
  scenarios:
    - given: answers = [-9, None, -9]
    - given: groups = ["nonresponse"]

- id: pointblank-clinical-absence-codes
  environment: pointblank
  api: pointblank.MissingSpec.from_cdisc_null_flavors
  also: [pointblank.MissingSpec.from_cdisc]
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    Clinical exports mark absent values with the standard HL7 codes, such as "NASK" and "UNK". Store in `declared`
    Pointblank's ready-made description of those codes, in which a true null is explained by the label `blank`.
  context: |
    import pandas as pd
    import pointblank as pb
    blank = "not_entered"
  reference: |
    declared = pb.MissingSpec.from_cdisc_null_flavors(null_reason=blank)
  observe: |
    [declared.reason_for(value) for value in ("NASK", "UNK", "high", None)]
  scenarios:
    - given: blank = "lost"

- id: pointblank-tally-why-results-are-absent
  environment: pointblank
  api: pointblank.MissingSpec.from_cdisc_null_flavors
  also: [pointblank.MissingSpec.from_cdisc]
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    `cells` come from a clinical export, which marks absent values with the standard HL7 codes, such as "NASK" and
    "UNK". Take Pointblank's ready-made description of those codes, and store in `result` a dict from each of its reason
    labels that occurs to the number of cells with it. Real values aren't counted, and neither is None.
  context: |
    import pandas as pd
    import pointblank as pb
    cells = ["4.2", "NASK", "UNK", None, "NASK", "high"]
  reference: |
    declared = pb.MissingSpec.from_cdisc_null_flavors(null_is_missing=False)
    reasons = map(declared.reason_for, cells)
    labels = [label for label in reasons if label]
    result = {label: labels.count(label) for label in labels}
  observe: result
  scenarios:
    - given: cells = ["NI", "", "NA", "ASKU", None, "NI"]
    - given: cells = []
  equivalent_mutants:
    - mutant: "for label in reasons if label -> for label in reasons if label is not None"
      reason: No label is empty.

- id: pointblank-checks-from-a-json-schema
  environment: pointblank
  api: pointblank.import_contract
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    `rules` is a JSON Schema for one row of `people`. Let Pointblank translate it into steps, and store in `checked` the
    interrogated validation of `people`.
  context: |
    import pandas as pd
    import pointblank as pb
    people = pd.DataFrame({"age": [34, -2, 130, 51], "plan": ["free", "pro", "gold", "pro"]})
    rules = {
        "type": "object",
        "properties": {"age": {"minimum": 0, "maximum": 120}, "plan": {"enum": ["free", "pro"]}},
    }
  reference: |
    checked = pb.import_contract(rules, format="json_schema").to_validate(people).interrogate()
  observe: checked.n_failed()
  scenarios:
    - given: |
        rules["properties"]["age"] = {"minimum": 60}
    - given: people = people.head(2)
  equivalent_mutants:
    - mutant: "drop format='json_schema' in import_contract"
      reason: The library recognises the format by itself.

- id: pointblank-deliveries-that-meet-the-schema
  environment: pointblank
  api: pointblank.import_contract
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    `rules` is a JSON Schema for one row of a delivery. Let Pointblank translate it into steps, and validate each table
    of `deliveries`. Store in `result` the sorted list of the names of those in which nothing fails.
  context: |
    import pandas as pd
    import pointblank as pb
    people = pd.DataFrame({"age": [34, -2, 130, 51], "plan": ["free", "pro", "gold", "pro"]})
    rules = {
        "type": "object",
        "properties": {"age": {"minimum": 0, "maximum": 120}, "plan": {"enum": ["free", "pro"]}},
    }
    deliveries = {"west": people.head(1), "north": people, "east": people.tail(1)}
  reference: |
    imported = pb.import_contract(rules, format="json_schema")
    passed = {name: imported.to_validate(table).interrogate().all_passed() for name, table in deliveries.items()}
    result = sorted(name for name in passed if passed[name])
  observe: result
  scenarios:
    - given: |
        rules["properties"]["age"] = {"minimum": 40}
    - given: |
        rules["properties"] = {"age": {"maximum": 130}}
  equivalent_mutants:
    - mutant: "drop format='json_schema' in import_contract"
      reason: The library recognises the format by itself.

- id: pointblank-guard-both-ends-of-a-job
  environment: pointblank
  api: pointblank.Pipeline
  difficulty: easy
  release: "0.25.0"
  release_date: 2026-06-12
  description: >-
    With the class that Pointblank has for binding a job's two contracts, check `payments` against `inbound`, apply
    `convert`, and check its output against `outbound`. All three happen even if the input breaks its contract. Store
    the object that reports on the run in `outcome`.
  context: |
    import pandas as pd
    import pointblank as pb
    inbound = pb.Contract(name="raw", direction="source", steps=[pb.Step("col_vals_not_null", columns="cents")])
    outbound = pb.Contract(name="clean", direction="target", steps=[pb.Step("col_vals_gt", columns="euros", value=0)])
    def convert(table):
        return pd.DataFrame({"euros": table["cents"].dropna() / 100})
    payments = pd.DataFrame({"cents": [250, None, 99]})
  reference: |
    outcome = pb.Pipeline(source=inbound, target=outbound, short_circuit=False).run(payments, convert)
  observe: |
    (outcome.source_passed, outcome.target_passed, outcome.transform_output["euros"].to_list())
  scenarios:
    - given: |
        payments = pd.DataFrame({"cents": [0, 5]})

- id: pointblank-publish-or-name-the-broken-end
  environment: pointblank
  api: pointblank.Pipeline
  difficulty: medium
  release: "0.25.0"
  release_date: 2026-06-12
  description: >-
    Define `publish(table)` with the class that Pointblank has for binding a job's two contracts. It checks the table
    against `inbound`, applies `convert`, and checks the output against `outbound`. Return "bad input" if the first
    check fails, "bad output" if the second does, and otherwise the list of the output's `euros`.
  context: |
    import pandas as pd
    import pointblank as pb
    inbound = pb.Contract(name="raw", direction="source", steps=[pb.Step("col_vals_not_null", columns="cents")])
    outbound = pb.Contract(name="clean", direction="target", steps=[pb.Step("col_vals_gt", columns="euros", value=0)])
    def convert(table):
        return pd.DataFrame({"euros": table["cents"].dropna() / 100})
  reference: |
    def publish(table):
        outcome = pb.Pipeline(source=inbound, target=outbound).run(table, convert)
        if not outcome.source_passed:
            return "bad input"
        return outcome.transform_output["euros"].to_list() if outcome.target_passed else "bad output"
  observe: |
    publish(pd.DataFrame({"cents": [250, 99]}))
  scenarios:
    - observe: |
        [publish(pd.DataFrame({"cents": cents})) for cents in ([None, -5], [0, 5], [7])]

- id: pointblank-columns-with-a-new-type
  environment: pointblank
  api: pointblank.DataScan.compare
  difficulty: easy
  release: "0.27.0"
  release_date: 2026-08-13
  description: >-
    `monday` and `friday` are profiles of one table. Let Pointblank work out how the later differs from the earlier, and
    store in `result` its list of the names of the columns whose data type is no longer the same.
  context: |
    import pandas as pd
    import pointblank as pb
    monday = pb.DataScan(pd.DataFrame({"id": [1, 2], "zip": [10115, 20095], "fax": ["a", "b"]}))
    friday = pb.DataScan(pd.DataFrame({"id": [1, 2], "zip": ["10115", "20095"], "mail": ["c", "d"]}))
  reference: |
    result = friday.compare(monday).columns_type_changed
  observe: result
  scenarios:
    - given: |
        friday = pb.DataScan(pd.DataFrame({"id": [1.5, 2.0], "zip": [1, 2]}))

- id: pointblank-breaking-changes-of-a-feed
  environment: pointblank
  api: pointblank.DataScan.compare
  difficulty: medium
  release: "0.27.0"
  release_date: 2026-08-13
  description: >-
    `monday` and `friday` are profiles of one table. Let Pointblank work out how the later differs from the earlier.
    Store in `result` a dict from each column in `needed` that has gone to "gone", and from each whose data type is
    another to "retyped". Leave out the others.
  context: |
    import pandas as pd
    import pointblank as pb
    monday = pb.DataScan(pd.DataFrame({"id": [1, 2], "zip": [10115, 20095], "fax": ["a", "b"]}))
    friday = pb.DataScan(pd.DataFrame({"id": [1, 2], "zip": ["10115", "20095"], "mail": ["c", "d"]}))
    needed = ["id", "zip", "fax"]
  reference: |
    changes = friday.compare(monday)
    problems = dict.fromkeys(changes.columns_removed, "gone") | dict.fromkeys(changes.columns_type_changed, "retyped")
    result = {column: problem for column, problem in problems.items() if column in needed}
  observe: result
  scenarios:
    - given: needed = ["id", "fax"]
    - given: monday, friday, needed = friday, monday, ["mail", "id"]

- id: pointblank-step-results-for-the-log
  environment: pointblank
  api: pointblank.Validate.get_dataframe_report
  difficulty: easy
  release: "0.24.0"
  release_date: 2026-04-22
  description: >-
    Store in `result` the pandas table that Pointblank itself makes of the outcome of `checked` for logging, with one
    row for each step.
  context: |
    import pandas as pd
    import pointblank as pb
    def audit(prices, counts):
        plan = pb.Validate(pd.DataFrame({"price": prices, "count": counts}))
        return plan.col_vals_gt(["price", "count"], 0).col_vals_lt("price", 100).interrogate()
    checked = audit([5, 0, 250, 8], [1, 0, 0, -2])
  reference: |
    result = checked.get_dataframe_report(tbl_type="pandas")
  observe: result[["step_number", "columns", "units", "failed_n"]].values.tolist()
  scenarios:
    - given: checked = audit([100], [3])

- id: pointblank-steps-over-the-error-budget
  environment: pointblank
  api: pointblank.Validate.get_dataframe_report
  difficulty: medium
  release: "0.24.0"
  release_date: 2026-04-22
  description: >-
    Take the pandas table that Pointblank itself makes of the outcome of `checked` for logging, with one row for each
    step. Store in `result` a list of `(method name, column name, number of failing units)` tuples for the steps in
    which more than the fraction `budget` of the units failed, in the plan's order.
  context: |
    import pandas as pd
    import pointblank as pb
    def audit(prices, counts):
        plan = pb.Validate(pd.DataFrame({"price": prices, "count": counts}))
        return plan.col_vals_gt(["price", "count"], 0).col_vals_lt("price", 100).interrogate()
    checked = audit([5, 0, 250, 8], [1, 0, 0, -2])
    budget = 0.25
  reference: |
    report = checked.get_dataframe_report(tbl_type="pandas")
    over = report[report["failed_pct"] > budget]
    result = list(zip(over["step_description"], over["columns"], over["failed_n"]))
  observe: result
  scenarios:
    - given: budget = 0.0
    - given: checked = audit([100, 1], [3, 1])

- id: pointblank-every-absence-has-a-reason
  environment: pointblank
  api: pointblank.Validate.col_missing_coded
  difficulty: easy
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    The study's protocol wants every absence in `column` to carry one of the sentinels of `codes`, so a bare null is an
    error. Store in `checked` an interrogated validation of `visits` with the one step that Pointblank has for that
    rule, which takes `codes`.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    visits = pd.DataFrame({"weight": [70, None, -8, None], "height": [-9, 180, 165, 0], "pulse": [None, 60, -7, 71]})
    column = "weight"
  reference: |
    checked = pb.Validate(visits).col_missing_coded(column, missing=codes).interrogate()
  observe: |
    (checked.n_passed(), checked.n_failed())
  scenarios:
    - given: column = "height"
    - given: column = "pulse"

- id: pointblank-fields-with-unexplained-gaps
  environment: pointblank
  api: pointblank.Validate.col_missing_coded
  difficulty: medium
  release: "0.26.0"
  release_date: 2026-07-27
  description: >-
    The study's protocol wants every absence to carry one of the sentinels of `codes`, so a bare null is an error. Check
    each column of `visits` with the step that Pointblank has for that rule, which takes `codes`. Store in `result` a
    dict from each column with more than `allowed` errors to their number.
  context: |
    import pandas as pd
    import pointblank as pb
    codes = pb.MissingSpec(
        reasons={-9: "skipped", -8: "refused", -7: "unsure", -6: "refused"},
        categories={"nonresponse": ["refused", "unsure"], "design": ["skipped"]},
    )
    visits = pd.DataFrame({"weight": [70, None, -8, None], "height": [-9, 180, 165, 0], "pulse": [None, 60, -7, 71]})
    allowed = 0
  reference: |
    checked = pb.Validate(visits).col_missing_coded(list(visits), missing=codes).interrogate()
    counts = dict(zip(visits.columns, checked.n_failed().values()))
    result = {column: count for column, count in counts.items() if count > allowed}
  observe: result
  scenarios:
    - given: allowed = 1
    - given: visits = visits.head(1)
