"""Describe one object as plain data: its kind, signature and docstring, and whether it is deprecated."""

from __future__ import annotations

import _collections_abc
import ast
import builtins
import contextlib
import enum
import inspect
import re
import sys
import textwrap
import types
from itertools import takewhile
from typing import Any
from zlib import crc32

from .modules import is_compiled

_MOST_CODE_WORDS = 40
_LONGEST_DOC = 30_000
_KINDS = ["positional-only", "positional or keyword", "variadic positional", "keyword-only", "variadic keyword"]
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_PRIVATE_PREFIX = re.compile(r"\b(?:\w+\.)*_\w+\.(?:\w+\.)*(?=\w)|\btyping(?:_extensions)?\.")
_MARKED_POSITIONAL = re.compile(r"(?:_[A-Z]\w*?)?__([a-zA-Z]\w*)(?<!__)")
_RETIRING = re.compile("Deprecat|RemovedIn|deprecat")
_BUILT_IN = {id(each) for module in (builtins, types, _collections_abc) for each in vars(module).values()}


def attribute(holder: Any, name: str) -> Any:
    """An attribute, or None. Lazy loaders and proxies raise all sorts of errors."""
    try:
        kind: Any = type(holder)
        if hasattr(kind, "__getattr__"):
            with contextlib.suppress(AttributeError):
                return kind.__getattribute__(holder, name)
            # An object that answers to any name, as `polars.col` does, has only made this one up.
            with contextlib.suppress(Exception):
                holder.no_such_attribute  # noqa: B018
                return None
        return getattr(holder, name, None)
    except (Exception, SystemExit):
        return None


def is_class(value: Any) -> bool:
    """Unlike isinstance, this doesn't wake a lazy proxy."""
    return issubclass(type(value), type)


def module_of(value: Any) -> str:
    """The module that an object comes from. Empty for a compiled one that doesn't say, and that no module holds."""
    module = attribute(value, "__module__")
    if isinstance(module, str):
        return _compiled_home(value) if _is_misplaced(value, module) else module
    # An older ufunc has no module, but NumPy's own are found in NumPy.
    maker = type(value).__module__.partition(".")[0]
    return maker if vars(sys.modules.get(maker, sys)).get(str(attribute(value, "__name__"))) is value else ""


def _is_misplaced(value: Any, module: str) -> bool:
    """An extension's classes often claim to be `builtins`, and its submodules know only their last names."""
    if type(value) is types.BuiltinFunctionType and type(value.__self__) is types.ModuleType:
        return "." not in module and sys.modules.get(module) is not value.__self__ and id(value) not in _BUILT_IN
    if not is_class(value) and type(value) is not types.BuiltinFunctionType:
        return False
    return id(value) not in _BUILT_IN if module == "builtins" else module.partition(".")[0] not in sys.modules


def _compiled_home(value: Any) -> str:
    name = value.__name__
    modules = (each for each in list(sys.modules.items()) if type(each[1]) is types.ModuleType)
    holders = [(key, module) for key, module in modules if vars(module).get(name) is value]
    # A function that an extension has only given another module's name, as `os.stat`, is found there.
    claimed = [key for key, _ in holders if key == value.__module__]
    return next(iter(claimed or [key for key, module in holders if is_compiled(module)]), "")


def underlying(owner: Any, name: str, value: Any) -> Any:
    """The function or class that does the work, beneath properties, bindings and decorators."""
    if is_class(owner) and not is_class(value):
        value = inspect.getattr_static(owner, name, value)
    for _ in range(20):
        inner = (attribute(value, key) for key in ("__func__", "fget", "__wrapped__", "func"))
        beneath = None if is_class(value) else next(filter(callable, inner), None)
        if beneath is None:
            break
        value = beneath
    return value


def describe(owner: Any, name: str, value: Any) -> dict[str, Any] | None:
    """The facts about `owner.name`, or None if it is data and not an API. A proxy may raise anything."""
    kind = _kind(owner, name, value)
    if kind is None:
        return None
    core = underlying(owner, name, value)
    parameters, returns = _signature(owner, name, core if kind == "property" else value, kind)
    doc = _doc(owner, name, value, core)[:_LONGEST_DOC].encode(errors="replace").decode()
    return {
        "kind": kind,
        "origin": f"{module_of(core)}.{attribute(core, '__qualname__') or name}",
        "doc": doc,
        "code_words": "" if doc else _code_words(core),
        "parameters": [] if kind == "property" else parameters,
        "returns": returns,
        "is_async": inspect.iscoroutinefunction(core),
        "deprecated": _is_deprecated(value, core),
        "body": _body_digest(core),
    }


