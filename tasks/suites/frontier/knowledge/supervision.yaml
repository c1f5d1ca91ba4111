# Model-written prose for the suite's supervision APIs.

- api: supervision.Detections.fuse
  mechanism: >-
    It is a class method: call it on `sv.Detections`, with each source as a positional argument.

- api: supervision.LabelMapAnnotator
  mechanism: >-
    Its `annotate(scene, label_map)` takes an image and an `(H, W)` integer array, draws on the image in place, and
    returns it.
