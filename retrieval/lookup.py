"""Find an API by a name that isn't its full path."""

from collections.abc import Iterable, Iterator

from rapidfuzz import fuzz

from apigym.retrieval.entries import STALE, Entry, Passage

_MOST_SUGGESTED = 5
_LEAST_LIKENESS = 70


def ending_in(name: str, entries: Iterable[Entry]) -> str | None:
    """The id of the API whose path ends in `name`, or else in its last part. Of several, only a shallowest will do."""
    paths = list(_paths(entries))
    for ending in dict.fromkeys([name, name.rpartition(".")[2]]):
        depths = {
            entry: (entry.startswith(STALE), path.count(".")) for entry, path in paths if path.endswith(f".{ending}")
        }
        if depths:
            best = [entry for entry, depth in depths.items() if depth == min(depths.values())]
            return best[0] if len(best) == 1 else None
    return None


def nearest_paths(name: str, entries: Iterable[Entry]) -> list[str]:
    """The paths whose last part is most like that of `name`."""
    name = name[:200]
    last = name.rpartition(".")[2].lower()
    likeness = {path: fuzz.ratio(last, path.rpartition(".")[2].lower()) for _, path in _paths(entries)}
    near = [path for path in likeness if likeness[path] >= _LEAST_LIKENESS]
    return sorted(near, key=lambda path: (-likeness[path], -fuzz.ratio(name, path)))[:_MOST_SUGGESTED]


def _paths(entries: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    """Each API's id with each of its paths, the shortest last."""
    for entry in entries:
        if not isinstance(entry, Passage):
            paths = sorted((entry.api.removeprefix(STALE), *entry.aliases), key=lambda path: -path.count("."))
            yield from ((entry.api, path) for path in paths)
