# Model-written prose for the suite's awkward APIs.

- api: awkward.top_k_indices
  mechanism: >-
    `mode` is `"largest"`, the default, or `"smallest"`. The positions come best first, equal values keep their order,
    and a list with fewer than `k` entries gives all of its positions.
