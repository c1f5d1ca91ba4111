# Model-written tasks on shapely: an easy, a medium and a hard one for each API.

- id: shapely-settle-parcel-claims
  environment: shapely
  api: shapely.coverage_clean
  difficulty: easy
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    The land parcels in `parcels` are listed in order of registration, and some overlap. Have Shapely redraw them as a
    tiling in which each disputed piece belongs to the earliest parcel that claims it. Store in `result` the polygons,
    one for each parcel, in the same order.
  context: |
    import shapely
    parcels = [shapely.box(0, 0, 4, 3), shapely.box(3.5, 0, 9, 3), shapely.box(0, 2.75, 9, 5)]
  reference: |
    result = shapely.coverage_clean(parcels, merge_strategy="min_index")
  observe: |
    [(each.area, each.bounds) for each in result]
  scenarios:
    - given: parcels = [shapely.box(5, 0, 20, 6), shapely.box(0, 0, 6, 6)]
    - given: parcels = [shapely.box(0, 0, 2, 2), shapely.box(1, 1, 6, 5), shapely.box(5, 0, 7, 2)]
    - given: parcels = [shapely.box(3, 3, 9, 9), shapely.box(2, 2, 4, 4), shapely.box(0, 0, 5, 5)]

- id: shapely-field-area-changes
  environment: shapely
  api: shapely.coverage_clean
  difficulty: medium
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    `fields` maps names to traced polygons that overlap a little and enclose thin unclaimed strips. Have Shapely redraw
    them as one tiling: an overlap goes to the smallest field that claims it, and enclosed strips narrower than `sliver`
    are absorbed by the neighbour that borders most of them. Store in `result` a list of `(name, change)` tuples, where
    `change` is the new area minus the old, rounded to 3 decimals. Leave out fields whose rounded change is 0. Sort by
    change, largest gain first, and then by name.
  context: |
    import shapely
    fields = {"north": shapely.box(0, 3.5, 10, 9), "south": shapely.box(0, 0, 10, 4), "east": shapely.box(10, 0, 12, 9)}
    sliver = 0.3
  reference: |
    redrawn = shapely.coverage_clean(list(fields.values()), gap_width=sliver, merge_strategy="min_area")
    changes = [(name, round(new.area - old.area, 3)) for (name, old), new in zip(fields.items(), redrawn)]
    result = sorted((pair for pair in changes if pair[1] != 0), key=lambda pair: (-pair[1], pair[0]))
  observe: result
  scenarios:
    - given: |
        fields = {
            "wheat": shapely.box(0, 0, 10, 10).difference(shapely.box(2, 2, 8, 8)),
            "pond": shapely.box(2, 2, 8, 7.8),
            "barley": shapely.box(9.5, 0, 12, 4),
        }
    - given: |
        fields = {
            "wheat": shapely.box(0, 0, 10, 10).difference(shapely.box(2, 2, 8, 8)),
            "pond": shapely.box(2, 2, 8, 7.8),
            "barley": shapely.box(9.5, 0, 12, 4),
        }
        sliver = 0.15
    - given: |
        fields = {"oats": shapely.box(0, 0, 6, 2), "lane": shapely.box(5, 0, 7, 2), "beet": shapely.box(6, 0, 14, 2)}
    - given: |
        fields = {
            "rye": shapely.box(-9, 0, 0.12345, 1),
            "yam": shapely.box(0, 0, 2, 1),
            "kale": shapely.box(1.8769, 0, 9, 1),
            "flax": shapely.box(8.9998, 0, 30, 1),
            "hops": shapely.box(28, 0, 60, 1),
        }

- id: shapely-district-borders
  environment: shapely
  api: shapely.coverage_clean
  difficulty: hard
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    Define `borders(districts)`. `districts` is a non-empty list of dicts with a unique `name`, a `rank` and a polygon
    `shape`, and the shapes may overlap. Have Shapely redraw them as one tiling, in which each disputed piece goes to
    the claimant with the highest rank, or on equal ranks to the name that sorts first. Gaps stay as they are. Return a
    dict from each name to a dict from the name of each neighbour to the length of the border that the two share after
    redrawing, as a float. Districts that meet only at a point aren't neighbours. A district left with no area is
    omitted altogether.
  context: |
    import shapely
    districts = [
        {"name": "harbour", "rank": 1, "shape": shapely.box(0, 0, 5, 4)},
        {"name": "centre", "rank": 3, "shape": shapely.box(4, 1, 9, 6)},
        {"name": "hills", "rank": 2, "shape": shapely.box(0, 4, 6, 8)},
    ]
  reference: |
    def borders(districts):
        ranked = sorted(districts, key=lambda each: (-each["rank"], each["name"]))
        redrawn = shapely.coverage_clean([each["shape"] for each in ranked], merge_strategy="min_index")
        shapes = {each["name"]: shape for each, shape in zip(ranked, redrawn) if shape.area > 0}
        table = {}
        for name, shape in shapes.items():
            lengths = {other: shape.intersection(theirs).length for other, theirs in shapes.items() if other != name}
            table[name] = {other: length for other, length in lengths.items() if length > 0}
        return table
  observe: borders(districts)
  scenarios:
    - given: |
        districts = [
            {"name": "west", "rank": 2, "shape": shapely.box(0, 0, 4, 4)},
            {"name": "east", "rank": 2, "shape": shapely.box(3, 0, 8, 6)},
            {"name": "mill", "rank": 1, "shape": shapely.box(0, 4, 5, 5)},
            {"name": "isle", "rank": 5, "shape": shapely.box(8, 6, 9, 7)},
        ]
    - given: |
        districts = [
            {"name": "park", "rank": 0, "shape": shapely.box(1, 1, 2, 2)},
            {"name": "town", "rank": 4, "shape": shapely.box(0, 0, 6, 6)},
            {"name": "fort", "rank": 9, "shape": shapely.box(4, 4, 7, 5)},
        ]
    - given: |
        districts = [
            {"name": "ring", "rank": -1, "shape": shapely.box(0, 0, 9, 9).difference(shapely.box(2, 2, 7, 7))},
            {"name": "core", "rank": 0, "shape": shapely.box(1, 2, 7, 6.99)},
            {"name": "twin", "rank": 0, "shape": shapely.box(1, 2, 7, 6.99)},
            {"name": "quay", "rank": -2, "shape": shapely.box(8, 0, 10, 0.5)},
        ]
      observe: (borders(districts), borders(districts[:1]))

