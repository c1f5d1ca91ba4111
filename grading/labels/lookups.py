"""Label a run that stopped at another API that an invented release changed, as it would be labelled at the target."""

import re

from apigym.grading.labels.evidence import Evidence


def other_api_is_gone(case: Evidence) -> str | None:
    error = case.error
    if not case.task.lookups or not error or not error.missing or error.call:
        return None
    in_library = error.owner == case.task.lookups[0].partition(".")[0] or error.name == "ImportError"
    return f"The release has no `{error.missing}`. {case.symptom}" if in_library else None


def other_api_rejected_its_call(case: Evidence) -> str | None:
    for api in case.task.lookups if case.error else ():
        if case.error and re.match(rf"{api.rpartition('.')[2]}\(\)", case.error.message):
            return f"{api} rejected the way that it is called. {case.symptom}"
    return None
