# Model-written tasks on sqlglot.

- id: sqlglot-nullable-outputs
  environment: sqlglot
  api: sqlglot.optimizer.Scope.is_null_extended
  difficulty: medium
  release: "30.40.0"
  release_date: 2026-12-10
  description: >-
    Define `optional(sql, required)` for a generator of row types. The query selects only columns written as
    `source.column`, perhaps with an alias, and `required` is the set of those spellings that are declared NOT NULL.
    Return the list of the output names, in order, that can be NULL: the column isn't required, or the query's scope
    says that an outer join can fill its source with NULLs.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.scope import build_scope

    sql = "SELECT o.id, o.note, r.id AS refund FROM orders o LEFT JOIN refunds r ON r.order_id = o.id"
    required = {"o.id", "r.id"}
  reference: |
    def optional(sql, required):
        query = sqlglot.parse_one(sql)
        scope = build_scope(query)
        return [
            output.alias_or_name
            for output in query.selects
            if output.unalias().sql() not in required or scope.is_null_extended(output.unalias().table)
        ]
  observe: optional(sql, required)
  scenarios:
    - given: sql = "SELECT r.id AS z, o.id AS a FROM orders o RIGHT JOIN refunds r ON r.order_id = o.id"
    - given: sql = "SELECT r.id, o.id AS a FROM orders o JOIN refunds r ON r.order_id = o.id"

- id: sqlglot-dead-cte-columns
  environment: sqlglot
  api: sqlglot.optimizer.pushdown_projections.projection_reachability
  difficulty: easy
  release: "30.21.0"
  release_date: 2026-09-30
  description: >-
    `query` has one CTE. sqlglot's optimizer has a read-only analysis of which inner columns each final output needs, be
    it for its value or for a filter. Use it to store in `result` the list of the names of the CTE's columns that no
    output needs, in the CTE's order.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.qualify import qualify

    schema = {"sales": dict.fromkeys(["id", "price", "tax", "qty", "note"], "INT"), "t": dict.fromkeys("abcz", "INT")}

    def prepared(sql):
        return qualify(sqlglot.parse_one(sql), schema=schema)

    query = prepared("WITH s AS (SELECT id, price, tax, note FROM sales) SELECT price FROM s WHERE tax > 0")
  reference: |
    from sqlglot.optimizer.pushdown_projections import projection_reachability

    reach = projection_reachability(query)
    [cte] = [scope for scope in reach.scopes if scope.is_cte]
    result = [column.alias_or_name for column, bits in zip(cte.expression.selects, reach.selections[cte]) if not bits]
  observe: result
  scenarios:
    - given: query = prepared("WITH q AS (SELECT z, b, a, c FROM t) SELECT b, c + 1 AS d FROM q")
    - given: query = prepared("WITH q AS (SELECT a, b FROM t) SELECT a FROM q ORDER BY b")

- id: sqlglot-report-impact
  environment: sqlglot
  api: sqlglot.optimizer.pushdown_projections.projection_reachability
  difficulty: hard
  release: "30.21.0"
  release_date: 2026-09-30
  description: >-
    Define `impact(query)` for a qualified query with CTEs. sqlglot's optimizer has a read-only analysis of which inner
    columns each final output needs, be it for its value or for the rows that appear. Use it to return a dict from each
    output's name to the sorted list of the CTE columns that it needs, spelt `cte.column`.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.qualify import qualify

    schema = {"sales": dict.fromkeys(["id", "price", "tax", "qty", "note"], "INT"), "t": dict.fromkeys("abcz", "INT")}

    def prepared(sql):
        return qualify(sqlglot.parse_one(sql), schema=schema)

    query = prepared(
        "WITH s AS (SELECT price, tax, qty, note FROM sales) SELECT price * qty AS total, price FROM s WHERE tax > 0"
    )
  reference: |
    from sqlglot.optimizer.pushdown_projections import projection_reachability

    def impact(query):
        reach = projection_reachability(query)
        return {
            name: sorted(
                f"{scope.expression.parent.alias}.{column.alias_or_name}"
                for scope in reach.scopes
                if scope.is_cte
                for column, bits in zip(scope.expression.selects, reach.selections[scope])
                if bits >> position & 1
            )
            for position, name in enumerate(query.named_selects)
        }
  observe: impact(query)
  scenarios:
    - given: |
        query = prepared("WITH z AS (SELECT a, b FROM t), m AS (SELECT a AS x, b AS y FROM z) SELECT y, 1 AS one, x FROM m")

