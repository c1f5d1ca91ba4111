# Model-written tasks on supervision.

- id: supervision-ensemble-of-two-detectors
  environment: supervision
  api: supervision.Detections.fuse
  difficulty: easy
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    `outputs` has the detections of several models for one image. `Detections` can combine such separate results in
    one call, by averaging boxes that overlap (WBF) and marking down what some models missed. Store the combined `Detections`
    in `result`, where boxes go together if their IoU is over `limit`, and the models count as much as `trust` says,
    in order.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    outputs = [
        found([[0, 0, 10, 10], [30, 30, 40, 40]], [0.9, 0.6], [0, 1]),
        found([[1, 0, 11, 10], [34, 30, 44, 40]], [0.7, 0.8], [0, 1]),
    ]
    limit, trust = 0.4, [2.0, 1.0]
  reference: |
    result = sv.Detections.fuse(*outputs, threshold=limit, source_weights=trust)
  observe: result.xyxy.tolist(), result.confidence.tolist(), result.class_id.tolist()
  scenarios:
    - given: limit, trust = 0.6, [1.0, 3.0]

- id: supervision-average-with-the-mirrored-pass
  environment: supervision
  api: supervision.Detections.fuse
  difficulty: medium
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    Define `both_ways(plain, mirrored, width)`. `mirrored` are detections on the left-right mirror image of a frame
    `width` pixels wide, where x became `width - x`. Map their boxes back, leaving the arguments unchanged. Then return
    the `Detections` from the one call that combines separate results, here `plain` and then the other, by averaging
    boxes that overlap (WBF). Boxes go together whatever their classes, at the default overlap, and each counts the
    same in the average whatever its score.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    plain = found([[0, 0, 10, 10], [30, 30, 40, 40]], [0.9, 0.6], [0, 1])
    mirrored = found([[88, 0, 99, 11]], [0.5], [2])
  reference: |
    def both_ways(plain, mirrored, width):
        boxes = [[width - right, top, width - left, bottom] for left, top, right, bottom in mirrored.xyxy]
        back = found(boxes, mirrored.confidence, mirrored.class_id)
        return sv.Detections.fuse(plain, back, class_agnostic=True, box_weights="uniform")
  observe: |
    joined = both_ways(plain, mirrored, 100)
    joined.xyxy.tolist(), joined.confidence.tolist(), joined.class_id.tolist(), mirrored.xyxy.tolist()
  scenarios:
    - given: mirrored = found([], [], [])
    - given: mirrored = found([[60, 31, 70, 41]], [0.6], [3])

- id: supervision-average-duplicate-boxes
  environment: supervision
  api: supervision.Detections.with_fusion
  difficulty: easy
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    Instead of suppressing the duplicates in `raw`, use its method that replaces each cluster of overlapping boxes
    by their average (WBF). Boxes of one class go together if their IoU is over `limit`, and each counts the same
    in the average whatever its score. Store the new `Detections` in `result`.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    raw = found([[0, 0, 10, 10], [1, 0, 11, 10], [30, 30, 40, 40], [34, 30, 44, 40], [60, 0, 70, 9]], [0.7, 0.9, 0.6, 0.3, 0.2], [0, 0, 1, 1, 0])
    limit = 0.4
  reference: |
    result = raw.with_fusion(limit, box_weights="uniform")
  observe: result.xyxy.tolist(), result.confidence.tolist(), result.class_id.tolist()
  scenarios:
    - given: limit = 0.7

- id: supervision-weak-boxes-only-refine
  environment: supervision
  api: supervision.Detections.with_fusion
  difficulty: medium
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    Define `refine(detections, strong, limit)`. Use the method of a `Detections` that replaces each cluster of its
    overlapping boxes of one class by their score-weighted average (WBF), with `limit` as the IoU to exceed. Only
    a box with a confidence of at least `strong` may start a cluster: a weaker one may join one, and is otherwise
    left out. Return the list of `(box as a list, confidence)` in the method's order.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    raw = found([[0, 0, 10, 10], [1, 0, 11, 10], [30, 30, 40, 40], [34, 30, 44, 40], [60, 0, 70, 9]], [0.7, 0.9, 0.6, 0.3, 0.2], [0, 0, 1, 1, 0])
  reference: |
    def refine(detections, strong, limit):
        joined = detections.with_fusion(limit, can_seed=detections.confidence >= strong)
        return list(zip(joined.xyxy.tolist(), joined.confidence.tolist()))
  observe: refine(raw, 0.6, 0.4)
  scenarios:
    - observe: refine(raw, 0.8, 0.4), refine(raw, 0.25, 0.9)

