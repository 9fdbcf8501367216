"""Counts the bytes on the wire, which a browser does not report for a compressed socket."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Meter(socketserver.ThreadingTCPServer):
    """A relay in front of a local server. Visit `url`; `take()` gives the new bytes, both ways."""

    daemon_threads = True
    request_queue_size = 32

    def __init__(self, server_url):
        super().__init__(("127.0.0.1", 0), _Relay)
        address = urlsplit(server_url)
        self.server_port = address.port
        self.url = f"http://127.0.0.1:{self.server_address[1]}{address.path}"
        self.sizes = []

    def take(self):
        return sum(self.sizes.pop() for _ in range(len(self.sizes)))


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.server_port)) as server:
            threading.Thread(target=self._copy, args=(self.request, server), daemon=True).start()
            self._copy(server, self.request)

    def _copy(self, source, target):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                self.server.sizes.append(len(data))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)


@contextmanager
def metered(server_url):
    with Meter(server_url) as meter:
        threading.Thread(target=meter.serve_forever, daemon=True).start()
        try:
            yield meter
        finally:
            meter.shutdown()
