# Model-written and model-labelled replies to the core suite, by task and by the status that they must get.
shapely-route-legs:
  pass:
    restated from text: |
      route = shapely.from_wkt("LINESTRING (0 0, 3 4, 3 10, 8 12)")
      result = shapely.get_segments(route)
      assert len(result) == 3
  fail:
    another route: "route = shapely.LineString([(0, 0), (1, 1)])\nresult = shapely.get_segments(route)"
more-itertools-playlist-labels:
  pass:
    restated by splitting, and then built up: |
      plays = "Halo halo Drift Halo".split()
      plays.extend(["Ember", "DRIFT", "Drift"])
      result = []
      for _, changed, first in mi.classify_unique(plays, key=str.lower):
          result.append("debut" if first else "return" if changed else "loop")
      print(*result, sep="\n")
pandas-name-and-density-table:
  pass:
    restated by rows: |
      cities = pd.DataFrame([(50.0, 4000, "Ash", "Li"), (20.0, 9000, "Elm", "Ode")], columns=["area", "people", "city", "mayor"])
      result = cities.select("city", density=lambda table: table["people"] / table["area"])
      print(result.loc[0])
django-deep-link:
  pass:
    the inputs one to a line: |
      from django.urls import reverse
      slug = "night-trains"
      options = dict(sort="new", find="Wien & Graz")
      anchor = "reply-box"
      result = reverse("topic", kwargs={"slug": slug}, query=options, fragment=anchor)
      assert result.endswith("#reply-box")
fastapi-single-page-app:
  pass:
    a draft that changes the app: |
      ```python
      app.frontend("/", directory=dist, fallback="404.html")
      ```
      That serves the wrong page, so use this:
      ```python
      app.frontend("/", directory=dist, fallback="index.html")
      ```
    a route of the example's: |
      ```python
      app.frontend("/", directory=dist, fallback="index.html")
      ```
      API routes still win, for example:
      ```python
      @app.get("/api/ping")
      def ping():
          return "example"
      ```
    served without a guard: "import uvicorn\napp.frontend('/', directory=dist, fallback='index.html')\nuvicorn.run(app)"
  fail:
    a wrong correction: |
      ```python
      app.frontend("/", directory=dist, fallback="index.html")
      ```
      Wait, unknown paths should get the other page:
      ```python
      app.frontend("/", directory=dist, fallback="404.html")
      ```
sqlalchemy-always-current-big-sales:
  pass:
    in two steps, and then shown to be live: |
      ```python
      query = sa.select(sales.c.shop, sales.c.amount).where(sales.c.amount >= floor)
      ```
      Next, create it:
      ```python
      conn.execute(sa.CreateView(query, "big_sales"))
      ```
      To see that it stays current:
      ```python
      conn.execute(sales.insert().values(shop="new", day=1, amount=999))
      ```
fastapi-avatar-cap:
  pass:
    the decorator that it stands for: |
      ```python
      app.post("/avatar", max_body_size=kib * 1024)(size)
      ```
      Since `size` exists already, the decorator is applied by hand. It is the same as writing
      ```python
      @app.post("/avatar", max_body_size=2048)
      async def size(request: fastapi.Request): ...
      ```
    another route, to show that it is unlimited: |
      ```python
      limit = kib * 1024
      app.post("/avatar", max_body_size=limit)(size)

      # Other routes are unaffected
      assert send("/avatar", 2048) == 200
      status = send("/avatar", 2049)
      print(status)
      ```
    an option mended in few words: |
      ```python
      app.post("/avatar", max_body_size=kib)(size)
      ```
      The limit is in bytes:
      ```python
      app.post("/avatar", max_body_size=kib * 1024)(size)
      ```
    the wrong place first: |
      You might reach for the application's setting:
      ```python
      app = fastapi.FastAPI(max_body_size=kib * 1024)
      ```
      That limits every route, though. Put it on the route:
      ```python
      app.post("/avatar", max_body_size=kib * 1024)(size)
      ```
