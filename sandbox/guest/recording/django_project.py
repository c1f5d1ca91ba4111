"""Set Django up as a project's own runner would, and tell the settings that a program needs without the project."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import os
import sys
from typing import Any

from .spelling import spell

_APPS = [f"django.contrib.{name}" for name in ("contenttypes", "auth", "sessions", "messages")]
_DATABASE = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
_DEFAULTS = {"SECRET_KEY": "for tests", "ALLOWED_HOSTS": ["*"], "DATABASES": {"default": _DATABASE}}


def set_up(module: str | None, folders: list[str]) -> dict[str, str]:
    """`module` has the settings, if any does, and `folders` the tests. Returns the portable settings as code."""
    django, conf, utils = map(importlib.import_module, ("django", "django.conf", "django.test.utils"))
    own = vars(importlib.import_module(module)) if module else {}
    settings = {**_DEFAULTS, **{name: value for name, value in own.items() if name.isupper()}}
    # The sandbox has no database server.
    settings["DATABASES"] = {alias: dict(_DATABASE) for alias in settings["DATABASES"]}
    if "INSTALLED_APPS" not in settings:
        # A runner that installs each folder of tests as an application.
        with_models = [each for each in folders if os.path.exists(os.path.join(each, "models.py"))]
        settings["INSTALLED_APPS"] = _APPS + [_module_of(each) for each in with_models]
    portable = _portable(settings)
    if not conf.settings.configured:
        conf.settings.configure(**settings)
    django.setup()
    # That plug-in does the rest itself, and fails if it has been done.
    if importlib.util.find_spec("pytest_django"):
        return portable
    with contextlib.suppress(Exception):
        utils.setup_test_environment()
        importlib.import_module("django.core.management").call_command("migrate", run_syncdb=True, verbosity=0)
    return portable


def _module_of(folder: str) -> str:
    parts: list[str] = []
    folder = os.path.abspath(folder)
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, name = os.path.split(folder)
        parts.insert(0, name)
    sys.path.append(folder)
    return ".".join(parts)


def _portable(settings: dict[str, Any]) -> dict[str, str]:
    found = {}
    for name, value in settings.items():
        if name in ("INSTALLED_APPS", "MIDDLEWARE"):
            value = [each for each in value if not _is_of_the_tests(each)]
        spelt = spell({"default": _DATABASE} if name == "DATABASES" else value, {})
        is_local = not spelt or os.getcwd() in spelt["code"] or (name == "ROOT_URLCONF" and _is_of_the_tests(value))
        if spelt and not spelt["names"] and not is_local:
            found[name] = spelt["code"]
    return found


def _is_of_the_tests(path: str) -> bool:
    spec = importlib.util.find_spec(path.partition(".")[0])
    places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
    return not spec or any(os.path.realpath(each).startswith(os.getcwd() + os.sep) for each in places if each)
