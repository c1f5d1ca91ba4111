import pytest

from apigym.agents.models.weights import load_weights
from tiny_model import write_model


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """For tests that must really compute what is otherwise cached."""
    monkeypatch.setenv("APIGYM_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def tiny(tmp_path):
    """Load a random model of a kind, which is kept in `tmp_path / "base"`."""

    def load(kind="llama", **options):
        folder = write_model(tmp_path / "base", kind, **{"layers": 4, "hidden": 64, **options})
        model, tokenizer = load_weights(str(folder))
        return model.requires_grad_(False), tokenizer

    return load
