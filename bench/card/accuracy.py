"""Scores the case card by kind of court, and checks the figures in docs/card.md.

Usage: python bench/card/accuracy.py PESHKAR SHARED [--verbose]
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scoring import key_of_title, score
from texts import Json, corpus, read_rows

HERE = Path(__file__).parent
FIELDS = ["court", "date", "petitioner", "respondent", "bench", "all"]
TOLERANCE = 0.02  # Or one card, where there are few.


class Sample(NamedTuple):
    group: str  # Its row in the manual's table.
    source: Path | str  # A file, or a text.
    key: Json


def kind_of(court: str) -> str:
    if re.search(r"(?i)tribunal|commission", court):
        return "tribunals"
    return "High Courts" if "High" in court else "district courts"


def files(data: Path) -> Iterator[Sample]:
    """Those numbered from 3 were held out, but for one whose title was read in the corpus."""
    for key in read_rows(data / "more-courts/cards.jsonl"):
        is_held = re.search(r"-0[3-9]\.", key["file"]) and key["file"] != "ik-districtdelhi-03.pdf"
        group = (
            f"Mended on: {kind_of(key['court'] or 'High')}" if is_held else "Seen: all three kinds"
        )
        yield Sample(group, data / "more-courts" / key["file"], key)


def held_out_texts(data: Path) -> Iterator[Sample]:
    keys = {key["id"]: key for key in read_rows(HERE / "held-out.jsonl")}
    for judgment in corpus(data, set(keys)):
        text, key = judgment["text"], keys[judgment["id"]]
        key["judges"] = [text[start:end] for start, end in key["judges"]]
        for field in ("court", "petitioner", "respondent"):
            key[field] = text[slice(*key[field])] if isinstance(key[field], list) else key[field]
        yield Sample(f"Mended on: {kind_of(key['court'])}", text, key)


def dev_titles(data: Path) -> Iterator[Sample]:
    for title in json.loads((data / "entities/dev-preamble.json").read_text(encoding="utf-8")):
        yield Sample("Mended on: OpenNyAI's dev titles", title["data"]["text"], key_of_title(title))


def supreme_court(data: Path) -> Iterator[Sample]:
    for card in read_rows(data / "case-cards.jsonl"):
        key = {**card["expect"], "judges": card["expect"]["bench"]}
        yield Sample("Seen: Supreme Court", card.get("text") or data / card["file"], key)


def cards(peshkar: str, samples: list[Sample]) -> list[Json]:
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, (_, source, _) in enumerate(samples):
            paths.append(source if isinstance(source, Path) else Path(folder, f"{number}.txt"))
            if isinstance(source, str):
                paths[-1].write_text(source, encoding="utf-8")
        output = Path(folder, "cards.jsonl")
        subprocess.run(
            [peshkar, "analyze", "--fast", "--no-ocr", *paths, "-o", output], check=False
        )
        found = {Path(it["id"]).name: it["case"] for it in read_rows(output) if "case" in it}
    empty: Json = {"court": None, "date": None}
    return [found.get(path.name) or defaultdict(list, empty) for path in paths]


def main() -> int:
    peshkar, shared, *flags = sys.argv[1:]
    data = Path(shared, "data")
    samples = [*files(data), *held_out_texts(data), *dev_titles(data), *supreme_court(data)]
    tally: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for (group, source, key), case in zip(samples, cards(peshkar, samples), strict=True):
        scores = list(score(case, key))
        tally[group]["all"].append(all(right for _, right, _ in scores))
        for field, right, details in scores:
            tally[group][field].append(right)
            if "--verbose" in flags and not right:
                name = source.name if isinstance(source, Path) else group
                print(f"  {name}: {field}: {' '.join(details.split())}")

    page = (HERE.parents[1] / "docs/card.md").read_text(encoding="utf-8")
    stale = False
    for group, results in sorted(tally.items()):
        shares = [sum(results[it]) / len(results[it]) if results[it] else None for it in FIELDS]
        cells = ["–" if share is None else f"{share:.2f}" for share in shares]
        print(f"| {group} | {len(results['all'])} | {' | '.join(cells)} |")
        row = re.search(rf"^\| {group} \| \d+ \| (.*) \|$", page, re.MULTILINE)
        slack = max(TOLERANCE, 1 / len(results["all"])) + 0.005
        stated = zip(shares, row[1].split(" | "), strict=True) if row else [(0.0, "1")]
        if any(share is not None and abs(share - float(cell)) > slack for share, cell in stated):
            print(f"docs/card.md gives other figures for {group}", file=sys.stderr)
            stale = True
    numbers = tally["Seen: Supreme Court"]["number"]
    print(f"case number: {sum(numbers) / len(numbers):.2f}")
    stated_number = re.search(r"case number is right for (\d\.\d+)", page)
    is_true = (
        stated_number and abs(sum(numbers) / len(numbers) - float(stated_number[1])) <= TOLERANCE
    )
    return int(stale or not is_true)


if __name__ == "__main__":
    sys.exit(main())
