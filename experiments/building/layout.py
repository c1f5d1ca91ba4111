"""Write a built suite's folder. It can hold several libraries, each built by a command of its own.

A build replaces only files that apigym wrote and that nobody has changed since.
"""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from apigym.errors import InputError
from apigym.experiments.building.funnel import BaseFunnel
from apigym.experiments.building.splits import HELD_OUT_LIBRARY, built_splits
from apigym.folders import claim, require_own, write_own, written_in
from apigym.generation.source import content_id
from apigym.records import read_record, read_records, read_text, write_atomically
from apigym.sandbox.locks import local_wheel
from apigym.tasks import Discovery, Suite, Task, load_suite
from apigym.tasks.files import lists_in, records_in, yaml_in
from apigym.tasks.releases.release import Release
from apigym.tasks.suite import FORMAT, Environment, Knowledge, Manifest
from apigym.tasks.writing import dump, fields_of, lines, yaml_records

FUNNELS = "funnels"

_log = logging.getLogger(__name__)


@contextmanager
def drafting(folder: Path, name: str, found: Discovery, domain: str) -> Iterator[Suite]:
    """Hold `folder` for one build, and give a suite with no tasks to try them in."""
    with claim(folder, lambda names: FUNNELS in names), tempfile.TemporaryDirectory() as work:
        (folder / FUNNELS).mkdir(exist_ok=True)
        _adopt(folder)
        draft = _empty_suite(Path(work), name, found, domain)
        # An edit that is in the way must show now, and not after hours of building.
        splits = [file for split, file in lists_in(folder / "splits").items() if split in ("train", "test")]
        require_own(folder, [*_files_of(folder, name), *(file.relative_to(folder).as_posix() for file in splits)])
        _manifest_with(draft, folder)
        yield draft


def _empty_suite(folder: Path, name: str, found: Discovery, domain: str) -> Suite:
    """A suite with the discovery's environment, locked. Local packages are copied in as wheels."""

    def write(release: Release, suffix: str) -> tuple[str, ...]:
        (folder / "locks").mkdir(parents=True, exist_ok=True)
        pins = release.sandbox.lock(release.spec).pins
        write_atomically(folder / "locks" / f"{name}{suffix}.txt", lines(pins))
        return tuple(_portable(each, folder, f"wheels/{name}{suffix}") for each in release.spec.requirements)

    environment = Environment(
        library=found.new.library,
        domain=domain,
        requirements=write(found.new, ""),
        baseline=write(found.old, ".baseline") if found.old else (),
        python=found.package.python,
    )
    return Suite(name, folder, {name: environment}, {}, ())


def publish(draft: Suite, folder: Path, tasks: list[Task], knowledge: list[Knowledge], funnel: BaseFunnel) -> None:
    """Put one library's build in the suite's folder, in place of any earlier one, and split the whole suite anew."""
    name = draft.name
    if tasks:
        own = f"tasks/{name}.yaml"
        files: dict[str, bytes | None] = dict.fromkeys(_files_of(folder, name))
        files |= {path: (draft.folder / path).read_bytes() for path in _paths(draft.folder, "**/*")}
        files |= {own: yaml_records(tasks), f"knowledge/{name}.yaml": yaml_records(knowledge) or None}
        everything = _tasks_with(folder / own, tasks)
        held_out = [each.environment for each in (_funnels(folder) | {name: funnel}).values() if each.held_out]
        if (former := f"splits/{HELD_OUT_LIBRARY}.txt") in written_in(folder):
            files[former] = None
        splits = built_splits(everything, funnel.seed, held_out)
        files |= {f"splits/{split}.txt": lines(ids) for split, ids in splits.items()}
        manifest = _manifest_with(draft, folder)
        write_own(folder, files)
        _forget_gone(folder, name, everything)
        if manifest and _is_own(folder, _manifest_name(folder)):
            write_own(folder, {_manifest_name(folder): manifest})
        elif manifest:
            # It still holds someone's edits, so it isn't noted as ours.
            write_atomically(folder / _manifest_name(folder), manifest)
    # Last, since it marks the build as finished.
    write_funnel(folder, funnel)


def write_funnel(folder: Path, funnel: BaseFunnel) -> None:
    write_own(folder, {f"{FUNNELS}/{funnel.environment}.json": funnel.model_dump_json(indent=1).encode() + b"\n"})


def _paths(folder: Path, *patterns: str) -> list[str]:
    files = (file for each in patterns for file in folder.glob(each) if file.is_file())
    return sorted(file.relative_to(folder).as_posix() for file in files)


def _files_of(folder: Path, name: str) -> list[str]:
    """Those that the build of one environment replaces."""
    releases = [each for stem in (name, f"{name}.baseline") for each in (f"locks/{stem}.txt", f"wheels/{stem}/*")]
    return _paths(folder, f"tasks/{name}.yaml", f"knowledge/{name}.yaml", f"{FUNNELS}/{name}.json", *releases)


