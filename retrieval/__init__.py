"""Knowledge conditions, and the search of a library's bundles. The public names are those that a plug-in needs."""

from apigym.retrieval.embedding import Embedder
from apigym.retrieval.entries import Entry, Hit, Passage, Retriever
from apigym.retrieval.hybrid import Hybrid
from apigym.retrieval.wrappers import Reranker, Rewriter, ask_model

__all__ = ["Embedder", "Entry", "Hit", "Hybrid", "Passage", "Reranker", "Retriever", "Rewriter", "ask_model"]
