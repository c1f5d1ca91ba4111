"""Gather examples of an API, and keep those that run in the sandbox and call it."""

import ast
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

from pydantic import BaseModel

from apigym.cache import digest
from apigym.errors import InputError
from apigym.records import decode
from apigym.tasks.api import Api
from apigym.tasks.bundle import Example, Origin
from apigym.tasks.bundles.programs import programs, split_opening
from apigym.tasks.bundles.snippets import SUFFIXES, Statement, from_file, from_prose
from apigym.tasks.releases.catalogue import Catalogue
from apigym.tasks.releases.release import Release
from apigym.tasks.task import parse

_MOST_CONSIDERED = 60
_MOST_TRIED = 16
_MOST_FILES = 6
_MOST_DOUBTFUL = 2
_ENOUGH = 6
_STOPPED, _IDLE = "was stopped before its end", "never calls"
_SECONDS = 5.0
_LONGEST_FAULT = 300
# Documentation takes these for granted.
_CUSTOMARY = {
    "np": "numpy",
    "pd": "pandas",
    "sp": "scipy",
    "nx": "networkx",
    "sa": "sqlalchemy",
    "pl": "polars",
    "jnp": "jax.numpy",
    "nn": "torch.nn",
}
# These are a library's own habit, and ordinary variables elsewhere.
_AT_HOME = {
    "F": "torch.nn.functional",
    "u": "astropy.units",
    "dc": "deepchem",
    "sc": "scanpy",
    "mda": "MDAnalysis",
    "Chem": "rdkit.Chem",
}
# The sandbox has no network, and these retry for as long as they may.
DOWNLOADS = re.compile(r"\b(from_pretrained|hf_hub_download|load_dataset|download_url|urlopen|urlretrieve)\(")

Candidate = list[str]
"""Programs that show one use of an API. The first that works is kept."""


def example_id(code: str) -> str:
    """The id of the example with this code, whatever its comments and layout."""
    return digest(ast.unparse(parse(code)))[:12]


@lru_cache(maxsize=4096)
def fingerprints(code: str) -> frozenset[str]:
    """The ids of an example and of each call in it. One passage can be cut into examples of several APIs."""
    uses = (node for node in ast.walk(parse(code)) if isinstance(node, ast.Call | ast.Attribute))
    return frozenset({example_id(code), *(digest(ast.unparse(node))[:12] for node in uses)})


class Validated(BaseModel):
    """The examples that work, and what the other programs did."""

    examples: list[Example]
    faults: list[str] = []


