- id: tally
  environment: python
  difficulty: easy
  description: >-
    Write a class `Tally` with an attribute `count` that starts at 0, and a method `increment()` that adds 1 to it.
  reference: |
    class Tally:
        def __init__(self):
            self.count = 0

        def increment(self):
            self.count += 1
  test: |
    tally = Tally()
    assert tally.count == 0
    tally.increment()
    tally.increment()
    assert tally.count == 2
    assert Tally().count == 0

- id: basket
  environment: python
  difficulty: easy
  description: >-
    Write a class `Basket` with an attribute `items` that starts as an empty list, and a method `add(item)` that appends
    an item to it.
  reference: |
    class Basket:
        def __init__(self):
            self.items = []

        def add(self, item):
            self.items.append(item)
  test: |
    basket = Basket()
    assert basket.items == []
    for item in ["pear", "fig", "fig"]:
        basket.add(item)
    assert basket.items == ["pear", "fig", "fig"]
    assert Basket().items == []

- id: rectangle
  environment: python
  difficulty: easy
  description: >-
    Write a class `Rectangle` whose constructor takes `width` and `height` and stores them as attributes of those names,
    with a method `area()` that returns its area.
  reference: |
    class Rectangle:
        def __init__(self, width, height):
            self.width, self.height = width, height

        def area(self):
            return self.width * self.height
  test: |
    shape = Rectangle(3, 5)
    assert (shape.width, shape.height) == (3, 5)
    assert shape.area() == 15
    assert Rectangle(0.5, 7).area() == 3.5

- id: account
  environment: python
  difficulty: easy
  description: >-
    Write a class `Account` whose constructor takes `balance` and stores it as an attribute of that name, with a method
    `deposit(amount)` that adds the amount to it.
  reference: |
    class Account:
        def __init__(self, balance):
            self.balance = balance

        def deposit(self, amount):
            self.balance += amount
  test: |
    account = Account(10)
    assert account.balance == 10
    account.deposit(5)
    account.deposit(7)
    assert account.balance == 22
    assert Account(0).balance == 0

- id: person
  environment: python
  difficulty: easy
  description: >-
    Write a class `Person` whose constructor takes `first` and `last`, with a method `full_name()` that returns the two
    joined by a space.
  reference: |
    class Person:
        def __init__(self, first, last):
            self.first, self.last = first, last

        def full_name(self):
            return f"{self.first} {self.last}"
  test: |
    one, other = Person("Mia", "Stone"), Person("jo", "de Wit")
    assert one.full_name() == "Mia Stone"
    assert other.full_name() == "jo de Wit"
    assert Person(last="B", first="A").full_name() == "A B"

- id: switch
  environment: python
  difficulty: easy
  description: >-
    Write a class `Switch` with an attribute `on` that starts as False, and a method `toggle()` that changes it from
    False to True or from True to False.
  reference: |
    class Switch:
        def __init__(self):
            self.on = False

        def toggle(self):
            self.on = not self.on
  test: |
    switch = Switch()
    assert switch.on is False
    switch.toggle()
    assert switch.on is True
    switch.toggle()
    assert switch.on is False
