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
