# A project whose docstrings have no example, so that every task must come from running its tests.
library: |
  import contextlib

  class Boat:
      """A vessel that carries crates."""

      def __init__(self, crates):
          self._crates = list(crates)

      def heaviest(self):
          """Give the weight of the largest crate aboard."""
          return max(self._crates)

      @property
      def burden(self):
          """The total weight of all crates aboard."""
          return sum(self._crates)

  def fare(miles, rate):
      """Work out what a crossing costs."""
      return miles * rate + 2

  async def ship(crates):
      """Carry each crate across, and tell what arrives."""
      return [each - 1 for each in crates]

  @contextlib.contextmanager
  def moored(log, place):
      """Note in a log where a stay begins and ends."""
      log.append(f"at {place}")
      yield
      log.append(f"left {place}")

  def tolled(amount):
      """Make a decorator that adds a charge to every result."""
      return lambda function: lambda *values: function(*values) + amount

  def berth(length):
      """Declare a field of a class, with room to spare."""
      return length + 1

  def sink():
      """Go down with all hands aboard."""
files:
  Tests/conftest.py: |
    import absent_server.config
    import pytest
    import ferry
    from cargo import CRATES

    @pytest.fixture(params=[1, 2])
    def crates(request):
        return [each * request.param for each in CRATES]

    @pytest.fixture
    def boat(crates):
        yield ferry.Boat(crates)

    def pytest_generate_tests(metafunc):
        if "rate" in metafunc.fixturenames:
            metafunc.parametrize("rate", [1.5])
  Tests/cargo.py: |
    CRATES = [4, 9, 2]
  Tests/test_ferry.py: |
    import asyncio
    import unittest
    import pytest
    import ferry
    from ferry import Boat, berth, moored, tolled

    class Other:
        def heaviest(self):
            return 0

    def test_boat(boat, monkeypatch):
        monkeypatch.setenv("TIDE", "high")
        assert Other().heaviest() == 0
        assert boat.heaviest() in (9, 18)

    @pytest.mark.parametrize("miles", [pytest.param(2 * 5, id="far")])
    def test_price(miles, rate):
        assert 17 == ferry.fare(miles, rate)

    class Base(unittest.TestCase):
        def setUp(self):
            self.boat = self.make([3, 5])

        def make(self, crates):
            return Boat(crates)

    class TestBoat(Base):
        def test_total(self):
            self.assertEqual(self.boat.burden, 8)

    class TestCrossing(unittest.IsolatedAsyncioTestCase):
        async def test_in_a_loop(self):
            for size in (3, 7):
                self.assertEqual(await ferry.ship([size]), [size - 1])

    def test_stay():
        log = []
        with moored(log, "Dover"):
            log.append("tea")
        assert log == ["at Dover", "tea", "left Dover"]

    def test_charge():
        @tolled(3)
        def double(number):
            return 2 * number

        assert double(4) == 11

    def test_field():
        class Harbour:
            quay = berth(30)

        assert Harbour().quay == 31

    def test_that_fails():
        assert ferry.sink() == 1
