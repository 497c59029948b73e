name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.15"]
        include:
          # Not every optional library has wheels for these, so the tests that need one skip.
          - { os: ubuntu-latest, python: "3.14t", install: ". numpy pytest" }
          - { os: ubuntu-latest, python: pypy3.11, install: ". pytest", pure: "1" }
          # The oldest optional libraries that work.
          - os: ubuntu-24.04
            python: "3.10"
            install: ".[test] numpy==1.* Pillow==10.3.0 Matplotlib==3.7.0"
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      GRIDSTAR_BUILD: ${{ matrix.pure && 'pure' || 'release' }}
      GRIDSTAR_PURE_PYTHON: ${{ matrix.pure }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install ${{ matrix.install || '".[test]"' }}
      - run: pytest

  checks:
    strategy:
      fail-fast: false
      matrix:
        check: [lint, packages, sanitizers]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: bash .ci/run ${{ matrix.check }}
