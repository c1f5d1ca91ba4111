# Model-written tasks on networkx: an easy, a medium and a hard one for each API.

- id: networkx-polyhedron-sides
  environment: networkx
  api: networkx.PlanarEmbedding.faces
  difficulty: easy
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    `frame` is the graph of the corners and edges of a convex polyhedron, and `drawing` is a way to draw it with no
    crossings. Store in `result` a sorted list with, for each flat side of the solid, the sorted list of its corners.
  context: |
    import networkx as nx
    frame = nx.circular_ladder_graph(5)
    drawing = nx.check_planarity(frame)[1]
  reference: |
    result = sorted(sorted(walk) for walk in drawing.faces())
  observe: result
  scenarios:
    - given: drawing = nx.check_planarity(frame := nx.wheel_graph(7))[1]
    - given: drawing = nx.check_planarity(frame := nx.truncated_tetrahedron_graph())[1]
    - given: |
        frame = nx.Graph(["ab", "bc", "ca", "na", "nb", "nc", "sa", "sb", "sc"])
        drawing = nx.check_planarity(frame)[1]

- id: networkx-city-block-perimeters
  environment: networkx
  api: networkx.PlanarEmbedding.faces
  difficulty: medium
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    `streets` is a 3-connected planar graph whose edges have a `length`. Drawn with no crossings, it divides the plane
    into regions. The one with the longest perimeter (there is no tie) is the countryside, and the others are city
    blocks. Store in `result` a list of `(perimeter, junctions)` tuples, one for each block, where `junctions` is the
    sorted list of the nodes around it. Sort by perimeter, longest first, and then by `junctions`.
  context: |
    import networkx as nx
    streets = nx.Graph()
    streets.add_weighted_edges_from([(1, 2, 9), (2, 3, 8), (3, 1, 7), (0, 1, 4), (0, 2, 5), (0, 3, 3)], weight="length")
  reference: |
    regions = [
        (nx.path_weight(streets, [*walk, walk[0]], "length"), sorted(walk))
        for walk in nx.check_planarity(streets)[1].faces()
    ]
    result = sorted(regions, key=lambda region: (-region[0], region[1]))[1:]
  observe: result
  scenarios:
    - given: |
        streets = nx.wheel_graph(6)
        nx.set_edge_attributes(streets, {edge: 2 if 0 in edge else 3 for edge in streets.edges}, "length")
    - given: |
        streets = nx.circular_ladder_graph(4)
        nx.set_edge_attributes(streets, {(u, v): 1 + u * v for u, v in streets.edges}, "length")
    - given: |
        streets = nx.relabel_nodes(nx.wheel_graph(6), dict(enumerate("fbdaec")))
        nx.set_edge_attributes(streets, 1.5, "length")
        streets.edges["f", "b"]["length"] = streets.edges["f", "d"]["length"] = 10

- id: networkx-fewest-fences-to-cross
  environment: networkx
  api: networkx.PlanarEmbedding.faces
  difficulty: hard
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    Define `crossings(fences, start, goal)`. `fences` is a graph of posts joined by fences. If it can't be drawn in the
    plane without crossings, return None. Otherwise it is 3-connected, and it divides the plane into fields, of which
    the unbounded outside is one. A fence whose attribute `electric` is true can't be climbed (the attribute may be
    absent). Return, as an int, the fewest fences to climb to get from any field that touches the post `start` to any
    field that touches the post `goal`, or -1 if there is no way.
  context: |
    import networkx as nx
    fences = nx.dodecahedral_graph()
  reference: |
    def crossings(fences, start, goal):
        is_planar, drawing = nx.check_planarity(fences)
        if not is_planar:
            return None
        fields = list(drawing.faces())
        beside = {(u, v): index for index, walk in enumerate(fields) for u, v in nx.utils.pairwise(walk, True)}
        passable = nx.empty_graph(len(fields))
        for u, v, electric in fences.edges(data="electric"):
            if not electric:
                passable.add_edge(beside[u, v], beside[v, u])
        climbs = nx.multi_source_dijkstra_path_length(passable, {beside[start, other] for other in fences[start]})
        return min((count for index, count in climbs.items() if goal in fields[index]), default=-1)
  observe: |
    [crossings(fences, 0, goal) for goal in fences]
  scenarios:
    - given: |
        fences = nx.circular_ladder_graph(8)
        nx.set_edge_attributes(fences, {(u, v): u in (0, 1, 7) or v < 8 for u, v in fences.edges}, "electric")
    - given: |
        fences = nx.icosahedral_graph()
        nx.set_edge_attributes(fences, {(u, v): (u + v) % 3 != 0 for u, v in fences.edges}, "electric")
    - given: fences = nx.complete_graph(5)
    - given: |
        fences = nx.relabel_nodes(fences, str)
        shut = fences.copy()
        nx.set_edge_attributes(shut, True, "electric")
      observe: |
        [[crossings(each, "7", goal) for goal in each] for each in (fences, shut)]
    - observe: |
        from random import Random

        def trial(rng, layout):
            nx.set_edge_attributes(layout, {edge: rng.random() < 0.5 for edge in sorted(layout.edges)}, "electric")
            return [crossings(layout, *rng.sample(range(len(layout)), 2)) for _ in range(6)]

        layouts = [nx.petersen_graph(), nx.circular_ladder_graph(9), nx.dodecahedral_graph(), nx.truncated_cube_graph()]
        [trial(Random(seed), layout) for seed, layout in enumerate(layouts)]
  equivalent_mutants:
    - mutant: "passable.add_edge(beside[u, v], beside[v, u]) -> passable.add_edge(beside[v, u], beside[u, v])"
      reason: The graph is undirected.

