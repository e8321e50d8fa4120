# Builds and tries an archive and a wheel for each platform. A version tag also drafts a release,
# and can publish the wheels.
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
  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version.0" --profile minimal
          rustup default "$version.0"
      - run: runtime/build.sh
      - run: scripts/manual.sh target/runtimes/manual
      - uses: actions/upload-artifact@v5
        with:
          name: portable
          path: target/runtimes
          if-no-files-found: error

  build:
    needs: portable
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
      PORTABLE: target/runtimes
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
          name: portable
          path: target/runtimes
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --target "$TARGET"
          rustup default "$version"
      - if: runner.os == 'Linux'
        run: .ci/apt-install musl-tools
      - run: scripts/release.sh "$TARGET"
      - name: Install the archive and the wheel, and play with each
        run: find dist -type f ! -name '*.sha256' -exec python scripts/try_release.py {} +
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

  # CONTRIBUTING.md says how the owner turns this on.
  publish:
    if: github.ref_type == 'tag' && vars.PUBLISH_WHEELS == 'true'
    needs: draft
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: harness-*
          path: dist
          merge-multiple: true
      - run: find dist -type f ! -name '*.whl' -delete
      - uses: pypa/gh-action-pypi-publish@v1.13.0
