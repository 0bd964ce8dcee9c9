"""Checks that the figures in a page of the manual are those just measured."""

import re
import sys
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def check_page(page: str, measured: dict[str, float], slack: float = 0.02) -> int:
    """Compares each `| name | figure |` row with its measure. Returns 1 if any is stale."""
    text = (DOCS / page).read_text(encoding="utf-8")
    stated = dict(re.findall(r"^\| ([^|]+) \| (\d\.\d+) \|", text, re.MULTILINE))
    stale = False
    for name, figure in measured.items():
        print(f"{name}: {figure:.3f}")
        if abs(figure - float(stated.get(name, -1))) > slack:
            print(f"docs/{page} gives {stated.get(name)} for {name}", file=sys.stderr)
            stale = True
    return int(stale)
