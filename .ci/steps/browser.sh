#!/usr/bin/env bash
# Lints the pages' scripts, and drives the pages in headless Chromium and Firefox.
set -euo pipefail

if ! command -v "${CHROMIUM:-chromium}" >/dev/null || ! command -v "${FIREFOX:-firefox-esr}" >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends chromium firefox-esr fonts-liberation >/dev/null
fi
npm ci --no-audit --no-fund --loglevel=error
npm run --silent lint
npm test --silent
