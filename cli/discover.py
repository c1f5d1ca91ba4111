"""`apigym discover`."""

import dataclasses
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from apigym.cli.display import notice, show_json, show_table
from apigym.cli.options import JsonFlag, SandboxFlags

if TYPE_CHECKING:
    from apigym.sandbox import Sandbox
    from apigym.tasks import Arrival, Change, Discovery

PackageArgument = Annotated[
    str,
    typer.Argument(metavar="PACKAGE", help="A name on the package index, a project's or wheel's path, or git+URL@TAG."),
]

_MOST_FAILURES = 8


@dataclasses.dataclass
class ReleaseFlags:
    topic = "Which releases"

    old: Annotated[str | None, typer.Option(help="The older release: a version, a git tag, a path or a URL.")] = None
    new: Annotated[str | None, typer.Option(help="The newer release. Default: the latest.")] = None
    cutoff: Annotated[str | None, typer.Option(metavar="DATE", help="Start from the last release before this day.")] = (
        None
    )
    whole: Annotated[bool, typer.Option("--whole", help="Take every public API, new or not.")] = False
    import_name: Annotated[str | None, typer.Option(help="The module to read. Default: the package's own.")] = None
    beside: Annotated[list[str] | None, typer.Option("--with", help="Also install this. Repeatable.")] = None
    python: Annotated[str | None, typer.Option(help="The Python version for both releases.")] = None

    def discover(self, package: str, sandbox: "Sandbox", sdist: bool) -> "Discovery":
        from apigym.tasks import discover

        options: dict[str, Any] = {"import_name": self.import_name, "python": self.python, "whole": self.whole}
        options["beside"] = self.beside or ()
        return discover(package, self.old, self.new, self.cutoff, sandbox, sdist=sdist, **options)


def discover(
    package: PackageArgument,
    releases: ReleaseFlags,
    sandbox: SandboxFlags,
    dates: Annotated[bool, typer.Option("--dates", help="Find the release that brought each new API.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Show skipped, moved and removed APIs too.")] = False,
    sdist: Annotated[bool, typer.Option(help="Read the pages in the source archive or the project.")] = True,
    json: JsonFlag = False,
) -> None:
    """List the APIs that a package added or changed between two releases, or since a date."""
    from apigym.tasks import find_arrivals

    found = releases.discover(package, sandbox.build(), sdist)
    arrivals = find_arrivals(found) if dates else {}
    if json:
        for change in found.changes:
            show_json(change.model_dump() | (_dated(arrivals.get(change.api)) if dates else {}))
    elif shown := found.changes if everything else found.novel:
        rows = ((each.api, each.kind, each.change, _note(each, arrivals.get(each.api))) for each in shown)
        show_table(["API", "Kind", "Change", "Note"], rows)
    report_failures(found)
    notice(_summary(found))


def _dated(arrival: "Arrival | None") -> dict[str, object]:
    return {
        "release": arrival and arrival.version,
        "release_date": arrival and arrival.date and arrival.date.isoformat(),
        "release_exact": arrival and arrival.exact,
    }


def _note(change: "Change", arrival: "Arrival | None") -> str:
    notes = [", ".join(change.details), change.previous and f"was {change.previous}"]
    if arrival:
        date = f" ({arrival.date})" if arrival.date else ""
        notes.append(f"in {arrival.version}{'' if arrival.exact else ' or later'}{date}")
    return "; ".join(filter(None, [*notes, change.skipped and f"skipped: {change.skipped}"]))


def report_failures(found: "Discovery") -> None:
    for pin, failures in (
        (found.old_pin, found.comparison.old_failures),
        (found.new_pin, found.comparison.new_failures),
    ):
        if pin and failures:
            notice(f"Left out of {pin.version}, because they can't be imported:")
            by_reason: dict[str, list[str]] = {}
            for module, reason in failures.items():
                by_reason.setdefault(reason, []).append(module)
            groups = sorted(by_reason.items(), key=lambda group: -len(group[1]))
            for reason, modules in groups[:_MOST_FAILURES]:
                more = f" and {len(modules) - 3} more" if len(modules) > 3 else ""
                notice(f"  {', '.join(modules[:3])}{more}: {reason}")
            if rest := [module for _, modules in groups[_MOST_FAILURES:] for module in modules]:
                notice(f"  For other reasons: {', '.join(rest)}")


def _summary(found: "Discovery") -> str:
    name, old, new = found.package.name, found.old_pin, found.new_pin
    span = f"{name} {old.version} to {new.version}" if old else f"{name} {new.version}, with no earlier release"
    kept = Counter(each.change for each in found.changes if not each.skipped)
    skipped = Counter(each.skipped for each in found.changes if each.skipped)
    counts = ", ".join(f"{kept[change]} {change}" for change in ("added", "modified", "moved", "removed"))
    reasons = ", ".join(f"{count} {reason}" for reason, count in skipped.most_common())
    advice = "" if found.novel else " No new APIs to build tasks on" + (": try an earlier old release." if old else ".")
    if not (old or found.changes):
        advice = (
            f" {found.new.library} offers no function or class. If it isn't the module to read, give --import-name."
        )
    return f"{span}: {counts}. Skipped: {reasons}.{advice}" if reasons else f"{span}: {counts}.{advice}"
