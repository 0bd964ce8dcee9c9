#!/usr/bin/env bash
# Checks that the figures in docs/answers.md still hold.
set -euo pipefail

if ! command -v zstd > /dev/null; then
    apt-get update -qq && apt-get install -y -qq zstd > /dev/null
fi
python bench/answers.py target/release/peshkar ../shared
