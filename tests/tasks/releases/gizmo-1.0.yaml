# The files of a small library's first release, by path. gizmo-2.0.yaml changes it in every way that discovery knows.
gizmo/__init__.py: |
  from gizmo._core import Box, Crate, Ledger, glue, largest, pad, relay, spin, tally, total, trapz, wipe
  from gizmo._core import Roller, schema_of_tuple

  # `largest` can be imported, but isn't listed yet.
  __all__ = ["Box", "Crate", "Ledger", "Roller", "glue", "pad", "relay", "schema_of_tuple", "spin", "tally", "total",
             "trapz", "wipe"]

gizmo/_core.py: |
  import dataclasses

  def total(values):
      """Add up values."""
      return sum(values)

  def largest(values):
      """Find the largest of some values."""
      return max(values)

  def glue(first, second):
      """Join two lists."""
      return first + second

  def tally(values):
      """Count each value."""

  def pad(text, width=8):
      """Fill text with spaces."""

  def relay(*args, **kwargs):
      """Send a message."""

  def wipe():
      """Forget everything."""

  def trapz(heights, step=1):
      """Estimate the area below a curve."""
      return step * (sum(heights) - (heights[0] + heights[-1]) / 2)

  def schema_of_tuple(value):
      """Build the schema that a checker needs for a value that is a tuple.

      The schema is a plain dictionary, which can be saved as JSON and be given to any checker that reads such files.
      """

  def spin(*args, **kwargs):
      """spin(values, turns=1)

      Rotate a list.
      """

  class Box:
      """Holds values."""

      def size(self):
          """Count the values."""

  class Crate(Box):
      """A box with a lid."""

  class Roller:
      """A sliding window."""

  @dataclasses.dataclass
  class _Book:
      owner: str

  @dataclasses.dataclass
  class Ledger(_Book):
      """A list of payments."""

gizmo/tools.py: |
  class Sieve:
      """Keeps some values and drops the others."""

      def shake(self):
          """Drop the small values."""

gizmo/fragile.py: |
  import a_package_that_is_missing
