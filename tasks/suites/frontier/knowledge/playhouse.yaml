# Model-written examples and prose for the suite's playhouse APIs.

- api: playhouse.schema_diff.diff_models
  mechanism: >-
    The result has five lists. `create_tables` holds model classes, `add_columns` holds fields, and `drop_columns` holds
    `(table, column)` pairs. `add_indexes` and `drop_indexes` hold records of `table`, `name`, `columns` and `unique`.
    Tables that no model covers are ignored.

- api: playhouse.migrations.Runner
  mechanism: >-
    It applies the numbered migration files in `directory`, and keeps their history in the table `table_name`.
    `up(target=None, fake=False)` applies the pending ones in order, stopping after `target`, and returns the list of
    their names. With `fake=True` they are noted as applied without being run. A name is the file's, without `.py`.
