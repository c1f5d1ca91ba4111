"""Put stand-ins wherever a target lives."""

from __future__ import annotations

import inspect
import sys
import types
from functools import partial
from typing import TYPE_CHECKING, Any

from .alterations import alter
from .arguments import read_signature
from .monitor import Monitor
from .proxies import library_subclasses, make_proxy, store, wrap_member
from .targets import constructors, is_immutable, resolve
from .wrappers import redirect

if TYPE_CHECKING:
    from .proxies import Report


def install(plan: dict[str, Any], monitor: Monitor, namespace: dict[str, Any]) -> None:
    """Watch the target of `plan` from now on, also under the names that `namespace` already has for it."""
    is_member = plan["kind"] in ("method", "property")
    owner, target = resolve(plan["api"], is_member)
    name = plan["api"].rpartition(".")[2]

    def report(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType) -> Any:
        return monitor.call(plan, plan["signature"], function, args, kwargs, caller)

    if plan["kind"] == "class" and not is_immutable(target) and not _has_compiled_new(target):
        _watch_class(target, plan, monitor)
        return
    holders = [vars(sys.modules[module]) for module, _ in plan["sites"] if module in sys.modules]
    keys = [key for module, key in plan["sites"] if module in sys.modules]
    if is_member:
        _watch_member(owner, name, plan, report)
    else:
        # A lazy module may hand out the target without storing it.
        holders.append(vars(owner))
        keys.append(name)
    proxy = make_proxy(target, report, (plan["api"].rpartition(".")[0], name))
    if plan["kind"] == "class":
        _watch_constructors(target, plan, monitor)
    for holder, key in zip(holders, keys):
        if holder.get(key, target) is target:
            holder[key] = proxy
    for module, key in plan.get("wrappers", ()):
        redirect(getattr(sys.modules.get(module), key, None), target, proxy)
    namespace.update({key: proxy for key, value in namespace.items() if value is target})


def _has_compiled_new(kind: Any) -> bool:
    """Python refuses to run a compiled `__new__`, such as a PyO3 class's, once it has been replaced in its class."""
    return kind.__init__ is object.__init__ and isinstance(vars(kind).get("__new__"), types.BuiltinFunctionType)


def _watch_member(owner: type, name: str, plan: dict[str, Any], report: Report) -> None:
    """Watch a method or property in the class that defines it, and where a subclass overrides it."""
    home = next((base for base in owner.__mro__ if name in vars(base)), type(owner))
    for kind in [home, *library_subclasses(owner)]:
        for key in plan["names"]:
            if key in vars(kind):
                store(kind, key, wrap_member(vars(kind)[key], report, plan["kind"] == "property"))


def _watch_class(kind: type, plan: dict[str, Any], monitor: Monitor) -> None:
    """Watch a class from within, so that it keeps its identity: building an instance and subclassing are calls."""
    members: Any = kind
    name = "__new__" if members.__init__ is object.__init__ and members.__new__ is not object.__new__ else "__init__"
    # Instances of a library subclass that `__new__` chose, as `Path()` gives a `PosixPath`.
    chosen: set[int] = set()

    def choose(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType) -> Any:
        try:
            instance = function(*args, **kwargs)
        except Exception as error:
            if args[0] is kind:
                monitor.rejected(plan, error, args[1:], kwargs, caller)
            raise
        if args[0] is kind and type(instance) is not kind and isinstance(instance, kind):
            chosen.add(id(instance))
        return instance

    def construct(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType) -> Any:
        built = args[0] if name == "__new__" else type(args[0])
        if built is not kind and built.__module__ != "__main__" and id(args[0]) not in chosen:
            return function(*args, **kwargs)
        chosen.discard(id(args[0]))
        # Skip a metaclass's or a generic alias's `__call__`.
        while caller.f_code.co_name == "__call__" and not monitor.is_program(caller) and caller.f_back:
            caller = caller.f_back
        build = partial(function, args[0])
        instance = args[0] if name == "__init__" else None
        return monitor.call(plan, plan["signature"], build, args[1:], kwargs, caller, instance)

    proxy = make_proxy(getattr(kind, name), construct)
    store(kind, name, staticmethod(proxy) if name == "__new__" else proxy)
    if name == "__init__" and inspect.isfunction(members.__new__):
        store(kind, "__new__", staticmethod(make_proxy(members.__new__, choose)))
        for subclass in library_subclasses(kind):
            if name in vars(subclass):
                store(subclass, name, make_proxy(vars(subclass)[name], construct))
    _watch_constructors(kind, plan, monitor)
    _watch_subclassing(kind, plan, monitor)
    if monitor.alters_methods:
        _alter_methods(kind, monitor)


def _watch_subclassing(kind: type, plan: dict[str, Any], monitor: Monitor) -> None:
    own = vars(kind).get("__init_subclass__")

    def init_subclass(__subclass: Any, **options: Any) -> None:
        subclass = __subclass
        if subclass.__module__ == "__main__":
            monitor.subclassed(plan)
        (own.__get__(None, subclass) if own else super(kind, subclass).__init_subclass__)(**options)  # type: ignore[arg-type]

    store(kind, "__init_subclass__", classmethod(init_subclass))


def _alter_methods(kind: type, monitor: Monitor) -> None:
    def report(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType) -> Any:
        output = function(*args, **kwargs)
        return alter(output, "shift") if monitor.active and monitor.is_program(caller) else output

    for name in dir(kind):
        stored = inspect.getattr_static(kind, name, None)
        if inspect.isfunction(stored) and (name == "__call__" or not name.startswith("_")):
            store(kind, name, make_proxy(stored, report))


def _watch_constructors(kind: type, plan: dict[str, Any], monitor: Monitor) -> None:
    for name in constructors(kind):
        stored = inspect.getattr_static(kind, name)

        def report(
            function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], caller: types.FrameType, name: str = name
        ) -> Any:
            if name in caller.f_code.co_names and not monitor.is_answer(caller):
                return function(*args, **kwargs)
            return monitor.call(plan, read_signature(function), function, args, kwargs, caller)

        store(kind, name, wrap_member(stored, report, is_property=False))
