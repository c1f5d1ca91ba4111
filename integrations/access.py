"""What stands between the network and a server that runs submitted code. It is plain ASGI middleware."""

import asyncio
import ipaddress
import json
import secrets
import socket
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from apigym.errors import InputError

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_NORMAL_CLOSURE = 1000


def listen(host: str, port: int, token: str | None) -> socket.socket:
    """A listening socket. Only loopback may go without a token."""
    if not token and not _is_loopback(host):
        raise InputError(
            f"This server runs the code that it is sent, so on {host or 'every address'} it needs a token. "
            "Set APIGYM_TOKEN, or give --token."
        )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
    except OSError as error:
        raise InputError(f"Can't listen on {host}, port {port}: {error.strerror}. Try another --port.") from None


def _is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host or "").is_loopback
    return host == "localhost"


@dataclass
class AccessControl:
    """Checks who asks, bounds the size of requests, and closes idle WebSockets.

    Attributes:
        last_message: What a WebSocket is sent when it expires.
    """

    app: Callable[[Message, Receive, Send], Awaitable[None]]
    token: str | None
    largest_message: int
    idle_seconds: float
    last_message: str

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        elif refusal := self._refusal(scope):
            await _refuse(scope, send, *refusal)
        elif scope["type"] == "websocket":
            await self.app(scope, self._expiring(receive, send), send)
        else:
            await self.app(scope, receive, send)

    def _refusal(self, scope: Message) -> tuple[int, str] | None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        if scope["type"] == "http" and scope["path"] == "/health":
            return None
        if self.token:
            given = headers.get("authorization", "").encode("latin-1")
            if not secrets.compare_digest(given, f"Bearer {self.token}".encode()):
                return 401, "Send the server's token, in the header `Authorization: Bearer TOKEN`."
        elif not all(map(_names_loopback, [f"//{headers.get('host')}", headers.get("origin", "//localhost")])):
            # Any web page may make the user's browser call a loopback address.
            return 403, "Without a token, this server answers only requests from and to this machine."
        if "transfer-encoding" in headers:
            return 411, "Send the body with a Content-Length."
        if int(headers.get("content-length", 0)) > self.largest_message:
            return 413, f"A request may have {self.largest_message:,} bytes."
        return None

    def _expiring(self, receive: Receive, send: Send) -> Receive:
        """The server receives only between its replies, so a long step doesn't count as idle time."""

        async def receive_in_time() -> Message:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.idle_seconds):
                    return await receive()
            with suppress(OSError):
                await send({"type": "websocket.send", "text": self.last_message})
            return {"type": "websocket.disconnect", "code": _NORMAL_CLOSURE}

        return receive_in_time


def _names_loopback(url: str) -> bool:
    with suppress(ValueError):
        return _is_loopback(urlsplit(url).hostname)
    return False


async def _refuse(scope: Message, send: Send, status: int, reason: str) -> None:
    kind = "websocket.http" if scope["type"] == "websocket" else "http"
    await send(
        {"type": f"{kind}.response.start", "status": status, "headers": [(b"content-type", b"application/json")]}
    )
    await send({"type": f"{kind}.response.body", "body": json.dumps({"detail": reason}).encode()})
