# Builds an archive for each platform, and drafts a release when a version tag is pushed.
# It passes actionlint, but has not been run yet: see CONTRIBUTING.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  python:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: runtime/build.sh --no-install
      - uses: actions/upload-artifact@v5
        with:
          name: python
          path: |
            target/python/python-runtime*
            target/python/workbench-editor.js
          if-no-files-found: error

  build:
    needs: python
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      HARNESS_PYTHON_RUNTIME: ${{ github.workspace }}/target/python/python-runtime.wasm
      # So that Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep line ends as they are, since files are embedded
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that later releases will keep these built-in bots
        if: github.ref_type == 'tag' && runner.os == 'Linux'
        run: |
          bots/keep-released.sh
          git diff --exit-code
      - uses: actions/download-artifact@v5
        with:
          name: python
          path: target/python
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --target "$TARGET"
          rustup default "$version"
      - if: runner.os == 'Linux'
        run: .ci/apt-install musl-tools
      - run: scripts/release.sh "$TARGET"
      - name: Play a match on Ubuntu 22.04
        if: runner.os == 'Linux'
        run: docker run --rm -v "$PWD/target/$TARGET/release:/release:ro" ubuntu:22.04 /release/harness check hunter
      - uses: actions/upload-artifact@v5
        with:
          name: harness-${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: harness-*
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version
        run: ls dist/harness-"${GITHUB_REF_NAME#v}"-*
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
