"""Knowledge editing: write facts about APIs into a model with GRACE, MEMIT or AlphaEdit."""

from apigym.training.editing.editor import edit_model
from apigym.training.editing.result import EditResult
from apigym.training.editing.settings import METHODS, EditSettings

__all__ = ["METHODS", "EditResult", "EditSettings", "edit_model"]
