"""How an episode is played."""

import os
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, model_validator

from apigym.envs.toolbox import MOST_HITS, TOOLS, ToolList, tool_name
from apigym.errors import unknown
from apigym.plugins import name_of
from apigym.records import one_or_many
from apigym.retrieval.conditions import Condition
from apigym.retrieval.corpus import LIBRARY
from apigym.settings import Trait
from apigym.tasks.task import Record

Delivery = Literal["oracle", "retrieved", "agentic"]
Plugin = Annotated[str | Callable[..., Any], PlainSerializer(name_of, when_used="json")]


def _among(what: str, choices: Iterable[str]) -> BeforeValidator:
    def check(name: object) -> object:
        if name not in list(choices):
            raise unknown(what, str(name), choices)
        return name

    return BeforeValidator(check)


def _places(given: object) -> list[object]:
    if isinstance(given, str) and not os.path.exists(os.path.expanduser(given)):
        given = given.split(",")
    return [os.fspath(each) if isinstance(each, os.PathLike) else each for each in one_or_many(given)]


class Rules(Record):
    """The keyword arguments of the environment that decide what an agent sees and may do."""

    knowledge: Annotated[str, AfterValidator(lambda text: str(Condition.parse(text)))] = Field(
        "Full", description="Which parts of a bundle exist: none, S_name, Full, or S, E, M and C joined by +."
    )
    delivery: Annotated[Delivery, _among("delivery", get_args(Delivery))] = Field(
        "agentic", description="How knowledge arrives. By default oracle for the direct agent, and otherwise agentic."
    )
    max_steps: Annotated[int, Trait.STEPS] = Field(10, ge=1, description="Steps in an episode.")
    tools: Annotated[ToolList | None, Trait.STEPS, Trait.CODE] = Field(
        None, description="By default run and submit, with search and read under agentic delivery."
    )
    max_searches: Annotated[int | None, Trait.STEPS, Trait.SEARCH] = Field(
        None, ge=0, description="Searches and listings in an episode. By default, only steps limit them."
    )
    keep_state: Annotated[bool, Trait.STEPS] = Field(False, description="Whether `run` keeps variables between steps.")
    submissions: Annotated[int, Trait.STEPS] = Field(
        1, ge=1, description="How many answers may be submitted before a failure is final."
    )
    feedback: Annotated[Literal["none", "output", "label"], Trait.STEPS] = Field(
        "output", description="What a failed submission shows."
    )
    tool_feedback: Annotated[bool, Trait.STEPS] = Field(
        True, description="Whether a malformed action is told what was wrong with it."
    )
    actions: Annotated[Literal["json", "free"], Trait.STEPS] = Field(
        "json", description='`free` also accepts `search(query="...")`.'
    )
    knowledge_tokens: int = Field(3000, ge=50, description="The most knowledge in the prompt or in one tool reply.")
    top_k: Annotated[int | None, Trait.SEARCH] = Field(
        None, ge=1, le=MOST_HITS, description="The hits that `retrieved` delivers, and the most that a search gives."
    )
    scope: Annotated[Literal["library", "novel"], Trait.SEARCH] = Field(
        "library", description="What is searched: all APIs, or those that are new since the baseline."
    )
    corpus: Annotated[tuple[str, ...], BeforeValidator(_places), Trait.SEARCH, Trait.PATH] = Field(
        (LIBRARY,), min_length=1, description="What is searched: library (default), baseline, or a folder or file."
    )
    written_knowledge: bool | None = Field(
        None, description="Whether bundles hold the suite's written knowledge. By default, only the oracle's do."
    )
    retriever: Annotated[Plugin | None, Trait.SEARCH, Trait.CODE] = Field(
        None, description="hybrid (default), dense, bm25, chunks, reranked, rewritten, a plug-in, or file.py:name."
    )
    embedder: Annotated[Plugin | None, Trait.SEARCH, Trait.CODE, Trait.PATH] = Field(
        None, description="A sentence-transformers model, or file.py:name."
    )
    hidden_apis: Annotated[tuple[str, ...], BeforeValidator(one_or_many), Trait.SEARCH] = Field(
        (), description="APIs that no search or read reveals."
    )
    shuffled: bool = Field(False, description="A control: `oracle` delivers another target's bundle.")
    noise: bool = Field(False, description="Adds irrelevant detail to the description.")
    draw_seed: int | None = Field(None, description="Also try answers on the inputs that generators draw from it.")

    @model_validator(mode="after")
    def _fits_the_delivery(self) -> Self:
        if self.shuffled and self.delivery != "oracle":
            raise ValueError("`shuffled` swaps the bundle that oracle delivery gives, so it needs `delivery: oracle`")
        if self.corpus != (LIBRARY,) and self.delivery == "oracle":
            raise ValueError("the oracle doesn't search, so `corpus` needs `delivery: retrieved` or `agentic`")
        return self

    @property
    def condition(self) -> Condition:
        return Condition.parse(self.knowledge)

    @property
    def offered(self) -> tuple[str, ...]:
        """The names of the tools on offer."""
        searches = self.delivery == "agentic" and self.knowledge != "none"
        return tuple(map(tool_name, self.tools or (TOOLS if searches else ("run", "submit"))))