- id: shapely-route-legs
  environment: shapely
  api: shapely.get_segments
  difficulty: easy
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    `route` is a LineString through a ship's waypoints. Store in `result` a sequence with one two-point LineString for
    each leg of the voyage, from one waypoint to the next, in order.
  context: |
    import shapely
    route = shapely.LineString([(0, 0), (3, 4), (3, 10), (8, 12)])
  reference: |
    result = shapely.get_segments(route)
  observe: |
    [list(leg.coords) for leg in result]
  scenarios:
    - given: route = shapely.LineString([(2, 2), (-1, 6)])
    - given: route = shapely.LineString([(0, 0), (1, 5), (2, 0), (3, 5), (0, 0)])
    - given: route = shapely.LineString([(0, 0), (0.5, 0), (2, 0), (2, 0), (0.5, 0)])

- id: shapely-steepest-stretch-of-trails
  environment: shapely
  api: shapely.get_segments
  difficulty: medium
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    `trails` is a list of 3-D LineStrings, whose z is the altitude. Have Shapely break them into straight stretches
    between consecutive vertices. A stretch's grade is its absolute change in altitude over its horizontal length, and
    stretches with no horizontal length (ladders) are ignored. Store in `result` a list with the steepest grade of each
    trail as a float, in order, or 0.0 for a trail that has only ladders.
  context: |
    import shapely
    trails = [
        shapely.LineString([(0, 0, 100), (30, 40, 110), (30, 60, 104)]),
        shapely.LineString([(5, 5, 20), (5, 105, 45)]),
    ]
  reference: |
    result = [0.0] * len(trails)
    for stretch, trail in zip(*shapely.get_segments(trails, include_z=True, return_index=True)):
        if stretch.length > 0:
            (_, _, start), (_, _, end) = stretch.coords
            result[trail] = max(result[trail], abs(end - start) / stretch.length)
  observe: result
  scenarios:
    - given: |
        trails = [
            shapely.LineString([(0, 0, 0), (0, 0, 9)]),
            shapely.LineString([(0, 0, 50), (8, 6, 48), (8, 6, 30), (8, 10, 27)]),
            shapely.LineString([(1, 1, 5), (4, 5, 5)]),
        ]
    - given: trails = [shapely.LineString([(0, 0, 9), (12, 5, -4), (12, 25, 1)])]
    - given: |
        trails = [
            shapely.LineString([(0, 0, 0), (0, 9, 1), (0.25, 9, -1), (0.25, 9, -1), (4, 9, 0)]),
            shapely.LineString([(2, 2, 8), (2, 2, 3), (2, 2, 5)]),
        ]
  equivalent_mutants:
    - mutant: "end - start -> start - end"
      reason: Only the size of the difference is used.

- id: shapely-wall-takeoff
  environment: shapely
  api: shapely.get_segments
  difficulty: hard
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    Define `walls(rooms)` for a non-empty dict from room names to Polygons or MultiPolygons, which may have holes. Have
    Shapely break every outline, those of holes too, into straight walls between consecutive vertices. Walls of zero
    length are ignored. Two rooms share a wall if both have it with the same two end points, in either direction. Return
    a tuple of the total length of the walls that belong to just one room, as a float, and a dict from each pair of
    rooms that share any wall (a tuple of the two names in alphabetical order) to the total length that they share.
  context: |
    import shapely
    rooms = {"kitchen": shapely.box(0, 0, 4, 3), "hall": shapely.box(4, 0, 6, 3), "study": shapely.box(0, 3, 4, 8)}
  reference: |
    def walls(rooms):
        owners, lengths = {}, {}
        for name, shape in rooms.items():
            for wall in shapely.get_segments(shapely.get_rings(shapely.get_parts(shape))):
                if wall.length > 0:
                    ends = frozenset(wall.coords)
                    owners.setdefault(ends, set()).add(name)
                    lengths[ends] = wall.length
        alone, shared = 0.0, {}
        for ends, names in owners.items():
            if len(names) == 1:
                alone += lengths[ends]
            else:
                pair = tuple(sorted(names))
                shared[pair] = shared.get(pair, 0.0) + lengths[ends]
        return alone, shared
  observe: walls(rooms)
  scenarios:
    - given: |
        rooms = {
            "lobby": shapely.Polygon([(0, 0), (9, 0), (9, 9), (0, 9)], [[(3, 3), (5, 3), (5, 6), (3, 6)]]),
            "lift": shapely.box(3, 3, 5, 6),
        }
    - given: |
        rooms = {
            "store": shapely.MultiPolygon([shapely.box(0, 0, 1, 2), shapely.box(4, 0, 7, 2)]),
            "aisle": shapely.Polygon([(1, 0), (4, 0), (4, 0), (4, 2), (1, 2)]),
            "porch": shapely.Polygon([(4, 0), (4, -4), (7, 0)]),
        }
    - given: |
        rooms = {"shed": shapely.box(0, 0, 2, 5)}
    - given: |
        rooms = {
            "den": shapely.Polygon([(0, 0), (2, 0), (2, 2), (2, 2), (0, 2)]),
            "loft": shapely.Polygon([(2, 2), (2, 2), (5, 2), (5, 6), (2, 6)]),
            "nook": shapely.box(5, 2, 5.5, 3),
            "bath": shapely.box(5.5, 2, 6, 3, ccw=False),
            "closet": shapely.box(5, 3, 5.5, 4),
        }
    - given: |
        court = shapely.Polygon([(0, 0), (9, 0), (9, 9), (0, 9)], [[(1, 1), (3, 1), (1, 2)], [(5, 5), (6, 5), (5, 8)]])
        rooms = {"wing": shapely.MultiPolygon([shapely.box(20, 0, 21, 1), court]), "well": shapely.Polygon(court.interiors[1])}

