"""Take the posts of a browser's extension, on this machine only."""

import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer
from typing import Any

from gridhop.cli.console import Refusal
from gridhop.i18n import N_, cause_of, tr
from gridhop.system.children import IS_WINDOWS

MOST_POST_BYTES = 16 << 20
_EXTENSIONS = "chrome-extension://", "moz-extension://", "safari-web-extension://"
_SILENT_SECONDS = 5  # A connection that says nothing must not hold up the next.


class Listener(TCPServer):
    allow_reuse_address = not IS_WINDOWS  # There it would share a port with another program.
    request_queue_size = 64
    timeout = 0.2  # On Windows, Ctrl-C does not interrupt an endless wait.

    def __init__(self, port: int, warn: Callable[[str], None]) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.warn = warn
        self.bodies: list[bytes] = []

    def posts(self) -> Iterator[bytes]:
        while True:
            self.handle_request()
            while self.bodies:
                yield self.bodies.pop()

    def handle_error(self, request: socket.socket | tuple[bytes, socket.socket], _: Any) -> None:
        self.warn(tr("a connection broke off"))


def listener(ports: Sequence[int], warn: Callable[[str], None]) -> Listener:
    """Listen on the first of these ports that is free."""
    for port in ports[:-1]:
        with suppress(OSError):
            return Listener(port, warn)
    try:
        return Listener(ports[-1], warn)
    except OSError as error:
        message = N_("cannot listen on port {port} ({cause}); name another with --port")
        raise Refusal(tr(message, port=ports[-1], cause=cause_of(error))) from None


class _Handler(BaseHTTPRequestHandler):
    server: Listener
    timeout = _SILENT_SECONDS

    def do_POST(self) -> None:
        size = self.headers.get("Content-Length", "")
        if self._is_from_a_page():
            self._answer(HTTPStatus.FORBIDDEN, tr("refused a post that came from a web page"))
        elif not (size.isdecimal() and len(size) < 12 and int(size) <= MOST_POST_BYTES):
            message = tr(
                "refused a post of no stated size, or of more than {mib} MiB",
                mib=MOST_POST_BYTES >> 20,
            )
            self._answer(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        else:
            self.server.bodies.append(self.rfile.read(int(size)))
            self._answer(HTTPStatus.OK)

    def log_message(self, format: str, *args: Any) -> None:
        """The command says what matters."""

    def _is_from_a_page(self) -> bool:
        """A browser names the origin of every post, and lets no page choose it."""
        origin = self.headers.get("Origin")
        return origin is not None and not origin.startswith(_EXTENSIONS)

    def _answer(self, status: HTTPStatus, warning: str | None = None) -> None:
        if warning:
            self.server.warn(warning)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()
