"""Reads the shared data."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def read_rows(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def unpacked(path: Path) -> Iterator[Json]:
    with subprocess.Popen(["zstd", "-dc", str(path)], stdout=subprocess.PIPE) as unpacking:
        yield from map(json.loads, unpacking.stdout or [])


def corpus(data: Path, ids: set[str]) -> Iterator[Json]:
    """The judgments of the corpus that have these ids."""
    for name in sorted({name.rsplit("-", 1)[0] for name in ids}):
        yield from (it for it in unpacked(data / "corpus" / f"{name}.jsonl.zst") if it["id"] in ids)
