"""Counts how surprising each letter is after each other in judgments, for `src/prose/garble.rs`.

Usage: zstdcat CORPUS/headnotes.jsonl.zst CORPUS/sc-2024-2026.jsonl.zst | python letter_pairs.py > letter_pairs.txt

Row and column 0 are a word's edge, and the others `a` to `z`. A cell is in bits, as one hex digit.
"""

import json
import math
import re
import string
import sys
from collections import Counter
from itertools import islice, pairwise

SYMBOLS = " " + string.ascii_lowercase
EVERY = 20


def main() -> None:
    words: Counter[str] = Counter()
    for line in islice(sys.stdin, 0, None, EVERY):
        words.update(re.findall(r"\b[a-z]{3,}\b", json.loads(line)["text"].lower()))
    pairs: Counter[tuple[str, str]] = Counter()
    for word, count in words.items():
        for pair in pairwise(f" {word} "):
            # The root gives rare words, and so Indian names, their share.
            pairs[pair] += math.isqrt(count)
    for first in SYMBOLS:
        total = sum(pairs[first, second] for second in SYMBOLS)
        bits = (-math.log2((pairs[first, second] + 0.1) / total) for second in SYMBOLS)
        print("".join(f"{min(round(value), 12):x}" for value in bits))


if __name__ == "__main__":
    main()
