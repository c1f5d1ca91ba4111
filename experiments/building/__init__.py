"""Build a verified suite from a package's new APIs."""

from apigym.experiments.building.splits import split_by_api, write_splits

__all__ = ["split_by_api", "write_splits"]
