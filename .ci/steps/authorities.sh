#!/usr/bin/env bash
# Checks that the figures in docs/authorities.md and docs/treatment.md still hold.
set -euo pipefail

python bench/authorities.py target/release/peshkar ../shared
python bench/treatment.py target/release/peshkar ../shared --fast
