# Model-written tasks on playhouse: two for each API.

- id: playhouse-search-box
  environment: playhouse
  api: playhouse.sqlite_ext.FTS5Model.web_query
  difficulty: easy
  release: "4.3.0"
  release_date: 2026-07-31
  description: >-
    `typed` comes from a search box, where people use quotes, OR, `-word` to exclude and `title:word`, and leave quotes
    open. The model class can translate that into valid FTS5 syntax. Use it, and store in `result` the sorted list of
    the titles of the matching notes.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    from playhouse.sqlite_ext import FTS5Model, SearchField

    class Note(FTS5Model):
        title = SearchField()
        body = SearchField()

        class Meta:
            database = db

    db.create_tables([Note])
    for title, body in [("tea", "green tea from Japan"), ("coffee", "green beans"), ("cake", "goes with tea")]:
        Note.create(title=title, body=body)

    typed = "green -beans"
  reference: |
    result = sorted(note.title for note in Note.select().where(Note.match(Note.web_query(typed))))
  observe: result
  scenarios:
    - given: typed = "title:cake OR japan"
    - given: typed = '"green tea'
    - given: typed = ""

- id: playhouse-saved-search-alerts
  environment: playhouse
  api: playhouse.sqlite_ext.FTS5Model.web_query
  difficulty: medium
  release: "4.3.0"
  release_date: 2026-07-31
  description: >-
    Define `alerts(searches, seen)`. `searches` maps users to what they typed in a search box, with quotes, OR, `-word`
    to exclude, column filters and typing slips. The model class can translate that into valid FTS5 syntax. Return a
    dict from each user to the list of the titles of the matching notes whose rowid is above `seen`, highest rowid
    first. Leave out users with none.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    from playhouse.sqlite_ext import FTS5Model, SearchField

    class Note(FTS5Model):
        title = SearchField()
        body = SearchField()

        class Meta:
            database = db

    db.create_tables([Note])
    for title, body in [("tea", "green tea from Japan"), ("coffee", "green beans"), ("cake", "goes with tea")]:
        Note.create(title=title, body=body)

    searches = {"ann": "tea -japan", "bo": "(green", "cy": "title:milk"}
  reference: |
    def alerts(searches, seen):
        found = {}
        for user, typed in searches.items():
            notes = Note.select().where(Note.match(Note.web_query(typed)), Note.rowid > seen)
            if titles := [note.title for note in notes.order_by(Note.rowid.desc())]:
                found[user] = titles
        return found
  observe: alerts(searches, 0)
  scenarios:
    - observe: alerts(searches, 1)
    - given: |
        searches = {"di": "title:tea OR beans OR", "ed": ""}

- id: playhouse-raw-match-text
  environment: playhouse
  api: playhouse.fts_parser.parse
  difficulty: easy
  release: "4.3.0"
  release_date: 2026-07-31
  description: >-
    Our FTS5 table has no model class. Peewee's extensions have a plain function that turns search-box text (quotes, OR,
    `-word`, column filters) into a valid FTS5 query. Store in `result` its string for `typed`, honouring filters on the
    columns in `searchable` only.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")
    typed = 'title:tea -"iced tea" colour:green'
    searchable = ["title", "body"]
  reference: |
    from playhouse.fts_parser import parse

    result = parse(typed, searchable)
  observe: result
  scenarios:
    - given: searchable = ["colour"]
    - given: typed = "(mint OR sage"

