"""What a report found, in a few plain sentences. Each is about one group of tasks, or about the runs as a whole."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from apigym.envs.toolbox import SEARCHES
from apigym.experiments.report import statistics
from apigym.experiments.report.cautions import FEW_APIS, few_apis, unlike
from apigym.experiments.report.pairs import common_tasks, pair
from apigym.experiments.report.rates import compare
from apigym.experiments.report.results import NO_ANSWER, OUTCOMES, Results, failed_cut_off, outcome, passed
from apigym.experiments.report.searching import hit_of
from apigym.experiments.report.statistics import ALPHA
from apigym.experiments.report.tables import Table
from apigym.experiments.store import EpisodeRecord, Run
from apigym.grading.kinds.registry import kind_of
from apigym.text import counted

_MOST_NAMED = 3
_MEANINGS = {
    "WrongSyntax": "no usable answer",
    "WrongImport": "a wrong or missing import",
    "WrongAPISelection": "not using the right API",
    "WrongParam": "wrong arguments",
    "WrongShapeDtype": "data of the wrong shape or type",
    "WrongLogic": "a mistake that no other label covers",
    NO_ANSWER: "stopping with nothing to grade",
}


def findings(runs: dict[str, Run], groups: dict[str, list[Results]], tables: dict[str, dict[str, Table]]) -> list[str]:
    """A paragraph for each group of tasks, and one on whatever undermines the figures."""
    paragraphs = [" ".join(_of_group(name, arms, tables[name]["comparisons"])) for name, arms in groups.items()]
    if doubts := list(_doubts(runs, groups)):
        paragraphs.append(f"Take care: {'; '.join(doubts)}.")
    return paragraphs


def _of_group(group: str, everyone: Sequence[Results], comparisons: Table) -> Iterator[str]:
    if not (arms := [each for each in everyone if each.scored]):
        yield f"No episode of the {group} tasks was scored."
        return
    if common := common_tasks(arms, everyone).ids:
        rates = {each: each.on(common).share(passed) or 0.0 for each in arms}
        leaders = [each for each in arms if math.isclose(rates[each], max(rates.values()))]
        yield f"{_scope(group, arms, len(common))}, {_standing(leaders, rates, common, len(everyone))}."
        if others := [each for each in arms if each not in leaders]:
            yield _lead(leaders, sorted(others, key=lambda each: -rates[each]), everyone, comparisons)
    else:
        leaders = []
        yield f"The arms can't be ranked on the {group} tasks, since there is none on which all can be compared."
        if common_tasks(arms, everyone).left_out:
            yield "Each lacks a part of knowledge that some arm is meant to have."
    if len(arms) < len(everyone):
        yield f"Nothing was scored in {_named([each for each in everyone if not each.scored])}."
    yield from _failures(arms, leaders)
    yield from _search(arms)
    yield from _staleness(arms)


def _scope(group: str, arms: Sequence[Results], count: int) -> str:
    if count == (whole := len({task_id for each in arms for task_id in each.tasks})):
        return f"On the {counted(count, f'{group} task')}"
    which = "with a score" if len(arms) == 1 else "where the arms can be compared like for like"
    return f"On the {count:,} of {whole:,} {group} tasks {which}"


def _standing(leaders: Sequence[Results], rates: dict[Results, float], tasks: list[str], arms: int) -> str:
    best = rates[leaders[0]]
    if not best:
        return "no episode passed"
    if len(rates) == 1:
        rate = leaders[0].on(tasks).rate()
        interval = f" (95% interval {rate.low:.0%} to {rate.high:.0%})" if rate and rate.low is not None else ""
        return f"pass@1 is {_percent(best)}{interval}" + (f" in {_named(leaders)}" if arms > 1 else "")
    if len(leaders) == len(rates):
        return f"the arms tie, with a pass@1 of {_percent(best)}"
    second = max((each for each in rates if each not in leaders), key=rates.__getitem__)
    verb = "does best" if len(leaders) == 1 else "tie for best"
    return (
        f"{_named(leaders)} {verb}, with a pass@1 of {_percent(best)} "
        f"against {_percent(rates[second])} for {_named([second])}"
    )


def _lead(leaders: Sequence[Results], others: Sequence[Results], everyone: Sequence[Results], table: Table) -> str:
    p = {other: max(_p_of_lead(leader, other, everyone, table) for leader in leaders) for other in others}
    clear, unclear = [each for each in others if p[each] < ALPHA], [each for each in others if p[each] >= ALPHA]
    whose = "Its" if len(leaders) == 1 else "Their"
    if clear and unclear:
        return f"{whose} lead is beyond the noise over {_named(clear)}, but within it over {_named(unclear)}."
    side = "beyond" if clear else "within"
    if len(others) > 1:
        return f"{whose} lead over each of the other arms is {side} the noise."
    (only,) = p.values()
    return f"{whose} lead is {side} the noise (Holm p {'< 0.001' if only < 0.001 else f'= {only:.3f}'})."


def _p_of_lead(leader: Results, other: Results, everyone: Sequence[Results], comparisons: Table) -> float:
    """The table's Holm p, so that the two agree. A pair that it lacks is corrected as one more of its tests."""
    tested = [row for row in comparisons.rows if "p" in row]
    row = next((row for row in tested if {row["from"], row["to"]} == {leader.name, other.name}), None)
    if row is None:
        row = compare(pair(other, leader, everyone))
        row["p_holm"] = statistics.holm([*(each["p"] for each in tested), row.get("p", 1.0)])[-1]
    # A pair may share more tasks than all the arms do, and on those the other may be ahead.
    gain = row["change"].value * (1 if row["to"] == leader.name else -1) if "change" in row else 0
    return float(row["p_holm"]) if gain > 0 else 1.0


