# Model-written tasks on sqlspec.

- id: sqlspec-cluster-connect-string
  environment: sqlspec
  api: sqlspec.adapters.oracledb.build_tns_description
  difficulty: easy
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    sqlspec's Oracle adapter has a function that compiles a cluster's layout into Oracle Net's bracketed connect string.
    Store in `result` the string that it gives for the listeners on `hosts`, in order and with default port and
    protocol, and the database service `service`. Leave all else at its default.
  context: |
    import sqlspec

    hosts = ["rac1.test", "rac2.test"]
    service = "orders"
  reference: |
    from sqlspec.adapters.oracledb import build_tns_description

    result = build_tns_description({"endpoints": [{"host": host} for host in hosts], "service_name": service})
  observe: result
  scenarios:
    - given: hosts, service = ["solo.test"], "hr.corp"

- id: sqlspec-standby-connect-string
  environment: sqlspec
  api: sqlspec.adapters.oracledb.build_tns_description
  difficulty: medium
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    sqlspec's Oracle adapter has a function that compiles a cluster's layout into Oracle Net's bracketed connect string.
    Define `connect_string(sites, service, attempts)` with it. Each site is a dict of `address` (`"host:port"`), `tls`
    and `rank`. List the sites by ascending rank, ties as given, over `tcps` if `tls` is true and `tcp` otherwise. Turn
    off the spreading of connections among them, have the client try again `attempts` times, and leave all else at its
    default. Return None if the function rejects the layout with `ImproperConfigurationError`.
  context: |
    import sqlspec
    from sqlspec.exceptions import ImproperConfigurationError

    sites = [{"address": "spare.test:2484", "tls": True, "rank": 2}, {"address": "main.test:1521", "tls": False, "rank": 1}]
  reference: |
    from contextlib import suppress

    from sqlspec.adapters.oracledb import build_tns_description

    def connect_string(sites, service, attempts):
        endpoints = []
        for site in sorted(sites, key=lambda site: site["rank"]):
            host, port = site["address"].split(":")
            endpoints.append({"host": host, "port": int(port), "protocol": "tcps" if site["tls"] else "tcp"})
        layout = {"endpoints": endpoints, "service_name": service, "load_balance": False, "retry_count": attempts}
        with suppress(ImproperConfigurationError):
            return build_tns_description(layout)
  observe: connect_string(sites, "orders", 3), connect_string(sites, "hr", 1)
  scenarios:
    - given: sites = []
    - given: |
        sites = [{"address": "a.test:70000", "tls": True, "rank": 1}]
    - given: |
        sites = [{"address": f"{name}.test:1600", "tls": False, "rank": 1} for name in "bca"]

- id: sqlspec-guarded-save-statement
  environment: sqlspec
  api: sqlspec.adapters.oracledb.build_duality_etag_update_sql
  difficulty: easy
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    Oracle can present relational tables as JSON documents, each stamped with a version hash. sqlspec's Oracle adapter
    has a function that writes the statement which replaces one such document only if its hash is still the expected
    one. Store in `result` its statement for the collection `collection`, whose key is in the field `key` and whose
    document is in the field `body`.
  context: |
    import sqlspec

    collection, key, body = "orders_dv", "ORDER_NO", "DOC"
  reference: |
    from sqlspec.adapters.oracledb import build_duality_etag_update_sql

    result = build_duality_etag_update_sql(collection, key, body)
  observe: result
  scenarios:
    - given: collection, key, body = "staff_dv", "badge", "payload"