- id: supervision-rows-behind-each-average
  environment: supervision
  api: supervision.Detections.fusion_groups
  also:
    - supervision.Detections.with_fusion
  difficulty: easy
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    `raw` has a method that tells which of its rows box averaging (WBF) would put together, without building the averaged
    detections. Store its lists of row numbers in `result`, as it orders them, where boxes of one class go together
    if their IoU is over `limit`.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    raw = found([[0, 0, 10, 10], [1, 0, 11, 10], [30, 30, 40, 40], [34, 30, 44, 40], [60, 0, 70, 9]], [0.7, 0.9, 0.6, 0.3, 0.2], [0, 0, 1, 1, 0])
    limit = 0.4
  reference: |
    result = raw.fusion_groups(limit)
  observe: result
  scenarios:
    - given: limit = 0.7

- id: supervision-which-models-agree
  environment: supervision
  api: supervision.Detections.fusion_groups
  also:
    - supervision.Detections.with_fusion
  difficulty: medium
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    Define `witnesses(detections, origin, names)`. Row `i` came from the model `names[origin[i]]`. Use the method
    of a `Detections` that tells which rows box averaging (WBF) would put together, without building the averaged
    detections: at the default overlap, whatever the classes, and told the rows' origins and how many models there
    are, so that a cluster has at most one row of each. Return a list with the sorted list of model names of each
    cluster, in the method's order.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    raw = found([[0, 0, 10, 10], [1, 0, 11, 10], [0, 1, 10, 11], [30, 30, 40, 40]], [0.7, 0.9, 0.6, 0.8], [0, 1, 0, 1])
    origin, names = [0, 1, 0, 2], ["large", "small", "old"]
  reference: |
    def witnesses(detections, origin, names):
        clusters = detections.fusion_groups(class_agnostic=True, sources=origin, num_models=len(names))
        return [sorted(names[origin[row]] for row in rows) for rows in clusters]
  observe: witnesses(raw, origin, names)
  scenarios:
    - given: origin, names = [2, 1, 0, 0], ["b", "c", "a", "unused"]

- id: supervision-objects-from-a-pixel-grid
  environment: supervision
  api: supervision.Detections.from_semantic_segmentation
  difficulty: easy
  release: "0.32.3"
  release_date: 2026-11-26
  description: >-
    `labels` has a class number for each pixel. With the constructor of `Detections` that takes such a plain array,
    store in `result` one detection for each connected patch of a class, named by `names`. The class `void` is left
    out, and every other one is kept.
  context: |
    import numpy as np
    import supervision as sv
    labels = np.array([[1, 1, 0, 0, 2], [1, 0, 0, 0, 2], [0, 0, 1, 1, 0], [3, 0, 1, 1, 0]])
    names, void = {0: "soil", 1: "water", 2: "road", 3: "cloud"}, 3
  reference: |
    result = sv.Detections.from_semantic_segmentation(labels, class_map=names, background_id=void, split_components=True)
  observe: result.xyxy.tolist(), result.class_id.tolist(), list(result.data["class_name"])
  scenarios:
    - given: void = 0

