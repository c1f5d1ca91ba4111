# Model-written tasks on playhouse.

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
