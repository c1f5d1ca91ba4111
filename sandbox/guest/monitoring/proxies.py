"""Stand-ins for functions, methods and properties, which report each call and otherwise act as the original does."""

from __future__ import annotations

import ctypes
import gc
import inspect
import types
from sys import _getframe
from typing import TYPE_CHECKING, Any, Callable

from ..values.arrays import is_a

if TYPE_CHECKING:
    Report = Callable[[Any, tuple[Any, ...], dict[str, Any], types.FrameType], Any]

_UFUNC_METHODS = ("reduce", "accumulate", "reduceat", "outer", "at")
_type_modified = ctypes.pythonapi.PyType_Modified


def make_proxy(target: Any, report: Report, home: tuple[str, str] | None = None) -> Any:
    """A stand-in that passes for the target in `isinstance`, `inspect`, comparisons, copying and pickling."""
    is_ufunc = is_a(type(target), "numpy", "ufunc")

    class Proxy:
        __slots__ = ("__weakref__",)

        def __call__(*args: Any, **kwargs: Any) -> Any:
            return report(target, args[1:], kwargs, caller_frame())

        def __getattribute__(self, name: str) -> Any:
            if name in ("__call__", "__reduce_ex__", "__mro_entries__") and name in vars(Proxy):
                return object.__getattribute__(self, name)
            if name == "__get__" and hasattr(Proxy, name):
                return object.__getattribute__(self, name)
            if name == "dtype" and isinstance(target, type) and is_a(target, "numpy", "dtype"):
                # NumPy takes a dtype class for its default instance. It doesn't know the stand-in, but asks for this.
                return report(target, (), {}, caller_frame())
            value = getattr(target, name)
            return make_proxy(value, report) if is_ufunc and name in _UFUNC_METHODS else value

        def __setattr__(self, name: str, value: Any) -> None:
            setattr(target, name, value)

        def __eq__(self, other: object) -> bool:
            return other is self or bool(target == other)

        def __hash__(self) -> int:
            return hash(target)

        def __repr__(self) -> str:
            return repr(target)

        def __dir__(self) -> list[str]:
            return dir(target)

        def __reduce_ex__(self, protocol: Any) -> Any:
            return (getattr, (_Module(home[0]), home[1])) if home else target.__reduce_ex__(protocol)

    extras: dict[str, Any] = {}
    if hasattr(type(target), "__get__") and not inspect.ismethod(target):
        extras["__get__"] = lambda self, instance, owner=None: (
            self if instance is None else types.MethodType(self, instance)
        )
    if hasattr(type(target), "__getitem__"):
        extras["__getitem__"] = lambda self, key: target[key]
    if isinstance(target, type):
        extras["__instancecheck__"] = lambda self, value: isinstance(value, target)
        extras["__subclasscheck__"] = lambda self, value: value is self or issubclass(value, target)
        extras["__mro_entries__"] = lambda self, bases: report(lambda: (target,), (), {}, caller_frame())
        extras["__or__"] = lambda self, other: target | other
        extras["__ror__"] = lambda self, other: other | target
    for key, method in extras.items():
        setattr(Proxy, key, method)
    return Proxy()


class _Module:
    """Pickles as the module of a given name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> Any:
        return __import__, (self.name, None, None, ["_"])


def caller_frame() -> types.FrameType:
    """The frame that called the stand-in. A thread started from C has none, so the stand-in's own frame serves."""
    frame = _getframe(1)
    return frame.f_back or frame


def wrap_member(stored: Any, report: Report, is_property: bool) -> Any:
    if isinstance(stored, (classmethod, staticmethod)) and not is_property:
        return type(stored)(make_proxy(stored.__func__, report))
    if isinstance(stored, types.ClassMethodDescriptorType):
        return classmethod(make_proxy(stored, report))
    if callable(stored) and not is_property:
        return make_proxy(stored, report)
    if not hasattr(type(stored), "__get__"):
        return stored

    class Descriptor:
        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if not is_property:
                return make_proxy(stored.__get__(instance, owner), report)
            if instance is None:
                return stored.__get__(None, owner)
            return report(lambda value: stored.__get__(value, owner), (instance,), {}, caller_frame())

    class DataDescriptor(Descriptor):
        def __set__(self, instance: Any, value: Any) -> None:
            report(stored.__set__, (instance, value), {}, caller_frame())

        def __delete__(self, instance: Any) -> None:
            stored.__delete__(instance)

    return DataDescriptor() if hasattr(type(stored), "__set__") else Descriptor()


def store(kind: type, name: str, value: Any) -> None:
    try:
        type.__setattr__(kind, name, value)
    except TypeError:
        # A compiled type refuses assignment, but reads its methods from a dictionary like any other.
        gc.get_referents(vars(kind))[0][name] = value
        _type_modified(ctypes.py_object(kind))


def library_subclasses(base: type) -> list[type]:
    found: list[type] = []
    pending: list[type] = type.__subclasses__(base)
    while pending:
        kind = pending.pop()
        if kind not in found and kind.__module__ != "__main__":
            found.append(kind)
            pending += type.__subclasses__(kind)
    return found
