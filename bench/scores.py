"""Checks the table of scores in docs/models.md, and peshkar's scorer against two others."""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from roles import write as write_recent
from seqeval.metrics import classification_report as span_report
from seqeval.scheme import IOB2
from sklearn.metrics import classification_report as label_report

ROOT = Path(__file__).parent.parent
ENTITIES = ["entities/dev-judgment.json", "entities/dev-preamble.json"]
BUILD = ["roles/build/dev.json"]
# The rows of the table: the task, its files and its options.
ROWS = {
    "Entities, dev": ("entities", ENTITIES, ""),
    "BUILD roles, dev": ("roles", BUILD, ""),
    "BUILD roles, dev, by character": ("roles", BUILD, "--by character"),
    "BUILD roles, dev, by character, from raw text": ("roles", BUILD, "--by raw-character"),
    "AILA roles, 5 folds": ("roles", ["roles/aila"], "--folds 5"),
}
Spans = list[tuple[int, int, str]]


def run(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def check_table(binary: Path, data: Path, work: Path) -> list[str]:
    page, faults = (ROOT / "docs/models.md").read_text(encoding="utf-8"), []
    write_recent(binary, data, work)
    recent = {"BUILD roles, recent judgments": ("roles", [str(work / "recent-blind.jsonl")], "")}
    for name, (task, files, options) in (ROWS | recent).items():
        row = re.search(rf"^\| {re.escape(name)} \|(.*)$", page, re.MULTILINE)
        cells = row.group(1).split("|")[:2] if row else ["", ""]
        trains = "--folds" in options
        for recipe, cell in zip(("default", "fast"), cells, strict=True):
            choice = ["--recipe", recipe] if trains else ["--fast"] * (recipe == "fast")
            command = ["evaluate", task, *options.split(), *choice, "--format", "json"]
            scores = json.loads(run(binary, *command, *(data / file for file in files)))
            found = [scores["micro"]["f1"], scores["macro"]["f1"], scores["calibration_error"]]
            stated = [float(figure) for figure in re.findall(r"0\.\d+", cell)]
            print(f"{name}, {recipe}: {' / '.join(f'{figure:.3f}' for figure in found)}")
            # Training differs in its last bits from one processor to another; analysis does not.
            slack = 0.015 if trains else 0.0011
            if len(stated) != 3 or any(
                abs(a - b) > slack for a, b in zip(found, stated, strict=True)
            ):
                faults.append(f"{name}, {recipe}: the docs say{cell}")
    return faults


def gold_of(paths: list[Path]) -> list[tuple[str, Spans]]:
    gold = []
    for task in (task for path in paths for task in json.loads(path.read_bytes())):
        text, spans = task["data"]["text"], []
        for value in (result["value"] for result in task["annotations"][0]["result"]):
            words = text[value["start"] : value["end"]]
            start = value["end"] - len(words.lstrip())
            if words.strip():
                spans.append((start, start + len(words.strip()), value["labels"][0]))
        gold.append((text, spans))
    return gold


def character_tags(length: int, spans: Spans) -> list[str]:
    tags = ["O"] * length
    for start, end, label in spans:
        tags[start:end] = [f"B-{label}", *[f"I-{label}"] * (end - start - 1)]
    return tags


def peer_report(binary: Path, task: str, gold: list[tuple[str, Spans]]) -> Any:
    """Scores `analyze`'s own output with seqeval or scikit-learn."""
    rows: list[dict[str, Any]] = [{"text": text} for text, _ in gold]
    if task == "roles":
        for row, (_, spans) in zip(rows, gold, strict=True):
            row["sentences"] = [{"start": start, "end": end} for start, end, _ in spans]
    output = run(binary, "analyze", "-", "--format", "json", given="\n".join(map(json.dumps, rows)))
    documents = json.loads(output)
    if task == "roles":
        truth = [label for _, spans in gold for _, _, label in spans]
        roles = [sentence["role"] for document in documents for sentence in document["sentences"]]
        report = label_report(truth, roles, output_dict=True, zero_division=0)
        return {"micro avg": dict.fromkeys(report["macro avg"], report["accuracy"]), **report}
    found = [[(e["start"], e["end"], e["label"]) for e in d["entities"]] for d in documents]
    return span_report(
        [character_tags(len(text), spans) for text, spans in gold],
        [character_tags(len(text), spans) for (text, _), spans in zip(gold, found, strict=True)],
        mode="strict",
        scheme=IOB2,
        output_dict=True,
    )


def check_scorer(binary: Path, data: Path) -> list[str]:
    faults = []
    for task, files in (("entities", ENTITIES), ("roles", BUILD)):
        paths = [data / file for file in files]
        ours = json.loads(run(binary, "evaluate", task, *paths, "--format", "json"))
        theirs = peer_report(binary, task, gold_of(paths))
        averages = {f"{name} avg": ours[name] for name in ("micro", "macro", "weighted")}
        for name, score in {**ours["labels"], **averages}.items():
            for key, peer_key in (("precision",) * 2, ("recall",) * 2, ("f1", "f1-score")):
                if abs(score[key] - theirs[name][peer_key]) > 1e-9:
                    faults.append(f"{task}, {name}, {key}: {score[key]} against {theirs[name]}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("data", type=Path, help="the folder of public data")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        faults = check_table(args.binary, args.data, Path(work))
    faults += check_scorer(args.binary, args.data)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
