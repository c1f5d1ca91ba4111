"""The kinds of task, one module each. `base.py` has all that the rest of apigym asks of one."""

# isort: skip_file
# Importing a kind registers it, and reports list them in this order.
from apigym.grading.kinds.base import Kind
from apigym.grading.kinds.use import Use
from apigym.grading.kinds.completion import Completion
from apigym.grading.kinds.correction import Correction
from apigym.grading.kinds.choice import Choice
from apigym.grading.kinds.script import Script

__all__ = ["Choice", "Completion", "Correction", "Kind", "Script", "Use"]
