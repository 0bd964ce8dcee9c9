"""Times one job through the Python package, as the `speed` example does through Rust.

Usage: package.py JOB INPUT [--fast]. It prints the seconds of one pass.
"""

from __future__ import annotations

import json
import sys
import tempfile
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


def one_pass(job: str, given: str, library: peshkar.Library, folder: Path, fast: bool) -> float:
    recipe, analyzer = "fast" if fast else "default", peshkar.Analyzer(fast=fast)
    whole: dict[str, Callable[[], object]] = {
        "train": lambda: peshkar.train("roles", given, recipe=recipe),
        "evaluate": lambda: peshkar.evaluate("entities", given, fast=fast),
        "add": lambda: peshkar.Library(folder, analyzer).add_files(given, jobs=1),
        "search": lambda: library.search(given),
        "cites": lambda: library.cites(given),
    }
    if job in whole:
        return seconds(whole[job])
    on_text: dict[str, Callable[[str], object]] = {
        "analyze": lambda text: analyzer.analyze(text).entities,
        "explain": lambda text: analyzer.explain(text, at=len(text) // 2),
        "chunks": lambda text: analyzer.analyze(text).rows("chunks"),
        "dates": lambda text: analyzer.analyze(text).rows("dates"),
        "docx": lambda text: analyzer.analyze(text).save(folder / "note.docx"),
        "mask": lambda text: analyzer.analyze(text).mask(),
        "like": lambda text: library.search(like=text),
        "check": library.check,
    }
    with Path(given).open("rb") as rows:
        return sum(seconds(partial(on_text[job], json.loads(row)["text"])) for row in rows)


def main() -> None:
    passes: list[float] = []
    library = peshkar.Library()
    while sum(passes) < LEAST_SECONDS:
        with tempfile.TemporaryDirectory() as folder:
            job, given, *options = sys.argv[1:]
            passes.append(one_pass(job, given, library, Path(folder), "--fast" in options))
    print(min(passes))


if __name__ == "__main__":
    main()
