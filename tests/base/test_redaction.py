import pytest

from apigym.redaction import keep_secret, redact, redact_urls


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("http://me:pw@127.0.0.1:8000/v1", "http://***@127.0.0.1:8000/v1"),
        ("at https://me:p@s#s?@h.invalid/x, twice", "at https://***@h.invalid/x, twice"),
        ("http://me:p/s@h.invalid/lib@v1", "http://***@h.invalid/lib@v1"),
        ("lib @ git+https://token@h.invalid/lib@v1", "lib @ git+https://***@h.invalid/lib@v1"),
        ("https://h.invalid/v1?key=abc&api-version=1", "https://h.invalid/v1?key=***&api-version=1"),
        ("lib @ git+ssh://git@h.invalid/lib@v1", None),
        ("https://h.invalid:8443/lib@v1", None),
    ],
)
def test_a_url_loses_its_login_and_keys(text, shown):
    assert redact(text) == redact_urls(text) == (shown or text)


def test_the_environments_keys_are_hidden_and_its_other_values_are_not(monkeypatch):
    for name, value in {"A_API_KEY": "sk/1234\n", "B_API_KEY": "EMPTY", "MAX_TOKENS": "1000000"}.items():
        monkeypatch.setenv(name, value)
    assert redact("sk/1234 sk%2F1234 EMPTY 1000000") == "*** *** EMPTY 1000000"


@pytest.mark.parametrize("name", ["OPENAI_API_KEY_2", "AWS_BEARER_TOKEN_BEDROCK"])
def test_a_key_whose_name_goes_on_is_hidden(monkeypatch, name):
    monkeypatch.setenv(name, "abc-97531")
    assert redact("Refused abc-97531.") == "Refused ***."


def test_a_kept_secret_is_hidden_in_each_form_that_a_server_may_echo():
    keep_secret("Bearer tok-9f8e7d")
    keep_secret("http://me:open%20sesame@127.0.0.1/v1")
    assert redact("tok-9f8e7d, open sesame, Basic bWU6b3BlbiBzZXNhbWU=") == "***, ***, Basic ***"
