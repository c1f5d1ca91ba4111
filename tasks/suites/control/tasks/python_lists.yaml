- id: last-item
  environment: python
  difficulty: easy
  description: >-
    Write a function `last_item(items)` that returns the last item of a list, or None if the list is empty.
  reference: |
    def last_item(items):
        return items[-1] if items else None
  test: |
    assert last_item([4, 9, 2]) == 2
    assert last_item([0]) == 0
    assert last_item([]) is None

- id: double-all
  environment: python
  difficulty: easy
  description: >-
    Write a function `double_all(numbers)` that returns a list with each number of a list multiplied by 2.
  reference: |
    def double_all(numbers):
        return [number * 2 for number in numbers]
  test: |
    assert double_all([3, -1, 3]) == [6, -2, 6]
    assert double_all([0, 1.5]) == [0, 3]
    assert double_all([]) == []

- id: count-negatives
  environment: python
  difficulty: easy
  description: >-
    Write a function `count_negatives(numbers)` that returns how many numbers in a list are less than 0.
  reference: |
    def count_negatives(numbers):
        return sum(number < 0 for number in numbers)
  test: |
    assert count_negatives([-1, 5, -1, -0.5]) == 3
    assert count_negatives([0, 2]) == 0
    assert count_negatives([]) == 0

- id: without
  environment: python
  difficulty: easy
  description: >-
    Write a function `without(items, value)` that returns a list of the items of a list that are not equal to `value`,
    in their order.
  reference: |
    def without(items, value):
        return [item for item in items if item != value]
  test: |
    assert without([3, 2, 2, 1, 3], 2) == [3, 1, 3]
    assert without(["a", "b"], "c") == ["a", "b"]
    assert without([0, 0], 0) == []

- id: first-items
  environment: python
  difficulty: easy
  description: >-
    Write a function `first_items(items, n)` that returns a list of the first `n` items of a list, or all of them if
    there are fewer.
  reference: |
    def first_items(items, n):
        return items[:n]
  test: |
    assert first_items([8, 3, 5], 2) == [8, 3]
    assert first_items(["a"], 4) == ["a"]
    assert first_items([1, 2], 0) == []

- id: every-other
  environment: python
  difficulty: easy
  description: >-
    Write a function `every_other(items)` that returns a list of every second item of a list, starting with the first.
  reference: |
    def every_other(items):
        return items[::2]
  test: |
    assert every_other([5, 6, 8, 7, 9]) == [5, 8, 9]
    assert every_other(["a", "b"]) == ["a"]
    assert every_other([]) == []

- id: pair-up
  environment: python
  difficulty: easy
  description: >-
    Write a function `pair_up(left, right)` that returns a list of tuples that pair the items at the same index in two
    lists of the same length.
  reference: |
    def pair_up(left, right):
        return list(zip(left, right))
  test: |
    assert pair_up([2, 1], ["a", "b"]) == [(2, "a"), (1, "b")]
    assert pair_up([0], [9]) == [(0, 9)]
    assert pair_up([], []) == []

- id: add-lists
  environment: python
  difficulty: easy
  description: >-
    Write a function `add_lists(left, right)` that adds two lists of numbers of the same length element by element, and
    returns the list of sums.
  reference: |
    def add_lists(left, right):
        return [a + b for a, b in zip(left, right)]
  test: |
    assert add_lists([1, 2, 3], [30, 20, 10]) == [31, 22, 13]
    assert add_lists([-4], [4]) == [0]
    assert add_lists([], []) == []

- id: sum-above
  environment: python
  difficulty: easy
  description: >-
    Write a function `sum_above(numbers, limit)` that returns the sum of the numbers in a list that are greater than
    `limit`.
  reference: |
    def sum_above(numbers, limit):
        return sum(number for number in numbers if number > limit)
  test: |
    assert sum_above([9, 5, 1, 6], 5) == 15
    assert sum_above([-1, -3, 4], -2) == 3
    assert sum_above([1, 2], 7) == 0

