#!/usr/bin/env bash
# Trains the teacher and labels the corpus with it. It needs PyTorch 2.11, NumPy and a GPU.
# Usage, from the repository's root: teacher/run.sh DATA WORK
set -euo pipefail
data=$1 work=$2
shared=(--data "$data" --pretrained "$work/pretrained.pt")

# Splits judgments into sentences, and leaves out any that shares a passage with a dev set.
segment() {
  cargo run --release --quiet -- analyze --fast --format jsonl "$@" >"$work/all.jsonl" || [ $? = 1 ]
  python teacher/without_dev.py "$work/all.jsonl" "$data"/entities/dev-*.json "$data/roles/build/dev.json"
}
segment "$data/corpus" >"$work/corpus.jsonl"
segment "$data/roles/build/train.json" | cat "$work/corpus.jsonl" - >"$work/with-build.jsonl"

python teacher/pretrain.py "$work/with-build.jsonl" "$work/pretrained.pt" --seconds 640
for seed in 1 2 3 4; do
  python teacher/teach.py tune entities "${shared[@]}" --rate 2e-4 --epochs 10 --seed $seed -o "$work/entities-$seed.pt"
done
for seed in 1 2 3 4 5; do
  python teacher/teach.py tune roles "${shared[@]}" --rate 7e-5 --epochs 5 --seed $seed -o "$work/roles-$seed.pt"
done
python teacher/teach.py label entities "${shared[@]}" --corpus "$work/with-build.jsonl" -o "$work/silver-entities.jsonl" "$work"/entities-?.pt
python teacher/teach.py label roles "${shared[@]}" --corpus "$work/corpus.jsonl" -o "$work/silver-roles.jsonl" "$work"/roles-?.pt
