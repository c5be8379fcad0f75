# A tag such as v0.4.0 builds and checks every wheel, and attaches them to a draft release.
# Started by hand, it only builds and checks.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pipelines:
    name: The pipelines' wheels and the sdist
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: The tag is the library's version
        if: github.ref_type == 'tag'
        run: grep --line-regexp --fixed-strings "version = ${GITHUB_REF_NAME#v}" setup.cfg
      - run: scripts/wheels --pipelines-only dist
      - run: pipx run build --sdist --outdir dist
      - uses: actions/upload-artifact@v7
        with:
          name: pipelines
          path: dist/*

  library:
    name: The library's wheels on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # The settings are in pyproject.toml. The Windows runner has MinGW-w64's GCC on its PATH.
      - run: pipx run --spec "cibuildwheel>=4,<5" cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v7
        with:
          name: library-${{ matrix.os }}
          path: dist/*.whl

  release:
    if: github.ref_type == 'tag'
    needs: [pipelines, library]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
