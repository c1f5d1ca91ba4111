# Model-written tasks on django: an easy, a medium and a hard one for each API.

- id: django-unknown-template
  environment: django
  api: django.db.models.QuerySet.fetch_mode
  also: [django.db.models.Manager.fetch_mode]
  difficulty: easy
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    A template that you can't see will loop through `books`, and may or may not read their authors or their postponed
    columns. Store in `result` a queryset of the same books, for which each kind of missing data costs one extra query
    in all if it is read, and none if it isn't.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Author(Base):
        name = models.TextField()

    class Book(Base):
        title = models.TextField()
        blurb = models.TextField(default="")
        year = models.IntegerField()
        author = models.ForeignKey(Author, models.CASCADE)

    create(Author, Book)
    for title, year, name in [("Road", 1991, "Okri"), ("Ghosts", 1990, "Aira"), ("Dinner", 2006, "Aira"), ("Mist", 2012, "Tan")]:
        Book.objects.create(title=title, year=year, blurb=title * 2, author=Author.objects.get_or_create(name=name)[0])

    def counted(work):
        queries = []
        with connection.execute_wrapper(lambda run, *rest: queries.append(rest) or run(*rest)):
            return work(), len(queries)

    books = Book.objects.only("title", "author").order_by("year")
  reference: |
    result = books.fetch_mode(models.FETCH_PEERS)
  observe: |
    counted(lambda: [(book.title, book.author.name) for book in result])
  scenarios:
    - observe: |
        counted(lambda: [book.title for book in result])
    - given: books = Book.objects.filter(year__gt=1990).defer("blurb").order_by("-title")
      observe: |
        counted(lambda: [(book.blurb, book.author.name) for book in result])
    - given: books = Book.objects.only("author").order_by("-year")[:3]
      observe: |
        counted(lambda: [(book.title, book.year, book.author.name) for book in result])

- id: django-lazy-loading-audit
  environment: django
  api: django.db.models.QuerySet.fetch_mode
  also: [django.db.models.Manager.fetch_mode]
  difficulty: medium
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    `renderers` maps names to functions of one book. Find those that would make Django load something lazily, for any
    book of `books`, without letting such a query run. Store their names in the sorted list `result`. A renderer that
    fails for another reason doesn't count for that book, but may for a later one. Use one query in all.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Author(Base):
        name = models.TextField()

    class Book(Base):
        title = models.TextField()
        blurb = models.TextField(default="")
        year = models.IntegerField()
        author = models.ForeignKey(Author, models.CASCADE)

    create(Author, Book)
    for title, year, name in [("Road", 1991, "Okri"), ("Ghosts", 1990, "Aira"), ("Dinner", 2006, "Aira"), ("Mist", 2012, "Tan")]:
        Book.objects.create(title=title, year=year, blurb=title * 2, author=Author.objects.get_or_create(name=name)[0])

    def counted(work):
        queries = []
        with connection.execute_wrapper(lambda run, *rest: queries.append(rest) or run(*rest)):
            return work(), len(queries)

    books = Book.objects.defer("blurb").order_by("year")
    renderers = {
        "title": lambda book: book.title,
        "byline": lambda book: book.author.name,
        "teaser": lambda book: book.blurb if book.year > 2010 else "",
    }
    log = []
    connection.execute_wrappers.append(lambda run, *rest: log.append(rest) or run(*rest))
  reference: |
    from django.core.exceptions import FieldFetchBlocked

    loaded = list(books.fetch_mode(models.FETCH_RAISE))

    def is_lazy(render, book):
        try:
            render(book)
        except Exception as error:
            return isinstance(error, FieldFetchBlocked)
        return False

    result = sorted(name for name, render in renderers.items() if any(is_lazy(render, book) for book in loaded))
  observe: (result, len(log))
  scenarios:
    - given: books = Book.objects.select_related("author").defer("blurb").filter(year__lt=2010)
    - given: |
        renderers = {"broken": lambda book: book.isbn, "late": lambda book: (1 / (book.year - 1990), book.blurb), "key": lambda book: book.author_id}
    - given: |
        renderers = {"oldest": lambda book: book.year == 1990 and book.author, "always": lambda book: book.blurb, "empty": lambda book: None}

- id: django-batched-export
  environment: django
  api: django.db.models.QuerySet.fetch_mode
  also: [django.db.models.Manager.fetch_mode]
  difficulty: hard
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    Define `export(queryset, columns, size)`, which returns one list of values per object, in order of primary key.
    `columns` are functions of an object, and may read relations or postponed fields in ways that you can't foresee.
    Work in batches of `size` objects: one query fetches each batch, and the first batch with fewer than `size` objects,
    even none, is the last. Within a batch, each relation or postponed field costs one query if it is read, and none
    otherwise.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Author(Base):
        name = models.TextField()

    class Book(Base):
        title = models.TextField()
        blurb = models.TextField(default="")
        year = models.IntegerField()
        author = models.ForeignKey(Author, models.CASCADE)

    create(Author, Book)
    for title, year, name in [("Road", 1991, "Okri"), ("Ghosts", 1990, "Aira"), ("Dinner", 2006, "Aira"), ("Mist", 2012, "Tan")]:
        Book.objects.create(title=title, year=year, blurb=title * 2, author=Author.objects.get_or_create(name=name)[0])

    def counted(work):
        queries = []
        with connection.execute_wrapper(lambda run, *rest: queries.append(rest) or run(*rest)):
            return work(), len(queries)
  reference: |
    def export(queryset, columns, size):
        remaining = ordered = queryset.order_by("pk").fetch_mode(models.FETCH_PEERS)
        rows = []
        while True:
            batch = list(remaining[:size])
            rows += [[column(each) for column in columns] for each in batch]
            if len(batch) < size:
                return rows
            remaining = ordered.filter(pk__gt=batch[-1].pk)
  observe: |
    counted(lambda: export(Book.objects.all(), [lambda book: book.title, lambda book: book.author.name], 3))
  scenarios:
    - observe: |
        counted(lambda: export(Book.objects.defer("blurb").order_by("-year"), [lambda b: b.year > 2000 and b.blurb], 2))
    - observe: |
        counted(lambda: export(Book.objects.filter(year__gt=1990).only("year", "author"), [lambda b: b.title + b.author.name], 9))
    - observe: |
        counted(lambda: export(Author.objects.filter(name="?"), [str], 2))
    - given: Book.objects.filter(id=2).delete()
      observe: |
        [counted(lambda: export(Book.objects.only("year"), [lambda b: b.blurb, lambda b: b.id], size)) for size in (1, 2, 3)]
    - observe: |
        class Shelf(Base):
            number = models.IntegerField(primary_key=True)
            author = models.ForeignKey(Author, models.CASCADE)

        create(Shelf)
        Shelf.objects.bulk_create(Shelf(number=number, author_id=author) for number, author in [(5, 1), (0, 2), (-1, 1), (3, 3), (4, 2)])
        counted(lambda: export(Shelf.objects.exclude(author=3), [lambda s: s.number, lambda s: s.author.name, lambda s: None], 2))

