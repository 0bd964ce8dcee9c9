#!/usr/bin/env bash
# Checks that the figures in docs/cites.md, docs/check.md and docs/search.md still hold.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python -m bench.library target/release/peshkar ../shared/data "$work" citator drafts like-sample
