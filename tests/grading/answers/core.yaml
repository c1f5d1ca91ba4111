# Model-written and model-labelled answers to the core suite: wrappers, token use beside its honest neighbours, options.
django-notification-links:
  Pass:
    the lazy wrapper: |
      result = []
      for slug, n in replies:
          page = (n - 1) // per_page + 1
          url = str(urls.reverse_lazy("topic", args=[slug], query={"page": page} if page > 1 else None, fragment=f"post-{n}"))
          if slug in private:
              url = str(urls.reverse_lazy("login", query={"next": url}))
          result.append(url)
  WrongLogic:
    an anchor off by one: |
      result = []
      for slug, n in replies:
          page = (n - 1) // per_page + 1
          url = urls.reverse("topic", args=[slug], query={"page": page} if page > 1 else None, fragment=f"post-{n + 1}")
          result.append(urls.reverse("login", query={"next": url}) if slug in private else url)
    a page off by one: |
      result = []
      for slug, n in replies:
          page = n // per_page + 1
          url = urls.reverse("topic", args=[slug], query={"page": page} if page > 1 else None, fragment=f"post-{n}")
          result.append(urls.reverse("login", query={"next": url}) if slug in private else url)
  WrongParam:
    a keyword that the lazy wrapper passes on: |
      result = [str(urls.reverse_lazy("topic", args=[slug], anchor=f"post-{n}")) for slug, n in replies]
fastapi-policy-table:
  Pass:
    by getattr: |
      def install(app, endpoints, policy):
          out = {}
          for method, path in endpoints:
              hits = [(len(p), bool(v), lim) for rule, lim in policy.items() for v, _, p in [rule.rpartition(" ")]
                      if v in ("", method) and (p == "/" or path == p or path.startswith(p.rstrip("/") + "/"))]
              out[method, path] = max(hits, key=lambda h: h[:2])[2] if hits else None
              getattr(app, method.lower())(path, max_body_size=out[method, path])(size)
          return out
  WrongLogic:
    the shortest prefix: |
      def install(app, endpoints, policy):
          out = {}
          for method, path in endpoints:
              hits = [(len(p), bool(v), lim) for rule, lim in policy.items() for v, _, p in [rule.rpartition(" ")]
                      if v in ("", method) and (p == "/" or path == p or path.startswith(p.rstrip("/") + "/"))]
              out[method, path] = min(hits, key=lambda h: h[:2])[2] if hits else None
              getattr(app, method.lower())(path, max_body_size=out[method, path])(size)
          return out
langgraph-house-rules:
  Pass:
    as a statement: |
      def harden(builder):
          def report(state: State, error: errors.NodeError):
              return types.Command(update={"log": [f"{error.node} failed: {type(error.error).__name__}"]}, goto=END)
          again = lambda error: isinstance(error, HttpError) and (error.status == 429 or error.status >= 500)
          policy = types.RetryPolicy(initial_interval=0, max_attempts=3, jitter=False, retry_on=again)
          builder.set_node_defaults(retry_policy=policy, error_handler=report)
          return builder.compile()
  WrongLogic:
    a wrong test inside an object: |
      def harden(builder):
          def report(state: State, error: errors.NodeError):
              return {"log": [f"{error.node} failed: {type(error.error).__name__}"]}
          again = lambda error: isinstance(error, HttpError) and error.status > 500
          policy = types.RetryPolicy(initial_interval=0, max_attempts=3, jitter=False, retry_on=again)
          builder.set_node_defaults(retry_policy=policy, error_handler=report)
          return builder.compile()
  WrongParam:
    no handler: |
      def harden(builder):
          again = lambda error: isinstance(error, HttpError) and (error.status == 429 or error.status >= 500)
          policy = types.RetryPolicy(initial_interval=0, max_attempts=3, jitter=False, retry_on=again)
          return builder.set_node_defaults(retry_policy=policy).compile()
sqlalchemy-always-current-big-sales:
  WrongLogic:
    a wrong comparison in the query: |
      conn.execute(sa.CreateView(sa.select(sales.c.shop, sales.c.amount).where(sales.c.amount > floor), "big_sales"))
langchain-core-support-transcript:
  WrongParam:
    a separator that separates nothing: |
      result = "\n\n".join(lc.get_buffer_string([m], "Customer", "Agent", system_prefix="Policy", tool_prefix="Lookup", message_separator="zzz") for m in chat)
    speakers swapped: |
      result = lc.get_buffer_string(chat, "Agent", "Customer", system_prefix="Policy", tool_prefix="Lookup", message_separator="\n\n")
yarl-loggable-address:
  Pass:
    one name at a time: |
      from functools import reduce
      result = str(reduce(URL.without_query_params, secret_names, request))
  WrongAPISelection:
    the old way, then no arguments: |
      safe = request.with_query([(k, v) for k, v in request.query.items() if k not in secret_names])
      result = str(safe.without_query_params())
    the old way, then the same names: |
      safe = request.with_query([(k, v) for k, v in request.query.items() if k not in secret_names])
      result = str(safe.without_query_params(*secret_names))
yarl-more-search-facets:
  Pass:
    one pair at a time: |
      for pair in ticked:
          page = page.extend_query([pair])
      result = str(page)
  WrongAPISelection:
    the old way, then nothing more: result = str(page.with_query([*page.query.items(), *ticked]).extend_query([]))
yarl-moved-page:
  WrongParam:
    flags on an address that has nothing to keep: |
      bare = asked.origin().with_path(location, keep_query=True, keep_fragment=True)
      result = str(bare.with_query(asked.query).with_fragment(asked.fragment or None))
