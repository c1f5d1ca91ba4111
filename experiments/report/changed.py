"""The tables for tasks on changed APIs: stale knowledge, the text metrics, and what was chosen."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Literal

from apigym.experiments.report.rates import PASS_RATE
from apigym.experiments.report.results import Results, final_reply, passed
from apigym.experiments.report.tables import ARM, TASKS, Column, Row, Table
from apigym.experiments.store import EpisodeRecord
from apigym.grading.kinds.registry import kind_of
from apigym.grading.kinds.text_metrics import Likeness, likeness
from apigym.tasks.task import LETTERS, Task

_METRICS = dict(zip(Likeness._fields, ("BLEU", "ROUGE-L", "edit distance", "CodeBLEU"), strict=True))
_KS = (1, 3, 5)


def staleness(everyone: Sequence[Results]) -> Table:
    rows = [
        {
            "arm": each.name,
            "stale": each.rate(lambda episode: episode.stale),
            "of_failures": each.where(lambda episode: not passed(episode)).share(lambda episode: episode.stale),
            "only_warns": each.share(lambda episode: episode.stale and episode.values_correct),
            "tasks": len(each.by_task),
        }
        for each in _where(everyone, lambda task: kind_of(task).can_be_stale(task))
    ]
    columns = [
        ARM,
        Column("stale", "stale", "rate"),
        Column("of_failures", "of the failures", "share"),
        Column("only_warns", "only warns", "share"),
        TASKS,
    ]
    note = (
        "The share of answers that fail here, and give the right values on the older release. "
        "Those that only warn give them here too, with a deprecation warning."
    )
    return Table("stale", "Stale knowledge", note, columns, rows)


def inventions(everyone: Sequence[Results], by: Literal["change", "hops"]) -> Table:
    rows: list[Row] = []
    for each in _where(everyone, lambda task: task.invented_from is not None):
        for group in sorted({getattr(each.tasks[task_id], by) for task_id in each.by_task}):
            part = each.on([task_id for task_id in each.by_task if getattr(each.tasks[task_id], by) == group])
            shares = {"pass_at_1": part.rate(), "stale": part.rate(lambda episode: episode.stale)}
            rows.append({"arm": each.name, by: str(group), **shares, "tasks": len(part.by_task)})
    columns = [ARM, Column(by, by), Column("pass_at_1", "pass@1", "rate"), Column("stale", "stale", "rate"), TASKS]
    note = "A stale answer is right for the real release: the model followed its memory, and not the documentation."
    return Table(f"invented_by_{by}", f"Invented releases, by {by}", note, columns, rows)


def text_metrics(everyone: Sequence[Results]) -> Table:
    rows = [_text_row(each) for each in _where(everyone, lambda task: kind_of(task).has_text_metrics)]
    columns = [ARM, PASS_RATE, *(Column(key, title, "number") for key, title in _METRICS.items()), TASKS]
    note = (
        "How alike the answer's arguments and the reference's are, from 0 to 1; for edit distance, lower is better. "
        "A legacy call differs by a word or two and so scores well, though it fails."
    )
    return Table("text_metrics", "Text metrics", note, columns, rows)


def choices(everyone: Sequence[Results]) -> Table:
    arms = _where(everyone, lambda task: task.options)
    letters = LETTERS[: max((len(task.options) for each in arms for task in each.tasks.values()), default=0)]
    columns = [
        ARM,
        *(Column(f"p_at_{k}", f"P@{k}", "rate") for k in _KS),
        Column("chance", "P@1 by chance", "share"),
        *(Column(f"chose_{letter}", f"chose {letter}", "share") for letter in letters),
        Column("no_choice", "no choice", "share"),
        TASKS,
    ]
    note = "P@k is the chance that k samples include the right option. The letters show any liking for one place."
    return Table("choices", "Choices", note, columns, [_choice_row(each, letters) for each in arms])


def _where(everyone: Sequence[Results], holds: Callable[[Task], object]) -> list[Results]:
    return [each for each in everyone if each.scored and holds(each.tasks[each.scored[0].task_id])]


def _text_row(results: Results) -> Row:
    """An episode with no answer counts as an empty one, and each task weighs the same."""
    scores = [
        [likeness(results.tasks[task_id], final_reply(episode) or "") for episode in episodes]
        for task_id, episodes in results.by_task.items()
    ]
    known = [name for name in _METRICS if getattr(scores[0][0], name) is not None]
    means = {name: fmean(fmean(getattr(score, name) for score in task) for task in scores) for name in known}
    return {"arm": results.name, "pass_at_1": results.rate(), **means, "tasks": len(scores)}


def _choice_row(results: Results, letters: str) -> Row:
    read = kind_of(next(iter(results.tasks.values()))).chosen_option
    chosen = {each.key: read(results.tasks[each.task_id], final_reply(each) or "") for each in results.scored}

    def chose(index: int | None) -> Callable[[EpisodeRecord], bool]:
        return lambda episode: chosen[episode.key] == index

    return {
        "arm": results.name,
        **{f"p_at_{k}": results.rate(k=k) for k in _KS},
        "chance": fmean(1 / len(results.tasks[task_id].options) for task_id in results.by_task),
        **{f"chose_{letter}": results.share(chose(index)) for index, letter in enumerate(letters)},
        "no_choice": results.share(chose(None)),
        "tasks": len(results.by_task),
    }
