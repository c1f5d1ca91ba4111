"""The record of an invented release, which a suite keeps in `releases/ENVIRONMENT.json`."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from apigym.errors import InputError
from apigym.records import known_format, read_record
from apigym.sandbox.guest.invented.wording import Renaming
from apigym.sandbox.invented import InventedRelease
from apigym.tasks.api import Kind, ParameterKind
from apigym.tasks.task import ChangeKind, Record

Sequences = Literal["tuple", "list", "array", "iterator"]


class RealParameter(Record):
    name: str
    kind: ParameterKind
    default: str | None = Field(None, description="As source text. None if there is no default.")


class InventedParameter(RealParameter):
    real: str | None = Field(None, description="Its real name, if that is another.")
    real_default: str | None = Field(None, description="Its real default, if leaving it out now does something else.")
    inverted: bool = Field(False, description="True does what False did, and False what True did.")
    options: dict[str, str] = Field({}, description="The new names of its values, by their real ones.")

    @property
    def real_name(self) -> str:
        return self.real or self.name


class ApiChange(Record):
    """What an invented release does to one API."""

    change: ChangeKind
    kind: Kind
    paths: tuple[str, ...] = Field(min_length=1, description="Its real public paths, the documented one first.")
    new_paths: tuple[str, ...] = Field(min_length=1, description="Its paths in this release.")
    hidden: tuple[str, ...] = Field((), description="Real paths that aren't meant for users.")
    namesakes: tuple[str, ...] = Field((), description="Other APIs that have its real name.")
    name: str | None = Field(None, description="Its new name.")
    module: str | None = Field(None, description="Where it has moved.")
    real_parameters: tuple[RealParameter, ...] = ()
    parameters: tuple[InventedParameter, ...] = Field((), description="Its signature, if calls of it change.")
    reverses: Sequences | None = Field(None, description="A result of this type comes in the opposite order.")

    @property
    def api(self) -> str:
        return self.paths[0]

    @property
    def plain(self) -> dict[str, Any]:
        """As the guest's code takes it."""
        return self.model_dump(mode="json", exclude_defaults=True)


class Changes(BaseModel):
    """All that differs from the real release."""

    model_config = ConfigDict(extra="forbid")

    format: Annotated[int, known_format(1)]
    library: str
    changes: tuple[ApiChange, ...]

    def at(self, real_path: str | None) -> ApiChange | None:
        return self._by_path.get(real_path or "")

    def new_path(self, real_path: str) -> str:
        """Where an API is now. A renamed class takes its members along."""
        owner, _, name = real_path.rpartition(".")
        change = self.at(real_path)
        if change and change.module:
            return f"{change.module}.{change.name}"
        return f"{self.new_path(owner)}.{(change and change.name) or name}" if owner else name

    def real_path(self, path: str) -> str | None:
        """What is now at `path`, by its real path. None where the release has taken that away."""
        if path in self._by_new_path:
            return self._by_new_path[path]
        owner, _, name = path.rpartition(".")
        real_owner = self.real_path(owner) if owner else ""
        if real_owner is None:
            return None
        real = f"{real_owner}.{name}" if owner else name
        return real if self.new_path(real) == path else None

    @cached_property
    def renaming(self) -> Renaming:
        return Renaming(change.plain for change in self.changes)

    def dump(self) -> bytes:
        return self.model_dump_json(indent=1, exclude_defaults=True).encode() + b"\n"

    @cached_property
    def _by_path(self) -> dict[str, ApiChange]:
        return {path: change for change in self.changes for path in (*change.hidden, *change.paths)}

    @cached_property
    def _by_new_path(self) -> dict[str, str]:
        return {self.new_path(path): path for change in self.changes for path in reversed(change.paths)}


@lru_cache(maxsize=8)
def changes_of(release: InventedRelease) -> Changes:
    if isinstance(release.source, Path):
        return read_record(release.source, Changes)
    try:
        return Changes.model_validate_json(release.source)
    except ValueError as error:
        raise InputError(f"Can't read an invented release: {error}") from None
