#!/usr/bin/env bash
# Checks that the figures in docs/answers.md still hold.
set -euo pipefail

python bench/answers.py target/release/peshkar ../shared
