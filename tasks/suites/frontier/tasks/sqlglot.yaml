# Model-written tasks on sqlglot: two for each API.

- id: sqlglot-masked-words
  environment: sqlglot
  api: sqlglot.anonymize.anonymize
  difficulty: easy
  release: "30.15.0"
  release_date: 2026-08-04
  description: >-
    We want to attach `sql` to a public bug report. sqlglot can swap a statement's names, strings and numbers for
    meaningless stand-ins of the same length. Store in `result` the list of the texts of the statement's tokens after
    that, in order.
  context: |
    import sqlglot
    from sqlglot import exp

    sql = "SELECT salary, SUM(bonus) FROM staff WHERE name = 'Ada' AND salary > 9000"
  reference: |
    from sqlglot.anonymize import anonymize

    result = [token.text for token in anonymize(sql)]
  observe: result
  scenarios:
    - given: sql = "UPDATE cards SET pin = 1234 WHERE owner = 'Bo' OR payer = 'Bo'"

- id: sqlglot-query-shapes
  environment: sqlglot
  api: sqlglot.anonymize.anonymize
  difficulty: medium
  release: "30.15.0"
  release_date: 2026-08-04
  description: >-
    Define `shapes(queries, dialect)` for a usage report that must hold no customer data. Have sqlglot swap each query's
    names, strings and numbers for its meaningless stand-ins of the same length, reading the query in `dialect`. A
    query's shape is the texts of its tokens after that, joined by spaces. Return a dict from each shape to the list of
    the positions of its queries.
  context: |
    import sqlglot
    from sqlglot import exp

    queries = ["SELECT age FROM pets WHERE id = 17", "SELECT fee FROM cars WHERE no = 52", "DELETE FROM pets"]
  reference: |
    from sqlglot.anonymize import anonymize

    def shapes(queries, dialect):
        found = {}
        for position, query in enumerate(queries):
            found.setdefault(" ".join(token.text for token in anonymize(query, dialect)), []).append(position)
        return found
  observe: shapes(queries, "mysql")
  scenarios:
    - given: |
        queries = ["SELECT `my col` FROM t # private", "SELECT a, a FROM t", "SELECT a, b FROM t"]
    - given: queries = []

- id: sqlglot-shareable-statement
  environment: sqlglot
  api: sqlglot.anonymize.render
  difficulty: easy
  release: "30.15.0"
  release_date: 2026-08-04
  description: >-
    `masked` holds the tokens of `sql` with the private parts replaced. Have sqlglot lay them back over the statement,
    so that quotes, line breaks and the position of every character stay as they were and comments are blanked. Store
    the text in `result`.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.anonymize import anonymize

    sql = "select pay  -- of the board\nFROM staff WHERE name = 'Ada'"
    masked = anonymize(sql)
  reference: |
    from sqlglot.anonymize import render

    result = render(sql, masked)
  observe: result
  scenarios:
    - given: |
        sql = 'SELECT "net pay" /* secret */ FROM   t WHERE x = 12.5'
        masked = anonymize(sql)

- id: sqlglot-error-excerpt
  environment: sqlglot
  api: sqlglot.anonymize.render
  difficulty: medium
  release: "30.15.0"
  release_date: 2026-08-04
  description: >-
    Define `excerpt(sql, dialect, line)` for a support ticket. Mask the statement's tokens, and have sqlglot lay them
    back over the statement so that every character keeps its position and comments are blanked, with `dialect` in force
    for both steps. Return the lines from the one before `line` to the one after it, where they exist, as a dict from
    line number to text. Lines count from 1.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.anonymize import anonymize

    sql = "SELECT `net pay`, # yearly\n  bonus\nFROM staff\nWHERE name = 'Ada'\nLIMIT 5"
  reference: |
    from sqlglot.anonymize import render

    def excerpt(sql, dialect, line):
        text = render(sql, anonymize(sql, dialect), dialect)
        return {number: row for number, row in enumerate(text.splitlines(), 1) if line - 1 <= number <= line + 1}
  observe: excerpt(sql, "mysql", 1)
  scenarios:
    - observe: excerpt(sql, "mysql", 3)
    - observe: excerpt("SELECT a\nFROM [old books]", "tsql", 2)

