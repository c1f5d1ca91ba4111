"""What was run: each arm's settings, and each run's origin."""

from collections.abc import Iterable

from apigym.experiments.experiment import Arm
from apigym.experiments.names import in_force
from apigym.experiments.report.report import Report
from apigym.experiments.report.tables import ARM, Column, Table

_OWN_COLUMNS = ("model", "agent", "knowledge", "delivery")


def _distinct(values: Iterable[str | None]) -> str | None:
    return ", ".join(sorted(set(filter(None, values))))[:1000] or None


def _other_settings(arm: Arm) -> str | None:
    """Those that aren't the default, and whatever an arm that searches does it with."""
    usual, settings = Arm(), in_force(arm)
    unusual = {name for name, value in arm if value != getattr(usual, name)} - {*_OWN_COLUMNS, "name", "tools"}
    shown = unusual | {name for name in ("retriever", "embedder", "top_k") if settings[name]}
    return ", ".join(f"{name}={value!r}" for name, value in settings.items() if name in shown) or None


def setup_tables(report: Report) -> list[Table]:
    arms = [
        {
            "arm": each.name,
            "run": each.run_name,
            **{name: getattr(each.arm, name) for name in _OWN_COLUMNS},
            "tools": ", ".join(each.arm.offered),
            "other settings": _other_settings(each.arm),
            "served as": _distinct(call.model for episode in each.scored for call in episode.model_calls),
            "sent": _distinct(
                f"{name}={value!r}"
                for episode in each.scored
                for call in episode.model_calls
                for name, value in call.sent.items()
            ),
        }
        for each in report.arms
    ]
    runs = [
        {
            "run": name,
            "suite": run.manifest.suite,
            "episodes": f"{len(run.episodes):,} of {run.planned:,}",
            "samples": run.manifest.samples,
            "date": run.manifest.date,
            "apigym": run.manifest.apigym,
            "digests": "\n".join(f"{what}: {digest[:12]}" for what, digest in run.manifest.digests.items()),
        }
        for name, run in report.runs.items()
    ]
    return [
        Table("arms", "Arms", "", [ARM, *(Column(key, key) for key in list(arms[0])[1:])], arms),
        Table("runs", "Runs", "", [Column(key, key) for key in runs[0]], runs),
    ]
