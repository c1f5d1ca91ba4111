"""`apigym doctor`."""

import platform
import shutil
from collections.abc import Callable
from dataclasses import replace

import typer

from apigym import ApigymError, __version__
from apigym.cli.display import show_table
from apigym.cli.options import SandboxFlags


def doctor(sandbox: SandboxFlags) -> None:
    """Check that this machine can build environments and isolate code."""
    from apigym.cache import cache_dir, require_writable
    from apigym.sandbox import EnvironmentSpec
    from apigym.sandbox.installer import run_uv

    chosen = sandbox.build()

    def cache() -> str:
        require_writable()
        return f"{cache_dir()}, {shutil.disk_usage(cache_dir()).free >> 30} GB free"

    def docker_engine() -> str:
        from apigym.sandbox.containers import engine_version

        return f"engine {engine_version()}"

    def isolation(backend: str) -> str:
        return f"isolation: {replace(chosen, backend=backend).prepare(EnvironmentSpec(()))}"

    checks: dict[str, Callable[[], str]] = {
        "apigym": lambda: f"{__version__} on Python {platform.python_version()}, {chosen.workers} workers",
        "cache": cache,
        "installer": lambda: run_uv("--version").strip(),
        "local sandbox": lambda: isolation("local"),
        "docker sandbox": lambda: isolation("docker") if chosen.backend == "docker" else docker_engine(),
    }
    rows = []
    for name, check in checks.items():
        needed = not name.endswith("sandbox") or name.startswith(chosen.backend)
        try:
            rows.append((name, "ok", check()))
        except ApigymError as error:
            rows.append((name, "failed" if needed else "not needed", str(error)))
    show_table(["check", "state", "detail"], rows)
    raise typer.Exit(1 if any(state == "failed" for _, state, _ in rows) else 0)
