"""A program sees an invented release wherever it looks, and the library goes on working."""

from dataclasses import replace

import pytest

from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.invented import InventedRelease
from apigym.tasks import load_suite
from apigym.tasks.invented.changes import ApiChange, Changes
from orchard import SOURCE
from tiny import write_wheel


def rename(kind, path, name, module=None):
    new = f"{module or path.rpartition('.')[0]}.{name}"
    return ApiChange(change="rename", kind=kind, paths=[path], new_paths=[new], name=name, module=module)


def reshape(kind, path, *pairs, reverses=None):
    """Each pair is a real parameter, and how the invented one differs."""
    real = [{"kind": "positional or keyword", **each} for each, _ in pairs]
    invented = [{**each, **pair[1]} for each, pair in zip(real, pairs, strict=True)]
    fields = {"real_parameters": real, "parameters": invented, "reverses": reverses}
    return ApiChange(change="parameters", kind=kind, paths=[path], new_paths=[path], **fields)


def keyword(real, name, **fields):
    return {"real": real, "name": name, "kind": "keyword-only", **fields}


ORCHARD = [
    rename("function", "orchard.weigh_all", "tally_frame"),
    rename("method", "orchard.Basket.heaviest", "probe_span"),
    rename("property", "orchard.Basket.load_factor", "phase_trail"),
    rename("method", "orchard.Basket.of_pairs", "gather_slate"),
    rename("class", "orchard.Crate", "LedgerPanel"),
    reshape(
        "class",
        "orchard.Basket",
        ({"name": "weights"}, {}),
        ({"name": "spare", "default": "None"}, keyword("spare", "relay")),
    ),
    reshape(
        "function",
        "orchard.grade_fruit",
        ({"name": "sizes"}, {}),
        (
            {"name": "scale", "default": "'coarse'"},
            keyword("scale", "basis", options={"coarse": "wide", "fine": "slim"}, default="'wide'"),
        ),
    ),
    reshape(
        "function",
        "orchard.share_out",
        ({"name": "fruit"}, {}),
        ({"name": "people", "default": "2"}, {"default": "4", "real_default": "2"}),
        ({"name": "evenly", "kind": "keyword-only", "default": "True"}, {"inverted": True, "default": "False"}),
    ),
    reshape("function", "orchard.extremes", reverses="tuple"),
]
NUMPY = [
    rename("function", "numpy.add", "merge_axes"),
    rename("function", "numpy.unique", "fold_index", "numpy.linalg"),
    rename("function", "numpy.fft.fftshift", "turn_band"),
    rename("method", "numpy.ndarray.sum", "fuse_items"),
    rename("class", "numpy.broadcast", "SpreadView"),
    reshape("method", "numpy.ndarray.repeat", ({"name": "repeats"}, keyword("repeats", "copies"))),
    reshape("class", "numpy.dtype", ({"name": "dtype"}, keyword("dtype", "layout"))),
]


def runner(spec, library, changes):
    release = InventedRelease.of(Changes(format=1, library=library, changes=changes).dump())

    def run(code):
        job = {"job": "console", "context": f"import inspect, pickle, {library}", "code": code}
        return Sandbox().run(replace(spec, invented=release), job, [library]).output.strip()

    return run


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    wheel = write_wheel(tmp_path_factory.mktemp("orchard"), "orchard", source=SOURCE)
    return runner(EnvironmentSpec((str(wheel),)), "orchard", ORCHARD)


