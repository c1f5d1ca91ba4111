- id: shout
  environment: python
  difficulty: easy
  description: >-
    Write a function `shout(text)` that returns a string in upper case, with one "!" added at the end.
  reference: |
    def shout(text):
        return text.upper() + "!"
  test: |
    assert shout("go home") == "GO HOME!"
    assert shout("Hi!") == "HI!!"
    assert shout("") == "!"

- id: greet
  environment: python
  difficulty: easy
  description: >-
    Write a function `greet(name)` that returns "Hello, " followed by the name and "!".
  reference: |
    def greet(name):
        return f"Hello, {name}!"
  test: |
    assert greet("Ada") == "Hello, Ada!"
    assert greet("old friend") == "Hello, old friend!"
    assert greet("") == "Hello, !"

- id: count-words
  environment: python
  difficulty: easy
  description: >-
    Write a function `count_words(text)` that returns the number of words in a string, where words are separated by
    whitespace.
  reference: |
    def count_words(text):
        return len(text.split())
  test: |
    assert count_words("rain or rain") == 3
    assert count_words(" wide   gap ") == 2
    assert count_words("up\ndown") == 2
    assert count_words("") == 0

- id: remove-commas
  environment: python
  difficulty: easy
  description: >-
    Write a function `remove_commas(text)` that returns a string with all of its commas removed.
  reference: |
    def remove_commas(text):
        return text.replace(",", "")
  test: |
    assert remove_commas("1,250,000") == "1250000"
    assert remove_commas(",Yes, please.") == "Yes please."
    assert remove_commas("none") == "none"

- id: last-word
  environment: python
  difficulty: easy
  description: >-
    Write a function `last_word(text)` that returns the last word of a string of one or more words separated by spaces.
  reference: |
    def last_word(text):
        return text.split()[-1]
  test: |
    assert last_word("over the hill") == "hill"
    assert last_word("alone") == "alone"
    assert last_word("Good Night") == "Night"

- id: is-blank
  environment: python
  difficulty: easy
  description: >-
    Write a function `is_blank(text)` that returns True if a string is empty or has only whitespace, and False if not.
  reference: |
    def is_blank(text):
        return not text.strip()
  test: |
    assert is_blank("") is True
    assert is_blank(" \t\n") is True
    assert is_blank(" a ") is False
    assert is_blank("0") is False

- id: repeat-text
  environment: python
  difficulty: easy
  description: >-
    Write a function `repeat_text(text, times)` that returns a string repeated `times` times, with nothing in between.
  reference: |
    def repeat_text(text, times):
        return text * times
  test: |
    assert repeat_text("ab", 3) == "ababab"
    assert repeat_text("no ", 1) == "no "
    assert repeat_text("x", 0) == ""

- id: is-question
  environment: python
  difficulty: easy
  description: >-
    Write a function `is_question(text)` that returns True if a string ends with "?", and False if not.
  reference: |
    def is_question(text):
        return text.endswith("?")
  test: |
    assert is_question("Ready?") is True
    assert is_question("Why? Because.") is False
    assert is_question("?") is True
    assert is_question("") is False

- id: spaces-to-dashes
  environment: python
  difficulty: easy
  description: >-
    Write a function `spaces_to_dashes(text)` that returns a string with every space replaced by "-".
  reference: |
    def spaces_to_dashes(text):
        return text.replace(" ", "-")
  test: |
    assert spaces_to_dashes("My first post") == "My-first-post"
    assert spaces_to_dashes(" a  b") == "-a--b"
    assert spaces_to_dashes("solid") == "solid"

- id: same-ignoring-case
  environment: python
  difficulty: easy
  description: >-
    Write a function `same_ignoring_case(one, other)` that returns True if two strings are equal when case is ignored,
    and False if not.
  reference: |
    def same_ignoring_case(one, other):
        return one.lower() == other.lower()
  test: |
    assert same_ignoring_case("Paris", "pARIS") is True
    assert same_ignoring_case("tea", "eat") is False
    assert same_ignoring_case("sun", "Sunday") is False
    assert same_ignoring_case("", "") is True

