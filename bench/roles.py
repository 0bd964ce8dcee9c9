"""Writes the model-labelled roles of recent judgments as data for `peshkar train` and `evaluate`.

roles-key.jsonl gives each run of sentences with one role as its offset, a checksum of its first
letters, and the role. The checksum finds the run again when a reader's text has shifted.
"""

from __future__ import annotations

import argparse
import bisect
import json
import re
import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]

KEY = Path(__file__).with_name("roles-key.jsonl")
LETTERS = 20
WORD = re.compile(r"\S+")


def anchor(text: str, start: int) -> int:
    letters = [c for c in text[start : start + 20 * LETTERS] if c.isalnum()]
    return zlib.crc32("".join(letters[:LETTERS]).encode())


def locate(text: str, offset: int, checksum: int) -> int | None:
    if anchor(text, offset) == checksum:
        return offset
    found = [word.start() for word in WORD.finditer(text) if anchor(text, word.start()) == checksum]
    return min(found, key=lambda start: abs(start - offset), default=None)


def labelled(document: Row, key: Row) -> Row:
    """A sentence has the role of the run that holds its middle, if both ends of that are found."""
    text = document["text"]
    starts = [0] + [locate(text, offset, checksum) for offset, checksum, _ in key["runs"][1:]]
    runs = sorted(
        (start, role if end is not None else "")
        for start, end, (*_, role) in zip(
            starts, [*starts[1:], len(text)], key["runs"], strict=True
        )
        if start is not None
    )
    sentences = []
    for sentence in document["sentences"]:
        start, end = sentence["start"], sentence["end"]
        run = bisect.bisect(runs, (start + end) // 2, key=lambda run: run[0]) - 1
        sentences.append({"start": start, "end": end, "role": runs[run][1] or None})
    return {
        "id": key["id"],
        "text": text,
        "sentences": sentences,
        "footnotes": document["footnotes"],
    }


def analysed(peshkar: Path, data: Path, ids: set[str]) -> Iterator[Row]:
    """An id is a file's path, or the name of a file of the corpus and a row's own suffix."""
    files = sorted(name for name in ids if "/" in name)
    rows = b""
    for corpus in sorted({name.rsplit("-", 1)[0] for name in ids.difference(files)}):
        unpack = ["zstd", "-dc", str(data / "corpus" / f"{corpus}.jsonl.zst")]
        lines = subprocess.check_output(unpack).splitlines(keepends=True)
        rows += b"".join(line for line in lines if json.loads(line)["id"] in ids)
    command = [str(peshkar.resolve()), "analyze", "-", *files, "--fast", "-q", "--format", "jsonl"]
    return map(json.loads, subprocess.check_output(command, input=rows, cwd=data).splitlines())


def write(peshkar: Path, data: Path, folder: Path) -> None:
    keys = {key["id"]: key for key in map(json.loads, KEY.read_text().splitlines())}
    rows = [labelled(row, keys[row["id"]]) for row in analysed(peshkar, data, set(keys))]
    for name, blind in ("recent-train", False), ("recent-blind", True):
        part = [json.dumps(row) + "\n" for row in rows if keys[row["id"]]["blind"] == blind]
        (folder / f"{name}.jsonl").write_text("".join(part))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peshkar", type=Path)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("folder", type=Path, help="gets recent-train.jsonl and recent-blind.jsonl")
    args = parser.parse_args()
    write(args.peshkar, args.data, args.folder)


if __name__ == "__main__":
    main()
