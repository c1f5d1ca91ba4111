"""Report each step of a trainer, and keep a checkpoint that a kill can't spoil. Importing this loads transformers."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from transformers import TrainerCallback

from apigym.training.folder import Step
from apigym.training.groups import Groups
from apigym.training.replay import Replay

# A checkpoint is due once training has run this many times as long as the last one took to write.
_WORK_PER_SAVE = 20
_WHOLE = "whole"
_METRICS = {
    "loss": "loss",
    "grad_norm": "gradient_norm",
    "reward": "reward",
    "frac_reward_zero_std": "tied_groups",
    "rewards/margins": "margin",
}


def last_checkpoint(folder: Path) -> tuple[int, Path | None]:
    """The newest whole checkpoint and its step. Any that a kill cut short is removed."""
    found: list[tuple[int, Path | None]] = [(0, None)]
    for path in folder.glob("checkpoint-*"):
        if (path / _WHOLE).exists():
            found.append((int(path.name.rpartition("-")[2]), path))
        else:
            shutil.rmtree(path)
    return max(found, key=lambda pair: pair[0])


class StepKeeper(TrainerCallback):  # type: ignore[misc]
    """If `on_step` raises, that step gets no checkpoint."""

    def __init__(self, replay: Replay | None, groups: Groups | None, on_step: Callable[[Step], None]) -> None:
        self._replay, self._groups, self._on_step = replay, groups, on_step
        self._next_save = 0.0

    def on_step_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._began = time.perf_counter(), time.process_time()
        # The trainer adds the step's own gradients to these, whatever its method.
        self._replay_loss = self._replay.add_gradients(state.global_step) if self._replay else None

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        control.should_save = time.perf_counter() >= self._next_save and state.global_step < state.max_steps

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, Any], **_: Any) -> None:
        if "loss" not in logs:
            return
        wall, cpu = self._began
        step = Step(
            step=state.global_step,
            seconds=time.perf_counter() - wall,
            cpu_seconds=time.process_time() - cpu,
            replay_loss=self._replay_loss,
            **(self._groups.summary() if self._groups else {}),
            **{ours: logs[theirs] for theirs, ours in _METRICS.items() if theirs in logs},
        )
        self._on_step(step)
        self._logged = time.perf_counter()

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        newest = Path(args.output_dir, f"checkpoint-{state.global_step}")
        (newest / _WHOLE).touch()
        for older in set(newest.parent.glob("checkpoint-*")) - {newest}:
            shutil.rmtree(older)
        now = time.perf_counter()
        self._next_save = now + _WORK_PER_SAVE * (now - self._logged)
