"""What a command costs, and tables of costs."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# A command is run again, up to three times, until this many seconds are spent.
PATIENCE = 8


@dataclass(order=True)
class Cost:
    seconds: float
    processor_seconds: float
    megabytes: float
    output: str = ""

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:,.0f} MB"


def duration(seconds: float) -> str:
    value, unit = (seconds, "s") if seconds >= 1 else (seconds * 1e3, "ms")
    return f"{value:.{0 if value >= 10 else 1 if value >= 1 else 2}f} {unit}"


def cost(*command: str | Path, simd: str = "", keep_output: bool = False, runs: int = 3) -> Cost:
    """The best run. GNU time measures memory: a child of this process would inherit its peak."""
    costs: list[Cost] = []
    while len(costs) < runs and sum(run.seconds for run in costs) < PATIENCE:
        with tempfile.NamedTemporaryFile("r") as report, tempfile.TemporaryFile("r") as output:
            began = time.perf_counter()
            child = subprocess.Popen(
                ["time", "--quiet", "--format", "%M", "--output", report.name, *command],
                stdout=output if keep_output else subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PESHKAR_SIMD": simd},
            )
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - began
            # `check` reports what it found by status 1.
            if os.waitstatus_to_exitcode(status) > ("check" in command):
                raise SystemExit(f"failed: {' '.join(map(str, command))}")
            output.seek(0)
            used = usage.ru_utime + usage.ru_stime
            costs.append(Cost(seconds, used, int(report.read()) / 1024, output.read()))
    return min(costs)


def own_cost(*command: str | Path) -> Cost:
    """The cost of a program that times its own work, and prints the seconds."""
    whole = cost(*command, keep_output=True)
    return Cost(float(whole.output), float(whole.output), whole.megabytes)


def table(*heads: str) -> None:
    print()
    row(*heads)
    row(*["---"] * len(heads))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def size_of(texts: Iterable[str]) -> int:
    return sum(len(text.encode()) for text in texts)
