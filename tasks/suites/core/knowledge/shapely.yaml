# Model-written examples and prose for the shapely APIs of the suite.

- api: shapely.coverage_clean
  examples:
    - |
      import shapely
      tiles = [shapely.box(0, 0, 3, 1), shapely.box(2, 0, 4, 1)]
      print(shapely.area(shapely.coverage_clean(tiles, merge_strategy="max_area")))  # [3. 1.]
    - |
      import shapely
      frame = shapely.box(0, 0, 4, 4).difference(shapely.box(1, 1, 3, 3))
      inlay = shapely.box(1, 1, 3, 2.95)
      print(shapely.area(shapely.coverage_clean([frame, inlay], gap_width=0.1)).sum())  # 16.0

- api: shapely.get_segments
  examples:
    - |
      import shapely
      rim = shapely.box(0, 0, 3, 1).exterior
      print([side.wkt for side in shapely.get_segments(rim)][:2])  # the first two of its four sides
    - |
      import shapely
      wires = [shapely.LineString([(0, 0), (1, 0), (1, 1)]), shapely.LineString([(5, 5), (6, 6)])]
      pieces, owners = shapely.get_segments(wires, return_index=True)
      print(len(pieces), owners)  # 3 [0 0 1]

- api: shapely.minimum_width
  examples:
    - |
      import shapely
      wedge = shapely.Polygon([(0, 0), (8, 0), (4, 1)])
      print(list(shapely.minimum_width(wedge).coords))  # the apex (4, 1) and its foot (4, 0) on the base
    - |
      import shapely
      print(shapely.length(shapely.minimum_width([shapely.box(0, 0, 5, 2), shapely.Point(1, 1)])))  # [2. 0.]

- api: shapely.transform_coordseq
  examples:
    - |
      import shapely
      import numpy as np
      path = shapely.LineString([(0, 0), (2, 1)])
      print(shapely.transform_coordseq(path, lambda xy: np.vstack([xy, xy[0]])).wkt)  # there and back again
    - |
      import shapely
      sizes = []
      frame = shapely.box(0, 0, 9, 9).difference(shapely.Polygon([(1, 1), (3, 1), (1, 3)]))
      shapely.transform_coordseq(frame, lambda xy: sizes.append(len(xy)) or xy)
      print(sizes)  # [5, 4]: one call for each ring, with the closing vertex

- api: shapely.voronoi_polygons
  examples:
    - |
      import shapely
      wells = shapely.MultiPoint([(9, 1), (1, 1), (5, 7)])
      cells = shapely.voronoi_polygons(wells, ordered=True)
      print([cell.contains(well) for cell, well in zip(cells.geoms, wells.geoms)])  # [True, True, True]

- api: shapely.make_valid
  examples:
    - |
      import shapely
      blocks = shapely.MultiPolygon([shapely.box(0, 0, 2, 2), shapely.box(1, 1, 3, 3)])
      print(shapely.make_valid(blocks).area)  # 6.0: the overlap becomes a hole
      print(shapely.make_valid(blocks, method="structure").area)  # 7.0: it stays filled
    - |
      import shapely
      flat = shapely.Polygon([(0, 0), (5, 0), (2, 0)])
      print(shapely.make_valid(flat, method="structure", keep_collapsed=False).is_empty)  # True
