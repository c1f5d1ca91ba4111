# Model-written examples and prose for the suite's yarl APIs.

- api: yarl.URL.extend_query
  mechanism: >-
    The new pairs go after the existing ones, which stay as they are even when a name repeats. It takes keyword
    arguments, a mapping or a sequence of pairs, and a list as a mapping's value gives one pair per item. `update_query`
    differs in that it replaces the values of a name that is already there.
  examples:
    - |
      from yarl import URL
      print(URL("https://maps.test/route?via=Bern").extend_query(via="Chur", mode="rail"))
      # https://maps.test/route?via=Bern&via=Chur&mode=rail

- api: yarl.URL.without_query_params
  mechanism: >-
    Each name is a separate positional argument. Every pair with one of those names goes, and the other pairs keep their
    order. Names are case-sensitive, and one that the URL lacks is ignored.
  examples:
    - |
      from yarl import URL
      print(URL("https://maps.test/tile?x=4&debug=1&y=9&debug=2").without_query_params("debug", "trace"))
      # https://maps.test/tile?x=4&y=9

- api: yarl.URL.with_path
  mechanism: >-
    By default the new URL has neither the query nor the fragment of the old one. `keep_query=True` carries the query
    over exactly as it is encoded, and `keep_fragment=True` does the same for the fragment. `with_name` and
    `with_suffix` take the same two flags.
  examples:
    - |
      from yarl import URL
      tile = URL("https://maps.test/old?zoom=3#pin")
      print(tile.with_path("/atlas"))  # https://maps.test/atlas
      print(tile.with_path("/atlas", keep_query=True))  # https://maps.test/atlas?zoom=3
      print(tile.with_path("/atlas", keep_fragment=True))  # https://maps.test/atlas#pin
