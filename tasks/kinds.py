"""What loading a task needs to know of its kind. The kinds themselves are in `apigym.grading.kinds`."""

import importlib
from typing import TYPE_CHECKING

from apigym.errors import InputError, unknown
from apigym.plugins import installed, load_callable

if TYPE_CHECKING:
    from apigym.tasks.task import Task

# The shipped kinds grade, which this folder knows nothing of. So they are loaded as a plug-in is.
_SHIPPED = "apigym.grading.kinds"
_KINDS: dict[str, "StoredKind"] = {}


class StoredKind:
    """A subclass that sets `name` is registered as it is defined."""

    name: str
    needs: tuple[str, ...] = ("difficulty", "observe")  # The fields that a task can't leave out.
    details: tuple[str, ...] = ()  # The keys of a task's `details`, which are the kind's own fields.
    uses_baseline = False  # Whether a deprecation fails an answer, and failures are tried on the older release.

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            if (rival := _KINDS.get(cls.name)) and type(rival).__module__ != cls.__module__:
                raise InputError(f"The kind {cls.name!r} is already defined, in {type(rival).__module__}.")
            _KINDS[cls.name] = cls()

    def problems(self, task: "Task") -> dict[str, str]:
        """What is wrong with a task's record, by field."""
        return {name: "missing" for name in self.needs if not getattr(task, name)}

    def query(self, task: "Task") -> str:
        """What an agent can see of the task, as a thing to search for."""
        return f"{task.description.strip()}\n{task.context}"


def kind_names() -> list[str]:
    """What a task's `kind` may be. A script task is stored as a `use` task with a `test`."""
    importlib.import_module(_SHIPPED)
    return [name for name in dict.fromkeys([*_KINDS, *installed("kind")]) if name != "script"]


def find_kind(name: str) -> StoredKind:
    """Raises InputError if no kind of that name is defined or installed."""
    if name not in _KINDS:
        importlib.import_module(_SHIPPED)
    if name not in _KINDS and name not in installed("kind"):
        raise unknown("kind", name, kind_names(), "If a package offers it, install that.")
    if name not in _KINDS and getattr(load_callable(name, "kind"), "name", None) != name:
        raise InputError(f"The entry point {name!r} of apigym.kinds must name a Kind whose `name` is the same.")
    return _KINDS[name]
