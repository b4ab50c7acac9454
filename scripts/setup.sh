# Installs what the tasks need, on Linux and macOS, unless it is there. Tools of the project's own go into its cache.
# shellcheck shell=bash

cache=${TESTPRINT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/testprint}
# shellcheck disable=SC2034 # The tasks use it.
target=${CARGO_TARGET_DIR:-$PWD/target}
export PATH="$cache/toolchain/bin:$cache/tools/bin:$PATH:$HOME/.cargo/bin"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

# Each argument is program:debian-package:homebrew-formula.
need_programs() {
  local entry program debian formula debians=() formulas=() missing=()
  for entry in "$@"; do
    IFS=: read -r program debian formula <<<"$entry"
    has "$program" || { missing+=("$program") && debians+=("$debian") && formulas+=("$formula"); }
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if has apt-get; then
    local admin=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || admin=(sudo "${admin[@]}")
    "${admin[@]}" apt-get update -qq
    "${admin[@]}" apt-get install -y -qq "${debians[@]}"
  elif has brew; then
    brew install "${formulas[@]}"
  else
    fail "install these with your package manager, and run this again: ${missing[*]}"
  fi
}

# conda-forge has a matching compiler, WebAssembly library and Node, and works where rustup cannot download.
conda_toolchain() {
  micromamba create -y -q -p "$cache/toolchain" -c conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 nodejs=24
  hash -r
}

need_rust() {
  need_programs cc:build-essential:gcc
  has cargo && return
  if has micromamba; then
    conda_toolchain
  else
    need_programs curl:curl:curl
    curl --proto '=https' --tlsv1.2 -fsS https://sh.rustup.rs | sh -s -- -y --no-modify-path
  fi
}

need_wasm_target() {
  need_rust
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] && return
  if has micromamba; then
    conda_toolchain
  elif has rustup; then
    rustup target add wasm32-unknown-unknown
  else
    fail "Rust's wasm32-unknown-unknown target is missing: install rustup or micromamba, and run this again"
  fi
}

need_wasm() {
  need_wasm_target
  local version
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
  if ! has wasm-bindgen || [ "$(wasm-bindgen --version)" != "wasm-bindgen $version" ]; then
    env -u CARGO_TARGET_DIR cargo install wasm-bindgen-cli --version "$version" --locked --force --bin wasm-bindgen --root "$cache/tools"
    hash -r
  fi
}

need_packages() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || (cd "$1" && npm ci --ignore-scripts)
}

has_recent_node() {
  has node && node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major * 1000 + +minor < 22019 ? 1 : 0)'
}

need_node() {
  has_recent_node || ! has micromamba || conda_toolchain
  need_programs node:nodejs:node npm:npm:node
  has_recent_node || fail "the tasks need Node 22.19 or later"
  need_packages .
}

# A reader of XLSX for the tests, and a writer for the benchmark.
need_python_packages() {
  [ ! tests/python/packages -nt tests/python/requirements.txt ] || return 0
  need_programs pip3:python3-pip:python
  pip3 install --quiet --upgrade --target tests/python/packages --requirement tests/python/requirements.txt
  touch tests/python/packages
}

# Other people's readers of what testprint writes, and a browser.
need_checkers() {
  need_programs qpdf:qpdf:qpdf pdftotext:poppler-utils:poppler mutool:mupdf-tools:mupdf-tools xmllint:libxml2-utils:libxml2 python3:python3:python curl:curl:curl jq:jq:jq openssl:openssl:openssl
  need_python_packages
  [ -n "${CHROMIUM:-}" ] || has google-chrome || has chromium-browser || [ -d "/Applications/Google Chrome.app" ] ||
    need_programs chromium:chromium:google-chrome
}

# The quick tests drive it in place of the whole browser. Only Debian has a package of it.
prefer_headless_shell() {
  if [ -z "${CHROMIUM:-}" ] && ! has chromium-headless-shell && apt-cache show chromium-headless-shell 2>/dev/null | grep ^Package >/dev/null; then
    need_programs chromium-headless-shell:chromium-headless-shell:
  fi
}

need_firefox() {
  [ -n "${FIREFOX:-}" ] || has firefox || [ -d /Applications/Firefox.app ] || need_programs firefox-esr:firefox-esr:firefox
}

need_libreoffice() {
  need_programs soffice:libreoffice-calc:libreoffice
}

# The checker of PDF/A and PDF/UA. Debian has no package of it.
need_verapdf() {
  has verapdf && return
  if has micromamba; then
    micromamba create -y -q -p "$cache/verapdf" -c conda-forge verapdf
    mkdir -p "$cache/tools/bin"
    printf '#!/bin/sh\nJAVA_HOME="%s/lib/jvm" exec "%s/bin/verapdf" "$@"\n' "$cache/verapdf" "$cache/verapdf" >"$cache/tools/bin/verapdf"
    chmod +x "$cache/tools/bin/verapdf"
  elif has brew; then
    brew install verapdf
  else
    fail "the long tests need veraPDF: install it, or micromamba or Homebrew, and run this again"
  fi
}

# A peer in the benchmark. Debian has no package of it.
need_typst() {
  has typst && return
  if has micromamba; then
    mkdir -p "$cache/tools/bin"
    micromamba create -y -q -p "$cache/typst" -c conda-forge typst=0.14.2
    ln -sf "$cache/typst/bin/typst" "$cache/tools/bin"
  else
    env -u CARGO_TARGET_DIR cargo install typst-cli --version 0.14.2 --locked --root "$cache/tools"
  fi
}

# Debian has no package of it.
need_actionlint() {
  has actionlint && return
  mkdir -p "$cache/tools/bin"
  if has micromamba; then
    micromamba create -y -q -p "$cache/actionlint" -c conda-forge actionlint
    ln -sf "$cache/actionlint/bin/actionlint" "$cache/tools/bin"
  elif has brew; then
    brew install actionlint
  else
    need_programs go:golang-go:go
    GOBIN=$cache/tools/bin go install github.com/rhysd/actionlint/cmd/actionlint@latest
  fi
}
