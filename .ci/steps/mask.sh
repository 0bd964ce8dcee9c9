#!/usr/bin/env bash
# Checks that the figures in docs/mask.md still hold.
set -euo pipefail

python bench/mask.py target/release/peshkar ../shared/data