- id: sqlglot-optional-sources
  environment: sqlglot
  api: sqlglot.optimizer.Scope.is_null_extended
  difficulty: easy
  release: "30.40.0"
  release_date: 2026-12-10
  description: >-
    An outer join can fill a table's columns with NULLs. `scope` can tell for which of its sources that may happen. Ask
    it, and store in `result` a dict from each source's name to that boolean.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.scope import build_scope

    scope = build_scope(sqlglot.parse_one("SELECT 1 FROM orders o JOIN users u ON 1 = 1 LEFT JOIN refunds r ON 1 = 1"))
  reference: |
    result = {name: scope.is_null_extended(name) for name in scope.sources}
  observe: result
  scenarios:
    - given: scope = build_scope(sqlglot.parse_one("SELECT 1 FROM a JOIN b ON a.x = b.x RIGHT JOIN c ON b.x = c.x"))
    - given: scope = build_scope(sqlglot.parse_one("SELECT 1 FROM a FULL JOIN b ON a.x = b.x CROSS JOIN c"))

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

- id: sqlglot-undoable-unfilter
  environment: sqlglot
  api: sqlglot.optimizer.journal.record
  difficulty: easy
  release: "30.15.0"
  release_date: 2026-08-04
  description: >-
    Take the WHERE clause off `query` in place. First note its present state in `undo` with the optimizer's own helper,
    so that `revert(undo)` brings it back.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.journal import revert

    query = sqlglot.parse_one("SELECT id FROM orders WHERE total > 10")
    undo = []
  reference: |
    from sqlglot.optimizer.journal import record

    record(undo, query, "where")
    query.set("where", None)
  observe: |
    changed = query.sql()
    revert(undo)
    changed, query.sql()
  scenarios:
    - given: query = sqlglot.parse_one("SELECT a FROM (SELECT a FROM t WHERE b) AS s WHERE a = 1 LIMIT 3")

- id: sqlglot-undoable-column-ban
  environment: sqlglot
  api: sqlglot.optimizer.journal.record
  difficulty: medium
  release: "30.15.0"
  release_date: 2026-08-04
  description: >-
    Define `hide(query, banned, undo)`. In place, it takes the outputs whose names are in `banned` out of every SELECT
    in the tree, nested ones too. Before changing a SELECT, note its list of outputs in `undo` with the optimizer's own
    helper, so that `revert(undo)` restores the tree. Make one entry for each SELECT that changes, and none for the
    others.
  context: |
    import sqlglot
    from sqlglot import exp
    from sqlglot.optimizer.journal import revert

    query = sqlglot.parse_one("SELECT id, ssn FROM (SELECT id, tax_no AS ssn, age FROM people) AS p")
    undo = []
  reference: |
    from sqlglot.optimizer.journal import record

    def hide(query, banned, undo):
        for select in list(query.find_all(exp.Select)):
            kept = [output for output in select.expressions if output.alias_or_name not in banned]
            if kept != select.expressions:
                record(undo, select, "expressions")
                select.set("expressions", kept)
  observe: |
    hide(query, {"ssn", "pin"}, undo)
    changed, entries = query.sql(), len(undo)
    revert(undo)
    changed, entries, query.sql()
  scenarios:
    - given: query = sqlglot.parse_one("WITH c AS (SELECT pin, id, ssn FROM cards) SELECT id FROM c")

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

- id: sqlglot-derived-table-names
  environment: sqlglot
  api: sqlglot.transforms.pushdown_alias_column_names
  difficulty: easy
  release: "30.40.0"
  release_date: 2026-12-10
  description: >-
    Our engine doesn't accept a list of column names after the alias of a derived table or a CTE, as in `AS t(a, b)`.
    sqlglot ships one transform that, for both, moves such names onto the inner SELECT's outputs. Apply it throughout
    `query`, and store the SQL text in `result`.
  context: |
    import sqlglot
    from sqlglot import exp

    query = sqlglot.parse_one("SELECT a FROM (SELECT id, price * 2 AS p FROM items) AS t(a, b)")
  reference: |
    from sqlglot.transforms import pushdown_alias_column_names

    result = query.transform(pushdown_alias_column_names).sql()
  observe: result
  scenarios:
    - given: query = sqlglot.parse_one("WITH c(n) AS (SELECT 1) SELECT m FROM (SELECT n FROM c) AS s(m)")

