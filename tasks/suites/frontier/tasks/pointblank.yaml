# Model-written tasks on pointblank.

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
