# Attaches the wheel and the tarball to each release. Its tag must be v and the version in CMakeLists.txt.
name: release
on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  packages:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: utils/package dist
      - run: utils/try-packages dist
      - env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" "dist/floatclean-${TAG#v}"-*