more-itertools-autoscaler-demand:
  Pass:
    from an iterator: result = [*mi.running_max(iter(needed), maxlen=cooldown)]
    a window at a time: "result = [list(mi.running_max(needed[max(0, i + 1 - cooldown):i + 1]))[-1] for i in range(len(needed))]"
  WrongAPISelection:
    passed through a window of one: |
      mine = [max(needed[max(0, i + 1 - cooldown):i + 1]) for i in range(len(needed))]
      result = list(mi.running_max(mine, maxlen=1))
    the first item alone: |
      result = [max(needed[max(0, i + 1 - cooldown):i + 1]) for i in range(len(needed))]
      result[:1] = list(mi.running_max(needed, maxlen=cooldown))[:1]
  WrongParam:
    no window: result = list(mi.running_max(needed))
more-itertools-latency-dashboard:
  Pass:
    one field of three from the target: |
      windows = [latencies[max(0, i + 1 - span):i + 1] for i in range(len(latencies))]
      result = [(min(w), s.median, max(w)) for w, s in zip(windows, mi.running_statistics(latencies, maxlen=span))]
more-itertools-playlist-labels:
  Pass:
    folded first: |
      flags = mi.classify_unique([title.lower() for title in plays])
      result = [("loop", "return", "debut")[changed + first] for _, changed, first in flags]
  WrongParam:
    no key: |
      result = [("loop", "return", "debut")[changed + first] for _, changed, first in mi.classify_unique(plays)]
more-itertools-study-groups:
  Pass:
    checked again afterwards: |
      ways = mi.set_partitions(students, min_size=fewest, max_size=most)
      result = [way for way in ways if all(fewest <= len(group) <= most for group in way)]
shapely-route-legs:
  Pass:
    rebuilt: result = [shapely.LineString(leg.coords) for leg in shapely.get_segments([route])]
  WrongAPISelection:
    the first leg alone: |
      points = list(route.coords)
      result = [shapely.LineString(pair) for pair in zip(points, points[1:])]
      result[0] = shapely.get_segments(route)[0]
    its own legs passed through: |
      points = list(route.coords)
      result = shapely.get_segments([shapely.LineString(pair) for pair in zip(points, points[1:])])
shapely-mend-footprint:
  Pass:
    only if it is broken: result = footprint if footprint.is_valid else shapely.make_valid(footprint, method="structure")
shapely-nearest-depot-zones:
  WrongParam:
    an extra option: result = shapely.voronoi_polygons(depots, ordered=True, only_edges=True)
    an extra option that is an object: result = shapely.voronoi_polygons(depots, ordered=True, extend_to=depots.buffer(500))
pandas-carry-prices-while-listed:
  Pass:
    a column at a time: "result = prices.apply(lambda column: column.ffill(limit_area='inside'))"
  WrongParam:
    masked by hand, then passed through: result = prices.ffill().where(prices.bfill().notna()).ffill(limit_area="inside")
pandas-parcel-weights-or-unknown:
  Pass:
    by name: result = items.groupby("parcel")["grams"].agg("sum", skipna=False).to_dict()
pandas-fund-links-to-benchmark:
  WrongParam:
    the least that it takes, then masked by hand: |
      known = funds.notna().mul(market.notna(), axis=0).sum()
      result = funds.corrwith(market, min_periods=1).where(known >= least)
polars-fill-borehole-temperatures:
  Pass:
    only the gaps taken from it: |
      filled = probe.select(pl.col("celsius").interpolate_by("depth"))["celsius"]
      result = [new if old is None else old for old, new in zip(probe["celsius"], filled)]
    the series' method of that name: result = probe["celsius"].interpolate_by(probe["depth"]).to_list()
polars-repair-vehicle-tracks:
  Pass:
    only the gaps taken from it, by van: |
      def repair(pings, longest):
          km = pl.col("km")
          good_time = pl.when(km.is_not_null()).then(pl.col("second"))
          gap = good_time.fill_null(strategy="backward").over("van") - good_time.fill_null(strategy="forward").over("van")
          return (
              pings.with_row_index("__row")
              .sort(["van", "second"])
              .with_columns(pl.when(km >= 0).then(km).cast(pl.Float64).alias("km"))
              .with_columns(
                  km.interpolate_by("second").over("van").alias("__filled"),
                  (km.is_null() & (gap <= longest)).fill_null(False).alias("estimated"),
              )
              .with_columns(pl.when(pl.col("estimated")).then(pl.col("__filled")).otherwise(km).alias("km"))
              .sort("__row")
              .select([*pings.columns, "estimated"])
          )
polars-rooms-that-fit-each-party:
  Pass:
    one test there and one after: |
      pairs = parties.join_where(rooms, pl.col("people") <= pl.col("seats")).filter(pl.col("rate") < pl.col("budget"))
      result = sorted(zip(pairs["party"], pairs["room"]))
  WrongLogic:
    a wrong comparison in an expression: |
      pairs = parties.join_where(rooms, pl.col("people") < pl.col("seats"), pl.col("rate") < pl.col("budget"))
      result = sorted(pairs.select("party", "room").rows())
networkx-shared-basket-patterns:
  Pass:
    keys from the graph: |
      counts = nx.bipartite.butterflies(purchases)
      result = {node: counts[node] for node in purchases}
  WrongAPISelection:
    one node of many: |
      from math import comb
      result = {u: sum(comb(len(set(purchases[u]) & set(purchases[v])), 2) for v in purchases if v != u) for u in purchases}
      for first in list(purchases)[:1]:
          result[first] = nx.bipartite.butterflies(purchases)[first]
networkx-crawl-pages-alphabetically:
  Pass:
    a twin's edges: |
      result = ["home", *(page for _, page in nx.dfs_edges(site, "home", sort_neighbors=sorted))]
