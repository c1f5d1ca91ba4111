"""What arms are called. A setting that was left unset is shown as what was in force."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from apigym.envs.toolbox import SEARCHES, USUAL_HITS
from apigym.retrieval.quick_embedder import DEFAULT_MODEL

if TYPE_CHECKING:
    from apigym.experiments.experiment import Arm
    from apigym.experiments.store import Run

DEFAULT = "default"

# What it means to leave these unset. Any other default is the model's, and is known only from its requests.
_MEANINGS = {"max_searches": "unlimited", "top_k": "any", "seed": "none", "draw_seed": "none", "prefill": "none"}
_OF_SEARCH = ("retriever", "embedder", "top_k", "max_searches")
_SENT_AS = {
    "temperature": ("temperature",),
    "max_tokens": ("max_tokens", "max_completion_tokens", "max_output_tokens"),
}


def searches(arm: "Arm") -> bool:
    """Whether the settings of search have any effect on `arm`."""
    return arm.delivery == "retrieved" or not {"read", *SEARCHES}.isdisjoint(arm.offered)


def in_force(arm: "Arm") -> dict[str, Any]:
    """An arm's settings as JSON, with the value of each default that has one and that the arm uses."""
    settings = arm.model_dump(mode="json")
    defaults: dict[str, Any] = {"tools": list(arm.offered), "written_knowledge": arm.delivery == "oracle"}
    if searches(arm):
        defaults["retriever"] = "hybrid"
        defaults["embedder"] = None if arm.retriever == "bm25" else DEFAULT_MODEL
        defaults["top_k"] = USUAL_HITS if arm.delivery == "retrieved" else None
    return settings | {name: value for name, value in defaults.items() if settings[name] is None}


def word(setting: str, value: Any) -> str:
    text = ",".join(map(str, value)) if isinstance(value, list) else value
    return f"{setting}={text}".encode("unicode_escape").decode()


def spelt_out(arms: Sequence["Arm"], run: "Run | None" = None) -> list[str]:
    """The names of one experiment's arms, with a real value for each unset setting. A `run` tells what was sent."""
    names = [_respelt(arm, _seen(arm, run) if run else {}) for arm in arms]
    uses = Counter(names)
    # One arm may spell out the very value that another leaves unset, and their episodes must stay apart.
    return [
        name if uses[name] == 1 else _respelt(arm, dict.fromkeys(type(arm).model_fields, "unset"))
        for name, arm in zip(names, arms, strict=True)
    ]


def shown_names(runs: Sequence["Run"]) -> list[str]:
    """For each arm of each run. Names made of settings lose the words that all share, and chosen ones stay whole."""
    named = [
        (name, arm, run)
        for run in runs
        for name, arm in zip(spelt_out(run.manifest.arms, run), run.manifest.arms, strict=True)
    ]
    made = {name: name.split() for name, arm, _ in named if _is_made(arm)}
    shared = set.intersection(*map(set, made.values())) if len(made) > 1 else set()
    own = {name: [each for each in words if each not in shared] for name, words in made.items()}
    settings = {each.partition("=")[0] for words in own.values() for each in words}
    short = [
        (" ".join(own[name]) or _plainest(arm, run, settings)) if name in own else name for name, arm, run in named
    ]
    whole = [name for name, _, _ in named]
    return short if len(set(short)) == len(set(whole)) else whole


def _is_made(arm: "Arm") -> bool:
    return f"{arm.agent} {arm.knowledge} {arm.delivery}" in arm.name


def _plainest(arm: "Arm", run: "Run", settings: set[str]) -> str:
    """The name of an arm with no word of its own. Where the others vary one setting, it is its value of that."""
    if len(settings) != 1 or not settings <= set(type(arm).model_fields):
        return DEFAULT
    return _real_word(arm, min(settings), _seen(arm, run)) or DEFAULT


def _respelt(arm: "Arm", seen: Mapping[str, Any]) -> str:
    if not _is_made(arm):
        return arm.name
    unset = [setting for setting, value in arm if value is None or value == ""]
    vague = {f"{setting}={text}": setting for setting in unset for text in ("None", "", DEFAULT)}
    words = [_real_word(arm, vague[each], seen) if each in vague else each for each in arm.name.split(" ")]
    return " ".join(each for each in words if each is not None)


def _real_word(arm: "Arm", setting: str, seen: Mapping[str, Any]) -> str | None:
    """None for an unset setting that the arm has no use for."""
    value = seen.get(setting, in_force(arm)[setting])
    if value not in (None, "", []):
        return word(setting, value)
    if setting == "embedder" or (setting in _OF_SEARCH and not searches(arm)):
        return None
    return word(setting, "none" if value == [] else _MEANINGS.get(setting, DEFAULT))


def _seen(arm: "Arm", run: "Run") -> dict[str, Any]:
    """The model's unset settings, where all of the arm's requests had one value."""
    calls = [call for episode in run.episodes if episode.arm == arm.name for call in episode.model_calls]
    found: dict[str, Any] = {}
    for setting, keys in _SENT_AS.items():
        values = {next((str(call.sent[key]) for key in keys if key in call.sent), None) for call in calls}
        if len(values) == 1 and None not in values:
            found[setting] = values.pop()
    if arm.name in run.manifest.servers:
        found["api_base"] = run.manifest.servers[arm.name] or "provider"
    return {setting: value for setting, value in found.items() if getattr(arm, setting) is None}