- id: sqlglot-inferred-keys-lint
  environment: sqlglot
  api: sqlglot.optimizer.helpers.has_implicit_grouping
  difficulty: easy
  release: "30.36.0"
  release_date: 2026-12-01
  description: >-
    Some SELECTs don't list their grouping keys, and leave the engine to infer them from the outputs: `GROUP BY ALL` on
    its own, and Trino's `GROUP BY AUTO`. sqlglot's optimizer has one predicate that covers both. Store in `result` the
    list of its answers for `queries`.
  context: |
    import sqlglot
    from sqlglot import exp

    queries = [
        sqlglot.parse_one("SELECT city, SUM(n) FROM t GROUP BY ALL", read="duckdb"),
        sqlglot.parse_one("SELECT city, SUM(n) FROM t GROUP BY city", read="duckdb"),
    ]
  reference: |
    from sqlglot.optimizer.helpers import has_implicit_grouping

    result = [has_implicit_grouping(query) for query in queries]
  observe: result
  scenarios:
    - given: |
        queries = [sqlglot.parse_one(f"SELECT a, SUM(n) FROM t {tail}", read="trino") for tail in ("", "GROUP BY ALL a", "GROUP BY AUTO")]

- id: sqlglot-fragile-ctes
  environment: sqlglot
  api: sqlglot.optimizer.helpers.has_implicit_grouping
  difficulty: medium
  release: "30.36.0"
  release_date: 2026-12-01
  description: >-
    Dropping an output changes the rows of a SELECT that infers its grouping keys from its outputs, as with a bare
    `GROUP BY ALL` or Trino's `GROUP BY AUTO`. sqlglot's optimizer has one predicate that covers both. Define
    `fragile(sql, dialect)`, which returns the sorted list of the names of the CTEs that hold such a SELECT at any
    depth.
  context: |
    import sqlglot
    from sqlglot import exp

    sql = "WITH z AS (SELECT a, SUM(n) AS n FROM t GROUP BY ALL), b AS (SELECT a FROM z GROUP BY a) SELECT a FROM b"
  reference: |
    from sqlglot.optimizer.helpers import has_implicit_grouping

    def fragile(sql, dialect):
        ctes = sqlglot.parse_one(sql, read=dialect).find_all(exp.CTE)
        return sorted(cte.alias for cte in ctes if any(has_implicit_grouping(select) for select in cte.find_all(exp.Select)))
  observe: fragile(sql, "duckdb")
  scenarios:
    - observe: |
        fragile("WITH z AS (SELECT a FROM t GROUP BY AUTO), m AS (SELECT a FROM (SELECT a FROM t GROUP BY AUTO) s) SELECT 1", "trino")
    - observe: fragile("SELECT `a b` FROM t GROUP BY ALL", "bigquery")

- id: sqlglot-framed-windows
  environment: sqlglot
  api: sqlglot.transforms.eliminate_window_clause
  parameters: [should_inline]
  difficulty: easy
  release: "30.35.0"
  release_date: 2026-11-24
  description: >-
    Our engine mishandles named windows that have a frame (`ROWS` or `RANGE`). With one call of sqlglot's transform for
    the WINDOW clause, write those out where they are used, and leave the others named. Store the SQL text of the new
    `query` in `result`.
  context: |
    import sqlglot
    from sqlglot import exp

    query = sqlglot.parse_one(
        "SELECT SUM(x) OVER a, RANK() OVER b FROM t WINDOW a AS (ORDER BY d ROWS 2 PRECEDING), b AS (ORDER BY x)"
    )
  reference: |
    from sqlglot.transforms import eliminate_window_clause

    result = eliminate_window_clause(query, should_inline=lambda use, named: bool(named.args.get("spec"))).sql()
  observe: result
  scenarios:
    - given: |
        query = sqlglot.parse_one("SELECT MIN(x) OVER p, MAX(x) OVER r FROM t WINDOW p AS (PARTITION BY k), r AS (ORDER BY d RANGE 1 PRECEDING)")

