# Model-written examples and prose for the pointblank APIs of the suite.

- api: pointblank.Validate.tbl_reconcile
  mechanism: >-
    Where `column_map` renames columns, `keys`, `measures` and `agg` go by the comparison table's names.
    `tolerance={"rtol": 0.1}` allows a tenth of the comparison table's figure.

- api: pointblank.MissingSpec
  mechanism: >-
    The checks of values, such as `col_vals_between` and `col_vals_gt`, take it as `missing=`, and then pass whatever it
    declares absent.

- api: pointblank.import_contract
  examples:
    - |
      import pandas as pd
      import pointblank as pb

      imported = pb.import_contract({"type": "object", "properties": {"n": {"minimum": 1}}}, format="json_schema")
      print(imported.to_validate(pd.DataFrame({"n": [0, 5]})).interrogate().n_failed())

- api: pointblank.Pipeline
  mechanism: >-
    `run(data, transform)` returns an object with `source_passed`, `target_passed` and `passed`, and with the
    transformed table as `transform_output`, which is None if the transform was skipped.

- api: pointblank.DataScan.compare
  mechanism: >-
    The result lists names in `columns_added`, `columns_removed` and `columns_type_changed`. The scan that is passed in
    is the earlier one.

- api: pointblank.Validate.get_dataframe_report
  mechanism: >-
    Among the columns are `step_number`, `step_description`, which holds the name of the step's method, `columns`,
    `units`, `pass_n`, `failed_n`, and `failed_pct`, which is a fraction of 1.
