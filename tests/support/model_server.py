"""A scripted OpenAI-compatible server on loopback."""

import json
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Failure:
    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=lambda: {"retry-after": "0"})
    fields: dict = field(default_factory=dict)


@dataclass
class Raw:
    """A whole body, for another provider's format or a broken one. `spaces` come first, a tenth of a second apart."""

    body: dict
    spaces: int = 0


def choice(**fields):
    """A reply in OpenAI's format, with no usage, whose choice has just these fields."""
    return Raw({"id": "1", "object": "chat.completion", "created": 1, "model": "served", "choices": [fields]})


def tool_call(name, arguments, id="call_1"):
    """A reply that calls one tool. Arguments that are already text are sent as they are."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {
        "content": None,
        "tool_calls": [{"id": id, "type": "function", "function": {"name": name, "arguments": text}}],
    }


def in_turn(*replies):
    """A script that gives these replies in order, and then repeats the last."""
    left = list(replies)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


def _body(request, reply):
    message = {"role": "assistant", **({"content": reply} if isinstance(reply, str) else reply or {})}
    finish = message.pop("finish_reason", "stop")
    choices = [] if reply is None else [{"index": 0, "message": message, "finish_reason": finish}]
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110, **message.pop("usage", {})}
    return {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": request["model"],
        "choices": choices,
        "usage": usage,
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path.endswith("/api/show"):
            # litellm asks Ollama about its model.
            reply = Raw({})
        else:
            self.server.requests.append(request)
            self.server.calls.append((self.path, self.headers))
            reply = self.server.script(request)
        failed = isinstance(reply, Failure)
        if failed:
            body = {"error": {"message": reply.message, **reply.fields}}
        else:
            body = reply.body if isinstance(reply, Raw) else _body(request, reply)
        data, spaces = json.dumps(body).encode(), getattr(reply, "spaces", 0)
        self.send_response(reply.status if failed else 200)
        for name, value in {
            "content-type": "application/json",
            "content-length": len(data) + spaces,
            **(reply.headers if failed else {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        for _ in range(spaces):
            self.wfile.write(b" ")
            time.sleep(0.1)
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """A client that was killed is no error here."""


@contextmanager
def model_server(script):
    """Yields a server with `url`, `requests`, and in `calls` their paths and headers.

    `script(request)` gives text, a message, a Failure, a Raw or None.
    """
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.script, server.requests, server.url = script, [], f"http://127.0.0.1:{server.server_port}/v1"
        server.calls = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
