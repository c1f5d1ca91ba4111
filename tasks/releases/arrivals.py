"""Find the release that brought each new API, by one bisection for all of them."""

import datetime
import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace

from apigym.cache import cached, digest
from apigym.errors import InputError
from apigym.tasks.api import Api
from apigym.tasks.releases.catalogue import catalogue_key, catalogue_of
from apigym.tasks.releases.changes import Change
from apigym.tasks.releases.declarations import Declarations
from apigym.tasks.releases.discovery import Discovery
from apigym.tasks.releases.history import history, stable
from apigym.tasks.releases.packages import Pin, is_path
from apigym.tasks.releases.release import Findings
from apigym.tasks.releases.repositories import Repository
from apigym.tasks.releases.signatures import compare_signatures

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Arrival:
    """The release that brought an API or its new parameters.

    Attributes:
        date: None for a working copy, or where the index gives no dates.
        exact: False if the search stopped short. `version` is then the earliest that it can be, so that no API passes
            for newer than it is.
    """

    version: str
    date: datetime.date | None
    exact: bool = True


@dataclass
class _Span:
    """Changes that came with one of `pins`. The last of those has them all."""

    pins: list[Pin]
    changes: list[Change]


def find_arrivals(
    found: Discovery, changes: Iterable[Change] | None = None, most_installs: int = 16
) -> dict[str, Arrival]:
    """The arrival of each of `changes`, which are the novel ones by default, by path.

    Each step installs one release and imports the APIs still in doubt. The span with the most of them goes first.
    """
    spans = [_Span(_releases_between(found), list(found.novel if changes is None else changes))]
    unread: list[Pin] = []
    for _ in range(most_installs):
        open_spans = [span for span in spans if span.changes and any(pin not in unread for pin in span.pins[:-1])]
        if not open_spans:
            break
        span = max(open_spans, key=lambda each: len(each.changes))
        middle = _middle(span.pins, unread)
        present = _present(found, span.pins[middle], span.changes)
        if present is None:
            unread.append(span.pins[middle])
            continue
        spans.remove(span)
        spans.append(_Span(span.pins[: middle + 1], [each for each in span.changes if each.api in present]))
        spans.append(_Span(span.pins[middle + 1 :], [each for each in span.changes if each.api not in present]))
    arrivals: dict[str, Arrival] = {}
    for span in spans:
        # A patch to an old series can come out after a higher version.
        first = min(span.pins, key=lambda pin: pin.date or datetime.date.max)
        arrivals |= {each.api: Arrival(str(first.version), first.date, len(span.pins) == 1) for each in span.changes}
    return arrivals


def _releases_between(found: Discovery) -> list[Pin]:
    old, new = found.old_pin, found.new_pin
    repository = new.revision.repository if new.revision else found.package.repository
    if repository and not (old and old.published):
        return [*_tags_between(repository, found), new]
    is_private = is_path(new.requirement) and not (old and old.published)
    published = [] if is_private else stable(history(found.package.name) or [])
    # Building a release from source can take an hour, so where the package has wheels, one without is passed over.
    usable = [each for each in published if each.has_wheel] or published
    later = [each for each in usable if (old is None or old.version < each.version) and each.version < new.version]
    return [*map(found.package.pin_of, later), new]


def _tags_between(repository: Repository, found: Discovery) -> list[Pin]:
    """The tags that lead up to the new release. Each is checked out only if it is tried."""
    old, new = found.old_pin, found.new_pin
    last = new.revision.commit if new.revision else repository.head
    first = old.revision.commit if old and old.revision and old.revision.repository == repository else None
    tags = repository.tags(found.package.name, f"--merged={last}", *([f"--no-merged={first}"] if first else []))
    pins = []
    for tag, version in tags.items():
        revision = repository.find(tag)
        is_later = first or old is None or old.version < version
        if revision and is_later and not (new.revision and revision.commit == last):
            pins.append(Pin(version, str(revision.project), revision=revision))
    return pins


def _middle(pins: list[Pin], unread: list[Pin]) -> int:
    """The release to try. APIs mostly arrive with the first release of a series, so the one before that tells most."""
    untried = [index for index, pin in enumerate(pins[:-1]) if pin not in unread]
    series = [pin.version.release[:2] for pin in pins]
    ends = [index for index in untried if series[index] != series[index + 1]]
    if ends:
        return ends[len(ends) // 2]
    return 0 if untried[0] == 0 and pins[0].version.micro == 0 else untried[len(untried) // 2]


def _present(found: Discovery, pin: Pin, changes: list[Change]) -> set[str] | None:
    """The changes that a release already has. None if it doesn't install or import."""
    name = pin.revision.name if pin.revision else pin.requirement
    _log.info("Dating %d APIs: trying %s", len(changes), name)
    paths = sorted(path for each in changes for path in each.paths)
    try:
        release = replace(found.new, spec=found.package.spec(pin, found.new.sandbox))
        seen = cached("probes", digest(catalogue_key(release), paths), Findings, lambda: release.probe(paths))
    except InputError as error:
        _log.warning("Passing over %s: %s", name, str(error).partition(". ")[0])
        return None
    if len(seen.failures) == len(paths):
        return None
    catalogue, declared = catalogue_of(found.new), Declarations(release.library, {})
    apis = {api.path: declared.complete(api) for api in seen.apis}
    present = set()
    for change in changes:
        then = next((apis[path] for path in change.paths if path in apis), None)
        # Where an error hides the answer, the earlier date is the safe one.
        if change.api in seen.failures or (then and _has_change(then, catalogue.get(change.api), change)):
            present.add(change.api)
    return present


def _has_change(then: Api, now: Api | None, change: Change) -> bool:
    if change.change != "modified" or now is None:
        return True
    if change.parameters and then.is_opaque:
        return any(name in then.doc for name in change.parameters)
    if change.parameters:
        # One is enough: the caller may narrow `parameters` to those that a task uses.
        return any(each.name in change.parameters for each in then.parameters or ())
    return not set(change.details) <= set(compare_signatures(then, now).details)