def validate(release: Release, api: Api, candidates: Iterable[Candidate], origin: Origin) -> Validated:
    """The candidates that work, short ones first. Those from the rest of the library are tried only until enough do."""
    examples, faults, is_slow = dict[str, Example](), list[str](), False
    for candidate in sorted(candidates, key=lambda each: len(each[0]) // 120 if origin == "library" else 0):
        for code in candidate:
            if not (fault := why_not_an_example(release, api, code)):
                examples.setdefault(example_id(code), Example(id=example_id(code), code=code, origin=origin))
            else:
                faults.append(fault[:_LONGEST_FAULT])
            is_slow |= fault == _STOPPED
            # The other programs make the same call, so they would only be as idle.
            if not fault or fault.startswith(_IDLE):
                break
        if origin == "library" and (len(examples) == _ENOUGH or is_slow):
            break
    # Written examples keep their author's order. Small differences in length don't undo a docstring's order either.
    ordered = sorted(examples.values(), key=lambda each: 0 if origin == "written" else len(each.code) // 120)
    return Validated(examples=ordered, faults=faults)


def why_not_an_example(release: Release, api: Api, code: str) -> str | None:
    """None if a program runs to its end in the sandbox, and calls the API on the way. Otherwise what it did."""
    opening, code = split_opening(code)
    job = {
        "job": "trial",
        "context": opening,
        "answer": code,
        "runs": [{"given": "", "steps": "", "value": "None"}],
        "watch": {"apis": [api.path], "hands_over": api.kind == "class"},
    }
    preload = (release.library, api.path.rsplit(".", 2 if api.is_member else 1)[0])
    limits = replace(release.sandbox.limits, cpu=_SECONDS, wall=2 * _SECONDS)
    events = release.sandbox.run(release.spec, job, preload, limits).events
    if not (errors := [event["error"] for event in events if event["event"] == "run"]):
        return _STOPPED
    if errors[0]:
        return f"raised {errors[0]['type'].rpartition('.')[2]}: {errors[0]['message']}"
    return None if any(event["event"] == "called" for event in events) else f"{_IDLE} {api.path}"


def in_docstring(api: Api, catalogue: Catalogue) -> list[Candidate]:
    return _candidates([from_prose(api.doc)], api, catalogue)


def in_folder(api: Api, catalogue: Catalogue, files: dict[str, str], keywords: Sequence[str] = ()) -> list[Candidate]:
    mention = _mention(api, keywords)
    runs = (run for name, text in files.items() if mention.search(text) for run in from_file(name, text, mention))
    return _candidates(runs, api, catalogue, keywords)


def in_files(api: Api, catalogue: Catalogue, files: dict[str, str], keywords: Sequence[str] = ()) -> list[Candidate]:
    """From those of a library's many files that mention it most."""
    mention, names, owner = _mention(api, keywords), api.names, _owner(api, catalogue)
    counts = {name: len(mention.findall(text)) for name, text in files.items() if any(each in text for each in names)}
    ranked = sorted(filter(counts.get, counts), key=lambda name: (not owner.search(files[name]), -counts[name]))
    return _likely(in_folder(api, catalogue, {name: files[name] for name in ranked[:_MOST_FILES]}, keywords), owner)


def in_library(api: Api, catalogue: Catalogue, release: Release, keywords: Sequence[str] = ()) -> list[Candidate]:
    """From the docstrings of other APIs, nearest first, and from the tests and pages that the package ships."""
    mention, owner = _mention(api, keywords), api.path.rpartition(".")[0]
    others = [other for other in catalogue.apis if api.name in other.doc and other.path != api.path]
    others.sort(key=lambda other: not other.path.startswith(owner))
    pages = (from_prose(other.doc) for other in others if mention.search(other.doc))
    documented = _likely(_candidates(pages, api, catalogue, keywords), _owner(api, catalogue))
    shipped = in_files(api, catalogue, _shipped_files(release), keywords)
    return (
        documented[: max(_MOST_TRIED // 2, _MOST_TRIED - len(shipped))]
        + shipped[: _MOST_TRIED // 2 if documented else None]
    )


def _owner(api: Api, catalogue: Catalogue) -> re.Pattern[str]:
    """What tells a use of this member from one of its namesakes. With no namesake, any text matches."""
    is_shared = api.is_member and catalogue.member_names[api.name] > 1
    return re.compile("|".join({path.split(".")[-2] for path in api.paths}) if is_shared else "", re.IGNORECASE)


def _likely(candidates: list[Candidate], owner: re.Pattern[str]) -> list[Candidate]:
    """A call that doesn't name the member's class is mostly another class's, so only the shortest few are tried."""
    doubtful = sorted((each for each in candidates if not owner.search(each[0])), key=lambda each: len(each[0]))
    return [each for each in candidates if each not in doubtful[_MOST_DOUBTFUL:]]


@lru_cache(maxsize=2)
def _shipped_files(release: Release) -> dict[str, str]:
    return dict(release.ask("texts", usage=True, pattern=""))


def read_folder(folder: str | os.PathLike[str]) -> dict[str, str]:
    """The text of the source files, pages and notebooks below a folder, by path."""
    folder = Path(folder).expanduser()
    if not folder.is_dir():
        raise InputError(f"There is no folder of examples at {folder}.")
    paths = (
        path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.suffix in SUFFIXES and path.is_file()
    )
    wanted = [
        path for path in paths if not any(re.match(r"\.|site-packages|node_modules", part) for part in path.parts)
    ]
    if not wanted:
        raise InputError(f"{folder} holds no examples: none of its files ends in {', '.join(SUFFIXES)}.")
    try:
        return {path.as_posix(): decode((folder / path).read_bytes(), "replace") for path in wanted}
    except OSError as error:
        raise InputError(f"Can't read {error.filename}: {error.strerror}.") from error


def _mention(api: Api, keywords: Sequence[str] = ()) -> re.Pattern[str]:
    """With `keywords`, only a call that passes one of them counts."""
    # With no boundary in front, the search can skip ahead to the literal name, which is many times faster.
    names = "|".join(map(re.escape, sorted(api.names)))
    ending = r"\(" if api.kind == "method" else r"\b"
    if keywords:
        ending = rf"\(.*(?:,\n.*)?\b(?:{'|'.join(keywords)})="
    return re.compile((r"\." if api.is_member else "") + f"(?:{names})" + ending)


def _candidates(
    runs: Iterable[list[Statement]], api: Api, catalogue: Catalogue, keywords: Sequence[str] = ()
) -> list[Candidate]:
    def found() -> Iterator[Candidate]:
        for run in runs:
            for candidate in programs(run, api.names, lambda name: assumed_import(name, api, catalogue)):
                offline = [code for code in candidate if not DOWNLOADS.search(code)]
                if offline and (not keywords or _mention(api, keywords).search(offline[0])):
                    yield offline

    distinct = {candidate[0]: candidate for candidate in islice(found(), _MOST_CONSIDERED)}
    shortest = set(sorted(distinct, key=len)[:_MOST_TRIED])
    return [candidate for code, candidate in distinct.items() if code in shortest]


def assumed_import(name: str, api: Api, catalogue: Catalogue) -> str | None:
    """The import that a reader of the API's documentation would assume for `name`."""
    parts = api.path.split(".")
    if name in _CUSTOMARY or _AT_HOME.get(name, "").partition(".")[0] == parts[0]:
        return f"import {(_CUSTOMARY | _AT_HOME)[name]} as {name}"
    if name in (parts[0], "numpy", "torch"):
        return f"import {name}"
    modules = parts[:-2] if api.is_member else parts[:-1]
    for module in (".".join(modules[:count]) for count in range(len(modules), 0, -1)):
        if catalogue.get(f"{module}.{name}") or api.path.startswith(f"{module}.{name}."):
            return f"from {module} import {name}"
    if name in sys.stdlib_module_names:
        return f"import {name}"
    path = catalogue.public_path(name)
    return "from {} import {}".format(*path.rsplit(".", 1)) if path and path.endswith(f".{name}") else None
