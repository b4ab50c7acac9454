#!/usr/bin/env bash
# usage: check-cargo-install.sh TARGET_FOLDER release|dev
# Installs the last commit with Cargo, from Git and from packaged crates, outside the checkout, and makes a PDF with each install.
set -euo pipefail

checkout=$PWD profile=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone --quiet "$checkout" "$work/source"
cp -R examples/shop/v1.1.0 "$work/results"
cd "$work"

export CARGO_TARGET_DIR=$1 SOURCE_DATE_EPOCH=1793092811 TZ=UTC
# A user has rustup's stable Rust, and none of the project's tools.
cargo() { PATH=${CARGO_HOME:-$HOME/.cargo}/bin:/usr/bin:/bin:$PATH command cargo "$@"; }
# A package loses the workspace's profiles. With the same ones, both installs share what was built.
case $profile in
dev) same=(profile.dev.debug=false profile.dev.incremental=false 'profile.dev.package."*".opt-level=0') ;;
*) same=(profile.release.codegen-units=1 'profile.release.lto="fat"' 'profile.release.panic="abort"' profile.release.strip=true) ;;
esac
options=(--profile "$profile" "${same[@]/#/--config=}")
cargo --version

echo "== cargo install --git"
cargo install --locked --git "file://$work/source" testprint --root git "${options[@]}"
git/bin/testprint export results --pdf git.pdf >/dev/null
pdftotext git.pdf - | grep "places an order" >/dev/null

echo "== the packaged crates"
crates=$(cargo metadata --no-deps --format-version=1 --manifest-path source/Cargo.toml |
  node -p 'JSON.parse(fs.readFileSync(0)).packages.filter((p) => p.publish?.length !== 0).map((p) => p.name + " " + p.version).join("\n")')
chosen=()
while read -r name _; do chosen+=(--package "$name"); done <<<"$crates"
# Only a registry that has them all could resolve one package's need for another, so a package gets no lock file here.
cargo package --quiet --no-verify --exclude-lockfile --manifest-path source/Cargo.toml "${chosen[@]}"
while read -r name version; do
  file=$CARGO_TARGET_DIR/package/$name-$version.crate
  size=$(($(wc -c <"$file")))
  echo "$name: $size bytes"
  [ "$size" -lt 10000000 ] || { echo "error: a published crate may have 10 MB" >&2 && exit 1; }
  mkdir -p "crates/$name"
  # New times, or Cargo would take the build of an earlier package for this one's.
  tar -xzmf "$file" -C "crates/$name" --strip-components=1
  [ "$name" = testprint ] || options+=("--config=patch.crates-io.$name.path=\"$work/crates/$name\"")
done <<<"$crates"
cp source/Cargo.lock crates/testprint
cargo build --manifest-path crates/testprint/Cargo.toml "${options[@]}"
"$CARGO_TARGET_DIR/${profile/#dev/debug}/testprint" export results --pdf crates.pdf >/dev/null
cmp git.pdf crates.pdf
echo "Both installs write the same PDF."
