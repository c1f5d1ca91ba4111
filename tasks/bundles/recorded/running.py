"""Choose the few tests that can reach an API, run them in the sandbox, and read what was recorded."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ValidationError

from apigym.cache import digest
from apigym.tasks.api import Api
from apigym.tasks.bundles.recorded.modules import TEST_FILE, first_line, functions_in, tree_of, with_support
from apigym.tasks.bundles.testcases import SET_UP, decorators
from apigym.tasks.releases.release import Release

_log = logging.getLogger(__name__)

_MOST_FILES = 3
_MOST_TESTS = 8
_LONGEST_TEST = 80
_SECONDS = 40.0
_CONFIGS = {
    "pytest.toml": "",
    "pytest.ini": "",
    "pyproject.toml": "[tool.pytest",
    "tox.ini": "[pytest]",
    "setup.cfg": "[tool:pytest]",
}
_SETTINGS = re.compile(r"""DJANGO_SETTINGS_MODULE(?:["'\]]* *[=:]|["'],)\s*["']?([\w.]+)""")
_REQUIRED = re.compile(r"(?m)^(?:from|import) (\w[\w.]*)")
# Such a test says more about its own scaffolding than about the API, or can't do without it.
_SCAFFOLDING = re.compile(r"mock|patch|[rR]aises|cap(?:sys|fd)|\._[a-z]|sleep\(|\.objects\.")

Place = tuple[str, int]


class Value(BaseModel):
    """A test's parameter: its `row` in a table, or its `code` with the module of each of the `names`."""

    row: int | None = None
    code: str | None = None
    names: dict[str, str] = {}


class Recording(BaseModel):
    """One test that passed and reached the API.

    Attributes:
        fixtures: In the order of their set-up. One that isn't the project's own has no place.
        classes: The file and the name of the test's class, after its bases.
        hits: The file, line and column of each mention that was the API.
        settings: Django's, as code, if the test ran with it set up.
    """

    function: Place
    parameters: dict[str, Value]
    fixtures: dict[str, Place | None]
    classes: list[tuple[str, str]]
    hits: list[tuple[str, int, int]]
    uses_database: bool = False
    settings: dict[str, str] | None = None


@dataclass(frozen=True)
class Tests:
    """A library's tests.

    Attributes:
        release: The library, with pytest and what else the tests import.
        own: The files of its project, by path.
        installed: The tests that are installed with it, by their paths from the folder that holds the package.
        faults: By API, what went wrong where none of its tests passed.
    """

    release: Release
    own: dict[str, str]
    installed: dict[str, str]
    faults: dict[str, list[str]] = field(default_factory=dict, compare=False)

    @cached_property
    def files(self) -> dict[str, str]:
        return {name: text for name, text in (self.own | self.installed).items() if name.endswith(".py")}

    @cached_property
    def digest(self) -> str:
        return digest(self.release.sandbox.identity(self.release.spec), self.own)

    def run(self, api: Api, keywords: Sequence[str] = ()) -> list[Recording]:
        """With `keywords`, only tests that pass one of them are run."""
        if not (chosen := self._chosen(api, keywords)):
            return []
        names = with_support(self.files, chosen)
        config = next((name for name, mark in _CONFIGS.items() if name in self.own and mark in self.own[name]), None)
        job: dict[str, Any] = {"job": "record", "library": self.release.library, "tests": chosen}
        if any(re.search(r"(?m)^(from|import) django\b", self.files[name]) for name in names) or self._settings:
            job["django"], home = self._settings or (None, None)
            names += with_support(self.files, [home]) if home else []
        files = {name: self.own[name] for name in (*_CONFIGS, *names) if name in self.own}
        job |= {
            "files": files if config else files | {"pytest.ini": "[pytest]\n"},
            "config": config or "pytest.ini",
            "installed": [name for name in names if name in self.installed],
            "marked": [name for name in names if name in chosen or _is_helper_with(name, self.files[name], api)],
            "imports": sorted({each for name in names for each in _REQUIRED.findall(self.files[name])}),
            "paths": api.paths,
            "is_member": api.is_member,
        }
        limits = replace(self.release.sandbox.limits, cpu=_SECONDS, wall=2 * _SECONDS)
        outcome = self.release.sandbox.run(self.release.spec, job, ("pytest", self.release.library), limits)
        settings = next((each.get("settings") for each in outcome.events if each["event"] == "django"), None)
        try:
            found = [Recording(**each, settings=settings) for each in outcome.events if each["event"] == "test"]
        except ValidationError:
            found = []
        if not found:
            self.faults[api.path] = [f"raised {each['text']}" for each in outcome.events if each["event"] == "problem"]
            _log.debug("No test of %s passed and reached it:\n%s", api.path, outcome.output[-1500:])
        return found

    def _chosen(self, api: Api, keywords: Sequence[str]) -> dict[str, list[int]]:
        """The lines of the likeliest tests, by file."""
        mention = _mention(api)
        option = re.compile(rf"\b(?:{'|'.join(keywords)})=" if keywords else "")
        owner = _receiver(api)
        texts = {name: text for name, text in self.files.items() if any(each in text for each in api.names)}
        counts = {name: len(mention.findall(text)) for name, text in texts.items() if option.search(text)}

        def distance(name: str) -> tuple[bool, bool, int]:
            topics = {part.lower() for part in api.path.split(".")[-2 if api.is_member else -1 :]}
            is_named = any(each.replace("_", "") in name.replace("_", "") for each in topics)
            return not owner.search(texts[name]), not is_named, -counts[name]

        ranked = []
        files = sorted((name for name in counts if counts[name] and TEST_FILE.search(name)), key=distance)
        for order, name in enumerate(files[:_MOST_FILES]):
            for line, text, is_direct in _reaching(texts[name], mention, option):
                cost = len(text) // 400 + 3 * len(set(_SCAFFOLDING.findall(text))) + order
                ranked.append((cost + (0 if owner.search(text) else 3) + (0 if is_direct else 4), name, line))
        chosen: dict[str, list[int]] = {}
        for _, name, line in sorted(ranked)[:_MOST_TESTS]:
            chosen.setdefault(name, []).append(line)
        return chosen

    @cached_property
    def _settings(self) -> tuple[str, str | None] | None:
        """The module of Django's settings that the project names or has, and its file unless it is installed."""
        near_the_top = (text for name, text in self.own.items() if "/" not in name or name.endswith("conftest.py"))
        named = [match[1] for text in near_the_top if "DJANGO_SETTINGS" in text for match in _SETTINGS.finditer(text)]
        likely = [name for name in self.files if re.fullmatch(r"(?i)tests?/(\w+/)?(test_)?settings\.py", name)]
        named += [name[:-3].replace("/", ".") for name in likely if re.search(r"(?m)^INSTALLED_APPS", self.files[name])]
        for module in named[:1]:
            file = module.replace(".", "/") + ".py"
            return module, file if file in self.files else None
        return None


def _mention(api: Api) -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(api.names)))
    return re.compile(rf"\.(?:{names})\b" if api.is_member else rf"\b(?:{names})\b")


