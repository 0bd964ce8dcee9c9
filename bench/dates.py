"""Scores the list of dates against dates-key.jsonl, and checks the figures in docs/dates.md.

Usage: python bench/dates.py PESHKAR DATA [--fast] [--verbose]
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).parent.parent
TOLERANCE = 0.015


def rows(lines: bytes) -> list[Json]:
    return [json.loads(line) for line in lines.splitlines()]


def corpus_rows(data: Path, keys: list[Json]) -> bytes:
    """The key's judgments that lie in the corpus, as JSON Lines."""
    ids = {key["id"].encode() for key in keys if "corpus" in key}
    files = sorted({data / f"corpus/{key['corpus']}.jsonl.zst" for key in keys if "corpus" in key})
    lines = subprocess.run(["zstd", "-dc", *files], capture_output=True, check=True).stdout
    return b"\n".join(line for line in lines.split(b"\n") if ids & set(line[:200].split(b'"')))


def listed(command: list[str], data: Path, keys: list[Json]) -> dict[str, set[str]]:
    files = [key["file"] for key in keys if "file" in key]
    call = [*command, "--rows", "dates", "--format", "jsonl", "--no-ocr", "--quiet", "-", *files]
    ran = subprocess.run(
        call, input=corpus_rows(data, keys), stdout=subprocess.PIPE, cwd=data, check=True
    )
    dates = defaultdict(set)
    for row in rows(ran.stdout):
        dates[row["id"]].add(row["date"])
    return dates


def score(keys: list[Json], found: dict[str, set[str]], verbose: bool) -> list[float]:
    """The shares of events listed, of listed dates that are right, and of others left out."""
    right = events = given = others = wrongly_kept = 0
    for key in keys:
        name = key.get("file") or key["id"]
        wanted, own = set(key["events"]), found[name]
        right, events, given = right + len(wanted & own), events + len(wanted), given + len(own)
        others += len(key["others"])
        wrongly_kept += len(own & set(key["others"]))
        if verbose and own != wanted:
            print(f"{name}: missed {sorted(wanted - own)}, wrong {sorted(own - wanted)}")
    print(f"{len(keys)} judgments, {events} dates of events, {others} other dates")
    return [right / events, right / given, 1 - wrongly_kept / others]


def main() -> int:
    peshkar, data, *flags = sys.argv[1:]
    keys = rows((ROOT / "bench/dates-key.jsonl").read_bytes())
    command = [str(Path(peshkar).resolve()), "analyze", *{"--fast"} & set(flags)]
    found = listed(command, Path(data), keys)
    page = (ROOT / "docs/dates.md").read_text(encoding="utf-8")
    is_stale = False
    for half, is_blind in (("development", False), ("blind", True)):
        own = [key for key in keys if key["blind"] == is_blind]
        figures = score(own, found, "--verbose" in flags and not is_blind)
        print(half, *(f"{figure:.3f}" for figure in figures))
        line = re.search(rf"^\| {half}.*", page, re.MULTILINE)
        stated = [float(figure) for figure in re.findall(r"\d\.\d+", line[0] if line else "")]
        # The last figure rests on a few dozen dates.
        slack = [TOLERANCE, TOLERANCE, 0.12]
        if len(stated) != len(figures) or any(
            abs(figure - own) > most
            for figure, own, most in zip(figures, stated, slack, strict=True)
        ):
            print(f"docs/dates.md gives {stated} for the {half} half", file=sys.stderr)
            is_stale = True
    return int(is_stale)


if __name__ == "__main__":
    sys.exit(main())
