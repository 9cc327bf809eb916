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
    name: make ${{ matrix.target }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # The package lists are Debian 12's. --init reaps the servers that wine and PostgreSQL leave.
    container:
      image: debian:12
      options: --init --shm-size=2g
    strategy:
      fail-fast: false
      matrix:
        target: [test, test-matrix, fuzz, lint]
    steps:
      - name: Install git and make
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git make
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # Wine and Firefox refuse the runner's own home folder, which root does not own.
      - run: HOME=/root make ${{ matrix.target }}
