"""Scores `peshkar mask` on a model-labelled key, and checks the figures in docs/mask.md.

mask-key.jsonl lists, for each judgment, the names of its private people and those of its judges,
counsel, Acts and cited cases. Each name is its number of words and a checksum of them.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).parent.parent
WORD = re.compile(r"[A-Za-z]+")
LABEL = re.compile(r"\[[A-Z][A-Za-z]+ \d+\]")


def checksum(words: list[str]) -> int:
    return zlib.crc32(" ".join(words).lower().encode())


def mentions(words: list[str], names: list[list[int]]) -> list[range]:
    """Where each name stands with a capital, the longest first where two overlap."""
    found, taken = [], set[int]()
    for length in sorted({length for length, _ in names}, reverse=True):
        wanted = {value for size, value in names if size == length}
        for start in range(len(words)):
            run = range(start, start + length)
            is_free = words[start][0].isupper() and taken.isdisjoint(run)
            if is_free and checksum(words[start : start + length]) in wanted:
                found.append(run)
                taken.update(run)
    return found


def left_in(copy: str, text: str) -> list[bool]:
    """For each word of the text, whether the copy still has it."""
    kept, at = bytearray(len(text)), 0
    for piece in LABEL.split(copy):
        start = text.index(piece, at)
        at = start + len(piece)
        kept[start:at] = b"\1" * len(piece)
    return [bool(kept[word.start()]) for word in WORD.finditer(text)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peshkar", type=Path)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--errors", action="store_true", help="show each wrong mention")
    args = parser.parse_args()
    private, public, clean = list[bool](), list[bool](), list[bool]()
    for key in map(json.loads, (ROOT / "bench/mask-key.jsonl").read_text().splitlines()):
        given = [args.data / key["id"], "--no-ocr", "--quiet"]
        text = json.loads(subprocess.check_output([args.peshkar, "analyze", *given, "-fjsonl"]))
        copy = subprocess.check_output([args.peshkar, "mask", *given]).decode()
        words, left = WORD.findall(text["text"]), left_in(copy, text["text"])
        before = len(private)
        for run in mentions(words, key["private"] + key["public"]):
            is_private = [len(run), checksum(words[run.start : run.stop])] in key["private"]
            is_right = all(left[at] != is_private for at in run)
            (private if is_private else public).append(is_right)
            if args.errors and not is_right:
                print(
                    key["id"],
                    "left" if is_private else "lost",
                    *words[run.start - 4 : run.stop + 3],
                )
        clean.append(all(private[before:]))

    page, faults = (ROOT / "docs/mask.md").read_text(encoding="utf-8"), []
    for name, results in ("masked", private), ("none left", clean), ("kept", public):
        share = sum(results) / len(results)
        print(f"{name}: {share:.3f}, {sum(results)} of {len(results)}")
        stated = re.search(rf"^\|.* {name} \| ([\d.]+)", page, re.MULTILINE)
        if not stated or abs(float(stated[1]) - share) > 0.006:
            faults.append(f"docs/mask.md has another figure for '{name}'")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
