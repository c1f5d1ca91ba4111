"""The bundle: all that an agent can be told about one API."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from apigym.tasks.api import Api, Kind, Parameter, format_parameters
from apigym.tasks.bundles.docstrings import read_docstring

Origin = Literal["written", "docstring", "folder", "library"]


class Surface(BaseModel):
    """How an API is called."""

    model_config = ConfigDict(frozen=True)

    signature: str = Field("", description="What follows the path, as in `(x, /, *, axis=0)`. Empty for a property.")
    parameters: tuple[Parameter, ...] = ()
    returns: str = ""
    is_async: bool = False


class Example(BaseModel):
    """A whole program that ran in the sandbox and called the API."""

    model_config = ConfigDict(frozen=True)

    id: str = Field(description="A digest of the code, comments aside. A mined task names it in `mined_from`.")
    code: str
    origin: Origin = Field(description="`library` is the package's other docstrings, and its tests and pages.")


class Bundle(BaseModel):
    """The four parts of knowledge about an API. A part that doesn't exist is empty."""

    model_config = ConfigDict(frozen=True)

    api: str = Field(description="The documented public path.")
    aliases: tuple[str, ...] = ()
    kind: Kind = "function"
    surface: Surface = Field(Surface(), description="S.")
    examples: tuple[Example, ...] = Field((), description="E.")
    mechanism: str = Field("", description="M: prose on what the API does and how.")
    source: str = Field("", description="C: the implementation and its direct helpers. Empty for compiled code.")

    @property
    def summary(self) -> str:
        """The first paragraph of M."""
        return self.mechanism.partition("\n\n")[0]


def outline(api: Api) -> Bundle:
    """A bundle with S and M alone, which need no run in the sandbox."""
    sections = read_docstring(api.doc)
    parameters = [each for each in api.parameters or () if not each.private]
    signature = (
        "" if api.kind == "property" else "(...)" if api.parameters is None else format_parameters(tuple(parameters))
    )
    if api.is_opaque or any(each.kind == "variadic keyword" for each in parameters):
        # Only the docstring names what `**kwargs` accepts.
        known = {each.name for each in parameters}
        extra = [name for name in sections.parameters if name not in known and name.isidentifier()]
        parameters += [Parameter(name=name, kind="keyword-only", default="...") for name in extra]
    for index, each in enumerate(parameters):
        annotation, description = sections.parameters.get(each.name, ("", ""))
        update = {"annotation": annotation or each.annotation, "description": description or each.description}
        parameters[index] = each.model_copy(update=update)
    surface = Surface(
        signature=signature,
        parameters=tuple(parameters),
        returns=sections.returns or api.returns,
        is_async=api.is_async,
    )
    return Bundle(api=api.path, aliases=api.aliases, kind=api.kind, surface=surface, mechanism=sections.prose)
