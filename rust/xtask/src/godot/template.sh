# Builds a small export template from Debian testing's source, in the folder $1. The other arguments are
# for SCons, which must be installed, as must the platform's compiler.
shopt -s extglob

folder=$1
shift
third=$folder/thirdparty

unpack() {
    apt_in "$folder/apt" source --tar-only "$1"
    mkdir -p "$2"
    tar xf "${1%/*}"_*.orig.tar.@(gz|xz|bz2) -C "$2" --strip-components=1
}

if [[ ! -e $folder/complete ]]; then
    rm -rf "$folder/apt"
    use_sources "$folder/apt" "deb-src forky" "deb-src bookworm"
    cd "$folder/apt"
    unpack godot "$folder"
    # Debian takes these libraries out of the engine's source.
    unpack zlib "$third/zlib"
    unpack libpng1.6/bookworm "$third/libpng"
    for name in mbedtls brotli freetype libwebp pcre2 libzstd; do unpack "$name" "$third/$name"; done
    cp -r "$third"/brotli/c/* "$third/brotli"
    cp -rT "$third/libzstd/lib" "$third/zstd"
    cp "$third"/libpng/{scripts/pnglibconf.h.prebuilt,pnglibconf.h}
    cp "$third"/pcre2/src/{config.h.generic,config.h}
    cp "$third"/pcre2/src/{pcre2.h.generic,pcre2.h}
    cp "$third"/pcre2/src/{pcre2_chartables.c.dist,pcre2_chartables.c}
    mkdir -p "$third/certs"
    : >"$third/certs/ca-bundle.crt"
    printf '#include "%s.c"\n' platform_util platform >"$third/mbedtls/library/godot_core_mbedtls_platform.c"
    printf '#define MBEDTLS_%s\n' CIPHER_MODE_{CBC,CFB,CTR} {AES,BASE64,CTR_DRBG,ENTROPY,MD,MD5,PLATFORM,SHA1,SHA256}_C \
        NO_PLATFORM_ENTROPY >"$third/mbedtls/include/godot_core_mbedtls_config.h"
    rm -rf "$folder/apt"
    touch "$folder/complete"
fi

cd "$folder"
modules=(gdscript godot_physics_{2d,3d} text_server_fb freetype svg webp regex multiplayer navigation_2d gridmap)
scons target=template_release optimize=none lto=none scu_build=yes builtin_certs=no builtin_pcre2_with_jit=no \
    modules_enabled_by_default=no $(printf 'module_%s_enabled=yes ' "${modules[@]}") -j "$(nproc)" "$@" >&2
