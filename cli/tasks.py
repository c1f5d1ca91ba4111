"""`apigym tasks`."""

from apigym.cli.display import show_json, show_table
from apigym.cli.options import JsonFlag, SelectionFlags, SuiteArgument


def tasks(suite: SuiteArgument, selection: SelectionFlags, json: JsonFlag = False) -> None:
    """List a suite's tasks."""
    from apigym.tasks import load_suite

    loaded = load_suite(suite)
    rows = []
    for task in selection.build().apply(loaded):
        place = loaded.environments[task.environment]
        rows.append(
            {
                "id": task.id,
                "kind": task.kind,
                "api": task.api,
                "library": place.library,
                "domain": place.domain,
                "difficulty": task.difficulty,
            }
        )
    if json:
        for row in rows:
            show_json(row)
    else:
        show_table(
            list(rows[0]),
            [[value or "-" for value in row.values()] for row in rows],
            f"{loaded.name}: {len(rows)} tasks",
        )
