"""Releases that are tags or commits of a git repository. A user's own is only read: checkouts go in the cache."""

import datetime
import logging
import os
import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import parse_qs

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from apigym.cache import cache_dir, digest, locked
from apigym.errors import InputError, unknown
from apigym.redaction import keep_secret, redact
from apigym.sandbox.logins import without_login

_log = logging.getLogger(__name__)

_PROJECT_FILES = ("pyproject.toml", "setup.py")
_ADDRESS = re.compile(
    r"(?:git\+)?(?P<url>(?:https?|ssh|git|file)://(?:[^/\s]*@)?(?:[^/:@\s]*|\[[\w:]+\])(?::\d+)?/[^@#]*)"
    r"(?:@(?P<revision>[^#]+))?(?:#(?P<options>.*))?"
)
# Inside a git hook, these would point every command at the user's repository and index.
_REDIRECTING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX")
_DEFAULT_BRANCH = "refs/default"


@dataclass(frozen=True)
class Revision:
    """A commit, under the name that it was asked for by. `date` is the commit's, in UTC."""

    repository: "Repository"
    name: str
    commit: str
    date: datetime.date

    @property
    def project(self) -> Path:
        """Where `check_out` puts the project."""
        return self._folder / self.repository.below

    def check_out(self) -> Path:
        folder, root = self._folder, self.repository.root
        with locked(folder.with_suffix(".lock")):
            if not folder.exists():
                shutil.rmtree(partial := folder.with_suffix(".partial"), ignore_errors=True)
                # A clone and not an export, since many projects take their version from the tags.
                _git(folder.parent, "clone", "--quiet", "--shared", "--no-checkout", "--", str(root), str(partial))
                _git(partial, "-c", f"core.hooksPath={os.devnull}", "checkout", "--quiet", "--detach", self.commit)
                partial.rename(folder)
        if not any((self.project / name).is_file() for name in _PROJECT_FILES):
            advice = "Choose another revision, or give the project's folder, as in #subdirectory=python."
            raise InputError(f"{self.repository.shown} has no {' or '.join(_PROJECT_FILES)} at {self.name}. {advice}")
        return self.project

    @property
    def _folder(self) -> Path:
        return cache_dir("checkouts") / digest(str(self.repository.root), self.commit, self.name)


