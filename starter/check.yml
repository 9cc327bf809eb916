# On each push, GitHub plays the stored runs, hunts for leaks, and shows each leak beside its line.
# Set the repository's variable SAMERUN_DEB to the address of the .deb that `make package` gave you.
name: Samerun
on: [push, pull_request]

permissions:
  actions: read
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install Samerun
        env:
          SAMERUN_DEB: ${{ vars.SAMERUN_DEB }}
        run: |
          : "${SAMERUN_DEB:?set it under Settings, Secrets and variables, Actions, Variables}"
          apt-get update
          apt-get install -y ca-certificates curl git
          curl --fail --location --output /tmp/samerun.deb "$SAMERUN_DEB"
          apt-get install -y /tmp/samerun.deb
      - uses: actions/checkout@v4
      - name: Keep what has been compiled
        uses: actions/cache@v4
        with:
          path: |
            build
            ~/.cache/samerun
          key: samerun-${{ github.sha }}
          restore-keys: samerun-
      - name: Play the stored runs
        run: SAMERUN=samerun ./test.sh
      - name: Hunt for leaks
        run: samerun check . --sarif > check.sarif
      # A private repository needs code scanning turned on for this. The log has the leaks too.
      - name: Show the leaks
        if: ${{ !cancelled() && hashFiles('check.sarif') != '' }}
        continue-on-error: true
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: check.sarif