- id: django-flaky-pages
  environment: django
  api: django.db.models.QuerySet.totally_ordered
  difficulty: easy
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    A list view can show a row twice across pages if its sort lets rows tie. `listings` maps view names to querysets.
    Store in `result` the sorted names of the views at risk, judging by the model's constraints and not by its present
    rows.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Member(Base):
        email = models.TextField(unique=True)
        badge = models.IntegerField(unique=True, null=True)
        team = models.TextField()
        desk = models.IntegerField()

        class Meta(Base.Meta):
            unique_together = [("team", "desk")]

    create(Member)
    for email, team, desk in [("di@x", "ops", 2), ("al@x", "web", 1), ("cy@x", "ops", 1), ("bo@x", "web", 3)]:
        Member.objects.create(email=email, team=team, desk=desk)

    listings = {
        "by_team": Member.objects.order_by("team"),
        "by_email": Member.objects.order_by("-email"),
        "unsorted": Member.objects.all(),
    }
  reference: |
    result = sorted(name for name, queryset in listings.items() if not queryset.totally_ordered)
  observe: result
  scenarios:
    - given: |
        listings = {"badge": Member.objects.order_by("badge"), "seat": Member.objects.order_by("desk", "-team"), "key": Member.objects.order_by("team", "pk")}
    - given: |
        sorts = {"team": ["team", "-badge"], "newest": ["-id"], "desk": ["desk"], "mail": ["badge", "email"]}
        listings = {name: Member.objects.filter(id=1).order_by(*keys) for name, keys in sorts.items()}

- id: django-shortest-stable-sort
  environment: django
  api: django.db.models.QuerySet.totally_ordered
  difficulty: medium
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    `keys` are the sort keys that a user picked for `Member`, as `order_by` takes them. Store in `result` the list of
    keys to really use: the shortest leading part of `keys` under which the model's constraints rule out ties. If even
    all of them allow ties, use them all followed by `id`, which is `-id` when the last key is descending.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Member(Base):
        email = models.TextField(unique=True)
        badge = models.IntegerField(unique=True, null=True)
        team = models.TextField()
        desk = models.IntegerField()

        class Meta(Base.Meta):
            unique_together = [("team", "desk")]

    create(Member)
    for email, team, desk in [("di@x", "ops", 2), ("al@x", "web", 1), ("cy@x", "ops", 1), ("bo@x", "web", 3)]:
        Member.objects.create(email=email, team=team, desk=desk)

    keys = ["team", "-desk", "email"]
  reference: |
    for count in range(1, len(keys) + 1):
        if Member.objects.order_by(*keys[:count]).totally_ordered:
            result = keys[:count]
            break
    else:
        result = [*keys, "-id" if keys and keys[-1].startswith("-") else "id"]
  observe: result
  scenarios:
    - given: keys = ["badge", "-team"]
    - given: keys = []
    - given: keys = ["-desk", "badge"]
    - given: keys = ["-email", "team"]
    - given: keys = ["badge", "desk", "-team"]
  equivalent_mutants:
    - mutant: "range(1, len(keys) + 1) -> range(0, len(keys) + 1)"
      reason: A sort with no keys never rules out ties.
    - mutant: "len(keys) + 1 -> len(keys) + 2"
      reason: The extra round only tries all the keys again.

- id: django-keyset-pagination
  environment: django
  api: django.db.models.QuerySet.totally_ordered
  difficulty: hard
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    Define `page_after(queryset, keys, cursor, size)`. `keys` names non-null fields to sort by, with `-` for descending.
    Append `id` only if the model's constraints leave ties possible. A cursor is the tuple of a row's values for the
    keys in use, or None for the start. Return a tuple of the ids of the next `size` rows strictly after the cursor, and
    the cursor for the following page, which is None if no rows remain. The cursor's own row may have been deleted.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Member(Base):
        email = models.TextField(unique=True)
        badge = models.IntegerField(unique=True, null=True)
        team = models.TextField()
        desk = models.IntegerField()

        class Meta(Base.Meta):
            unique_together = [("team", "desk")]

    create(Member)
    for email, team, desk in [("di@x", "ops", 2), ("al@x", "web", 1), ("cy@x", "ops", 1), ("bo@x", "web", 3)]:
        Member.objects.create(email=email, team=team, desk=desk)
  reference: |
    def page_after(queryset, keys, cursor, size):
        if not queryset.order_by(*keys).totally_ordered:
            keys = [*keys, "id"]
        names = [key.lstrip("-") for key in keys]
        queryset = queryset.order_by(*keys)
        if cursor is not None:
            later = models.Q()
            for index, key in enumerate(keys):
                step = {f"{names[index]}__{'lt' if key.startswith('-') else 'gt'}": cursor[index]}
                later |= models.Q(**dict(zip(names[:index], cursor)), **step)
            queryset = queryset.filter(later)
        rows = list(queryset[: size + 1])
        following = tuple(getattr(rows[size - 1], name) for name in names) if len(rows) > size else None
        return [row.id for row in rows[:size]], following
  observe: |
    ids, cursor = page_after(Member.objects.all(), ["-team"], None, 3)
    (ids, cursor, page_after(Member.objects.all(), ["-team"], cursor, 3))
  scenarios:
    - observe: |
        [page_after(Member.objects.all(), ["team", "-desk"], cursor, 2) for cursor in (None, ("ops", 1), ("ops", 9))]
    - observe: |
        [page_after(Member.objects.exclude(id=2), keys, None, 1) for keys in (["email"], [], ["desk"])]
    - observe: |
        [page_after(Member.objects.order_by("-email"), ["-desk"], cursor, 1) for cursor in (None, (2, 9), (1, 0), (1, 2), (1, 3))]
    - given: Member.objects.filter(email="bo@x").delete()
      observe: |
        [page_after(Member.objects.filter(desk__gt=least), ["email"], ("bo@x",), size) for least, size in [(0, 1), (0, 2), (1, 1), (9, 1)]]
    - observe: |
        cursors = [("web", 1, "zz@x"), ("ops", 2, "a@x"), ("ops", 1, "cy@x")]
        [page_after(Member.objects.all(), ["team", "desk", "-email"], cursor, 1) for cursor in cursors]
  equivalent_mutants:
    - mutant: "if cursor is not None -> if bool(cursor)"
      reason: At least one key is in use, so a cursor is never empty.
    - mutant: "queryset[:size + 1] -> queryset[:]"
      reason: Rows past the first extra one are fetched but not used.
    - mutant: "size + 1 -> size + 2"
      reason: Rows past the first extra one are fetched but not used.

