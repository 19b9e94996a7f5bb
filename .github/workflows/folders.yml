name: Folders that need no Python

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, check: python bundle/check.py dist/pcaviz/pcaviz.exe}
          - {os: macos-latest, check: python bundle/check.py dist/pcaviz.app/Contents/MacOS/pcaviz}
          # The oldest system that it should run on, since it needs that C library or a later one.
          - {os: ubuntu-24.04, check: xvfb-run -a python bundle/check.py dist/pcaviz/pcaviz}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: >-
          sudo apt-get update && sudo apt-get install -y xvfb libegl1 libgl1 libglib2.0-0 libdbus-1-3
          libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - run: python -m pip install ".[folder]"
      - run: python bundle/build.py
      - run: ${{ matrix.check }}
      - uses: actions/upload-artifact@v4
        with:
          name: pcaviz-${{ runner.os }}
          path: dist/pcaviz-*
