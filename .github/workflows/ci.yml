name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  LINUX_PACKAGES: >-
    libglib2.0-0 libegl1 libgl1 libxkbcommon0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libwayland-client0
    libwayland-cursor0 xvfb xauth xdotool

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install system packages
        if: runner.os == 'Linux'
        run: sudo apt-get update && xargs sudo apt-get install -y <<<"$LINUX_PACKAGES"
      - run: python scripts/check.py

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A bundle needs the glibc that it was built with or a later one, so Linux builds in a
          # container of the oldest system that we support.
          - os: ubuntu-24.04
            container: ubuntu:22.04
          - os: windows-2025
          - os: macos-15
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      SIGN: ${{ github.ref_type == 'tag' && secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - name: Prepare the container (Linux)
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          # The smoke test runs a worker, which needs a newer git than Ubuntu 22.04 has.
          apt-get install -y gpg-agent software-properties-common
          add-apt-repository -y ppa:git-core/ppa
          xargs apt-get install -y binutils ca-certificates git libsqlite3-0 <<<"$LINUX_PACKAGES"
          # The runner's cached Pythons need its newer glibc. With an empty cache, setup-python
          # downloads one that was built for the container's system.
          mkdir /opt/python
          echo AGENT_TOOLSDIRECTORY=/opt/python >>"$GITHUB_ENV"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"

      - name: Build, install and smoke-test (Linux)
        if: runner.os == 'Linux'
        run: |
          python packaging/build.py
          apt-get install -y ./dist/*.deb
          xvfb-run -a build/venv/bin/python packaging/smoke.py /opt/solo-desktop

      - name: Build, install, smoke-test, upgrade and uninstall (Windows)
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          python packaging/build.py
          build/venv/Scripts/python packaging/setup_check.py dist/*-setup.exe

      - name: Import the signing certificate (macOS)
        if: runner.os == 'macOS' && env.SIGN == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          key=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -lut 7200 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -P "$PASSWORD" -k "$keychain" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain"
          security list-keychains -d user -s "$keychain"
      - name: Build, mount and smoke-test (macOS)
        if: runner.os == 'macOS'
        env:
          MACOS_SIGNING_IDENTITY: ${{ env.SIGN == 'true' && secrets.MACOS_SIGNING_IDENTITY || '' }}
          APPLE_ID: ${{ env.SIGN == 'true' && secrets.APPLE_ID || '' }}
          APPLE_TEAM_ID: ${{ env.SIGN == 'true' && secrets.APPLE_TEAM_ID || '' }}
          APPLE_APP_PASSWORD: ${{ env.SIGN == 'true' && secrets.APPLE_APP_PASSWORD || '' }}
        run: |
          python packaging/build.py
          hdiutil attach dist/*.dmg
          ditto "/Volumes/Solo Desktop/Solo Desktop.app" "/Applications/Solo Desktop.app"
          build/venv/bin/python packaging/smoke.py "/Applications/Solo Desktop.app/Contents/MacOS"

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*-setup.exe
            dist/*.dmg

  release:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that the tag is the version built
        run: test -f "solo-desktop-${GITHUB_REF_NAME#v}-windows-x64-setup.exe"
      - name: Attach the installers and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum solo-desktop* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes solo-desktop* SHA256SUMS
