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

    chosen, is_default = sandbox.build(), sandbox.get("sandbox", "auto") == "auto"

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
    spare = {"local sandbox", "docker sandbox"} - {f"{chosen.backend} sandbox"}
    rows = []
    for name, check in checks.items():
        try:
            rows.append((name, "ok", check()))
        except ApigymError as error:
            rows.append((name, "not needed" if name in spare else "failed", str(error)))
            if is_default and name == f"{chosen.backend} sandbox":
                # Either back end would have done.
                spare.clear()
    show_table(["check", "state", "detail"], rows)
    if (f"{chosen.backend} sandbox", "ok") in [row[:2] for row in rows]:
        print(f"Code runs in the {chosen.backend} sandbox{', which is the default here' if is_default else ''}.")
    raise typer.Exit(1 if any(state == "failed" for _, state, _ in rows) else 0)
