# Model-written examples and prose for the suite's sqlglot APIs.

- api: sqlglot.optimizer.pushdown_projections.projection_reachability
  mechanism: >-
    The result's `scopes` lists the query's scopes, inner ones first. `live[scope]` is a bitset of the outermost outputs
    that need that scope, and `selections[scope]` has such a bitset for each of `scope.expression.selects`, in order.
    Zero means that nothing needs it. A scope of a CTE has `is_cte` set, and the CTE's name is
    `scope.expression.parent.alias`.

- api: sqlglot.transforms.eliminate_window_clause
  mechanism: >-
    The callback gets two `exp.Window` nodes: the OVER clause, whose `this` is the function that it belongs to, and the
    named definition, with what it inherits filled in. A window's frame is `args.get("spec")`. The SELECT is changed in
    place and returned. A definition that some use still names stays in the WINDOW clause.

- api: sqlglot.dialects.dialect.Dialect.column_alias_precedence
  mechanism: >-
    `clause` is the clause's node, such as an `exp.Having` or `exp.Order`. `expression` is optional: one term of that
    clause, without its `exp.Ordered` wrapper. The result is a member of the enum
    `sqlglot.dialects.dialect.AliasPrecedence`: `ALIAS` when the SELECT list's name wins, or `SOURCE`, `GROUPED_SOURCE`
    or `MERGED_SOURCE` when the input's can.

- api: sqlglot.dialects.dialect.Dialect.pseudocolumn_in_scope
  mechanism: >-
    `name` is the upper-case name as the dialect's `PSEUDOCOLUMNS` lists it, `column` the `exp.Column` that uses it, and
    `query` the SELECT that it is in. The method doesn't check that the name is listed: the caller does that first.

- api: sqlglot.dialects.dialect.Dialect.integer_type_for_value
  mechanism: >-
    Call it on a dialect instance with a Python number, negative ones included. The result is an `exp.DType` member.

- api: sqlglot.dialects.dialect.is_wall_clock_at_time_zone
  mechanism: >-
    Pass the `exp.AtTimeZone` node while it is still in its tree, since its parent is looked at. True means that the
    node keeps its meaning on an engine that returns the local reading. False means that it doesn't.

- api: sqlglot.expressions.builders.unwrap_text_casts
  mechanism: >-
    It removes any number of layers from the outside, stops at the first node of another kind, and returns that node of
    the same tree, not a copy.

- api: sqlglot.transforms.unnest_with_offset
  mechanism: >-
    It takes a BigQuery-style `UNNEST(...) AS x WITH OFFSET` node, and returns a new derived table that subtracts 1 from
    the ordinality, or None if the node isn't of that form. The caller puts it in the tree. `input_columns` is the pair
    of inner names for the element and its one-based position. `require_alias=True` names the derived table after the
    element when it has no name of its own.

- api: sqlglot.typing.coerce_element_types
  mechanism: >-
    It is a plain function: its first argument is a `TypeAnnotator`, and the other two are the types. The result is an
    `exp.DataType` or a bare `exp.DType` member, so pass it through `exp.DataType.build` before use.
