"""Run uv, with the package index and the interpreters that this machine is set up for."""

import configparser
import os
import re
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import platformdirs
from uv import find_uv_bin

from apigym.errors import Fault
from apigym.redaction import redact

HOST_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"

_PIP_TO_UV = {"index-url": "UV_DEFAULT_INDEX", "find-links": "UV_FIND_LINKS", "cert": "SSL_CERT_FILE"}
# A user's own taste in releases must not change what a suite's tasks run against.
_IGNORED = ("UV_OVERRIDE", "UV_EXCLUDE", "UV_PRERELEASE", "UV_VENV_SEED")
_OPENING, _ENDING = 500, 1500
_OFFLINE_SIGNS = (
    *("Request failed", "error sending request", "Failed to fetch", "dns error", "network timeout"),
    *("error decoding response body", "network was disabled", "Network connectivity is disabled"),
    # pip's, in a Docker image.
    *("connection broken by", "Read timed out"),
)


class InstallError(Fault):
    """An installer refused. The message is its own explanation."""

    def __init__(self, output: str) -> None:
        output = redact(output)
        # The start of a long log names the package that failed, and the end says why.
        if len(output) > _OPENING + _ENDING:
            opening, ending = output[:_OPENING].rsplit("\n", 1)[0], output[-_ENDING:].split("\n", 1)[-1]
            output = f"{opening}\n[...]\n{ending}"
        super().__init__(output)

    @property
    def offline(self) -> bool:
        # Some releases of uv wrap their lines.
        text = " ".join(str(self).split())
        return any(sign in text for sign in _OFFLINE_SIGNS)


def run_uv(*arguments: str | Path, text: str = "") -> str:
    """Run uv with `text` on its standard input, and return its standard output."""
    # A package's build script runs with these variables, and has no use for a model provider's key.
    withheld = {name for name in os.environ if name.endswith("_API_KEY") and name not in text}
    variables = {name: value for name, value in os.environ.items() if name not in (*_IGNORED, *withheld)}
    # The settings of a project that happens to lie around the working folder must not change an environment.
    done = subprocess.run(
        [find_uv_bin(), "--quiet", "--color=never", "--directory", Path(sys.prefix).anchor, *arguments],
        input=text,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={"UV_HTTP_TIMEOUT": "180", **variables, **index_settings()},
        # The sandbox's user is not the one who builds, and must be able to read every file.
        umask=-1 if sys.platform == "win32" else 0o022,
    )
    if done.returncode:
        raise InstallError(done.stderr.strip())
    return done.stdout


def index_settings() -> dict[str, str]:
    """uv's variables for the index, wheel folders and certificate. pip's settings fill those that aren't set."""
    pip, found = _pip_settings(), {}
    for option, variable in _PIP_TO_UV.items():
        value = pip.get(option, "")
        if option == "index-url":
            value = os.environ.get("UV_INDEX_URL") or value
        if option == "find-links":
            value = ",".join(place for place in value.split() if "://" in place or os.path.isdir(place))
        if value := os.environ.get(variable) or value:
            found[variable] = value
    # uv runs in another folder.
    for variable in found.keys() - {"UV_DEFAULT_INDEX"}:
        places = found[variable].split(",")
        found[variable] = ",".join(os.path.abspath(each) if os.path.exists(each) else each for each in places)
    return found | _extra_indexes(pip.get("extra-index-url", ""))


def _extra_indexes(pips: str) -> dict[str, str]:
    """pip's extra indexes, unless uv has its own. pip passes over a folder that is missing, and uv would fail."""
    if own := os.environ.get("UV_EXTRA_INDEX_URL"):
        return {"UV_EXTRA_INDEX_URL": own}
    places = [each if "://" in each else Path(each).expanduser().absolute().as_uri() for each in pips.split()]
    places = [each for each in places if (folder := index_folder(each)) is None or folder.is_dir()]
    if not places or os.environ.get("UV_INDEX"):
        return {}
    # Left to itself, uv would stop at the first index that has a package, even if it lacks the release. A server's
    # release still comes first, so that a namesake on the main index can't displace it. Folders are like `find-links`.
    strategy = "unsafe-best-match" if all(map(index_folder, places)) else "unsafe-first-match"
    return {"UV_EXTRA_INDEX_URL": " ".join(places), "UV_INDEX_STRATEGY": os.environ.get("UV_INDEX_STRATEGY", strategy)}


def index_folder(index: str) -> Path | None:
    """The folder of an index that is on this machine."""
    return Path(unquote(urlsplit(index).path)) if index.startswith("file:") else None


def _pip_settings() -> dict[str, str]:
    """The options of `pip install`: from its variables, then its own section of pip's files, then the global one."""
    files = configparser.ConfigParser(interpolation=None, strict=False)
    folders = [Path("/etc/xdg/pip"), Path("/etc"), Path.home() / ".pip", platformdirs.user_config_path("pip", False)]
    paths = [folder / name for folder in (*folders, Path(sys.prefix)) for name in ("pip.conf", "pip.ini")]
    named = os.environ.get("PIP_CONFIG_FILE", "")
    with suppress(configparser.Error, UnicodeDecodeError):
        files.read([] if named == os.devnull else [*paths, named])
    given = [pair for section in ("global", "install") if section in files for pair in files[section].items()]
    given += [(name.removeprefix("PIP_"), value) for name, value in os.environ.items() if name.startswith("PIP_")]
    return {name.lower().replace("_", "-"): value for name, value in given if value}


@cache
def find_python(version: str) -> str:
    """An interpreter for uv's `--python`: this one, pyenv's, or else the version, which uv finds or downloads."""
    if version == HOST_PYTHON:
        return os.path.realpath(sys.executable)
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv") / "versions"
    names = {file: file.parents[1].name for file in pyenv.glob(f"{version}*/bin/python")}
    installed = [file for file, name in names.items() if re.fullmatch(rf"{re.escape(version)}(\.\d+)?", name)]
    newest = max(installed, key=lambda file: [*map(int, names[file].split("."))], default=None)
    return str(newest.resolve()) if newest else version