- id: django-stock-on-hand
  environment: django
  api: django.db.models.GeneratedField
  difficulty: easy
  release: "5.0"
  release_date: 2023-12-04
  description: >-
    Define a model `Stock`, a subclass of `Base`, with the integer fields `received` and `sold`, and a column `on_hand`
    that the database itself always keeps at the first minus the second, however a row is written.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    rows = [(10, 4), (3, 3)]
  reference: |
    class Stock(Base):
        received = models.IntegerField()
        sold = models.IntegerField()
        on_hand = models.GeneratedField(
            expression=models.F("received") - models.F("sold"), output_field=models.IntegerField(), db_persist=True
        )
  observe: |
    create(Stock)
    Stock.objects.bulk_create(Stock(received=received, sold=sold) for received, sold in rows)
    Stock.objects.filter(id=1).update(sold=1)
    connection.cursor().execute("SELECT on_hand FROM app_stock ORDER BY id").fetchall()
  scenarios:
    - given: rows = [(0, 0), (2, 9), (50, 8)]
    - observe: |
        create(Stock)
        connection.cursor().execute("INSERT INTO app_stock (received, sold) VALUES (1, 8), (6, 0)")
        connection.cursor().execute("UPDATE app_stock SET received = received * 2")
        list(Stock.objects.order_by("id").values_list("on_hand", flat=True))
  equivalent_mutants:
    - mutant: "db_persist=True -> db_persist=False"
      reason: A stored and a virtual column read alike, and either is allowed.

- id: django-postage-bands
  environment: django
  api: django.db.models.GeneratedField
  difficulty: medium
  release: "5.0"
  release_date: 2023-12-04
  description: >-
    Define a model `Parcel`, a subclass of `Base`, with a nullable integer field `grams` and a text column `band` that
    the database itself keeps up to date, however a row is written. `bands` maps each band's name to the most grams that
    it allows, in no particular order. A parcel is in the smallest band that allows it, `freight` if none does, and
    `unweighed` if its weight is NULL.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    bands = {"small": 2000, "letter": 100, "medium": 20000}
  reference: |
    steps = [models.When(grams__lte=bands[name], then=models.Value(name)) for name in sorted(bands, key=bands.get)]

    class Parcel(Base):
        grams = models.IntegerField(null=True)
        band = models.GeneratedField(
            expression=models.Case(
                models.When(grams__isnull=True, then=models.Value("unweighed")), *steps, default=models.Value("freight")
            ),
            output_field=models.TextField(),
            db_persist=True,
        )
  observe: |
    create(Parcel)
    Parcel.objects.bulk_create(Parcel(grams=grams) for grams in (0, 100, 101, 20000, 20001, None))
    connection.cursor().execute("SELECT band FROM app_parcel ORDER BY id").fetchall()
  scenarios:
    - given: |
        bands = {"heavy": 20001, "light": 99}
    - given: bands = {}
    - given: |
        bands = {"bag": 101, "void": 0, "card": 100}
      observe: |
        create(Parcel)
        Parcel.objects.bulk_create(Parcel(grams=grams) for grams in (1, 2, 101, 102, 103, None))
        connection.cursor().execute("UPDATE app_parcel SET grams = grams - 1")
        list(Parcel.objects.order_by("id").values_list("band", flat=True))
  equivalent_mutants:
    - mutant: "db_persist=True -> db_persist=False"
      reason: A stored and a virtual column read alike, and either is allowed.

- id: django-one-account-per-mailbox
  environment: django
  api: django.db.models.GeneratedField
  difficulty: hard
  release: "5.0"
  release_date: 2023-12-04
  description: >-
    Define a model `Account`, a subclass of `Base`, with a text field `email`, a boolean `closed` that is False by
    default, and a column `mailbox` that the database itself keeps up to date, however a row is written. For an open
    account that is the address in lower case, without surrounding spaces, and without the part from the first `+` up to
    the `@` if there is one. For a closed account it is NULL. The database must refuse two rows with the same mailbox.
    An address has one `@`, and a `+` after it is left alone.
  context: |
    from django.db import IntegrityError
    from django.db.models import functions
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    def register(*emails):
        for email in emails:
            try:
                Account.objects.create(email=email)
            except IntegrityError:
                pass
        return connection.cursor().execute("SELECT email, mailbox FROM app_account ORDER BY id").fetchall()
  reference: |
    from django.db.models.lookups import Range

    address = functions.Lower(functions.Trim("email"))
    plus, at = (functions.StrIndex(address, models.Value(sign)) for sign in "+@")
    untagged = functions.Concat(functions.Substr(address, 1, plus - 1), functions.Substr(address, at))

    class Account(Base):
        email = models.TextField()
        closed = models.BooleanField(default=False)
        mailbox = models.GeneratedField(
            expression=models.Case(
                models.When(closed=True, then=None),
                models.When(Range(plus, (models.Value(1), at)), then=untagged),
                default=address,
                output_field=models.TextField(),
            ),
            output_field=models.TextField(),
            db_persist=True,
            unique=True,
        )
  observe: |
    create(Account)
    register(" Al+shop@X.test", "al@x.test ", "bo@x.test")
  scenarios:
    - observe: |
        create(Account)
        register("cy+a+b@x.test", "di@x+y.test")
        Account.objects.update(closed=True)
        register("CY@x.test", "cy+c@x.test", "di@x+y.test")
    - observe: |
        create(Account)
        register("+tag@x.test", "e+@x+y.test", " E.F@x.test ", "g h@x.test", "  i+j@x.test", "old@x.test")
        connection.cursor().execute("UPDATE app_account SET email = 'New+1@x.test' WHERE email = 'old@x.test'")
        register("new@x.test", "old@x.test")
  equivalent_mutants:
    - mutant: "drop then=None in When"
      reason: None is the default.
    - mutant: "db_persist=True -> db_persist=False"
      reason: A stored and a virtual column read alike, and either is allowed.

