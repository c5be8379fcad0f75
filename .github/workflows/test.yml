name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Lint, types and every test
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: scripts/test -ra
      - run: .venv-test/bin/ruff check . && .venv-test/bin/ruff format --check .
      - run: .venv-test/bin/lint-imports --no-cache && .venv-test/bin/mypy
