#!/usr/bin/env bash
# Checks that the figures in docs/structure.md and docs/brief.md still hold.
set -euo pipefail

python bench/structure.py target/release/peshkar ../shared
