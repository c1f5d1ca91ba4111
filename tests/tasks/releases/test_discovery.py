"""Versions, dates and names, against a package index on loopback."""

import datetime
import sys

import pytest

from apigym import InputError
from apigym.sandbox import Sandbox
from apigym.tasks import Arrival, discover, find_arrivals
from apigym.tasks.releases.history import history
from apigym.tasks.releases.packages import Package
from inline import apigym
from package_index import PackageIndex
from tiny import write_wheel

FIRST = 'def first(a):\n    """The first."""\n'
SECOND = 'def second():\n    """The second."""\n'
THIRD = 'def third():\n    """The third."""\n'
WIDER = FIRST.replace("(a)", "(a, b=1)")
RELEASES = {
    "1.0": ("2023-01-10", FIRST),
    "1.1": ("2023-06-10", FIRST + SECOND),
    "1.1.1": ("2023-07-10", FIRST + SECOND),
    "1.2": ("2024-02-10", WIDER + SECOND),
    "2.0": ("2024-09-10", WIDER + SECOND + THIRD),
    "2.1": ("2024-10-10", ""),
    "3.0rc1": ("2025-01-10", ""),
}


@pytest.fixture(scope="module", autouse=True)
def index(tmp_path_factory):
    """`py-widgets` installs `widget`. Its release 2.1 is yanked, and `undated` is listed without dates."""
    folder = tmp_path_factory.mktemp("index")
    with PackageIndex(folder) as index, pytest.MonkeyPatch.context() as patch:
        for version, (date, source) in RELEASES.items():
            wheel = write_wheel(folder, "py_widgets", version, {"widget/__init__.py": source}, ["cog"])
            index.dates[wheel.name] = date
        for version, date in [("1.0", "2022-01-01"), ("2.0", "2024-01-01"), ("3.0", "2025-01-01")]:
            index.dates[write_wheel(folder, "cog", version).name] = date
        index.yanked.add("py_widgets-2.1-py3-none-any.whl")
        write_wheel(folder, "undated", "1.0", FIRST)
        write_wheel(folder, "undated", "2.0", FIRST + SECOND)
        for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
            patch.delenv(name, raising=False)
        patch.setenv("UV_DEFAULT_INDEX", index.url)
        patch.setenv("UV_CACHE_DIR", str(folder / "uv"))
        patch.setenv("APIGYM_CACHE", str(folder / "cache"))
        yield index


def novel(found):
    return {each.api: each.change for each in found.novel}


def test_the_import_name_and_the_latest_stable_release_are_found():
    found = discover("py-widgets", old="1.0")
    assert str(found.new_pin.version) == "2.0"
    assert novel(found) == {"widget.first": "modified", "widget.second": "added", "widget.third": "added"}


def test_dependencies_are_those_of_each_release_s_day():
    found = discover("py-widgets", "1.0", "2.0")
    assert [each.sandbox.lock(each.spec).pins[0] for each in (found.old, found.new)] == ["cog==1.0", "cog==2.0"]


def test_a_cutoff_starts_from_the_last_release_before_it():
    found = discover("py-widgets", cutoff="2024-02-10")
    assert str(found.old_pin.version) == "1.1.1"
    assert novel(found) == {"widget.first": "modified", "widget.third": "added"}


def test_a_package_born_after_the_cutoff_is_all_new():
    found = discover("py-widgets", cutoff=datetime.date(2020, 1, 1))
    assert found.old is None
    assert novel(found) == dict.fromkeys(["widget.first", "widget.second", "widget.third"], "added")


@pytest.mark.parametrize("version", ["2.1", "3.0rc1"])
def test_a_yanked_release_or_a_pre_release_is_installed_if_it_is_named(version):
    assert {each.change for each in discover("py-widgets", "2.0", version).changes} == {"removed"}


def test_a_release_that_needs_a_newer_python_gets_it(index):
    newer = f"3.{sys.version_info.minor + 1}"
    # The line after the requirement goes into the wheel's metadata too.
    wheel = write_wheel(index.folder, "modern", requires=[f"cog\nRequires-Python: >={newer}"])
    index.dates[wheel.name] = "2024-01-01"
    package, sandbox = Package("modern"), Sandbox()
    assert sandbox.lock(package.spec(package.newest(), sandbox)).python == newer


def test_a_package_is_no_younger_than_its_yanked_releases(index):
    for version, date in [("1.0", "2020-01-01"), ("2.0", "2024-01-01")]:
        index.dates[write_wheel(index.folder, "recalled", version).name] = date
    index.yanked.add("recalled-1.0-py3-none-any.whl")
    assert Package("recalled").newest(datetime.date(2022, 1, 1)).requirement == "recalled==1.0"


def test_a_request_that_the_index_fumbles_is_made_again(index, monkeypatch):
    index.dates[write_wheel(index.folder, "fumbled").name] = "2024-01-01"
    answer, statuses = index.RequestHandlerClass.do_GET, [503]

    def fumble(request):
        return request.send_error(statuses.pop()) if statuses else answer(request)

    monkeypatch.setattr(index.RequestHandlerClass, "do_GET", fumble)
    assert [str(each.version) for each in history("fumbled")] == ["1.0"]


def test_a_private_package_takes_no_dates_from_a_namesake_on_a_later_index(tmp_path, monkeypatch):
    write_wheel(tmp_path, "py_widgets", "7.0")
    with PackageIndex(tmp_path) as private:
        monkeypatch.setenv("UV_INDEX", private.url)
        assert history("py-widgets") is None
        assert len(history("cog")) == 3