- id: absolute-values
  environment: python
  difficulty: easy
  description: >-
    Write a function `absolute_values(numbers)` that returns a list with the absolute value of each number in a list.
  reference: |
    def absolute_values(numbers):
        return [abs(number) for number in numbers]
  test: |
    assert absolute_values([-3, 2, -3]) == [3, 2, 3]
    assert absolute_values([0, -1.5]) == [0, 1.5]
    assert absolute_values([]) == []

- id: drop-none
  environment: python
  difficulty: easy
  description: >-
    Write a function `drop_none(items)` that returns a list of the items of a list that are not None, in their order.
  reference: |
    def drop_none(items):
        return [item for item in items if item is not None]
  test: |
    assert drop_none([2, None, None, 1]) == [2, 1]
    assert drop_none([0, "", None]) == [0, ""]
    assert drop_none([None]) == []

- id: chunks
  environment: python
  difficulty: easy
  description: >-
    Write a function `chunks(items, size)` that splits a list into a list of lists of `size` items each, in order. The
    last may be shorter.
  reference: |
    def chunks(items, size):
        return [items[start : start + size] for start in range(0, len(items), size)]
  test: |
    assert chunks([1, 2, 3, 4, 5], 2) == [[1, 2], [3, 4], [5]]
    assert chunks(["a", "b", "c"], 3) == [["a", "b", "c"]]
    assert chunks([], 2) == []

- id: first-to-back
  environment: python
  difficulty: easy
  description: >-
    Write a function `first_to_back(items)` that returns a list like a non-empty list, but with the first item moved to
    the end.
  reference: |
    def first_to_back(items):
        return items[1:] + items[:1]
  test: |
    assert first_to_back([1, 2, 3, 4]) == [2, 3, 4, 1]
    assert first_to_back(["a", "b"]) == ["b", "a"]
    assert first_to_back([7]) == [7]

- id: differences
  environment: python
  difficulty: easy
  description: >-
    Write a function `differences(numbers)` that returns a list with each number of a list, from the second on, minus
    the number before it.
  reference: |
    def differences(numbers):
        return [after - before for before, after in zip(numbers, numbers[1:])]
  test: |
    assert differences([1, 4, 9, 7]) == [3, 5, -2]
    assert differences([2, 2]) == [0]
    assert differences([5]) == []

- id: index-of-largest
  environment: python
  difficulty: easy
  description: >-
    Write a function `index_of_largest(numbers)` that returns the index of the largest number in a non-empty list, or
    the first such index.
  reference: |
    def index_of_largest(numbers):
        return numbers.index(max(numbers))
  test: |
    assert index_of_largest([3, 9, 4, 9]) == 1
    assert index_of_largest([-5, -7, -2]) == 2
    assert index_of_largest([6]) == 0

- id: all-positive
  environment: python
  difficulty: easy
  description: >-
    Write a function `all_positive(numbers)` that returns True if every number in a non-empty list is greater than 0,
    and False if not.
  reference: |
    def all_positive(numbers):
        return all(number > 0 for number in numbers)
  test: |
    assert all_positive([3, 1, 0.5]) is True
    assert all_positive([3, -1, 2]) is False
    assert all_positive([4, 0]) is False

- id: column
  environment: python
  difficulty: easy
  description: >-
    Write a function `column(rows, index)` that returns a list with the item at `index` of each row in a list of lists.
  reference: |
    def column(rows, index):
        return [row[index] for row in rows]
  test: |
    assert column([[1, 2], [3, 4], [5, 6]], 1) == [2, 4, 6]
    assert column([["a", "b"]], 0) == ["a"]
    assert column([], 0) == []

- id: positions
  environment: python
  difficulty: easy
  description: >-
    Write a function `positions(items, value)` that returns a list of all the indexes at which `value` occurs in a list,
    in increasing order.
  reference: |
    def positions(items, value):
        return [index for index, item in enumerate(items) if item == value]
  test: |
    assert positions(["a", "b", "a", "a"], "a") == [0, 2, 3]
    assert positions([4, 7], 7) == [1]
    assert positions([4, 7], 1) == []
