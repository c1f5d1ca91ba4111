"""Post to an OpenAI-compatible server. litellm and OpenAI's client each take several times the CPU for a request."""

import os
from typing import Any

import requests

from apigym.agents.models.provider_errors import ProviderError
from apigym.errors import InputError

_MOST_IDLE_CONNECTIONS = 4096


class ChatServer:
    """It may be used from many threads, and never retries."""

    def __init__(self, api_base: str, key: str, timeout: float) -> None:
        self._url, self._timeout = f"{api_base.rstrip('/')}/chat/completions", timeout
        self._session = session = requests.Session()
        try:
            session.get_adapter(requests.Request("POST", self._url).prepare().url or "")
        except ValueError:
            raise InputError(
                f"--api-base must be an address such as http://127.0.0.1:8000/v1, not {api_base!r}."
            ) from None
        # requests would search the environment for these at every call.
        found = session.merge_environment_settings(self._url, {}, None, None, None)
        session.trust_env, session.proxies = False, found["proxies"]
        session.verify = os.environ.get("SSL_CERT_FILE") or found["verify"]
        session.headers["Authorization"] = f"Bearer {key.strip()}"
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=_MOST_IDLE_CONNECTIONS))

    def post(self, body: dict[str, Any]) -> dict[str, Any]:
        """The server's reply, which has a choice. Raises ProviderError."""
        try:
            response = self._session.post(self._url, json=body, timeout=self._timeout)
            if not response.ok:
                status = response.status_code
                raise ProviderError(f"HTTP {status}: {response.text}", status, response.headers)
            reply = response.json()
        except requests.RequestException as error:
            raise ProviderError(f"{type(error).__name__}: {error}") from error
        if not isinstance(reply, dict) or not reply.get("choices"):
            raise ProviderError(f"the reply has no choices: {reply}")
        return reply
