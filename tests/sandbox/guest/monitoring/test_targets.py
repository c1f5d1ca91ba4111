"""Finding the places that hold a target."""

import sys
import types

import pytest

from apigym.sandbox.guest.monitoring.targets import locate


def test_an_object_that_only_claims_to_be_a_module_is_passed_over(monkeypatch: pytest.MonkeyPatch) -> None:
    """A cffi library, such as cryptography's, is in `sys.modules` and has no dictionary."""

    class Library:
        __slots__ = ()
        __class__ = types.ModuleType

    monkeypatch.setitem(sys.modules, "compiled.lib", Library())
    assert ("textwrap", "dedent") in locate("textwrap.dedent")["sites"]
