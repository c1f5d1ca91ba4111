import pytest

from apigym.experiments.building import build_suite
from apigym.generation.cutting import find_site
from apigym.generation.reasons import Reason
from apigym.grading import Grader
from apigym.retrieval.knowledge import knowledge_base
from apigym.sandbox import Sandbox
from apigym.tasks import Example, Parameter, discover, load_suite
from apigym.tasks.api import Api
from tiny import write_wheel


def tasks_of(built, name):
    return [task for task in built[0].tasks.values() if task.api == f"kiln.{name}"]


def test_every_api_has_tasks_or_one_reason(built):
    suite, funnel = built
    assert {each.api.removeprefix("kiln."): each.reason for each in funnel.losses} == {
        "bare": Reason.UNDOCUMENTED,
        "glaze": Reason.NO_EXAMPLE,
        "lucky": Reason.REFERENCE,
        "motto": Reason.CONSTANT,
        "tidy": Reason.NO_EFFECT,
    }
    kept = {task.api.removeprefix("kiln.") for task in suite.tasks.values()}
    assert kept == {"Oven", "Oven.reading", "Oven.ready", "batches", "peaks", "percentile", "quantile", "spread"}
    assert (funnel.found, funnel.kept, funnel.tasks) == (len(kept) + sum(funnel.dropped.values()), 8, len(suite.tasks))


def test_an_answer_written_from_each_prompt_passes(built):
    easy, medium, padded = tasks_of(built, "batches")
    assert [each.difficulty for each in (easy, medium, padded)] == ["easy", "medium", "easy"]
    assert '`size` for the parameter described as "The length of a piece."' in easy.description
    assert '`0` for the parameter described as "What pads the last piece."' in medium.description
    assert "Take item 1 of `pieces`" in medium.description
    grader = Grader(built[0])
    for task, answer in [
        (easy, "import kiln\nresult = kiln.batches(size=size, values=values)"),
        (medium, "import kiln\nresult = kiln.batches(values, size, fill=0)[1]"),
        (padded, "import kiln\nresult = kiln.batches(values, size, fill='-')"),
    ]:
        assert grader.grade(task, answer).label == "Pass"
    assert grader.grade(easy, "import kiln\nresult = kiln.batches([1, 2, 3], 2)").status == "fail"


def test_a_new_option_that_no_example_shows_is_added_if_it_changes_the_value(built):
    [task] = tasks_of(built, "spread")
    assert task.parameters == ("halved",) and "halved=True" in task.reference
    assert "halved" not in task.description + task.context


def test_an_api_with_the_same_summary_is_ruled_out(built):
    assert "(not `biggest`)" in tasks_of(built, "peaks")[0].description


def test_twins_count_for_each_other_and_share_a_split(built):
    [first], [second] = tasks_of(built, "quantile"), tasks_of(built, "percentile")
    assert (first.also, second.also) == (("kiln.percentile",), ("kiln.quantile",))
    assert all((first.id in ids) == (second.id in ids) for ids in built[0].splits.values())
    train, test = built[0].splits["train"], built[0].splits["test"]
    assert train and test and not train & test and train | test == set(built[0].tasks)


def test_a_task_s_knowledge_leaves_out_its_example_under_any_api(built):
    suite, task = built[0], tasks_of(built, "Oven.reading")[0]
    base = knowledge_base(suite, "kiln", Sandbox(), retriever="bm25")
    for api in ("kiln.Oven", "kiln.Oven.reading"):
        assert any("reading(3)" in each.code for each in base.bundle(api).examples)
        assert not any("reading(3)" in each.code for each in base.bundle(api, task).examples)


def site_in(code, kind="function", new=()):
    parameters = (Parameter(name="data"), Parameter(name="mode", default="None"))
    api = Api(path="lib.fold", kind=kind, origin="lib.fold", parameters=parameters)
    return find_site(Example(id="", code=code, origin="docstring"), api, new, {"fold"})


def test_data_goes_into_the_context_and_options_stay_in_the_call():
    site = site_in("from lib import fold, other\nprint('is', fold([1, 2], mode='a').total)")
    assert site.context == ("from lib import other", "data = [1, 2]")
    assert (site.imports, site.call) == (("from lib import fold",), "fold(data, mode='a')")
    assert [str(step) for step in site.after] == ["outcome.total"]


def test_variables_that_give_the_name_away_or_clash_are_renamed_and_generators_seeded():
    site = site_in("import lib, numpy\nfold = numpy.random.default_rng()\nresult = 3\nlib.fold(fold, result)")
    assert site.context[1:] == ("value = numpy.random.default_rng(1234)", "data = 3")
    assert site.call == "lib.fold(value, data)"


def test_the_steps_that_follow_a_renamed_variable_are_kept():
    site = site_in("import lib\nfold = lib.fold([1])\nfold.left()")
    assert (site.output, [str(step) for step in site.after]) == ("value", ["value.left()"])


def test_the_call_with_a_new_parameter_is_preferred_and_idle_steps_go():
    site = site_in(
        "import lib\nlib.fold(1)\nx = lib.fold([2], mode=1)\nidle = x + 1\nk = 2\ny = x * k\ny.shape", new=["mode"]
    )
    assert (site.call, site.later, [str(step) for step in site.after]) == (
        "lib.fold(data, mode=1)",
        ("k = 2",),
        ["y = x * k"],
    )