@pytest.fixture(scope="module")
def numpy():
    return runner(load_suite("starter").spec("numpy"), "numpy", NUMPY)


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("orchard.tally_frame([1, 2])", "3"),
        ("orchard.weigh_all", "AttributeError: module 'orchard' has no attribute 'weigh_all'"),
        ("hasattr(orchard, 'weigh' + '_all'), 'weigh_all' in vars(orchard)", "(False, False)"),
        ("try:\n    from orchard import weigh_all\nexcept ImportError:\n    print('gone')", "gone"),
        ("from orchard import *\n['weigh_all' in dir(), 'tally_frame' in dir()]", "[False, True]"),
        ("[name in dir(orchard) for name in ('weigh_all', 'tally_frame', 'Crate')]", "[False, True, False]"),
        ("pickle.loads(pickle.dumps(orchard.tally_frame))([5])", "5"),
        ("orchard.tally_frame([1], -1)", "ValueError: tally_frame needs a tare of 0 or more"),
        ("orchard.describe_harvest([1.5, 2.0])", "'4 in 2.0'"),
        ("orchard.LedgerPanel([1, 3]).probe_span(1), orchard.Basket([1]).phase_trail", "(1, 0.1)"),
        ("orchard.Basket([1]).heaviest", "AttributeError: 'Basket' object has no attribute 'heaviest'"),
        (
            "[name for name in dir(orchard.Basket([])) if name[0] != '_']",
            "['gather_slate', 'phase_trail', 'probe_span', 'weights']",
        ),
        ("type(orchard.LedgerPanel.gather_slate([(1, 2)])).__name__", "'LedgerPanel'"),
        (
            "orchard.Basket([1], relay=2).weights, str(inspect.signature(orchard.Basket))",
            "([1, 2], '(weights, *, relay=None)')",
        ),
        ("orchard.Basket([1], spare=2)", "TypeError: Basket() got an unexpected keyword argument 'spare'"),
        (
            "class Own(orchard.Basket):\n    def __init__(self):\n        super().__init__([], relay=7)\nOwn().weights",
            "[7]",
        ),
        ("orchard.LedgerPanel([1], spare=2).weights", "[1, 2]"),
        ("orchard.grade_fruit([24]), orchard.grade_fruit([24], basis='slim')", "([2], [12])"),
        ("orchard.grade_fruit([24], 'slim')", "TypeError: grade_fruit(): too many positional arguments"),
        ("orchard.grade_fruit([24], basis='fine')", "'fine' is not a valid basis. Choose from 'wide', 'slim'."),
        ("print(inspect.signature(orchard.grade_fruit))", "(sizes, *, basis='wide')"),
        ("list(map(orchard.share_out, ['123456'])), orchard.share_out('123456', evenly=True)", "([1], 1.5)"),
        ("orchard.extremes([1, 2, 3])", "(3, 1)"),
    ],
)
def test_python_code(orchard, code, ending):
    assert orchard(code).endswith(ending)


def test_a_cached_property_keeps_its_real_name_hidden_once_the_library_has_read_it(tmp_path):
    source = """
import functools

class Tree:
    @functools.cached_property
    def rings(self):
        return []

    def grow(self):
        self.rings.append(1)
"""
    spec = EnvironmentSpec((str(write_wheel(tmp_path, "wood", source=source)),))
    run = runner(spec, "wood", [rename("property", "wood.Tree.rings", "bands")])
    assert run("tree = wood.Tree()\ntree.grow()\ntree.grow()\ntree.bands, hasattr(tree, 'rings')") == "([1, 1], False)"


def test_a_traceback_shows_neither_the_guest_nor_the_real_function(orchard):
    shown = orchard("orchard.tally_frame([1], -1)")
    assert shown.count("File ") == 1 and "weigh_all" not in shown


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        (
            "numpy.merge_axes, int(numpy.merge_axes.reduce([1, 2])), isinstance(numpy.merge_axes, numpy.ufunc)",
            "(<ufunc 'merge_axes'>, 3, True)",
        ),
        (
            "numpy.linalg.fold_index([2, 1, 2]).tolist(), hasattr(numpy, 'unique'), hasattr(numpy, 'fold_index')",
            "([1, 2], False, False)",
        ),
        ("numpy.fft.turn_band([1, 2]).tolist(), hasattr(numpy.fft, 'fftshift')", "([2, 1], False)"),
        ("int(numpy.arange(4).fuse_items()), hasattr(numpy.arange(4), 'sum')", "(6, False)"),
        ("int(numpy.sum(numpy.arange(4) + 1)), numpy.union1d([1], [2, 1]).tolist()", "(10, [1, 2])"),
        ("int(numpy.ma.array([1, 2], mask=[0, 1]).fuse_items())", "1"),
        ("numpy.SpreadView([1], [2, 3]).shape, hasattr(numpy, 'broadcast')", "((2,), False)"),
        ("numpy.arange(2).repeat(copies=2).tolist(), numpy.repeat(1, 2).tolist()", "([0, 0, 1, 1], [1, 1])"),
        ("isinstance(numpy.dtype(layout='f4'), numpy.dtype), numpy.zeros(1, 'f4').dtype.name", "(True, 'float32')"),
        ("numpy.dtype('f4')", "TypeError: dtype(): too many positional arguments"),
    ],
)
def test_compiled_code(numpy, code, ending):
    assert numpy(code).endswith(ending)


def test_the_next_job_on_the_same_server_sees_the_real_release(numpy):
    assert numpy("hasattr(numpy, 'add')") == "False"
    job = {"job": "console", "context": "import numpy", "code": "hasattr(numpy, 'add'), hasattr(numpy, 'merge_axes')"}
    assert Sandbox().run(load_suite("starter").spec("numpy"), job, ["numpy"]).output.strip() == "(True, False)"


def test_a_submodule_that_does_not_know_its_own_path(tmp_path):
    """Compiled packages make such modules."""
    source = "import types\nparts = types.ModuleType('parts')\nparts.count = len\n"
    spec = EnvironmentSpec((str(write_wheel(tmp_path, "engine", source=source)),))
    run = runner(spec, "engine", [rename("function", "engine.parts.count", "tally_span")])
    assert run("engine.parts.tally_span('ab'), hasattr(engine.parts, 'count')") == "(2, False)"
