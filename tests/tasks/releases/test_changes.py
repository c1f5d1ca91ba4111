from dataclasses import replace

import pytest

from apigym import Fault
from apigym.sandbox import EnvironmentSpec
from apigym.tasks import discover
from apigym.tasks.releases.catalogue import catalogue_of
from apigym.tasks.releases.changes import compare
from apigym.tasks.releases.release import Release
from hosts import require_python
from tiny import write_wheel


@pytest.fixture(scope="module")
def changes(gizmo):
    return {change.api.removeprefix("gizmo."): change for change in gizmo.changes}


def test_additions_are_functions_methods_properties_and_lazy_names(gizmo):
    added = {each.api.removeprefix("gizmo."): each.kind for each in gizmo.novel if each.change == "added"}
    functions = ["chunk", "fetch", "schema_of_queue", "shout", "splice", "stamp", "summon", "twirl", "whisper"]
    members = {"Box.flip": "method", "Box.of": "method", "Box.empty": "property", "filters.Sieve.rinse": "method"}
    assert added == dict.fromkeys(functions, "function") | members


def test_new_parameters_are_found_in_signatures_docstrings_and_inherited_fields(gizmo):
    modified = {each.api: each.parameters for each in gizmo.novel if each.change == "modified"}
    assert modified == {"gizmo.tally": ("sorted",), "gizmo.spin": ("backwards",), "gizmo.Ledger": ("currency",)}


@pytest.mark.parametrize(
    ("api", "previous"),
    [
        pytest.param("join", "glue", id="a second name"),
        pytest.param("area", "trapz", id="the same code under a new name"),
        pytest.param("RollingWindow", "Roller", id="the old name still forwards"),
        pytest.param("filters.Sieve", "tools.Sieve", id="another module"),
    ],
)
def test_a_move_is_no_addition(changes, api, previous):
    assert (changes[api].change, changes[api].previous) == ("moved", f"gizmo.{previous}")


@pytest.mark.parametrize(
    "api",
    [
        pytest.param("total", id="new code and words"),
        pytest.param("largest", id="newly listed in __all__"),
        pytest.param("pad", id="a new default"),
        pytest.param("relay", id="a wrapper that gained its signature"),
        pytest.param("Crate.flip", id="inherited from a public class"),
        pytest.param("filters.Sieve.shake", id="moved with its class"),
    ],
)
def test_what_only_looks_changed_is_not_reported(changes, api):
    assert api not in changes


def test_only_what_has_no_successor_is_removed(changes):
    assert {api for api, each in changes.items() if each.change == "removed"} == {"wipe", "schema_of_tuple"}


def test_skipped_entries_have_their_reason(changes):
    assert {api: each.skipped for api, each in changes.items() if each.skipped} == {
        "bare": "undocumented",
        "hurry": "deprecated",
        "internals.grind": "private",
        "fragile.mend": "unconfirmed",
    }


def test_a_method_goes_under_its_class_s_own_name_with_aliases_merged(changes):
    assert changes["Box.flip"].aliases == ("gizmo.carton.flip",)


def test_a_submodule_that_fails_exits_or_crashes_is_reported(gizmo):
    assert gizmo.comparison.new_failures == {
        "gizmo.needy": "ModuleNotFoundError: No module named 'a_package_that_is_missing'",
        "gizmo.quitting": "SystemExit: goodbye",
        "gizmo.crashing": "crashed (Aborted)",
    }
    assert list(gizmo.comparison.old_failures) == ["gizmo.fragile"]


@pytest.mark.parametrize(("old", "new"), [("3.10", "3.13"), ("3.13", "3.10")])
def test_neither_changes_nor_docstrings_depend_on_the_releases_pythons(gizmo, old, new):
    def on(python, release):
        require_python(python)
        return replace(release, spec=replace(release.spec, python=python))

    assert compare(on(old, gizmo.old), on(new, gizmo.new)).changes == gizmo.changes
    here, there = ({api.path: api.doc for api in catalogue_of(each).apis} for each in (gizmo.new, on(new, gizmo.new)))
    assert here == there


def test_a_submodule_that_hangs_costs_only_itself(tmp_path):
    files = {"slow/__init__.py": "", "slow/asleep.py": "import time\ntime.sleep(600)", "slow/awake.py": "def go(): ..."}
    spec = EnvironmentSpec((str(write_wheel(tmp_path, "slow", source=files)),))
    catalogue = catalogue_of(Release("slow", spec, import_seconds=0.5))
    assert catalogue.failures == {"slow.asleep": "took more than 0.5 s"}
    assert [api.path for api in catalogue.apis] == ["slow.awake.go"]


def test_a_library_that_runs_out_of_time_is_a_fault_and_not_an_empty_catalogue(tmp_path):
    source = "import time\n__all__ = ['late']\ndef __getattr__(name):\n    time.sleep(600 * (name == 'late'))\n"
    spec = EnvironmentSpec((str(write_wheel(tmp_path, "lazy", source=source + "    raise AttributeError(name)")),))
    with pytest.raises(Fault, match=r"Importing lazy\.\* from .* took more than"):
        catalogue_of(Release("lazy", spec, import_seconds=0.1))


def test_numpy_2():
    found = discover("numpy", "1.26.2", "2.4.4")
    changes = {each.api: each.change for each in found.changes if not each.skipped}
    for name in ("unstack", "vecdot", "bitwise_count", "ndarray.mT", "strings.slice"):
        assert changes[f"numpy.{name}"] == "added"
    assert changes["numpy.unique"] == changes["numpy.ma.MaskedArray.sort"] == "modified"
    assert changes["numpy.concat"] == changes["numpy.trapezoid"] == "moved"
    assert "numpy.max" not in changes


@pytest.mark.slow
def test_scipy():
    changes = {each.api: each.change for each in discover("scipy", "1.11.4", "1.17.1").novel}
    for name in ("stats.quantile", "differentiate.derivative", "special.softplus", "optimize.isotonic_regression"):
        assert changes[f"scipy.{name}"] == "added"
    assert changes["scipy.spatial.transform.Rotation.from_davenport"] == "added"
    assert changes["scipy.ndimage.binary_erosion"] == "modified"
