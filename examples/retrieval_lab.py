"""A tool and a re-ranker of one's own, for the guide to retrieval experiments."""

from apigym.retrieval import Entry, Hybrid, Reranker

GLOSSARY = {"plane": "one slice of an array along its last axis", "tally": "a count of each distinct value"}


def glossary(term: str) -> str:
    """Say what a word of our team's jargon means."""
    return GLOSSARY.get(term.lower(), f"No entry. There are: {', '.join(GLOSSARY)}.")


def overlap(query: str, texts: list[str]) -> list[int]:
    words = set(query.lower().split())
    return [len(words & set(text.lower().split())) for text in texts]


def by_overlap(entries: list[Entry]) -> Reranker:
    """The default retriever's first 20 hits, moved up by how many of the query's words they have."""
    return Reranker(Hybrid(entries), overlap, depth=20, fuse=True)
