"""What one run may use."""

import math
from dataclasses import dataclass, replace

from apigym.errors import InputError

_MB = 1 << 20


@dataclass(frozen=True)
class Limits:
    """The limits of one sandboxed process and all that it starts. Times are in seconds and sizes in bytes.

    Attributes:
        cpu: Processor time. It is the limit that counts, since it doesn't depend on how busy the machine is.
        wall: Elapsed time, less the time spent waiting for a core. It catches sleeps and deadlocks.
        memory: Memory above what the imported library already holds.
        processes: Processes and threads.
        disk: Files written.
        result: The serialised values.
    """

    cpu: float = 10.0
    wall: float = 20.0
    memory: int = 2048 * _MB
    processes: int = 128
    disk: int = 64 * _MB
    result: int = 64 * _MB

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, (int, float)) or not 0 < value < math.inf:
                raise InputError(f"The {name} limit must be a number above 0, not {value!r}.")
            if name not in ("cpu", "wall") and not isinstance(value, int):
                raise InputError(f"The {name} limit must be a whole number, not {value}.")

    @classmethod
    def from_timeout(cls, seconds: float | None) -> "Limits":
        """The default limits, with `seconds` of processor time and twice that of elapsed time."""
        return cls() if seconds is None else cls(cpu=seconds, wall=2 * seconds)

    @property
    def sizes(self) -> tuple[int, ...]:
        """The limits other than times."""
        return self.memory, self.processes, self.disk, self.result

    def extended(self, seconds: float) -> "Limits":
        """These limits with more time."""
        return replace(self, cpu=self.cpu + seconds, wall=self.wall + 2 * seconds)

    def describe(self, name: str) -> str:
        """One limit, as a phrase for a message."""
        return {
            "cpu": f"{self.cpu:g} s of CPU time",
            "wall": f"{self.wall:g} s of elapsed time",
            "memory": f"{self.memory / _MB:g} MB of memory",
            "processes": f"{self.processes} processes and threads",
            "disk": f"{self.disk / _MB:g} MB of files",
            "result": f"{self.result / _MB:g} MB of results",
        }[name]
