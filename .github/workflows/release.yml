name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # The archive needs the glibc that it was built with, or a newer one. Its check starts sandboxes.
    container:
      image: debian:12
      options: --privileged
    steps:
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ca-certificates debootstrap git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: tools/test
      - run: make dist HOMEPAGE="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Check that the tag names this version
        run: test -e "build/dist/skillvet-${GITHUB_REF_NAME#v}.tar.gz"
      - run: tools/check-dist build/dist /var/tmp/trees bookworm trixie
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - name: Publish both Linux archives, and one copy of the rest
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cp ubuntu-24.04-arm/*-linux-* ubuntu-24.04
          cd ubuntu-24.04
          sha256sum skillvet* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
