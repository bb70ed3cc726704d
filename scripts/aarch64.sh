# shellcheck shell=bash
# A cross build for aarch64 that runs under qemu-user. The libraries are unpacked into a sysroot,
# because installing them for a second architecture would upgrade or remove the host's own.

aarch64_folder=$PWD/build-aarch64
sysroot=$aarch64_folder/sysroot

unpack_sysroot() {
    local apt=$aarch64_folder/apt package
    local packages=(libcglm-dev libcglm0 libcjson-dev libcjson1 libpng-dev libpng16-16 zlib1g-dev
        zlib1g libxxhash-dev libxxhash0)
    local options=(-qq -o APT::Architectures::=amd64 -o APT::Architectures::=arm64
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache")
    echo "Unpacking the arm64 builds of ${packages[*]} into $sysroot"
    rm -rf "$apt" "$sysroot"
    mkdir -p "$apt/lists/partial" "$apt/cache/archives/partial" "$sysroot"
    quietly apt-get "${options[@]}" update
    (cd "$apt" && quietly apt-get "${options[@]}" download "${packages[@]/%/:arm64}")
    for package in "$apt"/*.deb; do dpkg-deb -x "$package" "$sysroot"; done
    rm -rf "$apt"

    # An absolute link, such as libz.so, would lead out of the sysroot.
    local link
    while read -r link; do
        ln -sf "$sysroot$(readlink "$link")" "$link"
    done < <(find "$sysroot" -lname '/*')
}

write_cross_file() {
    cat >"$aarch64_folder/cross.ini" <<END
[binaries]
c = 'aarch64-linux-gnu-gcc'
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'

[properties]
sys_root = '$sysroot'
pkg_config_libdir = '$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig'
needs_exe_wrapper = true

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
}

prepare_aarch64() {
    # shellcheck disable=SC2154
    need "${cross_packages[@]}"
    if [[ ! -f $aarch64_folder/cross.ini ]]; then
        unpack_sysroot
        write_cross_file
    fi
}

build_aarch64() {
    prepare_aarch64
    configure "$aarch64_folder/build" --cross-file "$aarch64_folder/cross.ini" \
        -Dtests=disabled -Dbench=false
    compile "$aarch64_folder/build" cli/islesim
}

islesim_aarch64() {
    qemu-aarch64 -L /usr/aarch64-linux-gnu \
        -E "LD_LIBRARY_PATH=$sysroot/usr/lib/aarch64-linux-gnu:$sysroot/lib/aarch64-linux-gnu" \
        "$aarch64_folder/build/cli/islesim" "$@"
}