- id: sqlglot-port-views
  environment: sqlglot
  api: sqlglot.transforms.pushdown_alias_column_names
  difficulty: medium
  release: "30.40.0"
  release_date: 2026-12-10
  description: >-
    Define `port(views)` for a dict from names to SQL. The new engine accepts no list of column names after the alias of
    a derived table or a CTE. sqlglot ships one transform that, for both, moves such names onto the inner SELECT's
    outputs, and refuses where that selects a star. Return a tuple: a dict of the views' new SQL text, and the sorted
    list of the names of the views that it refused. Let a parsing error through.
  context: |
    import sqlglot
    from sqlglot import exp

    views = {"top": "SELECT a FROM (SELECT id FROM items) AS t(a)", "raw": "SELECT a FROM (SELECT * FROM items) AS t(a)"}
  reference: |
    from sqlglot.errors import UnsupportedError
    from sqlglot.transforms import pushdown_alias_column_names

    def port(views):
        done, refused = {}, []
        for name, sql in views.items():
            try:
                done[name] = sqlglot.parse_one(sql).transform(pushdown_alias_column_names).sql()
            except UnsupportedError:
                refused.append(name)
        return done, sorted(refused)
  observe: port(views)
  scenarios:
    - given: |
        views = {"z": views["raw"], "cte": "WITH c(n) AS (SELECT 1) SELECT n FROM c", "a": views["raw"], "all": "SELECT * FROM t"}
    - given: |
        views = {"torn": "SELECT a FROM (SELECT"}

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

- id: sqlglot-literal-body
  environment: sqlglot
  api: sqlglot.helper.decode_unicode_escapes
  difficulty: easy
  release: "30.35.0"
  release_date: 2026-11-24
  description: >-
    `body` is the inside of a SQL literal `U&'...'`, whose UESCAPE character is `marker`. sqlglot has a utility that
    turns such text into the characters that it stands for, surrogate pairs included. Store the string in `result`.
  context: |
    import sqlglot
    from sqlglot import exp

    body = "caf!00E9 !D83D!DE00!!"
    marker = "!"
  reference: |
    from sqlglot.helper import decode_unicode_escapes

    result = decode_unicode_escapes(body, marker)
  observe: result
  scenarios:
    - given: |
        body, marker = "#+01F600 ## !0041 #0041", "#"

- id: sqlglot-literal-audit
  environment: sqlglot
  api: sqlglot.helper.decode_unicode_escapes
  difficulty: medium
  release: "30.35.0"
  release_date: 2026-11-24
  description: >-
    Define `audit(literals)` for `(body, marker)` pairs: the inside of a SQL literal `U&'...'` and its UESCAPE
    character, or None for the default backslash. With sqlglot's utility for such text, return the list of the strings
    that they stand for. Have it reject a marker that starts no valid sequence, and put None in that literal's place.
    Let the `TypeError` for a body that isn't text through.
  context: |
    import sqlglot
    from sqlglot import exp

    literals = [("caf!00E9", "!"), ("50!x", "!"), ("\\0041BC", None)]
  reference: |
    from sqlglot.helper import decode_unicode_escapes

    def audit(literals):
        found = []
        for body, marker in literals:
            try:
                found.append(decode_unicode_escapes(body, marker or "\\", strict=True))
            except ValueError:
                found.append(None)
        return found
  observe: audit(literals)
  scenarios:
    - given: literals = [("", None), ("a##b#+01F600", "#"), ("end\\", None), ("#004", "#"), ("#0042", "#")]
    - given: literals = [(7, "#")]