- id: supervision-patches-the-model-is-sure-of
  environment: supervision
  api: supervision.Detections.from_semantic_segmentation
  difficulty: medium
  release: "0.32.3"
  release_date: 2026-11-26
  description: >-
    Define `sure_patches(labels, certainty, bar)` for an array with a class number for each pixel and a `uint8` array
    of each pixel's certainty. Use the constructor of `Detections` that takes both arrays, to get one detection for
    each connected patch of every class, class 0 included. Return the list of `(class number, pixel count)` of those
    whose confidence, from 0 to 1, is at least `bar`, in the constructor's order.
  context: |
    import numpy as np
    import supervision as sv
    labels = np.array([[1, 1, 0, 0, 2], [1, 0, 0, 0, 2], [0, 0, 1, 1, 0], [3, 0, 1, 1, 0]])
    certainty = np.array([255, 140, 40, 200], dtype=np.uint8)[labels]
    certainty[2:, 2:4] = 255
  reference: |
    def sure_patches(labels, certainty, bar):
        patches = sv.Detections.from_semantic_segmentation(
            labels, confidence_mask=certainty, background_id=None, split_components=True
        )
        kept = patches[patches.confidence >= bar]
        return [(number, mask.sum()) for number, mask in zip(kept.class_id, kept.mask)]
  observe: sure_patches(labels, certainty, 0.5)
  scenarios:
    - observe: sure_patches(labels, certainty, 1.0), sure_patches(labels, certainty, 0.1)

- id: supervision-tally-under-a-coarser-taxonomy
  environment: supervision
  api: supervision.Detections.remap_classes
  difficulty: medium
  release: "0.32.3"
  release_date: 2026-11-26
  description: >-
    Define `tally(frames, taxonomy)` for a list of `Detections` and a dict from each coarse label to the list of finer
    labels that it stands for. Use the method of a `Detections` that renames labels, drops the rows outside a given
    list and renumbers the rest. Return for each frame a list of its number of objects under each coarse label, in
    the dict's order. An object that already has a coarse label counts too.
  context: |
    import numpy as np
    import supervision as sv
    def named(*names):
        boxes = np.array([[n, 0, n + 5, 5] for n in range(len(names))], dtype=float)
        return sv.Detections(xyxy=boxes, class_id=np.arange(len(names)) + 40, data={"class_name": np.array(names)})
    frames = [named("truck", "kite", "cat", "car"), named("vehicle"), named("kite")]
    taxonomy = {"vehicle": ["car", "truck"], "animal": ["cat", "dog"]}
  reference: |
    def tally(frames, taxonomy):
        coarser = {fine: coarse for coarse, finer in taxonomy.items() for fine in finer}
        numbered = [frame.remap_classes(list(taxonomy), coarser).class_id.tolist() for frame in frames]
        return [[numbers.count(number) for number in range(len(taxonomy))] for numbers in numbered]
  observe: tally(frames, taxonomy)
  scenarios:
    - given: 'taxonomy = {"toy": ["kite"], "cat": [], "wheels": ["vehicle", "car"]}'

- id: supervision-one-outline-for-a-split-object
  environment: supervision
  api: supervision.merge_multi_segment
  difficulty: easy
  release: "0.31.3"
  release_date: 2026-10-28
  description: >-
    A lamp post cuts a car's outline into `pieces`, and our label format takes one polygon for each object. The library
    has a function that joins separate polygons into one, by seams of no width between their nearest corners. Store
    its array for `pieces` in `result`.
  context: |
    import numpy as np
    import supervision as sv
    pieces = [np.array([[0, 0], [4, 0], [4, 4], [0, 4]]), np.array([[10, 1], [14, 1], [12, 5]])]
  reference: |
    result = sv.merge_multi_segment(pieces)
  observe: result
  scenarios:
    - given: pieces = [np.array([[0, 0], [3, 0], [0, 3]]) + shift for shift in ([20, 0], [9, 2], [0, 9])]

- id: supervision-label-rows-for-occluded-objects
  environment: supervision
  api: supervision.merge_multi_segment
  difficulty: medium
  release: "0.31.3"
  release_date: 2026-10-28
  description: >-
    Define `label_row(polygons, width, height)` for one object's COCO polygons, each a flat list `[x, y, x, y, ...]`.
    Leave out those with fewer than three corners: at least one remains. Join the rest, in order, with the library's
    function that makes one polygon of several by seams of no width. Return its corners as one flat list, with x divided
    by `width` and y by `height`.
  context: |
    import numpy as np
    import supervision as sv
    polygons = [[0, 0, 4, 0, 4, 4, 0, 4], [7, 7, 8, 8], [10, 1, 14, 1, 12, 5]]
  reference: |
    def label_row(polygons, width, height):
        outline = sv.merge_multi_segment([np.reshape(flat, (-1, 2)) for flat in polygons if len(flat) >= 6])
        return (outline / [width, height]).ravel().tolist()
  observe: label_row(polygons, 20, 10)
  scenarios:
    - given: polygons = [[1, 2, 5, 2, 3, 8], [4, 4]]
  equivalent_mutants:
    - mutant: np.reshape(flat, (-1, 2)) -> np.reshape(flat, (-2, 2))
      reason: NumPy works out any negative length.
    - mutant: len(flat) >= 6 -> len(flat) >= 5
      reason: A flat list of corners has an even length.