def _failures(arms: Sequence[Results], leaders: Sequence[Results]) -> Iterator[str]:
    labels, text = _commonest([episode for each in arms for episode in each.scored])
    if not labels:
        return
    where = " over all arms" if len(arms) > 1 else ""
    yield f"The commonest {'failure' if len(labels) == 1 else 'failures'}{where} {text}."
    if len(leaders) == 1:
        own, text = _commonest(leaders[0].scored)
        if own and own != labels:
            yield f"In {_named(leaders)} {'it' if len(own) == 1 else 'they'} {text}."
        # What an arm with the leader's knowledge fails by tells why it is behind.
        rivals = [each for each in arms if each not in leaders and each.arm.knowledge == leaders[0].arm.knowledge]
        own, text = _commonest([episode for each in rivals for episode in each.scored])
        if own and own != labels and len(rivals) < len(arms) - 1:
            yield f"In {_named(rivals)} {'it' if len(own) == 1 else 'they'} {text}."


def _commonest(episodes: Sequence[EpisodeRecord]) -> tuple[list[str], str]:
    """The labels that most failures have, and the end of a sentence on them."""
    counts = Counter(outcome(episode) for episode in episodes if not passed(episode))
    if not counts:
        return [], ""
    most, failures = max(counts.values()), counted(counts.total(), "failure")
    labels = [label for label in OUTCOMES if counts[label] == most]
    if len(labels) > 1:
        return labels, f"are {_joined(labels)}, with {most:,} each of {failures}"
    return labels, f"is {labels[0]} ({_MEANINGS[labels[0]]}), with {most:,} of {failures}"


def _search(arms: Sequence[Results]) -> Iterator[str]:
    able = [each for each in arms if each.arm.delivery == "retrieved" or set(SEARCHES) & set(each.arm.offered)]
    by_hit: dict[bool | None, list[EpisodeRecord]] = {True: [], False: [], None: []}
    shares = {}
    for each in (each for each in able if each.retrieves):
        hits = [(hit_of(episode, each), episode) for episode in each.targeted.scored]
        for hit, episode in hits:
            by_hit[hit].append(episode)
        if searched := [hit for hit, _ in hits if hit is not None]:
            shares[each] = sum(searched) / len(searched)
    found, missed, idle = by_hit.values()
    if shares:
        episodes = counted(len(found) + len(missed), "episode")
        yield f"Search found what the task needs in {len(found):,} of {episodes} that searched{_spread(shares)}."
    if found and missed:
        after_hit, after_miss = (f"{sum(map(passed, each)):,} of {len(each):,}" for each in (found, missed))
        yield f"After a hit {after_hit} passed, and after a miss {after_miss}."
    if idle:
        yield f"{counted(len(idle), 'episode')} could have searched and didn't."


def _staleness(arms: Sequence[Results]) -> Iterator[str]:
    tasks = {task.id: task for each in arms for task in each.tasks.values() if kind_of(task).can_be_stale(task)}
    stale = {each: [one.stale for one in each.scored if one.task_id in tasks] for each in arms}
    if not (episodes := sum(map(len, stale.values()))):
        return
    release = "real" if any(task.invented_from for task in tasks.values()) else "older"
    shares = {each: sum(flags) / len(flags) for each, flags in stale.items() if flags}
    count = sum(map(sum, stale.values()))
    yield (
        f"The answer was stale, which means right only for the {release} release, in {count:,} of "
        f"{counted(episodes, 'episode')} ({_percent(count / episodes)}){_spread(shares)}."
    )


def _doubts(runs: dict[str, Run], groups: dict[str, list[Results]]) -> Iterator[str]:
    """The warnings that bear most on the figures, in brief."""
    episodes = [episode for run in runs.values() for episode in run.episodes]
    planned = sum(run.planned for run in runs.values())
    if len(episodes) < planned:
        yield f"only {len(episodes):,} of {counted(planned, 'episode')} {_were(len(episodes))} played"
    if errors := sum(episode.status == "error" for episode in episodes):
        yield f"{errors:,} of {counted(len(episodes), 'episode')} ended in an error and {_were(errors)}n't scored"
    failed = [episode for episode in episodes if episode.status == "fail"]
    reasons = Counter(episode.stop_reason for episode in failed)
    cut_off = sum(map(failed_cut_off, failed))
    for count, what in (
        (cut_off, "a token limit cut off the reply"),
        (reasons["agent_error"], "the agent crashed"),
        (reasons["timeout"], "the agent ran out of time"),
    ):
        if count:
            yield f"{what} in {count:,} of {counted(len(failed), 'failure')}"
    if any(unlike(runs)):
        yield "the runs differ in more than their arms"
    if any(episode.weaker for episode in episodes):
        yield "some verdicts rest on a test script, which is weaker"
    if any(few_apis(groups)):
        yield f"with fewer than {FEW_APIS} APIs or problems behind a rate, only a large difference can show"


def _spread(shares: dict[Results, float]) -> str:
    least, most = min(shares, key=shares.__getitem__), max(shares, key=shares.__getitem__)
    if shares[least] == shares[most]:
        return ""
    return f", from {_percent(shares[least])} in {_named([least])} to {_percent(shares[most])} in {_named([most])}"


def _named(arms: Sequence[Results]) -> str:
    names = [f'"{each.name}"' for each in arms]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more arms"]
    return _joined(names)


def _joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _percent(share: float) -> str:
    return f"{share:.1%}"


def _were(count: int) -> str:
    return "was" if count == 1 else "were"
