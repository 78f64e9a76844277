name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      matrix:
        include:
          # Linking against an old glibc lets the libraries load on old distributions.
          - name: linux
            runner: ubuntu-latest
            rust-targets: x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu
            package: --zig --target x86_64-unknown-linux-gnu.2.28 --target aarch64-unknown-linux-gnu.2.28
          - name: windows
            runner: windows-latest
            rust-targets: x86_64-pc-windows-msvc
            package: --target x86_64-pc-windows-msvc
          - name: macos
            runner: macos-latest
            rust-targets: x86_64-apple-darwin aarch64-apple-darwin
            package: --zig --target universal2-apple-darwin
    runs-on: ${{ matrix.runner }}
    env:
      # Players then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: contains(matrix.package, '--zig')
        run: pip install ziglang cargo-zigbuild
      - run: rustup update stable
      - run: rustup target add ${{ matrix.rust-targets }}
      - run: cargo xtask package ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.name }}
          path: target/dist/*.zip

  android:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: rustup target add aarch64-linux-android x86_64-linux-android
      - run: |
          tools="$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin"
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER="$tools/aarch64-linux-android24-clang"
          export CARGO_TARGET_X86_64_LINUX_ANDROID_LINKER="$tools/x86_64-linux-android24-clang"
          cargo xtask package --target aarch64-linux-android --target x86_64-linux-android
      - uses: actions/upload-artifact@v4
        with:
          name: part-android
          path: target/dist/*.zip

  web:
    runs-on: ubuntu-latest
    # The bindings call their web support experimental. The zip then lists no web library.
    continue-on-error: true
    steps:
      - uses: actions/checkout@v4
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: rustup toolchain install nightly --component rust-src --target wasm32-unknown-emscripten
      # The xtask is built first, because the settings below are for the library alone.
      - run: cargo +nightly build --package xtask
      - run: rustup run nightly target/debug/xtask package --target wasm32-unknown-emscripten
        env:
          CARGO_UNSTABLE_BUILD_STD: std,panic_unwind
          CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS: >-
            -C link-args=-sSIDE_MODULE=2 -Z link-native-libraries=no
            -Z default-visibility=hidden -Z emscripten-wasm-eh=false
            -C llvm-args=-enable-emscripten-cxx-exceptions=0
      - uses: actions/upload-artifact@v4
        with:
          name: part-web
          path: target/dist/*.zip

  join:
    needs: [desktop, android, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: target/parts
      - run: rustup update stable
      - run: cargo xtask package --join target/parts/*/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: coyote
          path: target/dist/*.zip
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" target/dist/*.zip --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