- id: supervision-how-full-is-the-loading-bay
  environment: supervision
  api: supervision.PolygonZone.occupancy_ratio
  difficulty: easy
  release: "0.32.3"
  release_date: 2026-11-26
  description: >-
    A `PolygonZone` can tell what share of its pixels lies under some detections, counting overlaps once. Store in
    `result` that share of `zone`, from 0 to 1, for `pallets`.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    def bay(left, right):
        return sv.PolygonZone(np.array([[left, 0], [right, 0], [right, 9], [left, 9]]))
    zone = bay(0, 19)
    pallets = found([[0, 0, 10, 5], [5, 0, 12, 10]], [0.9, 0.8], [0, 0])
  reference: |
    result = zone.occupancy_ratio(pallets)
  observe: result
  scenarios:
    - given: zone = bay(8, 17)

- id: supervision-bays-with-room-left
  environment: supervision
  api: supervision.PolygonZone.occupancy_ratio
  difficulty: medium
  release: "0.32.3"
  release_date: 2026-11-26
  description: >-
    A `PolygonZone` can tell what share of its pixels lies under some detections. Define `with_room(zones, detections,
    ignored, limit)` for a dict from names to zones. Detections whose class is in the list `ignored` take no room.
    Return the list of `(name, share)` of the zones whose share, from 0 to 1, is below `limit`, the emptiest first
    and by name in a tie.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    def bay(left, right):
        return sv.PolygonZone(np.array([[left, 0], [right, 0], [right, 9], [left, 9]]))
    zones = {"west": bay(0, 9), "mid": bay(10, 19), "far": bay(40, 49), "east": bay(20, 29)}
    things = found([[0, 0, 15, 10], [20, 0, 22, 10], [40, 0, 50, 10]], [0.9, 0.8, 0.7], [0, 1, 2])
  reference: |
    def with_room(zones, detections, ignored, limit):
        solid = detections[~np.isin(detections.class_id, ignored)]
        shares = sorted((zone.occupancy_ratio(solid), name) for name, zone in zones.items())
        return [(name, share) for share, name in shares if share < limit]
  observe: with_room(zones, things, [2], 0.6)
  scenarios:
    - observe: with_room(zones, things, [1, 2], 0.5), with_room(zones, things, [], 0.9)

- id: supervision-paint-a-pixel-grid
  environment: supervision
  api: supervision.LabelMapAnnotator
  difficulty: easy
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    `grid` has a class number for each pixel of `frame`. The library has a painter that tints an image straight from
    such an array, with no `Detections`. Store in `result` the frame tinted by it with `palette` at the strength `alpha`,
    where only the class `void` is left untinted.
  context: |
    import numpy as np
    import supervision as sv
    grid = np.array([[1, 1, 0, 0, 2], [1, 0, 0, 0, 2], [0, 0, 1, 1, 0], [3, 0, 1, 1, 0]])
    palette = sv.ColorPalette.from_hex(["#ff0000", "#00ff00", "#0000ff", "#ffff00"])
    frame = np.full((4, 5, 3), 100, dtype=np.uint8)
    alpha, void = 0.25, 3
  reference: |
    result = sv.LabelMapAnnotator(color=palette, opacity=alpha, background_id=void).annotate(frame, grid)
  observe: result
  scenarios:
    - given: alpha, void = 1.0, 0

