#!/usr/bin/env bash
# Checks that the embedded models score what the docs say, and the scorer against its peers.
set -euo pipefail

python bench/scores.py target/release/peshkar ../shared/data
