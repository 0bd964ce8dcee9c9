"""Times the Python package beside the command: python bench/python_speed.py ROWS.jsonl [--fast]."""

import argparse
import json
import os
import resource
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import peshkar

ROUNDS = 3


def clocks() -> tuple[float, float]:
    """Wall time, and the CPU time of this process with its children."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return time.perf_counter(), sum(usage.ru_utime + usage.ru_stime for usage in usages)


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    before = clocks()
    work()
    after = clocks()
    return after[0] - before[0], after[1] - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=Path)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--binary", default="target/release/peshkar")
    args = parser.parse_args()
    analyzer = peshkar.Analyzer(fast=args.fast)
    texts = [json.loads(line)["text"] for line in args.rows.read_bytes().splitlines()]

    def command(jobs: int) -> None:
        options = ["-q", "--format=jsonl", f"--jobs={jobs}", *["--fast"] * args.fast]
        call = [args.binary, "analyze", args.rows, *options]
        subprocess.run(call, stdout=subprocess.DEVNULL, check=True)

    def two_threads() -> None:
        with ThreadPoolExecutor(2) as threads:
            deque(threads.map(analyzer.analyze, texts), 0)

    cases: dict[str, Callable[[], object]] = {
        "command, 1 job": lambda: command(1),
        "analyze in a loop": lambda: deque(map(analyzer.analyze, texts), 0),
        "analyze_many, 1 job": lambda: deque(analyzer.analyze_many(texts, jobs=1), 0),
        "  with to_dict": lambda: deque(
            (r.to_dict() for r in analyzer.analyze_many(texts, jobs=1)), 0
        ),
        "write, 1 job": lambda: analyzer.write(args.rows, os.devnull, format="jsonl", jobs=1),
        "command, 2 jobs": lambda: command(2),
        "analyze_many, 2 jobs": lambda: deque(analyzer.analyze_many(texts, jobs=2), 0),
        "analyze on 2 threads": two_threads,
    }
    # Each round runs every case, so that a busy spell falls on all alike.
    rounds = [[seconds(work) for work in cases.values()] for _ in range(ROUNDS)]
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    print(f"{megabytes:.1f} MB, best of {ROUNDS}    MB/s   MB/CPU s")
    for name, times in zip(cases, zip(*rounds, strict=True), strict=True):
        wall, cpu = map(min, zip(*times, strict=True))
        print(f"{name:22} {megabytes / wall:7.2f} {megabytes / cpu:10.2f}")

    first = "import peshkar, sys; peshkar.analyze(sys.argv[1]).to_dict()"
    call = [sys.executable, "-c", first, texts[0][:10_000]]
    wall, cpu = min(seconds(lambda: subprocess.run(call, check=True)) for _ in range(10))
    print(f"start, import and a first 10 KB: {wall * 1e3:.0f} ms, {cpu * 1e3:.0f} ms of CPU")


if __name__ == "__main__":
    main()
