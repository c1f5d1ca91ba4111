"""What the funnel of changed APIs adds: each pair, and where the calls were found."""

from pydantic import BaseModel, Field

from apigym.experiments.building.funnel import BaseFunnel, Harvest


class ProvenPair(BaseModel):
    """Where a pair came from, and what proves it."""

    api: str = Field(description="What the legacy call calls.")
    change: str | None
    legacy: str
    updated: str
    objection: str = Field(description="The legacy call's error or warning on the new release.")
    only_warns: bool
    source: str
    place: str
    derivation: str = Field(description="How the legacy call differs from the one at `place`.")
    made_by: str = Field(description="`rule` or `writer`.")
    tasks: list[str]


class PairHarvest(Harvest):
    places: list[str] = Field([], description="Where the API's calls were found.")
    pairs: list[ProvenPair] = Field(default_factory=list)


class ChangeFunnel(BaseFunnel):
    """The funnel of the old release's public APIs that may have changed."""

    by_kind: dict[str, int]
    by_change: dict[str, int] = Field(description="Pairs, by how the release broke them.")
    pairs: list[ProvenPair]
    calls: dict[str, list[str]] = Field(description="By API, where the calls that were looked at are.")
