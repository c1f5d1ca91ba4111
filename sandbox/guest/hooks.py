"""Put stand-ins where a target lives, which report each call and otherwise behave as the target does."""

from __future__ import annotations

import ctypes
import gc
import inspect
import sys
import types
from sys import _getframe
from typing import TYPE_CHECKING, Any, Callable

from .arguments import read_signature
from .arrays import is_a
from .targets import constructors, is_immutable, resolve

if TYPE_CHECKING:
    from .monitor import Monitor

    Report = Callable[[Any, tuple[Any, ...], dict[str, Any], types.FrameType], Any]

_UFUNC_METHODS = ("reduce", "accumulate", "reduceat", "outer", "at")
_type_modified = ctypes.pythonapi.PyType_Modified


def install(plan: dict[str, Any], monitor: Monitor, namespace: dict[str, Any]) -> None:
    """Watch the target of `plan` from now on, also under the names that `namespace` already has for it."""
    owner, target = resolve(plan["api"])
    name = plan["api"].rpartition(".")[2]

    def report(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType) -> Any:
        return monitor.call(plan, plan["signature"], function, args, kwargs, caller)

    if plan["kind"] == "class" and not is_immutable(target):
        _watch_class(target, plan, monitor)
        return
    holders = [vars(sys.modules[module]) for module, _ in plan["sites"] if module in sys.modules]
    keys = [key for module, key in plan["sites"] if module in sys.modules]
    if plan["kind"] in ("method", "property"):
        _watch_member(owner, name, plan, report)
    else:
        # A lazy module may hand out the target without storing it.
        holders.append(vars(owner))
        keys.append(name)
    proxy = _proxy(target, report, (plan["api"].rpartition(".")[0], name))
    if plan["kind"] == "class":
        _watch_constructors(target, plan, monitor)
    for holder, key in zip(holders, keys):
        if holder.get(key, target) is target:
            holder[key] = proxy
    namespace.update({key: proxy for key, value in namespace.items() if value is target})


def _proxy(target: Any, report: Report, home: tuple[str, str] | None = None) -> Any:
    """A stand-in that passes for the target in `isinstance`, `inspect`, comparisons, copying and pickling."""
    is_ufunc = is_a(type(target), "numpy", "ufunc")

    class Proxy:
        __slots__ = ("__weakref__",)

        def __call__(*args: Any, **kwargs: Any) -> Any:
            return report(target, args[1:], kwargs, _caller())

        def __getattribute__(self, name: str) -> Any:
            if name in ("__call__", "__reduce_ex__", "__mro_entries__") and name in vars(Proxy):
                return object.__getattribute__(self, name)
            if name == "__get__" and hasattr(Proxy, name):
                return object.__getattribute__(self, name)
            value = getattr(target, name)
            return _proxy(value, report) if is_ufunc and name in _UFUNC_METHODS else value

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
        extras["__mro_entries__"] = lambda self, bases: report(lambda: (target,), (), {}, _caller())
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


def _caller() -> types.FrameType:
    """The frame that called the stand-in. A thread started from C has none, so the stand-in's own frame serves."""
    frame = _getframe(1)
    return frame.f_back or frame


def _watch_member(owner: type, name: str, plan: dict[str, Any], report: Report) -> None:
    """Watch a method or property in the class that defines it, and where a subclass overrides it."""
    home = next((base for base in owner.__mro__ if name in vars(base)), type(owner))
    classes = [home]
    pending: list[type] = type.__subclasses__(owner)
    while pending:
        kind = pending.pop()
        if kind not in classes and kind.__module__ != "__main__":
            classes.append(kind)
            pending += type.__subclasses__(kind)
    for kind in classes:
        for key in plan["names"]:
            if key in vars(kind):
                _store(kind, key, _member(vars(kind)[key], report, plan["kind"] == "property"))


def _member(stored: Any, report: Report, is_property: bool) -> Any:
    if isinstance(stored, (classmethod, staticmethod)) and not is_property:
        return type(stored)(_proxy(stored.__func__, report))
    if isinstance(stored, types.ClassMethodDescriptorType):
        return classmethod(_proxy(stored, report))
    if callable(stored) and not is_property:
        return _proxy(stored, report)
    if not hasattr(type(stored), "__get__"):
        return stored

    class Descriptor:
        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if not is_property:
                return _proxy(stored.__get__(instance, owner), report)
            if instance is None:
                return stored.__get__(None, owner)
            return report(lambda value: stored.__get__(value, owner), (instance,), {}, _caller())

    class DataDescriptor(Descriptor):
        def __set__(self, instance: Any, value: Any) -> None:
            report(stored.__set__, (instance, value), {}, _caller())

        def __delete__(self, instance: Any) -> None:
            stored.__delete__(instance)

    return DataDescriptor() if hasattr(type(stored), "__set__") else Descriptor()


def _watch_class(kind: type, plan: dict[str, Any], monitor: Monitor) -> None:
    """Watch a class from within, so that it keeps its identity: building an instance and subclassing are calls."""
    members: Any = kind
    name = "__new__" if members.__init__ is object.__init__ and members.__new__ is not object.__new__ else "__init__"

    def construct(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType) -> Any:
        built = args[0] if name == "__new__" else type(args[0])
        if built is not kind and built.__module__ != "__main__":
            return function(*args, **kwargs)
        # Skip a metaclass's or a generic alias's `__call__`.
        while caller.f_code.co_name == "__call__" and not monitor.is_program(caller) and caller.f_back:
            caller = caller.f_back

        def build(*rest: Any, **options: Any) -> Any:
            return function(args[0], *rest, **options)

        instance = args[0] if name == "__init__" else None
        return monitor.call(plan, plan["signature"], build, args[1:], kwargs, caller, instance)

    proxy = _proxy(getattr(kind, name), construct)
    _store(kind, name, staticmethod(proxy) if name == "__new__" else proxy)
    _watch_constructors(kind, plan, monitor)
    own = vars(kind).get("__init_subclass__")

    def init_subclass(__subclass: Any, **options: Any) -> None:
        subclass = __subclass
        if subclass.__module__ == "__main__":
            monitor.subclassed(plan)
        (own.__get__(None, subclass) if own else super(kind, subclass).__init_subclass__)(**options)  # type: ignore[arg-type]

    _store(kind, "__init_subclass__", classmethod(init_subclass))


def _watch_constructors(kind: type, plan: dict[str, Any], monitor: Monitor) -> None:
    for name in constructors(kind):
        stored = inspect.getattr_static(kind, name)

        def report(
            function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType, name: str = name
        ) -> Any:
            if name in caller.f_code.co_names and not monitor.is_answer(caller):
                return function(*args, **kwargs)
            return monitor.call(plan, read_signature(function), function, args, kwargs, caller)

        _store(kind, name, _member(stored, report, is_property=False))


def _store(kind: type, name: str, value: Any) -> None:
    try:
        type.__setattr__(kind, name, value)
    except TypeError:
        # A compiled type refuses assignment, but reads its methods from a dictionary like any other.
        gc.get_referents(vars(kind))[0][name] = value
        _type_modified(ctypes.py_object(kind))
