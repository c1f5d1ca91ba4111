# Model-written tasks on yarl: an easy, a medium and a hard one for each API.

- id: yarl-more-search-facets
  environment: yarl
  api: yarl.URL.extend_query
  difficulty: easy
  release: "1.11.0"
  release_date: 2024-09-08
  description: >-
    A shopper ticks more filters on a search page. Store in `result` the address `page` with the `(name, value)` pairs
    of `ticked` after the filters that it already has, as a string. Filters already there all stay, even those of the
    same name.
  context: |
    from yarl import URL
    page = URL("https://shop.test/search?colour=red&size=M#results")
    ticked = [("colour", "navy blue"), ("brand", "A&B")]
  reference: |
    result = str(page.extend_query(ticked))
  observe: result
  scenarios:
    - given: page, ticked = URL("https://shop.test/all"), [("tag", "b"), ("Size", " S"), ("tag", "a"), ("tag", "b")]
    - given: ticked = [("size", "M")]
    - given: page, ticked = URL("https://shop.test/?q=&size=M&size=M"), [("size", ""), ("city", "Köln")]

- id: yarl-saved-filter-merge
  environment: yarl
  api: yarl.URL.extend_query
  difficulty: medium
  release: "1.11.0"
  release_date: 2024-09-08
  description: >-
    Apply the saved search `saved` to `page`, and store the resulting `URL` in `result`. The page's own parameters stay
    first and unchanged, and the saved ones follow in their order. A list stands for one parameter per item, None is
    skipped, and booleans are written `true` and `false`. Never add a name and value that the address already has, or
    that you have just added.
  context: |
    from yarl import URL
    page = URL("https://jobs.test/find?city=Oslo&level=2")
    saved = {"city": ["Bergen", "Oslo"], "remote": True, "level": 2, "salary": None}
  reference: |
    pairs = []
    for name, values in saved.items():
        for value in values if isinstance(values, list) else [values]:
            text = str(value).lower() if isinstance(value, bool) else str(value)
            if value is not None and text not in page.query.getall(name, []) and (name, text) not in pairs:
                pairs.append((name, text))
    result = page.extend_query(pairs)
  observe: str(result)
  scenarios:
    - given: |
        saved = {"level": [0, 3, 3, None], "remote": False, "q": ""}
    - given: |
        page, saved = URL("https://jobs.test/?t=a&t=b#top"), {"t": ["b", "True", "a"]}
    - given: |
        saved = {"a": [1, True, "1", "true", False, 0], "b": 1, "c": [], "level": "2", "d": ["None", "Oslo"]}
    - given: |
        page, saved = URL("https://jobs.test/?city=New+York&q="), {"q": "", "city": ["New York", "new york", "New"], "City": "New"}
      observe: |
        (isinstance(result, URL), str(result))

- id: yarl-batched-lookups
  environment: yarl
  api: yarl.URL.extend_query
  difficulty: hard
  release: "1.11.0"
  release_date: 2024-09-08
  description: >-
    Define `batches(base, name, ids, limit)`, which spreads a bulk lookup over as few requests as it can while keeping
    the order of `ids`. Each request is the `URL` `base`, whose own parameters all stay, followed by one parameter
    called `name` per id. Fill each request before starting the next; its string form may have at most `limit`
    characters. An id that repeats in `ids` is sent only once. Return the list of request strings. Raise ValueError if
    an id doesn't fit even alone.
  context: |
    from yarl import URL
    endpoint = URL("https://api.test/items?id=0&fields=name")
  reference: |
    def batches(base, name, ids, limit):
        requests = []
        for each in dict.fromkeys(ids):
            if requests and len(str(longer := requests[-1].extend_query({name: each}))) <= limit:
                requests[-1] = longer
                continue
            alone = base.extend_query({name: each})
            if len(str(alone)) > limit:
                raise ValueError(f"{each!r} doesn't fit")
            requests.append(alone)
        return [str(request) for request in requests]
  observe: batches(endpoint, "id", [11, 12, 11, 13, 14, 15], 51)
  scenarios:
    - observe: batches(URL("https://a.test/"), "k", ["é", "b", "c&d", "e"], 27)
    - observe: batches(endpoint, "id", [], 10)
    - observe: batches(endpoint, "id", [1, "x" * 30], 51)
    - observe: (batches(endpoint, "id", [30, 12, 30, 0, 21], 45), batches(endpoint, "id", [9, 3, 9, 0, 5], 49))
    - observe: |
        def attempt(ids, limit):
            try:
                return batches(URL("https://a.test/#f"), "k", ids, limit)
            except ValueError:
                return "refused"

        [attempt(["a", "long", "A", "", "a"], 25), attempt(["toolong", "a"], 25), attempt(["é"], 25), attempt([1], 17)]

