"""Whether a stored run may go on under today's settings."""

import logging
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from apigym.errors import InputError
from apigym.experiments.experiment import Arm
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


def arms_as_begun(arms: Sequence[Arm], before: "Manifest | None") -> list[Arm]:
    """The arms as an earlier apigym began them. It spelt their names in another way, and had one limit on replies."""
    if not (before and before.is_earlier and len(before.arms) == len(arms)):
        return list(arms)
    pairs = list(zip(before.arms, arms, strict=True))
    if not all(_plays_alike(old, arm, before.samples) for old, arm in pairs):
        return list(arms)
    return [arm.model_copy(update={"name": old.name, "max_tokens": old.max_tokens}) for old, arm in pairs]


def _upgraded(run: "Run", now: "Manifest", tasks: Collection[Task]) -> "Manifest":
    """A manifest with no date is of an earlier apigym. Whatever its user chose must still be the same."""
    before, arms = run.manifest, {arm.name: arm for arm in now.arms}
    alike = [
        arms[old.name] if old.name in arms and _plays_alike(old, arms[old.name], before.samples) else old
        for old in before.arms
    ]
    digests = {name: value for name, value in before.digests.items() if not name.startswith(_OF_APIGYM)}
    then = before.model_copy(update={"arms": alike, "digests": now.digests | digests})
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
    arms = {arm.name: arm.model_dump(mode="json", exclude=_FREE) for arm in manifest.arms}
    return {
        "arms": sorted(arms),
        **{f"{name} of {arm!r}": value for arm, settings in arms.items() for name, value in settings.items()},
        "samples": manifest.samples,
        "tasks": sorted(task.id for task in tasks),
        "sandbox": manifest.sandbox,
        "tools": manifest.tools,
        **{f"digest of the {name}": value for name, value in manifest.digests.items()},
    }
