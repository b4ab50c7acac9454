#!/usr/bin/env bash
# usage: pack-binary.sh FOLDER TARGET
# Tries the binary in FOLDER, and packs it with its licences as out/packages/testprint-TARGET.tar.gz.
set -euo pipefail

binary=testprint
[[ $2 != *windows* ]] || binary=testprint.exe
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

"$1/$binary" export examples/evidence/results.json --pdf - | grep -a '^%%EOF' >/dev/null
cp "$1/$binary" LICENSE-APACHE LICENSE-MIT THIRD-PARTY.txt "$stage"
mkdir -p out/packages
(cd "$stage" && tar -czf - -- *) >"out/packages/testprint-$2.tar.gz"