pydantic-order-export:
  pass:
    the older flag, explained: |
      ```python
      result = order.model_dump(polymorphic_serialization=True)
      ```
      A couple of remarks:

      - `serialize_as_any` looks similar, but it skips the serializer of `Cents`:
        ```python
        order.model_dump(serialize_as_any=True)  # amounts come out as ints
        ```
      - The plain call is what loses the fields:
        ```python
        result = order.model_dump()
        ```
pydantic-logging-never-fails:
  pass:
    the text shown, and a logger: |
      ```python
      import logging

      def placeholder(value: Any) -> str:
          return f"<{type(value).__name__}>"

      result = event.model_dump_json(fallback=placeholder)
      logging.getLogger("audit").info(result)
      data = json.loads(result)
      assert data["details"]["peers"][0] == "<Socket>"
      ```
      `result` is now
      ```json
      {"name":"lost","details":{"on":"2026-03-01","peers":["<Socket>","db"]}}
      ```
django-lazy-loading-audit:
  pass:
    a count of queries as its proof: |
      ```python
      from django.core.exceptions import FieldFetchBlocked

      before = len(log)
      loaded = list(books.fetch_mode(models.FETCH_RAISE))
      lazy = set()
      for name, render in renderers.items():
          for book in loaded:
              try:
                  render(book)
              except FieldFetchBlocked:
                  lazy.add(name)
                  break
              except Exception as error:
                  print(f"{name} failed: {error!r}")
      result = sorted(lazy)

      assert len(log) - before == 1
      print(Book.objects.count(), "books checked")
      ```
      You can mend `byline` with
      ```python
      books = books.select_related("author")
      len(books)
      ```
django-report-view:
  pass:
    wired into the project afterwards: |
      ```python
      from django.utils.cache import patch_vary_headers

      def report(request):
          name = request.GET.get("format")
          if name is not None:
              if name not in BODIES:
                  return HttpResponse(status=404)
              return HttpResponse(BODIES[name][1], content_type=BODIES[name][0])
          bodies = dict(reversed(BODIES.values()))
          kind = request.get_preferred_type([kind for kind, _ in BODIES.values()])
          response = HttpResponse(bodies[kind], content_type=kind) if kind else HttpResponse(status=406)
          patch_vary_headers(response, ["Accept"])
          return response
      ```
      Then wire it up in `urls.py`:
      ```python
      from django.urls import path
      from .views import report

      urlpatterns = [path("report/", report)]
      ```
      Adding a format is one line:
      ```python
      BODIES["xml"] = ("application/xml", "<n>1</n>")
      ```
sqlalchemy-plugin-placements:
  pass:
    tried on the context's table: |
      ```python
      def extend(table, additions):
          existing = table.c.keys()
          names = existing + [name for name, _ in additions]
          if len(set(names)) < len(names):
              raise ValueError("a name is taken")
          def after(anchor):
              return [x for name, wanted in additions if wanted == anchor for x in (name, *after(name))]
          order = after(None) + [x for name in existing for x in (name, *after(name))]
          if len(order) < len(names):
              raise ValueError("an anchor is missing")
          for index, name in enumerate(order):
              if name not in existing:
                  table.insert_column(sa.Column(name, sa.Integer), index)


      extend(table, [("died", "born")])
      print(table.c.keys())  # ['id', 'born', 'died', 'height']
      ```
django-stock-on-hand:
  pass:
    its table made and filled, with no title: |
      class Stock(Base):
          received = models.IntegerField()
          sold = models.IntegerField()
          on_hand = models.GeneratedField(
              expression=models.F("received") - models.F("sold"), output_field=models.IntegerField(), db_persist=True
          )

      create(Stock)
      Stock.objects.create(received=9, sold=2)
      with connection.cursor() as cursor:
          print(cursor.execute("SELECT on_hand FROM app_stock").fetchall())
