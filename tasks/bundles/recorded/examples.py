"""Make candidates for examples out of the tests that reached an API."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from apigym.tasks.api import Api
from apigym.tasks.bundles.examples import DOWNLOADS, Candidate
from apigym.tasks.bundles.programs import programs
from apigym.tasks.bundles.recorded.checks import has_hit
from apigym.tasks.bundles.recorded.flattening import Flat, flatten
from apigym.tasks.bundles.recorded.running import Tests
from apigym.tasks.bundles.snippets import body_of, statement_of
from apigym.tasks.releases.catalogue import Catalogue

_MOST_CALLS_OF_A_TEST = 2
_MOST_TRIED = 12
_LONGEST_TEST = 5000


def in_tests(api: Api, catalogue: Catalogue, tests: Tests, keywords: Sequence[str] = ()) -> list[list[Candidate]]:
    """Two lists: single calls with only what they need, and whole tests that print what they asserted."""
    # A new parameter may be passed by position, or be added to a call that lacks it.
    if not (recordings := tests.run(api, keywords)) and keywords:
        recordings, keywords = tests.run(api), ()
    flats = [flatten(each, tests.files, catalogue) for each in recordings]
    flats = [each for each in flats if each.reaches_api and not DOWNLOADS.search(each.program)]
    calls = {each[0]: each for flat in flats for each in islice(_calls(flat, api, keywords), _MOST_CALLS_OF_A_TEST)}
    wholes = dict.fromkeys(each.program for each in flats if len(each.program) <= _LONGEST_TEST)
    return [list(calls.values())[:_MOST_TRIED], [[code] for code in wholes][:_MOST_TRIED]]


def _calls(flat: Flat, api: Api, keywords: Sequence[str]) -> Iterator[Candidate]:
    nodes = flat.setting + flat.body
    # What other tasks do for a call can't be told from its names, and without them it may wait for ever.
    if any(isinstance(each, ast.AsyncWith | ast.AsyncFor) for node in flat.body for each in ast.walk(node)):
        return
    run = [statement_of(body_of(code)[0], code) for code in map(ast.unparse, nodes)]
    option = re.compile(rf"\b(?:{'|'.join(keywords)})=" if keywords else "")
    simple = (index for index, each in enumerate(nodes) if isinstance(each, ast.Assign | ast.Expr) and has_hit(each))
    places = {index for index in simple if option.search(run[index].code)}
    for candidate in programs(run, api.names, {"asyncio": "import asyncio"}.get, places):
        if usable := [flat.opening + code for code in candidate if code.count("asyncio.run(") < 2]:
            yield usable