- id: django-combined-permissions
  environment: django
  api: django.db.models.BitOr
  difficulty: easy
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    Each grant's `bits` is a mask of permissions. Have the database work out, for each user, the mask of the permissions
    that at least one of their grants gives. Store the dict from user to mask in `result`.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Grant(Base):
        user = models.TextField()
        folder = models.TextField()
        bits = models.IntegerField()
        deny = models.BooleanField(default=False)

    create(Grant)

    def grant(*rows):
        Grant.objects.bulk_create(Grant(**dict(zip(["user", "folder", "bits", "deny"], row))) for row in rows)

    grant(("al", "/", 1), ("al", "/docs", 3), ("bo", "/docs", 4), ("bo", "/docs/hr", 6))
  reference: |
    result = dict(Grant.objects.values_list("user").annotate(mask=models.BitOr("bits")))
  observe: result
  scenarios:
    - given: grant(("cy", "/", 8), ("al", "/x", 9), ("cy", "/y", 8))
    - given: grant(("di", "/", 0), ("bo", "/x", 1024), ("bo", "/x", 1024))

- id: django-denials-win
  environment: django
  api: django.db.models.BitOr
  difficulty: medium
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    Each grant's `bits` is a mask of permissions, which it gives or, if `deny` is set, takes away whatever the user's
    other grants say. Have the database combine the masks. Store in `result` a dict from user to the mask that they end
    up with, only for users who end up with every permission in `needed`.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Grant(Base):
        user = models.TextField()
        folder = models.TextField()
        bits = models.IntegerField()
        deny = models.BooleanField(default=False)

    create(Grant)

    def grant(*rows):
        Grant.objects.bulk_create(Grant(**dict(zip(["user", "folder", "bits", "deny"], row))) for row in rows)

    grant(("al", "/", 1), ("al", "/docs", 3), ("bo", "/docs", 4), ("bo", "/docs/hr", 6))
    grant(("bo", "/", 4, True))
    needed = 2
  reference: |
    masks = Grant.objects.values_list("user").annotate(
        given=models.BitOr("bits", filter=models.Q(deny=False), default=0),
        taken=models.BitOr("bits", filter=models.Q(deny=True), default=0),
    )
    result = {user: given & ~taken for user, given, taken in masks if given & ~taken & needed == needed}
  observe: result
  scenarios:
    - given: needed = 3
    - given: grant(("cy", "/", 2, True), ("al", "/", 9, True), ("al", "/x", 1, True)); needed = 0
    - given: |
        grant(("bo", "/x", 8), ("cy", "/", 15), ("cy", "/a", 1, True), ("cy", "/b", 8, True), ("al", "/", 4)); needed = 6
  equivalent_mutants:
    - mutant: "drop filter=models.Q(deny=False) in BitOr"
      reason: The denied bits that this lets in are taken away again.
    - mutant: "drop deny=False in Q"
      reason: The denied bits that this lets in are taken away again.

- id: django-inherited-access
  environment: django
  api: django.db.models.BitOr
  difficulty: hard
  release: "6.1"
  release_date: 2026-08-05
  description: >-
    Define `access(user, path, names)`, which returns the list of those permission `names` that the user has on a
    folder, in the given order; the first name is bit 1, the next bit 2, then 4 and so on. Start with none at `/` and
    walk down to `path`, one whole segment at a time. At each folder, add what the user's grants there give, and then
    remove what their `deny` grants there take away, so a deeper folder can give back what a higher one denied. Grants
    to the user `*` count as everyone's. Have the database combine each folder's masks.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Grant(Base):
        user = models.TextField()
        folder = models.TextField()
        bits = models.IntegerField()
        deny = models.BooleanField(default=False)

    create(Grant)

    def grant(*rows):
        Grant.objects.bulk_create(Grant(**dict(zip(["user", "folder", "bits", "deny"], row))) for row in rows)

    grant(("al", "/", 1), ("al", "/docs", 3), ("bo", "/docs", 4), ("bo", "/docs/hr", 6))
    names = ["read", "write", "share"]
  reference: |
    def access(user, path, names):
        parts = [part for part in path.split("/") if part]
        folders = ["/" + "/".join(parts[:depth]) for depth in range(len(parts) + 1)]
        rows = Grant.objects.filter(user__in=[user, "*"], folder__in=folders).values_list("folder", "deny")
        masks = {(folder, deny): mask for folder, deny, mask in rows.annotate(mask=models.BitOr("bits"))}
        held = 0
        for folder in folders:
            held = (held | masks.get((folder, False), 0)) & ~masks.get((folder, True), 0)
        return [name for position, name in enumerate(names) if held >> position & 1]
  observe: |
    [access(user, "/docs/hr", names) for user in ("al", "bo", "cy")]
  scenarios:
    - given: grant(("*", "/docs", 6, True), ("*", "/", 1), ("bo", "/", 1), ("al", "/docs/hr/pay", 2))
      observe: |
        [access(user, path, names) for user in ("al", "bo") for path in ("/", "/docs", "/docs/hr", "/docs/hr/pay/2026")]
    - observe: (access("al", "/docs2", names), access("bo", "/docs/hr", ["r", "w"]))
    - given: |
        grant(("cy", "/a/b", 2, True), ("*", "/a/b", 8, True), ("cy", "/a", 11), ("*", "/a", 20), ("cy", "/", 1, True), ("al", "/a", 4, True))
      observe: |
        [access(user, path, ["view", "edit", "share", "purge", "audit"]) for user in ("cy", "al") for path in ("/", "/a", "/a/b", "/a/bc")]
  equivalent_mutants:
    - mutant: "len(parts) + 1 -> len(parts) + 2"
      reason: Applying the last folder's masks twice changes nothing.
    - mutant: "drop folder__in=folders in filter"
      reason: The masks of other folders are never looked up.

