import pytest

from apigym.agents.models import hosted


@pytest.fixture
def no_back_off(monkeypatch):
    monkeypatch.setattr(hosted, "_LONGEST_WAIT", 0)
    monkeypatch.setattr(hosted, "_JITTER", 0)


@pytest.fixture
def keys(monkeypatch):
    for provider in ("OPENAI", "ANTHROPIC", "AZURE", "GEMINI", "GROQ", "MISTRAL", "OPENROUTER"):
        monkeypatch.setenv(f"{provider}_API_KEY", "sk-scripted-0123456789")
