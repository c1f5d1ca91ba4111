import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from apigym.tasks.bundles.docstrings import plain_text, read_docstring, says_deprecated
from apigym.tasks.task import parsing


@pytest.mark.parametrize(
    ("doc", "deprecated"),
    [
        ("Sort.\n\n.. deprecated:: 2.0\n    Use `order` instead.", True),
        ("Deprecated: use order.", True),
        ('Sort.\n\n!!! warning "Deprecated"\n    Use order.', True),
        ("Sort. This function is deprecated.", True),
        ("Sort.\n\n.. deprecated:: 2.0\n    Passing a set is deprecated.", False),
        ("Sort.\n\nParameters\n----------\nkind : str\n    .. deprecated:: 2.0", False),
        ("List the deprecated options.", False),
        ("Sort.\n\n.. deprecated:: 0.11\n   ``by=``, with ``key=``. Call :meth:`order` instead.", False),
        ("Sort.\n\n.. deprecated:: 2.0\n   `kind` will go in 3.0.", False),
        ("Sort.\n\nDeprecated since version 2.0: kind is ignored.", False),
        ("Sort.\n\n.. deprecated:: 2.0\n   `sort` will go in 3.0, so give `kind` to `order`.", True),
        ("Sort. The `kind` of this method is deprecated.", False),
        ("Sort. Giving a `kind` is\ndeprecated, and does nothing.", False),
        ("Sort.\n\nKeyword Args:\n    kind: The algorithm.\n\n    Deprecated since 2.0.", False),
    ],
)
def test_only_a_note_about_the_api_itself_retires_it(doc, deprecated):
    assert says_deprecated(doc, ["kind"]) == deprecated


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Like :func:`~lib.sort`, as in [1]_.", "Like `lib.sort`, as in."),
        ("See [the guide](../guide.md) on ``x``.", "See the guide on `x`."),
        ("One\nline.\n\n.. versionadded:: 2.0\n\nTwo.", "One line.\n\nTwo."),
        ("Call it::\n\n    f(1)\n\nDone.", "Call it.\n\nDone."),
    ],
)
def test_markup_and_code_are_removed(text, plain):
    assert plain_text(text) == plain


def test_a_docstring_s_types_are_not_parsed_while_another_thread_parses():
    with ThreadPoolExecutor(1) as thread:
        with parsing():
            reading = thread.submit(read_docstring, "Sort.\n\nParameters\n----------\nrows : list[int]\n    The data.")
            time.sleep(0.1)
            assert not reading.done()
        assert reading.result().parameters == {"rows": ("list[int]", "The data.")}


def test_a_role_and_a_note_of_the_version_leave_no_debris():
    found = read_docstring('Flip it.\n\n!!! version-added "In 1.2"\n\nReturns:\n    A :class:`~lib.Mask` of the rest.')
    assert (found.prose, found.returns) == ("Flip it.", "A `lib.Mask` of the rest.")


def test_the_heading_of_an_example_goes_with_it():
    assert read_docstring("Take some.\n\nExample:\n\n    >>> take([1], 1)\n    [1]\n").prose == "Take some."
