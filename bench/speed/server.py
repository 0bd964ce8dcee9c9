"""Times the HTTP API from a client on the same machine. Linux only."""

from __future__ import annotations

import json
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from measure import Cost

LEAST_SECONDS = 0.3
# A batch comes from so many clients at once.
CLIENTS = 64


def ask(connection: HTTPConnection, path: str, body: bytes | None = None) -> bytes:
    kind = "octet-stream" if "?name=" in path else "json"
    connection.request(
        "POST" if body else "GET", path, body, {"Content-Type": f"application/{kind}"}
    )
    reply = connection.getresponse()
    if reply.status >= 300:
        raise SystemExit(f"{path}: {reply.status} {reply.read()!r}")
    return reply.read()


class Server:
    def __init__(self, pid: int, port: int) -> None:
        self.pid, self.port = pid, port

    def _connect(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection("127.0.0.1", self.port))

    def _best(self, work: Callable[[], object]) -> Cost:
        passes: list[float] = []
        while sum(passes) < LEAST_SECONDS:
            began = time.perf_counter()
            work()
            passes.append(time.perf_counter() - began)
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]
        return Cost(min(passes), min(passes), int(peak) / 1024)

    def analyze(self, path: Path) -> Cost:
        with path.open("rb") as file:
            first, is_batch = file.readline(), bool(file.readline())
        if is_batch:
            return self._best(lambda: self._send_all(path))
        return self.call("/api/analyze", first)

    def call(self, path: str, body: bytes | None = None) -> Cost:
        with self._connect() as connection:
            return self._best(lambda: ask(connection, path, body))

    def add(self, rows: Path) -> Cost:
        """Only the first pass adds anything, and it is long enough to be the only one."""
        return self.call(f"/api/library?name={rows.name}", rows.read_bytes())

    def _send_all(self, path: Path) -> None:
        def client(_: int) -> None:
            with self._connect() as connection:
                while True:
                    with turn:
                        body = rows.readline()
                    if not body:
                        return
                    ask(connection, "/api/analyze", body)

        turn = threading.Lock()
        with path.open("rb") as rows, ThreadPoolExecutor(CLIENTS) as clients:
            list(clients.map(client, range(CLIENTS)))

    def explain(self, path: Path) -> Cost:
        with self._connect() as connection:
            ask(connection, "/api/reviews", body := path.read_bytes())
            review = json.loads(ask(connection, "/api/reviews"))[0]["id"]
            at = len(json.loads(body)["text"]) // 2
            return self._best(lambda: ask(connection, f"/api/reviews/{review}/explanation?at={at}"))


@contextmanager
def serving(binary: Path, *options: str, library: Path | None = None) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as empty:
        folder = f"--library={library or empty}"
        command = [str(binary), "serve", "--port=0", "--jobs=1", folder, *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert process.stderr
                port = int(re.findall(r":(\d+)/", process.stderr.readline())[0])
                yield Server(process.pid, port)
            finally:
                process.terminate()
