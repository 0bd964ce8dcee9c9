#!/usr/bin/env bash
# Checks what a release publishes: the README's figures, and the workflow that builds it.
set -euo pipefail

python scripts/check_readme.py

if ! command -v actionlint > /dev/null && command -v micromamba > /dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/target/actionlint" --channel conda-forge actionlint
    PATH=$PWD/target/actionlint/bin:$PATH
fi
if command -v actionlint > /dev/null; then actionlint; else echo "actionlint is not installed: skipped"; fi
