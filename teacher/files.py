"""Reads analysed and labelled judgments."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any


def read_documents(path: Path) -> list[dict[str, Any]]:
    """Reads the JSON Lines that `peshkar analyze` writes, less the failures."""
    with path.open(encoding="utf-8") as lines:
        return [row for row in map(json.loads, lines) if "text" in row]


def read_label_studio(path: Path) -> list[tuple[str, list[tuple[int, int, str]]]]:
    """Each distinct text with its labelled spans."""
    labelled = {}
    for task in json.loads(path.read_text(encoding="utf-8")):
        values = [result["value"] for result in task["annotations"][0]["result"]]
        spans = sorted((value["start"], value["end"], value["labels"][0]) for value in values)
        labelled[task["data"]["text"]] = spans
    return list(labelled.items())