def _funnels(folder: Path) -> dict[str, BaseFunnel]:
    return {file.stem: read_record(file, BaseFunnel) for file in folder.glob(f"{FUNNELS}/[!.]*.json")}


def _tasks_with(file: Path, tasks: list[Task]) -> list[Task]:
    """The suite's tasks once `file` holds `tasks`."""
    others = (task for place, task in records_in(file.parent, Task) if not place.startswith(f"{file},"))
    return [*others, *tasks]


def _is_own(folder: Path, name: str) -> bool:
    try:
        require_own(folder, [name])
    except InputError:
        return False
    return True


def _manifest_name(folder: Path) -> str:
    return (yaml_in(folder) or folder / "suite.yaml").name


def _manifest_with(draft: Suite, folder: Path) -> bytes | None:
    """The manifest with the draft's environment, or None if it has that. Raises InputError if an edit would be lost."""
    file = folder / _manifest_name(folder)
    if not file.exists():
        return dump(fields_of(Manifest(format=FORMAT, name=folder.resolve().name, environments=draft.environments)))
    earlier = read_record(file, Manifest)
    if draft.environments.items() <= earlier.environments.items():
        return None
    if draft.name in earlier.environments or "#" in read_text(file):
        require_own(folder, [file.name])
    return dump(fields_of(earlier.model_copy(update={"environments": earlier.environments | draft.environments})))


def _forget_gone(folder: Path, environment: str, tasks: list[Task]) -> None:
    """Other lists, such as a model's, lose only the tasks that the environment no longer has."""
    ids = {task.id for task in tasks}
    for file in lists_in(folder / "splits").values():
        listed = read_text(file).splitlines()
        kept = [line for line in listed if line.strip() in ids or not line.strip().startswith(f"{environment}-")]
        if kept != listed:
            write_atomically(file, lines(kept))


def _adopt(folder: Path) -> None:
    """Note as ours the files of a suite that was built with no digests, except those that show an edit.

    Not every edit shows, so a copy of them is kept.
    """
    if written_in(folder) or not (funnels := _funnels(folder)):
        return
    tasks = [task for _, task in records_in(folder / "tasks", Task)]
    names = [file for name in funnels for file in _files_of(folder, name)] + _paths(folder, "suite.yaml")
    files = {name: (folder / name).read_bytes() for name in names}
    for name, funnel in funnels.items():
        if (file := f"tasks/{name}.yaml") in files:
            built = [task for _, task in read_records(folder / file, Task)]
            is_reworded = not name.endswith("-changed") and any(task.id != content_id(task) for task in built)
            if is_reworded or funnel.tasks not in (0, len(built)) or yaml_records(built) != files[file]:
                del files[file]
        for split, ids in built_splits(tasks, funnel.seed).items():
            if (path := folder / f"splits/{split}.txt").is_file() and set(read_text(path).splitlines()) == set(ids):
                files[f"splits/{split}.txt"] = path.read_bytes()
    if b"#" in files.get("suite.yaml", b""):
        del files["suite.yaml"]
    aside = Path(tempfile.mkdtemp(prefix="earlier-", dir=folder))
    write_own(aside, files)
    write_own(folder, files)
    _log.warning("%s has no record of edits, so a copy of its files is kept in %s.", folder, aside)


def writable_suite(suite: Suite, out: Path | None) -> Suite:
    """The suite to record lists in: itself, or its copy at `out`, which is made unless it is there already."""
    if out is None:
        if suite.is_shipped:
            raise InputError(f"{suite.name} is part of apigym, so a model's list goes in a copy. Give --out FOLDER.")
        return suite
    out = out.expanduser().resolve()
    if not yaml_in(out):
        if out.is_relative_to(suite.folder) or (out.exists() and (out.is_file() or any(out.iterdir()))):
            raise InputError(f"Can't copy {suite.name} to {out}. Give --out a new or empty folder outside the suite.")
        try:
            shutil.copytree(suite.folder, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
        except OSError as error:
            raise InputError(f"Can't copy {suite.name} to {out}: {error.strerror or error}.") from None
    if (copy := load_suite(out)).tasks != suite.tasks:
        raise InputError(f"{out} holds other tasks than {suite.name}. Give --out a new or empty folder.")
    return copy


def _portable(requirement: str, folder: Path, place: str) -> str:
    if not Path(requirement).is_absolute():
        return requirement
    wheel = local_wheel(Path(requirement))
    (folder / place).mkdir(parents=True, exist_ok=True)
    shutil.copyfile(wheel, folder / place / wheel.name)
    return f"./{place}/{wheel.name}"
