name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  build:
    strategy:
      matrix:
        include:
          # Linking against an old glibc lets the libraries load on old distributions.
          - name: linux
            runner: ubuntu-24.04
            rust-targets: x86_64-unknown-linux-gnu,aarch64-unknown-linux-gnu
            package: --zig --target x86_64-unknown-linux-gnu.2.28 --target aarch64-unknown-linux-gnu.2.28
          - name: windows
            runner: windows-2025
            rust-targets: x86_64-pc-windows-msvc
            package: --target x86_64-pc-windows-msvc
            test: true
          - name: macos
            runner: macos-15
            rust-targets: x86_64-apple-darwin,aarch64-apple-darwin
            package: --zig --target universal2-apple-darwin
            test: true
          - name: ios
            runner: macos-15
            rust-targets: aarch64-apple-ios
            package: --target aarch64-apple-ios
          - name: android
            runner: ubuntu-24.04
            rust-targets: aarch64-linux-android,x86_64-linux-android
            package: --target aarch64-linux-android --target x86_64-linux-android
          - name: web
            runner: ubuntu-24.04
            rust-targets: wasm32-unknown-emscripten
            package: --target wasm32-unknown-emscripten
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --component rust-src --target ${{ matrix.rust-targets }}
      - if: contains(matrix.package, '--zig')
        uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: contains(matrix.package, '--zig')
        run: pip install ziglang==0.14.1 cargo-zigbuild==0.20.1
      # The version of Godot 4.6's own templates.
      - if: matrix.name == 'web'
        uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.20
      - if: matrix.test
        run: cargo xtask test
      - run: cargo xtask package ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.name }}
          path: target/dist/coyote-[0-9]*.zip
          if-no-files-found: error

  join:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: target/parts
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN"
      - run: cargo xtask package --join target/parts/*/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: coyote
          path: target/dist/*.zip
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" target/dist/*.zip --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