- id: sqlspec-guarded-save-batches
  environment: sqlspec
  api: sqlspec.adapters.oracledb.build_duality_etag_update_sql
  difficulty: medium
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    Oracle can present relational tables as JSON documents, each stamped with a version hash. sqlspec's Oracle adapter
    has a function that writes the statement which replaces one such document only if its hash is still the expected
    one. Define `batches(edits, keys)`. An edit is `(collection, key value, new JSON, hash last seen)`, and `keys` maps
    some collections to their key field, which is otherwise `ID`. The document's field is the default one, and the
    hash's bind must be called `seen`. Return a dict from each statement to the list, in order, of its edits' dicts of
    binds, under the names that the statement uses, without colons.
  context: |
    import sqlspec

    edits = [("orders_dv", 7, "{}", "A1"), ("staff_dv", 2, "[]", "B2"), ("orders_dv", 3, "[1]", "C3")]
    keys = {"staff_dv": "BADGE"}
  reference: |
    from sqlspec.adapters.oracledb import build_duality_etag_update_sql

    def batches(edits, keys):
        found = {}
        for collection, key, document, stamp in edits:
            statement = build_duality_etag_update_sql(collection, keys.get(collection, "ID"), etag_param="seen")
            found.setdefault(statement, []).append({"data": document, "id": key, "seen": stamp})
        return found
  observe: batches(edits, keys)
  scenarios:
    - given: |
        keys = {"orders_dv": "ORDER_NO"}
    - given: edits = []
  equivalent_mutants:
    - mutant: "keys.get(collection, 'ID') -> keys.get(collection) or 'ID'"
      reason: "A field's name is never empty."

- id: sqlspec-bucket-addresses
  environment: sqlspec
  api: sqlspec.adapters.oracledb.core.resolve_dbms_cloud_source_uri
  difficulty: easy
  release: "0.69.0"
  release_date: 2026-10-24
  description: >-
    Oracle's server-side bulk loader reads object stores only through their web addresses. The core of sqlspec's Oracle
    adapter has a function that translates a storage location to such an address, and gives None if the loader can't
    take it. Store in `result` the list of what it gives for `locations`, which all hold data of the kind `kind`.
  context: |
    import sqlspec

    locations = ["s3://lake/day1.parquet", "gs://my.lake/day2.parquet", "/srv/day3.parquet"]
    kind = "parquet"
  reference: |
    from sqlspec.adapters.oracledb.core import resolve_dbms_cloud_source_uri

    result = [resolve_dbms_cloud_source_uri(location, file_format=kind) for location in locations]
  observe: result
  scenarios:
    - given: kind = "avro"
    - given: locations, kind = ["https://files.test/a.csv", "oci://b/a.csv"], "csv"

- id: sqlspec-ingest-routes
  environment: sqlspec
  api: sqlspec.adapters.oracledb.core.resolve_dbms_cloud_source_uri
  difficulty: medium
  release: "0.69.0"
  release_date: 2026-10-24
  description: >-
    Oracle's server-side bulk loader reads only some kinds of data, and only through web addresses. The core of
    sqlspec's Oracle adapter has a function that translates a storage location to such an address, and gives None if the
    loader can't take it. Define `routes(locations)`. The kind of each is what follows its last dot. Return a tuple: a
    dict from each kind to the distinct addresses that the server can load, in order of first appearance, and the list
    of the other locations in order.
  context: |
    import sqlspec

    locations = ["s3://lake/b.csv", "s3://lake/a.v2.csv", "s3a://lake/b.csv", "gs://lake/c.orc", "out/d.json"]
  reference: |
    from sqlspec.adapters.oracledb.core import resolve_dbms_cloud_source_uri

    def routes(locations):
        server, client = {}, []
        for location in locations:
            kind = location.split(".").pop()
            address = resolve_dbms_cloud_source_uri(location, file_format=kind)
            if not address:
                client.append(location)
            elif address not in server.setdefault(kind, []):
                server[kind].append(address)
        return server, client
  observe: routes(locations)
  scenarios:
    - given: locations = ["az://box/x.csv", "gcs://lake/x.jsonl", "https://files.test/y.parquet"]
  equivalent_mutants:
    - mutant: "if not address -> if address is None"
      reason: "An address is never empty."

- id: sqlspec-server-load-block
  environment: sqlspec
  api: sqlspec.adapters.oracledb.build_dbms_cloud_copy_data_sql
  difficulty: easy
  release: "0.69.0"
  release_date: 2026-10-24
  description: >-
    sqlspec's Oracle adapter has a function that prepares the PL/SQL block, with its binds, by which the server itself
    loads an object-store file into a table. Store in `block` and `binds` what it prepares for loading the Parquet file
    at `address` into `target`, signing in with the stored login `login`.
  context: |
    import sqlspec

    target, address, login = "sales.orders", "https://files.test/orders.parquet", "LAKE_READER"
  reference: |
    from sqlspec.adapters.oracledb import build_dbms_cloud_copy_data_sql

    block, binds = build_dbms_cloud_copy_data_sql(target, credential_name=login, file_uri=address, file_format="parquet")
  observe: block, binds
  scenarios:
    - given: target, address, login = "events", "https://files.test/e", "OTHER"

