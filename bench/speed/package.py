"""Times one job through the Python package, as the `speed` example does through Rust.

Usage: package.py analyze|explain|train|evaluate PATH [--fast]. It prints the seconds of one pass.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import peshkar

LEAST_SECONDS = 0.3


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def one_pass(job: str, path: Path, fast: bool) -> float:
    recipe, analyzer = "fast" if fast else "default", peshkar.Analyzer(fast=fast)
    if job == "train":
        return seconds(lambda: peshkar.train("roles", path, recipe=recipe))
    if job == "evaluate":
        return seconds(lambda: peshkar.evaluate("entities", path, fast=fast))

    def work(text: str) -> object:
        if job == "explain":
            return analyzer.explain(text, at=len(text) // 2)
        return analyzer.analyze(text).entities

    with path.open("rb") as rows:
        return sum(seconds(partial(work, json.loads(row)["text"])) for row in rows)


def main() -> None:
    passes: list[float] = []
    while sum(passes) < LEAST_SECONDS:
        passes.append(one_pass(sys.argv[1], Path(sys.argv[2]), "--fast" in sys.argv))
    print(min(passes))


if __name__ == "__main__":
    main()
