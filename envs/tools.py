"""The four tools: their names, descriptions and arguments."""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

USUAL_HITS, MOST_HITS = 5, 20

Text = Annotated[str, StringConstraints(pattern=r"\S")]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Search(Arguments):
    """Search the library's documentation. Returns the best matching APIs, in brief."""

    query: Text = Field(description="What the API should do, or its name.")
    k: int = Field(USUAL_HITS, ge=1, le=MOST_HITS, description="How many results.")


class Read(Arguments):
    """Read the full documentation of one API."""

    api: Text = Field(description="The API's dotted path, or the number of a result of the last search.")


class Run(Arguments):
    """Run Python code after the task's code, and see what it prints. Nothing is kept between runs."""

    code: str = Field(description="Python code.")


class Submit(Arguments):
    """Submit the code that continues the task's code, to be graded."""

    code: str = Field(description="Python code.")


TOOLS: dict[str, type[Arguments]] = {"search": Search, "read": Read, "run": Run, "submit": Submit}


def tool_schema(name: str) -> dict[str, Any]:
    """A tool's `name`, `description` and `parameters`, as function-calling interfaces take them."""
    schema = _json_schema(name)
    properties = {
        key: {k: v for k, v in value.items() if k not in ("title", "pattern")}
        for key, value in schema["properties"].items()
    }
    parameters = {"type": "object", "properties": properties, "required": [*schema["required"]]}
    return {"name": name, "description": schema["description"], "parameters": parameters}


@cache
def _json_schema(name: str) -> dict[str, Any]:
    return TOOLS[name].model_json_schema()