- id: shapely-narrowest-conveyor
  environment: shapely
  api: shapely.minimum_width
  difficulty: easy
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    `part` is the outline of a flat part, which can be laid on a straight conveyor belt at any angle. Store in `result`,
    as a float, how broad the belt must be at the least for the part not to stick out on either side.
  context: |
    import shapely
    part = shapely.Polygon([(0, 0), (6, 3), (5, 6), (1, 4)])
  reference: |
    result = shapely.minimum_width(part).length
  observe: result
  scenarios:
    - given: part = shapely.Polygon([(0, 0), (4, 0), (0, 3)])
    - given: part = shapely.Polygon([(0, 0), (7, 0), (7, 1), (1, 1), (1, 5), (0, 5)])
    - given: part = shapely.Polygon([(0, 0), (10, 0), (13, 4), (9, 7), (3, 8), (-2, 3)])

- id: shapely-choose-fabric-rolls
  environment: shapely
  api: shapely.minimum_width
  difficulty: medium
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    `pieces` maps names to the polygons of sewing patterns, and `rolls` lists the breadths in which fabric is sold, in
    no order. A piece may be laid on a roll at any angle, and needs `seam` of spare fabric between it and each of the
    roll's two edges. Store in `result` a dict from each name to the smallest breadth in `rolls` that the piece fits (an
    exact fit will do), or None if there is none.
  context: |
    import shapely
    pieces = {"sleeve": shapely.Polygon([(0, 0), (60, 60), (40, 80), (-10, 20)]), "back": shapely.box(0, 0, 70, 100)}
    rolls = [140, 45, 90]
    seam = 2
  reference: |
    result = {}
    for name, piece in pieces.items():
        needed = shapely.minimum_width(piece).length + 2 * seam
        result[name] = min((roll for roll in rolls if roll >= needed), default=None)
  observe: result
  scenarios:
    - given: |
        pieces = {"cuff": shapely.box(0, 0, 42, 200), "cape": shapely.box(0, 0, 150, 139)}
        pieces["tie"] = shapely.box(0, 0, 90, 8)
    - given: |
        pieces = {"gore": shapely.Polygon([(0, 0), (80, 0), (0, 60)]), "band": shapely.box(0, 0, 64, 32)}
        rolls, seam = [60, 51, 40, 34, 50.5], 1
    - given: |
        pieces = {"yoke": shapely.box(0, 0, 64, 32), "hem": shapely.box(0, 0, 32.25, 64)}
        rolls, seam = [32, 16, 32], 0

- id: shapely-road-corridors
  environment: shapely
  api: shapely.minimum_width
  difficulty: hard
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    Define `corridors(sites, limit)`. `sites` is a list of (x, y) points to be served in order by straight corridors of
    any length and direction. Go through the sites and add each to the current group as long as the whole group still
    lies within some straight corridor whose breadth is at most `limit`. Otherwise the site starts a new group. Return a
    list with one tuple for each group: the index of its first site, its number of sites, and the least breadth of a
    corridor that holds it, as a float rounded to 4 decimals (0.0 for sites on one line). With no sites, return an empty
    list.
  context: |
    import shapely
    sites = [(0, 0), (4, 1), (8, 0), (12, 1), (13, 9), (14, 15), (12, 21)]
  reference: |
    def corridors(sites, limit):
        groups = []
        for index in range(len(sites)):
            if groups:
                first = groups[-1][0]
                breadth = shapely.minimum_width(shapely.MultiPoint(sites[first : index + 1])).length
                if breadth <= limit:
                    groups[-1] = (first, index + 1 - first, round(breadth, 4))
                    continue
            groups.append((index, 1, 0.0))
        return groups
  observe: corridors(sites, 2.0)
  scenarios:
    - observe: (corridors(sites, 0.5), corridors(sites, 50), corridors([], 1.0))
    - given: sites = [(0, 0), (3, 3), (6, 6), (7, 5), (20, 0), (20, 10), (23, 5)]
    - given: sites = [(0, 0), (10, 0), (5, 2), (5, -1), (9, 9)]
    - given: sites = [(1, 1), (1, 1), (4, 1), (-2, 1), (0, 5), (0, 9), (7, 7)]
      observe: (corridors(sites, 0), corridors(sites[:1], 3), corridors([(0, 0), (10, 0), (5, 2.00003)], 2))