- id: sqlglot-offset-function-windows
  environment: sqlglot
  api: sqlglot.transforms.eliminate_window_clause
  parameters: [should_inline]
  difficulty: medium
  release: "30.35.0"
  release_date: 2026-11-24
  description: >-
    Define `patch(sql)` for an engine on which LAG and LEAD can't refer to a named window. In every SELECT, nested ones
    too, have sqlglot's transform for the WINDOW clause write out the windows of those two functions only, so that other
    functions keep the name. Return the SQL text.
  context: |
    import sqlglot
    from sqlglot import exp

    sql = "SELECT LAG(x) OVER w, SUM(x) OVER w FROM t WINDOW w AS (PARTITION BY k ORDER BY d)"
  reference: |
    from sqlglot.transforms import eliminate_window_clause

    def patch(sql):
        query = sqlglot.parse_one(sql)
        for select in list(query.find_all(exp.Select)):
            eliminate_window_clause(select, should_inline=lambda use, named: isinstance(use.this, (exp.Lag, exp.Lead)))
        return query.sql()
  observe: patch(sql)
  scenarios:
    - given: |
        sql = "SELECT n FROM (SELECT LEAD(x) OVER a AS n, AVG(x) OVER b AS m FROM t WINDOW a AS (ORDER BY d), b AS (ORDER BY x)) AS s"

- id: sqlglot-having-name-clash
  environment: sqlglot
  api: sqlglot.dialects.dialect.Dialect.column_alias_precedence
  difficulty: easy
  release: "30.31.0"
  release_date: 2026-11-10
  description: >-
    In HAVING, a name may mean either a field of the input or an output of the SELECT list, and engines disagree on
    which wins. A `Dialect` instance has a method that gives its rule for a clause, as an enum member. Store in `result`
    a dict from each of `engines` to the `.name` of the member that it gives for `having`.
  context: |
    import sqlglot
    from sqlglot import Dialect, exp

    having = sqlglot.parse_one("SELECT SUM(cost) AS cost FROM bills HAVING cost > 5").args["having"]
    engines = ["mysql", "postgres", "bigquery"]
  reference: |
    result = {engine: Dialect.get_or_raise(engine).column_alias_precedence(having).name for engine in engines}
  observe: result
  scenarios:
    - given: engines = ["duckdb", "sqlite", "trino", "spark"]

- id: sqlglot-sort-key-portability
  environment: sqlglot
  api: sqlglot.dialects.dialect.Dialect.column_alias_precedence
  difficulty: medium
  release: "30.31.0"
  release_date: 2026-11-10
  description: >-
    A name in ORDER BY may mean either a field of the input or an output of the SELECT list. A `Dialect` instance has a
    method that gives its rule for which wins, as an enum member, for a clause and one term of it. Define
    `risky_keys(query, old, new)` for a parsed SELECT and two dialect names. Ask both dialects about each sort term,
    without its direction wrapper. Return, in order, `(term.sql(), old member's name, new member's name)` for the terms
    on which they differ. A query without ORDER BY gives an empty list.
  context: |
    import sqlglot
    from sqlglot import Dialect, exp

    query = sqlglot.parse_one("SELECT -pay AS pay FROM staff ORDER BY pay, pay + 1 DESC")
  reference: |
    def risky_keys(query, old, new):
        order = query.args.get("order")
        if not order:
            return []
        found = []
        for ordered in order.expressions:
            term = ordered.this
            before, after = (Dialect.get_or_raise(name).column_alias_precedence(order, term).name for name in (old, new))
            if before != after:
                found.append((term.sql(), before, after))
        return found
  observe: |
    [risky_keys(query, *pair) for pair in [("postgres", "bigquery"), ("duckdb", "postgres"), ("mysql", "mysql")]]
  scenarios:
    - given: query = sqlglot.parse_one("SELECT a FROM t")
    - given: query = sqlglot.parse_one("SELECT a AS b FROM t ORDER BY ABS(b), (b), b * 2")
  equivalent_mutants:
    - mutant: "if not order -> if order is None"
      reason: "A node is never falsy."

