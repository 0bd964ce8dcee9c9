#!/usr/bin/env bash
# Lints the pages' scripts, and drives the pages in headless Chromium.
set -euo pipefail

if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends chromium fonts-liberation >/dev/null
fi
npm ci --no-audit --no-fund --loglevel=error
npm run --silent lint
npm test --silent
