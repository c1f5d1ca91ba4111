"""Ask the sandbox about one installed release of a library. The library is never imported on the host."""

import signal
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel

from apigym.errors import Fault
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.server import Outcome
from apigym.tasks.api import Api
from apigym.tasks.releases.manual import Manual

_MOST_CRASHES = 25
_SURVEY_LIMITS: dict[str, Any] = {"cpu": 1800.0, "wall": 3600.0, "memory": 8 << 30, "result": 1 << 30}


class Findings(BaseModel):
    """What a survey saw.

    Attributes:
        others: Paths that exist but hold data.
        failures: Why a module or path couldn't be read, by its name.
    """

    apis: list[Api]
    others: list[str] = []
    failures: dict[str, str] = {}


@dataclass(frozen=True)
class Release:
    """A library in an environment.

    Attributes:
        library: The import name.
        import_seconds: How long one submodule may take to import before it is given up.
        manual: What its documentation pages say.
    """

    library: str
    spec: EnvironmentSpec
    sandbox: Sandbox = field(default_factory=Sandbox)
    import_seconds: float = 60.0
    manual: Manual = field(default_factory=Manual)

    def probe(self, paths: Iterable[str]) -> Findings:
        """Look up paths by import, whether or not the library advertises them."""
        paths = sorted(set(paths))
        return Findings.model_validate(self.ask("probe", paths=paths)) if paths else Findings(apis=[])

    def ask(self, question: str, cold: bool = False, **details: object) -> Any:
        """Run the guest's survey. A step that kills the process is skipped on the next try, and listed as a failure."""
        limits = replace(self.sandbox.limits, **_SURVEY_LIMITS)
        skip: dict[str, str] = {}
        job = {"job": "survey", "question": question, "library": self.library, "seconds": self.import_seconds}
        while True:
            preload = () if cold else (self.library,)
            outcome = self.sandbox.run(self.spec, {**job, **details, "skip": skip}, preload, limits, cold)
            last = outcome.events[-1]
            if last["event"] == "answer":
                return last["value"]
            if not last.get("name") or last["name"] in skip or len(skip) == _MOST_CRASHES:
                raise Fault(f"Reading {self.library} in {self.spec} {_ending(outcome)}.\n{outcome.output[-2000:]}")
            skip[last["name"]] = _ending(outcome)


def _ending(outcome: Outcome) -> str:
    if outcome.limit:
        return f"passed the {outcome.limit} limit"
    if "Timeout (" in outcome.output:
        return "hung"
    if outcome.code < 0:
        return f"crashed ({signal.strsignal(-outcome.code)})"
    return f"ended the process with code {outcome.code}"