- id: shapely-thin-out-tracks
  environment: shapely
  api: shapely.transform_coordseq
  difficulty: easy
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    `tracks` is a 2-D LineString or MultiLineString in which every line has at least three vertices. Store in `result` a
    geometry of the same type in which each line keeps only every second vertex, starting with its first. Let Shapely
    take the geometry apart and rebuild it.
  context: |
    import shapely
    tracks = shapely.MultiLineString([[(0, 0), (1, 1), (2, 0), (3, 1), (4, 0)], [(0, 5), (1, 6), (2, 5), (3, 6)]])
  reference: |
    result = shapely.transform_coordseq(tracks, lambda xy: xy[::2])
  observe: result.wkt
  scenarios:
    - given: tracks = shapely.LineString([(9, 9), (8, 7), (6, 6), (5, 2), (1, 1), (0, 3)])
    - given: |
        tracks = shapely.MultiLineString([[(0, 0), (5, 1), (7, 7)], [(1, 2), (3, 4), (5, 8)], [(4, 4), (4, 5), (6, 5)]])
    - given: tracks = shapely.MultiLineString([[(0, 0), (4, 0), (4, 4), (2, 6), (0, 4), (0, 0)]])

- id: shapely-drop-gps-jitter
  environment: shapely
  api: shapely.transform_coordseq
  difficulty: medium
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    `drawing` is a 2-D LineString, a MultiLineString or a collection of these. Store in `result` a geometry of the same
    structure with the jitter removed from each line: keep its first vertex, then each vertex that is at least `step`
    away from the last one kept, and always its final vertex (once). Let Shapely take the geometry apart and rebuild it.
  context: |
    import shapely
    import numpy as np
    drawing = shapely.MultiLineString([[(0, 0), (0.5, 0), (1, 0), (3, 0), (3, 1)], [(3, 1.5), (3, 6), (4, 6), (9, 6)]])
    step = 2.0
  reference: |
    def steady(xy):
        kept = [xy[0]]
        for vertex in xy[1:-1]:
            if np.hypot(*(vertex - kept[-1])) >= step:
                kept.append(vertex)
        return np.array([*kept, xy[-1]])

    result = shapely.transform_coordseq(drawing, steady)
  observe: result.wkt
  scenarios:
    - given: drawing = shapely.LineString([(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0)])
    - given: |
        drawing = shapely.GeometryCollection([drawing, shapely.LineString([(0, 0), (0.5, 0.5), (1, 0)])])
        step = 0.75
    - given: |
        loop = shapely.LineString([(0, 0), (3, 3), (3, 4), (3, 5), (-2, 4), (0, 0)])
        drawing = shapely.GeometryCollection([loop, shapely.MultiLineString([[(7, 7), (7, 8)]])])
        step = 5
    - given: step = 0
  equivalent_mutants:
    - mutant: "vertex - kept[-1] -> kept[-1] - vertex"
      reason: Only the length of the difference is used.

- id: shapely-round-off-corners
  environment: shapely
  api: shapely.transform_coordseq
  difficulty: hard
  release: "2.2.0"
  release_date: 2026-10-07
  description: >-
    Define `smooth(shape, rounds)` for any 2-D geometry or collection, and let Shapely take it apart and rebuild it. In
    one round, each edge from P to Q of every line and ring is replaced, in order, by the two vertices 0.75 P + 0.25 Q
    and 0.25 P + 0.75 Q. A chain whose first and last vertices are equal is then closed by repeating its new first
    vertex. Any other chain gets its old first and last vertices back, at the start and at the end. Points stay as they
    are. Return the geometry, of the same structure, after `rounds` rounds (which may be 0).
  context: |
    import shapely
    import numpy as np
    lake = shapely.Polygon([(0, 0), (16, 0), (16, 16), (0, 16)], [[(4, 4), (8, 4), (4, 8)]])
  reference: |
    def smooth(shape, rounds):
        def cut(xy):
            if len(xy) < 2:
                return xy
            starts, ends = xy[:-1], xy[1:]
            inner = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], axis=1).reshape(-1, 2)
            if (xy[0] == xy[-1]).all():
                return np.vstack([inner, inner[:1]])
            return np.vstack([xy[:1], inner, xy[-1:]])

        for _ in range(rounds):
            shape = shapely.transform_coordseq(shape, cut)
        return shape
  observe: smooth(lake, 1).wkt
  scenarios:
    - given: lake = shapely.LineString([(0, 0), (16, 0), (16, 32)])
      observe: (smooth(lake, 2).wkt, smooth(lake, 0).wkt)
    - given: |
        loop = shapely.LineString([(0, 0), (8, 0), (0, 8), (0, 0)])
        lake = shapely.GeometryCollection([shapely.Point(3, 3), loop, shapely.MultiLineString([[(0, 0), (4, 4)]])])
    - given: |
        others = [shapely.MultiPoint([(0, 0), (4, 8)]), shapely.LineString([(0, 0), (16, 8), (0, 16)])]
        others.append(shapely.LineString([(10**6, 0), (10**6, 64), (10**6 + 4, 0)]))
        lake = shapely.GeometryCollection([shapely.MultiPolygon([lake]), shapely.GeometryCollection(others)])
      observe: smooth(lake, 2).wkt

- id: shapely-nearest-depot-zones
  environment: shapely
  api: shapely.voronoi_polygons
  parameters: [ordered]
  difficulty: easy
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    `depots` is a MultiPoint of two or more distinct points. Store in `result` a GeometryCollection in which the i-th
    polygon is the zone that is closer to the i-th depot than to any other, with Shapely's default outer limit. Have
    Shapely return the zones in that sequence, with no matching afterwards.
  context: |
    import shapely
    depots = shapely.MultiPoint([(8, 1), (0, 0), (4, 6), (1, 9)])
  reference: |
    result = shapely.voronoi_polygons(depots, ordered=True)
  observe: |
    [(zone.area, zone.bounds) for zone in result.geoms]
  scenarios:
    - given: depots = shapely.MultiPoint([(10, 3), (2, 2)])
    - given: depots = shapely.MultiPoint([(5, 5), (9, 9), (0, 7), (7, 0), (1, 1)])
    - given: depots = shapely.MultiPoint([(0.0003, 0.0004), (-0.002, 0.001), (0.0003, 0.0001), (0.001, -0.003)])