- id: django-device-check-in
  environment: django
  api: django.db.models.QuerySet.update_or_create
  parameters: [create_defaults]
  also: [django.db.models.Manager.update_or_create]
  difficulty: easy
  release: "5.0"
  release_date: 2023-12-04
  description: >-
    The device `serial` checks in at the time `now`. With one ORM call, set its `last_seen` to `now`, registering it if
    it is unknown, in which case its `first_seen` is `now` too. Store in `result` whether it was unknown.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Device(Base):
        serial = models.TextField(unique=True)
        label = models.TextField(default="")
        first_seen = models.IntegerField(null=True)
        last_seen = models.IntegerField(null=True)
        pings = models.IntegerField(default=0)

    create(Device)
    Device.objects.create(serial="A1", label="lobby", first_seen=10, last_seen=50, pings=4)

    def stored():
        return list(Device.objects.order_by("serial").values_list("serial", "label", "first_seen", "last_seen", "pings"))

    serial, now = "B2", 70
  reference: |
    _, result = Device.objects.update_or_create(
        serial=serial, defaults={"last_seen": now}, create_defaults={"first_seen": now, "last_seen": now}
    )
  observe: (result, stored())
  scenarios:
    - given: serial, now = "A1", 90
    - given: Device.objects.create(serial="C3", last_seen=5); serial, now = "C3", 0

- id: django-late-heartbeats
  environment: django
  api: django.db.models.QuerySet.update_or_create
  parameters: [create_defaults]
  also: [django.db.models.Manager.update_or_create]
  difficulty: medium
  release: "5.0"
  release_date: 2023-12-04
  description: >-
    Record `beats`, a list of `(serial, time)` pairs that may be out of order and older than what is stored. Stored
    times are never NULL. Afterwards each device's `first_seen` and `last_seen` are its earliest and latest times ever,
    and `pings` has grown by its number of beats. An unknown device is registered with the label `new`, and other labels
    stay. Write each device with one ORM call that covers both cases. Store the sorted serials of the unknown devices in
    `result`.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Device(Base):
        serial = models.TextField(unique=True)
        label = models.TextField(default="")
        first_seen = models.IntegerField(null=True)
        last_seen = models.IntegerField(null=True)
        pings = models.IntegerField(default=0)

    create(Device)
    Device.objects.create(serial="A1", label="lobby", first_seen=10, last_seen=50, pings=4)

    def stored():
        return list(Device.objects.order_by("serial").values_list("serial", "label", "first_seen", "last_seen", "pings"))

    beats = [("C3", 80), ("A1", 60), ("C3", 75), ("A1", 55)]
  reference: |
    from django.db.models.functions import Greatest, Least

    times = {}
    for serial, time in beats:
        times.setdefault(serial, []).append(time)
    result = []
    for serial, own in sorted(times.items()):
        _, created = Device.objects.update_or_create(
            serial=serial,
            defaults={
                "first_seen": Least("first_seen", min(own)),
                "last_seen": Greatest("last_seen", max(own)),
                "pings": models.F("pings") + len(own),
            },
            create_defaults={"label": "new", "first_seen": min(own), "last_seen": max(own), "pings": len(own)},
        )
        if created:
            result.append(serial)
  observe: (result, stored())
  scenarios:
    - given: beats = [("A1", 5), ("Z9", 1), ("A1", 20), ("B2", 3)]
    - given: beats = [("A1", 30), ("B2", 0), ("A1", 30), ("B2", 9), ("B2", 0)]
    - given: beats = []
    - given: |
        Device.objects.create(serial="D4", first_seen=0, last_seen=0)
        beats = [("D4", 7), ("a1", 3), ("D4", 2), ("E5", 3)]

