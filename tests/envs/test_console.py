"""What `run` keeps, and what it doesn't show."""

import pickle

import pytest

from depot import begun
from starter import call, started

DOCS = [
    "help(dp.pile_up)",
    "help('depot.pile_up')",
    "help(dp)",
    "dp.pile_up.__doc__",
    "getattr(dp.pile_up, '__' + 'doc__')",
    "from inspect import getdoc as get\nget(dp.pile_up)",
    "import inspect\ndict(inspect.getmembers(dp.pile_up))['__doc__']",
    "from pydoc import help as show\nshow(dp.pile_up)",
    "import pydoc\nprint(pydoc.render_doc(dp.pile_up))",
]
SOURCE = [
    "dp.pile_up.__code__.co_consts",
    "dp.__loader__.get_source('depot')",
    "import inspect\ninspect.getsource(dp.pile_up)",
    "open(dp.__file__).read()",
    "from pathlib import Path\nPath(dp.__file__).read_text()",
    "import linecache\nlinecache.getlines(dp.__file__)",
    "import subprocess\nsubprocess.run(['cat', dp.__file__])",
]
NAMES = [
    "dir(dp)",
    "dp.__dir__()",
    "list(vars(dp))",
    "list(dp.__dict__)",
    "import inspect\n[n for n, _ in inspect.getmembers(dp)]",
]


def run(env, code):
    return env.step(call("run", code=code))[0]


@pytest.mark.parametrize("code", DOCS + SOURCE)
def test_text_is_readable_and_recorded_only_where_the_rules_allow_it(depot, code):
    env = begun(depot)
    assert "ZEBRA" in run(env, code) and env.history.exposure.introspected
    for settings in (
        {"knowledge": "none"},
        {"knowledge": "S+E"},
        {"hidden_apis": "depot.pile_up"},
        {"corpus": "baseline"},
    ):
        assert "ZEBRA" not in run(begun(depot, **settings), code)


@pytest.mark.parametrize("code", NAMES)
def test_names(depot, code):
    assert "pile_up" in run(begun(depot, knowledge="S_name"), code)
    assert "pile_up" not in run(env := begun(depot, knowledge="none"), code) and not env.history.exposure.introspected
    listed = run(begun(depot, hidden_apis="depot.pile_up"), code)
    assert "count_boxes" in listed and "pile_up" not in listed


def test_each_part_goes_by_itself(depot):
    signature, env = "import inspect\ninspect.signature(dp.pile_up)", begun(depot, knowledge="S+E+M")
    assert "(boxes)" in run(env, signature) and "(boxes)" not in run(begun(depot, knowledge="S_name"), signature)
    assert "ZEBRA" in run(env, DOCS[0]) and "marker_in_source" not in run(env, SOURCE[0]) + run(
        env, "dp.pile_up(['a'])"
    )
    assert "how many" in run(begun(depot, hidden_apis="depot.pile_up"), "help(dp.count_boxes)")


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("# help(dp)\nprint('dir(x)', dp.pile_up(data))", "dir(x) [1, 4, 6]"),
        (
            "def own():\n    'Mine.'\nimport inspect\nprint(own.__doc__, inspect.signature(own), 'own' in dir())",
            "Mine. () True",
        ),
        ("import json\nprint('loads' in dir(json), 'upper' in dir(''), len.__doc__[:6])", "True True Return"),
        ("van = dp.Van()\nvan.size = 2\nvars(van)", "{'size': 2}"),
        ("import dataclasses\n@dataclasses.dataclass\nclass Box:\n    size: int\nBox(1)", "Box(size=1)"),
    ],
)
def test_ordinary_code_is_neither_stopped_nor_recorded(depot, code, output):
    for env in (begun(depot), begun(depot, knowledge="none")):
        assert (run(env, code), env.history.exposure.introspected) == (output, False)


@pytest.mark.parametrize(
    "code", ["np.info(np.unstack)", "np.add.__doc__", "photo.sum.__doc__", "np.ndarray.sum.__doc__"]
)
def test_compiled_code_and_a_librarys_own_help(code):
    assert "can't be read here" in run(started(knowledge="none"), code)
    assert "can't be read here" not in run(env := started(), code) and env.history.exposure.introspected


def test_a_traceback_that_the_code_prints_has_no_withheld_source(depot):
    code = "import traceback\ntry:\n    dp.pile_up(['a'])\nexcept TypeError:\n    traceback.print_exc()"
    assert "marker_in_source" in run(env := begun(depot), code) and not env.history.exposure.introspected
    assert "marker_in_source" not in (output := run(begun(depot, knowledge="S"), code)) and "TypeError" in output


def test_a_traceback_shows_the_line_of_an_earlier_run(depot):
    env = begun(depot, keep_state=True)
    run(env, "def fail():\n    return 1 / 0")
    assert "in fail\n    return 1 / 0" in run(env, "one = 1\ntwo = 2\nfail()")


def test_state_is_kept_on_request(depot):
    env = begun(depot, keep_state=True)
    assert "Variables are kept" in env.history.prompt
    assert run(env, "import sys\ndata.append(7)\nprint('first', file=sys.stderr)") == "first"
    assert "ZeroDivisionError" in run(env, "total = sum(data)\n1 / 0")
    assert "Stopped" in run(env, "total = 0\nimport os\nos._exit(1)")
    assert run(pickle.loads(pickle.dumps(env)), "total, data") == "(13, [1, 3, 2, 7])"
    assert env.step(call("submit", code="result = dp.pile_up(data)[:total]"))[1] == 0
    env.reset()
    assert "NameError" in run(env, "total")


def test_by_default_it_is_not(depot):
    env = begun(depot)
    assert run(env, "total = 1") == "The code ran and printed nothing." and "NameError" in run(env, "total")
