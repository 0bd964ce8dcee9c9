"""Prints the open half of the key as analysed judgments whose `summary` is their holdings.

Usage: python bench/holdings.py PESHKAR SHARED > labelled.jsonl
"""

import json
import sys
from pathlib import Path

from structure import ROOT, Judgment, analyse, rows


def main() -> None:
    peshkar, shared = sys.argv[1:]
    keys = rows((ROOT / "bench/structure-key.jsonl").read_text(encoding="utf-8"))
    keys = [key for key in keys if "holdings" in key and not key["blind"]]
    command = [str(Path(peshkar).resolve()), "analyze", "--format", "jsonl", "--no-ocr"]
    documents = analyse(command, Path(shared, "data").resolve(), {key["id"] for key in keys})
    for key in keys:
        judgment = Judgment(documents[key["id"]], key)
        middles = [span[len(span) // 2] for span, _ in judgment.keyed("holdings")]
        spans = enumerate(map(judgment.letters.span, judgment.document["sentences"]))
        summary = [index for index, span in spans if any(middle in span for middle in middles)]
        print(json.dumps({**judgment.document, "summary": summary}))


if __name__ == "__main__":
    main()