- id: sqlspec-nightly-load-plan
  environment: sqlspec
  api: sqlspec.adapters.oracledb.build_dbms_cloud_copy_data_sql
  difficulty: medium
  release: "0.69.0"
  release_date: 2026-10-24
  description: >-
    sqlspec's Oracle adapter has a function that prepares the PL/SQL block, with its binds, by which the server itself
    loads an object-store file into a table. Define `plan(jobs, login, owner)` for jobs of `(table, web address, kind)`.
    All sign in with the stored login `login`, and tables that name no schema belong to `owner`. The kind `tsv` is
    loaded as `csv` with the loader's attribute `delimiter` set to a tab; other kinds are passed as they are. Return the
    list of `(block, binds)` in order, skipping jobs that the function rejects with `ImproperConfigurationError`.
  context: |
    import sqlspec
    from sqlspec.exceptions import ImproperConfigurationError

    jobs = [("orders", "https://files.test/o", "tsv"), ("hr.staff", "https://files.test/s", "csv")]
  reference: |
    from contextlib import suppress

    from sqlspec.adapters.oracledb import build_dbms_cloud_copy_data_sql

    def plan(jobs, login, owner):
        steps = []
        for table, address, kind in jobs:
            options = {"file_format": kind}
            if kind == "tsv":
                options = {"file_format": "csv", "format_options": {"delimiter": "\t"}}
            with suppress(ImproperConfigurationError):
                step = build_dbms_cloud_copy_data_sql(
                    table, credential_name=login, file_uri=address, default_schema=owner, **options
                )
                steps.append(step)
        return steps
  observe: plan(jobs, "READER", "STAGE")
  scenarios:
    - given: jobs = [("a", "https://files.test/a", "xlsx"), ("b", "https://files.test/b", "jsonl")]

- id: sqlspec-nearest-rows-text
  environment: sqlspec
  api: sqlspec.builder.build_oracle_hnsw_subquery
  difficulty: easy
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    `sqlspec.builder` has a function that writes the SELECT for a ranked nearest-neighbour search in an Oracle database,
    shaped so that the graph index stays in use. Store in `result` its SQL for the relation `relation`, whose embeddings
    are in `field`, returning the fields `wanted`. Leave all else at its default.
  context: |
    import sqlspec

    relation, field, wanted = "articles", "body_vec", ["id", "title"]
  reference: |
    from sqlspec.builder import build_oracle_hnsw_subquery

    result = build_oracle_hnsw_subquery(relation, field, select_columns=wanted)
  observe: result
  scenarios:
    - given: relation, field, wanted = "photos", "clip", ["path"]

- id: sqlspec-tenant-similarity-text
  environment: sqlspec
  api: sqlspec.builder.build_oracle_hnsw_subquery
  difficulty: medium
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    `sqlspec.builder` has a function that writes the SELECT for a ranked nearest-neighbour search in an Oracle database,
    shaped so that the graph index stays in use. Define `similar(relation, filters, recall)` with it. Use Euclidean
    distance, take the number of rows from the bind `:n`, and call the rank `place`. Each name in `filters` adds a
    condition `name = :name`, joined by ` AND ` in order. A `recall` of 100 asks for an exact search, and a lower one
    for an inexact search that aims at that percentage. Leave all else at its default.
  context: |
    import sqlspec

    filters, recall = ["tenant", "lang"], 90
  reference: |
    from sqlspec.builder import build_oracle_hnsw_subquery

    def similar(relation, filters, recall):
        return build_oracle_hnsw_subquery(
            relation,
            metric="EUCLIDEAN",
            top_k_param=":n",
            rank_alias="place",
            where_clause=" AND ".join(f"{name} = :{name}" for name in filters),
            approximate=recall != 100,
            target_accuracy=recall,
        )
  observe: similar("notes", filters, recall)
  scenarios:
    - given: filters, recall = [], 100
    - given: filters, recall = ["owner"], 99

