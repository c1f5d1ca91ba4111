"""A tool: a typed function with a docstring, or a LangChain tool, as the environment describes, checks and calls it."""

import inspect
import json
import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, create_model

from apigym.envs.actions import BadAction
from apigym.errors import InputError
from apigym.plugins import load_object
from apigym.threads import wait_for

# A tool's name, its docstring, and the schema and the model of its arguments.
_Declared = tuple[str, str, dict[str, Any], type[BaseModel] | None]
Function = TypeVar("Function", bound=Callable[..., str])

_BUILT_IN: list[Callable[..., str]] = []


def built_in(function: Function) -> Function:
    """Marks a tool as one of apigym's, whose first parameter is the environment."""
    _BUILT_IN.append(function)
    return function


def _not_empty(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text


Text = Annotated[str, AfterValidator(_not_empty)]


class Tool:
    """A function or a LangChain tool, which is `source`. `spec` is the `file.py:name` that it was loaded from, if any.

    Attributes:
        help: All of the docstring, for a prompt. `description` leaves out what `parameters` says.
        parameters: The JSON Schema of its arguments.
        model: What checks the arguments, or None where the tool has only the schema.
    """

    def __init__(self, source: Any, spec: str | None = None) -> None:
        self.source, self.spec = source, spec
        self.function = getattr(source, "func", None) or source
        self.is_built_in = any(self.function is each for each in _BUILT_IN)
        self._is_langchains = hasattr(source, "tool_call_schema")
        self.name, docstring, schema, self.model = self._read_langchains() if self._is_langchains else self._read()
        if not re.fullmatch(r"[A-Za-z][\w-]{0,59}", self.name, re.ASCII):
            raise InputError(f"Models can't call a tool named {self.name!r}. Use letters, digits and underscores.")
        if not docstring.strip():
            raise InputError(f"The tool {self.name} needs a docstring, which tells the model what it does.")
        prose, of_arguments = _read_docstring(docstring) if "\n" in docstring else (docstring, {})
        self.help, self.description = " ".join(docstring.split()), " ".join(prose.split())
        self.parameters = _parameters(schema, of_arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process can't import a function that was loaded from a file, so it loads it again."""
        texts = {"help": self.help, "description": self.description}
        return (import_tool, (self.spec,)) if self.spec else (Tool, (self.source,), texts)

    def __str__(self) -> str:
        """How a stored run names it."""
        return self.spec or f"{self.function.__module__}:{self.name}"

    @property
    def schema(self) -> dict[str, Any]:
        """Its `name`, `description` and `parameters`, as function-calling interfaces take them."""
        return {"name": self.name, "description": self.description, "parameters": self.parameters}

    def check(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments, typed and with their defaults. Raises BadAction for a wrong name, or else type or value."""
        known = self.parameters["properties"]
        if extra := [name for name in arguments if name not in known]:
            choices = ", ".join(known) or "none"
            raise BadAction("IAN", f"{self.name} has no argument {extra[0][:60]!r}. Arguments: {choices}.")
        # Models fill an optional argument with null to mean that they leave it out.
        required = self.parameters["required"]
        given = {name: value for name, value in arguments.items() if value is not None or name in required}
        if self.model is None:
            return self._check_by_schema(given)
        try:
            text = json.dumps(given, default=lambda _: None, skipkeys=True)
        except (ValueError, RecursionError):
            raise self._refusal(False, (), "they are too large") from None
        try:
            # As JSON, where a list may stand for a tuple and a string for an enum.
            return dict(self.model.model_validate_json(text, strict=True))
        except ValidationError as error:
            problem = min(error.errors(), key=lambda each: not each["type"].endswith("_type"))
        reason = problem["msg"].removeprefix("Value error, ").replace("Field required", "it is required")
        raise self._refusal(problem["type"].endswith("_type"), problem["loc"], reason[:1].lower() + reason[1:])

    def call(self, arguments: dict[str, Any], env: Any) -> Any:
        """Call it with checked arguments. Only a built-in is given the environment, which knows the answer."""
        if self._is_langchains:
            result = self.source.ainvoke(arguments)
        else:
            result = self.source(env, **arguments) if self.is_built_in else self.source(**arguments)
        return wait_for(result)

    def _read(self) -> _Declared:
        if not callable(self.source):
            raise InputError(f"A tool is a name, a function or a LangChain tool, not {self.source!r}.")
        name, fields = getattr(self.function, "__name__", type(self.function).__name__), dict[str, Any]()
        try:
            parameters = [*inspect.signature(self.source, eval_str=True).parameters.values()]
            for each in parameters[1:] if self.is_built_in else parameters:
                if each.annotation is each.empty or each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
                    raise TypeError(f"its parameter `{each.name}` needs a type, and must be one that is passed by name")
                fields[each.name] = (each.annotation, ... if each.default is each.empty else each.default)
            model = create_model(name, __config__=ConfigDict(protected_namespaces=()), **fields)
            return name, inspect.getdoc(self.function) or "", model.model_json_schema(), model
        except Exception as error:
            raise InputError(f"Can't make a tool of {name}: {str(error).splitlines()[0]}") from error

    def _read_langchains(self) -> _Declared:
        from langchain_core.utils.function_calling import convert_to_openai_function

        schema, model = convert_to_openai_function(self.source).get("parameters", {}), self.source.args_schema
        is_model = isinstance(model, type) and issubclass(model, BaseModel)
        checks_these = is_model and set(model.model_fields) == set(schema.get("properties", ()))
        return self.source.name, self.source.description, schema, model if checks_these else None

    def _check_by_schema(self, given: dict[str, Any]) -> dict[str, Any]:
        from jsonschema import Draft202012Validator

        problems = Draft202012Validator(self.parameters).iter_errors(given)
        if problem := min(problems, key=lambda each: each.validator != "type", default=None):
            raise self._refusal(problem.validator == "type", problem.path, problem.message[-200:])
        return given

    def _refusal(self, is_of_type: bool, place: Sequence[object], reason: str) -> BadAction:
        argument = place[0] if place else "arguments"
        return BadAction("IAT" if is_of_type else "IAV", f"Bad {argument} for {self.name}: {reason}.")


def import_tool(spec: str) -> Tool:
    """The tool that `file.py:name` or `module:name` names."""
    place, _, name = spec.rpartition(":")
    if not os.path.isfile(place):
        return _import(spec, None)
    return _import(f"{os.path.abspath(place)}:{name}", os.stat(place).st_mtime_ns)


@cache
def _import(spec: str, changed: int | None) -> Tool:
    """Once for each version of a file, since adapters make an environment for every episode."""
    return Tool(load_object(spec, "tool"), spec)


def _parameters(schema: dict[str, Any], of_arguments: dict[str, dict[str, str]]) -> dict[str, Any]:
    if "$defs" in schema:
        from langchain_core.utils.json_schema import dereference_refs

        schema = dereference_refs(schema)
    properties = {
        key: {**of_arguments.get(key, {}), **{word: each for word, each in value.items() if word != "title"}}
        for key, value in schema.get("properties", {}).items()
    }
    return {"type": "object", "properties": properties, "required": schema.get("required", [])}


def _read_docstring(docstring: str) -> tuple[str, dict[str, dict[str, str]]]:
    """Its prose, and what it says of each argument in Google's, NumPy's or Sphinx's style."""
    import griffe

    for style in griffe.Parser.google, griffe.Parser.numpy, griffe.Parser.sphinx:
        sections = griffe.Docstring(docstring).parse(style, warnings=False)
        if named := [each for section in sections if section.kind.value == "parameters" for each in section.value]:
            prose = " ".join(section.value for section in sections if section.kind.value == "text")
            return prose or docstring, {each.name: {"description": each.description} for each in named}
    return docstring, {}
