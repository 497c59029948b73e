# A tag such as v1.2.3 publishes. Started by hand, this only builds and tests every wheel.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  source:
    name: sdist and pure wheel
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pipx run build
        env:
          GRIDSTAR_BUILD: pure
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test -f "dist/gridstar-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Test the pure wheel
        run: pip install dist/*.whl numpy pytest && pytest
        env:
          GRIDSTAR_PURE_PYTHON: "1"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-source
          path: dist
          if-no-files-found: error

  wheels:
    needs: source
    strategy:
      fail-fast: false
      matrix:
        # Each runner builds for its own processor, so that every wheel can run the tests.
        os:
          - ubuntu-latest
          - ubuntu-24.04-arm
          - macos-15-intel
          - macos-latest
          - windows-latest
          - windows-11-arm
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: dist-source
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install "cibuildwheel==4.4.*"
      - run: cibuildwheel gridstar-*.tar.gz
        shell: bash
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.os }}
          path: wheelhouse
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [tests, wheels]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # Trusted publishing. This job runs none of the project's code.
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