- id: django-import-policies
  environment: django
  api: django.db.models.QuerySet.update_or_create
  parameters: [create_defaults]
  also: [django.db.models.Manager.update_or_create]
  difficulty: hard
  release: "5.0"
  release_date: 2023-12-04
  description: >-
    Define `upsert(model, key, rows, policies)`, which writes the dicts `rows` in order, finding each by its field named
    `key`, with one ORM call that covers both the new and the existing case. A new object gets all of its row's values.
    For an existing one, `policies` says what to do with a field: `keep` the stored value, `add` the row's value to it,
    or `fill` it only if it is NULL. Other fields are overwritten. A None in a row counts as absent. Return a tuple of
    the counts of creations and updates. If any row fails, the exception propagates and nothing is written.
  context: |
    import django
    from django.conf import settings
    from django.db import connection, models

    settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
    django.setup()

    class Base(models.Model):
        class Meta:
            abstract, app_label = True, "app"

    def create(*classes):
        with connection.schema_editor() as editor:
            for each in classes:
                editor.create_model(each)

    class Device(Base):
        serial = models.TextField(unique=True)
        label = models.TextField(default="")
        first_seen = models.IntegerField(null=True)
        last_seen = models.IntegerField(null=True)
        pings = models.IntegerField(default=0)

    create(Device)
    Device.objects.create(serial="A1", label="lobby", first_seen=10, last_seen=50, pings=4)

    def stored():
        return list(Device.objects.order_by("serial").values_list("serial", "label", "first_seen", "last_seen", "pings"))

    rows = [{"serial": "A1", "label": "hall", "pings": 2, "last_seen": 99}, {"serial": "B2", "label": "roof", "pings": 1}]
    policies = {"label": "keep", "pings": "add", "first_seen": "fill"}
  reference: |
    from django.db import transaction
    from django.db.models.functions import Coalesce

    @transaction.atomic
    def upsert(model, key, rows, policies):
        creations = 0
        for row in rows:
            values = {name: value for name, value in row.items() if value is not None}
            changes = {}
            for name, value in values.items():
                if policies.get(name) == "add":
                    changes[name] = models.F(name) + value
                elif policies.get(name) == "fill":
                    changes[name] = Coalesce(name, models.Value(value))
                elif policies.get(name) != "keep":
                    changes[name] = value
            creations += model.objects.update_or_create(defaults=changes, create_defaults=values, **{key: row[key]})[1]
        return creations, len(rows) - creations
  observe: (upsert(Device, "serial", rows, policies), stored())
  scenarios:
    - given: |
        rows = [{"serial": "N", "pings": None}, {"serial": "N", "first_seen": 3, "pings": 5}, {"serial": "N", "first_seen": 8}, {"serial": "A1", "last_seen": None}]
    - observe: |
        try:
            upsert(Device, "serial", [*rows, {"serial": "X", "pings": "many"}], policies)
        except ValueError:
            outcome = stored()
        outcome
    - given: |
        rows = [{"serial": "Z", "first_seen": 0, "pings": 3}, {"serial": "Z", "first_seen": 7, "pings": 0}, {"serial": "A1", "label": "", "last_seen": 0}]
        policies = {"first_seen": "fill"}
    - given: |
        rows = [{"serial": "K", "last_seen": 2}, {"serial": "K", "first_seen": 4, "last_seen": 3}, {"serial": "K", "last_seen": 3, "label": "x"}]
        policies = {"first_seen": "keep", "last_seen": "add", "label": "fill"}
    - observe: |
        class Tally(Base):
            code = models.IntegerField(unique=True)
            note = models.TextField(null=True)
            total = models.IntegerField(default=100)

        create(Tally)
        entries = [{"code": 0, "total": 4}, {"code": 0, "note": "a", "total": -1}, {"code": 0, "note": "b"}]
        counts = [upsert(Tally, "code", each, {"note": "fill", "total": "add"}) for each in (entries, [])]
        (counts, list(Tally.objects.values_list("code", "note", "total")))

- id: django-best-image-format
  environment: django
  api: django.http.HttpRequest.get_preferred_type
  difficulty: easy
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    We can serve a picture in any of `formats`, listed from our own favourite down. Store in `result` the one to send
    for `request`, going by the client's ranking first, or None if it takes none of them.
  context: |
    import django
    from django.conf import settings
    from django.http import HttpResponse, JsonResponse
    from django.test import RequestFactory

    settings.configure()
    django.setup()

    def get(accept, path="/"):
        return RequestFactory().get(path, headers={"Accept": accept})

    formats = ["image/avif", "image/webp", "image/png"]
    request = get("image/png;q=0.5, image/webp, text/html")
  reference: |
    result = request.get_preferred_type(formats)
  observe: result
  scenarios:
    - given: request = get("text/html, image/*;q=0.8")
    - given: request = get("application/json")
    - given: formats, request = ["image/png", "image/webp", "image/gif"], get("*/*")
    - given: |
        request = get("image/avif;q=0.3, image/webp;q=0, image/png;q=0.9")

- id: django-report-view
  environment: django
  api: django.http.HttpRequest.get_preferred_type
  difficulty: medium
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    Define a view `report(request)` that sends one of `BODIES`, a dict from short name to `(content type, body)` in our
    order of preference. A `format` query parameter picks by short name, and for any other value it returns a 404
    response. Without it, send the type that the client ranks highest, or 406 if it takes none. Only responses that
    depended on the client's ranking, the 406 included, have the header `Vary: Accept`.
  context: |
    import django
    from django.conf import settings
    from django.http import HttpResponse, JsonResponse
    from django.test import RequestFactory

    settings.configure()
    django.setup()

    def get(accept, path="/"):
        return RequestFactory().get(path, headers={"Accept": accept})

    BODIES = {"json": ("application/json", '{"n": 1}'), "csv": ("text/csv", "n\n1"), "html": ("text/html", "<p>1</p>")}

    def show(response):
        return response.status_code, response.get("Vary"), response.status_code == 200 and (response["Content-Type"], response.content)
  reference: |
    def report(request):
        if "format" in request.GET:
            if request.GET["format"] not in BODIES:
                return HttpResponse(status=404)
            kind, body = BODIES[request.GET["format"]]
            return HttpResponse(body, content_type=kind)
        bodies = dict(BODIES.values())
        kind = request.get_preferred_type(list(bodies))
        response = HttpResponse(bodies[kind], content_type=kind) if kind else HttpResponse(status=406)
        response["Vary"] = "Accept"
        return response
  observe: |
    [show(report(get(accept))) for accept in ("text/html, */*;q=0.1", "text/*", "image/png")]
  scenarios:
    - observe: |
        [show(report(get("image/png", f"/?format={name}"))) for name in ("csv", "xml", "", "CSV")]
    - observe: |
        [show(report(get(accept))) for accept in ("*/*", "application/json;q=0.2, text/html;q=0.3")]
    - given: |
        BODIES = {"text": ("text/plain", ""), "xml": ("application/xml", "<n/>"), "csv": ("text/csv", "n")}
      observe: |
        [show(report(get(accept, path))) for accept, path in [("*/*", "/?page=2"), ("application/*", "/"), ("text/csv", "/?format=text"), ("*/*", "/?format=json")]]
  equivalent_mutants:
    - mutant: "if kind -> if kind is not None"
      reason: A content type is never empty.