- id: supervision-truth-beside-prediction
  environment: supervision
  api: supervision.LabelMapAnnotator
  difficulty: medium
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    Define `side_by_side(frame, truth, scores)`. `truth` has a class number for each pixel, and `scores` has the shape
    (classes, height, width), with no ties. Return one image: on the left the frame tinted by `truth`, on the right
    the frame tinted by each pixel's best-scoring class. Use the library's painter that tints an image straight from
    an array of class numbers, with `palette`, at a strength of 0.5, and tinting every class, 0 too. `frame` stays
    unchanged.
  context: |
    import numpy as np
    import supervision as sv
    truth = np.array([[1, 1, 0, 0, 2], [1, 0, 0, 0, 2], [0, 0, 1, 1, 0], [3, 0, 1, 1, 0]])
    palette = sv.ColorPalette.from_hex(["#ff0000", "#00ff00", "#0000ff", "#ffff00"])
    frame = np.full((4, 5, 3), 100, dtype=np.uint8)
    scores = np.random.default_rng(0).random((3, 4, 5))
  reference: |
    def side_by_side(frame, truth, scores):
        painter = sv.LabelMapAnnotator(color=palette, opacity=0.5, background_id=None)
        return np.hstack([painter.annotate(frame.copy(), grid) for grid in (truth, scores.argmax(axis=0))])
  observe: side_by_side(frame, truth, scores), frame
  scenarios:
    - given: truth, scores = truth[::-1].copy(), -scores

- id: supervision-suppress-by-rectangles-keep-masks
  environment: supervision
  api: supervision.Detections.with_nms
  parameters:
    - overlap_on
  difficulty: easy
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    `wires` carries masks, so its non-maximum suppression would compare those. With that method's own option, have
    it compare the bounding rectangles instead, at an IoU of `limit`. Store in `result` the surviving `Detections`,
    which still have their masks.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    stroke = np.eye(10, dtype=bool)
    wires = found([[0, 0, 10, 10], [0, 0, 10, 9]], [0.6, 0.9], [0, 0], mask=np.array([stroke, stroke[::-1]]))
    limit = 0.5
  reference: |
    result = wires.with_nms(limit, overlap_on="box")
  observe: result.confidence.tolist(), result.mask
  scenarios:
    - given: limit = 0.95

- id: supervision-objects-that-only-masks-tell-apart
  environment: supervision
  api: supervision.Detections.with_nms
  parameters:
    - overlap_on
  difficulty: medium
  release: "0.33.3"
  release_date: 2026-12-13
  description: >-
    Define `rescued(detections, limit)` for `Detections` with masks and distinct confidences. Run their non-maximum
    suppression twice, across classes and at an IoU of `limit`: once comparing masks, and once, by that method's own
    option, comparing the bounding rectangles. Return the list, in rising order, of the confidences of the rows that
    survive the first and not the second.
  context: |
    import numpy as np
    import supervision as sv

    def found(boxes, scores, classes, **more):
        return sv.Detections(
            xyxy=np.array(boxes, dtype=float).reshape(-1, 4),
            confidence=np.array(scores, dtype=float),
            class_id=np.array(classes, dtype=int),
            **more,
        )
    stroke = np.eye(10, dtype=bool)
    wires = found([[0, 0, 10, 10], [0, 0, 10, 9]], [0.6, 0.9], [0, 0], mask=np.array([stroke, stroke[::-1]]))
  reference: |
    def rescued(detections, limit):
        by_mask = detections.with_nms(limit, class_agnostic=True)
        by_box = detections.with_nms(limit, class_agnostic=True, overlap_on="box")
        return sorted(score for score in by_mask.confidence if score not in by_box.confidence)
  observe: rescued(wires, 0.5)
  scenarios:
    - observe: rescued(wires, 0.95)
    - given: |
        masks = np.array([stroke, stroke[::-1], stroke, np.roll(stroke, 1, axis=0)])
        wires = found([[0, 0, 10, 10]] * 4, [0.7, 0.9, 0.5, 0.2], [0, 1, 2, 3], mask=masks)
    - given: |
        wires = found([[0, 0, 10, 10]] * 2, [0.6, 0.9], [0, 0], mask=np.array([stroke, np.eye(10, dtype=bool) | stroke[::-1] & (np.arange(10) < 3)]))
      observe: rescued(wires, 0.85)
