# A tag such as v1.2.3 makes a draft release with binaries, npm packages and wheels. By hand, it only tests and builds.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Compare the tag with the version
        if: github.ref_type == 'tag'
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: ./task web
      - run: npm pack ./wasm
      - run: node scripts/licences.js THIRD-PARTY.txt
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: |
            web/dist
            THIRD-PARTY.txt
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: release-npm
          path: testprint-*.tgz
          if-no-files-found: error

  binary:
    # The command embeds the app, if web/dist is there.
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      # Some of the examples' paths are longer than Git for Windows takes by default.
      - run: git config --global core.longpaths true
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: web
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - run: rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET" --bin testprint
      - run: scripts/pack-binary.sh "target/$TARGET/release" "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: out/packages/testprint-*.tar.gz
          if-no-files-found: error

  packages:
    needs: binary
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
          path: out
      - run: node scripts/build/binary-packages.ts out/testprint-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: release-packages
          path: |
            out/testprint-cli-*.tgz
            out/testprint-*.whl
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [packages, test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum testprint-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes testprint-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