- id: sqlglot-level-built-in
  environment: sqlglot
  api: sqlglot.dialects.dialect.Dialect.pseudocolumn_in_scope
  difficulty: easy
  release: "30.38.0"
  release_date: 2026-12-04
  description: >-
    In Oracle, `LEVEL` is supplied by the engine in some queries, and is an ordinary field in others. The dialect has a
    method that decides this for one use of such a name in a given SELECT. Each of `queries` has a use of `LEVEL` as its
    first projection. Store in `result` the list of the method's verdicts on them.
  context: |
    import sqlglot
    from sqlglot import Dialect, exp

    oracle = Dialect.get_or_raise("oracle")
    texts = ["SELECT level FROM parts CONNECT BY PRIOR id = parent_id", "SELECT level FROM alarms"]
    queries = [oracle.parse(text)[0] for text in texts]
  reference: |
    result = [oracle.pseudocolumn_in_scope("LEVEL", query.selects[0], query) for query in queries]
  observe: result
  scenarios:
    - given: |
        texts = ["SELECT p.level FROM p CONNECT BY PRIOR a = b", 'SELECT "LEVEL" FROM p CONNECT BY PRIOR a = b']
        queries = [oracle.parse(text)[0] for text in texts + ["SELECT LEVEL FROM dual CONNECT BY LEVEL < 4"]]

- id: sqlglot-stored-fields-read
  environment: sqlglot
  api: sqlglot.dialects.dialect.Dialect.pseudocolumn_in_scope
  difficulty: medium
  release: "30.38.0"
  release_date: 2026-12-04
  description: >-
    A dialect's `PSEUDOCOLUMNS` holds the upper-case names that its engine may supply by itself, and the dialect has a
    method that decides whether one use of such a name, in a given SELECT, really is the engine's. Define
    `stored_fields(sql, engine)` for a query and a dialect name. Judge each `exp.Column` against its nearest enclosing
    SELECT, and return the sorted list of the distinct upper-cased names of those that aren't supplied by the engine.
  context: |
    import sqlglot
    from sqlglot import Dialect, exp

    sql = "SELECT level, rownum, title FROM (SELECT id, title FROM parts CONNECT BY PRIOR id = up AND level < 3)"
    engine = "oracle"
  reference: |
    def stored_fields(sql, engine):
        dialect = Dialect.get_or_raise(engine)
        names = set()
        for column in dialect.parse(sql)[0].find_all(exp.Column):
            name = column.name.upper()
            if name not in dialect.PSEUDOCOLUMNS or not dialect.pseudocolumn_in_scope(name, column, column.parent_select):
                names.add(name)
        return sorted(names)
  observe: stored_fields(sql, engine)
  scenarios:
    - given: sql = "SELECT a FROM (SELECT level AS a FROM t CONNECT BY PRIOR b = c)"
    - given: sql = 'SELECT "rowid", object_id FROM t'
    - given: sql, engine = "SELECT level, rownum FROM t", "snowflake"
    - given: sql, engine = "SELECT _table_suffix, z FROM t", "bigquery"

- id: sqlglot-constant-widths
  environment: sqlglot
  api: sqlglot.dialects.dialect.Dialect.integer_type_for_value
  difficulty: easy
  release: "30.36.0"
  release_date: 2026-12-01
  description: >-
    Engines give a whole-number constant a wider or narrower SQL type according to its size. `engine` has a method that
    takes a Python number and gives that `exp.DType` member, with no parsing. Store in `result` the list of the members'
    `.name` for `numbers`.
  context: |
    import sqlglot
    from sqlglot import Dialect, exp

    engine = Dialect.get_or_raise("duckdb")
    numbers = [7, 3_000_000_000, 2**70]
  reference: |
    result = [engine.integer_type_for_value(number).name for number in numbers]
  observe: result
  scenarios:
    - given: engine, numbers = Dialect.get_or_raise("clickhouse"), [200, -200, 70_000]

