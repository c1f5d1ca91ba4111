- id: sum-of-squares
  environment: python
  difficulty: easy
  description: >-
    Write a function `sum_of_squares(numbers)` that returns the sum of the squares of a list's numbers.
  reference: |
    def sum_of_squares(numbers):
        return sum(number * number for number in numbers)
  test: |
    assert sum_of_squares([1, 2, 3]) == 14
    assert sum_of_squares([-4]) == 16
    assert sum_of_squares([]) == 0

- id: evens
  environment: python
  difficulty: easy
  description: >-
    Write a function `evens(numbers)` that returns a list of the even numbers in a list, in their order.
  reference: |
    def evens(numbers):
        return [number for number in numbers if number % 2 == 0]
  test: |
    assert evens([5, 4, 0, 7, -2]) == [4, 0, -2]
    assert evens([1]) == []

- id: reverse-words
  environment: python
  difficulty: easy
  description: >-
    Write a function `reverse_words(text)` that returns a string's words in reverse order, joined by single spaces.
  reference: |
    def reverse_words(text):
        return " ".join(reversed(text.split()))
  test: |
    assert reverse_words("one two  three") == "three two one"
    assert reverse_words("alone") == "alone"

- id: count-vowels
  environment: python
  difficulty: easy
  description: >-
    Write a function `count_vowels(text)` that returns how many of a string's letters are a, e, i, o or u, in either case.
  reference: |
    def count_vowels(text):
        return sum(letter in "aeiou" for letter in text.lower())
  test: |
    assert count_vowels("Orange juice") == 6
    assert count_vowels("rhythm") == 0

- id: palindrome
  environment: python
  difficulty: easy
  description: >-
    Write a function `is_palindrome(text)` that returns True if a string is exactly the same backwards, and False if not.
  reference: |
    def is_palindrome(text):
        return text == text[::-1]
  test: |
    assert is_palindrome("level") is True
    assert is_palindrome("levels") is False
    assert is_palindrome("") is True

- id: factorial
  environment: python
  difficulty: easy
  description: >-
    Write a function `factorial(n)` that returns the factorial of an integer that is 0 or more.
  reference: |
    def factorial(n):
        return 1 if n == 0 else n * factorial(n - 1)
  test: |
    assert factorial(0) == 1
    assert factorial(5) == 120
    assert factorial(10) == 3628800

- id: fibonacci
  environment: python
  difficulty: easy
  description: >-
    Write a function `fibonacci(n)` that returns the nth Fibonacci number, where fibonacci(0) is 0 and fibonacci(1) is 1.
  reference: |
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
  test: |
    assert fibonacci(0) == 0
    assert fibonacci(2) == 1
    assert fibonacci(12) == 144

- id: spread
  environment: python
  difficulty: easy
  description: >-
    Write a function `spread(numbers)` that returns the largest number of a list minus the smallest.
  reference: |
    def spread(numbers):
        return max(numbers) - min(numbers)
  test: |
    assert spread([3, 9, -1]) == 10
    assert spread([7]) == 0

- id: mean
  environment: python
  difficulty: easy
  description: >-
    Write a function `mean(numbers)` that returns the mean of a list of numbers, or 0 for an empty list.
  reference: |
    def mean(numbers):
        return sum(numbers) / len(numbers) if numbers else 0
  test: |
    assert mean([1, 2, 6]) == 3
    assert mean([1, 2]) == 1.5
    assert mean([]) == 0

- id: flatten
  environment: python
  difficulty: easy
  description: >-
    Write a function `flatten(rows)` that joins a list of lists into one list, in order.
  reference: |
    def flatten(rows):
        return [item for row in rows for item in row]
  test: |
    assert flatten([[1, 2], [], [3]]) == [1, 2, 3]
    assert flatten([]) == []

- id: unique
  environment: python
  difficulty: easy
  description: >-
    Write a function `unique(items)` that returns a list's items without repeats, in the order of their first appearance.
  reference: |
    def unique(items):
        return list(dict.fromkeys(items))
  test: |
    assert unique([3, 1, 3, 2, 1]) == [3, 1, 2]
    assert unique([]) == []

- id: word-counts
  environment: python
  difficulty: easy
  description: >-
    Write a function `word_counts(words)` that returns a dict from each word of a list to how often it occurs.
  reference: |
    def word_counts(words):
        return {word: words.count(word) for word in words}
  test: |
    assert word_counts(["a", "b", "a"]) == {"a": 2, "b": 1}
    assert word_counts([]) == {}