def _kind(owner: Any, name: str, value: Any) -> str | None:
    if type(value).__module__ in ("typing", "typing_extensions") and not is_class(value):
        return None
    if type(value).__name__ == "GenericAlias":
        return None
    if is_class(value):
        # An accessor, such as `pandas.Series.str`, is a class until it is read from an instance.
        return "property" if is_class(owner) and inspect.getattr_static(owner, name, value) is not value else "class"
    if not is_class(owner):
        return "function" if callable(value) else None
    stored = inspect.getattr_static(owner, name, value)
    if callable(value) and not inspect.isdatadescriptor(stored):
        return "method" if hasattr(type(stored), "__get__") or inspect.isroutine(stored) else None
    is_field = type(stored) is types.MemberDescriptorType or type(stored).__name__ == "_tuplegetter"
    is_field = is_field or (issubclass(owner, enum.Enum) and name in owner.__members__)
    return "property" if hasattr(type(stored), "__get__") and not is_field else None


def _doc(owner: Any, name: str, value: Any, core: Any) -> str:
    if is_class(value):
        # inspect.getdoc would pass off a base's docstring, or the one that a dataclass is given, as the class's own.
        # From Python 3.13, None has one too.
        constructor = vars(value).get("__init__")
        own = [vars(value).get("__doc__"), None if constructor is None else attribute(constructor, "__doc__")]
        made_up = re.compile(rf"{value.__name__}\(.*\)$|Initialize self\.|An enumeration\.|Method generated by")
        return "\n\n".join(inspect.cleandoc(text) for text in own if isinstance(text, str) and not made_up.match(text))
    stored = inspect.getattr_static(owner, name, None) if is_class(owner) else None
    inherited = [vars(base).get(name) for base in owner.__mro__] if is_class(owner) else []
    for each in (value, stored, core, *inherited):
        text = attribute(each, "__doc__") if each is not None else None
        is_generic = text == attribute(type(each), "__doc__") and (is_class(owner) or each is not core)
        if isinstance(text, str) and text.strip() and not is_generic:
            return inspect.cleandoc(text)
    return ""


def _signature(owner: Any, name: str, value: Any, kind: str) -> tuple[list[dict[str, Any]] | None, str]:
    """The parameters that a caller passes, or None if the object doesn't tell, and the return annotation."""
    if kind == "class":
        return _class_parameters(value), ""
    try:
        signature = inspect.signature(value)
    except Exception:
        return None, ""
    parameters = [_parameter(each) for each in signature.parameters.values()]
    if kind == "method" and parameters and parameters[0]["kind"] in _KINDS[:2]:
        stored = inspect.getattr_static(owner, name, None)
        is_bound = isinstance(stored, staticmethod) or attribute(value, "__self__") is not None
        parameters = parameters if is_bound and parameters[0]["name"] != "self" else parameters[1:]
    return parameters, _annotation(signature.return_annotation)


def _class_parameters(kind: Any) -> list[dict[str, Any]] | None:
    if issubclass(kind, enum.Enum):
        return [_parameter(inspect.Parameter("value", inspect.Parameter.POSITIONAL_ONLY))]
    if issubclass(kind, dict) and hasattr(kind, "__total__"):
        required = getattr(kind, "__required_keys__", kind.__annotations__ if kind.__total__ else ())
        return [
            {
                "name": key,
                "kind": _KINDS[3],
                "annotation": _annotation(hint),
                "default": None if key in required else "...",
            }
            for key, hint in kind.__annotations__.items()
        ]
    best = None
    # A metaclass or a `__new__` that takes anything hides the real signature.
    for source, skipped in ((kind, 0), (kind.__init__, 1)):
        with contextlib.suppress(Exception):
            parameters = [_parameter(each) for each in inspect.signature(source).parameters.values()][skipped:]
            is_vague = parameters and all(each["kind"].startswith("variadic") for each in parameters)
            best = parameters
            if not is_vague:
                break
    notes = _field_descriptions(kind)
    return best and [{**each, "description": notes.get(each["name"], "")} for each in best]


