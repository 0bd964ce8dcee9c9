#!/usr/bin/env bash
# Packs the built command, with its man pages and completions, as dist/peshkar-TARGET.
set -euo pipefail
name=peshkar-$1
folder=dist/$name

command=target/release/peshkar
[[ $1 == *windows* ]] && command+=.exe

mkdir -p "$folder/completions"
cp "$command" LICENSE NOTICE THIRD-PARTY-LICENSES.txt README.md "$folder"
cp -R docs examples "$folder"
"$command" man "$folder/man1"
"$command" completions bash > "$folder/completions/peshkar.bash"
"$command" completions zsh > "$folder/completions/_peshkar"
"$command" completions fish > "$folder/completions/peshkar.fish"
"$command" completions powershell > "$folder/completions/peshkar.ps1"

cd dist
if [[ $1 == *windows* ]]; then 7z a "$name.zip" "$name"; else tar -czf "$name.tar.gz" "$name"; fi
