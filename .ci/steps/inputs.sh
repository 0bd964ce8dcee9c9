#!/usr/bin/env bash
# Checks the figures in docs/inputs.md against the published sample files.
set -euo pipefail

mypy --cache-dir target/mypy .ci/inputs.py
python .ci/inputs.py target/release/peshkar ../shared/data