- id: yarl-loggable-address
  environment: yarl
  api: yarl.URL.without_query_params
  difficulty: easy
  release: "1.10.0"
  release_date: 2024-09-07
  description: >-
    Before `request` is logged, the credentials named in `secret_names` must be dropped from it. Store in `result` the
    address that is safe to log, as a string, with all else as it was.
  context: |
    from yarl import URL
    request = URL("https://api.test/v1/files?token=abc&dir=docs&sig=9f&dir=img")
    secret_names = ["token", "sig", "password"]
  reference: |
    result = str(request.without_query_params(*secret_names))
  observe: result
  scenarios:
    - given: request = URL("https://api.test/?token=1&token=2#part")
    - given: secret_names = ["dir"]
    - given: |
        request = URL("https://api.test:8443/my%20files?q=caf%C3%A9+%26&sig=&tokens=2&note=token&password=p&blank=#part")

- id: yarl-bookmark-duplicates
  environment: yarl
  api: yarl.URL.without_query_params
  difficulty: medium
  release: "1.10.0"
  release_date: 2024-09-07
  description: >-
    Bookmarks often differ only in tracking parameters: those whose name, in any case, starts with `utm_` or is `gclid`.
    Clean each of `links` by dropping these and the fragment. Store in `result` a list of `(clean address as a string,
    number of bookmarks)` tuples, the most frequent first, and in order of first appearance on a tie.
  context: |
    from collections import Counter
    from yarl import URL
    links = [
        "https://news.test/b?id=2&gclid=x",
        "https://news.test/a?UTM_Source=mail&id=1#top",
        "https://news.test/a?id=1&utm_medium=feed",
    ]
  reference: |
    counts = Counter()
    for url in map(URL, links):
        tracking = [name for name in url.query if name.lower().startswith("utm_") or name.lower() == "gclid"]
        counts[str(url.without_query_params(*tracking).with_fragment(None))] += 1
    result = counts.most_common()
  observe: result
  scenarios:
    - given: |
        links = ["https://z.test/p?GCLID=1", "https://a.test/p?gclid2=1&utm=2&utm_x=3", "https://b.test/p?q=utm_a&q=b#c"]
    - given: links = []
    - given: |
        links = ["https://c.test/?xutm_a=1&q=", "https://b.test/#x", "https://a.test/?utm_a=1&utm_a=2", "https://a.test/", "https://b.test/?Gclid="]
    - given: |
        links = ["https://a.test/Doc?b=X&a=1", "https://a.test/doc/?b=x&a=1", *["https://a.test/Doc?a=1&b=X"] * 2, "http://a.test/Doc?b=X&a=1"]

- id: yarl-filter-chips
  environment: yarl
  api: yarl.URL.without_query_params
  difficulty: hard
  release: "1.10.0"
  release_date: 2024-09-07
  description: >-
    Define `chips(url, needs)` for the removable filter chips of a results page. Each distinct parameter name of the
    `URL`, other than `page` and `sort`, gets a chip, in order of first appearance. Clicking it drops that parameter,
    `page`, and every parameter that depends on it, directly or through others. `needs` maps a name to the one that it
    depends on; a chain may pass through names that the address lacks, and may loop. Return a list of `(label, link)`
    tuples of strings. A label is the name, a colon and a space, and then the values joined by `, `.
  context: |
    from yarl import URL
    listing = URL("https://cars.test/s?make=vw&fuel=ev&model=id3&fuel=hybrid&trim=pro&page=4&sort=price")
    depends = {"model": "make", "trim": "model"}
  reference: |
    def chips(url, needs):
        found = []
        for name in dict.fromkeys(url.query):
            if name in ("page", "sort"):
                continue
            dropped = {name}
            while more := {child for child, parent in needs.items() if parent in dropped} - dropped:
                dropped |= more
            label = f"{name}: {', '.join(url.query.getall(name))}"
            found.append((label, str(url.without_query_params("page", *dropped))))
        return found
  observe: chips(listing, depends)
  scenarios:
    - observe: |
        chips(URL("https://cars.test/s?trim=gt&make=kia#list"), {"trim": "model", "model": "make"})
    - observe: |
        chips(URL("https://x.test/?a=1&b=2&c=3"), {"a": "b", "b": "a"})
    - observe: |
        [chips(URL("https://x.test/?page=2&sort=new" + rest), {}) for rest in ("", "&page_size=9&or=1&Sort=a")]
    - observe: |
        chips(URL("https://x.test/?z=2&q=a+b&z=2&sort=fit&page=2&m=&z=1"), {"m": "q", "sort": "q", "z": "z"})