- id: playhouse-legacy-table-search
  environment: playhouse
  api: playhouse.fts_parser.parse
  difficulty: medium
  release: "4.3.0"
  release_date: 2026-07-31
  description: >-
    Define `search(typed, limit)` for the FTS5 table `mail`, which has no model class. Turn the search-box text into a
    valid query with the plain function that Peewee's extensions have for that. Honour filters on `subject` and `body`,
    but not on `folder`. Return the list of the matching rowids, highest first, and at most `limit`.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")
    db.execute_sql("CREATE VIRTUAL TABLE mail USING fts5(subject, body, folder)")
    for row in [("invoice", "pay soon", "inbox"), ("lunch", "bring the invoice", "inbox"), ("invoice", "paid", "done")]:
        db.execute_sql("INSERT INTO mail VALUES (?, ?, ?)", row)
  reference: |
    from playhouse.fts_parser import parse

    def search(typed, limit):
        sql = "SELECT rowid FROM mail WHERE mail MATCH ? ORDER BY rowid DESC LIMIT ?"
        return [row[0] for row in db.execute_sql(sql, [parse(typed, ["subject", "body"]), limit])]
  observe: search("subject:invoice", 5)
  scenarios:
    - observe: search("invoice -paid", 1), search("body:invoice", 5)
    - observe: search("folder:inbox", 5), search('"pay soon', 5), search("", 5)

- id: playhouse-leftover-columns
  environment: playhouse
  api: playhouse.schema_diff.diff_models
  difficulty: easy
  release: "4.4.0"
  release_date: 2026-08-23
  description: >-
    Peewee's extensions can compare a live database with model classes. Use that to store in `result` the sorted list of
    `(table, column)` for the columns that `db` has in the tables of `models`, but that the models no longer declare.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    class Customer(db.Model):
        name = peewee.TextField()
        email = peewee.TextField(null=True)

    class Invoice(db.Model):
        total = peewee.IntegerField()

    db.execute_sql("CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, fax TEXT)")
    models = [Customer, Invoice]
  reference: |
    from playhouse.schema_diff import diff_models

    result = sorted(diff_models(db, models).drop_columns)
  observe: result
  scenarios:
    - given: |
        db.execute_sql("CREATE TABLE invoice (id INTEGER PRIMARY KEY, vat INT, total INT, due TEXT)")
        db.execute_sql("CREATE TABLE bill (id INTEGER PRIMARY KEY, invoice_id INT, old INT)")

        class Bill(db.Model):
            invoice = peewee.ForeignKeyField(Invoice)

        models = [Bill, Invoice, Customer]
    - given: models = [Invoice]

- id: playhouse-deploy-preflight
  environment: playhouse
  api: playhouse.schema_diff.diff_models
  difficulty: medium
  release: "4.4.0"
  release_date: 2026-08-23
  description: >-
    Define `preflight(database, models)` with the comparison of a live database and model classes that Peewee's
    extensions offer. Return a dict of three sorted lists: `"tables"` names the tables that are missing, `"safe"` has
    `table.column` for each missing column of an existing table that is nullable or has a default, and `"blocked"` has
    the other missing columns.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    class Customer(db.Model):
        name = peewee.TextField()
        email = peewee.TextField(null=True)

    class Invoice(db.Model):
        total = peewee.IntegerField()

    db.execute_sql("CREATE TABLE customer (id INTEGER PRIMARY KEY, fax TEXT)")
  reference: |
    from playhouse.schema_diff import diff_models

    def preflight(database, models):
        diff = diff_models(database, models)
        found = {"tables": [model._meta.table_name for model in diff.create_tables], "safe": [], "blocked": []}
        for field in diff.add_columns:
            kind = "safe" if field.null or field.default is not None else "blocked"
            found[kind].append(f"{field.model._meta.table_name}.{field.column_name}")
        return {kind: sorted(names) for kind, names in found.items()}
  observe: preflight(db, [Customer, Invoice])
  scenarios:
    - observe: |
        class Wider(db.Model):
            visits = peewee.IntegerField(default=0)
            nick = peewee.TextField(null=True, column_name="alias")

            class Meta:
                table_name = "customer"

        preflight(db, [Wider])

- id: playhouse-draft-upgrade-script
  environment: playhouse
  api: playhouse.migrations.template
  difficulty: easy
  release: "4.4.0"
  release_date: 2026-08-23
  description: >-
    Peewee's extensions can write the Python source of a migration file from a comparison of a database and its models.
    Store in `result` that source for `drift`.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    from playhouse.schema_diff import diff_models

    class Customer(db.Model):
        email = peewee.TextField(null=True)

    class Invoice(db.Model):
        total = peewee.IntegerField()

    db.execute_sql("CREATE TABLE customer (id INTEGER PRIMARY KEY, fax TEXT)")

    drift = diff_models(db, [Customer])
  reference: |
    from playhouse.migrations import template

    result = template(drift)
  observe: result
  scenarios:
    - given: drift = diff_models(db, [Invoice])