- id: django-renderer-fallbacks
  environment: django
  api: django.http.HttpRequest.get_preferred_type
  difficulty: hard
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    Define a decorator factory `negotiated(renderers)` for views that return data, or a tuple of data and a status code
    (200 otherwise). `renderers` maps content types, in our order of preference, to functions from data to text. The
    decorated view responds with the type that the client ranks highest. If that renderer raises TypeError, it tries the
    client's best among the remaining types, and so on. It responds with 406 when none is left. The view gets its usual
    arguments and runs at most once, and not at all if the client takes none of the types.
  context: |
    import json
    import django
    from django.conf import settings
    from django.http import HttpResponse, JsonResponse
    from django.test import RequestFactory

    settings.configure()
    django.setup()

    def get(accept, path="/"):
        return RequestFactory().get(path, headers={"Accept": accept})

    renderers = {"text/csv": lambda data: ",".join(data), "application/json": json.dumps, "text/plain": repr}
    calls = []

    def plain(request, value):
        calls.append(value)
        return value

    def show(response):
        return response.status_code, response.status_code != 406 and (response["Content-Type"], response.content)
  reference: |
    def negotiated(renderers):
        def decorate(view):
            def respond(request, *args, **kwargs):
                offered = list(renderers)
                if request.get_preferred_type(offered):
                    outcome = view(request, *args, **kwargs)
                    data, status = outcome if isinstance(outcome, tuple) else (outcome, 200)
                    while kind := request.get_preferred_type(offered):
                        try:
                            return HttpResponse(renderers[kind](data), content_type=kind, status=status)
                        except TypeError:
                            offered.remove(kind)
                return HttpResponse(status=406)

            return respond

        return decorate
  observe: |
    view = negotiated(renderers)(plain)
    ([show(view(get("text/csv, application/json;q=0.5, text/plain;q=0.7"), value)) for value in ([1], ["a", "b"])], calls)
  scenarios:
    - observe: |
        view = negotiated(renderers)(plain)
        (show(view(get("*/*"), value=({1}, 201))), show(view(get("image/gif"), 2)), show(view(get("text/csv"), 3)), len(calls))
    - observe: |
        view = negotiated({"text/plain": repr, "text/csv": ",".join})(plain)
        ([show(view(get("*/*"), value)) for value in ([], None, ["a", 404], (0, 404))], show(view(get("text/csv"), [])), calls)
    - observe: |
        negotiated({"text/plain": lambda data: data["missing"], "text/csv": repr})(plain)(get("*/*"), {})
    - observe: |
        def broken(request):
            calls.append(request.path)
            raise TypeError("the view's own")

        try:
            outcome = show(negotiated(renderers)(broken)(get("*/*", "/x")))
        except TypeError:
            outcome = "raised"
        (outcome, show(negotiated(renderers)(plain)(get("*/*"), None)), calls)

- id: django-deep-link
  environment: django
  api: django.urls.reverse
  parameters: [query, fragment]
  difficulty: easy
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    With one call, store in `result` the address, a plain `str`, of the `topic` page for `slug`, with the parameters
    `options`, opened at the anchor `anchor`.
  context: |
    import django
    from django.conf import settings
    from django import urls

    urlpatterns = [
        urls.path("login/", print, name="login"),
        urls.path("search/", print, name="search"),
        urls.path("topics/<slug:slug>/", print, name="topic"),
    ]
    settings.configure(ROOT_URLCONF=__name__)
    django.setup()

    slug, options, anchor = "night-trains", {"sort": "new", "find": "Wien & Graz"}, "reply-box"
  reference: |
    result = urls.reverse("topic", args=[slug], query=options, fragment=anchor)
  observe: result
  scenarios:
    - given: |
        slug, options, anchor = "ferries", {"tag": ["a", "b"]}, "top"
    - given: |
        options = {"page": 0, "find": "", "city": "Köln"}

- id: django-notification-links
  environment: django
  api: django.urls.reverse
  parameters: [query, fragment]
  difficulty: medium
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    Each of `replies` is a `(topic slug, post number)` pair, where posts count from 1 and a topic shows `per_page` of
    them on a page. Store in `result` the list of links to them, as plain strings: the `topic` page, with a `page`
    parameter except on page 1, at the anchor `post-<number>`. For a topic in `private`, give instead the `login` page
    with that whole link as its `next` parameter. Let Django attach and encode parameters and anchors as it resolves
    each address.
  context: |
    import django
    from django.conf import settings
    from django import urls

    urlpatterns = [
        urls.path("login/", print, name="login"),
        urls.path("search/", print, name="search"),
        urls.path("topics/<slug:slug>/", print, name="topic"),
    ]
    settings.configure(ROOT_URLCONF=__name__)
    django.setup()

    replies = [("ferries", 20), ("ferries", 21), ("staff", 45)]
    per_page, private = 20, {"staff"}
  reference: |
    result = []
    for slug, number in replies:
        page = (number - 1) // per_page + 1
        link = urls.reverse("topic", args=[slug], query={"page": page} if page > 1 else None, fragment=f"post-{number}")
        result.append(urls.reverse("login", query={"next": link}) if slug in private else link)
  observe: result
  scenarios:
    - given: per_page, private = 1, set()
    - given: replies = [("staff", 1), ("buses", 40), ("buses", 41)]
    - given: replies, per_page, private = [("trams", 7), ("buses", 3), ("trams", 7)], 3, {"trams"}

- id: django-sortable-headers
  environment: django
  api: django.urls.reverse
  parameters: [query]
  difficulty: hard
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    Define `header_links(params, columns)`, which returns a dict from each column of the `search` page to the link in
    its header, a plain string. `params` is the present immutable `QueryDict`. Its `sort` values, most significant
    first, are column names with `-` for descending. Clicking the leading column flips its direction. Clicking another
    puts it first, ascending, and removes its old entry. At most two sort values remain. A link drops `page` and blank
    values, keeps the other parameters with names in alphabetical order and values in their own order, and ends with the
    `sort` values. Let Django attach the parameters as it resolves the address.
  context: |
    from django.http import QueryDict
    import django
    from django.conf import settings
    from django import urls

    urlpatterns = [
        urls.path("login/", print, name="login"),
        urls.path("search/", print, name="search"),
        urls.path("topics/<slug:slug>/", print, name="topic"),
    ]
    settings.configure(ROOT_URLCONF=__name__)
    django.setup()
  reference: |
    def header_links(params, columns):
        order = [value for value in params.getlist("sort") if value]
        kept = [(name, value) for name in sorted(set(params) - {"page", "sort"}) for value in params.getlist(name) if value]
        links = {}
        for column in columns:
            first = f"-{column}" if order[:1] == [column] else column
            rest = [value for value in order if value.lstrip("-") != column]
            links[column] = urls.reverse("search", query=kept + [("sort", value) for value in [first, *rest][:2]])
        return links
  observe: header_links(QueryDict("q=red+wine&sort=price&sort=-year&page=3"), ["price", "year", "name"])
  scenarios:
    - observe: header_links(QueryDict("tag=b&sort=-name&colour=&tag=a&area=%C3%A9"), ["name", "year"])
    - observe: (header_links(QueryDict(""), ["name"]), header_links(QueryDict("sort="), ["name"]))
    - observe: |
        params = QueryDict("z=1&sort=&sort=name&sort=name_2&sort=-year&z=&z=0&z=1&page=2&page=3&pages=4")
        header_links(params, ["year", "name_2", "name", "price"])

