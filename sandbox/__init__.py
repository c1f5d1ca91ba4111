"""Library environments, and the isolated processes that run code in them."""

from apigym.sandbox.limits import Limits
from apigym.sandbox.locks import EnvironmentSpec
from apigym.sandbox.runner import Sandbox

__all__ = ["EnvironmentSpec", "Limits", "Sandbox"]
