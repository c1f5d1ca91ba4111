gizmo/__init__.py: |
  import importlib
  import warnings

  from gizmo._core import Box, Crate, Ledger, RollingWindow, area, glue, largest, pad, relay, spin, tally, total
  from gizmo._core import bare, chunk, fetch, hurry, schema_of_queue, shout, splice, stamp, twirl, whisper

  join = glue
  carton = Box
  __all__ = ["Box", "Crate", "Ledger", "RollingWindow", "area", "bare", "carton", "chunk", "fetch", "glue", "hurry",
             "join", "largest", "pad", "relay", "schema_of_queue", "shout", "spin", "splice", "stamp", "tally", "total",
             "twirl", "whisper"]

  def __getattr__(name):
      if name == "summon":
          return importlib.import_module("gizmo._late").summon
      if name == "Roller":
          warnings.warn("Roller is deprecated", DeprecationWarning)
          return RollingWindow
      raise AttributeError(name)

gizmo/_late.py: |
  def summon(name):
      """Load a plug-in."""

gizmo/_core.py: |
  import dataclasses
  import warnings

  def total(values):
      """Add up values, in better words."""
      return sum(values, 0)

  def largest(values):
      """Find the largest of some values."""
      return max(values)

  def glue(first, second):
      """Join two lists."""
      return first + second

  def tally(values, *, sorted=True):
      """Count each value."""

  def pad(text, width=4):
      """Fill text with spaces."""

  def relay(message, urgent=False):
      """Send a message."""

  def area(heights, step=1):
      """Integrate by trapezoids."""
      return step * (sum(heights) - (heights[0] + heights[-1]) / 2)

  def schema_of_queue(value):
      """Build the schema that a checker needs for a value that is a queue.

      The schema is a plain dictionary, which can be saved as JSON and be given to any checker that reads such files.
      """

  def spin(*args, **kwargs):
      """spin(values, turns=1, *, backwards=False)

      Rotate a list. With `backwards`, it turns the other way.
      """

  def twirl(*args, **kwargs):
      """Mirror a list."""

  def chunk(values, /, size=2, *, strict=False):
      """Cut a list into pieces of equal length.

      The last piece may be shorter.

      Parameters
      ----------
      values : list
          What to cut.
      size : int
          The length of a piece.

      Returns
      -------
      list
          The pieces.

      Examples
      --------
      >>> unused = 5
      >>> row = [1, 2, 3]
      >>> chunk(row)
      [[1, 2], [3]]
      >>> chunk(row, size=0)
      [[]]
      >>> chunk(row, 3)
      [[1, 2, 3]]
      """
      from gizmo._core import total
      # A comment that C leaves out.
      return [values[start : start + size] for start in _starts(total([len(values)]), size)]

  def _starts(length, size):
      """A docstring that C leaves out."""
      return range(0, length, _checked(size))

  def _checked(size):
      return size

  def shout(text):
      """Make text loud.

      Args:
          text: What to say.

      Example:
          ```python
          import gizmo

          print(gizmo.shout("hi"))
          ```
      """
      return text.upper()

  def whisper(text):
      """Make text quiet.

      .. code-block:: python

          import gizmo

          if False:
              gizmo.whisper("never called")

      .. code-block:: python

          quiet = gizmo.whisper("HI")

      :param text: What to say.
      """
      return text.lower()

  def splice(first, second):
      """Interleave two lists."""
      return [each for pair in zip(first, second) for each in pair]

  def stamp(text):
      """Put a mark on text."""
      return f"*{text}"

  async def fetch(key):
      """Get a value from far away."""

  def bare(values):
      return values

  def hurry():
      """Go faster."""
      warnings.warn("hurry will be removed", DeprecationWarning)

  class Box:
      """Holds values."""

      def size(self):
          """Count the values."""

      def flip(self, times=1):
          """Turn the carton over, as any carton can be.

          >>> Box().flip(2)
          2
          """
          return times

      @classmethod
      def of(cls, values):
          """Make a box from values."""

      @property
      def empty(self):
          """Whether it holds nothing."""

  class Crate(Box):
      """A box with a lid."""

  class RollingWindow:
      """A sliding window."""

  @dataclasses.dataclass
  class _Book:
      owner: str
      currency: str = dataclasses.field(default="EUR", metadata={"help": "What the payments are in."})

  @dataclasses.dataclass
  class Ledger(_Book):
      """A list of payments."""

gizmo/_core.pyi: |
  from typing import overload

  @overload
  def twirl(values: list) -> list: ...
  @overload
  def twirl(values: list, *, depth: int) -> list: ...

gizmo/filters.py: |
  class Sieve:
      """Keeps some values and drops the others."""

      def shake(self):
          """Drop the small values."""

      def rinse(self):
          """Drop every value."""

gizmo/internals.py: |
  def grind():
      """Do the library's own work."""

gizmo/fragile.py: |
  def mend():
      """Repair a value."""

gizmo/needy.py: |
  import a_package_that_is_missing

gizmo/crashing.py: |
  import os
  os.abort()

gizmo/quitting.py: |
  raise SystemExit("goodbye")

gizmo/tests/test_core.py: |
  import pytest

  import gizmo

  def test_splice():
      odd = [1, 3]
      assert gizmo.splice(odd, [2, 4]) == [1, 2, 3, 4]
