# Runs the tests on Linux, macOS and Windows, and every check on a plain Debian 12.
# It passes actionlint, but has not been run yet.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  # A test that needs a tool which the runner lacks says so, and is left out.
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - name: Keep line ends as they are, since files are embedded
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --no-self-update \
            --target wasm32-unknown-unknown,wasm32-wasip1
          rustup default "$version"
      - uses: actions/setup-go@v6
        with:
          go-version-file: tests/fixtures/toolchains/go/go.mod
          cache: false
      - run: cargo test --locked --workspace --no-fail-fast

  # Here no test is left out.
  everything:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install Git, without which the checkout is no repository
        run: |
          apt-get update -q
          apt-get install -qy --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/run
      # Not in .ci/run, since a new advisory would fail a commit that passed before.
      - name: Look for security advisories
        run: |
          . .ci/env
          cargo deny --locked check advisories
