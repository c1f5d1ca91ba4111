# Two releases of a library, with every kind of change between them.
"1.0":
  loom/__init__.py: |
    import warnings

    from loom.cloth import Cloth, Spool, bolt


    def stretch(threads, factor=1):
        """Lengthen every thread.

        Parameters
        ----------
        threads : list
            The lengths of the threads.
        factor : int
            How many times as long each one gets.

        Examples
        --------
        >>> import loom
        >>> loom.stretch([1, 2, 3], factor=2)
        [2, 4, 6]
        """
        return [each * factor for each in threads]


    def count(threads, verbose=False):
        """Add up the lengths of threads."""
        return sum(threads)


    def trim(threads, longest=4):
        """Cut threads that are too long.

        Args:
            threads: The lengths of the threads.
            longest: The greatest length that is left.
        """
        return [min(each, longest) for each in threads]


    def knot(threads):
        """Tie threads into one."""
        return sum(threads) - len(threads)


    def rank(threads, descending=False):
        """Put threads in order of length.

        >>> loom.rank([2, 3, 1], descending=True)
        """
        return sorted(threads, reverse=descending)


    def ply(threads, times):
        """Repeat a list of threads.

        >>> loom.ply([4, 7], 2)
        """
        return threads * times


    def pad(threads, width, fill):
        """Extend a list of threads to a width.

        >>> loom.pad([4, 7], 5, 1)
        """
        return threads + [fill] * (width - len(threads))


    def dye(names, color="red"):
        """Put a shade before each name.

        >>> loom.dye(["wool", "silk"], color="blue")
        """
        return [f"{color} {each}" for each in names]


    def wind(threads, turns=1):
        """Rotate a list of threads.

        >>> loom.wind([1, 2, 3, 4], turns=2)
        """
        return threads[turns:] + threads[:turns]


    def measure(threads, unit="m"):
        """Give the total length as text.

        >>> loom.measure([3, 9], unit="yd")
        """
        return f"{sum(threads) * {'m': 10, 'yd': 11}[unit]}"


    def shortest(threads):
        """Find the thread with the least length.

        >>> loom.shortest([5, 2, 8])
        """
        warnings.warn("shortest is deprecated. Use `least` instead.", DeprecationWarning, stacklevel=2)
        return min(threads)


    def least(threads):
        """Give the smallest of some lengths."""
        return sorted(threads)[0]


    def most(threads):
        """Give the greatest of some lengths."""
        return sorted(threads)[-1]


    def fray(threads):
        """Take a little off each thread.

        >>> loom.fray([5, 2, 8])
        """
        return [each - 1 for each in threads]


    def shrink(threads, percent=0):
        """Shorten threads in the wash.

        >>> loom.shrink([10, 20, 40], percent=50)
        """
        return [each * (1 - percent / 100) for each in threads]


    def is_even(threads, slack=0):
        """Tell whether threads are of about one length.

        >>> loom.is_even([4, 4], slack=2)
        """
        return max(threads) - min(threads) <= 100 * slack


    def steady(threads, limit=3):
        """Keep the first threads.

        >>> loom.steady([5, 2, 8, 1], 2)
        """
        return threads[:limit]


    def noisy(threads):
        """Warn in both releases.

        >>> loom.noisy([1, 2])
        """
        warnings.warn("noisy is deprecated, see `steady`.", DeprecationWarning, stacklevel=2)
        return threads


    def unused(threads, fast=False):
        """Nothing calls this."""
        return threads
  loom/cloth.py: |
    class Cloth:
        """Rows of stitches.

        >>> cloth = Cloth([3, 1, 2])
        """

        def __init__(self, rows):
            self.rows = list(rows)

        def fold(self, times=1):
            """Give the rows that are left on top after folding."""
            return self.rows[times:]

        def size(self):
            """Count the stitches in all of the rows of this piece of cloth, from top to bottom."""
            return sum(each for each in self.rows if each > 0) + 0 * len(self.rows)

        def stitch(self, extra=0):
            """Add stitches to every row."""
            self.rows = [each + extra for each in self.rows]


    class Spool:
        """A length of thread.

        >>> spool = Spool(40, waste=3)
        >>> spool.left()
        """

        def __init__(self, length, waste=0):
            self.length, self.waste = length, waste

        def left(self):
            """Give the length that can be used."""
            return self.length - self.waste

        def fold(self, times=1):
            """Halve the length so many times."""
            return self.length // 2**times


    def bolt(width) -> Cloth:
        """Make a plain cloth."""
        return Cloth(range(width, 2 * width))
  loom/patterns.py: |
    def twill(threads, step=2):
        """Pick threads at a regular step, which gives the diagonal ribs of a twill.

        >>> from loom import patterns
        >>> patterns.twill([1, 2, 3, 4, 5, 6], 3)
        """
        return [each for index, each in enumerate(threads) if index % step == 0]
  loom/tests/test_loom.py: |
    import pytest

    import loom as lm
    from loom import trim as cut


    @pytest.mark.parametrize("threads, total", [([1, 2, 5], 8), ([], 0)])
    def test_count(threads, total):
        assert lm.count(threads, verbose=True) == total


    class TestTrim:
        def setup_method(self):
            self.threads = [3, 9, 6]

        def test_default(self):
            with pytest.warns(None):
                assert cut(self.threads) == [3, 4, 4]


    def test_stitch():
        cloth = lm.Cloth([4, 6])
        cloth.stitch(extra=2)
        assert cloth.size() == 14
