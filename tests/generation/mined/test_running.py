"""Tasks cut from a project's tests, by running them."""

from pathlib import Path

import pytest
import yaml

from apigym.experiments.building import build_suite
from apigym.grading import Grader
from apigym.tasks import discover, load_suite
from apigym.tasks.bundles.recorded import needs
from apigym.tasks.bundles.recorded.flattening import flatten
from apigym.tasks.bundles.recorded.project import project_of
from apigym.tasks.releases.catalogue import catalogue_of

PYPROJECT = """
[project]
name = "{name}"
version = "1.0"
dependencies = {dependencies}
[project.optional-dependencies]
pretty = ["humanize==4.17.0"]
unused = ["toolz"]
[tool.setuptools]
packages = ["{name}"]
"""


def project(folder, name, library, files, dependencies=()):
    settings = PYPROJECT.format(name=name, dependencies=list(dependencies))
    for path, text in {"pyproject.toml": settings, f"{name}/__init__.py": library, **files}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return discover(str(folder))


@pytest.fixture(scope="module")
def ferry(tmp_path_factory):
    sources = yaml.safe_load(Path(__file__).with_name("ferry.yaml").read_text())
    return project(tmp_path_factory.mktemp("ferry"), "ferry", **sources)


@pytest.fixture(scope="module")
def mined(ferry, tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite") / "ferry"
    funnel = build_suite(ferry, folder, per_api=1, strengthen=False)
    return load_suite(folder), funnel


def task_of(mined, name):
    return next(task for task in mined[0].tasks.values() if task.api == f"ferry.{name}")


def test_a_test_is_written_out_with_its_fixtures_and_without_its_runner(ferry):
    catalogue = catalogue_of(ferry.new)
    tests = project_of(ferry, catalogue.public, sdist=True)[1].tests
    first, second = tests.run(catalogue.get("ferry.Boat.heaviest"))
    assert len(first.hits) == 1, "A namesake's call is no hit."
    program = flatten(second, tests.files, catalogue).program
    assert program.startswith("import ferry\nCRATES = [4, 9, 2]\n")
    assert "crates = [each * 2 for each in CRATES]\nboat = ferry.Boat(crates)\n" in program
    assert "monkeypatch" not in program and "assert" not in program


def test_only_passing_tests_count_and_their_tools_stay_out_of_the_suite(mined):
    suite, funnel = mined
    assert "ferry.sink" in [each.api for each in funnel.losses]
    assert len(suite.environments["ferry"].requirements) == 1


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("Boat.heaviest", "result = boat.heaviest()", "result = 9"),
        ("Boat.burden", "result = boat.burden", "result = boat.heaviest()"),
        ("fare", "result = ferry.fare(miles, rate)", "result = ferry.fare(miles, 1)"),
        ("ship", "async def helper(crates):\n    return await ferry.ship(crates)", "helper = lambda x: ferry.ship([])"),
        ("moored", "def helper(a, b):\n    return ferry.moored(a, b)", "helper = lambda a, b: ferry.moored([], b)"),
        ("tolled", "def helper(amount):\n    return ferry.tolled(amount)", "helper = lambda _: ferry.tolled(3)"),
        ("berth", "def helper(length):\n    return ferry.berth(length)", "helper = lambda size: size + 1"),
    ],
)
def test_a_call_gives_a_task_whatever_surrounds_it(mined, name, right, wrong):
    grader, task = Grader(mined[0]), task_of(mined, name)
    assert grader.grade(task, f"import ferry\n{right}").label == "Pass"
    assert grader.grade(task, f"import ferry\n{wrong}").status == "fail"


def test_the_prompt_shows_the_program_around_the_call(mined):
    description = task_of(mined, "moored").description
    assert "Define `helper(log, place)`" in description
    assert "with helper(log, 'Dover'):\n    log.append('tea')\nprint(log)" in description


@pytest.mark.parametrize("options", [{"wide": False}, {"sdist": False}])
def test_no_test_is_run_unless_the_project_is_searched(ferry, tmp_path, monkeypatch, options):
    monkeypatch.setattr("apigym.tasks.bundles.recorded.running.Tests.run", lambda *_: pytest.fail("A test was run."))
    assert build_suite(ferry, tmp_path / "suite", apis=["ferry.sink"], **options).tasks == 0


def test_the_suite_gets_the_extra_that_an_example_imports(tmp_path):
    library = '''
def double(number):
    """Make a count twice as large.

    >>> import humanize
    >>> double(humanize.intcomma(1200))
    """
    return number * 2
'''
    build_suite(project(tmp_path / "twice", "twice", library, {}), tmp_path / "suite", per_api=1, strengthen=False)
    assert load_suite(tmp_path / "suite").environments["twice"].requirements[1:] == ("humanize==4.17.0",)


def test_a_django_project_gets_the_settings_of_its_tests(tmp_path):
    library = '''
def greet(request):
    """Welcome a visitor in the words that the site is set up with."""
    from django.conf import settings

    return f"{settings.WELCOME} {request.GET['name']}"
'''
    files = {
        "tests/settings.py": "INSTALLED_APPS = ['porch', 'tests']\nWELCOME = 'Hello'\n",
        "tests/test_it.py": "import porch\nfrom django.test import RequestFactory\n\ndef test_it():\n"
        "    request = RequestFactory().get('/', {'name': 'Ann'})\n    assert porch.greet(request) == 'Hello Ann'\n",
    }
    found = project(tmp_path / "porch", "porch", library, files, ["django==5.2.13"])
    build_suite(found, tmp_path / "suite", per_api=1, strengthen=False)
    [task] = load_suite(tmp_path / "suite").tasks.values()
    assert "INSTALLED_APPS=['porch'], WELCOME='Hello'" in task.context


def test_only_declared_packages_that_are_imported_are_wanted():
    files = {
        "pyproject.toml": '[dependency-groups]\ntest = ["pytest-cov", "pytest-mock", "PyYAML>=6; os_name != \'x\'"]',
        "requirements/a-minimum.txt": "trio==0.1.0\n",
        "requirements/dev.txt": "-e .\ntorch\nruff\nsecret @ https://example.invalid/a.whl\ntrio==0.30.0  # async\n",
    }
    modules = needs.imported_by(["import yaml, os\nimport torch\nimport secret\nimport unknown\nfrom trio import run"])
    wanted = needs.providing(needs.for_development(files), modules, plug_ins=True)
    assert wanted == ["pytest-mock", "pyyaml>=6", "trio==0.30.0"]