- id: networkx-shared-basket-patterns
  environment: networkx
  api: networkx.algorithms.bipartite.butterflies
  difficulty: easy
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    `purchases` links each customer to the products that they bought. A match is two customers together with two
    products that both of them bought. Store in `result` a dict from every node, customer or product, to the number of
    matches that it is part of.
  context: |
    import networkx as nx
    purchases = nx.Graph({"ann": ["tea", "jam", "oil"], "bo": ["tea", "jam"], "cy": ["tea", "jam", "oil", "rye"]})
  reference: |
    result = nx.bipartite.butterflies(purchases)
  observe: result
  scenarios:
    - given: purchases = nx.complete_bipartite_graph(2, 4)
    - given: |
        purchases = nx.Graph({"di": ["a", "b"], "ed": ["b", "c"], "flo": ["a", "b", "c"], "gus": []})
    - given: |
        purchases = nx.Graph({"di": ["a", "b"], "ed": ["b", "c"], "flo": ["c", "a"], "gus": ["z"]})

- id: networkx-review-ring-suspects
  environment: networkx
  api: networkx.algorithms.bipartite.butterflies
  difficulty: medium
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    `reviews` lists `(user, shop, stars)`, where users and shops are both numbered from 0, so a user and a shop may have
    the same number. A coincidence is two users together with two shops to which both of them gave 5 stars (repeats
    count once, and other reviews don't matter). Have NetworkX count the coincidences that each user is part of. Store
    in `result` a list of `(user, count)` tuples for the users with at least `least` (a positive number), highest count
    first, and then by user.
  context: |
    import networkx as nx
    reviews = [(0, 0, 5), (0, 1, 5), (1, 0, 5), (1, 1, 5), (2, 0, 5), (2, 1, 3), (2, 2, 5), (1, 2, 5)]
    least = 1
  reference: |
    praise = nx.Graph([(("user", user), ("shop", shop)) for user, shop, stars in reviews if stars == 5])
    counts = nx.bipartite.butterflies(praise)
    suspects = [(number, count) for (side, number), count in counts.items() if side == "user" and count >= least]
    result = sorted(suspects, key=lambda pair: (-pair[1], pair[0]))
  observe: result
  scenarios:
    - given: |
        reviews = [(user, shop, 5 if (user + shop) % 4 else 4) for user in range(5) for shop in range(5)] * 2
        least = 8
    - given: reviews = [(7, 7, 5), (7, 3, 5), (3, 7, 5), (3, 3, 5), (9, 7, 1), (9, 3, 5)]
    - given: |
        reviews = [(user, shop, 5) for user in (10, 9, 2) for shop in (0, 1, 2) if (user, shop) != (2, 2)]
        reviews = [(9, 1, 2), *reviews, (10, 0, 1)]
        least = 2
    - given: reviews = [(0, 0, 4), (0, 1, 4), (1, 0, 4), (1, 1, 4)]

- id: networkx-peel-loose-collaborators
  environment: networkx
  api: networkx.algorithms.bipartite.butterflies
  difficulty: hard
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    Define `tiers(graph, people)` for a graph that links each node in the set `people` to the projects that they work
    on. A person's support is the number of ways to pick another remaining person and two projects on which both of them
    work: have NetworkX count it. Repeatedly remove the remaining person with the least support, counting afresh each
    time. A person's tier is the highest support that anyone had on removal, up to and including that person. Return a
    dict from each person to their tier. Leave `graph` unchanged.
  context: |
    import networkx as nx
    graph = nx.Graph({"ann": [1, 2, 3], "bo": [1, 2, 3], "cy": [2, 3, 4], "di": [3, 4], "ed": [5]})
    people = {"ann", "bo", "cy", "di", "ed"}
  reference: |
    def tiers(graph, people):
        graph, left = graph.copy(), set(people)
        found, tier = {}, 0
        while left:
            support = nx.bipartite.butterflies(graph)
            weakest = min(left, key=support.get)
            found[weakest] = tier = max(tier, support[weakest])
            graph.remove_node(weakest)
            left.remove(weakest)
        return found
  observe: (tiers(graph, people), len(graph), len(people))
  scenarios:
    - given: |
        graph = nx.Graph({"a": [1, 2, 3, 4], "b": [1, 2, 3, 4], "c": [1, 2, 3], "d": [1, 2], "e": [8, 9], "f": [8, 9]})
        people = set("abcdef")
    - given: graph, people = nx.complete_bipartite_graph(3, 4), {0, 1, 2}
    - given: |
        graph = nx.Graph({"a": [1, 2, 3], "b": [1, 2, 3], "c": [3, 4, 5], "d": [4, 5, 6], "e": [5, 6], "f": []})
        people = set("abcdef")
      observe: (tiers(graph, people), len(graph), sorted(map(str, graph.edges(data=True))), tiers(nx.Graph(), set()))
    - observe: |
        from random import Random

        def trial(rng):
            work = nx.Graph({person: rng.sample(range(6), rng.randint(1, 5)) for person in "abcdefg"})
            before = work.copy()
            return tiers(work, set("abcdefg")), nx.utils.graphs_equal(work, before)

        [trial(Random(seed)) for seed in range(8)]

- id: networkx-score-friend-circles
  environment: networkx
  api: networkx.algorithms.community.overlapping_modularity
  difficulty: easy
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    `circles` is a list of sets that together hold everyone in `friends`, and a person may be in several. Store in
    `result` NetworkX's score, as a float, for how much denser the ties within the circles are than chance would make
    them, with a person's part split evenly between their circles.
  context: |
    import networkx as nx
    friends = nx.Graph(["ab", "bc", "ca", "cd", "de", "ec"])
    circles = [set("abc"), set("cde")]
  reference: |
    result = nx.community.overlapping_modularity(friends, circles)
  observe: result
  scenarios:
    - given: friends, circles = nx.barbell_graph(4, 1), [{0, 1, 2, 3, 4}, {4, 5, 6, 7, 8}]
    - given: friends, circles = nx.cycle_graph(6), [{0, 1, 2}, {2, 3, 4}, {4, 5, 0}]
    - given: friends, circles = nx.wheel_graph(7), [{0, 1, 2}, {0, 3, 4}, {0, 4, 5}, {6}]

- id: networkx-rate-tagging-schemes
  environment: networkx
  api: networkx.algorithms.community.overlapping_modularity
  difficulty: medium
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    The edges of `chat` have a strength in the attribute `messages`. `schemes` maps a name to a dict from members to
    lists of tags. Under a scheme, the members who share a tag form a group, and each member who is missing or has no
    tags forms a group alone. Have NetworkX score how much stronger the ties within the groups are than chance would
    make them, with a member's part split evenly between their groups. Store in `result` a list of `(name, score)`
    tuples with the score rounded to 4 decimals. Sort by that rounded score, best first, and then by name.
  context: |
    import networkx as nx
    chat = nx.Graph()
    chat.add_weighted_edges_from([(1, 2, 9), (2, 3, 4), (1, 3, 6), (3, 4, 2), (4, 5, 8), (3, 5, 3)], weight="messages")
    schemes = {
        "floor": {1: ["up"], 2: ["down"], 3: ["up"], 4: ["down"], 5: ["up"]},
        "team": {1: ["web"], 2: ["web"], 3: ["web", "ops"], 4: ["ops"], 5: ["ops"]},
    }
  reference: |
    scores = []
    for name, tags in schemes.items():
        groups = {}
        for member in chat:
            for tag in tags.get(member) or [("alone", member)]:
                groups.setdefault(tag, set()).add(member)
        score = nx.community.overlapping_modularity(chat, list(groups.values()), weight="messages")
        scores.append((name, round(score, 4)))
    result = sorted(scores, key=lambda pair: (-pair[1], pair[0]))
  observe: result
  scenarios:
    - given: |
        schemes = {"none": {}, "few": {1: ["x"], 2: ["x", "y"], 3: ["y"], 4: []}, "blank": {5: []}}
    - given: chat.add_edge(5, 6, messages=20)
    - given: |
        schemes = {
            "twice": {1: ["x", "y", "z"], 2: ["x", "y"], 3: ["z", "z"]},
            "codes": {1: [4], 2: [4, 0], 3: [0], 5: ["4"]},
        }
    - given: |
        chat.add_edge(6, 7, messages=0.0001)
        schemes["union"] = {**schemes["team"], 6: ["new"], 7: ["new"]}

- id: networkx-widen-teams-greedily
  environment: networkx
  api: networkx.algorithms.community.overlapping_modularity
  difficulty: hard
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    Define `widen(graph, teams)` for an unweighted graph and a list of sets that together hold all its nodes. Quality is
    NetworkX's score for how much denser the ties within teams are than chance would make them, with a node's part split
    evenly between its teams, rounded to 9 decimals. A step adds one node to one more team. Take the step that gives the
    highest quality (on a tie, the smallest node, then the earliest team), for as long as that strictly raises the
    quality. Return a tuple of the list of steps as `(node, team index)` and the final quality. Leave `teams` unchanged.
  context: |
    import networkx as nx
    graph = nx.barbell_graph(4, 0)
    teams = [{0, 1, 2}, {3, 4, 5, 6, 7}]
  reference: |
    def widen(graph, teams):
        def quality(cover):
            return round(nx.community.overlapping_modularity(graph, cover), 9)

        def after(node, index):
            return [team | {node} if place == index else team for place, team in enumerate(teams)]

        steps, best = [], quality(teams)
        while True:
            options = [
                (-quality(after(node, index)), node, index)
                for index, team in enumerate(teams)
                for node in set(graph) - team
            ]
            if not options or -min(options)[0] <= best:
                return steps, best
            loss, node, index = min(options)
            teams, best = after(node, index), -loss
            steps.append((node, index))
  observe: (widen(graph, teams), teams)
  scenarios:
    - given: graph, teams = nx.ring_of_cliques(3, 4), [{0, 1, 2, 4}, {5, 6, 8}, {3, 7, 9, 10, 11}]
    - given: teams = [{0, 1, 2, 3}, {4, 5, 6, 7}]
    - given: graph, teams = nx.path_graph(7), [{0, 1}, {2}, {3, 4, 5, 6}]
    - observe: |
        [
            widen(nx.Graph([(4, 3), (3, 2), (2, 1), (1, 0), (0, 5), (5, 4)]), [{3, 4}, {5}, {0, 1}, {2}]),
            widen(nx.star_graph(4), [{3, 4}, {0}, {1, 2}]),
            widen(nx.complete_graph(4), [{0, 1, 2, 3}]),
        ]
    - observe: |
        from random import Random

        def trial(rng):
            ties = nx.Graph([rng.sample(range(8), 2) for _ in range(12)])
            nodes = rng.sample(sorted(ties), len(ties))
            steps, score = widen(ties, [set(nodes[:3]), set(nodes[2:5]), set(nodes[5:])])
            return steps, score, f"{abs(score):.12f}"

        [trial(Random(seed)) for seed in range(12)]

- id: networkx-score-plant-pollinator-groups
  environment: networkx
  api: networkx.algorithms.bipartite.modularity
  difficulty: easy
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    Every edge of `visits` joins a plant in `plants` to an insect. `guilds` divides all the nodes into mixed groups.
    Store in `result` NetworkX's score, as a float, for how much more the visits stay within groups than chance would
    make them, where chance too links only plants with insects.
  context: |
    import networkx as nx
    visits = nx.Graph({"rose": ["bee", "fly"], "mint": ["bee"], "iris": ["moth", "fly"], "flax": ["moth"]})
    plants = {"rose", "mint", "iris", "flax"}
    guilds = [{"rose", "mint", "bee"}, {"iris", "flax", "moth", "fly"}]
  reference: |
    result = nx.bipartite.modularity(visits, guilds, plants)
  observe: result
  scenarios:
    - given: guilds = [{"rose", "flax", "fly"}, {"mint", "bee"}, {"iris", "moth"}]
    - given: visits, plants, guilds = nx.path_graph(7), {0, 2, 4, 6}, [{0, 1}, {2, 3, 4, 5, 6}]
    - given: |
        visits = nx.Graph({"bee": ["rose", "mint"], "fly": ["rose"], "moth": ["iris"], "flax": []})

- id: networkx-genre-loyalty-score
  environment: networkx
  api: networkx.algorithms.bipartite.modularity
  difficulty: medium
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    `plays` lists `(listener, song, count)`, where a pair may recur and its counts then add up. No listener has a song's
    name. `genre` gives each song's genre. Each played song belongs to its genre's group, and each listener to the group
    of the genre that they played most (on a tie, the first alphabetically). Store in `result` NetworkX's score, as a
    float, for how much more the plays stay within groups than chance would make them, where chance too links only
    listeners with songs.
  context: |
    import networkx as nx
    plays = [("ann", "s1", 5), ("ann", "s3", 2), ("bo", "s2", 1), ("bo", "s3", 4), ("cy", "s4", 6), ("ann", "s1", 1)]
    genre = {"s1": "rock", "s2": "rock", "s3": "jazz", "s4": "jazz"}
  reference: |
    graph, tastes, groups = nx.Graph(), {}, {}
    for listener, song, count in plays:
        graph.add_edge(listener, song, weight=count + graph.get_edge_data(listener, song, {"weight": 0})["weight"])
        taste = tastes.setdefault(listener, {})
        taste[genre[song]] = taste.get(genre[song], 0) + count
        groups.setdefault(genre[song], set()).add(song)
    for listener, taste in tastes.items():
        groups[max(sorted(taste), key=taste.get)].add(listener)
    result = nx.bipartite.modularity(graph, list(groups.values()), set(tastes))
  observe: result
  scenarios:
    - given: |
        plays = [("di", "s1", 3), ("di", "s3", 3), ("ed", "s4", 3), ("ed", "s1", 2), ("ed", "s1", 2), ("flo", "s1", 7)]
        plays += [("gus", "s4", 2), ("gus", "s2", 1), ("gus", "s1", 1)]
    - given: |
        genre = {"s1": "pop", "s2": "folk", "s3": "pop", "s4": "soul", "s5": "punk"}
    - given: |
        plays = [("rock", "s3", 4), ("rock", "s1", 3), ("rock", "s2", 2), ("di", "s4", 9), ("di", "s1", 1)]
        plays += [("di", "s2", 1), ("ed", "s3", 1)]
  equivalent_mutants:
    - mutant: "graph.add_edge(listener, song, weight=count + graph... -> graph.add_edge(song, listener, weight=count + graph..."
      reason: The graph is undirected.
    - mutant: "taste.get(genre[song], 0) -> taste.get(genre[song], 1)"
      reason: It adds 1 to each of a listener's totals, so the greatest stays the same.

- id: networkx-merge-factory-cells
  environment: networkx
  api: networkx.algorithms.bipartite.modularity
  difficulty: hard
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    Define `cells(routing)` for a non-empty dict from each part to the non-empty list of the machines that it needs. All
    names are distinct strings. Begin with each part and each machine in a cell of its own. Quality is NetworkX's score
    for how much more the part-machine links stay within cells than chance would make them, where chance too links only
    parts with machines, rounded to 9 decimals. Merge the two cells that give the highest quality, for as long as that
    strictly raises it. Keep each cell as a sorted list and the list of cells sorted, and on a tie take the earliest
    pair of positions. Return a tuple of the final list of cells and its quality.
  context: |
    import networkx as nx
    routing = {"axle": ["lathe", "saw"], "bolt": ["lathe"], "case": ["press", "weld"], "door": ["press", "weld", "saw"]}
  reference: |
    from itertools import combinations

    def cells(routing):
        graph = nx.Graph(routing)

        def quality(groups):
            return round(nx.bipartite.modularity(graph, [set(group) for group in groups], set(routing)), 9)

        groups = sorted([node] for node in graph)
        while True:
            merged = [
                sorted([sorted(one + other), *(group for group in groups if group not in (one, other))])
                for one, other in combinations(groups, 2)
            ]
            best = max(merged, key=quality)
            if quality(best) <= quality(groups):
                return groups, quality(groups)
            groups = best
  observe: cells(routing)
  scenarios:
    - given: |
        routing = {"p1": ["m1", "m2"], "p2": ["m2", "m3"], "p3": ["m3", "m4"], "p4": ["m4", "m1"], "p5": ["m5"]}
    - given: |
        routing = {"cog": ["mill", "drill"], "hub": ["mill", "drill"]}
    - observe: |
        (cells({"z": ["a"]}), cells({"z": ["m", "b"], "a": ["y", "m"], "k": ["b", "y"]}))
    - observe: |
        from random import Random

        def trial(rng):
            groups, score = cells({part: rng.sample("bdfh", rng.randint(1, 3)) for part in "geca"})
            return groups, score, f"{abs(score):.12f}"

        [trial(Random(seed)) for seed in range(6)]

- id: networkx-toll-table-with-free-roads
  environment: networkx
  api: networkx.from_numpy_array
  parameters: [nonedge]
  difficulty: easy
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    `tolls` is a symmetric matrix of road tolls between towns numbered from 0. An entry of -1 means that there is no
    road, and 0 is a road that is free. With one NetworkX call and no clean-up afterwards, store in `result` the
    undirected graph of all the towns and roads, with each toll as the `weight`.
  context: |
    import networkx as nx
    import numpy as np
    tolls = np.array([[-1, 0, 4], [0, -1, -1], [4, -1, -1]])
  reference: |
    result = nx.from_numpy_array(tolls, nonedge=-1)
  observe: (result.is_directed(), list(result), sorted(result.edges(data="weight")))
  scenarios:
    - given: tolls = np.array([[-1, 2, -1, 0], [2, -1, -1, 0], [-1, -1, -1, -1], [0, 0, -1, -1]])
    - given: tolls = np.array([[-1, 0], [0, -1]])
    - given: tolls = np.array([[-1, -1, 0.5], [-1, -1, 1], [0.5, 1, -1]])

- id: networkx-cheapest-transfer-fees
  environment: networkx
  api: networkx.from_numpy_array
  parameters: [nonedge]
  difficulty: medium
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    `fees[i, j]` is the fee to send money from bank `banks[i]` to bank `banks[j]`. It is NaN where there is no such
    channel, and may be 0. Have NetworkX read the matrix as it stands, with no clean-up before or after. Money may pass
    through other banks, but never through or to one in `frozen`. Store in `result` a dict from each other bank that
    `banks[0]` (which is never frozen) can reach to the lowest total fee, as a float.
  context: |
    import networkx as nx
    import numpy as np

    banks = ["alto", "brio", "coda", "dolce"]
    fees = np.array(
        [[np.nan, 0, 5, np.nan], [1, np.nan, 2, 9], [np.nan, np.nan, np.nan, 0], [0, np.nan, np.nan, np.nan]]
    )
    frozen = set()
  reference: |
    channels = nx.from_numpy_array(fees, create_using=nx.DiGraph, nodelist=banks, nonedge=np.nan)
    channels.remove_nodes_from(frozen)
    costs = nx.single_source_dijkstra_path_length(channels, banks[0])
    result = {bank: float(cost) for bank, cost in costs.items() if bank != banks[0]}
  observe: result
  scenarios:
    - given: frozen = {"coda"}
    - given: frozen = {"brio", "dolce"}
    - given: fees = fees.T
    - given: |
        banks = ["zed", "yew", "ash"]
        fees = np.array([[0, np.nan, 0.25], [0, np.nan, 1], [2, np.nan, np.nan]])

- id: networkx-earliest-job-starts
  environment: networkx
  api: networkx.from_numpy_array
  parameters: [nonedge]
  difficulty: hard
  release: "3.7"
  release_date: 2026-09-21
  description: >-
    Define `schedule(lags, durations)` for jobs numbered from 0. `lags[i, j]` is the time that must pass between the end
    of job i and the start of job j. It may be 0 or negative (an allowed overlap), and is `inf` where j doesn't wait for
    i. Have NetworkX read the matrix as it stands, with no clean-up before or after. No job starts before time 0. Return
    a tuple of the list of the jobs' earliest start times and the time at which all are done, as floats. If jobs wait
    for each other in a circle, or one waits for itself, return None.
  context: |
    import networkx as nx
    import numpy as np
    inf = np.inf
    lags = np.array([[inf, 0, 2, inf], [inf, inf, inf, 0], [inf, inf, inf, -1], [inf, inf, inf, inf]])
    durations = [3, 4, 5, 2]
  reference: |
    def schedule(lags, durations):
        waits = nx.from_numpy_array(lags, create_using=nx.DiGraph, nonedge=np.inf)
        if not nx.is_directed_acyclic_graph(waits):
            return None
        starts = [0.0] * len(durations)
        for job in nx.topological_sort(waits):
            for _, later, lag in waits.out_edges(job, data="weight"):
                starts[later] = max(starts[later], starts[job] + durations[job] + lag)
        return starts, max(start + duration for start, duration in zip(starts, durations))
  observe: schedule(lags, durations)
  scenarios:
    - given: lags, durations = np.array([[inf, inf, inf], [-9, inf, inf], [inf, 0, inf]]), [1, 20, 2]
    - given: lags, durations = np.array([[inf, -5, inf], [inf, inf, 0], [inf, inf, inf]]), [2, 1, 0.5]
    - given: lags[3, 0] = 0
    - observe: |
        [
            schedule(np.array([[inf, inf], [inf, 0]]), [1, 2]),
            schedule(np.array([[inf]]), [0]),
            schedule(np.array([[inf, inf, inf], [inf, inf, -1.5], [0, inf, inf]]), [1, 4, 0]),
        ]
    - observe: |
        from random import Random

        def trial(rng):
            order = rng.sample(range(6), 6)
            gaps = [[rng.choice([np.inf, np.inf, -6, -1, 0, 2.5]) if a < b else np.inf for b in order] for a in order]
            return schedule(np.array(gaps), rng.choices([0, 1, 3, 9], k=6))

        [trial(Random(seed)) for seed in range(10)]
  equivalent_mutants:
    - mutant: "zip(starts, durations) -> zip(durations, starts)"
      reason: The two are only added.

- id: networkx-crawl-pages-alphabetically
  environment: networkx
  api: networkx.dfs_preorder_nodes
  parameters: [sort_neighbors]
  also:
    - networkx.dfs_edges
    - networkx.dfs_tree
    - networkx.dfs_labeled_edges
    - networkx.dfs_postorder_nodes
    - networkx.dfs_predecessors
    - networkx.dfs_successors
  difficulty: easy
  release: "3.3"
  release_date: 2024-04-06
  description: >-
    A crawler starts at the page "home" of `site`. It always follows the alphabetically first link to a page that it
    hasn't seen, and goes back a page only when there is none. Have NetworkX do this walk on `site` itself, and store in
    `result` the list of the pages in the order of their first visit.
  context: |
    import networkx as nx

    site = nx.DiGraph(
        {"home": ["shop", "blog", "about"], "blog": ["shop", "post"], "shop": ["cart"], "about": ["team"]}
    )
  reference: |
    result = list(nx.dfs_preorder_nodes(site, "home", sort_neighbors=sorted))
  observe: result
  scenarios:
    - given: |
        site = nx.DiGraph({"home": ["z", "m"], "m": ["z", "home", "b"], "z": ["a"], "lost": ["home"]})
    - given: |
        site = nx.DiGraph({"home": ["faq", "docs"], "docs": ["install", "api"]})
    - given: |
        site = nx.DiGraph({"lost": ["home"], "home": ["c", "b", "a"], "a": ["e", "a", "c"], "c": ["d", "home"]})
    - given: |
        site = nx.DiGraph({"lost": ["home"]})

- id: networkx-number-manual-sections
  environment: networkx
  api: networkx.dfs_preorder_nodes
  parameters: [sort_neighbors]
  also:
    - networkx.dfs_edges
    - networkx.dfs_tree
    - networkx.dfs_labeled_edges
    - networkx.dfs_postorder_nodes
    - networkx.dfs_predecessors
    - networkx.dfs_successors
  difficulty: medium
  release: "3.3"
  release_date: 2024-04-06
  description: >-
    `manual` is a tree whose edges lead from a section to its subsections, with the root "book". Sections come in the
    order of their node attribute `position`, those that lack it after the rest, and ties by name. Have NetworkX walk
    `manual` itself in reading order. Store in `result` a list of `(number, name)` tuples in that order, without the
    root, where the numbers are strings such as "2" and "2.1.3" that count from 1.
  context: |
    import networkx as nx
    manual = nx.DiGraph({"book": ["usage", "index", "intro"], "usage": ["flags", "files"]})
    nx.set_node_attributes(manual, {"intro": 1, "usage": 2, "flags": 5}, "position")
  reference: |
    def in_order(names):
        return sorted(names, key=lambda name: (manual.nodes[name].get("position", float("inf")), name))

    numbers, counts, result = {"book": ()}, {}, []
    for name in list(nx.dfs_preorder_nodes(manual, "book", sort_neighbors=in_order))[1:]:
        (parent,) = manual.predecessors(name)
        counts[parent] = counts.get(parent, 0) + 1
        numbers[name] = (*numbers[parent], counts[parent])
        result.append((".".join(map(str, numbers[name])), name))
  observe: result
  scenarios:
    - given: |
        manual = nx.DiGraph({"book": ["c", "b", "a"], "b": ["y", "x"], "x": ["q", "p"], "c": ["w"]})
        nx.set_node_attributes(manual, {"c": 0, "b": 0, "y": 10, "x": 9, "q": -1}, "position")
    - given: |
        manual = nx.DiGraph({"book": ["two", "one"]})
    - given: |
        manual = nx.DiGraph({"book": list("lkjihgfedcba"), "a": ["y", "x"], "c": ["w"]})
        nx.set_node_attributes(manual, {"l": 10**12, "k": 0, "j": -2, "i": 0.5, "y": 0}, "position")
    - given: |
        manual = nx.DiGraph({"book": []})

- id: networkx-cave-survey-log
  environment: networkx
  api: networkx.dfs_preorder_nodes
  parameters: [sort_neighbors]
  also:
    - networkx.dfs_edges
    - networkx.dfs_tree
    - networkx.dfs_labeled_edges
    - networkx.dfs_postorder_nodes
    - networkx.dfs_predecessors
    - networkx.dfs_successors
  difficulty: hard
  release: "3.3"
  release_date: 2024-04-06
  description: >-
    Define `survey(cave, entrance)` for an undirected graph whose chambers have a `depth` and whose tunnels have a
    `length`. A caver always goes on to the deepest adjoining chamber not yet visited (on a tie, the first by name).
    When there is none, she walks back through the tunnel by which she first entered the chamber that she is in. Have
    NetworkX work out the order of visits on `cave` itself. Return a list of `(chamber, distance)` tuples in that order,
    where `distance` is all that she has walked on first arriving there, backtracking included. The entrance comes
    first, with 0.
  context: |
    import networkx as nx

    cave = nx.Graph()
    cave.add_weighted_edges_from(
        [("in", "a", 4), ("in", "b", 2), ("b", "c", 7), ("b", "d", 1), ("d", "a", 3)], "length"
    )
    nx.set_node_attributes(cave, {"in": 0, "a": 5, "b": 8, "c": 20, "d": 6}, "depth")
  reference: |
    def survey(cave, entrance):
        def deepest_first(chambers):
            return sorted(chambers, key=lambda chamber: (-cave.nodes[chamber]["depth"], chamber))

        log, trail, walked = [], [], 0
        for chamber in nx.dfs_preorder_nodes(cave, entrance, sort_neighbors=deepest_first):
            while trail and not cave.has_edge(trail[-1], chamber):
                walked += cave.edges[trail.pop(), trail[-1]]["length"]
            if trail:
                walked += cave.edges[trail[-1], chamber]["length"]
            trail.append(chamber)
            log.append((chamber, walked))
        return log
  observe: survey(cave, "in")
  scenarios:
    - given: |
        cave = nx.Graph()
        cave.add_weighted_edges_from(
            [("in", "z", 1), ("in", "k", 2), ("k", "m", 3), ("m", "n", 4), ("n", "in", 50)], "length"
        )
        cave.add_node("sealed")
        nx.set_node_attributes(cave, {"in": 0, "z": 3, "k": 3, "m": 9, "n": 1, "sealed": 99}, "depth")
    - observe: (survey(cave, "c"), survey(cave, "d"))
    - given: |
        cave = nx.Graph()
        cave.add_weighted_edges_from(
            [("in", "y", 1), ("in", "x", 2.5), ("in", "w", 4), ("x", "v", 8), ("v", "u", 16), ("v", "t", 32)], "length"
        )
        cave.add_node("sealed")
        nx.set_node_attributes(cave, {"in": 9, "y": 0, "x": 0, "w": -1, "v": 3, "u": 2, "t": 1, "sealed": 0}, "depth")
      observe: (survey(cave, "in"), survey(cave, "sealed"))
    - observe: |
        from random import Random

        def trial(rng):
            maze = nx.Graph()
            maze.add_nodes_from((name, {"depth": rng.randint(-1, 2)}) for name in rng.sample("abcdefghi", 9))
            for _ in range(12):
                maze.add_edge(*rng.sample("abcdefghi", 2), length=rng.randint(1, 9))
            return survey(maze, "e")

        [trial(Random(seed)) for seed in range(12)]

- id: networkx-mutual-friend-trios
  environment: networkx
  api: networkx.all_triangles
  difficulty: easy
  release: "3.6"
  release_date: 2025-11-24
  description: >-
    Store in `result` every group of three people in `friends` who all know each other, as a sorted list of sorted
    tuples.
  context: |
    import networkx as nx
    friends = nx.Graph(["ab", "bc", "ca", "cd", "db", "de"])
  reference: |
    result = sorted(tuple(sorted(trio)) for trio in nx.all_triangles(friends))
  observe: result
  scenarios:
    - given: friends = nx.wheel_graph(6)
    - given: friends = nx.complete_graph("zyxw")
    - given: friends = nx.cycle_graph(4)

- id: networkx-tense-alliances
  environment: networkx
  api: networkx.all_triangles
  difficulty: medium
  release: "3.6"
  release_date: 2025-11-24
  description: >-
    Each edge of `relations` has a `sign`: 1 for allies and -1 for rivals. Three states that all have relations with
    each other are tense if an odd number of those relations are rivalries. Store in `result` a dict from each state
    that is in any such group of three, tense or not, to the share of its groups that are tense, as a float.
  context: |
    import networkx as nx

    relations = nx.Graph()
    relations.add_weighted_edges_from(
        [(1, 2, 1), (2, 3, 1), (1, 3, -1), (3, 4, -1), (1, 4, 1), (4, 5, 1)], weight="sign"
    )
  reference: |
    flags = {}
    for a, b, c in nx.all_triangles(relations):
        tense = [relations.edges[pair]["sign"] for pair in ((a, b), (b, c), (a, c))].count(-1) % 2
        for state in (a, b, c):
            flags.setdefault(state, []).append(tense)
    result = {state: sum(own) / len(own) for state, own in flags.items()}
  observe: result
  scenarios:
    - given: |
        relations = nx.complete_graph(5)
        nx.set_edge_attributes(relations, {(u, v): -1 if u < 2 and v < 4 else 1 for u, v in relations.edges}, "sign")
    - given: relations.add_weighted_edges_from([(3, 5, -1), (5, 6, -1), (3, 6, -1)], weight="sign")
    - given: relations.remove_edge(1, 3)

- id: networkx-three-way-arbitrage
  environment: networkx
  api: networkx.all_triangles
  difficulty: hard
  release: "3.6"
  release_date: 2025-11-24
  description: >-
    Define `loops(rates, fee)`. `rates` maps `(source, target)` pairs of different currencies to the amount of the
    target that one unit of the source buys. A pair may be quoted in one direction only. Each trade loses the fraction
    `fee`. Have NetworkX list the sets of three currencies that are all linked, and find the round trips of three trades
    that end with more than they began with. Return a list of `(route, gain)` tuples. `route` is the tuple of the three
    currencies in trading order, from the alphabetically first, and `gain` is the profit per unit, rounded to 6
    decimals. Sort by that rounded gain, highest first, and then by route.
  context: |
    import networkx as nx
    rates = {("usd", "eur"): 0.9, ("eur", "gbp"): 0.9, ("gbp", "usd"): 1.3, ("eur", "usd"): 1.1, ("usd", "jpy"): 150.0}
  reference: |
    from math import prod

    def loops(rates, fee):
        found = []
        for trio in nx.all_triangles(nx.Graph(list(rates))):
            a, b, c = sorted(trio)
            for route in ((a, b, c), (a, c, b)):
                trades = nx.utils.pairwise(route, cyclic=True)
                gain = prod(rates.get(trade, 0) * (1 - fee) for trade in trades) - 1
                if gain > 0:
                    found.append((route, round(gain, 6)))
        return sorted(found, key=lambda pair: (-pair[1], pair[0]))
  observe: loops(rates, 0.001)
  scenarios:
    - given: |
        rates |= {("jpy", "eur"): 0.0062, ("usd", "gbp"): 0.8, ("gbp", "eur"): 1.25, ("gbp", "jpy"): 190.0}
      observe: (loops(rates, 0.0), loops(rates, 0.01))
    - observe: loops(rates, 0.05)
    - given: |
        rates = {}
        for (a, b, c), rate in [("zyx", 1.5), ("zxy", 1.5), ("cba", 1.5), ("def", 1), ("pqr", 1.00123456)]:
            rates |= {(a, b): 2.0, (b, c): 0.5, (c, a): rate}
        rates |= {("k", "l"): 1.0, ("l", "m"): 1.0, ("m", "k"): 1.0000002}
        rates |= {("g", "h"): 1.0, ("h", "i"): 1.0, ("i", "g"): 1.5000001}
        rates |= {("s", "t"): 9.0, ("t", "u"): 9.0, ("s", "u"): 9.0}
      observe: (loops(rates, 0), loops({}, 0.01))

- id: networkx-phone-chain-rounds
  environment: networkx
  api: networkx.tree_broadcast_time
  difficulty: easy
  release: "3.3"
  release_date: 2024-04-06
  description: >-
    `contacts` is an undirected graph with no cycles, in which everyone is connected. `caller` has some news. Each
    minute, everyone who knows it can phone one of their contacts. Store in `result` the fewest minutes until all know,
    as an int.
  context: |
    import networkx as nx
    contacts = nx.Graph(["ab", "ac", "ad", "de", "df", "fg"])
    caller = "a"
  reference: |
    result = nx.tree_broadcast_time(contacts, caller)
  observe: result
  scenarios:
    - given: contacts, caller = nx.balanced_tree(3, 2), 0
    - given: caller = "b"
    - given: contacts, caller = nx.Graph([(4, 1), (1, 0), (0, 2), (2, 3), (3, 5), (5, 6), (6, 7)]), 0

- id: networkx-place-firmware-seed
  environment: networkx
  api: networkx.tree_broadcast_time
  difficulty: medium
  release: "3.3"
  release_date: 2024-04-06
  description: >-
    `links` lists `(a, b, latency)` for a connected network of three or more devices, with distinct latencies. Only the
    links of its minimum spanning tree are switched on. An update is loaded on one of the devices in `candidates`. In
    each round, every device that has it can copy it to one neighbour, whatever the latency. Store in `result` a tuple
    of the fewest rounds in which all devices can be updated and the sorted list of the candidates that achieve it.
  context: |
    import networkx as nx
    links = [(0, 1, 3), (1, 2, 1), (2, 3, 4), (3, 4, 2), (0, 4, 9), (2, 5, 5), (4, 5, 8)]
    candidates = [4, 0, 3, 1]
  reference: |
    network = nx.Graph()
    network.add_weighted_edges_from(links)
    active = nx.minimum_spanning_tree(network)
    rounds = {device: nx.tree_broadcast_time(active, device) for device in candidates}
    fewest = min(rounds.values())
    result = (fewest, sorted(device for device in rounds if rounds[device] == fewest))
  observe: result
  scenarios:
    - given: candidates = [5, 0, 4]
    - given: |
        links = [(0, 1, 20), (0, 2, 21), (0, 3, 22), (0, 4, 23), (1, 2, 1), (2, 3, 2), (3, 4, 3), (4, 5, 4), (5, 6, 5)]
    - given: links, candidates = [(9, 4, 0), (4, 10, 2), (10, 9, 1)], [10, 9, 4]

- id: networkx-split-alarm-zones
  environment: networkx
  api: networkx.tree_broadcast_time
  difficulty: hard
  release: "3.3"
  release_date: 2024-04-06
  description: >-
    Define `split(wiring, panels)`. `wiring` is a connected undirected graph with no cycles, and `panels` is a pair of
    distinct nodes that sound an alarm at the same moment. In each round, every node that has the alarm can pass it to
    one neighbour. One edge on the path between the panels is to be cut, so that each panel serves its own side. Return
    a tuple of the fewest rounds until every node has the alarm, and the edge to cut, as a pair of nodes with the one on
    the first panel's side first. Among equally good edges, take the nearest to the first panel. A panel alone on its
    side needs 0 rounds. Leave `wiring` unchanged.
  context: |
    import networkx as nx
    wiring = nx.Graph([(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (4, 6), (4, 7), (1, 8)])
    panels = (0, 5)
  reference: |
    def split(wiring, panels):
        def rounds(cut):
            rest = wiring.copy()
            rest.remove_edge(*cut)
            sides = [(rest.subgraph(nx.node_connected_component(rest, panel)), panel) for panel in panels]
            return max(nx.tree_broadcast_time(side, panel) for side, panel in sides)

        path = nx.shortest_path(wiring, *panels)
        best = min(zip(path, path[1:]), key=rounds)
        return rounds(best), best
  observe: (split(wiring, panels), wiring.number_of_edges())
  scenarios:
    - given: wiring, panels = nx.path_graph(10), (9, 2)
    - given: wiring, panels = nx.star_graph(4), (3, 0)
    - given: wiring, panels = nx.balanced_tree(2, 3), (7, 2)
    - observe: |
        [split(nx.path_graph(size), (size - 1, 0)) for size in (2, 3, 4, 7)]
    - observe: |
        from random import Random

        def trial(rng):
            tree = nx.Graph([(node, rng.randrange(max(node - 3, 0), node), {"weight": node}) for node in range(1, 12)])
            before = tree.copy()
            return split(tree, tuple(rng.sample(range(12), 2))), nx.utils.graphs_equal(tree, before)

        [trial(Random(seed)) for seed in range(12)]
