"""Mined tasks have real steps that all matter, and an API with no example gets calls that are made up."""

import pytest

from apigym.experiments.building import build_suite
from apigym.generation.reasons import Reason
from apigym.grading import Grader, check_mutants
from apigym.tasks import discover, load_suite
from tiny import write_wheel

DAIRY = '''
def skim(layers, depth=1, *, label=""):
    """Take the top off a column of liquid.

    >>> poured = [4, 9, 1, 7, 3]
    >>> settled = sorted(poured)
    >>> rest = skim(settled, depth=2, label="monday")
    >>> sum(rest)
    """
    return layers[:-depth]

def churn(cream):
    """Double each amount in turn.

    >>> tuple(churn([1, 2, 5]))
    (2, 4, 10)
    >>> churn([3, 8])
    (6, 16)
    >>> churn("whey")
    """
    return tuple(2 * each for each in cream)

def blend(one, other):
    """Pour two amounts together.

    >>> blend(2.5, 4.0)
    """
    return one + other

def ration(amounts, most=None):
    """Halve the amounts that are under a limit.

    >>> ration([2, 8, 5000], most=100)
    """
    return [each / 2 if most and each < most and each < 50 else each for each in amounts]

def is_aged(cheese):
    """Tell whether it was kept for a year or more.

    >>> is_aged("gouda")
    True
    >>> is_aged("feta")
    False
    """
    return cheese[0] == "g"

class Cellar:
    """A cool room that is opened for a while."""

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        pass

    async def ripen(self, weeks):
        """Count the days that it takes.

        ```python
        async with Cellar() as cellar:
            print(await cellar.ripen(3))
        ```
        """
        return weeks * 7

def curdle(cream):
    """Give the remainder of each amount after threes."""
    return [each % 3 for each in cream]

class Vat:
    """A tank that holds some litres."""

    def __init__(self, litres: float):
        self.litres = litres

    def share(self, parts: list[int]):
        """Divide the content in the given proportions."""
        return [self.litres * each / sum(parts) for each in parts]

def decant(source: Vat, *, spilt: int | None):
    """Tell what arrives when a tank is poured out."""
    return source.litres - spilt

def gauge(vat):
    """Tell a tank's content in gallons."""
    return vat.litres / 4.5

class Wheel:
    """A round of cheese."""

    def __init__(self):
        raise TypeError("Only pressing makes one.")

    def wedges(self, *sizes):
        """Cut it into eight equal pieces."""
        return [self._kilos / 8] * 8

def press(kilos: float) -> "Wheel | None":
    """Squeeze curds into a round."""
    wheel = object.__new__(Wheel)
    wheel._kilos = kilos
    return wheel

def stamp(text: "BatchLabel"):
    """The `stamp` function."""
    return text.upper()

def brand(mark: "BatchLabel"):
    """Write it in capitals with a star."""
    return mark.upper() + "*"
'''
PACK = '''
def pack(cartons, max_count=None):
    """Line the goods up.

    The *max_count* argument caps how many are taken.

    >>> pack([5, 1, 4, 2, 8])
    """
    return sorted(cartons)[:max_count]
'''


@pytest.fixture(scope="module")
def dairy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dairy")
    funnel = build_suite(discover(str(write_wheel(folder, "dairy", source=DAIRY))), folder / "suite")
    return Grader(load_suite(folder / "suite")), funnel


def tasks_of(dairy, name):
    return [task for task in dairy[0].suite.tasks.values() if task.api == f"dairy.{name}"]


def test_a_hard_task_is_its_example_s_sequence_of_calls(dairy):
    [task] = [each for each in tasks_of(dairy, "skim") if each.difficulty == "hard"]
    assert task.context == "poured = [4, 9, 1, 7, 3]\n"
    assert "1. Evaluate `sorted(poured)`, and call that `settled`.\n2. Take the top off" in task.description
    answers = [f"import dairy\nresult = sum(dairy.skim({each}, 2))" for each in ("sorted(poured)", "poured")]
    assert [dairy[0].grade(task, each).status for each in answers] == ["pass", "fail"]


