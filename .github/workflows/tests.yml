name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[test]"
      # The job below has these tools. A test that lacks its tool fails here, and never skips.
      - run: python -m pytest -n auto -m "not dealer and not browser and not solver"

  with-tools:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git gcc python3-dev python3-venv
      - run: apt-get install -y dealer chromium fonts-dejavu-core poppler-utils
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: python3 -m venv .venv && .venv/bin/python -m pip install -e ".[test]"
      - run: .venv/bin/python -m pytest -n auto -m "dealer or browser or solver"

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[test,lint]"
      - run: ruff check . && ruff format --check . && mypy --strict cardkit plugins
      - run: PYTHON=python .ci/sanitize
