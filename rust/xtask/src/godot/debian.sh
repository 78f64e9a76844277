#!/usr/bin/env bash
# Unpacks Debian testing's Godot 4 (editor and Linux export templates) into the folder $1 and
# prints the editor's path. It needs no root and installs nothing system-wide; a second call
# only prints the path.
set -euo pipefail

prefix=$1
suite=forky
root=$prefix/root
libs=$root/usr/lib/x86_64-linux-gnu
editor=$root/usr/bin/godot

if [[ ! -e $prefix/complete ]]; then
    echo "Fetching Godot from Debian testing into $prefix" >&2
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | sed -n '\#/debian/$#p' | sed -n 1p)
    [[ $mirror ]] || { echo "apt lists no Debian mirror" >&2; exit 1; }
    rm -rf "$root"
    mkdir -p "$prefix"/apt/{lists/partial,archives/partial} "$root"
    : >"$prefix/apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
        >"$prefix/apt/sources.list"
    apt=(apt-get -q
        -o "Dir::Etc::SourceList=$prefix/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$prefix/apt/lists" -o "Dir::State::Status=$prefix/apt/status"
        -o "Dir::Cache=$prefix/apt" -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2
    "${apt[@]}" install --download-only --no-install-recommends -y \
        godot godot-template-debug godot-template-release patchelf >&2
    for deb in "$prefix"/apt/archives/*.deb; do dpkg-deb -x "$deb" "$root"; done

    # These binaries need a newer glibc than the host's, so point them at the unpacked one.
    loader=$libs/ld-linux-x86-64.so.2
    patchelf=("$loader" --library-path "$libs" "$root/usr/bin/patchelf" --force-rpath)
    for binary in "$editor" "$editor"-template-{debug,release}; do
        "${patchelf[@]}" --set-interpreter "$loader" --set-rpath "$libs" "$binary"
    done
    "${patchelf[@]}" --set-rpath "$libs:$libs/pulseaudio" "$(realpath "$libs/libpulse.so.0")"
    "$editor" --version >&2
    rm -rf "$prefix/apt"
    touch "$prefix/complete"
fi
echo "$editor"
