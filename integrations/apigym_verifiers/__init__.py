"""The taskset `apigym-verifiers`. verifiers takes an id for the name of a top-level module, so this installs as one."""

from apigym.integrations.verifiers import ApigymEnv, ApigymHarness, ApigymTaskset

__all__ = ["ApigymEnv", "ApigymHarness", "ApigymTaskset"]