- id: playhouse-next-upgrade-file
  environment: playhouse
  api: playhouse.migrations.template
  difficulty: medium
  release: "4.4.0"
  release_date: 2026-08-23
  description: >-
    Define `draft(models, existing, label)`, where `existing` lists file names such as `0002_tags.py`. Return None if
    `db` matches the models. Otherwise return a tuple of the next file's name and the source that Peewee's extensions
    write for the difference. The name is the highest number so far plus one, or 1, in four digits, then `_`, the label
    and `.py`.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    from playhouse.schema_diff import diff_models

    class Customer(db.Model):
        email = peewee.TextField(null=True)

    class Invoice(db.Model):
        total = peewee.IntegerField()

    db.execute_sql("CREATE TABLE customer (id INTEGER PRIMARY KEY, fax TEXT)")
  reference: |
    from playhouse.migrations import template

    def draft(models, existing, label):
        if drift := diff_models(db, models):
            number = max((int(name.partition("_")[0]) for name in existing), default=0) + 1
            return f"{number:04}_{label}.py", template(drift)
  observe: draft([Customer, Invoice], ["0007_add_tags.py", "0002_start.py"], "billing")
  scenarios:
    - observe: draft([Invoice], [], "start")
    - observe: draft([], [], "nothing")

- id: playhouse-upgrade-to-step
  environment: playhouse
  api: playhouse.migrations.Runner
  difficulty: easy
  release: "4.4.0"
  release_date: 2026-08-23
  description: >-
    Peewee's own extensions can apply a folder of numbered migration files and remember which have run. Bring `db` up to
    and including `step` from `folder`, and store in `result` the list of the names that were applied.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    import pathlib
    import tempfile

    def scripts(*names):
        folder = tempfile.mkdtemp()
        for name in names:
            source = f"def up(migrator, db):\n    db.execute_sql('CREATE TABLE t{name} (id INT)')\n"
            pathlib.Path(folder, f"{name}.py").write_text(source)
        return folder

    folder = scripts("0001_users", "0002_posts", "0003_tags")
    step = "0002_posts"
  reference: |
    from playhouse.migrations import Runner

    result = Runner(db, folder).up(step)
  observe: result, db.get_tables()
  scenarios:
    - given: step = "0001_users"

- id: playhouse-adopt-legacy-database
  environment: playhouse
  api: playhouse.migrations.Runner
  difficulty: medium
  release: "4.4.0"
  release_date: 2026-08-23
  description: >-
    Define `adopt(database, folder, present)` with the class in Peewee's own extensions that applies a folder of
    numbered migration files. Keep its history in the table `upgrades`. The steps up to and including `present` were
    once made by hand, so note them as applied without running them; `present` is None if there were none. Then run the
    rest, and return the list of the names really run.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    import pathlib
    import tempfile

    def scripts(*names):
        folder = tempfile.mkdtemp()
        for name in names:
            source = f"def up(migrator, db):\n    db.execute_sql('CREATE TABLE t{name} (id INT)')\n"
            pathlib.Path(folder, f"{name}.py").write_text(source)
        return folder

    folder = scripts("0001_users", "0002_posts", "0003_tags")
  reference: |
    from playhouse.migrations import Runner

    def adopt(database, folder, present):
        runner = Runner(database, folder, table_name="upgrades")
        if present is not None:
            runner.up(present, fake=True)
        return runner.up()
  observe: adopt(db, folder, "0001_users"), db.get_tables()
  scenarios:
    - observe: adopt(db, folder, None), db.get_tables()
    - observe: adopt(db, folder, "0003_tags"), db.get_tables()
  equivalent_mutants:
    - mutant: "if present is not None -> if bool(present)"
      reason: The name of a step is never empty.
