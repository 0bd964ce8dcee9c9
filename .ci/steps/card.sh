#!/usr/bin/env bash
# Checks that the figures in docs/card.md still hold, and that the grammar of titles still expands.
set -euo pipefail

python bench/card/accuracy.py target/release/peshkar ../shared
PYTHONPATH=bench/card python - <<'PYTHON'
import random
from fiction import Judgment

chance = random.Random(1)
for _ in range(200):
    pieces = Judgment(chance, ["It is so."], ["Meera Rao"]).pieces()
    assert not any("<" in piece.text or "{" in piece.text for piece in pieces), pieces
PYTHON
