"""The record of one API, as a library release has it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Kind = Literal["function", "class", "method", "property"]
ParameterKind = Literal[
    "positional-only", "positional or keyword", "variadic positional", "keyword-only", "variadic keyword"
]

_STARS = {"variadic positional": "*", "variadic keyword": "**"}


class Parameter(BaseModel):
    """One parameter of a function, or field of a model or dataclass."""

    model_config = ConfigDict(frozen=True)

    name: str
    kind: ParameterKind = "positional or keyword"
    default: str | None = Field(None, description="The default as source text. None if there is no default.")
    annotation: str = ""
    description: str = ""

    @property
    def variadic(self) -> bool:
        return self.kind in _STARS

    @property
    def required(self) -> bool:
        return self.default is None and not self.variadic

    @property
    def private(self) -> bool:
        return self.default is not None and self.name.startswith("_") and not self.name.endswith("__")

    def __str__(self) -> str:
        return _STARS.get(self.kind, "") + self.name + ("" if self.default is None else f"={self.default}")


class Api(BaseModel):
    """A function, class, method or property, confirmed by import."""

    model_config = ConfigDict(frozen=True)

    path: str = Field(description="The documented public path.")
    aliases: tuple[str, ...] = ()
    hidden: tuple[str, ...] = Field((), description="Paths that reach it but aren't meant for users.")
    kind: Kind
    origin: str = Field(description="Where it is defined, which may be a private module.")
    doc: str = ""
    code_words: str = Field("", description="With no docstring, the names and texts in its code.")
    paged: bool = Field(False, description="`doc` comes from the documentation pages, which aren't installed.")
    parameters: tuple[Parameter, ...] | None = Field(None, description="Without `self`. None if nothing tells.")
    declared: bool = Field(False, description="The parameters come from a stub or the docstring, not from the object.")
    returns: str = ""
    is_async: bool = False
    private: bool = False
    deprecated: bool = False
    body: str = Field("", description="A digest of the code, which a move or a rename leaves alone.")

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path, *self.aliases)

    @property
    def names(self) -> set[str]:
        """The last part of each path."""
        return {path.rpartition(".")[2] for path in self.paths}

    @property
    def positional(self) -> list[str]:
        """The names of the parameters that can be passed by position."""
        return [each.name for each in self.parameters or () if each.kind.startswith("positional")]

    @property
    def is_member(self) -> bool:
        return self.kind in ("method", "property")

    @property
    def is_opaque(self) -> bool:
        """Whether the signature is unknown, or only that of a wrapper that takes anything."""
        return self.parameters is None or (bool(self.parameters) and all(each.variadic for each in self.parameters))


def format_parameters(parameters: tuple[Parameter, ...]) -> str:
    """A parameter list as Python writes it, with `/` and `*` and without annotations."""
    parts, previous = [], None
    for each in parameters:
        if previous == "positional-only" and each.kind != previous:
            parts.append("/")
        if each.kind == "keyword-only" and previous not in ("keyword-only", "variadic positional"):
            parts.append("*")
        parts.append(str(each))
        previous = each.kind
    if previous == "positional-only":
        parts.append("/")
    return f"({', '.join(parts)})"