- id: shapely-basin-rainfall
  environment: shapely
  api: shapely.voronoi_polygons
  parameters: [ordered]
  difficulty: medium
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    `gauges` is a list of `(x, y, millimetres)` readings at distinct places, where a broken gauge has None for
    `millimetres`. At least two work, and some may stand outside the polygon `basin`. Every spot in the basin is taken
    to get the rain of the nearest working gauge. Store in `result` the mean rainfall over the basin's area, as a float.
    Have Shapely return the gauges' zones in the gauges' own sequence, with no matching afterwards.
  context: |
    import shapely
    gauges = [(8, 2, 12.0), (1, 1, 30.0), (5, 5, None), (3, 9, 4.5)]
    basin = shapely.Polygon([(0, 0), (10, 0), (12, 8), (2, 11)])
  reference: |
    working = [gauge for gauge in gauges if gauge[2] is not None]
    places = shapely.MultiPoint([gauge[:2] for gauge in working])
    zones = shapely.voronoi_polygons(places, extend_to=basin, ordered=True).geoms
    result = sum(zone.intersection(basin).area * gauge[2] for zone, gauge in zip(zones, working)) / basin.area
  observe: result
  scenarios:
    - given: |
        gauges = [(52, 50, 9.0), (49, 51, 0.0), (50, 48, 20.0)]
        basin = shapely.box(0, 0, 100, 80)
    - given: gauges = [(40, 40, 99.0), (9, 4, 2.0), (2, 2, None), (-3, 5, 16.0)]
    - given: |
        basin = shapely.box(0, 0, 10, 10).difference(shapely.box(6, 1, 9, 3)).difference(shapely.box(0, 6, 4, 10))
        gauges = [(8, 2, 12.0), (8, 2.005, 0), (1, 9, 4.5)]
  equivalent_mutants:
    - mutant: "gauge[:2] -> gauge[:]"
      reason: The rain becomes a z coordinate, which the zones ignore.
    - mutant: "gauge[:2] -> gauge[:3]"
      reason: The rain becomes a z coordinate, which the zones ignore.

- id: shapely-spread-out-stations
  environment: shapely
  api: shapely.voronoi_polygons
  parameters: [ordered]
  difficulty: hard
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    Define `relax(stations, region, rounds)` for a list of two or more distinct (x, y) points and a convex Polygon. A
    station's catchment is the part of `region` that is closer to it than to any other station. In one round, all
    stations move at once to the centroids of their catchments, and a station whose catchment has no area stays put.
    Return a tuple of two lists in the stations' sequence: their (x, y) positions after `rounds` rounds (which may be
    0), and the areas of their catchments at those positions. Have Shapely return the catchments in the stations' own
    sequence, with no matching afterwards.
  context: |
    import shapely
    stations = [(7.0, 2.0), (1.0, 1.0), (2.0, 3.0)]
    region = shapely.box(0, 0, 10, 6)
  reference: |
    def relax(stations, region, rounds):
        def catchments(points):
            zones = shapely.voronoi_polygons(shapely.MultiPoint(points), extend_to=region, ordered=True)
            return [zone.intersection(region) for zone in zones.geoms]

        points = list(stations)
        for _ in range(rounds):
            parts = catchments(points)
            points = [part.centroid.coords[0] if part.area else point for point, part in zip(points, parts)]
        return points, [part.area for part in catchments(points)]
  observe: relax(stations, region, 2)
  scenarios:
    - given: stations = [(90.0, 70.0), (6.0, 3.5), (5.0, 2.0)]
    - given: |
        stations = [(21.0, 11.0), (20.0, 10.0), (19.0, 12.0), (22.0, 9.0)]
        region = shapely.Polygon([(0, 0), (60, 0), (20, 45)])
      observe: (relax(stations, region, 0), relax(stations, region, 1))
    - given: stations = [(7.0, 3.0), (7.0, -3.0)]
      observe: (relax(stations, region, 1), relax([(1.0, 1.0), (0.0, 0.0)], shapely.box(0, 0, 1, 0.5), 3))

- id: shapely-mend-footprint
  environment: shapely
  api: shapely.make_valid
  parameters: [method]
  difficulty: easy
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    `footprint` is a badly digitised building: its parts may overlap, and its courtyards may stick out of it. Have
    Shapely repair it so that all that lies within an outer ring and outside that ring's holes is built on, however many
    parts cover it. Store the geometry in `result`.
  context: |
    import shapely
    footprint = shapely.MultiPolygon([shapely.box(0, 0, 6, 4), shapely.box(4, 2, 9, 7)])
  reference: |
    result = shapely.make_valid(footprint, method="structure")
  observe: (result.is_valid, result.area, result.length, result.bounds)
  scenarios:
    - given: footprint = shapely.Polygon([(0, 0), (8, 0), (8, 8), (0, 8)], [[(6, 2), (11, 2), (11, 5), (6, 5)]])
    - given: footprint = shapely.MultiPolygon([shapely.box(0, 0, 10, 10), shapely.box(2, 2, 4, 5)])
    - given: |
        court = shapely.Polygon([(0, 0), (9, 0), (9, 9), (0, 9)], [[(2, 2), (6, 2), (6, 6), (2, 6)]])
        footprint = shapely.MultiPolygon([court, shapely.box(4, 1, 12, 7)])