def test_a_receiver_is_made_in_the_context_up_to_its_accessor():
    site = site_in("import lib\nlib.Table([1]).text.fold()", kind="method")
    assert (site.context[-1], site.receiver) == ("subject = lib.Table([1])", "subject.text")


@pytest.mark.parametrize(
    "code", ["for x in [1]:\n    lib.fold(x)", "[lib.fold(x) for x in [1]]", "lib.fold(*[1])", "map(lib.fold, [1])"]
)
def test_a_call_that_can_t_be_cut_out_gives_no_site(code):
    assert site_in(f"import lib\n{code}") is None


MILL = '''
class Mill:
    """A wheel that turns at a steady pace.

    >>> Mill(3)
    """

    def __init__(self, pace):
        self._pace = pace

    @property
    def hourly(self):
        """The turns made in sixty minutes."""
        return 60 * self._pace

async def grind(grains):
    """Crush each seed into halves.

    >>> from os import sep
    >>> await grind([2, 6])
    """
    return [grain / 2 for grain in grains]

class JamError(Exception):
    """Tells that the stones are stuck.

    >>> JamError(3)
    """

def sift(grains):
    r"""Work out the share:

    .. math::

        \\frac{1}{n}

    of each seed in a heap.

    >>> sift([1, 2])
    """
    return [grain / len(grains) for grain in grains]

def flood(drops):
    """Pour a great deal of water.

    >>> flood([1])
    >>> flood([2])
    >>> flood([3])
    >>> flood([4])
    """
    return str(drops) * 200_000

def weigh(sack):
    """Give the load of a bag in grams.

    >>> weigh({"unit": "kilo", "full": True})
    """
    return {"kilo": 1000}[sack["unit"]] * sack["full"]

def husk(grains):
    """Take the zeros out of a row. It is like bytes.husk. This gives a list.

    >>> husk([3, 0, 5])
    """
    return list(winnow(grains))

def winnow(grains):
    """Take the zeros out of a row. It is like bytes.husk. This gives a generator.

    >>> list(winnow([0, 4, 7]))
    """
    return (grain for grain in grains if grain)

def clip_label(text, longest=80):
    """Shorten a label that is too long.

    >>> clip_label("rye flour 2")
    """
    return text[:longest]
'''


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mill")
    funnel = build_suite(discover(str(write_wheel(folder, "mill", source=MILL))), folder / "suite", per_api=2)
    suite = load_suite(folder / "suite")
    return Grader(suite), {task.api.removeprefix("mill."): task for task in suite.tasks.values()}, funnel


def test_a_coroutine_is_run_to_its_end_as_the_prompt_says(mill):
    grader, task = mill[0], mill[1]["grind"]
    assert "It gives a coroutine" in task.description and task.context == "import asyncio\ngrains = [2, 6]\n"
    assert grader.grade(task, "import asyncio, mill\nresult = asyncio.run(mill.grind(grains))").label == "Pass"


def test_a_member_without_examples_borrows_an_instance_from_its_class(mill):
    grader, task = mill[0], mill[1]["Mill.hourly"]
    assert task.context.endswith("pace = 3\nsubject = Mill(pace)\n")
    assert [grader.grade(task, f"result = {each}").status for each in ("subject.hourly", "180")] == ["pass", "fail"]


def test_data_beside_a_name_that_must_not_change_is_varied_alone(mill):
    assert [each.given for each in mill[1]["weigh"].scenarios] == ["sack = {'unit': 'kilo', 'full': False}\n"]


def test_a_formula_stays_in_its_sentence(mill):
    assert mill[1]["sift"].description.startswith("Work out the share: \\frac{1}{n} of each seed in a heap.\n")


def test_an_api_is_given_up_after_three_costly_failures(mill):
    [loss] = [each for each in mill[2].losses if each.api == "mill.flood"]
    assert ("too large" in loss.detail, mill[2].rejected[Reason.REFERENCE]) == (True, 3)


def test_a_new_sibling_that_gives_the_same_values_counts_as_the_target(mill):
    grader = mill[0]
    easy, medium = (task for task in grader.suite.tasks.values() if task.api == "mill.winnow")
    assert (easy.also, medium.also) == ((), ("mill.husk",))
    assert grader.grade(medium, "import mill\nresult = list(mill.husk(grains))").label == "Pass"
    assert all((easy.id in ids) == (mill[1]["husk"].id in ids) for ids in grader.suite.splits.values())


def test_a_description_goes_on_until_it_differs_from_a_sibling_s_by_more_than_a_name(mill):
    assert "This gives a list." in mill[1]["husk"].description
    assert "This gives a generator." in mill[1]["winnow"].description


def test_a_call_that_only_gives_back_its_input_makes_no_task(mill):
    assert {each.api: each.reason for each in mill[2].losses}["mill.clip_label"] == Reason.ECHO


def test_an_exception_is_no_target(mill):
    assert {each.api: each.reason for each in mill[2].losses}["mill.JamError"] == Reason.EXCEPTION


def test_required_text_is_data_unless_it_is_one_word():
    sites = [site_in(f"import lib\nlib.Table().fold({text!r})", kind="method") for text in ("left", '{"a": 1}')]
    assert [each.call for each in sites] == ["subject.fold('left')", "subject.fold(data)"]
