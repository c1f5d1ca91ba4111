"""`apigym tasks`."""

from typing import Annotated

import typer

from apigym.cli.display import plain, show_json, show_table
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument


def tasks(
    suite: SuiteArgument,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    full: Annotated[bool, typer.Option("--full", help="Show each task whole, with its reference.")] = False,
    json: JsonFlag = False,
) -> None:
    """List a suite's tasks. The sandbox's flags are for a suite that is built on first use."""
    from apigym.tasks.suite import read_suite

    loaded = read_suite(suite)
    rows = []
    for task in selection.build().apply(loaded):
        place = loaded.environments[task.environment]
        details = task.model_dump(mode="json", exclude_defaults=True) if full else {}
        rows.append(
            {
                "id": task.id,
                "kind": task.kind,
                "api": task.api,
                "library": place.library,
                "domain": place.domain,
                "difficulty": task.difficulty,
                "guessable": task.guessable,
                **details,
            }
        )
    if json:
        for row in rows:
            show_json(row)
    elif full:
        from apigym.tasks.writing import dump

        print(plain(dump(rows).decode()))
    else:
        show_table(
            list(rows[0]),
            [["yes" if value is True else value or "-" for value in row.values()] for row in rows],
            f"{loaded.name}: {len(rows)} tasks",
        )
