"""Checks which published PDFs are read, what is left in them, and what damage does to them.

Usage: python .ci/inputs.py PESHKAR DATA
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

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
    r"|NC: 20\d\d:| \.\d+\.\s|\+0530"
)
# Each has a pasted extract or a passage in a legacy font. A mark anywhere else has taken words away.
MARKED = {"hc-bombay-01", "ik-kerala-02", "tribunal-02", "ik-mp-01", "own-itat-03", "own-nclt-05"}
TITLE_LENGTH = 1000
COPIES = 12


def analyze(binary: str, files: list[Path]) -> list[dict[str, Any]]:
    options = ["--fast", "--no-ocr", "--format", "jsonl"]
    ran = subprocess.run([binary, "analyze", *options, *files], capture_output=True, check=False)
    rows = [json.loads(line) for line in ran.stdout.splitlines()]
    assert len(rows) == len(files), ran.stderr
    return rows


def damaged(file: Path, copy: int) -> bytes:
    """The file with 3 or 20 bytes changed, a sector zeroed, or a stretch cut out."""
    chance, data = random.Random(f"{file.name}{copy}"), bytearray(file.read_bytes())
    if copy % 4 < 2:
        for _ in range([3, 20][copy % 4]):
            data[chance.randrange(len(data))] = chance.randrange(256)
    else:
        at = chance.randrange(len(data))
        length, filling = (512, bytes(512)) if copy % 4 == 2 else (chance.randrange(1, 2000), b"")
        data[at : at + length] = filling
    return bytes(data)


def check_damage(binary: str, texts: dict[Path, str]) -> None:
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        copies = [Path(folder, f"{copy}.pdf") for copy in range(COPIES)]
        for file, whole in texts.items():
            for copy, path in enumerate(copies):
                path.write_bytes(damaged(file, copy))
            for row in analyze(binary, copies):
                text = row.get("text")
                assert text is None or len(text) > 0.99 * len(whole), (file, row["id"])
                tally["refused" if text is None else "same" if text == whole else "other"] += 1
    print(f"{tally.total()} damaged copies: {dict(tally)}")


def main(binary: str, data: str) -> None:
    files = sorted(Path(data).glob("*/*.pdf"))
    assert len(files) > 100, files
    rows = dict(zip(files, analyze(binary, files), strict=True))
    refused = {file.stem: row["error"]["kind"] for file, row in rows.items() if "error" in row}
    assert refused == REFUSED, refused
    texts = {file: row["text"] for file, row in rows.items() if "text" in row}
    left = {file.stem: FURNITURE.findall(text, TITLE_LENGTH) for file, text in texts.items()}
    assert not any(left.values()), {name: found for name, found in left.items() if found}
    marks = ("[unreadable text]", "[redacted]")
    marked = {file.stem for file, text in texts.items() if any(mark in text for mark in marks)}
    assert marked == MARKED, marked
    print(f"{len(texts)} PDFs read, {len(refused)} rightly refused")
    check_damage(binary, {file: texts[file] for file in texts if file.parent.name == "files"})


if __name__ == "__main__":
    main(*sys.argv[1:])
