"""Knowledge conditions, and the search of a library's bundles. The public names are those that a plug-in needs."""

from apigym.retrieval.embedding import Embedder
from apigym.retrieval.retrievers import Hit, Retriever

__all__ = ["Embedder", "Hit", "Retriever"]
