#!/usr/bin/env bash
# Trains the embedded models further on the true labels, on a CPU, and writes them to OUT.
# docs/models.md says how DATA is laid out.
set -euo pipefail
usage="usage: scripts/tune-models.sh PESHKAR DATA OUT"
peshkar=${1:?$usage} data=${2:?$usage} out=${3:?$usage}
mkdir -p "$out"/models-{entities,roles,aila,fast}/models
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

python3 "$(dirname "$0")/../bench/roles.py" "$peshkar" "$data" "$work"
# The recent judgments are few and short, so each counts three times.
recent=$work/recent-train.jsonl
build=("$data/roles/build/train.json" "$recent" "$recent" "$recent")
entities=("$data"/entities/train-{judgment,preamble}.json)
printf 'base = "fast"\ninherit = true\n' > "$work/fast.toml"

train() { "$peshkar" train "${@:2}" -o "$out/$1.model"; }
train models-fast/models/build roles "${build[@]}" --recipe "$work/fast.toml"
train models-fast/models/aila roles "$data/roles/aila" --recipe fast
train models-fast/models/entities entities "${entities[@]}" --recipe "$work/fast.toml"
train models-roles/models/build roles "${build[@]}"
train models-aila/models/aila roles "$data/roles/aila"
train models-entities/models/entities entities "${entities[@]}"