def test_an_option_or_a_step_that_changes_no_value_is_not_asked_for(dairy):
    assert not any("monday" in task.description + task.reference for task in tasks_of(dairy, "skim"))
    assert [task.difficulty for task in tasks_of(dairy, "churn")] == ["easy", "easy"]
    assert dairy[1].rejected[Reason.IDLE]


def test_other_data_makes_another_task_only_if_it_is_of_another_type(dairy):
    assert [task.context for task in tasks_of(dairy, "churn")] == ["cream = [1, 2, 5]\n", "cream = 'whey'\n"]


def test_no_mutant_survives(dairy):
    assert all(check_mutants(dairy[0], task).clean for task in dairy[0].suite.tasks.values())


def test_a_number_that_no_scenario_pins_down_becomes_an_input(dairy):
    task = tasks_of(dairy, "ration")[0]
    assert "chosen_most = 100" in task.context and "most=chosen_most" in task.reference


def test_exchanging_the_arguments_of_a_symmetric_function_is_no_mistake(dairy):
    [task] = tasks_of(dairy, "blend")
    assert [each.mutant for each in task.equivalent_mutants] == ["blend(one, other) -> blend(other, one)"]


def test_a_new_option_with_no_type_gets_a_value_from_its_name_and_is_told_from_the_prose(tmp_path):
    old = write_wheel(tmp_path, "dairy", "1.0", 'def pack(cartons):\n    """Line the goods up."""')
    new = write_wheel(tmp_path, "dairy", "2.0", PACK)
    build_suite(discover(str(new), old=str(old)), tmp_path / "suite", per_api=1)
    [task] = load_suite(tmp_path / "suite").tasks.values()
    assert 'for the parameter described as "It caps how many are taken."' in task.description
    assert (task.parameters, task.guessable) == (("max_count",), False)


@pytest.mark.parametrize(
    ("name", "data", "answer"),
    [
        ("curdle", "cream = [1, 2, 5]", "dairy.curdle(cream)"),
        ("Vat.share", "subject = Vat(2.5)", "subject.share(parts)"),
        ("decant", "source = Vat(0.75)", "dairy.decant(source, spilt=spilt)"),
        ("gauge", "vat = Vat(0.75)", "dairy.gauge(vat)"),
        ("Wheel.wedges", "subject = press(2.5)", "subject.wedges()"),
        ("brand", "mark = 'Order 42 ships on Monday'", "dairy.brand(mark)"),
    ],
    ids=[
        "a sibling's data",
        "a receiver from its signature",
        "an argument of the library's own type",
        "an argument that is named after a class",
        "a receiver from the function that returns one",
        "an argument whose type's name tells what it is",
    ],
)
def test_an_api_that_nothing_calls_gets_a_task(dairy, name, data, answer):
    task = tasks_of(dairy, name)[0]
    assert data in task.context
    assert dairy[0].grade(task, f"import dairy\nresult = {answer}").label == "Pass"


def test_a_docstring_that_only_names_its_api_gives_no_task(dairy):
    assert [each.reason for each in dairy[1].losses if each.api == "dairy.stamp"] == [Reason.NO_GOAL]


def test_a_check_gets_its_scenarios_from_the_other_examples(dairy):
    task = tasks_of(dairy, "is_aged")[0]
    answers = ("dairy.is_aged(cheese)", "dairy.is_aged('gouda')")
    assert [dairy[0].grade(task, f"import dairy\nresult = {each}").status for each in answers] == ["pass", "fail"]


def test_a_block_that_awaits_at_the_top_of_an_example_is_run_in_a_coroutine(dairy):
    [task] = tasks_of(dairy, "Cellar.ripen")
    assert "async with Cellar() as cellar:" in task.description
    assert dairy[0].grade(task, task.reference).status == "pass"
