# Model-written examples and prose for the suite's more-itertools APIs.

- api: more_itertools.running_statistics
  examples:
    - |
      from more_itertools import running_statistics
      for stats in running_statistics([12, 20, 7], maxlen=2):
          print(stats.size, stats.minimum, stats.median, stats.maximum, stats.mean)

- api: more_itertools.running_max

- api: more_itertools.classify_unique

- api: more_itertools.join_mappings
  mechanism: >-
    Each keyword becomes a key of the inner dicts. The join is an outer one: a key that only some of the mappings have
    is still in the result, and its inner dict simply lacks the others' keywords.

- api: more_itertools.extract

- api: more_itertools.set_partitions
  examples:
    - |
      from more_itertools import set_partitions
      for blocks in set_partitions(range(5), min_size=2, max_size=3):
          print(blocks)

- api: more_itertools.derangements
