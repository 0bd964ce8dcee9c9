"""Writes the entity labels that the models learn: OpenNyAI's training set, and our own.

entities-key.jsonl is model-labelled, and holds offsets without text. A row has a text's id and
checksum. It either gives `passages` of that text, as [start, end, entities], or mends a title of
the training set with spans to `drop` and entities to `add`. An entity is [start, end, label].
"""

from __future__ import annotations

import argparse
import json
import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Entity = tuple[int, int, str]

KEY = Path(__file__).with_name("entities-key.jsonl")
# The passages of one judgment in this many are kept out of training, to choose settings on.
HELD_OUT = 10


def row(text: str, entities: list[Entity], source: Row) -> Row:
    marks = [{"start": start, "end": end, "label": label} for start, end, label in sorted(entities)]
    return {"text": text, "entities": marks, "meta": source}


def checked(text: str, key: Row) -> str:
    if zlib.crc32(text.encode()) != key["check"]:
        raise SystemExit(f"{key['id']} is not the text that was labelled")
    return text


def mended_titles(data: Path, keys: dict[str, Row]) -> Iterator[Row]:
    for at, task in enumerate(json.loads((data / "entities/train-preamble.json").read_bytes())):
        text = task["data"]["text"]
        values = (result["value"] for result in task["annotations"][0]["result"])
        entities = [(value["start"], value["end"], value["labels"][0]) for value in values]
        if key := keys.get(f"train-preamble-{at}"):
            checked(text, key)
            gone = key["drop"] + key["add"]
            entities = [
                it for it in entities if all(it[1] <= a or b <= it[0] for a, b, *_ in gone)
            ] + [tuple(it) for it in key["add"]]
        yield row(text, entities, task.get("meta", {}))


def judgments(data: Path) -> Iterator[tuple[str, str]]:
    for at, task in enumerate(json.loads((data / "roles/build/train.json").read_bytes())):
        yield f"build-train-{at}", task["data"]["text"]
    for path in sorted((data / "corpus").glob("*.jsonl.zst")):
        for line in subprocess.check_output(["zstd", "-dc", path]).splitlines():
            judgment = json.loads(line)
            yield judgment["id"], judgment["text"]


def write(data: Path, folder: Path) -> None:
    keys = {key["id"]: key for key in map(json.loads, KEY.read_text().splitlines())}
    parts: dict[str, list[Row]] = {"titles": list(mended_titles(data, keys))}
    for name, text in judgments(data):
        if key := keys.get(name):
            checked(text, key)
            part = "passages" if zlib.crc32(name.encode()) % HELD_OUT else "held-out"
            rows = (row(text[start:end], own, {}) for start, end, own in key["passages"])
            parts.setdefault(part, []).extend(rows)
    for part, labelled in parts.items():
        lines = (json.dumps(it) + "\n" for it in labelled)
        (folder / f"entities-{part}.jsonl").write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("folder", type=Path, help="gets entities-{titles,passages,held-out}.jsonl")
    args = parser.parse_args()
    write(args.data, args.folder)


if __name__ == "__main__":
    main()
