"""JSON Schemas of the files that people write, made from the models that read them."""

import json
from collections.abc import Callable
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from apigym.errors import unknown
from apigym.experiments import experiment
from apigym.tasks import suite
from apigym.tasks.kinds import find_kind, kind_names
from apigym.tasks.task import Difficulty, Task

Schema = dict[str, Any]

# In YAML, `2.10` and `no` are taken as they are spelt where text is wanted.
_TEXT = ["string", "number", "boolean"]


def schema_text(name: str) -> str:
    """The schema of one of `SCHEMAS`, as a file holds it. What it allows may still fail the loader's own checks."""
    if name not in SCHEMAS:
        raise unknown("schema", name, SCHEMAS)
    head = {"$schema": GenerateJsonSchema.schema_dialect, "title": f"apigym {name} file"}
    return json.dumps(head | SCHEMAS[name]() | head, indent=2) + "\n"


def _suite() -> Schema:
    return _with_format(_record(suite.Manifest), suite.FORMAT)


def _task() -> Schema:
    task = _record(Task)
    task["properties"]["kind"]["examples"] = kind_names()
    task["allOf"] = [{"if": _is_of_kind(name), "then": {"required": find_kind(name).needs}} for name in kind_names()]
    may_lack_a_target = {"properties": {"origin": {"const": "imported"}}, "required": ["origin"]}
    task["allOf"].append({"if": _is_of_kind("use") | {"not": may_lack_a_target}, "then": {"required": ["api"]}})
    return _list_of(task, "Task")


def _knowledge() -> Schema:
    return _list_of(_record(suite.Knowledge), "Knowledge")


def _experiment() -> Schema:
    whole = _with_format(_record(experiment.Experiment), experiment.FORMAT)
    whole["description"] = "The tasks, and the arms that are compared on them."
    grid, selection = whole["$defs"]["Grid"], whole["$defs"]["Selection"]
    grid["description"] = "One arm for every combination of the values that are listed."
    for name, field in grid["properties"].items():
        # A setting that is left out takes its value from the arm, which also has its description.
        field.pop("default", None)
        field["description"] = experiment.Arm.model_fields[name].description or name
    selection["properties"]["difficulty"] |= _one_or_many({"type": "array", "items": {"enum": get_args(Difficulty)}})
    return whole


SCHEMAS: dict[str, Callable[[], Schema]] = {
    "suite": _suite,
    "task": _task,
    "knowledge": _knowledge,
    "experiment": _experiment,
}


class _AsWritten(GenerateJsonSchema):
    """Describes what the loaders accept, which is more than the types that they end with."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def encode_default(self, dft: Any) -> Any:
        return None if _holds_a_record(dft) else super().encode_default(dft)

    def default_schema(self, schema: Any) -> Schema:
        """Editors offer a default as a value to fill in, and an empty one is of no use."""
        found = super().default_schema(schema)
        return {key: value for key, value in found.items() if key != "default" or value not in (None, "", [], {})}

    def str_schema(self, schema: Any) -> Schema:
        return super().str_schema(schema) | {"type": _TEXT}

    def function_after_schema(self, schema: Any) -> Schema:
        """Text that is checked further is code, a pin, a path or an address, and so no bare number."""
        found = super().function_after_schema(schema)
        return found | {"type": "string"} if found.get("type") == _TEXT else found

    def function_before_schema(self, schema: Any) -> Schema:
        """A list with a validator in front of it takes one value alone too. Tools, which may be anything, are names."""
        found = super().function_before_schema(schema)
        if found.get("type") != "array":
            return found
        return _one_or_many(found | {"items": found.get("items") or {"type": "string"}})


def _record(model: type[BaseModel]) -> Schema:
    return model.model_json_schema(schema_generator=_AsWritten)


def _holds_a_record(value: object) -> bool:
    return isinstance(value, BaseModel) or (isinstance(value, tuple) and any(map(_holds_a_record, value)))


def _one_or_many(array: Schema) -> Schema:
    return {"anyOf": [array["items"], array]}


def _list_of(record: Schema, name: str) -> Schema:
    """A YAML file is a list of records, and a line of JSON Lines is one."""
    definitions = record.pop("$defs", {})
    array = {"type": "array", "items": {"$ref": f"#/$defs/{name}"}}
    return {"anyOf": [array, array["items"]], "$defs": {name: record, **definitions}}


def _with_format(record: Schema, newest: int) -> Schema:
    record["properties"]["format"] |= {"minimum": 1, "maximum": newest}
    return record


def _is_of_kind(kind: str) -> Schema:
    """A task with a `test` is a script, and needs none of its kind's fields."""
    named = [] if kind == Task.model_fields["kind"].default else ["kind"]
    return {"properties": {"kind": {"const": kind}, "test": {"type": "null"}}, "required": named}