- id: sqlglot-width-drift
  environment: sqlglot
  api: sqlglot.dialects.dialect.Dialect.integer_type_for_value
  difficulty: medium
  release: "30.36.0"
  release_date: 2026-12-01
  description: >-
    A `Dialect` instance has a method that takes a whole Python number and gives, with no parsing, the `exp.DType`
    member that its engine would give that constant. Define `drift(numbers, old, new)` for two dialect names. Return a
    dict from each `(old member's name, new member's name)` whose two names differ to the ascending list of the distinct
    numbers that have that pair.
  context: |
    import sqlglot
    from sqlglot import Dialect, exp

    numbers = [300, 5, 2**40, 5, 2**65, 1]
  reference: |
    def drift(numbers, old, new):
        groups = {}
        for number in sorted(set(numbers)):
            before, after = (Dialect.get_or_raise(name).integer_type_for_value(number).name for name in (old, new))
            if before != after:
                groups.setdefault((before, after), []).append(number)
        return groups
  observe: drift(numbers, "postgres", "duckdb"), drift(numbers, "duckdb", "clickhouse")
  scenarios:
    - given: numbers = [-2**31, -1, 0, 255, 8, 64, 256]
    - given: numbers = []

- id: sqlglot-presto-shift-portable
  environment: sqlglot
  api: sqlglot.dialects.dialect.is_wall_clock_at_time_zone
  difficulty: easy
  release: "30.41.0"
  release_date: 2026-12-17
  description: >-
    Presto's `exp.AtTimeZone` keeps the instant, whereas most engines turn it into a local reading. sqlglot's shared
    dialect helpers have a predicate that tells whether one such node, where it stands in its tree, means the same
    either way. Store in `result` the list of its verdicts for `nodes`.
  context: |
    import sqlglot
    from sqlglot import exp

    texts = ["SELECT DATE_TRUNC('day', seen AT TIME ZONE 'UTC')", "SELECT seen AT TIME ZONE 'UTC' > due"]
    nodes = [sqlglot.parse_one(text, "presto").find(exp.AtTimeZone) for text in texts]
  reference: |
    from sqlglot.dialects.dialect import is_wall_clock_at_time_zone

    result = [is_wall_clock_at_time_zone(node) for node in nodes]
  observe: result
  scenarios:
    - given: |
        texts = ["CAST(a AS TIMESTAMP) AT TIME ZONE 'UTC'", "(a AT TIME ZONE 'UTC') = b", "CAST(a AT TIME ZONE 'UTC' AS DATE)"]
        nodes = [sqlglot.parse_one(text, "presto").find(exp.AtTimeZone) for text in texts]

- id: sqlglot-trino-exit-review
  environment: sqlglot
  api: sqlglot.dialects.dialect.is_wall_clock_at_time_zone
  difficulty: medium
  release: "30.41.0"
  release_date: 2026-12-17
  description: >-
    We are leaving Trino, whose `exp.AtTimeZone` keeps the instant, for an engine that turns it into a local reading.
    sqlglot's shared dialect helpers have a predicate that tells whether one such node, where it stands in its tree,
    means the same either way. Define `to_review(reports)` for a dict from names to Trino queries. Return a dict from
    each report's name to the sorted distinct region names, such as `"Asia/Tokyo"`, of its nodes whose meaning would
    change. Regions are always string literals. Leave out reports with no such node.
  context: |
    import sqlglot
    from sqlglot import exp

    reports = {
        "late": "SELECT id FROM jobs WHERE done AT TIME ZONE 'Asia/Tokyo' > due",
        "daily": "SELECT DATE_TRUNC('day', done AT TIME ZONE 'UTC') FROM jobs",
    }
  reference: |
    from sqlglot.dialects.dialect import is_wall_clock_at_time_zone

    def to_review(reports):
        found = {}
        for name, sql in reports.items():
            nodes = sqlglot.parse_one(sql, "trino").find_all(exp.AtTimeZone)
            regions = {node.args["zone"].name for node in nodes if not is_wall_clock_at_time_zone(node)}
            if regions:
                found[name] = sorted(regions)
        return found
  observe: to_review(reports)
  scenarios:
    - given: |
        reports = {
            "mixed": "SELECT CAST(a AT TIME ZONE 'EET' AS DATE), CAST(b AS TIMESTAMP) AT TIME ZONE 'UTC' FROM t "
            "WHERE (c AT TIME ZONE 'CET') = d AND e AT TIME ZONE 'UTC' < f AND g AT TIME ZONE 'MET' < h",
            "plain": "SELECT 1",
        }

