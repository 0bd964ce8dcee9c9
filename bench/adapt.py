"""Adapts a model to a few labelled documents of one kind, and scores held-out ones.

Usage: python bench/adapt.py PESHKAR DATA default|fast|MODEL [roles|entities]

MODEL is an absolute path. DATA holds roles/build/dev.json, roles/aila/*.txt and
entities/dev-{judgment,preamble}.json.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = dict[str, Any]

# AILA's roles that have one counterpart in BUILD. Its other sentences are left unchecked.
AS_BUILD = {
    "Facts": "FAC",
    "Ruling by Lower Court": "RLC",
    "Statute": "STA",
    "Precedent": "PRE_RELIED",
    "Ruling by Present Court": "RPC",
}


@dataclass
class Trial:
    task: str
    kind: str
    folds: list[tuple[list[Row], list[Row]]]
    rest: list[Row]


def rotations(rows: list[Row], parts: int) -> list[tuple[list[Row], list[Row]]]:
    """Each part held out in turn. The texts of one judgment stay together."""
    names = [row["meta"].get("source", str(row["id"])).split()[-1] for row in rows]
    part_of = {name: index % parts for index, name in enumerate(dict.fromkeys(names))}
    placed = [(part_of[name], row) for name, row in zip(names, rows, strict=True)]
    return [
        ([row for at, row in placed if at != part], [row for at, row in placed if at == part])
        for part in range(parts)
    ]


def as_corrections(path: Path) -> Row:
    """An AILA judgment as the review page would export it."""
    text, sentences, checked = "", [], []
    for line in path.read_text(encoding="utf-8").splitlines():
        words, _, role = line.strip().rpartition("\t")
        if words := words.strip():
            start, end = len(text), len(text) + len(words)
            sentences.append({"start": start, "end": end, "role": AS_BUILD.get(role, "ANALYSIS")})
            checked += [[start, end]] if role in AS_BUILD else []
            text += words + "\n"
    return {"text": text, "sentences": sentences, "checked": {"roles": checked, "entities": []}}


def trials(data: Path) -> Iterator[Trial]:
    build = json.loads((data / "roles/build/dev.json").read_bytes())
    for kind in ["Tax", "Criminal"]:
        like = [row for row in build if row["meta"]["group"] == kind]
        yield Trial("roles", kind, rotations(like, 3), [row for row in build if row not in like])

    aila = [as_corrections(path) for path in sorted((data / "roles/aila").glob("*.txt"))]
    others = [row for index, row in enumerate(aila) if index % 6]
    yield Trial("roles", "AILA", [(aila[::6], others)], build)

    texts = [
        row
        for part in ["judgment", "preamble"]
        for row in json.loads((data / f"entities/dev-{part}.json").read_bytes())
    ]
    for kind in ["tax", "criminal", "motorvehicles"]:
        like = [row for row in texts if row["meta"]["source"].startswith(kind)]
        yield Trial("entities", kind, rotations(like, 2), [r for r in texts if r not in like])


def measure(binary: str, start: str, trial: Trial, folder: Path) -> str:
    def run(command: str, rows: list[Row], *options: str) -> bytes:
        (folder / "data.json").write_text(json.dumps(rows))
        words = [binary, command, trial.task, "data.json", *options]
        return subprocess.run(words, cwd=folder, check=True, capture_output=True).stdout

    def f1(rows: list[Row], *model: str) -> float:
        return float(json.loads(run("evaluate", rows, "--format", "json", *model))["micro"]["f1"])

    shipped = {"default": [], "fast": ["--fast"]}.get(start, ["--model", start])
    before = after = rest_after = slowest = 0.0
    for taught, held_out in trial.folds:
        started = time.perf_counter()
        run("train", taught, "--from", start, "-o", "adapted.model")
        slowest = max(slowest, time.perf_counter() - started)
        before += f1(held_out, *shipped) / len(trial.folds)
        after += f1(held_out, "--model", "adapted.model") / len(trial.folds)
        rest_after += f1(trial.rest, "--model", "adapted.model") / len(trial.folds)
    like = f"{before:.3f} → {after:.3f}"
    rest = f"{f1(trial.rest, *shipped):.3f} → {rest_after:.3f}"
    return f"| {trial.task} | {trial.kind} | {like} | {rest} | {slowest:.1f} |"


def main() -> None:
    binary, data, start, *tasks = sys.argv[1:]
    print("| task | kind | micro F1 on its kind | on the rest | seconds |")
    for trial in trials(Path(data)):
        if not tasks or trial.task in tasks:
            with tempfile.TemporaryDirectory() as folder:
                print(measure(str(Path(binary).resolve()), start, trial, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
