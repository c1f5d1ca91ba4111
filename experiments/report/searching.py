"""How searches went: whether they found what was needed, how soon, and what came of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median

from apigym.experiments.report import statistics
from apigym.experiments.report.rates import PASS_RATE
from apigym.experiments.report.results import Results, passed
from apigym.experiments.report.statistics import Estimate
from apigym.experiments.report.tables import ARM, Column, Row, Table
from apigym.experiments.store import EpisodeRecord

SEARCH_OUTCOMES = {True: "failed_after_hit", False: "failed_after_miss", None: "failed_without_search"}
STAGES = ("passed", "never_found", "found_but_not_read", "read_but_misused", "never_looked")


def retrieval(everyone: Sequence[Results]) -> Table:
    rows = []
    for each in _searching(everyone):
        hit = {episode.key: hit_of(episode, each) for episode in each.scored}
        failures = Counter(hit[episode.key] for episode in each.scored if not passed(episode))
        with_outcome = {found: _among(each, {key for key in hit if hit[key] is found}) for found in (True, False)}
        searched = _among(each, {key for key in hit if hit[key] is not None})
        rows.append(
            {
                "arm": each.name,
                "hit": searched.rate(lambda episode: episode.exposure.hit),
                "pass_after_hit": with_outcome[True].rate(),
                "pass_after_miss": with_outcome[False].rate(),
                "passed": len(each.scored) - failures.total(),
                **{name: failures[found] for found, name in SEARCH_OUTCOMES.items()},
            }
        )
    columns = [
        ARM,
        Column("hit", "target found", "rate"),
        Column("pass_after_hit", "pass@1 after a hit", "rate"),
        Column("pass_after_miss", "pass@1 after a miss", "rate"),
        *_counts("passed", *SEARCH_OUTCOMES.values()),
    ]
    note = "Of the episodes that searched, a hit is one whose results held the target, and every further hop."
    return Table("retrieval", "Hits and misses", note, columns, rows)


def stages(everyone: Sequence[Results]) -> Table:
    rows = []
    for each in _with_ranks(everyone):
        counts = Counter(map(_stage, each.scored))
        rows.append({"arm": each.name, **{name: counts[name] for name in STAGES}})
    note = "A failure is put down to the first thing that was missing. With several hops, all must be found and read."
    return Table("search_stages", "Where failures began", note, [ARM, *_counts(*STAGES)], rows)


def effort(everyone: Sequence[Results]) -> Table:
    rows = []
    for each in _with_ranks(everyone):
        seen = [episode.exposure for episode in each.scored]
        best = [min(filter(None, ranks), default=None) for one in seen for ranks in zip(*one.ranks, strict=True)]
        found = list(filter(None, best))
        rows.append(
            {
                "arm": each.name,
                "rank": median(found) if found else None,
                "mrr": _mean(1 / rank if rank else 0 for rank in best),
                "searches": _mean(len(one.ranks) for one in seen),
                "searches_to_hit": _mean(one.searches_to_hit for one in seen),
                "tokens_to_hit": _mean(one.tokens_to_hit for one in seen),
            }
        )
    columns = [
        ARM,
        Column("rank", "median rank", "number"),
        Column("mrr", "MRR", "number"),
        Column("searches", "mean searches", "number"),
        Column("searches_to_hit", "searches until the hit", "number"),
        Column("tokens_to_hit", "tokens until the hit", "count"),
    ]
    note = (
        "A rank is the best that a needed API had in an episode. MRR counts one that never came as 0. "
        "The last two are means over the episodes with a hit, and count the tokens of knowledge that were shown."
    )
    return Table("search_effort", "The effort of finding", note, columns, rows)


def by_search(everyone: Sequence[Results]) -> Table:
    rows: list[Row] = []
    for each in _with_ranks(everyone):
        searched = each.where(lambda episode: episode.exposure.ranks)
        for number in range(1, 1 + max((len(one.exposure.ranks) for one in searched.scored), default=0)):
            these = [one.exposure.ranks[number - 1] for one in searched.scored if len(one.exposure.ranks) >= number]
            ranks = [rank for search in these for rank in search]
            rows.append(
                {
                    "arm": each.name,
                    "search": number,
                    "recall": _recall(searched, number),
                    "mrr": _mean(1 / rank if rank else 0 for rank in ranks),
                    "rank": median(found) if (found := list(filter(None, ranks))) else None,
                    "episodes": len(these),
                }
            )
    columns = [
        ARM,
        Column("search", "search", "count"),
        Column("recall", "recall", "rate"),
        Column("mrr", "MRR", "number"),
        Column("rank", "median rank", "number"),
        Column("episodes", "episodes", "count"),
    ]
    note = "The share of the needed APIs that had been found by each search, among the episodes that searched."
    return Table("by_search", "Recall by search", note, columns, rows, "search", "recall")


def by_budget(everyone: Sequence[Results]) -> Table:
    """Arms that differ in `max_searches` alone make one line."""
    lines: dict[tuple[str, str], list[Results]] = {}
    for each in (each for each in everyone if each.arm.max_searches is not None and each.scored):
        lines.setdefault((each.run_name, each.arm.model_dump_json(exclude={"name", "max_searches"})), []).append(each)
    rows = []
    for line in (line for line in lines.values() if len(line) > 1):
        shared = [word for word in line[0].name.split() if all(word in each.name.split() for each in line)]
        name = " ".join(shared) or line[0].arm.agent
        for each in sorted(line, key=lambda each: each.arm.max_searches or 0):
            rows.append({"arm": name, "max_searches": each.arm.max_searches, "pass_at_1": each.rate()})
    columns = [ARM, Column("max_searches", "searches allowed", "count"), PASS_RATE]
    note = "Arms that differ in `max_searches` alone are on one line."
    return Table("by_budget", "Pass rate by budget of searches", note, columns, rows, "max_searches", PASS_RATE.key)


def _searching(everyone: Sequence[Results]) -> list[Results]:
    return [each.targeted for each in everyone if each.retrieves and each.targeted.scored]


def _with_ranks(everyone: Sequence[Results]) -> list[Results]:
    """A run that an earlier apigym began has no record of ranks or of what was read."""
    return [each for each in _searching(everyone) if not each.run.manifest.is_earlier]


def hit_of(episode: EpisodeRecord, results: Results) -> bool | None:
    """An earlier apigym recorded a hit where an API was read by name, with no search."""
    searched = results.arm.delivery == "retrieved" or any(turn.hits is not None for turn in episode.turns)
    return None if not searched and any(turn.tool == "read" for turn in episode.turns) else episode.exposure.hit


def _among(results: Results, keys: set[tuple[str, str, int]]) -> Results:
    return results.where(lambda episode: episode.key in keys)


def _stage(episode: EpisodeRecord) -> str:
    seen = episode.exposure
    if passed(episode):
        return "passed"
    if seen.read:
        return "read_but_misused"
    return {True: "found_but_not_read", False: "never_found", None: "never_looked"}[seen.hit]


def _recall(results: Results, searches: int) -> Estimate:
    def of_episode(episode: EpisodeRecord) -> float:
        return fmean(any(ranks) for ranks in zip(*episode.exposure.ranks[:searches], strict=True))

    scores = [fmean(map(of_episode, episodes)) for episodes in results.by_task.values()]
    return statistics.rate(scores, results.apis(results.by_task), len(results.scored))


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _counts(*names: str) -> list[Column]:
    return [Column(name, name.replace("_", " "), "count") for name in names]
