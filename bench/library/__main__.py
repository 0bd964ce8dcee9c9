"""Measures the library on the public data, and checks the figures in its pages.

    python -m bench.library PESHKAR DATA WORK citator like drafts speed

WORK keeps analyses and libraries from run to run: empty it when peshkar changes. To fit the weights
of `search --like`, build the example `signs` of peshkar-library, and pass it as --fit.
"""

import argparse
import re
import sys
from pathlib import Path

from . import citator, drafts, like, speed
from .bench import ROOT, Bench

PARTS = {
    "citator": citator.measure,
    "like": like.measure,
    "like-sample": like.measure_sample,
    "drafts": drafts.measure,
    "speed": speed.measure,
}
PAGES = ("cites", "search", "check")
TOLERANCE = 0.03


def holds(name: str, figure: float) -> bool:
    """Whether a figure is near that in the second column of the row that `name` opens."""
    text = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in PAGES)
    row = re.search(rf"^\| {re.escape(name)} \| ([01]\.\d+)", text, re.MULTILINE)
    return row is not None and abs(figure - float(row[1])) <= min(TOLERANCE, float(row[1]) * 0.7)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("peshkar", "data", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--fit", type=Path, metavar="SIGNS")
    parser.add_argument("--verbose", action="store_true", help="show errors, of the open part")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    bench, stale = Bench(args.peshkar, args.data, args.work, args.verbose), []
    if args.fit:
        from .fit import fit

        fit(bench, args.fit)
    for part in args.parts:
        for name, figure in PARTS[part](bench).items():
            print(f"{figure:9.3f}  {name}")
            if part != "speed" and not holds(name, figure):
                stale.append(name)
    if stale and not args.verbose:
        sys.exit(f"the docs give other figures for: {'; '.join(stale)}")


main()
