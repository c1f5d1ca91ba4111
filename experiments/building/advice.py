"""After a poor build, say what cost it most APIs, and what to do about that."""

import re
import sys
from collections.abc import Mapping

from apigym.experiments.building.funnel import Funnel, Loss
from apigym.generation import Reason

_MOST_CAUSES = 3
_LONGEST_ERROR = 160
_MISSING = re.compile(r"No module named '(\w+)|(?i:optional dependency|please install|requires the) ['\"`](\w+)")
_NETWORK = re.compile(r"gaierror|URLError|Connect(ion)?\w*Error|Network is unreachable|name resolution")
_PACKAGES = {
    "attr": "attrs",
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python-headless",
    "dateutil": "python-dateutil",
    "dotenv": "python-dotenv",
    "jwt": "pyjwt",
    "PIL": "pillow",
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "yaml": "pyyaml",
}
_OWN_HELPERS = re.compile(r"tests?|conftest|examples?|docs?|docs_src|helpers?|utils?|fixtures|common")
# Leaving these out is the aim, and no loss.
_INTENDED = (
    Reason.PRIVATE,
    Reason.DEPRECATED,
    Reason.NO_NEW_PARAMETER,
    Reason.OVER_THE_CAP,
    Reason.EXCEPTION,
)
_WRITER = "--writer MODEL may find a task where mining doesn't."
_REMEDIES = {
    Reason.UNDOCUMENTED: "neither a docstring nor a page describes them. Document them, and build again.",
    Reason.NO_EXAMPLE: "no docstring, test or page calls them. Give --examples DIR or --writer MODEL.",
    Reason.PARAMETER_UNUSED: "no example passes the new parameter. Give --examples DIR or --writer MODEL.",
    Reason.NO_GOAL: "their docstrings don't tell them from their neighbours. Say more in the first sentence.",
    Reason.REFERENCE: "their results fail or differ between runs, as with the time, addresses or random ids.",
    Reason.BASELINE: "the same code already works on the old release. Give an earlier --old or --cutoff.",
    Reason.CUT_OFF: "a token limit cut off the writer's replies. Raise --max-tokens.",
    Reason.UNREADABLE: "the writer's replies were no tasks. Give a stronger --writer, or more --repairs.",
}


def advice_on(funnel: Funnel, old_failures: Mapping[str, str]) -> list[str]:
    """The largest causes, a line each. Empty if at least half of the APIs that could have tasks do.

    Args:
        old_failures: Why a module of the old release couldn't be imported, by its name.
    """
    losses = [each for each in funnel.losses if each.reason not in _INTENDED]
    if funnel.kept and funnel.kept >= len(losses):
        return []
    by_cause: dict[str, list[str]] = {}
    for loss in losses or funnel.losses:
        by_cause.setdefault(_cause(loss, old_failures), []).append(loss.api)
    ranked = sorted(by_cause.items(), key=lambda each: -len(each[1]))
    # A missing package is the cheapest to mend, so it is named even if it cost little.
    chosen = ranked[:_MOST_CAUSES] + [each for each in ranked[_MOST_CAUSES:] if "--with" in each[0]][:_MOST_CAUSES]
    return [f"{apis[0]}{f' and {len(apis) - 1} more' if len(apis) > 1 else ''}: {cause}" for cause, apis in chosen]


def _cause(loss: Loss, old_failures: Mapping[str, str]) -> str:
    if loss.reason == Reason.UNCONFIRMED:
        errors = (error for name, error in old_failures.items() if f"{loss.api}.".startswith(f"{name.rstrip('.*')}."))
        error = next(errors, "")
        what = "they may not be new, since the old release"
        return _missing(what, [error], loss) or f"{what} fails to import them{f' ({error})' if error else ''}."
    errors_seen = [*loss.faults, loss.detail]
    if missing := _missing("their examples", errors_seen, loss):
        return missing
    if any(map(_NETWORK.search, errors_seen)):
        return "their examples need the network, which the sandbox lacks. Give --examples DIR with some that don't."
    if loss.reason == Reason.NO_EXAMPLE and (raised := [each for each in loss.faults if each.startswith("raised ")]):
        error = raised[0].partition("\n")[0][:_LONGEST_ERROR].rstrip(". ")
        return f"their examples {error}. Give --examples DIR with some that run on their own, or --writer MODEL."
    if loss.reason in _INTENDED:
        return f"{loss.reason.value}, so no task was tried."
    return _REMEDIES.get(loss.reason, f"{loss.reason.value}. {_WRITER}")


def _missing(who: str, errors: list[str], loss: Loss) -> str | None:
    """What to say if one of the errors is about a module that isn't installed."""
    modules = [match[1] or match[2] for match in map(_MISSING.search, errors) if match]
    for module in modules:
        is_own = module == loss.api.partition(".")[0] or _OWN_HELPERS.fullmatch(module)
        if not is_own and module not in sys.stdlib_module_names:
            package = _PACKAGES.get(module, module)
            return f"{who} couldn't import {module}. Give the package that has it, as in --with {package}."
    return None
