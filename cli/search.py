"""`apigym search` and `apigym recall`."""

from inspect import signature
from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import notice, show_json, show_table, tracked
from apigym.cli.flags import Fields, Flags
from apigym.cli.options import JsonFlag, RuleFlags, SandboxFlags, SelectionFlags, SuiteArgument, build_if_recipe
from apigym.errors import InputError


class IndexFlags(Flags):
    topic = "The index"

    @staticmethod
    def fields() -> Fields:
        from apigym.retrieval.knowledge import knowledge_base

        taken = signature(knowledge_base).parameters
        return {name: field for name, field in RuleFlags.fields().items() if name in taken}


def search(
    suite: SuiteArgument,
    queries: Annotated[list[str], typer.Argument(metavar="QUERY...", help="Put quotes around each query.")],
    index: IndexFlags,
    sandbox: SandboxFlags,
    k: Annotated[int, typer.Option("-k", "--top-k", min=1, help="Hits for each query.")] = 5,
    library: Annotated[list[str] | None, typer.Option(help="Search only this library. Repeatable.")] = None,
    json: JsonFlag = False,
) -> None:
    """Search a suite's libraries as an agent would."""
    from apigym.retrieval.knowledge import knowledge_base, search_together
    from apigym.tasks.suite import read_suite

    if not all(query.strip() for query in queries):
        raise InputError("A query is empty. Say what the API should do, or give its name.")
    selection = SelectionFlags(library=library).build()
    if library:
        build_if_recipe(suite, selection, sandbox)
    loaded = read_suite(suite)
    names = list(dict.fromkeys(task.environment for task in selection.apply(loaded)))
    # An agent meets one invented release of a library, and the names of several don't go together.
    first = {loaded.environments[name].invented_from or name: name for name in reversed(names)}
    if len(first) < len(names):
        notice(f"Searching {', '.join(sorted(first.values()))}. --library chooses another release by its name.")
    bases = [knowledge_base(loaded, name, sandbox.build(), **index) for name in names if name in first.values()]
    for query in queries:
        hits = search_together(bases, query, k)
        if json:
            show_json(
                {"query": query, "hits": [{"api": hit.api, "score": hit.score, "text": hit.text} for hit in hits]}
            )
        elif hits:
            rows = [(hit.api, f"{hit.score:.2f}", max(base.summary(hit.api) for base in bases)) for hit in hits]
            show_table(["API or passage", "Score", "Summary"], rows, query)
        else:
            notice(f"Nothing matches {query!r}.")


def recall(
    suite: SuiteArgument,
    selection: SelectionFlags,
    index: IndexFlags,
    sandbox: SandboxFlags,
    queries: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="JSON Lines of task_id and query, to use in place of the tasks' text."),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Score retrieval alone: how high each task's own text, or your query, ranks its target."""
    from apigym.retrieval.knowledge import knowledge_base
    from apigym.retrieval.scoring import Scores, read_queries, target_rank
    from apigym.tasks.suite import read_suite

    loaded, ranks = read_suite(suite), []
    tasks = [task for task in selection.build().apply(loaded) if task.targets]
    if not tasks:
        raise InputError("None of these tasks has an `api`, so there is no target to search for.")
    asked = read_queries(queries, loaded) if queries else {task.id: [task.query] for task in tasks}
    if not (tasks := [task for task in tasks if task.id in asked]):
        raise InputError(f"{queries} has no query for a selected task.")
    for task in tracked("Searching", tasks, len(tasks)):
        base = knowledge_base(loaded, task.environment, sandbox.build(), **index)
        ranks.append(target_rank(base, task, asked[task.id]))
        if json:
            show_json({"task_id": task.id, "rank": ranks[-1]})
    if not json:
        scores = Scores(ranks)
        row = [len(ranks), *(f"{scores.hit_at(k):.0%}" for k in (1, 5, 10)), f"{scores.mean_reciprocal_rank:.3f}"]
        show_table(["tasks", "hit@1", "hit@5", "hit@10", "MRR"], [row])
