# Builds the program and the packages for each platform, and keeps them as artifacts. It publishes nothing.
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
  platform:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable && rustup default stable

      - name: Build and try the program
        run: |
          cargo install --locked --path . --root "kenken-$TARGET" --no-track
          program=kenken-$TARGET/bin/kenken
          "$program" puzzles/puzzle.dat | diff --strip-trailing-cr - puzzles/puzzle.answer
          "$program" man > "kenken-$TARGET/kenken.1"
          "$program" completions powershell > "kenken-$TARGET/completions.ps1"
          for shell in bash zsh fish; do
            "$program" completions "$shell" > "kenken-$TARGET/completions.$shell"
          done
          cp README.md LICENSE-* "kenken-$TARGET"
          mkdir out
          tar -czf "out/kenken-$TARGET.tar.gz" "kenken-$TARGET"

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --out out
      - name: Try the wheel
        run: |
          pip install --no-index --find-links out --only-binary :all: kenken
          python -c "import kenken; assert kenken.Puzzle.read('puzzles/puzzle.dat')[0].count() == 1"
          kenken --version

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: out

  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - name: Build the Python source package
        run: pipx run maturin sdist --out out
      - name: Build the npm package and the page
        run: |
          web/run --package
          tar -czf out/kenken-page.tar.gz -C web dist
          cd web
          npm ci
          npm pack ./package --pack-destination ../out
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: out