- id: sqlglot-bare-operands
  environment: sqlglot
  api: sqlglot.expressions.builders.unwrap_text_casts
  difficulty: easy
  release: "30.41.0"
  release_date: 2026-12-17
  description: >-
    Our ORM buries operands under layers of brackets and conversions to string types such as VARCHAR. sqlglot has one
    helper function that peels off all of those, and leaves conversions to other types alone. Store in `result` the list
    of the `.sql()` of what it leaves of each of `operands`.
  context: |
    import sqlglot
    from sqlglot import exp

    operands = [sqlglot.parse_one(text) for text in ["(CAST(('eu') AS VARCHAR))", "CAST(CAST(n AS INT) AS TEXT)"]]
  reference: |
    from sqlglot.expressions.builders import unwrap_text_casts

    result = [unwrap_text_casts(operand).sql() for operand in operands]
  observe: result
  scenarios:
    - given: operands = [sqlglot.parse_one(text) for text in ["a", "((b::CHAR)::TEXT)", "(c::TEXT)::DATE"]]

- id: sqlglot-compared-strings
  environment: sqlglot
  api: sqlglot.expressions.builders.unwrap_text_casts
  difficulty: medium
  release: "30.41.0"
  release_date: 2026-12-17
  description: >-
    sqlglot has one helper function that peels all outer brackets and conversions to string types off an expression.
    Define `compared(sql)`, which peels both sides of every `=` in a query with it. Wherever that leaves a column on one
    side and a string literal on the other, either way round, note them. Return a dict from each column's unqualified
    name to the set of its strings.
  context: |
    import sqlglot
    from sqlglot import exp

    sql = "SELECT 1 FROM t WHERE CAST(t.area AS TEXT) = ('eu') OR CAST('us' AS VARCHAR) = area OR size = 4"
  reference: |
    from itertools import permutations

    from sqlglot.expressions.builders import unwrap_text_casts

    def compared(sql):
        found = {}
        for test in sqlglot.parse_one(sql).find_all(exp.EQ):
            for column, literal in permutations(map(unwrap_text_casts, test.iter_expressions())):
                if isinstance(column, exp.Column) and literal.is_string:
                    found.setdefault(column.name, set()).add(literal.name)
        return found
  observe: compared(sql)
  scenarios:
    - given: sql = "SELECT 1 WHERE a = b AND 'x' = 'y' AND c::INT = '1' AND d = '2020'::DATE AND ((e)) = ''::TEXT AND f <> 'z'"

- id: sqlglot-zero-based-positions
  environment: sqlglot
  api: sqlglot.transforms.unnest_with_offset
  difficulty: easy
  release: "30.36.0"
  release_date: 2026-12-01
  description: >-
    BigQuery numbers the elements of a flattened array from 0, and standard SQL's ordinality starts at 1. sqlglot has a
    transform function that turns such a node into a derived table that makes up the difference. Apply it to `node` with
    its default options, and store in `result` the derived table's SQL in the `postgres` dialect, or None if the
    function declines.
  context: |
    import sqlglot
    from sqlglot import exp

    node = sqlglot.parse_one("SELECT * FROM UNNEST([4, 5]) AS n WITH OFFSET AS pos", "bigquery").find(exp.Unnest)
  reference: |
    from sqlglot.transforms import unnest_with_offset

    derived = unnest_with_offset(node)
    result = derived and derived.sql("postgres")
  observe: result
  scenarios:
    - given: node = sqlglot.parse_one("SELECT * FROM UNNEST(tags) AS tag", "bigquery").find(exp.Unnest)
    - given: node = sqlglot.parse_one("SELECT * FROM UNNEST(tags) AS tag WITH OFFSET AS i", "bigquery").find(exp.Unnest)

