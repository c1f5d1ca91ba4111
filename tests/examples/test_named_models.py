"""The hosted models that the docs, examples, help and messages name were being served when they were chosen.

Nothing here reads the clock. litellm drops a model some time after its end, so only the release that was consulted
must know it. A later one fails the test only by showing that the model had already ended when it was chosen.
"""

import re
from importlib.metadata import version

import pytest

from apigym.agents.models.routes import litellm, route_of
from manual import PAGES, ROOT

# Each model with the day of its choice, and the release of litellm that listed it with no end date.
CHOSEN = {
    "openai/gpt-6-sol": ("2026-12-31", "1.115.1"),
    "openai/gpt-6-luna": ("2026-12-31", "1.115.1"),
}
SOURCES = "agents apigym benchmarks cli envs examples experiments generation integrations retrieval training"


def named_in(text):
    """A model's name has a digit, which tells it from a path. `gpt-oss` is for one's own server."""
    providers = "|".join(getattr(each, "value", each) for each in litellm().provider_list)
    whole = re.findall(rf"(?<![\w/:.-])(?:{providers})/(?!gpt-oss)[\w./-]*\d(?:[\w.-]*\w)?", text)
    return {*whole, *(f"openai/{name}" for name in re.findall(r"\bgpt-\d(?:[\w.-]*\w)?", text))}


def test_names_are_found_with_or_without_their_provider():
    text = "--model anthropic/claude-3-opus. `--split solved-by-openai-gpt-4o` hf:meta/x-1 openai/gpt-oss-20b openai/x"
    assert named_in(text) == {"anthropic/claude-3-opus", "openai/gpt-4o"}


def test_only_the_chosen_models_are_named():
    files = [path for name in SOURCES.split() for path in (ROOT / name).rglob("*") if path.suffix in (".py", ".yaml")]
    # A changelog tells of models that are gone.
    pages = [page for page in PAGES if page.name != "CHANGELOG.md"]
    others = {str(path): found for path in [*pages, *files] if (found := named_in(path.read_text()) - set(CHOSEN))}
    assert others == {}


@pytest.mark.parametrize("name", CHOSEN)
def test_a_chosen_model_was_known_to_litellm_and_had_not_ended(name):
    day, release = CHOSEN[name]
    facts = route_of(name, None).facts
    assert facts.get("mode") == "chat" or version("litellm") != release
    assert (facts.get("deprecation_date") or "9999") > day
