"""What the `retriever` setting names."""

from collections.abc import Callable

from apigym.cache import source_digest
from apigym.errors import InputError
from apigym.plugins import load_callable, name_of, source_file
from apigym.retrieval.embedding import IN_FORCE, Embedder
from apigym.retrieval.entries import Entry, Retriever
from apigym.retrieval.hybrid import Hybrid
from apigym.retrieval.retrievers import Chunks, Dense, Lexical
from apigym.retrieval.wrappers import Reranker, Rewriter

RetrieverFactory = Callable[[list[Entry]], Retriever]

# These can be revised for an invented release, and always answer a query alike.
INDEXES: dict[str, Callable[[list[Entry], Embedder], Retriever]] = {
    "hybrid": Hybrid,
    "dense": Dense,
    "chunks": Chunks,
    "bm25": lambda entries, _: Lexical(entries),
}
# Each of these wraps `hybrid`.
WRAPPERS: dict[str, Callable[[Retriever], Retriever]] = {
    "reranked": lambda retriever: Reranker(retriever, fuse=True),
    "rewritten": Rewriter,
}


def builder(retriever: str | RetrieverFactory, embedder: Embedder) -> RetrieverFactory:
    """What builds the index of a built-in retriever, or the whole of a user's."""
    if isinstance(retriever, str) and retriever in (*INDEXES, *WRAPPERS):
        return lambda entries: INDEXES.get(retriever, Hybrid)(entries, embedder)
    factory = retriever if callable(retriever) else load_callable(retriever, "retriever", [*INDEXES, *WRAPPERS])

    def build(entries: list[Entry]) -> Retriever:
        token = IN_FORCE.set(embedder)
        try:
            built: Retriever = factory(list(entries))
        finally:
            IN_FORCE.reset(token)
        if not callable(getattr(built, "search", None)):
            raise InputError(f"A retriever needs a method search(query, k), which {type(built).__name__} lacks.")
        return built

    return build


def identity(plugin: object) -> str:
    """Changes when a retriever or an embedder does, as far as can be told."""
    name = name_of(plugin)
    file = source_file(name)
    return f"{source_digest(file)}:{name.rpartition(':')[2]}" if file else name
