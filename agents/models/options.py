"""Read the options that an agent passes to its model, by LangChain's names or OpenAI's. None is discarded."""

from operator import itemgetter
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.output_parsers import (
    JsonOutputKeyToolsParser,
    JsonOutputParser,
    PydanticOutputParser,
    PydanticToolsParser,
)
from langchain_core.runnables import Runnable, RunnableMap, RunnablePassthrough
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import BaseModel

from apigym.errors import InputError, unknown

_OTHER_NAMES = {"max_completion_tokens": "max_tokens", "extra_headers": "headers", "timeout": "request_timeout"}
_OF_THE_RUN = ("model", "messages", "api_base", "base_url", "api_key")
# A reply is the same whether or not it comes in pieces. The last is LangChain's note to its own tracing.
_WITHOUT_EFFECT = ("stream", "stream_options", "stream_usage", "ls_structured_output_format")
_METHODS = ("function_calling", "json_schema", "json_mode")


def with_options(settings: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    """The fields of a request: a client's `settings`, and over them an agent's `options`."""
    given = {
        _OTHER_NAMES.get(name, name): value
        for name, value in options.items()
        if value is not None and name not in _WITHOUT_EFFECT
    }
    if fixed := [name for name in _OF_THE_RUN if name in given]:
        raise InputError(f"An agent can't set its model's `{fixed[0]}`. Use --model and --api-base, or `load_model`.")
    if given.pop("n", 1) != 1:
        raise InputError("A call of the model gives one reply, so `n` can't be honoured. Use `batch`.")
    strict = given.pop("strict", None)
    fields = {
        "tools": [convert_to_openai_tool(tool, strict=strict) for tool in given.pop("tools", [])],
        "tool_choice": _tool_choice(given.pop("tool_choice", None)),
    }
    if "response_format" in given:
        given["response_format"] = _response_format(given["response_format"], strict)
    for name, value in settings.items():
        new = given.pop(name, value)
        fields[name] = value | new if isinstance(value, dict) and isinstance(new, dict) else new
    return {**fields, "options": given}


def structured(
    model: BaseChatModel, schema: Any, method: str, include_raw: bool, options: dict[str, Any]
) -> Runnable[LanguageModelInput, Any]:
    """`model.with_structured_output`. LangChain's own version ignores `method` and `strict`."""
    if method not in _METHODS:
        raise unknown("method of structured output", method, _METHODS)
    is_class = isinstance(schema, type) and issubclass(schema, BaseModel)
    parser: Runnable[Any, Any]
    asking: dict[str, Any]
    if method == "function_calling":
        asking = {"tools": [schema], "tool_choice": "required"}
        if is_class:
            parser = PydanticToolsParser(tools=[schema], first_tool_only=True)
        else:
            name = convert_to_openai_tool(schema)["function"]["name"]
            parser = JsonOutputKeyToolsParser(key_name=name, first_tool_only=True)
    else:
        asking = {"response_format": schema if method == "json_schema" else {"type": "json_object"}}
        parser = PydanticOutputParser(pydantic_object=schema) if is_class else JsonOutputParser()
    bound = model.bind(**(asking | options))
    if not include_raw:
        return bound | parser
    parsed = RunnablePassthrough.assign(parsed=itemgetter("raw") | parser, parsing_error=lambda _: None)
    unparsed = RunnablePassthrough.assign(parsed=lambda _: None)
    return RunnableMap(raw=bound) | parsed.with_fallbacks([unparsed], exception_key="parsing_error")


def _tool_choice(choice: Any) -> Any:
    if choice in ("any", True):
        return "required"
    if isinstance(choice, str) and choice not in ("auto", "none", "required"):
        return {"type": "function", "function": {"name": choice}}
    return choice or None


def _response_format(form: Any, strict: bool | None) -> Any:
    if isinstance(form, dict) and form.get("type") in ("text", "json_object", "json_schema"):
        return form
    schema = dict(convert_to_openai_tool(form, strict=strict)["function"])
    schema["schema"] = schema.pop("parameters")
    return {"type": "json_schema", "json_schema": schema}
