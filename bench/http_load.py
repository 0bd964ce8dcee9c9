"""Compares the HTTP API under 64 clients with the command, on the same rows. Linux only.

Usage: python bench/http_load.py PESHKAR ROWS.jsonl ROUNDS [--fast]

Each round runs the command, then sends every row to one long-lived server. Every reply must
equal the command's line for that row, byte for byte.
"""

import asyncio
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

CLIENTS = 64


async def client(port: int, work: Iterator[tuple[bytes, bytes]]) -> int:
    """Sends rows until none is left, and counts the right replies."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 24)
    right = 0
    for row, expected in work:
        writer.write(
            b"POST /api/analyze HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            b"Content-Length: %d\r\n\r\n%b" % (len(row), row)
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length:")[2].partition(b"\r")[0])
        right += await reader.readexactly(length) == expected
    writer.close()
    return right


async def load(port: int, rows: list[bytes], lines: list[bytes]) -> int:
    work = zip(rows, lines, strict=True)
    return sum(await asyncio.gather(*(client(port, work) for _ in range(CLIENTS))))


def usage_of(pid: int) -> tuple[float, float]:
    """The CPU seconds and resident megabytes of a running process."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * resource.getpagesize() / 1e6


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare(command: list[str], rows: list[bytes], rounds: int, pid: int, port: int) -> None:
    ratios = []
    print("round  command s (cpu)  server s (cpu)  server MB  right replies")
    for number in range(1, rounds + 1):
        with tempfile.TemporaryFile() as output:
            started, cpu = time.perf_counter(), children_cpu()
            subprocess.run(command, stdout=output, check=False)
            wall, cpu = time.perf_counter() - started, children_cpu() - cpu
            output.seek(0)
            lines = output.read().splitlines()
        started, before = time.perf_counter(), usage_of(pid)[0]
        right = asyncio.run(load(port, rows, lines))
        served, (after, memory) = time.perf_counter() - started, usage_of(pid)
        ratios.append((wall / served, cpu / (after - before)))
        print(
            f"{number:5}  {wall:8.2f} ({cpu:.2f})  {served:7.2f} ({after - before:.2f})"
            f"  {memory:9.0f}  {right} of {len(rows)}"
        )
    by_clock, by_cpu = (statistics.median(column) for column in zip(*ratios, strict=True))
    print(f"API throughput: {by_clock:.0%} of the command's by the clock, {by_cpu:.0%} by CPU time")


def main() -> None:
    binary, path, rounds, *options = sys.argv[1:]
    command = [binary, "analyze", path, "--format", "jsonl", *options]
    serve = [binary, "serve", "--port", "0", *options]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            port = int(re.findall(r":(\d+)/", server.stderr.readline())[0])
            compare(command, Path(path).read_bytes().splitlines(), int(rounds), server.pid, port)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
