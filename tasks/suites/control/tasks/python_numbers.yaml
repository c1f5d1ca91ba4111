- id: is-multiple
  environment: python
  difficulty: easy
  description: >-
    Write a function `is_multiple(n, factor)` that returns True if the integer `n` is divisible by the positive integer
    `factor`, and False if not.
  reference: |
    def is_multiple(n, factor):
        return n % factor == 0
  test: |
    assert is_multiple(21, 7) is True
    assert is_multiple(7, 21) is False
    assert is_multiple(10, 3) is False
    assert is_multiple(0, 5) is True

- id: midpoint
  environment: python
  difficulty: easy
  description: >-
    Write a function `midpoint(a, b)` that returns the number halfway between two numbers.
  reference: |
    def midpoint(a, b):
        return (a + b) / 2
  test: |
    assert midpoint(2, 10) == 6
    assert midpoint(4, 1) == 2.5
    assert midpoint(-3, 3) == 0

- id: percentage
  environment: python
  difficulty: easy
  description: >-
    Write a function `percentage(part, whole)` that returns `part` as a percentage of the positive number `whole`,
    unrounded, so 1 of 2 gives 50.
  reference: |
    def percentage(part, whole):
        return part / whole * 100
  test: |
    assert percentage(1, 8) == 12.5
    assert percentage(6, 4) == 150
    assert percentage(0, 9) == 0

- id: sign
  environment: python
  difficulty: easy
  description: >-
    Write a function `sign(number)` that returns 1 for a positive number, -1 for a negative number and 0 for zero.
  reference: |
    def sign(number):
        return (number > 0) - (number < 0)
  test: |
    assert sign(12) == 1
    assert sign(0.5) == 1
    assert sign(-0.25) == -1
    assert sign(0) == 0

- id: to-seconds
  environment: python
  difficulty: easy
  description: >-
    Write a function `to_seconds(hours, minutes)` that returns the total number of seconds in so many hours and minutes.
  reference: |
    def to_seconds(hours, minutes):
        return hours * 3600 + minutes * 60
  test: |
    assert to_seconds(2, 5) == 7500
    assert to_seconds(1, 0) == 3600
    assert to_seconds(0, 90) == 5400

- id: discounted
  environment: python
  difficulty: easy
  description: >-
    Write a function `discounted(price, percent)` that returns a price after `percent` percent is taken off, unrounded.
  reference: |
    def discounted(price, percent):
        return price * (100 - percent) / 100
  test: |
    assert discounted(80, 25) == 60
    assert discounted(5, 50) == 2.5
    assert discounted(30, 0) == 30
    assert discounted(30, 100) == 0

- id: safe-divide
  environment: python
  difficulty: easy
  description: >-
    Write a function `safe_divide(a, b)` that returns `a` divided by `b`, or None if `b` is 0.
  reference: |
    def safe_divide(a, b):
        return None if b == 0 else a / b
  test: |
    assert safe_divide(7, 2) == 3.5
    assert safe_divide(6, -3) == -2
    assert safe_divide(0, 4) == 0
    assert safe_divide(4, 0) is None

- id: is-between
  environment: python
  difficulty: easy
  description: >-
    Write a function `is_between(value, low, high)` that returns True if `value` is at least `low` and at most `high`,
    and False if not.
  reference: |
    def is_between(value, low, high):
        return low <= value <= high
  test: |
    assert is_between(1, 1, 5) is True
    assert is_between(3, 1, 5) is True
    assert is_between(5, 1, 5) is True
    assert is_between(6, 1, 5) is False
    assert is_between(0, 1, 5) is False

- id: gap
  environment: python
  difficulty: easy
  description: >-
    Write a function `gap(a, b)` that returns the absolute difference between two numbers.
  reference: |
    def gap(a, b):
        return abs(a - b)
  test: |
    assert gap(9, 4) == 5
    assert gap(4, 9) == 5
    assert gap(-2, 3) == 5
    assert gap(1.5, 1.5) == 0

- id: boxes-needed
  environment: python
  difficulty: easy
  description: >-
    Write a function `boxes_needed(items, capacity)` that returns the smallest number of boxes that hold `items` things,
    if each box holds `capacity` things.
  reference: |
    def boxes_needed(items, capacity):
        return (items + capacity - 1) // capacity
  test: |
    assert boxes_needed(13, 6) == 3
    assert boxes_needed(12, 6) == 2
    assert boxes_needed(1, 10) == 1
    assert boxes_needed(0, 4) == 0

- id: divisors
  environment: python
  difficulty: easy
  description: >-
    Write a function `divisors(n)` that returns a list of all the positive divisors of a positive integer, in increasing
    order, including 1 and `n`.
  reference: |
    def divisors(n):
        return [number for number in range(1, n + 1) if n % number == 0]
  test: |
    assert divisors(12) == [1, 2, 3, 4, 6, 12]
    assert divisors(9) == [1, 3, 9]
    assert divisors(1) == [1]

- id: split-minutes
  environment: python
  difficulty: easy
  description: >-
    Write a function `split_minutes(total)` that returns a number of minutes as a tuple of the whole hours and the
    minutes left over.
  reference: |
    def split_minutes(total):
        return divmod(total, 60)
  test: |
    assert split_minutes(135) == (2, 15)
    assert split_minutes(59) == (0, 59)
    assert split_minutes(1500) == (25, 0)

- id: multiples
  environment: python
  difficulty: easy
  description: >-
    Write a function `multiples(n, count)` that returns a list of the first `count` multiples of `n`, starting with `n`
    itself.
  reference: |
    def multiples(n, count):
        return [n * times for times in range(1, count + 1)]
  test: |
    assert multiples(3, 4) == [3, 6, 9, 12]
    assert multiples(7, 1) == [7]
    assert multiples(5, 0) == []

- id: order-total
  environment: python
  difficulty: easy
  description: >-
    Write a function `order_total(price, quantity, shipping)` that returns the price times the quantity, plus the
    shipping.
  reference: |
    def order_total(price, quantity, shipping):
        return price * quantity + shipping
  test: |
    assert order_total(4, 3, 5) == 17
    assert order_total(2.5, 3, 0) == 7.5
    assert order_total(9, 0, 2) == 2
