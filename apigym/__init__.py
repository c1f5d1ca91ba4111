"""apigym: executable tasks on library APIs that are newer than a model's training data."""

from apigym.errors import ApigymError, Fault, InputError

__version__ = "0.1.0"

__all__ = ["ApigymError", "Fault", "InputError", "__version__"]
