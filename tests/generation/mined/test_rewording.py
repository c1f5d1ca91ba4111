import pytest

from apigym.generation.mined.rewording import without


@pytest.mark.parametrize(
    ("name", "kind", "text", "reworded"),
    [
        ("batches", "function", "Cut a list into batches.", "Cut a list into pieces."),
        ("mean", "function", "Give a mean of each row.", "Give an average of each row."),
        ("acquire", "method", "Acquire the lock.", "Acquires the lock."),
        ("rotate3", "function", "Like `lib.rotate3(x)`, but slow.", "Like this function, but slow."),
        ("squeeze", "function", "A way to squeeze an array.", "A way for squeezing an array."),
        ("option", "function", "Attaches an option to a command.", "Attaches options to a command."),
        ("edges", "property", "Lists the edges of a graph.", "Lists each edge of a graph."),
        ("gumbel", "method", "Draw from a Gumbel distribution.", "Draw from a certain kind of distribution."),
        ("Oven", "class", "An oven that heats.", "An object that heats."),
        ("TimeSpan", "class", "A TimeSpan has two ends.", "This class has two ends."),
        ("upper", "method", "As in `col(1).upper()`.", "As in `col(1).f()`."),
        ("date", "method", "Give the `Date` of it.", "Give the dates of it."),
        ("lead", "function", "The `lead` window function: a later row.", "This window function: a later row."),
        ("lead", "function", "Use `lead` where function calls cost.", "Use this function where function calls cost."),
        ("col", "function", 'So `col("t", "i")` is a field.', 'So `f("t", "i")` is a field.'),
        ("TimeSpan", "class", "Create a TimeSpan instance.", "Create an instance of this class."),
        ("avg", "method", "Their average. SQL: `avg`. Nulls are left out.", "Their average. Nulls are left out."),
        ("avg", "method", "Their middle. The same as `avg`.", "Their middle."),
        ("pad", "function", "Adds padding.", "Adds padding."),
    ],
)
def test_a_sentence_stays_whole_without_the_name(name, kind, text, reworded):
    assert without(text, {name}, kind) == reworded


def test_one_hidden_name_never_stands_for_another():
    assert without("Find the mean.", {"mean", "average"}, "function") == "Find the means."


def test_no_form_of_the_word_is_left_if_that_is_asked():
    reworded = without("Stretch a thread by a scale.", {"stretch", "scale"}, "function", inflect=False)
    assert reworded == "Work on a thread by a certain kind of value."
