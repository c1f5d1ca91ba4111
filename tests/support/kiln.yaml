# Two releases of a small library, with one API for each way that mining goes.
"1.0": |
  def spread(values):
      """Measure how far apart the values lie."""
      return max(values) - min(values)

  def tidy(words):
      """Strip the spaces around each word."""
      return [word.strip() for word in words]

  def biggest(values, count):
      """Pick the top values of a list."""
      return sorted(values)[-count:]

"2.0": |
  import random

  def spread(values, *, halved=False, quiet=False):
      """Measure how far apart the values lie.

      Parameters
      ----------
      values : list
          The readings.
      halved : bool
          Whether to give the radius instead.
      quiet : bool
          Has no effect yet.

      Examples
      --------
      >>> spread([3, 9, 4])
      6
      """
      return (max(values) - min(values)) / (1 + halved)

  def tidy(words, *, device=None):
      """Strip the spaces around each word.

      >>> tidy([" a", "b "], device="cpu")
      ['a', 'b']
      """
      return [word.strip() for word in words]

  def biggest(values, count):
      """Pick the top values of a list."""
      return sorted(values)[-count:]

  def peaks(values):
      """Pick the top values of a list.

      >>> peaks([1, 5, 2, 7, 3])
      [5, 7]
      """
      return [b for a, b, c in zip(values, values[1:], values[2:]) if a < b > c]

  def batches(values, size, *, fill=None):
      """Cut a list into batches of equal length.

      Parameters
      ----------
      values : list
          What to cut.
      size : int
          The length of a piece.
      fill : object
          What pads the last piece.

      Examples
      --------
      >>> batches([1, 2, 3], 2)
      [[1, 2], [3, None]]
      >>> pieces = batches([4, 8, 15, 16, 23], 3, fill=0)
      >>> pieces[1]
      [16, 23, 0]
      >>> batches(["a", "b", "c", "d"], 3, fill="-")
      [['a', 'b', 'c'], ['d', '-', '-']]
      """
      padded = values + [fill] * (-len(values) % size)
      return [padded[start : start + size] for start in range(0, len(padded), size)]

  def quantile(values, level):
      """Find the quantile of the values at a level from 0 to 1.

      >>> quantile([1.5, 4.0, 9.5], 0.5)
      4.0
      """
      return sorted(values)[round(level * (len(values) - 1))]

  def percentile(values, level):
      """Find the percentile of the values at a level from 0 to 100.

      >>> percentile([1.5, 4.0, 9.5], 50)
      4.0
      """
      return sorted(values)[round(level / 100 * (len(values) - 1))]

  class Oven:
      """A chamber that heats at a steady rate.

      >>> oven = Oven(20, rate=5)
      >>> oven.reading(3)
      35
      """

      def __init__(self, start, rate=1):
          self._start, self._rate = start, rate

      def reading(self, minutes):
          """Tell the temperature after some time.

          >>> oven = Oven(20, rate=5)
          >>> oven.reading(3)
          35
          """
          return self._start + self._rate * minutes

      @property
      def ready(self):
          """The minutes until the chamber reaches 200 degrees.

          >>> Oven(20, 4).ready
          45.0
          """
          return (200 - self._start) / self._rate

  def motto():
      """Give the saying of the workshop.

      >>> motto()
      'keep warm'
      """
      return "keep warm"

  def lucky(limit):
      """Draw a number that no one can foresee.

      >>> lucky(10)
      """
      return random.SystemRandom().random() * limit

  def glaze(text):
      """Coat text in stars."""
      if text[0] not in "abj":
          raise ValueError("No made-up argument gets past this.")
      return f"*{text}*"

  def bare(values):
      return values
