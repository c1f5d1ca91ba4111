# Model-written tasks on awkward.

- id: awkward-closest-tracks-of-each-event
  environment: awkward
  api: awkward.top_k_indices
  also: [awkward.top_k]
  difficulty: easy
  release: "2.16.0"
  release_date: 2026-12-24
  description: >-
    `gaps` has each track's distance from its event's vertex. Awkward has a function that picks the positions of a given
    number of extreme entries from every list in one call, with no sorting and slicing of your own. With it, store in
    `result` the ragged array of the positions of each event's `count` closest tracks, closest first. Equal ones keep
    their order, and an event with fewer gives all it has.
  context: |
    import awkward as ak

    gaps = ak.Array([[0.9, 0.2, 0.5, 0.2], [], [1.4], [0.3, 0.8, 0.1]])
    count = 2
  reference: |
    result = ak.top_k_indices(gaps, count, mode="smallest")
  observe: |
    result.to_list()
  scenarios:
    - given: |
        count = 3
    - given: |
        count = 1

- id: awkward-charge-near-the-vertex
  environment: awkward
  api: awkward.top_k_indices
  also: [awkward.top_k]
  difficulty: medium
  release: "2.16.0"
  release_date: 2026-12-24
  description: >-
    `gaps` has each track's signed offset from its event's vertex, and `charges` its charge. Awkward has a function that
    picks the positions of a given number of extreme entries from every list in one call, with no sorting and slicing of
    your own. With it, find each event's `count` tracks of least absolute offset, or all if it has fewer. Of equal ones
    the earlier wins. Store in `result` the Python list of each event's total charge of those tracks.
  context: |
    import awkward as ak

    gaps = ak.Array([[0.9, 0.2, 0.5, 0.2], [], [1.4], [0.3, 0.8, 0.1]])
    charges = ak.Array([[1, 2, -1, 3], [], [-1], [1, -2, 4]])
    count = 2
  reference: |
    nearest = ak.top_k_indices(abs(gaps), count, mode="smallest")
    result = ak.sum(charges[nearest], axis=1).to_list()
  observe: |
    result
  scenarios:
    - given: |
        count = 1
    - given: |
        gaps = ak.Array([[-0.9, 0.2, 0.5, -0.5], [], [-1.4], [0.3, -0.8, 0.1]])
