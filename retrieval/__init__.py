"""Knowledge conditions, and the search of a library's bundles."""

from apigym.retrieval.conditions import Condition
from apigym.retrieval.embedding import Embedder
from apigym.retrieval.knowledge import SCOPES, KnowledgeBase, knowledge_base
from apigym.retrieval.rendering import render
from apigym.retrieval.retrievers import Hit, Retriever

__all__ = ["SCOPES", "Condition", "Embedder", "Hit", "KnowledgeBase", "Retriever", "knowledge_base", "render"]
