# This workflow has never been run: see docs/systems.md. `.ci/run` is the check that has.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Linux, with Wine, qemu and Weston
    runs-on: ubuntu-24.04
    # `.ci/run` is written for Debian 12. Its tests end processes, which something must then reap.
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Prepare
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
      - run: .ci/run

  native:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build
        run: cargo fetch --locked && cargo build --locked --release
      - name: Captures of the sample
        run: |
          for script in .ci/systems/captures/*.json; do
            target/release/rushlight capture "$script" --out "captures/$(basename "$script" .json)"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: captures-${{ matrix.os }}
          path: captures
      - name: A new game, outside the checkout
        run: |
          cd "$RUNNER_TEMP"
          "$GITHUB_WORKSPACE/target/release/rushlight" new game
          "$GITHUB_WORKSPACE/target/release/rushlight" capture game/captures/first-star.json --game game --out out
      # The comparison with peers needs libraries that only Linux has at hand.
      - name: Tests of the libraries
        run: cargo test --locked --no-fail-fast --workspace --exclude rushlight --exclude rushlight-bench
      # Those that need a window, signals or a shell are for Linux or Unix only, and leave themselves out.
      - name: Tests of the program, with real reloads
        if: ${{ !cancelled() }}
        run: cargo test --locked --no-fail-fast --workspace --exclude rushlight-bench --test cli

  same-frames:
    name: The same frames everywhere
    needs: native
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: others
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Compare with Linux
        run: |
          for script in .ci/systems/captures/*.json; do
            name=$(basename "$script" .json)
            cargo run --locked --release -- capture "$script" --out "captures/$name"
            for system in windows-2025 macos-15; do
              diff "captures/$name/report.json" "others/captures-$system/$name/report.json"
              diff "captures/$name/state.json" "others/captures-$system/$name/state.json"
            done
          done