- id: shapely-audit-imported-plots
  environment: shapely
  api: shapely.make_valid
  parameters: [method]
  difficulty: medium
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    `plots` maps ids to polygon WKT. Have Shapely repair the broken ones so that outer rings add area (overlaps stay
    filled) and holes remove it, and so that anything flattened to a line or a point is discarded. Store in `result` a
    dict with an entry for each broken plot only: a tuple of the number of separate polygons after repair and their
    total area as a float, or None if nothing is left.
  context: |
    import shapely
    plots = {
        "A1": "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))",
        "A2": "POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))",
        "A3": "MULTIPOLYGON (((0 0, 3 0, 3 3, 0 3, 0 0)), ((2 2, 5 2, 5 5, 2 5, 2 2)))",
    }
  reference: |
    result = {}
    for key, text in plots.items():
        shape = shapely.from_wkt(text)
        if not shape.is_valid:
            mended = shapely.make_valid(shape, method="structure", keep_collapsed=False)
            result[key] = None if mended.is_empty else (len(shapely.get_parts(mended)), mended.area)
  observe: result
  scenarios:
    - given: |
        plots = {
            "B1": "POLYGON ((0 0, 3 3, 6 6, 0 0))",
            "B2": "MULTIPOLYGON (((0 0, 2 0, 2 2, 0 2, 0 0)), ((5 5, 9 5, 7 5, 5 5)))",
            "B3": "MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0)), ((4 4, 5 4, 5 5, 4 4)))",
        }
    - given: |
        plots = {"C1": "POLYGON ((0 0, 9 0, 9 4, 0 4, 0 0), (4 -1, 6 -1, 6 5, 4 5, 4 -1))"}
    - given: |
        plots = {
            "D1": "POLYGON EMPTY",
            "D2": "POLYGON ((1 1, 1 1, 1 1, 1 1))",
            "D3": "MULTIPOLYGON (((0 0, 2 0, 2 2, 0 2, 0 0)), ((2 0, 5 0, 5 2, 2 2, 2 0)))",
            "D4": "POLYGON ((0 0, 4 0, 4 2, 9 2, 4 2, 4 4, 0 4, 0 0))",
        }

- id: shapely-paint-layers
  environment: shapely
  api: shapely.make_valid
  parameters: [method]
  difficulty: hard
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    Define `visible(layers, smallest)`. `layers` lists `(colour, shape)` from bottom to top, where a shape is a Polygon
    or MultiPolygon that may be broken. Have Shapely repair each shape so that outer rings add area (overlaps stay
    filled) and holes remove it. Then discard each separate polygon of the repaired shape whose area is below the
    positive number `smallest`, and any lines and points. What remains is painted over the layers beneath. Return a dict
    from colour to its total area that can be seen from above, as a float. A colour may be used by several layers. Leave
    out colours with none.
  context: |
    import shapely
    layers = [
        ("red", shapely.MultiPolygon([shapely.box(0, 0, 6, 6), shapely.box(4, 4, 10, 10)])),
        ("blue", shapely.Polygon([(0, 0), (4, 4), (4, 0), (0, 4)])),
    ]
  reference: |
    def visible(layers, smallest):
        covered, areas = shapely.Polygon(), {}
        for colour, shape in reversed(layers):
            mended = shapely.make_valid(shape, method="structure")
            paint = shapely.union_all([part for part in shapely.get_parts(mended) if part.area >= smallest])
            if area := paint.difference(covered).area:
                areas[colour] = areas.get(colour, 0.0) + area
            covered = covered.union(paint)
        return areas
  observe: visible(layers, 1.0)
  scenarios:
    - observe: (visible(layers, 4.0), visible(layers, 40.0))
    - given: |
        speck = shapely.box(0, 7, 0.5, 8)
        layers = [
            ("grey", shapely.box(1, 1, 2, 3)),
            ("gold", shapely.Polygon([(0, 0), (8, 0), (8, 8), (0, 8)], [[(6, 2), (11, 2), (11, 5), (6, 5)]])),
            ("teal", shapely.MultiPolygon([shapely.box(3, 3, 7, 7), shapely.box(4, 4, 5, 5), speck])),
            ("gold", shapely.box(6, 6, 9, 9)),
            ("pink", shapely.Polygon([(0, 0), (5, 5), (9, 9)])),
        ]
    - given: |
        layers = [
            ("red", shapely.box(0, 0, 4, 4)),
            ("blue", shapely.box(0, 0, 4, 3.875)),
            ("lime", shapely.MultiPolygon([shapely.box(0, 0, 1, 1.5), shapely.box(0.5, 0, 1.5, 1.5)])),
        ]
      observe: (visible(layers, 2), visible([], 2))

- id: shapely-label-spot-in-lake
  environment: shapely
  api: shapely.maximum_inscribed_circle
  difficulty: easy
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    Store in `result` the `(x, y)` point of the polygon `lake` that is furthest from its shore. It is unique, and must
    be right to within 0.001.
  context: |
    import shapely
    lake = shapely.Polygon([(0, 0), (12, 0), (0, 9)])
  reference: |
    result = shapely.maximum_inscribed_circle(lake, tolerance=0.0001).coords[0]
  observe: |
    [round(float(part), 1) for part in result]
  scenarios:
    - given: lake = shapely.Polygon([(10, 10), (40, 10), (40, 50)])
    - given: lake = shapely.Polygon([(0, 0), (24, 0), (12, 9)])
    - given: lake = shapely.box(0, 0, 20, 20).difference(shapely.box(2, 2, 10, 10))
    - given: lake = shapely.Polygon([(0, 0), (1749, 0), (1749, 119.25), (159, 1311.75), (0, 1311.75)])
      observe: |
        [abs(float(part) - 477) <= 0.001 for part in result]
  equivalent_mutants:
    - mutant: "tolerance=0.0001 -> tolerance=0.0002"
      reason: Both are well within the precision that is asked for.

