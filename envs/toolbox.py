"""The four usual tools, and what the `tools` setting names."""

from collections import Counter
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, PlainSerializer

from apigym.envs.actions import BadAction
from apigym.envs.browsing import grep, list_changes, list_members
from apigym.envs.tools import Text, Tool, built_in, import_tool
from apigym.errors import InputError, unknown
from apigym.records import one_or_many

if TYPE_CHECKING:
    from apigym.envs.environment import NovelAPIEnv as Env
    from apigym.envs.rules import Rules
else:
    Env = Any

SomeRules = TypeVar("SomeRules", bound="Rules")

USUAL_HITS, MOST_HITS = 5, 20

Code = Annotated[str, Field(description="Python code.")]


@built_in
def search(
    env: Env,
    query: Annotated[Text, Field(description="What the API should do, or its name.")],
    k: Annotated[int, Field(ge=1, le=MOST_HITS, description="How many results.")] = USUAL_HITS,
) -> str:
    """Search the library's documentation. Returns the best matching APIs, in brief."""
    text, env.history.turns[-1].hits = env.library.search(query, k)
    return text


@built_in
def read(
    env: Env,
    api: Annotated[
        Text,
        BeforeValidator(lambda given: str(given) if type(given) is int else given),
        Field(description="The API's dotted path, or the number of a result of the last search."),
    ],
) -> str:
    """Read the full documentation of one API."""
    if (page := env.library.read(api)) is None:
        near = ", ".join(env.library.suggestions(api))
        advice = f"Near names: {near}." if near else "Give a full path, or a search result's number."
        raise BadAction("IAV", f"There is no API {api[:100]!r}. {advice}")
    return page


@built_in
def run(env: Env, code: Code) -> str:
    """Run Python code after the task's code, and see what it prints. Nothing is kept between runs."""
    return env._run(code)


@built_in
def submit(env: Env, code: Code) -> str:
    """Submit the code that continues the task's code, to be graded."""
    return env._submit(code)


TOOLS = {tool.name: tool for tool in map(Tool, (search, read, run, submit))}
# These are offered only where `tools` names them.
OPTIONAL = {tool.name: tool for tool in map(Tool, (list_members, list_changes, grep))}
# Each call of these counts against `max_searches`.
SEARCHES = ("search", *OPTIONAL)


def tool_name(tool: str | Tool) -> str:
    """A file isn't loaded for this, so reading a stored run runs none of its code."""
    return tool.name if isinstance(tool, Tool) else tool.rpartition(":")[2]


def _read_setting(given: Any) -> list[str | Tool]:
    """Built-ins in their usual order, then the user's, and `submit` last."""
    given = [name.strip() for name in given.split(",")] if isinstance(given, str) else one_or_many(given)
    tools = [each if isinstance(each, str | Tool) else Tool(each) for each in given]
    own = [each for each in tools if each not in list(TOOLS)]
    if wrong := [each for each in own if isinstance(each, str) and ":" not in each and each not in OPTIONAL]:
        raise unknown("tool", wrong[0], [*TOOLS, *OPTIONAL], "Or give your own, as a function or as file.py:name.")
    return [*(name for name in TOOLS if name in tools and name != "submit"), *own, "submit"]


ToolList = Annotated[
    tuple[Any, ...],
    BeforeValidator(_read_setting),
    PlainSerializer(lambda tools: [*map(str, tools)], when_used="json"),
]


def load_tools(rules: "Rules") -> dict[str, Tool]:
    """The tools that `rules` offer, by name."""
    tools = [_load(each, rules) for each in rules.tools or rules.offered]
    names = Counter([*TOOLS, *(tool.name for tool in tools if not (tool.is_built_in and tool.name in TOOLS))])
    if taken := [name for name, count in names.items() if count > 1]:
        raise InputError(f"There is already a tool named {taken[0]}. Give yours another name.")
    return {tool.name: tool for tool in tools}


def with_tools_loaded(rules: SomeRules) -> SomeRules:
    """The same rules, with each `file.py:name` replaced by its tool."""
    tools = tuple(tool.name if tool.is_built_in else tool for tool in load_tools(rules).values())
    return rules.model_copy(update={"tools": tools}) if rules.tools else rules


def _load(tool: str | Tool, rules: "Rules") -> Tool:
    if isinstance(tool, Tool):
        return tool
    if tool == "search" and rules.top_k:
        return _search_for(rules.top_k)
    if tool == "run" and rules.keep_state:
        return _run_that_keeps()
    return TOOLS.get(tool) or OPTIONAL.get(tool) or import_tool(tool)


@cache
def _run_that_keeps() -> Tool:
    tool = Tool(run)
    told = "Variables are kept for later runs, but not for the answer that you submit."
    tool.help = tool.description = tool.help.replace("Nothing is kept between runs.", told)
    return tool


@cache
def _search_for(top_k: int) -> Tool:
    return Tool(partial(search, k=top_k))