- id: sqlspec-slowest-plan-texts
  environment: sqlspec
  api: sqlspec.builder.build_oracle_display_cursor
  difficulty: medium
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    `sqlspec.builder` has a function that writes the SELECT which fetches, from an Oracle server's cache, the plan that
    an already executed statement really used. Define `plan_lookups(samples, limit)` for samples of `(statement
    identifier, child number, seconds)`. Add up the seconds for each identifier and child. Return the function's SQL for
    the `limit` pairs with the largest totals, largest first and ties in order of first appearance, at the level of
    detail `TYPICAL +PEEKED_BINDS`.
  context: |
    import sqlspec

    samples = [("aa1", 0, 4), ("bb2", 1, 5), ("aa1", 0, 3), ("aa1", 2, 1)]
  reference: |
    from collections import Counter

    from sqlspec.builder import build_oracle_display_cursor

    def plan_lookups(samples, limit):
        totals = Counter()
        for statement, child, seconds in samples:
            totals[statement, child] += seconds
        return [build_oracle_display_cursor(*pair, "TYPICAL +PEEKED_BINDS") for pair, _ in totals.most_common(limit)]
  observe: plan_lookups(samples, 2)
  scenarios:
    - given: samples = [("zz", 3, 2), ("cc", 0, 2), ("mm", 1, 9)]
    - given: samples = []

- id: sqlspec-log-line-tags
  environment: sqlspec
  api: sqlspec.core.sqlcommenter.split_sqlcomment
  difficulty: easy
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    Statements in our log may begin or end with an attribution block such as `/* route='home' */`. sqlspec has a
    function that separates SQL text into the bare statement and that block, which is empty if absent, and leaves
    ordinary remarks alone. Store in `result` the list of `(block, bare statement)` for `logged`.
  context: |
    import sqlspec

    logged = ["SELECT 1 /* route='home' */;", "/* action='list' */ SELECT 2", "SELECT 3 /* slow */"]
  reference: |
    from sqlspec.core.sqlcommenter import split_sqlcomment

    result = [(block, bare) for bare, block in map(split_sqlcomment, logged)]
  observe: result
  scenarios:
    - given: logged = ["DELETE FROM t", "SELECT /*+ FULL(t) */ a FROM t /* a='1',b='2' */"]

- id: sqlspec-statement-callers
  environment: sqlspec
  api: sqlspec.core.sqlcommenter.split_sqlcomment
  difficulty: medium
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    Statements in our log may begin or end with an attribution block such as `/* route='home' */`. sqlspec has a
    function that separates SQL text into the bare statement and that block. Define `callers(log)` for a list of `(text,
    milliseconds)`. Return a dict from each bare statement to a tuple of its total milliseconds and the set of the
    blocks seen with it. Texts without a block count towards the total only.
  context: |
    import sqlspec

    log = [("SELECT 1 /* route='a' */", 4), ("/* route='b' */ SELECT 1", 6), ("SELECT 1", 1), ("SELECT 2 /* why */", 9)]
  reference: |
    from sqlspec.core.sqlcommenter import split_sqlcomment

    def callers(log):
        found = {}
        for text, elapsed in log:
            bare, block = split_sqlcomment(text)
            total, blocks = found.get(bare, (0, set()))
            if block:
                blocks.add(block)
            found[bare] = total + elapsed, blocks
        return found
  observe: callers(log)
  scenarios:
    - given: log = [("COMMIT /* job='x' */;", 2), ("COMMIT /* job='x' */ ;", 3)]
  equivalent_mutants:
    - mutant: "found.get(bare, (0, set())) -> found.get(bare) or (0, set())"
      reason: "A pair is never falsy."

- id: sqlspec-patient-sibling-config
  environment: sqlspec
  api: sqlspec.config.SyncDatabaseConfig.derive_pool
  difficulty: easy
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    A sqlspec database configuration has a method that makes a sibling of itself with some settings changed, sharing no
    live connections. With it, store in `patient` a sibling of `base` whose connections' `timeout` is `seconds`, and
    which is otherwise the same.
  context: |
    import sqlspec
    from sqlspec.adapters.sqlite import SqliteConfig

    base = SqliteConfig(connection_config={"database": "shop.db", "timeout": 5}, bind_key="shop")
    seconds = 60
  reference: |
    patient = base.derive_pool(connection_config_overrides={"timeout": seconds})
  observe: dict(patient.connection_config), patient.bind_key, dict(base.connection_config)
  scenarios:
    - given: seconds = 1
    - given: |
        base = SqliteConfig(connection_config={"database": "hr.db", "cached_statements": 9}, bind_key="hr")

