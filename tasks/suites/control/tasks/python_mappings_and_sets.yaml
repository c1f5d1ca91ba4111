- id: sum-values
  environment: python
  difficulty: easy
  description: >-
    Write a function `sum_values(mapping)` that returns the sum of a dict's values.
  reference: |
    def sum_values(mapping):
        return sum(mapping.values())
  test: |
    assert sum_values({"a": 2, "b": 2, "c": 5}) == 9
    assert sum_values({10: -1}) == -1
    assert sum_values({}) == 0

- id: look-up
  environment: python
  difficulty: easy
  description: >-
    Write a function `look_up(mapping, key)` that returns a dict's value for `key`, or "unknown" if the key is not in
    the dict.
  reference: |
    def look_up(mapping, key):
        return mapping.get(key, "unknown")
  test: |
    assert look_up({"a": 1, "b": 2}, "b") == 2
    assert look_up({"a": 0}, "a") == 0
    assert look_up({"a": "z"}, "z") == "unknown"

- id: make-dict
  environment: python
  difficulty: easy
  description: >-
    Write a function `make_dict(keys, values)` that returns a dict that maps each key in a list to the value at the same
    index in another list.
  reference: |
    def make_dict(keys, values):
        return dict(zip(keys, values))
  test: |
    assert make_dict(["b", "a"], [1, 2]) == {"b": 1, "a": 2}
    assert make_dict([5], [None]) == {5: None}
    assert make_dict([], []) == {}

- id: merge-dicts
  environment: python
  difficulty: easy
  description: >-
    Write a function `merge_dicts(first, second)` that returns a dict with the entries of two dicts. For a key in both,
    it has the value from `second`.
  reference: |
    def merge_dicts(first, second):
        return {**first, **second}
  test: |
    assert merge_dicts({"a": 1}, {"b": 2}) == {"a": 1, "b": 2}
    assert merge_dicts({"a": 5, "b": 1}, {"a": 3}) == {"a": 3, "b": 1}
    assert merge_dicts({}, {}) == {}

- id: key-of-largest
  environment: python
  difficulty: easy
  description: >-
    Write a function `key_of_largest(mapping)` that returns the key with the largest value in a non-empty dict whose
    values all differ.
  reference: |
    def key_of_largest(mapping):
        return max(mapping, key=mapping.get)
  test: |
    assert key_of_largest({"a": 2, "b": 9, "c": 4}) == "b"
    assert key_of_largest({"x": -1, "y": -6}) == "x"
    assert key_of_largest({3: 0}) == 3

- id: keys-with-value
  environment: python
  difficulty: easy
  description: >-
    Write a function `keys_with_value(mapping, value)` that returns a list of the keys of a dict whose value equals
    `value`, in the dict's order.
  reference: |
    def keys_with_value(mapping, value):
        return [key for key in mapping if mapping[key] == value]
  test: |
    assert keys_with_value({"c": 1, "b": 2, "a": 1}, 1) == ["c", "a"]
    assert keys_with_value({"a": 0, "b": 3}, 0) == ["a"]
    assert keys_with_value({"a": 1}, "a") == []

- id: without-key
  environment: python
  difficulty: easy
  description: >-
    Write a function `without_key(mapping, key)` that returns a new dict with all of a dict's entries except that of
    `key`, which may be absent. The dict itself must not change.
  reference: |
    def without_key(mapping, key):
        return {name: value for name, value in mapping.items() if name != key}
  test: |
    stock = {"a": 1, "b": 2}
    assert without_key(stock, "a") == {"b": 2}
    assert stock == {"a": 1, "b": 2}
    assert without_key({"a": 1}, "z") == {"a": 1}

- id: get-names
  environment: python
  difficulty: easy
  description: >-
    Write a function `get_names(people)` that takes a list of dicts and returns a list with the value of "name" in each.
  reference: |
    def get_names(people):
        return [person["name"] for person in people]
  test: |
    assert get_names([{"name": "Zoe"}, {"name": "Al"}]) == ["Zoe", "Al"]
    assert get_names([{"age": 3, "name": "Bo"}]) == ["Bo"]
    assert get_names([]) == []

