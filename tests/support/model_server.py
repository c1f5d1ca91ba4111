"""A scripted OpenAI-compatible server on loopback."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Failure:
    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=lambda: {"retry-after": "0"})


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
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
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
        self.server.requests.append(request)
        reply = self.server.script(request)
        failed = isinstance(reply, Failure)
        data = json.dumps({"error": {"message": reply.message}} if failed else _body(request, reply)).encode()
        self.send_response(reply.status if failed else 200)
        for name, value in {
            "content-type": "application/json",
            "content-length": len(data),
            **(reply.headers if failed else {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """A client that was killed is no error here."""


@contextmanager
def model_server(script):
    """Yields a server with `url` and `requests`. `script(request)` gives text, a message, a Failure or None."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.script, server.requests, server.url = script, [], f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
