"""Grade an answer by its values: four checks, and the verdict that follows from their findings."""

import re
from dataclasses import replace

from apigym.grading.execution.baseline import on_baseline
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.dependence import Probe, with_idle_calls
from apigym.grading.execution.effects import Effect, plan_probes, returned_argument
from apigym.grading.execution.findings import Dependence, TokenUse, Use, Values
from apigym.grading.execution.reference import Reference
from apigym.grading.execution.screening import introspective_names, is_plain, is_stateless
from apigym.grading.execution.submodules import run_lacking_import
from apigym.grading.execution.trials import SANDBOX_DIED, Execution, Harness, SetupFailed, Trial, control_failed
from apigym.grading.labels.evidence import Evidence
from apigym.grading.labels.mentions import Names
from apigym.grading.labels.taxonomy import classify, parameter_unused
from apigym.grading.replies.answer import Answer
from apigym.grading.verdict import Verdict
from apigym.sandbox import EnvironmentSpec
from apigym.sandbox.runner import SandboxDied
from apigym.tasks.task import parse


def grade_by_values(
    harness: Harness, reference: Reference, answer: Answer, baseline: EnvironmentSpec | None = None
) -> Verdict:
    """Raises ApigymError for a fault of ours. A failure that would have passed on `baseline` is stale."""
    task = harness.task
    if answer.problem and (answer.parses or not harness.has_newer_syntax):
        runs = len(reference.runs)
        return Verdict(task_id=task.id, status="fail", label="WrongSyntax", evidence=answer.problem, runs=runs)
    names = Names(answer.tree, task.context, reference.plans)
    plain = answer.parses and is_plain(names, frozenset(reference.packages))
    plans = [vars(plan) for plan in reference.plans]
    watched = harness.watching(apis=task.targets, plans=plans, tripwire=reference.guarded)
    watched = watched.watching(**names.watch_settings(task.parameters))
    if not answer.parses:
        watched = watched.watching(hands_over=True)
    use = Use()
    try:
        values = check_values(watched, reference, answer, names, share=plain and reference.shareable)
        use = check_use(values.trials, reference, names)
        dependence = check_dependence(Probe(watched, answer, values, plain), reference, names, use)
        values = check_imports(harness, answer, names, values) if use.called else values
    except (SandboxDied, SetupFailed):
        died = Execution(run=0, ended=SANDBOX_DIED)
        values, dependence = Values({}, failing=died, difference=SANDBOX_DIED), Dependence()
    if values.failing and values.failing.needs_control:
        _require_control(harness, reference, values.failing)
    case = Evidence(task, reference, names, values, use, dependence)
    return _verdict(case, stale=baseline is not None and _is_stale(harness, baseline, answer, case))


def check_values(harness: Harness, reference: Reference, answer: Answer, names: Names, share: bool) -> Values:
    """Does every run give the reference's value? With `share`, the runs are first tried in one process."""
    probes = plan_probes(reference.effects) if share and is_stateless(names) else []
    trials = [harness.run(answer.code, harness.indexes, probes=probes)] if share else []
    together = trials[0].runs if share else {}
    runs: dict[int, Execution] = {}
    differences: dict[int, str] = {}
    for index, expected in enumerate(reference.runs):
        run = together.get(index)
        difference = run and run_difference(expected, run, harness.task.tolerance)
        if run is None or (difference and index and not differences):
            # An earlier run in the same process may have caused this failure.
            trials.append(harness.run(answer.code, [index]))
            run = trials[-1].runs[index]
            difference = run_difference(expected, run, harness.task.tolerance)
            share = share and bool(difference)
        runs[index] = run
        if difference:
            differences[index] = difference
        if run.ended:
            break
    if not differences:
        return Values(runs, len(runs), trials=trials, shared=share)
    first = min(differences)
    return Values(runs, len(runs) - len(differences), runs[first], differences[first], trials, share)


def check_use(trials: list[Trial], reference: Reference, names: Names) -> Use:
    """Does the answer call the target, with the task's parameters, and leave the monitor alone?"""
    introspective = sorted(introspective_names(names).difference(reference.introspective))
    return Use(
        called=tuple(dict.fromkeys(api for trial in trials for api in trial.called)),
        parameters=frozenset(name for trial in trials for name in trial.parameters),
        tampered=next(filter(None, [*introspective, *(trial.tampered for trial in trials)]), None),
    )


