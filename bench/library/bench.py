"""Runs peshkar on the public data, keeping what is costly in a folder of its own."""

import json
import subprocess
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

Json = dict[str, Any]
Figures = dict[str, float]

ROOT = Path(__file__).parents[2]


def rows(path: Path) -> Iterator[Json]:
    """The rows of a JSON Lines file, which may be compressed."""
    with subprocess.Popen(["zstd", "-dcfq", path], stdout=subprocess.PIPE) as unpacking:
        assert unpacking.stdout is not None
        yield from map(json.loads, unpacking.stdout)


def write_rows(path: Path, given: Iterable[Json]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in given)


def is_blind(id: str) -> bool:
    """A third of the judgments, which no setting was chosen on."""
    return crc32(id.encode()) % 3 == 0


@dataclass
class Bench:
    peshkar: Path
    data: Path
    work: Path
    verbose: bool

    def run(self, *args: str | Path, text: str | None = None) -> str:
        """What a command prints. Status 1 is no error: it may only mean that nothing was found."""
        ran = subprocess.run(
            [self.peshkar, *args], input=text, capture_output=True, encoding="utf-8", check=False
        )
        assert ran.returncode in (0, 1), ran.stderr
        return ran.stdout

    def ask(self, library: Path, *args: str | Path, text: str | None = None) -> list[Json]:
        printed = self.run(*args, "--library", library, "--format", "jsonl", text=text)
        return [json.loads(line) for line in printed.split("\n") if line]

    def kept(self, name: str, make: Callable[[], Iterable[Json]]) -> Path:
        """A file of rows, made only once."""
        path = self.work / f"{name}.jsonl"
        if not path.exists():
            write_rows(path.with_suffix(".part"), make())
            path.with_suffix(".part").rename(path)
        return path

    def analysed(self, name: str, make: Callable[[], Iterable[Json]]) -> Path:
        path = self.work / f"{name}-analysed.jsonl"
        if not path.exists():
            self.run("analyze", self.kept(name, make), "--fast", "--jobs", "1", "-o", path)
        return path

    def library(self, name: str, *inputs: Path) -> Path:
        path = self.work / f"{name}-library"
        if not path.exists():
            self.run("library", "add", *inputs, "--fast", "--jobs", "1", "--library", path)
        return path

    def older(self) -> Path:
        """The analyses of 2,210 judgments that have their citations and some of their links."""
        return self.analysed("older", lambda: rows(self.data / "treatment/older.jsonl.zst"))