- id: django-callout-box
  environment: django
  api: django.template.Library.simple_block_tag
  difficulty: easy
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    Add a tag to `register` so that `{% callout "tip" %}...{% endcallout %}` renders as `<aside
    class="tip">...</aside>`. The argument is optional, defaults to `note`, and is escaped when it comes from a
    variable. What stands between the tags renders as usual. Write no `Node` class.
  context: |
    import django
    from django.conf import settings
    from django import template
    from django.utils import html

    settings.configure()
    django.setup()
    register = template.Library()

    def render(source, **values):
        engine = template.Engine()
        engine.template_builtins.append(register)
        return engine.from_string(source).render(template.Context(values))
  reference: |
    @register.simple_block_tag
    def callout(content, kind="note"):
        return html.format_html('<aside class="{}">{}</aside>', kind, content)
  observe: render('{% callout "tip" %}<b>{{ text }}</b>{% endcallout %}', text="a < b")
  scenarios:
    - observe: render("{% callout %}x{% callout kind %}y{% endcallout %}{% endcallout %}", kind='"><')
    - observe: |
        render('{% callout kind %}{% endcallout %}{% callout %} {{ text }} {% endcallout %}', kind="", text="{0} & {}")

- id: django-bullet-lines
  environment: django
  api: django.template.Library.simple_block_tag
  difficulty: medium
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    Add a tag to `register` so that `{% bullets %}...{% endbullets %}` turns each non-blank line of what it encloses,
    once rendered and trimmed, into an `<li>`, all inside one `<ul>` with no white space added. With `limit=n`, only the
    first n lines are shown, and any others are summed up in a last item such as `<li>and 2 more</li>`. With no lines at
    all it renders nothing. Markup inside stays markup, and nothing is escaped twice. Write no `Node` class.
  context: |
    import django
    from django.conf import settings
    from django import template
    from django.utils import html

    settings.configure()
    django.setup()
    register = template.Library()

    def render(source, **values):
        engine = template.Engine()
        engine.template_builtins.append(register)
        return engine.from_string(source).render(template.Context(values))
  reference: |
    from django.utils.safestring import mark_safe

    @register.simple_block_tag
    def bullets(content, limit=None):
        lines = [line.strip() for line in content.splitlines() if line.strip()]
        if limit is not None and len(lines) > limit:
            lines[limit:] = [f"and {len(lines) - limit} more"]
        return mark_safe("<ul>" + "".join(f"<li>{line}</li>" for line in lines) + "</ul>") if lines else ""
  observe: |
    render("{% bullets limit=2 %}{% for x in xs %} <b>{{ x }}</b>\n\n{% endfor %}{% endbullets %}", xs=["R&D", "b", "c", "d"])
  scenarios:
    - observe: |
        [render("{% bullets limit=n %}a\nb{% endbullets %}", n=n) for n in (0, 2)]
    - observe: render("[{% bullets %} \n {% endbullets %}]{% bullets %}one{% endbullets %}")
    - observe: |
        [render("{% bullets limit=n %}{{ text }}{% endbullets %}", n=n, text=text) for n, text in [(2, "b  c\n \nb  c\na"), (0, "\n"), (5, "<\n0\n{0} {}")]]

- id: django-footnotes
  environment: django
  api: django.template.Library.simple_block_tag
  difficulty: hard
  release: "5.2"
  release_date: 2025-04-02
  description: >-
    Add two tags to `register`, with no `Node` class. `{% note %}...{% endnote %}` renders as `<sup>n</sup>`, numbering
    notes from 1, and keeps its rendered, trimmed text for later. A note with the same text as a pending one reuses its
    number. `{% notes %}` renders the pending notes as `<ol><li>...</li></ol>`, or nothing if there are none, and
    numbering then starts again. Notes made inside `for` and `with` blocks count, nothing leaks from one rendering to
    the next, even with the same `Context`, and nothing is escaped twice.
  context: |
    import django
    from django.conf import settings
    from django import template
    from django.utils import html

    settings.configure()
    django.setup()
    register = template.Library()

    def render(source, **values):
        engine = template.Engine()
        engine.template_builtins.append(register)
        return engine.from_string(source).render(template.Context(values))
  reference: |
    from django.utils.safestring import mark_safe

    @register.simple_block_tag(takes_context=True)
    def note(context, content):
        pending = context.render_context.setdefault("notes", [])
        if content.strip() not in pending:
            pending.append(content.strip())
        return html.format_html("<sup>{}</sup>", pending.index(content.strip()) + 1)

    @register.simple_tag(takes_context=True)
    def notes(context):
        pending = context.render_context.get("notes", [])
        context.render_context["notes"] = []
        return mark_safe("<ol>" + "".join(f"<li>{text}</li>" for text in pending) + "</ol>") if pending else ""
  observe: |
    render("{% for s in sources %}x{% note %} <i>{{ s }}</i>{% endnote %}{% endfor %}{% notes %}", sources=["A&B", "C", "A&B"])
  scenarios:
    - observe: |
        render("{% notes %}{% note %}a{% endnote %}{% with v=1 %}{% notes %}{% note %}b{% endnote %}{% endwith %}{% notes %}{% notes %}")
    - observe: |
        [render("{% note %}left over{% endnote %}"), render("{% note %}fresh{% endnote %}{% notes %}")]
    - observe: |
        engine = template.Engine()
        engine.template_builtins.append(register)
        page = engine.from_string("{% for s in texts %}{% note %}{{ s }}{% endnote %}{% endfor %}{% notes %}{% note %}a{% endnote %}")
        first, second = (template.Context({"texts": texts}) for texts in (["b", "a ", " b\n", "a", "B"], ["c", "a"]))
        [page.render(values) for values in (first, second, second)]
