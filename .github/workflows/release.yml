# Creates the release of a tag such as v0.2.0, with the Windows zip. It has not been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  windows-zip:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: installers/windows/check
      # In one step, because a published release may be immutable, and must never stand without its zip.
      - name: Create the release with its zip
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/Dice-Companion-Windows.zip --verify-tag --generate-notes
