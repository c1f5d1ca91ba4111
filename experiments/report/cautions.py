"""What a reader must know before trusting a report's figures."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from apigym.experiments.report.results import Results, failed_cut_off, same_task
from apigym.experiments.store import Run
from apigym.grading.kinds.registry import kind_of
from apigym.grading.kinds.text_metrics import has_codebleu

FEW_APIS = 10
_MOST_NAMED = 4


def cautions(runs: dict[str, Run], everyone: Sequence[Results]) -> list[str]:
    return [*unlike(runs), *_incomplete(runs), *_misleading(everyone), *_of_kinds(everyone)]


def few_apis(groups: dict[str, list[Results]]) -> Iterator[str]:
    """One warning for all the groups in which the same arms fall short."""
    short: dict[str, list[str]] = {}
    for group, everyone in groups.items():
        if few := [each.name for each in everyone if 0 < len(set(each.apis(each.by_task))) < FEW_APIS]:
            short.setdefault("" if len(few) == len(everyone) else f" in {_listed(few)}", []).append(group)
    for who, names in short.items():
        named = any(task.subject for name in names for each in groups[name] for task in each.tasks.values())
        unit = "APIs" if named else "problems"
        tasks = f"The {_listed(names)} tasks scored{who}{' each' if len(names) > 1 else ''}"
        yield f"{tasks} cover fewer than {FEW_APIS} {unit}, so only a large difference can show."


def _listed(names: Sequence[str]) -> str:
    rest = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + rest


def unlike(runs: dict[str, Run]) -> Iterator[str]:
    """One warning for each thing that differs. A digest that only one run has is of something the other never used."""
    versions: dict[str, dict[str, list[str]]] = {}
    for name, run in runs.items():
        manifest = run.manifest
        facts = {f"the digest of the {key}": value for key, value in manifest.digests.items()}
        facts |= {
            "apigym's version": manifest.apigym,
            "the sandbox or its limits": str(sorted(manifest.sandbox.items())),
        }
        for what, value in facts.items():
            versions.setdefault(what, {}).setdefault(value, []).append(name)
    for what, groups in versions.items():
        if len(groups) > 1:
            sides = " against ".join(map(_listed, groups.values()))
            yield f"The runs differ in {what} ({sides}). That alone may explain a difference between them."
    changed = {
        task_id
        for one, other in combinations(runs.values(), 2)
        for task_id, task in one.tasks.items()
        if not same_task(other.tasks.get(task_id, task), task)
    }
    if changed:
        yield f"Tasks with one id but other content are not paired across runs: {_listed(sorted(changed))}."


def _incomplete(runs: dict[str, Run]) -> Iterator[str]:
    for name, run in runs.items():
        if len(run.episodes) < run.planned:
            yield f"The run {name} is unfinished: it has {len(run.episodes):,} of {run.planned:,} episodes."
        if errors := sum(episode.status == "error" for episode in run.episodes):
            yield (
                f"In the run {name}, {errors:,} of {len(run.episodes):,} episodes ended in an error. "
                "They aren't scored, and the run's command plays them again."
            )
        if run.manifest.began_with:
            yield (
                f"An earlier apigym began the run {name}, so its episodes may differ in their prompts and grading. "
                "`apigym regrade` grades them all alike."
            )
        if stuck := sum(episode.stop_reason == "timeout" for episode in run.episodes):
            yield f"In the run {name}, the agent ran out of time in {stuck:,} of the episodes. They count as failures."
        if crashes := sum(episode.stop_reason == "agent_error" for episode in run.episodes):
            yield f"In the run {name}, the agent crashed in {crashes:,} of the episodes. They count as failures."


def _misleading(everyone: Sequence[Results]) -> Iterator[str]:
    cut = {each.name: sum(map(failed_cut_off, each.scored)) for each in everyone}
    if counts := [f"{cut[each.name]:,} of {len(each.scored):,} in {each.name}" for each in everyone if cut[each.name]]:
        yield (
            f"A token limit cut off the reply in some episodes, which count as failures: {_listed(counts)}. "
            "A higher --max-tokens, or a longer context, may raise the score."
        )
    for each in everyone:
        if len(served := sorted({call.model for one in each.scored for call in one.model_calls if call.model})) > 1:
            yield f"More than one model answered in {each.name}: {_listed(served)}."
    if silent := [each.name for each in everyone if each.scored and not any(one.usage.calls for one in each.scored)]:
        who = "any arm" if len(silent) == len(everyone) > 1 else _listed(silent)
        yield f"No model call was recorded in {who}. The figures are the agent's own, and its cost is not counted."
    # Today `run` shows only what the condition allows.
    limited = [each for each in everyone if each.arm.knowledge != "Full" and each.run.manifest.is_earlier]
    if peeked := [each.name for each in limited if any(episode.exposure.introspected for episode in each.scored)]:
        yield f"Agents read help or source through `run`, which goes beyond their condition: {_listed(peeked)}."


def _of_kinds(everyone: Sequence[Results]) -> Iterator[str]:
    kinds = dict.fromkeys(kind_of(task) for each in everyone for task in each.tasks.values())
    yield from (f"The verdicts on {kind.name} tasks are weaker: {kind.weaker}." for kind in kinds if kind.weaker)
    oracles = (each for each in everyone if each.arm.condition and each.arm.delivery == "oracle")
    if unaided := [each.name for each in oracles if len(each.targeted.tasks) < len(each.tasks)]:
        yield f"Oracle delivery has nothing to show for the tasks that have no target: {_listed(unaided)}."
    if any(kind.has_text_metrics for kind in kinds) and not has_codebleu():
        yield "CodeBLEU is left out. In a clone of apigym, add it with: pip install '.[codebleu]'"