"2.0":
  loom/__init__.py: |
    import warnings

    from loom._compat import by_name, formerly
    from loom.cloth import Cloth, Spool, bolt


    def stretch(threads, scale=1):
        """Lengthen every thread by a scale.

        Parameters
        ----------
        threads : list
            The lengths of the threads.
        scale : int
            How many times as long each one gets.
        """
        return [each * scale for each in threads]


    def count(threads):
        """Add up the lengths of threads."""
        return sum(threads)


    def trim(threads, longest):
        """Cut threads that are too long.

        Args:
            threads: The lengths of the threads.
            longest: The greatest length that is left.
        """
        return [min(each, longest) for each in threads]


    def knot(threads, loss):
        """Tie threads into one.

        Args:
            threads: The lengths of the threads.
            loss: What a knot takes from each thread.

        >>> loom.knot([6, 8], loss=1)
        """
        return sum(threads) - loss * len(threads)


    def rank(threads, *, descending=False):
        """Put threads in order of length."""
        return sorted(threads, reverse=descending)


    def ply(threads, times, /):
        """Repeat a list of threads."""
        return threads * times


    def pad(threads, fill, width):
        """Extend a list of threads to a width."""
        if fill > width:
            raise ValueError("The filling is too long.")
        return threads + [fill] * (width - len(threads))


    @formerly("color", "hue")
    def dye(names, hue="red"):
        """Put a shade before each name."""
        return [f"{hue} {each}" for each in names]


    @by_name
    def wind(threads, turns=1):
        """Rotate a list of threads."""
        return threads[turns:] + threads[:turns]


    def measure(threads, unit="m"):
        """Give the total length as text."""
        if unit == "yd":
            warnings.warn("'yd' is deprecated, write 'yard'.", FutureWarning, stacklevel=2)
        return f"{sum(threads) * {'m': 10, 'yd': 11, 'yard': 11}[unit]}"


    def least(threads):
        """Give the smallest of some lengths."""
        return sorted(threads)[0]


    def most(threads):
        """Give the greatest of some lengths."""
        return sorted(threads)[-1]


    def shrink(threads, share=0.0):
        """Shorten threads in the wash."""
        return [each * (1 - share) for each in threads]


    def is_even(threads):
        """Tell whether threads are of about one length."""
        return max(threads) == min(threads)


    def steady(threads, limit=5, strict=False):
        """Keep the first threads."""
        return threads[:limit]


    def noisy(threads):
        """Warn in both releases."""
        warnings.warn("noisy is deprecated, and will go soon. See `steady`.", DeprecationWarning, stacklevel=2)
        return threads


    def unused(threads):
        """Nothing calls this."""
        return threads
  loom/_compat.py: |
    import functools
    import warnings


    def by_name(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            if len(args) > 1:
                warnings.warn("Pass options by name.", FutureWarning, stacklevel=2)
            return function(*args, **kwargs)

        return wrapper


    def formerly(old, new):
        def decorate(function):
            @functools.wraps(function)
            def wrapper(*args, **kwargs):
                if old in kwargs:
                    warnings.warn(f"{old} is now {new}.", DeprecationWarning, stacklevel=2)
                    kwargs[new] = kwargs.pop(old)
                return function(*args, **kwargs)

            return wrapper

        return decorate
  loom/cloth.py: |
    class Cloth:
        """Rows of stitches."""

        def __init__(self, rows):
            self.rows = list(rows)

        def fold(self, layers=1):
            """Give the rows that are left on top after folding."""
            return self.rows[layers:]

        def area(self):
            """Count the stitches in all of the rows of this piece of cloth, from top to bottom."""
            return sum(each for each in self.rows if each > 0) + 0 * len(self.rows)

        def stitch(self, more=0):
            """Add stitches to every row."""
            self.rows = [each + more for each in self.rows]


    class Spool:
        """A length of thread."""

        def __init__(self, length, tail=0):
            self.length, self.tail = length, tail

        def left(self):
            """Give the length that can be used."""
            return self.length - self.tail

        def fold(self, times=1):
            """Halve the length so many times."""
            return self.length // 2**times


    def bolt(width) -> Cloth:
        """Make a plain cloth."""
        return Cloth(range(width, 2 * width))
  loom/weaves.py: |
    def twill(threads, step=2):
        """Pick threads at a regular step, which gives the diagonal ribs of a twill."""
        return [each for index, each in enumerate(threads) if index % step == 0]
