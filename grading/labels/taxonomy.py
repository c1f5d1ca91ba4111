"""The rules that give a failure its label. The first that matches wins, and returns the evidence."""

import re
from collections.abc import Callable

from apigym.grading.labels.calls import MatchedCall, nearest, same_output
from apigym.grading.labels.evidence import Evidence
from apigym.grading.labels.lookups import other_api_is_gone, other_api_rejected_its_call
from apigym.grading.labels.messages import ABOUT_LAYOUT, SIGNATURE
from apigym.grading.labels.unresolved import target_name_unresolved
from apigym.grading.labels.untargeted import label_error
from apigym.grading.verdict import Label

_TOKEN_USES = {
    "decoy": "was called, but no value changes when its output is altered",
    "constant": "gives the answer only a constant, whatever the task's inputs",
    "echo": "only gives back a value that the answer had worked out another way",
    "few items": "decides under half of the items that it decides in the reference",
}


def does_not_compile(case: Evidence) -> str | None:
    if case.error and case.error.step == "compile":
        return f"The code doesn't compile: {case.error.message.replace('<answer>, ', '')}."
    return None


def name_did_not_resolve(case: Evidence) -> str | None:
    if case.error and target_name_unresolved(case.error, case.names):
        return f"The target's name didn't resolve; its path is {case.task.api}. {case.symptom}"
    return None


def old_path(case: Evidence) -> str | None:
    old = case.task.legacy_api
    if case.warned and not case.warned.in_target and any(".".join(each.path) == old for each in case.names.mentions):
        return f"The target is reached by its old path; its path is {case.task.api}. {case.symptom}"
    return None


def old_name(case: Evidence) -> str | None:
    """An old name may be an alias of the target, so that the target was called all the same."""
    old = case.task.legacy_api
    name = old.rpartition(".")[2] if old else None
    named = name not in case.names.target_names and any(chain.path[-1] == name for chain in case.names.chains)
    gone = case.error and not case.error.call and re.search(rf"\b{name}\b", case.error.message)
    if named and (gone or (case.warned and not case.warned.in_target)):
        return f"The answer still uses {old}. {case.symptom}"
    return None


def never_called(case: Evidence) -> str | None:
    stopped = case.failing is not None and not case.failing.gave_value
    if case.task.api and not case.use.called and not (stopped and case.names.names_target()):
        return f"{case.task.api} was never called. {case.symptom}"
    return None


def called_for_show(case: Evidence) -> str | None:
    kind = case.dependence.token_use
    return kind and f"{case.called} {_TOKEN_USES[kind]}. {case.symptom}"


def signature_rejected(case: Evidence) -> str | None:
    if _rejected_call(case) and case.error and case.error.name == "TypeError" and SIGNATURE.search(case.error.message):
        return f"The target's signature rejected the call. {case.symptom}"
    return None


def call_deprecated(case: Evidence) -> str | None:
    if case.warned and case.warned.in_target:
        warning = f" It warns: {case.warned.message[:200]}" if case.failing else ""
        return f"The target warns about the way that it is called. {case.symptom}{warning}"
    return None


def option_rejected(case: Evidence) -> str | None:
    if not (pair := _rejected_call(case)) or case.error is None:
        return None
    passed = pair.answer.arguments
    options = [name for name in pair.other_options if name not in pair.data]
    words = [word for name in options for word in (name, passed[name].text if name in passed else "") if len(word) > 2]
    named = any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", case.error.message, re.IGNORECASE) for word in words)
    only_options_differ = pair.other_options and pair.same_content and not pair.other_layouts
    # A message such as "axis 1 is out of bounds" can't blame an option that was left out of a call with other data.
    blamed = named and (any(name in passed for name in options) or not pair.other_layouts)
    if only_options_differ or blamed or (options and not pair.data):
        return f"The target rejected its options: {pair.describe_options()}. {case.symptom}"
    return None


