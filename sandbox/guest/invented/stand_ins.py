"""What the program gets in place of a changed function, method, property or constructor."""

from __future__ import annotations

import functools
import inspect
import sys
import types
from typing import Any, Callable

from ..monitoring.monitor import call_from
from ..monitoring.proxies import caller_frame, make_proxy, store
from ..values.arrays import is_a
from .callers import is_kept_to_the_real_release, program_constructs, program_looks_up
from .calls import call_real, signature_of

_UFUNC_METHODS = ("reduce", "accumulate", "reduceat", "outer", "at")
# These would lead `inspect` to the real function's source and signature.
_NOT_FORWARDED = ("__wrapped__", "__code__", "__func__", "__text_signature__", "__defaults__", "__kwdefaults__")


class Changed:
    """One changed API in this process. It has a `doc` only in a job that asks for documentation."""

    def __init__(self, change: dict[str, Any]) -> None:
        self.change = change
        self.name: str = change.get("name") or change["paths"][0].rpartition(".")[2]
        self.doc: str | None = change.get("doc")

    def adapted(self, real: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType) -> Any:
        """Call `real` with the arguments of an invented call, from a frame that has the caller's names."""
        return call_real(
            self.change, functools.partial(call_from, caller.f_globals, caller.f_locals, real), args, kwargs
        )

    def signature(self, real: Any, receiver: bool) -> inspect.Signature:
        if not self.change.get("parameters"):
            return inspect.signature(real)
        invented = signature_of(self.change)
        first = [inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)] if receiver else []
        return invented.replace(parameters=[*first, *invented.parameters.values()])


watchers: dict[Changed, Callable[..., Any]] = {}
"""What makes the calls of each API that the monitor watches. It is kept where no stand-in leads an answer."""


def _watched(changed: Changed, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: Any) -> Any:
    return watchers[changed](function, args, kwargs, caller) if changed in watchers else function(*args, **kwargs)


def function_stand_in(changed: Changed, real: Any, bind: Callable[[Any], Any] | None = None) -> Any:
    """It looks like a compiled function. `bind` gives the real method for a receiver, which is the first argument."""
    is_ufunc = is_a(type(real), "numpy", "ufunc")
    module = changed.change.get("module") or changed.change["paths"][0].rpartition(".")[0]
    own: dict[str, Any] = {"__name__": changed.name, "__qualname__": changed.name, "__module__": module}

    class Function:
        def __call__(*args: Any, **kwargs: Any) -> Any:
            return _call(changed, real, bind, args[1:], kwargs, caller_frame())

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            return self if instance is None or not inspect.isfunction(real) else types.MethodType(self, instance)

        def __getattribute__(self, name: str) -> Any:
            if name in own:
                return own[name]
            if name == "__signature__":
                return changed.signature(real, bind is not None)
            if name in ("__call__", "__get__", "__reduce_ex__", "__doc__") or (name == "__class__" and not is_ufunc):
                return object.__getattribute__(self, name)
            if name in _NOT_FORWARDED or name == "__dict__":
                raise AttributeError(name)
            value = getattr(real, name)
            return (
                make_proxy(value, functools.partial(_watched, changed))
                if is_ufunc and name in _UFUNC_METHODS
                else value
            )

        def __repr__(self) -> str:
            return f"<ufunc {changed.name!r}>" if is_ufunc else f"<function {changed.name}>"

        def __reduce_ex__(self, protocol: Any) -> Any:
            return changed.name

    if isinstance(real, type):
        checks = {"__instancecheck__": isinstance, "__subclasscheck__": issubclass}
        for method, check in checks.items():
            setattr(Function, method, lambda _, value, check=check: check(value, real))
        own["__mro_entries__"] = lambda bases: (real,)
    Function.__name__ = Function.__qualname__ = "ufunc" if is_ufunc else "function"
    Function.__module__ = "builtins"
    stand_in = Function()
    stand_in.__doc__ = changed.doc
    return stand_in


def _call(changed: Changed, real: Any, bind: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: Any) -> Any:
    def invented(*args: Any, **kwargs: Any) -> Any:
        if bind is None or not args:
            return changed.adapted(real, args, kwargs, caller)
        return changed.adapted(bind(args[0]), args[1:], kwargs, caller)

    return _watched(changed, invented, args, kwargs, caller)


