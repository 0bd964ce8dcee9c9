#!/usr/bin/env bash
# Makes the six embedded models on a CPU, with those in PESHKAR as the teacher, and writes them to
# OUT, laid out like crates/. docs/models.md says how DATA is laid out.
set -euo pipefail
usage="usage: scripts/rebuild-models.sh PESHKAR DATA OUT"
peshkar=${1:?$usage} data=${2:?$usage} out=${3:?$usage}
root=$(dirname "$0")/.. recipes=$(dirname "$0")/recipes
mkdir -p "$out"/models-{entities,roles,aila,fast}/models
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

step() { printf '== %s (at %d s)\n' "$1" "$SECONDS" >&2; }
train() { "$peshkar" train "${@:2}" -o "$out/$1.model"; }
# Status 1 means that some texts were refused, as those in Hindi are.
analyze() { "$peshkar" analyze --quiet --fast --format jsonl "$@" || [ $? = 1 ]; }

step "labels"
python3 "$root/bench/entities.py" "$data" "$work"
python3 "$root/bench/roles.py" "$peshkar" "$data" "$work"
entities=("$data/entities/train-judgment.json" "$work"/entities-{titles,passages}.jsonl)
build=("$data/roles/build/train.json" "$work/recent-train.jsonl")

step "the teacher"
"$peshkar" train entities "${entities[@]}" --recipe "$recipes/teacher.toml" -o "$work/teacher.model"

step "the corpus"
for file in "$data"/corpus/*.jsonl.zst; do
  # The headnotes' judgments are old, and would be most of the corpus.
  case $file in */headnotes.*) every=4 ;; *) every=1 ;; esac
  zstd -dc "$file" | awk "NR % $every == 0"
done >"$work/corpus.jsonl"
python3 "$root/teacher/without_dev.py" "$work/corpus.jsonl" "$data"/entities/dev-*.json "$data/roles/build/dev.json" |
  analyze - | python3 "$root/teacher/passages.py" >"$work/passages.jsonl"
analyze "$work/passages.jsonl" --entities-model "$work/teacher.model" >"$work/silver.jsonl"
awk 'NR % 2 == 0' "$work/silver.jsonl" >"$work/half.jsonl"

step "entities"
train models-fast/models/entities entities "${entities[@]}" --silver "$work/silver.jsonl" --recipe "$recipes/fast-entities.toml"
train models-entities/models/entities entities "${entities[@]}" --silver "$work/half.jsonl" \
  --from "$work/teacher.model" --recipe "$recipes/entities.toml"

step "roles"
train models-roles/models/build roles "${build[@]}" --from embedded --recipe "$recipes/roles.toml"
train models-fast/models/build roles "${build[@]}" --from embedded-fast --recipe "$recipes/fast-roles.toml"
train models-aila/models/aila roles "$data/roles/aila" --from "$out/models-roles/models/build.model"
train models-fast/models/aila roles "$data/roles/aila" --recipe fast
step "done"
