"""Run and grade code on a Ray cluster."""

from apigym.extras import require_extra

require_extra("ray", "ray")

from apigym.integrations.ray.sandbox import RaySandbox  # noqa: E402

__all__ = ["RaySandbox"]
