# Model-written examples and prose for the suite's sqlspec APIs.

- api: sqlspec.adapters.oracledb.build_tns_description
  mechanism: >-
    It takes one mapping. `endpoints` is a list of dicts of `host`, `port` (default 1521) and `protocol` (`tcp`, the
    default, or `tcps`), and `service_name` is required. Optional keys are `load_balance` and `failover` (both True by
    default), `retry_count`, `retry_delay`, `transport_connect_timeout`, `sdu` and `server`. No endpoints, or a bad host
    or port, raise `sqlspec.exceptions.ImproperConfigurationError`. Nothing is connected to.

- api: sqlspec.adapters.oracledb.build_duality_etag_update_sql
  mechanism: >-
    The call is `(view_name, id_column="ID", data_column="DATA", *, etag_param="expected_etag")`, and gives the
    statement as a string. It has three named binds: `data` for the new document, `id` for the key, and the one that
    `etag_param` names for the hash last seen. A name that isn't a plain identifier raises
    `sqlspec.exceptions.ImproperConfigurationError`.

- api: sqlspec.adapters.oracledb.core.resolve_dbms_cloud_source_uri
  mechanism: >-
    The call is `(source, *, file_format)`. It maps `s3://`, `gs://` and Azure locations to their HTTP(S) addresses, and
    returns HTTP(S) ones as they are. It gives None for local paths, for other schemes, and for a format other than
    parquet, csv, json, jsonl or ndjson. It only works on the text.

- api: sqlspec.adapters.oracledb.build_dbms_cloud_copy_data_sql
  mechanism: >-
    The call is `(table, *, credential_name, file_uri, file_format, default_schema=None, format_options=None)`, and
    gives the pair of the PL/SQL block and its dict of binds. `default_schema` applies only to a table without one.
    `format_options` is a dict of the loader's own attributes, merged over the defaults. An unsupported format raises
    `sqlspec.exceptions.ImproperConfigurationError`.

- api: sqlspec.builder.build_oracle_hnsw_subquery
  mechanism: >-
    The call is `(table, vector_column="embedding", vector_param=":query_vec", *, ...)`, and gives SQL text. Keywords
    include `select_columns` (default `("id",)`), `metric` (`"COSINE"` by default, or such as `"EUCLIDEAN"`),
    `top_k_param` (`":top_k"`), `where_clause` (a condition without the word WHERE), `approximate` (True; False gives an
    exact search), `target_accuracy` (1 to 100), `rank_alias` and `distance_alias`.

- api: sqlspec.builder.build_oracle_display_cursor
  mechanism: >-
    The call is `(sql_id=None, cursor_child_no=None, format="TYPICAL")`, and gives SQL text. None stands for the
    session's last statement, or for any child. A quote in the id or the format raises
    `sqlspec.exceptions.SQLBuilderError`.

- api: sqlspec.core.sqlcommenter.split_sqlcomment
  mechanism: >-
    It returns `(statement, block)`. The block is the whole leading or trailing `/* key='value' */`, or an empty string
    if there is none. Other comments and a final semicolon stay in the statement.

- api: sqlspec.config.SyncDatabaseConfig.derive_pool
  mechanism: >-
    Despite its name it returns a new configuration of the same class, and opens nothing. All arguments are keywords.
    `connection_config_overrides` and `driver_features_overrides` are merged over the original's settings, and
    `bind_key` replaces its key. The original is unchanged.

- api: sqlspec.core.sqlcommenter.format_wire_sqlcomment
  mechanism: >-
    The call is `(sql, config=None, *, attributes=None, enable_traceparent=False, enable_context=False,
    enable_correlation_id=False)`, and gives the text with any earlier attribution block replaced. With a
    `StatementConfig` as `config`, that decides everything, and the text is returned unchanged if its commenter is off.
    Without one, `attributes` are the fixed tags, and `enable_context=True` adds those of the current
    `SQLCommenterContext`, over which the fixed ones win.
