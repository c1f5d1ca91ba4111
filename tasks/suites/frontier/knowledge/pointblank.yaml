# Model-written examples and prose for the pointblank APIs of the suite.

- api: pointblank.Validate.tbl_reconcile
  mechanism: >-
    Where `column_map` renames columns, `keys`, `measures` and `agg` go by the comparison table's names.
    `tolerance={"rtol": 0.1}` allows a tenth of the comparison table's figure.
