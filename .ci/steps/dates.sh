#!/usr/bin/env bash
# Checks that the figures in docs/dates.md still hold.
set -euo pipefail

mypy --cache-dir target/mypy bench/dates.py
python bench/dates.py target/release/peshkar ../shared/data
