"""Fail unless every figure in README.md is the manual's own.

A figure must stand on a page that its line links to or, if the line links to none, on one that
its section links to.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
FIGURE = re.compile(r"(?<![\w.,])(?:0\.\d+(?![\w.]\d)|\d[\d.,]*(?:×|%| (?:ms|[KMG]B)\b))")
LINK = re.compile(r"\]\((docs/[^)#]+\.md)")


def figures_behind(words: str) -> set[str]:
    pages = ((ROOT / page).read_text(encoding="utf-8") for page in LINK.findall(words))
    return {figure for page in pages for figure in FIGURE.findall(page)}


readme = re.sub(r"(?s)```.*?```", "", (ROOT / "README.md").read_text(encoding="utf-8"))
strays = [
    f"README.md: {figure} is not on the page that goes with it: {line}"
    for section in re.split(r"(?m)^#+ ", readme)
    for line in section.splitlines()
    for figure in FIGURE.findall(line)
    if figure not in figures_behind(line if LINK.search(line) else section)
]
sys.exit("\n".join(strays) or None)