- id: sqlspec-tenant-configs
  environment: sqlspec
  api: sqlspec.config.SyncDatabaseConfig.derive_pool
  difficulty: medium
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    A sqlspec database configuration has a method that makes a sibling of itself with some settings changed, sharing no
    live connections. Define `per_tenant(base, tenants)` for a dict from tenants' names to dicts of extra connection
    settings. Return a list of siblings in order of name. Each has the `bind_key` `BASEKEY-NAME`, the `database`
    `NAME.db` unless its extras give another, and its extras on top of the base's other settings. Leave `base`
    unchanged.
  context: |
    import sqlspec
    from sqlspec.adapters.sqlite import SqliteConfig

    base = SqliteConfig(connection_config={"database": "shop.db", "timeout": 5}, bind_key="shop")
    tenants = {"west": {"timeout": 30}, "east": {}}
  reference: |
    def per_tenant(base, tenants):
        return [
            base.derive_pool(
                connection_config_overrides={"database": f"{name}.db", **tenants[name]},
                bind_key=f"{base.bind_key}-{name}",
            )
            for name in sorted(tenants)
        ]
  observe: |
    [(config.bind_key, dict(config.connection_config)) for config in [*per_tenant(base, tenants), base]]
  scenarios:
    - given: |
        tenants = {"old": {"database": "legacy.db", "cached_statements": 3}}

- id: sqlspec-outgoing-tags
  environment: sqlspec
  api: sqlspec.core.sqlcommenter.format_wire_sqlcomment
  also: [sqlspec.core.sqlcommenter.append_wire_sqlcomment]
  difficulty: easy
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    sqlspec has a function that takes final SQL text and a `StatementConfig`, and gives the text as it goes out to the
    server: with the attribution block that the configuration calls for in place of any earlier one. Store in `result`
    the list of what it gives for `texts` under `settings`.
  context: |
    import sqlspec
    from sqlspec import StatementConfig

    settings = StatementConfig(enable_sqlcommenter=True, sqlcommenter_attributes={"service": "billing"})
    texts = ["SELECT 1;", "SELECT 2 /* service='old' */"]
  reference: |
    from sqlspec.core.sqlcommenter import format_wire_sqlcomment

    result = [format_wire_sqlcomment(text, settings) for text in texts]
  observe: result
  scenarios:
    - given: settings = StatementConfig(enable_sqlcommenter=False)
    - given: texts = ["DELETE FROM t /* keep */"]

- id: sqlspec-request-tagged-text
  environment: sqlspec
  api: sqlspec.core.sqlcommenter.format_wire_sqlcomment
  also: [sqlspec.core.sqlcommenter.append_wire_sqlcomment]
  difficulty: medium
  release: "0.68.0"
  release_date: 2026-10-22
  description: >-
    sqlspec has a function that gives final SQL text as it goes out to the server, with any earlier attribution block
    replaced by one of fixed tags and, if asked, the ambient tags of the current request. Define `outgoing(requests,
    service)` for a list of `(ambient tags, list of SQL texts)`. Make each request's tags ambient with `with
    SQLCommenterContext.scope(tags):`, and pass its texts through that function, without a configuration object, with
    the ambient tags included and one fixed tag, `"service"`, set to `service`. Return one flat list in order.
  context: |
    import sqlspec
    from sqlspec.core.sqlcommenter import SQLCommenterContext

    requests = [({"route": "/cart"}, ["SELECT 1", "SELECT 2;"]), ({}, ["COMMIT /* route='old' */"])]
  reference: |
    from sqlspec.core.sqlcommenter import format_wire_sqlcomment

    def outgoing(requests, service):
        sent = []
        for tags, texts in requests:
            with SQLCommenterContext.scope(tags):
                for text in texts:
                    sent.append(format_wire_sqlcomment(text, attributes={"service": service}, enable_context=True))
        return sent
  observe: outgoing(requests, "shop")
  scenarios:
    - given: |
        requests = [({"service": "other", "action": "pay now"}, ["SELECT 3"]), ({"a": "b"}, [])]