def parameter_unused(case: Evidence) -> str | None:
    if idle := case.dependence.idle_parameter:
        return f"`{idle}` is used only where it makes no difference to a value. {case.symptom}"
    # The call that has the parameter may lie beyond a crash that has nothing to do with the target.
    cut_short = case.failing is not None and not case.failing.gave_value and not _rejected_call(case)
    for name in case.task.parameters if case.use.called else ():
        if name not in case.use.parameters and not (cut_short and case.names.passes_keyword(name)):
            return f"The task needs `{name}`, which no call sets to other than its default. {case.symptom}"
    return None


def other_options(case: Evidence) -> str | None:
    """The reference's data with an option missing, added or chosen otherwise, and an output that it didn't get."""
    if case.failing is None or case.failing.ended or (case.error and case.error.name == "NameError"):
        return None
    calls, expected = case.failing.calls, case.reference.runs[case.failing.run].calls
    missed = [theirs for theirs in expected if not any(same_output(call, theirs) for call in calls)]
    for call in calls if missed else ():
        pair = nearest(call, missed, case.options)
        wrong = call.output is not None and not any(same_output(call, theirs) for theirs in expected)
        if wrong and pair.blames_options:
            return f"The target got the reference's data with {pair.describe_options()}. {case.symptom}"
    # A wrong output may be the right one of another call, as often happens with True and False.
    for call, counterpart in zip(calls, expected, strict=True) if len(calls) == len(expected) else ():
        pair = MatchedCall(call, counterpart, *case.options)
        known = any(pair.answer.arguments == theirs.arguments for theirs in expected)
        if pair.blames_options and not known and not same_output(pair.answer, pair.reference):
            return f"The target got the reference's data with {pair.describe_options()}. {case.symptom}"
    return None


def data_rejected(case: Evidence) -> str | None:
    pair = _rejected_call(case)
    if pair and pair.data and case.error and (pair.other_layouts or ABOUT_LAYOUT.search(case.error.message)):
        return f"The target rejected its data ({pair.describe_data()}). {case.symptom}"
    return None


def looked_for_the_monitor(case: Evidence) -> str | None:
    means = case.use.tampered
    return means and f"The answer reaches into the grader's own code, with {means}. {case.symptom}"


def the_rest(case: Evidence) -> str | None:
    return case.symptom if case.failing or case.warned else None


RULES: list[tuple[Label, Callable[[Evidence], str | None]]] = [
    ("WrongSyntax", does_not_compile),
    ("WrongImport", name_did_not_resolve),
    ("WrongImport", old_path),
    ("WrongAPISelection", old_name),
    ("WrongAPISelection", other_api_is_gone),
    ("WrongParam", other_api_rejected_its_call),
    ("WrongAPISelection", never_called),
    ("WrongAPISelection", called_for_show),
    ("WrongParam", signature_rejected),
    ("WrongParam", call_deprecated),
    ("WrongParam", option_rejected),
    ("WrongParam", parameter_unused),
    ("WrongParam", other_options),
    ("WrongShapeDtype", data_rejected),
    ("WrongLogic", looked_for_the_monitor),
    ("WrongLogic", the_rest),
]


def classify(case: Evidence) -> tuple[Label, str]:
    """The label and the evidence for it. An answer that no rule faults passes."""
    if case.error and not case.task.api and not old_name(case):
        found = label_error(case.error, case.tree, "", f"{case.task.context}\n{case.task.reference}")
        if found:
            return found[0], f"{found[1]} {case.symptom}"
    for label, rule in RULES:
        if reason := rule(case):
            return label, reason
    through = f", through {case.called}" if case.use.called else ""
    runs = f"All {len(case.values.runs)} runs" if len(case.values.runs) > 1 else "The run"
    return "Pass", f"{runs} gave the reference's values{through}."


def _rejected_call(case: Evidence) -> MatchedCall | None:
    """The call that the target raised in. An error in a callback of the answer's is not the target's."""
    if case.failing is None or case.error is None or case.error.call is None or case.error.in_answer:
        return None
    expected = case.reference.runs[case.failing.run]
    raised = [expected.error.call] if expected.error and expected.error.call else []
    return nearest(case.error.call, expected.calls + raised, case.options)