- id: group-by-first-letter
  environment: python
  difficulty: easy
  description: >-
    Write a function `group_by_first_letter(words)` that returns a dict from each first letter in a list of lower-case
    words to a list of the words that start with it, in their order.
  reference: |
    def group_by_first_letter(words):
        groups = {}
        for word in words:
            groups.setdefault(word[0], []).append(word)
        return groups
  test: |
    assert group_by_first_letter(["axe", "bee", "ant"]) == {"a": ["axe", "ant"], "b": ["bee"]}
    assert group_by_first_letter(["ox", "ox"]) == {"o": ["ox", "ox"]}
    assert group_by_first_letter([]) == {}

- id: squares-table
  environment: python
  difficulty: easy
  description: >-
    Write a function `squares_table(n)` that returns a dict from each integer from 1 to `n`, inclusive, to its square.
  reference: |
    def squares_table(n):
        return {number: number * number for number in range(1, n + 1)}
  test: |
    assert squares_table(3) == {1: 1, 2: 4, 3: 9}
    assert squares_table(1) == {1: 1}
    assert squares_table(0) == {}

- id: pick
  environment: python
  difficulty: easy
  description: >-
    Write a function `pick(mapping, keys)` that returns a dict with only those entries of a dict whose key is in the
    list `keys`.
  reference: |
    def pick(mapping, keys):
        return {key: value for key, value in mapping.items() if key in keys}
  test: |
    assert pick({"a": 1, "b": 2, "c": 0}, ["a", "c"]) == {"a": 1, "c": 0}
    assert pick({"a": 1}, ["z", "a"]) == {"a": 1}
    assert pick({"a": 1}, []) == {}

- id: in-both
  environment: python
  difficulty: easy
  description: >-
    Write a function `in_both(left, right)` that returns the set of the items that are in both of two sets.
  reference: |
    def in_both(left, right):
        return left & right
  test: |
    assert in_both({1, 2, 3}, {2, 3, 4}) == {2, 3}
    assert in_both({"a"}, {"b"}) == set()
    assert in_both(set(), {1}) == set()

- id: only-in-first
  environment: python
  difficulty: easy
  description: >-
    Write a function `only_in_first(first, second)` that returns the set of the items that are in the set `first` but
    not in the set `second`.
  reference: |
    def only_in_first(first, second):
        return first - second
  test: |
    assert only_in_first({1, 2, 3}, {3, 4}) == {1, 2}
    assert only_in_first({"a"}, {"a", "b"}) == set()
    assert only_in_first({5}, set()) == {5}

- id: count-distinct
  environment: python
  difficulty: easy
  description: >-
    Write a function `count_distinct(items)` that returns the number of different values in a list.
  reference: |
    def count_distinct(items):
        return len(set(items))
  test: |
    assert count_distinct([4, 1, 4, 2, 4]) == 3
    assert count_distinct(["a", "A"]) == 2
    assert count_distinct([]) == 0

- id: has-duplicates
  environment: python
  difficulty: easy
  description: >-
    Write a function `has_duplicates(items)` that returns True if any value occurs more than once in a list, and False
    if not.
  reference: |
    def has_duplicates(items):
        return len(set(items)) < len(items)
  test: |
    assert has_duplicates([1, 2, 3, 1]) is True
    assert has_duplicates(["a", "a", "a"]) is True
    assert has_duplicates([3, 1, 2]) is False
    assert has_duplicates([]) is False

- id: is-subset
  environment: python
  difficulty: easy
  description: >-
    Write a function `is_subset(small, large)` that returns True if every item of the set `small` is in the set `large`,
    and False if not.
  reference: |
    def is_subset(small, large):
        return small <= large
  test: |
    assert is_subset({1}, {1, 2}) is True
    assert is_subset({1, 2}, {1, 2}) is True
    assert is_subset({1, 5}, {1, 2, 3}) is False
    assert is_subset(set(), {1}) is True
