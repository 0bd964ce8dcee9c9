#!/usr/bin/env bash
# Installs the Python package as users do, and tests it and the docs' examples against
# target/release/peshkar.
set -euo pipefail

# The Ray tests bring up loopback in a network namespace with ip, and watch connections with strace.
if ! { command -v ip && command -v strace && command -v curl && command -v jq; } > /dev/null; then
    apt-get update -qq && apt-get install -y -qq curl iproute2 jq strace > /dev/null
fi
python scripts/python_parts.py --check
python -m pip install --quiet --no-compile '.[pandas,polars,ray,spacy]' duckdb mcp mypy psutil pytest
python -m pytest --quiet python/tests