- id: shapely-largest-helipad-per-site
  environment: shapely
  api: shapely.maximum_inscribed_circle
  difficulty: medium
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    `sites` maps names to polygons, and `trees` lists (x, y) points. A round pad must lie within its site and keep out
    of the square of side `2 * clearance`, along the axes, around each tree. Store in `result` a list of `(name,
    diameter)` tuples for the sites that have room for a diameter of at least `least`, with the greatest possible
    diameter, found to within 0.001 and rounded to 1 decimal. None is within 0.005 of `least` before rounding. Sort by
    that rounded diameter, largest first, and then by name.
  context: |
    import shapely
    sites = {"yard": shapely.box(0, 0, 20, 20), "field": shapely.Polygon([(30, 0), (70, 0), (30, 30)])}
    trees, clearance, least = [(10, 10)], 2, 5
  reference: |
    blocked = shapely.union_all(
        [shapely.box(x - clearance, y - clearance, x + clearance, y + clearance) for x, y in trees]
    )
    pads = []
    for name, site in sites.items():
        free = site.difference(blocked)
        if not free.is_empty and (diameter := 2 * shapely.maximum_inscribed_circle(free, 0.0002).length) >= least:
            pads.append((name, round(diameter, 1)))
    result = sorted(pads, key=lambda pad: (-pad[1], pad[0]))
  observe: result
  scenarios:
    - given: sites["shed"], least = shapely.box(9, 9, 11, 11), 12
    - given: sites["barn"], trees = shapely.box(80, 0, 100, 20), []
    - given: |
        sides = {"pier": 16.03125, "dock": 16, "lawn": 15.96875, "roof": 16.28125}
        sites = {name: shapely.box(0, 0, side, side) for name, side in sides.items()}
        trees, least = [(-30, 5)], 15.99
    - given: |
        sites = {"moor": shapely.Polygon(
            [(146.00875 * x, 146.00875 * y) for x, y in [(0, 0), (11, 0), (11, 0.75), (1, 8.25), (0, 8.25)]]
        )}
        sites["strip"] = shapely.box(2000, 0, 2040, 30).difference(shapely.box(2030, 10, 2032, 20))
        trees, clearance = [(2005, 8), (2015, 27)], 3
  equivalent_mutants:
    - mutant: "...0002).length)) >= least -> ...0002).length)) > least"
      reason: No diameter is that near to `least`.
    - mutant: "shapely.maximum_inscribed_circle(free, 0.0002) -> shapely.maximum_inscribed_circle(free, 0.0004)"
      reason: Both are within the precision that is asked for.

- id: shapely-cut-discs-from-offcuts
  environment: shapely
  api: shapely.maximum_inscribed_circle
  difficulty: hard
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    Define `cut(sheets, orders)`. `sheets` is a list of polygons, and `orders` lists the radii of discs. Serve the
    orders from largest to smallest (on a tie, the earlier first). A sheet's capacity is the radius of the largest disc
    that fits in what is left of it, found to within 0.001. An order goes to the sheet with the least capacity that is
    enough, if there is one. The cut removes the square of side twice the ordered radius, along the axes, centred where
    that largest disc would be. There are no ties or near misses. Return the list of each order's sheet index, or None,
    in the orders' given sequence.
  context: |
    import shapely
    sheets = [shapely.Polygon([(0, 0), (40, 0), (0, 30)]), shapely.Polygon([(0, 0), (12, 0), (0, 9)])]
  reference: |
    def cut(sheets, orders):
        left, chosen = list(sheets), [None] * len(orders)
        spots = [shapely.maximum_inscribed_circle(sheet, 0.0005) for sheet in left]
        for order in sorted(range(len(orders)), key=lambda order: -orders[order]):
            radius = orders[order]
            if enough := [(spot.length, index) for index, spot in enumerate(spots) if spot.length >= radius]:
                chosen[order] = index = min(enough)[1]
                x, y = spots[index].coords[0]
                left[index] = left[index].difference(shapely.box(x - radius, y - radius, x + radius, y + radius))
                spots[index] = shapely.maximum_inscribed_circle(left[index], 0.0005)
        return chosen
  observe: cut(sheets, [2.5, 9.0, 2.8, 8.0])
  scenarios:
    - observe: cut(sheets, [11.0, 0.5, 2.0, 4.0])
    - given: |
        sheets = [shapely.box(0, 0, 10, 10), shapely.Polygon([(0, 0), (24, 0), (0, 18)]), shapely.box(0, 0, 3, 3)]
      observe: cut(sheets, [4.5, 1.2, 4.5, 4.5])
    - given: |
        sheets = [shapely.Polygon([(0, 0), (1100, 0), (1100, 75), (100, 825), (0, 825)])]
      observe: (cut(sheets, [299.99, 300.01, 299.99]), cut(sheets, []), cut([], [1.0]))
    - observe: |
        corners = [(100, -50), (160, -50), (110, -15)]
        turns = [corners, [(-x, y) for x, y in corners], [(y, x) for x, y in corners]]
        [cut([shapely.Polygon(turn)], radii) for turn in turns for radii in ([7.9, 9, 8.07], [4.75, 9, 4.9, 6])]
  equivalent_mutants:
    - mutant: "shapely.maximum_inscribed_circle(sheet, 0.0005) -> shapely.maximum_inscribed_circle(sheet, 0.001)"
      reason: Both are within the precision that is asked for.
    - mutant: "shapely.maximum_inscribed_circle(left[index], 0.0005) -> shapely.maximum_inscribed_circle(left[index], 0.001)"
      reason: Both are within the precision that is asked for.
    - mutant: "spot.length >= radius -> spot.length > radius"
      reason: There are no ties or near misses.

