"""Copies analysed judgments, less any that shares a long run of words with a dev set."""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

from files import read_documents, read_label_studio

RUN = 30


def runs(text: str, step: int) -> Iterator[int]:
    words = tuple(re.findall("[a-z]+", text.lower()))
    return (hash(words[at : at + RUN]) for at in range(0, len(words) - RUN + 1, step))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("dev", type=Path, nargs="+")
    args = parser.parse_args()
    seen = {
        run for path in args.dev for text, _ in read_label_studio(path) for run in runs(text, 1)
    }
    for document in read_documents(args.corpus):
        if seen.isdisjoint(runs(document["text"], 3)):
            print(json.dumps(document))


if __name__ == "__main__":
    main()
