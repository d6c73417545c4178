# A tag such as v0.1.0 builds and self-tests the three downloads, and drafts a release with them.
# docs/developers/building.md lists the secrets. Without them, the downloads are unsigned.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # In the oldest Ubuntu that we name, since the program runs on nothing older.
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: windows-2025, container: "" }
          - { os: macos-15, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      SIGN_WINDOWS: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
      SIGN_MACOS: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - name: Prepare the container
        if: matrix.container != ''
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates libexpat1 libsqlite3-0 lsb-release
          # The runner's own Pythons need its newer system, so one is fetched for this system.
          echo "AGENT_TOOLSDIRECTORY=/opt/tools" >> "$GITHUB_ENV"

      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import desk; print(desk.__version__)')"

      - name: Install system packages
        if: runner.os == 'Linux'
        run: bash build/linux/packages.sh

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress -y
          printf '%s\n' 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"

      # Before any certificate is on the machine.
      - name: Install libraries
        run: python build/run.py setup

      - name: Load the Windows certificate
        if: runner.os == 'Windows' && env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $file = "$env:RUNNER_TEMP\certificate.pfx"
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $loaded = Import-PfxCertificate $file -CertStoreLocation Cert:\CurrentUser\My -Password $password
          Remove-Item $file
          "WINDOWS_SIGNING_THUMBPRINT=$(($loaded | Where-Object HasPrivateKey).Thumbprint)" >> $env:GITHUB_ENV
          $signtool = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\signtool.exe"
          $signtool[-1].DirectoryName >> $env:GITHUB_PATH

      - name: Load the Apple certificate
        if: runner.os == 'macOS' && env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          key=$(uuidgen)
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -P "$PASSWORD" -k "$keychain" -T /usr/bin/codesign
          rm "$RUNNER_TEMP/certificate.p12"
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain" > /dev/null
          security list-keychains -d user -s "$keychain"
          identity=$(security find-identity -v -p codesigning "$keychain" | awk 'NR == 1 { print $2 }')
          echo "MACOS_SIGNING_IDENTITY=$identity" >> "$GITHUB_ENV"
          if [ -n "$APPLE_ID" ]; then
            xcrun notarytool store-credentials lede-desk --keychain "$keychain" \
              --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
            echo "MACOS_NOTARY_KEYCHAIN=$keychain" >> "$GITHUB_ENV"
          fi

      - name: Build, sign and self-test
        run: python build/run.py package

      - name: Install, and self-test what was installed
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist\*-setup.exe).FullName -ArgumentList /S -Wait
          & "$env:LOCALAPPDATA\Programs\Lede Desk\desk.exe" selftest --on-screen

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.dmg
            dist/*.exe
            dist/*.tar.gz
            dist/*.zip

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum lede-desk-* > SHA256SUMS.txt
          gh release create "$GITHUB_REF_NAME" --draft --title "Lede Desk ${GITHUB_REF_NAME#v}" \
            --notes "To install: https://github.com/$GH_REPO/blob/$GITHUB_REF_NAME/docs/install.md" \
            lede-desk-* SHA256SUMS.txt
