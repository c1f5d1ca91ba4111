"""`apigym search`."""

from typing import Annotated

import typer

from apigym.cli.display import notice, show_json, show_table
from apigym.cli.options import JsonFlag, SandboxFlags, SuiteArgument
from apigym.errors import InputError


def search(
    suite: SuiteArgument,
    queries: Annotated[list[str], typer.Argument(metavar="QUERY...", help="Put quotes around each query.")],
    sandbox: SandboxFlags,
    k: Annotated[int, typer.Option("-k", min=1, help="Hits for each query.")] = 5,
    scope: Annotated[str, typer.Option(help="library: every public API. novel: those since the baseline.")] = "library",
    environment: Annotated[list[str] | None, typer.Option(help="Search only this environment. Repeatable.")] = None,
    retriever: Annotated[str | None, typer.Option(help="hybrid, dense, bm25, file.py:name or module:name.")] = None,
    embedder: Annotated[str | None, typer.Option(help="A sentence-transformers model, or a function as above.")] = None,
    json: JsonFlag = False,
) -> None:
    """Search a suite's libraries as an agent would."""
    from apigym.retrieval import Hit, KnowledgeBase, knowledge_base
    from apigym.tasks import load_suite

    loaded = load_suite(suite)
    if not all(query.strip() for query in queries):
        raise InputError("A query is empty. Say what the API should do, or give its name.")
    bases = [
        knowledge_base(loaded, name, sandbox.build(), scope, retriever, embedder)
        for name in environment or loaded.environments
    ]
    for query in queries:
        best: dict[str, tuple[Hit, KnowledgeBase]] = {}
        found = [(hit, each) for each in bases for hit in each.search(query, k)]
        for hit, base in sorted(found, key=lambda pair: -pair[0].score):
            best.setdefault(hit.api, (hit, base))
        top = list(best.values())[:k]
        if json:
            show_json({"query": query, "hits": [{"api": hit.api, "score": hit.score} for hit, _ in top]})
        elif top:
            show_table(
                ["API", "Score", "Summary"],
                [(hit.api, f"{hit.score:.2f}", base.summary(hit.api)) for hit, base in top],
                query,
            )
        else:
            notice(f"Nothing matches {query!r}.")