- id: email-domain
  environment: python
  difficulty: easy
  description: >-
    Write a function `email_domain(address)` that returns the part of an email address after the "@".
  reference: |
    def email_domain(address):
        return address.split("@")[1]
  test: |
    assert email_domain("kim@example.org") == "example.org"
    assert email_domain("a.b@mail.example.com") == "mail.example.com"
    assert email_domain("root@box") == "box"

- id: drop-ends
  environment: python
  difficulty: easy
  description: >-
    Write a function `drop_ends(text)` that returns a string without its first and last characters. The string has at
    least two.
  reference: |
    def drop_ends(text):
        return text[1:-1]
  test: |
    assert drop_ends("planet") == "lane"
    assert drop_ends("aabaa") == "aba"
    assert drop_ends("ok") == ""

- id: stutter
  environment: python
  difficulty: easy
  description: >-
    Write a function `stutter(text)` that returns a string with each character written twice, so "ab" becomes "aabb".
  reference: |
    def stutter(text):
        return "".join(character * 2 for character in text)
  test: |
    assert stutter("Cat") == "CCaatt"
    assert stutter("oo 1") == "oooo  11"
    assert stutter("") == ""

- id: shorten
  environment: python
  difficulty: easy
  description: >-
    Write a function `shorten(text, limit)` that returns a string's first `limit` characters followed by "..." if it is
    longer than `limit`, and otherwise the string unchanged.
  reference: |
    def shorten(text, limit):
        return text[:limit] + "..." if len(text) > limit else text
  test: |
    assert shorten("watermelon", 5) == "water..."
    assert shorten("melon", 5) == "melon"
    assert shorten("fig", 5) == "fig"
    assert shorten("fig", 2) == "fi..."

- id: in-brackets
  environment: python
  difficulty: easy
  description: >-
    Write a function `in_brackets(text)` that returns a string with "[" before it and "]" after it.
  reference: |
    def in_brackets(text):
        return "[" + text + "]"
  test: |
    assert in_brackets("note") == "[note]"
    assert in_brackets("[a] b") == "[[a] b]"
    assert in_brackets("") == "[]"

- id: mask
  environment: python
  difficulty: easy
  description: >-
    Write a function `mask(text)` that returns a string with every character but the last four replaced by "*".
  reference: |
    def mask(text):
        return "*" * (len(text) - 4) + text[-4:]
  test: |
    assert mask("123456789") == "*****6789"
    assert mask("aaaaa") == "*aaaa"
    assert mask("1234") == "1234"
    assert mask("ab") == "ab"

- id: comma-separated
  environment: python
  difficulty: easy
  description: >-
    Write a function `comma_separated(numbers)` that returns a list's integers as one string, joined by commas with no
    spaces.
  reference: |
    def comma_separated(numbers):
        return ",".join(str(number) for number in numbers)
  test: |
    assert comma_separated([30, -1, 2]) == "30,-1,2"
    assert comma_separated([7]) == "7"
    assert comma_separated([]) == ""

- id: only-digits
  environment: python
  difficulty: easy
  description: >-
    Write a function `only_digits(text)` that returns a string of just the digits in a string, in their order.
  reference: |
    def only_digits(text):
        return "".join(character for character in text if character.isdigit())
  test: |
    assert only_digits("(020) 55-1") == "020551"
    assert only_digits("b2b4") == "24"
    assert only_digits("none") == ""

- id: first-line
  environment: python
  difficulty: easy
  description: >-
    Write a function `first_line(text)` that returns the part of a string before its first newline, or all of it if it
    has none.
  reference: |
    def first_line(text):
        return text.split("\n")[0]
  test: |
    assert first_line("Dear Sam,\nhello\nbye") == "Dear Sam,"
    assert first_line("one line") == "one line"
    assert first_line("\nlate") == ""

- id: word-lengths
  environment: python
  difficulty: easy
  description: >-
    Write a function `word_lengths(words)` that returns a list with the length of each word in a list of words.
  reference: |
    def word_lengths(words):
        return [len(word) for word in words]
  test: |
    assert word_lengths(["tree", "a", "tree"]) == [4, 1, 4]
    assert word_lengths([""]) == [0]
    assert word_lengths([]) == []
