"""Turn other benchmarks' files into suites."""

from apigym.tasks.importers.gitchameleon import import_gitchameleon
from apigym.tasks.importers.novelapibench import import_novelapibench

__all__ = ["import_gitchameleon", "import_novelapibench"]