- id: shapely-wind-rings-for-renderer
  environment: shapely
  api: shapely.orient_polygons
  difficulty: easy
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    A renderer wants every outer ring of `land` to run clockwise and every hole anticlockwise. `land` is any geometry or
    collection, and its lines must stay as they are. With one call to a top-level Shapely function that also takes
    arrays, store such a geometry in `result`.
  context: |
    import shapely
    land = shapely.MultiPolygon([shapely.box(0, 0, 4, 4).difference(shapely.box(1, 1, 2, 2)), shapely.box(5, 5, 6, 6)])
  reference: |
    result = shapely.orient_polygons(land, exterior_cw=True)
  observe: result.wkt
  scenarios:
    - given: |
        land = shapely.GeometryCollection(
            [shapely.LineString([(3, 3), (0, 0)]), shapely.Polygon([(0, 0), (2, 0), (0, 2)])]
        )
    - given: land = shapely.Polygon([(0, 0), (9, 0), (0, 9)], [[(1, 1), (1, 2), (2, 1)]])
    - given: |
        loop = shapely.LineString([(0, 0), (2, 0), (0, 2), (0, 0)])
        isles = shapely.MultiPolygon([shapely.box(3, 3, 4, 4, ccw=False), shapely.box(5, 5, 6, 6)])
        land = shapely.GeometryCollection([shapely.Point(9, 9), loop, shapely.GeometryCollection([isles])])

- id: shapely-audit-geojson-winding
  environment: shapely
  api: shapely.orient_polygons
  difficulty: medium
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    `features` maps ids to geometries or None. In a correct one, every outer ring runs anticlockwise and every hole
    clockwise. Mend them with a Shapely function that can take the whole list at once. Store in `result` a list of `(id,
    WKT of the mended geometry)` tuples for just those that were wrong, sorted by id.
  context: |
    import shapely
    features = {
        "park": shapely.Polygon([(0, 0), (0, 5), (5, 0)]),
        "road": shapely.LineString([(0, 0), (1, 1)]),
        "lot": shapely.box(0, 0, 1, 1),
        "void": None,
    }
  reference: |
    mended = shapely.orient_polygons(list(features.values()))
    result = sorted((key, new.wkt) for (key, old), new in zip(features.items(), mended) if new != old)
  observe: result
  scenarios:
    - given: features["atoll"] = shapely.Polygon([(0, 0), (9, 0), (0, 9)], [[(1, 1), (2, 1), (1, 2)]])
    - given: features["isles"] = shapely.MultiPolygon([shapely.box(0, 0, 1, 1), shapely.box(2, 2, 3, 3, ccw=False)])
    - given: |
        features = {
            "zoo": shapely.GeometryCollection([shapely.Point(9, 9), shapely.box(0, 0, 1, 1, ccw=False)]),
            "gap": shapely.Polygon(),
            "lap": shapely.LineString([(0, 0), (0, 2), (2, 0), (0, 0)]),
            "moat": shapely.Polygon([(0, 0), (9, 0), (0, 9)], [[(1, 1), (1, 2), (2, 1)]]),
            "bay": shapely.box(0, 0, 2, 3, ccw=False),
        }

- id: shapely-facade-length-by-compass
  environment: shapely
  api: shapely.orient_polygons
  difficulty: hard
  release: "2.1.0"
  release_date: 2025-04-03
  description: >-
    Define `facades(buildings)` for a list of Polygons and MultiPolygons, which may have courtyards and whose rings run
    either way. North is +y and east is +x. Every wall, in courtyards too, looks away from the building's material, and
    counts towards the nearest of "N", "E", "S" and "W" (no wall is exactly between two). Make the rings' directions
    consistent with a Shapely function that can take the whole list at once. Return a list with a dict for each
    building, from each of the four letters to its total length of wall, as a float.
  context: |
    import shapely
    buildings = [shapely.Polygon([(0, 0), (0, 3), (8, 0)]), shapely.box(0, 0, 5, 2)]
  reference: |
    from math import hypot

    def facades(buildings):
        found = []
        for building in shapely.orient_polygons(buildings):
            lengths = dict.fromkeys("NESW", 0.0)
            for ring in shapely.get_rings(shapely.get_parts(building)):
                for (x0, y0), (x1, y1) in zip(ring.coords, ring.coords[1:]):
                    dx, dy = x1 - x0, y1 - y0
                    side = ("S" if dx > 0 else "N") if abs(dx) > abs(dy) else ("E" if dy > 0 else "W")
                    lengths[side] += hypot(dx, dy)
            found.append(lengths)
        return found
  observe: facades(buildings)
  scenarios:
    - given: buildings = [shapely.Polygon([(0, 0), (20, 0), (20, 20), (0, 20)], [[(2, 2), (14, 2), (2, 7)]])]
    - given: buildings = [shapely.MultiPolygon([buildings[0], shapely.Polygon([(10, 0), (13, 0), (13, 4)])])]
    - given: |
        court = shapely.Polygon([(0, 0), (0, 20), (20, 20), (20, 0)], [[(2, 2), (2, 7), (14, 2)]])
        buildings = [court, shapely.Polygon([(0, 0), (0.5, 0.125), (0.5, 0.125), (0.375, 0.75)])]
  equivalent_mutants:
    - mutant: "if abs(dx) > abs(dy) -> if abs(dx) >= abs(dy)"
      reason: No wall is exactly between two directions, and one of no length adds nothing.
    - mutant: "if dx > 0 -> if dx >= 0"
      reason: In this branch `dx` isn't 0.
    - mutant: "if dy > 0 -> if dy >= 0"
      reason: In this branch `dy` is 0 only for a wall of no length.
