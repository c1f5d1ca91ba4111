"""Whether a stored run may go on under today's settings."""

import logging
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from apigym.errors import InputError
from apigym.experiments.experiment import Arm
from apigym.experiments.names import in_force, spelt_out
from apigym.folders import require_same
from apigym.model_settings import REPLY_TOKENS, SAMPLING_TEMPERATURE
from apigym.tasks import Task

if TYPE_CHECKING:
    from apigym.experiments.store import Manifest, Run

_HINT = "`apigym report` compares runs from several folders."
# Digests that change with apigym itself.
_OF_APIGYM = ("suite", "prompts", "index of")
# These change no reply. The address is compared apart, wherever it came from.
_FREE = {"request_timeout", "api_base"}


def continued(run: "Run", now: "Manifest", tasks: Collection[Task], server_moved: bool) -> "Manifest":
    """The manifest with which `run` goes on. Raises InputError if its episodes were played in another way."""
    before = run.manifest
    if before.date is None:
        now = _upgraded(run, now, tasks)
    else:
        require_same(run.folder, "a run", _settings(before, run.tasks.values()), _settings(now, tasks), _HINT)
        now = before.model_copy(update={"servers": now.servers})
    for arm, server in before.servers.items():
        if server != now.servers.get(arm) and not server_moved:
            was, is_now = (each or "its provider" for each in (server, now.servers.get(arm)))
            raise InputError(
                f"{run.folder} holds a run with other settings (the server of {arm!r}: {was}, and now {is_now}). "
                "If the same model has only moved, add --server-moved. Otherwise give --out another folder."
            )
    return now


def require_same_plan(
    folder: Path, before: "Manifest", stored: Iterable[Task], arms: Sequence[Arm], tasks: Iterable[Task], samples: int
) -> None:
    """As much of `continued` as can be checked before any environment is built."""
    now = before.model_copy(update={"arms": list(arms), "samples": samples})
    then = before.model_copy(update={"arms": _as_of_today(before, arms)}) if before.date is None else before
    require_same(folder, "a run", _settings(then, stored), _settings(now, tasks), _HINT)


def arms_as_begun(arms: Sequence[Arm], before: "Manifest | None") -> list[Arm]:
    """The arms as an earlier apigym began them. It spelt their names in another way, and had one limit on replies."""
    if before is None:
        return list(arms)
    if before.is_earlier and len(before.arms) == len(arms):
        pairs = list(zip(before.arms, arms, strict=True))
        if all(_plays_alike(old, arm, before.samples) for old, arm in pairs):
            return [arm.model_copy(update={"name": old.name, "max_tokens": old.max_tokens}) for old, arm in pairs]
    stored = dict(zip(spelt_out(before.arms), (old.name for old in before.arms), strict=True))
    return [arm.model_copy(update={"name": stored.get(arm.name, arm.name)}) for arm in arms]


def _as_of_today(before: "Manifest", arms: Iterable[Arm]) -> list[Arm]:
    """The arms of a manifest with no date, each replaced by today's arm of its name if that plays alike."""
    named = {arm.name: arm for arm in arms}
    return [
        named[old.name] if old.name in named and _plays_alike(old, named[old.name], before.samples) else old
        for old in before.arms
    ]


def _upgraded(run: "Run", now: "Manifest", tasks: Collection[Task]) -> "Manifest":
    """A manifest with no date is of an earlier apigym. Whatever its user chose must still be the same."""
    before = run.manifest
    digests = {name: value for name, value in before.digests.items() if not name.startswith(_OF_APIGYM)}
    then = before.model_copy(update={"arms": _as_of_today(before, now.arms), "digests": now.digests | digests})
    require_same(run.folder, "a run", _settings(then, run.tasks.values()), _settings(now, tasks), _HINT)
    for task in tasks:
        if task.model_dump() != run.tasks[task.id].model_dump():
            raise InputError(f"{run.folder} holds a run of another version of {task.id}. Give --out another folder.")
    if sum(episode.status != "error" for episode in run.episodes) == run.planned:
        return before
    message = "Warning: an earlier apigym began %s, and its prompts and grading may differ. The report will say so."
    logging.getLogger(__name__).warning(message, run.folder)
    return now.model_copy(update={"began_with": before.digests})


def _plays_alike(old: Arm, arm: Arm, samples: int) -> bool:
    """A run with no date stored the default of these two, where today an arm leaves them unset."""
    unset = {name for name in ("temperature", "max_tokens") if getattr(arm, name) is None}
    is_default = "max_tokens" not in unset or old.max_tokens in (None, REPLY_TOKENS)
    is_default &= "temperature" not in unset or old.temperature in (None, SAMPLING_TEMPERATURE if samples > 1 else 0.0)
    first, second = (each.model_dump(mode="json", exclude={"name", *unset, *_FREE}) for each in (old, arm))
    return is_default and first == second


def _settings(manifest: "Manifest", tasks: Iterable[Task]) -> dict[str, Any]:
    arms = {arm.name: in_force(arm) | dict.fromkeys(_FREE) for arm in manifest.arms}
    return {
        "arms": sorted(arms),
        **{f"{name} of {arm!r}": value for arm, settings in arms.items() for name, value in settings.items()},
        "samples": manifest.samples,
        "tasks": sorted(task.id for task in tasks),
        "sandbox": manifest.sandbox,
        "tools": manifest.tools,
        **{f"digest of the {name}": value for name, value in manifest.digests.items()},
    }
