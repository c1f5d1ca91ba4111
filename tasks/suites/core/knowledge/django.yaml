# Model-written examples and prose for the suite's django APIs.

- api: django.db.models.QuerySet.fetch_mode
  mechanism: >-
    It decides what happens when code reads a foreign key, a one-to-one relation or a deferred field that the query
    didn't load. `models.FETCH_ONE`, the default, runs a query for that one instance. `models.FETCH_PEERS` loads the
    value for all instances that came from the same queryset, in one query and only when it is first read.
    `models.FETCH_RAISE` raises `django.core.exceptions.FieldFetchBlocked`, with a message such as "Fetching of
    City.country blocked." Related objects inherit the mode.
  examples:
    - |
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

      class City(Base):
          name = models.TextField()

      create(City)
      City.objects.bulk_create([City(name="Lima"), City(name="Oslo")])
      first, second = City.objects.defer("name").fetch_mode(models.FETCH_PEERS)
      print(first.name, second.get_deferred_fields())  # Lima set()

- api: django.db.models.QuerySet.totally_ordered
  mechanism: >-
    It runs no query. A primary key, a unique field that can't be NULL, or all the non-null fields of a unique
    constraint make an ordering total, in either direction and at any place in it. Unlike `ordered`, it is false when
    rows could tie, which is when pages of results can overlap or skip rows.
  examples:
    - |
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

      class City(Base):
          name = models.TextField()

      print(City.objects.order_by("name").totally_ordered)  # False
      print(City.objects.order_by("name", "id").totally_ordered)  # True

- api: django.db.models.GeneratedField
  mechanism: >-
    A column that the database computes from other columns of the same row, so it stays right through `update()`, bulk
    writes and raw SQL. It needs three keyword arguments: `expression`, `output_field`, and `db_persist`, which is True
    to store the value and False to compute it on reading. It can be filtered, ordered, indexed and made `unique`, but
    not assigned. The expression can't use another such column, other rows or the clock.
  examples:
    - |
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

      class Word(Base):
          text = models.TextField()
          letters = models.GeneratedField(
              expression=models.functions.Length("text"), output_field=models.IntegerField(), db_persist=False
          )

      create(Word)
      Word.objects.create(text="quince")
      print(Word.objects.get().letters)  # 6

- api: django.db.models.BitOr
  mechanism: >-
    An aggregate that combines integers with bitwise OR, so a bit is set in the result if any row has it. It works on
    every built-in database, SQLite included, in `aggregate()` and `annotate()`, and takes `filter` and `default` as
    `Sum` does. With no rows it gives None, or the `default`. `BitAnd` and `BitXor` are its siblings.
  examples:
    - |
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

      class Lesson(Base):
          weekdays = models.IntegerField()

      create(Lesson)
      Lesson.objects.bulk_create([Lesson(weekdays=0b00101), Lesson(weekdays=0b10100)])
      print(Lesson.objects.aggregate(busy=models.BitOr("weekdays")))  # {'busy': 21}

- api: django.db.models.QuerySet.update_or_create
  mechanism: >-
    When `create_defaults` is given, a new row is made from the lookup and `create_defaults` alone: `defaults` is then
    used only to update an existing row, so a value that both cases need goes in both. Values in either may be
    callables, and `defaults` may hold `F()` expressions.
  examples:
    - |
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

      class Flag(Base):
          name = models.TextField()
          state = models.TextField()

      create(Flag)
      flags = Flag.objects.all()
      for _ in range(2):
          flag, created = flags.update_or_create(name="x", defaults={"state": "old"}, create_defaults={"state": "new"})
          print(flag.state, created)  # new True, then old False

- api: django.http.HttpRequest.get_preferred_type
  mechanism: >-
    It reads the request's Accept header, with its quality values and wildcards, and returns the item of `media_types`
    that the client ranks highest, or None if it accepts none of them. Where one wildcard covers several, the earliest
    in `media_types` wins. A missing header counts as `*/*`.
  examples:
    - |
      import django
      from django.conf import settings
      from django.http import HttpResponse, JsonResponse
      from django.test import RequestFactory

      settings.configure()
      django.setup()

      def get(accept, path="/"):
          return RequestFactory().get(path, headers={"Accept": accept})

      print(get("audio/ogg;q=0.4, audio/flac").get_preferred_type(["audio/ogg", "audio/flac"]))  # audio/flac
      print(get("video/*").get_preferred_type(["audio/ogg"]))  # None

- api: django.urls.reverse
  mechanism: >-
    It returns the path of a named URL pattern. `query` takes a `QueryDict`, a dict or a list of pairs, and appends it
    after `?`, percent-encoded; a list value repeats its key, and an empty `query` adds nothing. `fragment` is appended
    after `#` as it is, without encoding.
  examples:
    - |
      from django.conf import settings
      from django.urls import path, reverse

      settings.configure()

      class Routes:
          urlpatterns = [path("maps/<int:zoom>", print, name="map")]

      print(reverse("map", Routes, args=[3], query={"layer": ["rail", "bus"]}, fragment="key"))
      # /maps/3?layer=rail&layer=bus#key

- api: django.template.Library.simple_block_tag
  mechanism: >-
    The function's first parameter must be named `content`. It gets the already rendered, safe text between the tag and
    its closing tag, which is `end` plus the tag's name unless `end_name` says otherwise. With `takes_context=True`,
    `context` comes before `content`. Further parameters are the tag's arguments. The returned text is escaped unless it
    is marked safe, as by `format_html`, and `as name` stores it in a variable.
  examples:
    - |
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

      @register.simple_block_tag
      def echo(content, times=2):
          return html.format_html("{}" * times, *[content] * times)

      print(render("{% echo 3 %}<i>{{ word }}</i>{% endecho %}", word="ho"))  # <i>ho</i><i>ho</i><i>ho</i>
