- id: hypotenuse
  environment: python
  difficulty: easy
  description: >-
    Write a function `hypotenuse(a, b)` that returns the length of the hypotenuse of a right triangle whose other sides
    are `a` and `b`, unrounded.
  reference: |
    import math

    def hypotenuse(a, b):
        return math.hypot(a, b)
  test: |
    assert abs(hypotenuse(3, 4) - 5) < 1e-6
    assert abs(hypotenuse(12, 5) - 13) < 1e-6
    assert abs(hypotenuse(1, 1) - 1.41421356) < 1e-6

- id: circle-area
  environment: python
  difficulty: easy
  description: >-
    Write a function `circle_area(radius)` that returns the area of a circle, unrounded, using `math.pi`.
  reference: |
    import math

    def circle_area(radius):
        return math.pi * radius**2
  test: |
    assert abs(circle_area(1) - 3.14159265) < 1e-6
    assert abs(circle_area(3) - 28.27433388) < 1e-6
    assert circle_area(0) == 0

- id: parse-json
  environment: python
  difficulty: easy
  description: >-
    Write a function `parse_json(text)` that returns the Python value that a JSON string holds.
  reference: |
    import json

    def parse_json(text):
        return json.loads(text)
  test: |
    assert parse_json('{"a": [1, 2]}') == {"a": [1, 2]}
    assert parse_json("[true, null]") == [True, None]
    assert parse_json('"7"') == "7"

- id: median
  environment: python
  difficulty: easy
  description: >-
    Write a function `median(numbers)` that returns the median of a non-empty list of numbers. For an even count, that
    is the mean of the two in the middle.
  reference: |
    import statistics

    def median(numbers):
        return statistics.median(numbers)
  test: |
    assert median([9, 1, 2]) == 2
    assert median([10, 1, 4, 3]) == 3.5
    assert median([5]) == 5

- id: most-common
  environment: python
  difficulty: easy
  description: >-
    Write a function `most_common(items)` that returns the item that occurs most often in a non-empty list. There are no
    ties.
  reference: |
    from collections import Counter

    def most_common(items):
        return Counter(items).most_common(1)[0][0]
  test: |
    assert most_common(["a", "b", "b", "c"]) == "b"
    assert most_common([9, 9, 4, 1, 4, 2, 4]) == 4
    assert most_common([0]) == 0

- id: days-between
  environment: python
  difficulty: easy
  description: >-
    Write a function `days_between(start, end)` that returns the number of days from one date to the same or a later
    one, both given as "YYYY-MM-DD" strings.
  reference: |
    from datetime import date

    def days_between(start, end):
        return (date.fromisoformat(end) - date.fromisoformat(start)).days
  test: |
    assert days_between("2024-02-27", "2024-03-01") == 3
    assert days_between("2022-12-31", "2024-01-01") == 366
    assert days_between("2020-05-05", "2020-05-05") == 0

- id: find-numbers
  environment: python
  difficulty: easy
  description: >-
    Write a function `find_numbers(text)` that returns a list of the runs of digits in a string, as integers, in their
    order.
  reference: |
    import re

    def find_numbers(text):
        return [int(digits) for digits in re.findall(r"\d+", text)]
  test: |
    assert find_numbers("12 eggs and 3 hens") == [12, 3]
    assert find_numbers("a1b007") == [1, 7]
    assert find_numbers("none") == []

- id: file-name
  environment: python
  difficulty: easy
  description: >-
    Write a function `file_name(path)` that returns the part of a path after its last "/", or the whole path if it has
    none.
  reference: |
    import posixpath

    def file_name(path):
        return posixpath.basename(path)
  test: |
    assert file_name("/home/kim/notes.txt") == "notes.txt"
    assert file_name("data/old.tar.gz") == "old.tar.gz"
    assert file_name("readme") == "readme"
