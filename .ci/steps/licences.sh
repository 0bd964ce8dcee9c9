#!/usr/bin/env bash
# Checks the Rust and JavaScript dependencies' licences, and that the shipped notices are current.
# python/tests/test_licences.py checks the wheel and its extras.
set -euo pipefail

python -m pip install --quiet --no-compile license-expression
mypy --cache-dir target/mypy .github/licences.py
python .github/licences.py --check