def _field_descriptions(kind: type) -> dict[str, str]:
    fields = attribute(kind, "model_fields") or attribute(kind, "__fields__") or attribute(kind, "__dataclass_fields__")
    notes = {}
    for name, field in fields.items() if isinstance(fields, dict) else ():
        info = attribute(field, "field_info") or field
        metadata = attribute(field, "metadata")
        text = attribute(info, "description") or attribute(info, "doc")
        if isinstance(metadata, types.MappingProxyType):
            text = text or metadata.get("help") or metadata.get("description")
        if isinstance(text, str):
            notes[name] = notes[str(attribute(info, "alias"))] = text
    return notes


def _parameter(parameter: inspect.Parameter) -> dict[str, Any]:
    hint, default = parameter.annotation, None
    if parameter.default is not parameter.empty:
        try:
            default = _ADDRESS.sub("", " ".join(repr(parameter.default).split()))
        except Exception:
            default = "..."
    # `Annotated[int, Doc("...")]` carries a description.
    extras = attribute(hint, "__metadata__")
    notes = [attribute(each, "documentation") for each in extras] if isinstance(extras, tuple) else []
    # Before `/`, two leading underscores marked a parameter as positional-only.
    marked = _MARKED_POSITIONAL.fullmatch(parameter.name) if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD else None
    return {
        "name": marked.group(1) if marked else parameter.name,
        "kind": _KINDS[0 if marked else parameter.kind],
        "annotation": _annotation(hint.__origin__ if notes else hint),
        "default": default if default is None or len(default) <= 80 else "...",
        "description": next((inspect.cleandoc(note) for note in notes if isinstance(note, str)), ""),
    }


def _annotation(hint: Any) -> str:
    if hint is inspect.Parameter.empty:
        return ""
    text = hint if isinstance(hint, str) else attribute(hint, "__forward_arg__") or inspect.formatannotation(hint)
    return _PRIVATE_PREFIX.sub("", _ADDRESS.sub("", " ".join(text.split())))[:300]


def _is_deprecated(value: Any, core: Any) -> bool:
    """Whether it is marked so, or warns on every call."""
    if is_class(value):
        return "__deprecated__" in vars(value) or _always_warns(vars(value).get("__init__"))
    layers = (value, attribute(value, "fget"), core)
    return any(isinstance(attribute(each, "__deprecated__"), str) for each in layers) or any(map(_always_warns, layers))


def _always_warns(function: Any) -> bool:
    code = function.__code__ if type(function) is types.FunctionType else None
    if code is None or not any(map(_RETIRING.search, code.co_names)):
        return False
    try:
        definition: Any = ast.parse(textwrap.dedent(inspect.getsource(code))).body[0]
    except (OSError, SyntaxError):
        return False
    certain = takewhile(lambda each: "Return(" not in ast.dump(each), getattr(definition, "body", []))
    calls = [each.value for each in certain if isinstance(each, ast.Expr) and isinstance(each.value, ast.Call)]
    parameters = {*inspect.getargs(code).args, inspect.getargs(code).varkw} - {"self", "cls"}

    def is_retiring(call: ast.Call) -> bool:
        # A helper that is handed an argument warns about that argument.
        given = [*call.args, *(each.value for each in call.keywords)]
        is_check = any(isinstance(each, ast.Name) and each.id in parameters for each in given)
        return "warn" in ast.dump(call.func) and bool(_RETIRING.search(ast.dump(call))) and not is_check

    return any(map(is_retiring, calls))


def _code_words(core: Any) -> str:
    """The names and texts in a function, which are all that a search has to go by where there is no docstring."""
    if type(core) is not types.FunctionType:
        return ""
    code = core.__code__
    texts = [*code.co_varnames, *code.co_names, *(each for each in code.co_consts if type(each) is str)]
    return " ".join(re.findall(r"[A-Za-z]\w+", " ".join(texts), re.ASCII)[:_MOST_CODE_WORDS])


def _body_digest(core: Any) -> str:
    """What a function keeps when it is renamed or moved. Empty if it is too short to tell it from another."""
    code = core.__code__ if type(core) is types.FunctionType else None
    if code is None or code.co_freevars or len(code.co_code) < 24:
        return ""
    constants = [each for each in code.co_consts if type(each) in (int, float, str) and each is not core.__doc__]
    return format(crc32(ascii((code.co_code, code.co_names, code.co_varnames, constants)).encode()), "x")