- id: invert
  environment: python
  difficulty: easy
  description: >-
    Write a function `invert(mapping)` that returns a new dict with a dict's keys and values swapped.
  reference: |
    def invert(mapping):
        return {value: key for key, value in mapping.items()}
  test: |
    assert invert({"a": 1, "b": 2}) == {1: "a", 2: "b"}
    assert invert({}) == {}

- id: longest-word
  environment: python
  difficulty: easy
  description: >-
    Write a function `longest_word(words)` that returns the longest word of a list, or the first of the longest.
  reference: |
    def longest_word(words):
        return max(words, key=len)
  test: |
    assert longest_word(["to", "apple", "zebra"]) == "apple"
    assert longest_word(["x"]) == "x"

- id: digit-sum
  environment: python
  difficulty: easy
  description: >-
    Write a function `digit_sum(n)` that returns the sum of the decimal digits of an integer that is 0 or more.
  reference: |
    def digit_sum(n):
        return sum(int(digit) for digit in str(n))
  test: |
    assert digit_sum(4096) == 19
    assert digit_sum(0) == 0

- id: clamp
  environment: python
  difficulty: easy
  description: >-
    Write a function `clamp(value, low, high)` that returns the number between `low` and `high` that is nearest to `value`.
  reference: |
    def clamp(value, low, high):
        return max(low, min(value, high))
  test: |
    assert clamp(5, 0, 3) == 3
    assert clamp(-1, 0, 3) == 0
    assert clamp(2, 0, 3) == 2

- id: fahrenheit
  environment: python
  difficulty: easy
  description: >-
    Write a function `to_fahrenheit(celsius)` that converts degrees Celsius to degrees Fahrenheit.
  reference: |
    def to_fahrenheit(celsius):
        return celsius * 9 / 5 + 32
  test: |
    assert to_fahrenheit(100) == 212
    assert to_fahrenheit(-40) == -40
    assert to_fahrenheit(0) == 32

- id: leap-year
  environment: python
  difficulty: easy
  description: >-
    Write a function `is_leap_year(year)` that returns True for a leap year of the Gregorian calendar, and False for any other.
  reference: |
    def is_leap_year(year):
        return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
  test: |
    assert is_leap_year(2024) is True
    assert is_leap_year(1900) is False
    assert is_leap_year(2000) is True
    assert is_leap_year(2023) is False

- id: initials
  environment: python
  difficulty: easy
  description: >-
    Write a function `initials(name)` that returns the first letters of a name's words, in upper case, as one string.
  reference: |
    def initials(name):
        return "".join(word[0] for word in name.split()).upper()
  test: |
    assert initials("red green blue") == "RGB"
    assert initials("One") == "O"

- id: dot-product
  environment: python
  difficulty: easy
  description: >-
    Write a function `dot(left, right)` that returns the dot product of two lists of numbers of the same length.
  reference: |
    def dot(left, right):
        return sum(a * b for a, b in zip(left, right))
  test: |
    assert dot([1, 2, 3], [4, 5, 6]) == 32
    assert dot([], []) == 0

- id: sort-by-length
  environment: python
  difficulty: easy
  description: >-
    Write a function `sort_by_length(words)` that returns a list's words from the shortest to the longest, keeping the order of ties.
  reference: |
    def sort_by_length(words):
        return sorted(words, key=len)
  test: |
    assert sort_by_length(["ccc", "b", "a", "dd"]) == ["b", "a", "dd", "ccc"]
    assert sort_by_length([]) == []

- id: anagrams
  environment: python
  difficulty: easy
  description: >-
    Write a function `are_anagrams(one, other)` that returns True if two strings have the same characters, equally often, and False if not.
  reference: |
    def are_anagrams(one, other):
        return sorted(one) == sorted(other)
  test: |
    assert are_anagrams("stone", "notes") is True
    assert are_anagrams("aab", "abb") is False

- id: running-totals
  environment: python
  difficulty: easy
  description: >-
    Write a function `running_totals(numbers)` that returns a list with the sum of a list's numbers up to and including each one.
  reference: |
    def running_totals(numbers):
        return [sum(numbers[: end + 1]) for end in range(len(numbers))]
  test: |
    assert running_totals([2, 3, -1]) == [2, 5, 4]
    assert running_totals([]) == []

- id: common-divisor
  environment: python
  difficulty: easy
  description: >-
    Write a function `common_divisor(a, b)` that returns the greatest common divisor of two positive integers.
  reference: |
    def common_divisor(a, b):
        return a if b == 0 else common_divisor(b, a % b)
  test: |
    assert common_divisor(12, 18) == 6
    assert common_divisor(7, 5) == 1
    assert common_divisor(9, 9) == 9
