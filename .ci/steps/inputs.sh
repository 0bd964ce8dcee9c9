#!/usr/bin/env bash
# Checks docs/inputs.md against the published sample files: which are read, which are refused and
# why, and that their known furniture is gone.
set -euo pipefail

python - <<'PYTHON'
import json
import re
import subprocess
from pathlib import Path

REFUSED = {
    "odd-badocr-01": "gibberish",
    "odd-captcha-01": "error_page",
    "odd-damaged-01": "damaged",
    "odd-html-as-pdf-01": "error_page",
    "odd-scanned-01": "needs_ocr",
    "odd-scanned-03": "needs_ocr",
    "odd-scanned-notjudgment-01": "needs_ocr",
    "odd-telugu-01": "not_english",
}
FURNITURE = re.compile(
    r"Signature Not Verified|Digitally [Ss]igned|Downloaded on|Indian Kanoon -|JUDIS\.NIC"
    r"|Page \d+ of \d+|// \d+ //|\(\d+ of 15\)|Digital Supreme Court Reports|dt\.04-09-2024"
)

files = sorted(Path("../shared/data").glob("*/*.pdf"))
command = ["target/release/peshkar", "analyze", "--fast", "--no-ocr", "--format", "jsonl", *files]
lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
documents = {Path(row["id"]).stem: row for row in map(json.loads, lines)}
assert len(documents) == len(files) > 100, (len(documents), len(files))

refused = {name: row["error"]["kind"] for name, row in documents.items() if "error" in row}
assert refused == REFUSED, refused
left = {name: found for name, row in documents.items() if (found := FURNITURE.findall(row.get("text", "")))}
assert not left, left
print(f"{len(files) - len(refused)} PDFs read, {len(refused)} rightly refused")
PYTHON