- id: sqlglot-numbered-elements-port
  environment: sqlglot
  api: sqlglot.transforms.unnest_with_offset
  difficulty: medium
  release: "30.36.0"
  release_date: 2026-12-01
  description: >-
    sqlglot has a transform function that turns one of BigQuery's flattened arrays with positions from 0 into a derived
    table built on standard ordinality, and declines other flattened arrays. Define `derived_tables(sql)` for a BigQuery
    query. Apply the function to each `exp.Unnest`, having it call the inner element `item` and the inner position
    `nth`, and always give the derived table a name. Return a dict from each derived table's name to its SQL in the
    `postgres` dialect, skipping the nodes that are declined.
  context: |
    import sqlglot
    from sqlglot import exp

    sql = "SELECT * FROM posts, UNNEST(posts.tags) AS tag WITH OFFSET AS pos, UNNEST(posts.links) AS link"
  reference: |
    from sqlglot.transforms import unnest_with_offset

    def derived_tables(sql):
        found = {}
        for node in sqlglot.parse_one(sql, "bigquery").find_all(exp.Unnest):
            derived = unnest_with_offset(node, require_alias=True, input_columns=("item", "nth"))
            if derived:
                found[derived.alias] = derived.sql("postgres")
        return found
  observe: derived_tables(sql)
  scenarios:
    - given: sql = "SELECT * FROM UNNEST([1]) AS a WITH OFFSET AS i, UNNEST([2, 3]) AS b WITH OFFSET AS j"
    - given: sql = "SELECT 1"
  equivalent_mutants:
    - mutant: "if derived -> if derived is not None"
      reason: "A node is never falsy."

- id: sqlglot-shared-member-kind
  environment: sqlglot
  api: sqlglot.typing.coerce_element_types
  difficulty: easy
  release: "30.41.0"
  release_date: 2026-12-17
  description: >-
    `sqlglot.typing` has a function that, with the help of `annotator`, gives the one SQL type that two members of an
    array can share, or UNKNOWN where that isn't certain. Store in `result` the list of its answers for `pairs`, each
    written as `exp.DataType.build(answer).sql()`.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.annotate_types import TypeAnnotator
    from sqlglot.schema import MappingSchema

    annotator = TypeAnnotator(MappingSchema())
    pairs = [(exp.DataType.build(a), exp.DataType.build(b)) for a, b in [("INT", "BIGINT"), ("DATE", "INT")]]
  reference: |
    from sqlglot.typing import coerce_element_types

    result = [exp.DataType.build(coerce_element_types(annotator, *pair)).sql() for pair in pairs]
  observe: result
  scenarios:
    - given: |
        texts = [("ARRAY<DOUBLE>", "ARRAY<INT>"), ("DECIMAL(5, 2)", "DECIMAL(9, 1)"), ("TEXT", "TEXT")]
        pairs = [(exp.DataType.build(a), exp.DataType.build(b)) for a, b in texts]

- id: sqlglot-merged-feed-schema
  environment: sqlglot
  api: sqlglot.typing.coerce_element_types
  difficulty: medium
  release: "30.41.0"
  release_date: 2026-12-17
  description: >-
    `sqlglot.typing` has a function that, with the help of `annotator`, gives the one SQL type that two members of an
    array can share, or UNKNOWN where that isn't certain. Define `merged(feeds)` for a list of dicts from field names to
    SQL type names. For each field, combine its types with that function from the first feed to the last, skipping feeds
    that lack it. Return a dict from every field to the outcome, written as `exp.DataType.build(outcome).sql()`.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.annotate_types import TypeAnnotator
    from sqlglot.schema import MappingSchema

    annotator = TypeAnnotator(MappingSchema())
    feeds = [{"id": "INT", "at": "DATE"}, {"id": "BIGINT", "note": "TEXT"}, {"id": "SMALLINT", "at": "INT"}]
  reference: |
    from sqlglot.typing import coerce_element_types

    def merged(feeds):
        kinds = {}
        for feed in feeds:
            for field, text in feed.items():
                kind = exp.DataType.build(text)
                kinds[field] = coerce_element_types(annotator, kinds[field], kind) if field in kinds else kind
        return {field: exp.DataType.build(kind).sql() for field, kind in kinds.items()}
  observe: merged(feeds)
  scenarios:
    - given: |
        feeds = [{"v": "ARRAY<INT>", "p": "DECIMAL(5, 2)"}, {}, {"v": "ARRAY<DOUBLE>", "p": "DECIMAL(9, 2)"}]
    - given: feeds = []
