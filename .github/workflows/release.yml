# A tag such as v0.2.0 builds the command and the wheels, tries each on its own platform, and
# publishes them. Started by hand, it does all but publish.
name: release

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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup default stable

      # The runner's own glibc is too new for many users, so Linux builds in the wheels' container.
      - name: Build the command for glibc 2.28
        if: runner.os == 'Linux'
        run: |
          docker run --rm --user "$(id -u):$(id -g)" --env HOME --volume "$HOME:$HOME" \
            --workdir "$PWD" "quay.io/pypa/manylinux_2_28_$(uname -m)" \
            bash -c "PATH=$HOME/.cargo/bin:\$PATH cargo build --release --locked"
          newest=$(objdump -T target/release/peshkar | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
          printf '%s\n' "$newest" GLIBC_2.28 | sort -CV
      - name: Build the command
        if: runner.os != 'Linux'
        run: cargo build --release --locked

      - name: Pack the command
        run: .github/pack.sh "$TARGET"

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --release --locked --out wheels --target-dir target/wheel

      - name: Try the wheel against the command
        run: |
          python -m pip install wheels/*.whl pytest
          python -m pytest python/tests/test_analyze.py python/tests/test_command.py

      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.target }}
          path: dist/peshkar-*.*
      - uses: actions/upload-artifact@v4
        with:
          name: python-${{ matrix.target }}
          path: wheels

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out wheels
      - uses: actions/upload-artifact@v4
        with:
          name: python-source
          path: wheels

  github:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          sha256sum peshkar-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*

  # Needs the repository to be a trusted publisher of the project on PyPI.
  pypi:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: python-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
