# Model-written tasks on trimesh.

- id: trimesh-boxes-around-curved-cuts
  environment: trimesh
  api: trimesh.path.arc.arc_bounds
  difficulty: easy
  release: "5.2.3"
  release_date: 2026-12-09
  description: >-
    Each of `cuts` is a piece of a circle, given by its first point, one on the way, and its last. None is a whole
    circle. Trimesh has a function that gives the exact axis-aligned boxes of many such pieces at once, without sampling
    them. With it, store in `result` an array of shape `(n, 2, dimensions)` with each cut's lowest and highest corner.
  context: |
    import numpy as np
    import trimesh

    cuts = np.array([[[5, 0], [3, 4], [-4, 3]], [[10, 1], [11, 2], [12, 1]], [[4, -3], [-3, -4], [-3, 4]]], dtype=float)
  reference: |
    from trimesh.path.arc import arc_bounds

    result = arc_bounds(cuts, [False] * len(cuts))
  observe: |
    result
  scenarios:
    - given: |
        cuts = cuts[:2] * 2 + 1
    - given: |
        cuts = np.array([[[5, 0, 1], [3, 4, 2], [-4, 3, 3]]], dtype=float)
