"""Fail unless a page gives the macro F1 of each row that `peshkar reproduce` printed as JSON.

usage: peshkar reproduce PAPER --format json ... | python scripts/check_papers.py PAGE
"""

import json
import re
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text(encoding="utf-8")
for table in json.load(sys.stdin)["tables"]:
    for row in table["rows"]:
        name, measured = row["name"], row["ours"]["f1"]
        # A table's columns are the row's name, the published F1, then ours.
        written = re.search(rf"^\| `{re.escape(name)}` \|[^|]*\| ([0-9.]+)", page, re.MULTILINE)
        if not written or abs(float(written[1]) - measured) > 0.005:
            sys.exit(f"{sys.argv[1]} should give {measured:.3f} for {name}")