- id: yarl-moved-page
  environment: yarl
  api: yarl.URL.with_path
  parameters: [keep_query, keep_fragment]
  difficulty: easy
  release: "1.18.0"
  release_date: 2024-11-21
  description: >-
    A page has moved to `location` on the same site. With one call, work out where a visitor who asked for `asked`
    should be sent, so that neither their parameters nor their anchor is lost. Store the address in `result` as a
    string.
  context: |
    from yarl import URL
    asked = URL("https://docs.test/guide/setup?lang=fr&v=2#proxy")
    location = "/manual/install"
  reference: |
    result = str(asked.with_path(location, keep_query=True, keep_fragment=True))
  observe: result
  scenarios:
    - given: asked, location = URL("http://docs.test:8080/a?x=1&x=2"), "/new home"
    - given: asked = URL("https://docs.test/#intro")
    - given: asked, location = URL("https://docs.test/a/b"), "/"

- id: yarl-language-switcher
  environment: yarl
  api: yarl.URL.with_path
  parameters: [keep_query]
  difficulty: medium
  release: "1.18.0"
  release_date: 2024-11-21
  description: >-
    A site puts the language in the first path segment, except for `default`, which has no segment. `current` is in one
    of `languages`. Store in `result` a dict from each of the other languages to the address of the same page in it, as
    a string. A link retains the visitor's parameters, in the same call that moves it, but not the anchor. A home page
    is `/` or, say, `/de/`.
  context: |
    from yarl import URL
    current = URL("https://site.test/de/preise/team?plan=pro#faq")
    languages, default = ["en", "de", "fr"], "en"
  reference: |
    first, _, rest = current.path[1:].partition("/")
    active, page = (first, rest) if first in languages and first != default else (default, current.path[1:])
    result = {
        language: str(current.with_path(f"/{page}" if language == default else f"/{language}/{page}", keep_query=True))
        for language in languages
        if language != active
    }
  observe: result
  scenarios:
    - given: current = URL("https://site.test/design/?a=1&a=2")
    - given: current = URL("https://site.test/fr/?ref=x#y")
    - given: current, default = URL("https://site.test/?q=1"), "fr"
    - given: current, languages = URL("https://site.test/en/pt-br/de?q=1"), ["pt-br", "de", "en"]
    - given: current, languages = URL("https://site.test/pt-br/pt-br/caf%C3%A9/"), ["pt-br", "de", "en"]

- id: yarl-redirect-rules
  environment: yarl
  api: yarl.URL.with_path
  parameters: [keep_query, keep_fragment]
  difficulty: hard
  release: "1.18.0"
  release_date: 2024-11-21
  description: >-
    Define `resolve(url, rules)`, which follows a site's redirects from a `URL` and returns the final address as a
    string. `rules` maps old path prefixes to `(new prefix, carry)`; prefixes have no trailing slash. A prefix matches
    whole segments only, the longest match wins, and the rest of the path goes after the new prefix. The anchor always
    survives a hop, and the parameters only if `carry` is true; let the call that changes the path see to both. Repeat
    until no rule matches. Raise RuntimeError if that would take more than 5 hops.
  context: |
    from yarl import URL
    rules = {"/blog": ("/news", True), "/blog/drafts": ("/login", False), "/news/2019": ("/archive/2019", True)}
  reference: |
    def resolve(url, rules):
        for _ in range(6):
            matches = [prefix for prefix in rules if url.path == prefix or url.path.startswith(prefix + "/")]
            if not matches:
                return str(url)
            prefix = max(matches, key=len)
            target, carry = rules[prefix]
            url = url.with_path(target + url.path[len(prefix):], keep_query=carry, keep_fragment=True)
        raise RuntimeError("too many redirects")
  observe: resolve(URL("https://site.test/blog/2019/hello?ref=rss#end"), rules)
  scenarios:
    - observe: |
        [resolve(URL("https://site.test" + rest), rules) for rest in ("/blog/drafts/7?key=1#a", "/blogger?x=1", "/blog?p=2")]
    - observe: |
        resolve(URL("https://site.test/0/x?a=1"), {f"/{n}": (f"/{n + 1}", True) for n in range(5)})
    - observe: |
        resolve(URL("https://site.test/0"), {f"/{n}": (f"/{n + 1}", True) for n in range(6)})
    - given: |
        rules = {"/a/b": ("/c", False), "/a": ("/z", True), "/c": ("/d/e", True), "/d/e/f": ("/g", True), "/z/q": ("/end", False)}
      observe: |
        [resolve(URL("https://site.test" + rest), rules) for rest in ("/a/b/f/?k=1#top", "/a/a/a?k=1&k=2", "/a/bc?k=1", "/x/a#top", "/a/q?k=1#top", "/A")]
  equivalent_mutants:
    - mutant: "drop key=len in max"
      reason: The matches all start the same path, so the longest also sorts last.
