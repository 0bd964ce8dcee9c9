#!/usr/bin/env bash
# Makes first models with no others to start from, which needs a GPU. scripts/rebuild-models.sh goes on
# from them. docs/models.md says how DATA is laid out.
# WORK keeps what is made on the way. The teacher runs only if WORK lacks its labels.
set -euo pipefail
data=$(realpath "${1:?usage: teacher/from-nothing.sh DATA [WORK]}")
work=$(realpath -m "${2:-target/models}")
cd "$(dirname "$0")/.."
mkdir -p "$work"

peshkar() { cargo run --release --quiet -- "$@"; }
entities=("$data"/entities/train-{judgment,preamble}.json)
build=$data/roles/build/train.json

if [ ! -f "$work/silver-entities.jsonl" ] || [ ! -f "$work/silver-roles.jsonl" ]; then
  bash teacher/run.sh "$data" "$work"
fi
taught_entities=("${entities[@]}" --silver "$work/silver-entities.jsonl")
taught_build=("$build" --silver "$work/silver-roles.jsonl")

# Roles are trained on the embedded linear entity model's output, so that comes first.
peshkar train entities "${taught_entities[@]}" --recipe fast -o crates/models-fast/models/entities.model
peshkar train roles "${taught_build[@]}" --recipe fast -o crates/models-fast/models/build.model
peshkar train roles "$data/roles/aila" --recipe fast -o crates/models-fast/models/aila.model

peshkar pretrain "$work/silver-roles.jsonl" -o "$work/vectors.model"
peshkar train entities "${taught_entities[@]}" --from "$work/vectors.model" --resume -o "$work/taught.model"
# A run with a teacher keeps a tenth of the labels back; a second run takes them in.
peshkar train entities "${entities[@]}" --from "$work/taught.model" -o crates/models-entities/models/entities.model
peshkar train roles "${taught_build[@]}" --from "$work/vectors.model" -o crates/models-roles/models/build.model
peshkar train roles "$data/roles/aila" -o crates/models-aila/models/aila.model
cargo build --release
