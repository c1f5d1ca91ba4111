- id: sort-descending
  environment: python
  difficulty: easy
  description: >-
    Write a function `sort_descending(numbers)` that returns a list's numbers sorted from the largest to the smallest.
  reference: |
    def sort_descending(numbers):
        return sorted(numbers, reverse=True)
  test: |
    assert sort_descending([2, 10, -11, 2]) == [10, 2, 2, -11]
    assert sort_descending([1, 3]) == [3, 1]
    assert sort_descending([]) == []

- id: sorted-keys
  environment: python
  difficulty: easy
  description: >-
    Write a function `sorted_keys(mapping)` that returns a sorted list of a dict's keys.
  reference: |
    def sorted_keys(mapping):
        return sorted(mapping)
  test: |
    assert sorted_keys({"b": 1, "c": 2, "a": 3}) == ["a", "b", "c"]
    assert sorted_keys({10: "a", 9: "b"}) == [9, 10]
    assert sorted_keys({}) == []

- id: sort-by-age
  environment: python
  difficulty: easy
  description: >-
    Write a function `sort_by_age(people)` that returns a list of (name, age) tuples sorted from the youngest to the
    oldest, keeping the order of ties.
  reference: |
    def sort_by_age(people):
        return sorted(people, key=lambda person: person[1])
  test: |
    assert sort_by_age([("Al", 40), ("Bo", 9)]) == [("Bo", 9), ("Al", 40)]
    assert sort_by_age([("Cy", 5), ("Al", 5), ("Di", 7)]) == [("Cy", 5), ("Al", 5), ("Di", 7)]
    assert sort_by_age([]) == []

- id: smallest-three
  environment: python
  difficulty: easy
  description: >-
    Write a function `smallest_three(numbers)` that returns a list of the three smallest numbers of a list in increasing
    order, counting repeats, or all of them in that order if there are fewer.
  reference: |
    def smallest_three(numbers):
        return sorted(numbers)[:3]
  test: |
    assert smallest_three([8, 3, 9, 1, 5]) == [1, 3, 5]
    assert smallest_three([2, 7, 2, 4]) == [2, 2, 4]
    assert smallest_three([6, -1]) == [-1, 6]

- id: is-ascending
  environment: python
  difficulty: easy
  description: >-
    Write a function `is_ascending(numbers)` that returns True if no number in a list is smaller than the one before it,
    and False otherwise.
  reference: |
    def is_ascending(numbers):
        return numbers == sorted(numbers)
  test: |
    assert is_ascending([1, 2, 2, 5]) is True
    assert is_ascending([1, 3, 2, 4]) is False
    assert is_ascending([2, 1]) is False
    assert is_ascending([]) is True

- id: sort-ignoring-case
  environment: python
  difficulty: easy
  description: >-
    Write a function `sort_ignoring_case(words)` that returns a list's words in alphabetical order, ignoring case. The
    words themselves stay as they are.
  reference: |
    def sort_ignoring_case(words):
        return sorted(words, key=str.lower)
  test: |
    assert sort_ignoring_case(["cherry", "Banana", "apple"]) == ["apple", "Banana", "cherry"]
    assert sort_ignoring_case(["aZ", "ab"]) == ["ab", "aZ"]
    assert sort_ignoring_case([]) == []

- id: sort-by-magnitude
  environment: python
  difficulty: easy
  description: >-
    Write a function `sort_by_magnitude(numbers)` that returns a list's numbers sorted by increasing absolute value,
    keeping the order of ties.
  reference: |
    def sort_by_magnitude(numbers):
        return sorted(numbers, key=abs)
  test: |
    assert sort_by_magnitude([-7, 3, -1, 5]) == [-1, 3, 5, -7]
    assert sort_by_magnitude([2, -2, 0]) == [0, 2, -2]
    assert sort_by_magnitude([]) == []

- id: ranking
  environment: python
  difficulty: easy
  description: >-
    Write a function `ranking(scores)` that takes a dict from names to scores and returns a list of the names from the
    highest score to the lowest, with ties in alphabetical order.
  reference: |
    def ranking(scores):
        return sorted(scores, key=lambda name: (-scores[name], name))
  test: |
    assert ranking({"al": 2, "bo": 9, "cy": 5}) == ["bo", "cy", "al"]
    assert ranking({"di": 4, "al": 4, "ed": 4}) == ["al", "di", "ed"]
    assert ranking({}) == []

- id: power
  environment: python
  difficulty: easy
  description: >-
    Write a function `power(base, exponent)` that returns `base` raised to an integer exponent that is 0 or more.
  reference: |
    def power(base, exponent):
        return 1 if exponent == 0 else base * power(base, exponent - 1)
  test: |
    assert power(2, 5) == 32
    assert power(-3, 3) == -27
    assert power(7, 0) == 1

- id: countdown
  environment: python
  difficulty: easy
  description: >-
    Write a function `countdown(n)` that returns a list of the integers from `n` down to 1, which is empty if `n` is 0.
  reference: |
    def countdown(n):
        return [] if n == 0 else [n] + countdown(n - 1)
  test: |
    assert countdown(4) == [4, 3, 2, 1]
    assert countdown(1) == [1]
    assert countdown(0) == []

- id: count-leaves
  environment: python
  difficulty: easy
  description: >-
    Write a function `count_leaves(nested)` that returns how many items that are not lists are in a list, including
    those inside its inner lists at any depth.
  reference: |
    def count_leaves(nested):
        return sum(count_leaves(item) if isinstance(item, list) else 1 for item in nested)
  test: |
    assert count_leaves([5, [6, [7, 8]], 9]) == 5
    assert count_leaves(["word", None]) == 2
    assert count_leaves([[], [[]]]) == 0

- id: depth
  environment: python
  difficulty: easy
  description: >-
    Write a function `depth(nested)` that returns how deeply a list is nested: 1 if it has no lists in it, and otherwise
    1 more than its deepest inner list.
  reference: |
    def depth(nested):
        return 1 + max((depth(item) for item in nested if isinstance(item, list)), default=0)
  test: |
    assert depth([1, 2]) == 1
    assert depth([[1], [2, [3]], [4]]) == 3
    assert depth([[]]) == 2
    assert depth([]) == 1

- id: halvings
  environment: python
  difficulty: easy
  description: >-
    Write a function `halvings(n)` that returns how many times a positive integer must be halved, rounding down, to
    reach 1.
  reference: |
    def halvings(n):
        return 0 if n == 1 else 1 + halvings(n // 2)
  test: |
    assert halvings(1) == 0
    assert halvings(7) == 2
    assert halvings(8) == 3
    assert halvings(100) == 6

- id: tower-moves
  environment: python
  difficulty: easy
  description: >-
    Write a function `tower_moves(n)` that returns 0 if `n` is 0, and otherwise 2 * tower_moves(n - 1) + 1.
  reference: |
    def tower_moves(n):
        return 0 if n == 0 else 2 * tower_moves(n - 1) + 1
  test: |
    assert tower_moves(0) == 0
    assert tower_moves(1) == 1
    assert tower_moves(3) == 7
    assert tower_moves(10) == 1023