class RealName:
    """A class's attribute under its real name. The library gets `stored`, and the program `invented` or an error."""

    def __init__(self, name: str, stored: Any, invented: InventedName | None) -> None:
        self.name, self.stored, self.invented = name, stored, invented

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if not program_looks_up(self.name):
            return _bound(self.stored, instance, owner)
        if self.invented:
            return self.invented.__get__(instance, owner)
        holder = f"type object {owner.__name__!r}" if instance is None else f"{type(instance).__name__!r} object"
        raise AttributeError(f"{holder} has no attribute {self.name!r}")


class SettableRealName(RealName):
    def __set__(self, instance: Any, value: Any) -> None:
        self.stored.__set__(instance, value)

    def __delete__(self, instance: Any) -> None:
        self.stored.__delete__(instance)


class Caching:
    """A property that may keep its value in the instance, where that would hide the class's attribute of its name."""

    def __init__(self, name: str, stored: Any) -> None:
        self.name, self.stored = name, stored

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        kept = getattr(instance, "__dict__", {})
        return kept[self.name] if self.name in kept else self.stored.__get__(instance, owner)

    def __set__(self, instance: Any, value: Any) -> None:
        instance.__dict__[self.name] = value

    def __delete__(self, instance: Any) -> None:
        if self.name not in instance.__dict__:
            raise AttributeError(self.name)
        del instance.__dict__[self.name]


class InventedName:
    """A method or a property as the program sees it."""

    def __init__(self, changed: Changed, home: type, name: str, stored: Any) -> None:
        self.changed, self.home, self.name, self.stored = changed, home, name, stored
        self.__doc__ = changed.doc
        self._stand_in = None

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if is_kept_to_the_real_release():
            raise AttributeError(self.changed.name)
        if self.changed.change["kind"] == "property":
            if instance is None:
                return self
            return _watched(self.changed, lambda each: self._real(each, type(each)), (instance,), {}, caller_frame())
        owner = owner or type(instance)
        unbound = _bound(self.stored, None, owner)
        if isinstance(self.stored, staticmethod):
            return function_stand_in(self.changed, unbound)
        if getattr(unbound, "__self__", None) is owner:
            method = function_stand_in(self.changed, getattr(unbound, "__func__", unbound), self._of_class)
            return types.MethodType(method, owner)
        if self._stand_in is None:
            self._stand_in = function_stand_in(self.changed, unbound, lambda each: self._real(each, type(each)))
        return self._stand_in if instance is None else types.MethodType(self._stand_in, instance)

    def _of_class(self, kind: type) -> Any:
        return self._real(None, kind)

    def _real(self, instance: Any, kind: type) -> Any:
        """A new name reaches the library's overrides of the old one."""
        stored = self.stored
        if self.changed.change.get("name"):
            bases = (base for base in kind.__mro__ if base.__module__ != "__main__")
            stored = next((vars(base)[self.name] for base in bases if self.name in vars(base)), stored)
        return _bound(stored.stored if isinstance(stored, RealName) else stored, instance, kind)


class SettableInventedName(InventedName):
    def __set__(self, instance: Any, value: Any) -> None:
        _watched(self.changed, self.stored.__set__, (instance, value), {}, caller_frame())


def _bound(stored: Any, instance: Any, owner: Any) -> Any:
    return stored.__get__(instance, owner) if hasattr(type(stored), "__get__") else stored


def has_plain_constructor(kind: Any) -> bool:
    return kind.__new__ is object.__new__ and inspect.isfunction(kind.__init__)


def change_constructor(changed: Changed, kind: Any) -> None:
    """Change a class from within, so that it can still be subclassed, caught and used in annotations."""
    real = kind.__init__

    def initialise(*args: Any, **kwargs: Any) -> Any:
        built = type(args[0])
        if (built is kind or built.__module__ == "__main__") and program_constructs():
            return changed.adapted(functools.partial(real, args[0]), args[1:], kwargs, sys._getframe(1))
        return real(*args, **kwargs)

    initialise.__name__ = "__init__"
    initialise.__signature__ = changed.signature(real, receiver=True)  # type: ignore[attr-defined]
    store(kind, "__init__", initialise)
