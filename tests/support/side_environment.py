"""A second environment, for tests of a package whose pins clash with those of the main one."""

import shutil
import sys
import sysconfig
from importlib.metadata import distributions

from packaging.utils import canonicalize_name

from apigym.cache import cache_dir, digest, locked
from apigym.sandbox.installer import run_uv


def side_environment(name, requirements, without=("torch",), no_deps=()):
    """The Python of an environment that has `requirements`, and behind them all that the main one has, apigym too.

    Only what the main one lacks, or has in a version that won't do, is installed. It is kept in apigym's cache.

    Args:
        without: Packages to leave out, with all that only they need. The main environment's copy serves, if it has one.
        no_deps: Requirements to install without what they depend on.
    """
    main = sysconfig.get_path("purelib")
    present = sorted(f"{canonicalize_name(each.name)}=={each.version}" for each in distributions(path=[main]))
    folder = cache_dir("side-environments") / f"{name}-{digest(requirements, without, no_deps, main, present)}"
    python, ready = folder / "bin" / "python", folder / "ready"
    with locked(folder.with_suffix(".lock")):
        if not ready.exists():
            shutil.rmtree(folder, ignore_errors=True)
            run_uv("venv", "--no-project", "--python", sys.executable, folder)
            missing = [pin for pin in _resolve(folder, requirements, without, present) if pin not in present]
            run_uv("pip", "install", "--python", python, "--no-deps", "-r-", text="\n".join([*missing, *no_deps]))
            # A bare path wouldn't run the main environment's own .pth files, by which apigym is found.
            (packages,) = folder.glob("lib/*/site-packages")
            (packages / "main.pth").write_text(f"import site; site.addsitedir({main!r})\n")
            ready.touch()
    return python


def _resolve(folder, requirements, without, preferred):
    """uv keeps the pins that are already in its output file wherever it can."""
    pins, overrides = folder / "pins.txt", folder / "overrides.txt"
    pins.write_text("\n".join(preferred))
    overrides.write_text("".join(f"{name}; sys_platform == 'none'\n" for name in without))
    options = ["--python", folder, "--overrides", overrides, "--no-header", "--no-annotate", "--output-file", pins]
    run_uv("pip", "compile", *options, "-", text="\n".join(requirements))
    return pins.read_text().splitlines()
