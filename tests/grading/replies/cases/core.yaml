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
