"""A package index on loopback, which can ask for a password, speak TLS and hold back a download."""

import base64
import json
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class PackageIndex(ThreadingHTTPServer):
    """Serves the wheels in `folder`. While `released` is clear, a request for a wheel sets `held` and waits.

    A package whose wheels are all in `dates`, by file name, is listed as JSON, with those dates and with `yanked`.
    That listing has its source archives too, and any `sizes` and `hashes`.
    """

    def __init__(self, folder, password=None, tls=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.password = folder, password
        self.dates, self.yanked, self.sizes, self.hashes = {}, set(), {}, {}
        self.held, self.released = threading.Event(), threading.Event()
        self.released.set()
        self.certificate = self._encrypt() if tls else None
        login = f"user:{password}@" if password else ""
        self.url = f"{'https' if tls else 'http'}://{login}127.0.0.1:{self.server_port}/simple"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Tests kill clients in the middle of a download."""

    def _encrypt(self):
        def make(name, *options):
            command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
            command += ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem", *options]
            subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

        make("authority", "-addext", "keyUsage=keyCertSign")
        leaf = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
        make("index", "-CA", "authority.pem", "-CAkey", "authority.key", *leaf)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "index.pem", self.folder / "index.key")
        self.socket = context.wrap_socket(self.socket, server_side=True)
        return self.folder / "authority.pem"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index, name = self.server, self.path.strip("/").rpartition("/")[2]
        login = "Basic " + base64.b64encode(f"user:{index.password}".encode()).decode()
        if index.password and self.headers["Authorization"] != login:
            self.send_error(401)
        elif name.endswith((".whl", ".tar.gz")):
            if not index.released.is_set():
                index.held.set()
                index.released.wait()
            self._reply("application/octet-stream", (index.folder / name).read_bytes())
        elif wheels := [each.name for each in index.folder.glob(f"{name.replace('-', '_')}-*.*")]:
            self._list(wheels)
        else:
            self.send_error(404)

    def do_HEAD(self):
        """uv asks whether it may fetch a part of a wheel. It may not."""
        self._reply("application/octet-stream", b"")

    def log_message(self, *_):
        """Keep the tests' output free of request lines."""

    def _list(self, wheels):
        dates, yanked = self.server.dates, self.server.yanked
        if not set(wheels) <= set(dates):
            self._reply("text/html", "".join(f'<a href="/{each}">{each}</a>' for each in wheels).encode())
            return
        files = [
            {"filename": each, "url": f"/{each}", "hashes": self.server.hashes.get(each, {}), "yanked": each in yanked}
            | {"upload-time": f"{dates[each]}T12:00:00Z"}
            | ({"size": self.server.sizes[each]} if each in self.server.sizes else {})
            for each in wheels
        ]
        self._reply("application/vnd.pypi.simple.v1+json", json.dumps({"files": files}).encode())

    def _reply(self, kind, body):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