def check_dependence(probe: Probe, reference: Reference, names: Names, use: Use) -> Dependence:
    """Do the values depend on the target as the reference's do, and on the calls that use the task's parameters?"""
    effects, parameters = reference.effects, probe.harness.task.parameters
    general = next(filter(None, effects.values()), None)
    if not general or not use.called or use.tampered or probe.values.warned:
        return Dependence()
    if probe.values.failing:
        return _dependence_of_a_failure(probe, reference, names, general)
    idle, shown = None, False
    if parameters and use.parameters.issuperset(parameters):
        idle = next((name for name in parameters if effects[name] and not probe.depends(effects[name], name)), None)
        shown = idle is None
    return Dependence(_token_use(probe, general, probe.constants(reference.runs), shown), idle)


def check_imports(harness: Harness, answer: Answer, names: Names, values: Values) -> Values:
    """Are right values still right in a new interpreter, where nothing has imported a submodule for the answer?"""
    if values.failing or not (run := run_lacking_import(harness, answer.code, names)):
        return values
    return replace(values, passed=0, failing=run, difference=f"raised {run.error}")


def _token_use(probe: Probe, effects: list[Effect], constants: list[str], shown: bool = False) -> TokenUse | None:
    """How the target is called for show, if it is. With `shown`, some value is already known to depend on it."""
    if (shown and not constants) or probe.depends(effects, constants=constants):
        return "few items" if probe.reaches_few_items(effects) else None
    if not (constants or effects[0].spare) or not probe.depends(with_idle_calls(effects[:1])):
        return "decoy"
    return "constant" if constants else "echo"


def _dependence_of_a_failure(probe: Probe, reference: Reference, names: Names, effects: list[Effect]) -> Dependence:
    """A wrong value may well hide the output, as `len()` does. Only an answer that looks like a decoy is called one."""
    values, task = probe.values, probe.harness.task
    assert values.failing
    given = [run.value for run in values.runs.values() if run.gave_value]
    constant = values.passed and len(given) > 1 and all(value == given[0] for value in given)
    in_place = effects[0].returns == "nothing" or effects[0].returned or returned_argument([values.failing]) == "self"
    replaced = not in_place and names.discards_output() and names.goes_beyond(task.reference)
    # A target that only raises shows nothing where a wrong call keeps it from raising.
    suspect = values.failing.gave_value and (constant or replaced) and effects[0].how != "swallow"
    if suspect and not probe.depends(with_idle_calls(effects)):
        return Dependence("decoy")
    observations = " ".join(filter(None, [task.observe, *(each.observe for each in task.scenarios)]))
    observed = re.findall(r"\w+", observations)
    dropped = not in_place and names.discards_output(observed)
    if dropped and not Names(parse(task.reference), task.context, reference.plans).discards_output(observed):
        return Dependence(unused=True)
    if probe.ignores_inputs(reference.runs):
        return Dependence(inputs_ignored=True)
    # Right runs earn a reward, so they must be the target's work.
    return Dependence(unused=values.passed > 0 and (not probe.depends(effects) or probe.reaches_few_items(effects)))


def _require_control(harness: Harness, reference: Reference, failing: Execution) -> None:
    """Raise unless the reference still passes. Trainers prefer no reward to a zero, so an answer mustn't earn one."""
    for index, expected in enumerate(reference.runs):
        if reason := run_difference(expected, harness.alone(harness.task.reference, index), harness.task.tolerance):
            raise control_failed(failing, reason)


def _is_stale(harness: Harness, baseline: EnvironmentSpec, answer: Answer, case: Evidence) -> bool:
    went_wrong = case.warned or (case.failing and not case.failing.ended)
    if not went_wrong or case.use.tampered:
        return False
    try:
        return not on_baseline(harness, baseline, case.reference, answer.code)
    except (SandboxDied, SetupFailed):
        return False


def _verdict(case: Evidence, stale: bool) -> Verdict:
    label, evidence = classify(case)
    runs = len(case.reference.runs)
    return Verdict(
        task_id=case.task.id,
        status="pass" if label == "Pass" else "fail",
        label=label,
        evidence=f"{evidence} It would have passed on the baseline." if stale else evidence,
        values_correct=case.values.passed == runs and case.failing is None,
        target_called=bool(case.use.called),
        output_unused=case.dependence.unused,
        inputs_ignored=case.dependence.inputs_ignored,
        parameter_unused=label == "WrongParam" and parameter_unused(case) is not None,
        runs_passed=case.values.passed,
        runs=runs,
        stale=stale,
    )
