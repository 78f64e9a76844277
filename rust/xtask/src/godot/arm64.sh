# Unpacks Debian testing's arm64 release template, with the libraries that it needs, into the folder $1.

prefix=$1
if [[ ! -e $prefix/complete ]]; then
    arm64=(-o APT::Architecture=arm64 -o APT::Architectures=arm64)
    use_sources "$prefix/apt" "deb forky"
    apt_in "$prefix/apt" "${arm64[@]}" update
    apt_in "$prefix/apt" "${arm64[@]}" install --download-only --no-install-recommends -y godot-template-release
    for deb in "$prefix"/apt/archives/*.deb; do dpkg-deb -x "$deb" "$prefix"; done
    ln -sfn usr/lib "$prefix/lib"
    rm -rf "$prefix/apt"
    touch "$prefix/complete"
fi
