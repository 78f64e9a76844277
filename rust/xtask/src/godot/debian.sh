# Unpacks Debian testing's Godot 4 (editor and Linux export templates) into the folder $1 and
# prints the editor's path. It needs no root and installs nothing system-wide; a second call
# only prints the path.

prefix=$1
root=$prefix/root
libs=$root/usr/lib/x86_64-linux-gnu
editor=$root/usr/bin/godot

if [[ ! -e $prefix/complete ]]; then
    echo "Fetching Godot from Debian testing into $prefix" >&2
    rm -rf "$root"
    mkdir -p "$root"
    use_sources "$prefix/apt" "deb forky"
    apt_in "$prefix/apt" install --download-only --no-install-recommends -y \
        godot godot-template-debug godot-template-release patchelf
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
