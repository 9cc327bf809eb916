# What .ci/run does, as jobs side by side. Each make target installs the packages that it lacks.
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

jobs:
  make:
    name: make ${{ matrix.target }} on Debian ${{ matrix.debian }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # --init reaps the servers that wine and PostgreSQL leave.
    container:
      image: debian:${{ matrix.debian }}
      options: --init --shm-size=2g
    strategy:
      fail-fast: false
      matrix:
        debian: [12]
        target: [test, test-wide, test-matrix, fuzz, lint, package]
        include:
          - { debian: 13, target: test }
          - { debian: 13, target: package }
    steps:
      - name: Install git and make
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends bzip2 ca-certificates git make
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - if: matrix.target == 'test-matrix' || matrix.target == 'package'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # Wine and Firefox refuse the runner's own home folder, which root does not own.
      - run: HOME=/root make ${{ matrix.target }}
      - if: matrix.target == 'package'
        uses: actions/upload-artifact@v4
        with:
          name: packages-debian-${{ matrix.debian }}
          path: build/dist