def test_each_change_gets_the_release_that_brought_it():
    assert find_arrivals(discover("py-widgets", "1.0", "2.0")) == {
        "widget.second": Arrival("1.1", datetime.date(2023, 6, 10)),
        "widget.first": Arrival("1.2", datetime.date(2024, 2, 10)),
        "widget.third": Arrival("2.0", datetime.date(2024, 9, 10)),
    }


def test_a_search_that_stops_short_never_makes_an_api_newer():
    arrivals = find_arrivals(discover("py-widgets", "1.0", "2.0"), most_installs=0)
    assert set(arrivals.values()) == {Arrival("1.1", datetime.date(2023, 6, 10), exact=False)}


def test_an_index_without_dates_serves_named_versions():
    assert novel(discover("undated", "1.0", "2.0")) == {"undated.second": "added"}


def test_a_local_wheel_is_compared_with_a_published_release(tmp_path):
    wheel = write_wheel(tmp_path, "py_widgets", "1.0", {"widget/__init__.py": FIRST + THIRD})
    assert novel(discover(str(wheel), old="1.0")) == {"widget.third": "added"}


def test_a_metapackage_is_read_from_the_module_of_its_name(index, tmp_path):
    write_wheel(index.folder, "kit_core", "1.0", {"kit/__init__.py": FIRST})
    found = discover(str(write_wheel(tmp_path, "kit", source={}, requires=["kit-core"])))
    assert novel(found) == {"kit.first": "added"}


def test_a_release_whose_dependency_came_later_gets_that_day_s_and_not_today_s(index):
    index.dates[write_wheel(index.folder, "early", "1.0", FIRST, ["cog>=2"]).name] = "2023-12-20"
    found = discover("early", cutoff="2020-01-01")
    assert found.new.sandbox.lock(found.new.spec).pins == ["cog==2.0", "early==1.0"]


def test_what_a_package_leaves_behind_is_plumbing_unless_it_is_documented_for_users(tmp_path):
    dated = THIRD.replace("The third.", 'The third.\n\n    !!! version-added "Added in 1.0"\n    ')
    files = {"lifter/__init__.py": "from .tools import first", "lifter/tools.py": FIRST + SECOND + dated}
    found = discover(str(write_wheel(tmp_path, "lifter", source=files)))
    skipped = {each.api: each.skipped for each in found.changes}
    assert skipped == {"lifter.first": None, "lifter.tools.second": "private", "lifter.tools.third": None}


def test_a_method_that_went_up_to_a_new_base_is_not_new(tmp_path):
    method = '    def lift(self):\n        """Go up."""\n'
    old = f'class Crane:\n    """A crane."""\n{method}'
    new = f'class Hoist:\n    """A hoist."""\n{method}{method.replace("lift", "drop")}'
    new += 'class Crane(Hoist):\n    """A crane."""\n'
    old, new = (str(write_wheel(tmp_path, "rig", version, source)) for version, source in [("1", old), ("2", new)])
    assert novel(discover(new, old=old)) == {"rig.Hoist": "added", "rig.Hoist.drop": "added"}


def test_a_namespace_package_is_read_from_its_own_part(tmp_path):
    wheel = write_wheel(tmp_path, "acme_maps", source={"acme/maps/__init__.py": FIRST})
    assert novel(discover(str(wheel))) == {"acme.maps.first": "added"}


@pytest.mark.parametrize(
    ("package", "options", "message"),
    [
        ("widget", {"old": "1.0"}, "no package 'widget'. Give the name that pip installs"),
        ("py-widgets", {"old": "0.9"}, "Unknown version of py-widgets '0.9'. Choices: 1.0, 1.1,"),
        ("py-widgets", {"old": "one"}, "Expected a version such as"),
        ("py-widgets", {"old": "2.0", "new": "1.0"}, "--old 2.0 is later than --new 1.0. Swap them."),
        ("py-widgets", {"old": "2.0"}, "both py-widgets 2.0"),
        ("py-widgets", {}, "Give the older release with --old, or a date with --cutoff."),
        ("py-widgets", {"old": "1.0", "cutoff": "2024-01-01"}, "not both"),
        ("py-widgets", {"cutoff": "June"}, "Expected a cutoff date"),
        ("py-widgets", {"cutoff": "2030-01-01"}, "nothing newer than 2030-01-01: 2.0 came out on 2024-09-10"),
        ("py-widgets", {"old": "1.0", "import_name": "gadget"}, "Can't import gadget"),
        ("py-widgets==2.0", {"old": "1.0"}, "its versions with --old and --new"),
        ("undated", {"cutoff": "2024-01-01"}, "gives no release dates"),
        ("undated", {"old": "0.5", "new": "2.0"}, "Can't install undated==0.5"),
        ("./nowhere", {}, "There is no package at"),
    ],
)
def test_bad_input_names_its_cause(package, options, message):
    with pytest.raises(InputError) as error:
        discover(package, **options)
    assert message in str(error.value)


def test_the_command_prints_a_record_for_each_change():
    result = apigym("discover", "py-widgets", "--old", "1.0", "--new", "2.0", "--dates", "--json")
    assert result.code == 0
    assert [each["api"] for each in result.records] == ["widget.first", "widget.second", "widget.third"]
    expected = {"aliases": [], "kind": "function", "change": "modified", "skipped": None, "parameters": ["b"]}
    assert result.records[0].items() >= (expected | {"release": "1.2", "release_date": "2024-02-10"}).items()


def test_the_command_says_when_nothing_is_new():
    result = apigym("discover", "py-widgets", "--old", "1.1", "--new", "1.1.1")
    assert (result.code, result.out) == (0, "")
    assert "No new APIs to build tasks on: try an earlier old release." in result.err


def test_the_command_exits_with_2_on_bad_input():
    result = apigym("discover", "py-widgets", "--old", "2.0", "--new", "1.0", "--json")
    assert (result.code, result.out) == (2, "")