def _receiver(api: Api) -> re.Pattern[str]:
    """What hints that a member is the class's own: the class's name, or a variable that is named after it."""
    if not api.is_member:
        return re.compile("")
    classes = sorted({path.split(".")[-2] for path in api.paths})
    words = [re.findall(r"[A-Z]+[a-z\d]*|[a-z\d]+", each) for each in classes]
    variables = {*(each[-1] for each in words if each), *("".join(word[0] for word in each) for each in words)}
    return re.compile(
        rf"\b(?:{'|'.join(classes)})[(.]|(?i:(?<![a-z])(?:{'|'.join(sorted(variables))}))\d*\.{api.name}\b"
    )


def _reaching(source: str, mention: re.Pattern[str], option: re.Pattern[str]) -> Iterator[tuple[int, str, bool]]:
    """The line and the text of each test that may reach a mention, and whether the mention is its own."""

    def has_use(text: str) -> bool:
        return bool(mention.search(text) and option.search(text))

    lines, tests, helpers = source.split("\n"), list[tuple[int, str]](), set[str]()
    for node in functions_in(tree_of(source)):
        text = "\n".join(lines[first_line(node) - 1 : node.end_lineno])
        is_test = node.name.startswith("test") and not decorators(node, "fixture")
        if is_test and text.count("\n") < _LONGEST_TEST:
            tests.append((node.lineno, text))
        elif not is_test and has_use(text):
            helpers.add(node.name)
        # Decorators and defaults run on import, as an application's routes do.
        inside = slice(first_line(node) - 1 if is_test else node.body[0].lineno - 1, node.end_lineno)
        lines[inside] = [""] * len(lines[inside])
    rest = "\n".join(line for line in lines if not re.match(r"from |import | +\w+,$", line))
    is_shared = has_use(rest) or not helpers.isdisjoint(SET_UP)
    for line, text in tests:
        if has_use(text) or is_shared or not helpers.isdisjoint(re.findall(r"\w+", text)):
            yield line, text, has_use(text)


def _is_helper_with(name: str, text: str, api: Api) -> bool:
    return not TEST_FILE.search(name) and any(each in text for each in api.names)