@dataclass(frozen=True)
class Repository:
    """A project under git.

    Attributes:
        root: The user's repository, or the cache's copy of a remote one.
        below: The project's folder in it.
        shown: Its name in messages, which has no password.
        head: What stands for its present state.
    """

    root: Path
    below: str
    shown: str
    head: str = "HEAD"

    @classmethod
    def around(cls, project: Path) -> "Repository | None":
        """The repository that tracks a project's folder, if one does."""
        if not project.is_dir() or not any((folder / ".git").exists() for folder in (project, *project.parents)):
            return None
        try:
            if not _git(project, "ls-files", "--", *_PROJECT_FILES):
                return None
        except InputError:
            if (project / ".git").exists():
                raise
            return None
        root = Path(_git(project, "rev-parse", "--show-toplevel")).resolve()
        return cls(root, project.relative_to(root).as_posix(), str(project))

    @classmethod
    def fetch(cls, address: str) -> tuple["Repository", str]:
        """Bring the cache's copy of `git+URL@revision#subdirectory=folder` up to date. Also gives the revision."""
        keep_secret(address)
        if not (parts := _ADDRESS.fullmatch(address)):
            raise InputError(f"Expected a URL such as git+https://host/team/sdk.git@v1.0, found {redact(address)!r}.")
        url, shown = parts["url"], without_login(parts["url"])
        below = PurePosixPath(parse_qs(parts["options"] or "").get("subdirectory", ["."])[0])
        if below.is_absolute() or ".." in below.parts:
            raise InputError(f"Expected a subdirectory inside the repository, found {str(below)!r}.")
        root = cache_dir("repositories", digest(shown))
        # The address is given anew each time, and kept out of the copy's logs and of any credential helper.
        settings = ["-c", "core.logAllRefUpdates=false"]
        settings += ["-c", "credential.helper="] if re.match(r"https?://[^/]*:[^/]*@", url) else []
        wanted = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*", f"+HEAD:{_DEFAULT_BRANCH}"]
        _log.info("Fetching %s", shown)
        with locked(root.with_suffix(".lock")):
            _git(root, "init", "--quiet", "--bare")
            try:
                _git(root, *settings, "fetch", "--quiet", "--prune", "--no-write-fetch-head", "--", url, *wanted)
            except InputError as error:
                raise InputError(f"Can't fetch {shown}. Check the address and your access to it.\n{error}") from None
        return cls(root, str(below), shown, _DEFAULT_BRANCH), parts["revision"] or "HEAD"

    def find(self, name: str, package: str = "") -> Revision | None:
        """A tag, the tag of a version of `package`, a branch or a commit, in that order."""
        names = [f"refs/tags/{name}"]
        with suppress(InvalidVersion):
            names += [f"refs/tags/{tag}" for tag, version in self.tags(package).items() if version == Version(name)]
        for each in (*names, re.sub(r"^HEAD\b", self.head, name)):
            with suppress(InputError):
                commit = _git(self.root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{each}^{{commit}}")
                moment = int(_git(self.root, "log", "-1", "--no-show-signature", "--format=%ct", commit, "--"))
                return Revision(self, name, commit, datetime.datetime.fromtimestamp(moment, datetime.UTC).date())
        return None

    def missing(self, name: str) -> InputError:
        """The error for a revision that `find` doesn't."""
        advice = "A branch or a commit will do too. Releases on the package index need the package's name as PACKAGE."
        return unknown(f"tag of {self.shown}", name, _git(self.root, "tag", "--list").split(), advice)

    def tags(self, package: str, *filters: str) -> dict[str, Version]:
        """The tags that name a version, lowest first. Where some name the package, the rest are other projects'."""
        name = canonicalize_name(package).replace("-", "[-_.]")
        everything, chosen = (_git(self.root, "tag", "--list", *each).split() for each in ((), filters))
        own = re.compile(rf"(?i)(?:.*/)?{name}[-_/@=]+(v?\d.*)")
        pattern = own if any(map(own.fullmatch, everything)) else re.compile(r"(?i)(?:rel\w*?|version)?[-_/]?(v?\d.*)")
        versions = {}
        for match in filter(None, map(pattern.fullmatch, chosen)):
            with suppress(InvalidVersion):
                versions[match[0]] = Version(match[1])
        return dict(sorted(versions.items(), key=lambda each: each[1]))

    def before(self, day: datetime.date, package: str) -> Revision | None:
        """The highest release from before a day, or failing that the last commit. None if the project is younger."""
        tags = self.tags(package)
        for tag in sorted(tags, key=lambda tag: (not tags[tag].is_prerelease, tags[tag]), reverse=True):
            if (found := self.find(tag)) and found.date < day:
                return found
        until = f"--until={day - datetime.timedelta(days=1)} 23:59:59 +0000"
        commit = _git(self.root, "rev-list", "-1", "--first-parent", until, self.head, "--")
        files = [str(PurePosixPath(self.below, name)) for name in _PROJECT_FILES]
        if commit and _git(self.root, "ls-tree", "--name-only", commit, "--", *files):
            return self.find(commit[:12])
        if _git(self.root, "rev-parse", "--is-shallow-repository") == "true":
            raise InputError(f"{self.shown} is a shallow clone, with nothing before {day}. Run git fetch --unshallow.")
        return None


def _git(folder: Path, *arguments: str) -> str:
    variables = {name: value for name, value in os.environ.items() if name not in _REDIRECTING}
    try:
        done = subprocess.run(
            ["git", "-C", folder, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**variables, "GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0"},
        )
    except FileNotFoundError:
        raise InputError("Reading a repository needs git, which isn't on the PATH. Install it.") from None
    if done.returncode:
        raise InputError(f"git: {redact(done.stderr.strip())}")
    return done.stdout.strip()
