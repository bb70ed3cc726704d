# shellcheck shell=bash disable=SC2154
# The last commit installs from a tarball and from a clone, and serves as a subproject.

if $sample || ! git rev-parse HEAD >/dev/null 2>&1; then
    skip "it builds the last commit several times, so it needs git and is no part of a sample"
    exit 0
fi
need "${viewer_packages[@]}" gnuplot-nox man-db xz-utils
repository=file://$PWD
pictures=$(realpath "$build_folder")
goldens=$(git show HEAD:tests/goldens.txt | awk '/\.json / { print $1, $2 }')
cp examples/rollback.c tests/install/caller.c "$work"

git clone -q "$repository" "$work/release"
quietly meson setup "$work/release" "$work/release/build" -Dtests=disabled -Dbench=false
quietly meson dist -C "$work/release/build" --no-tests
mv "$work"/release/build/meson-dist/*.tar.xz "$work/islesim.tar.xz"
rm -rf "$work/release"

# unpack FOLDER
unpack() {
    mkdir -p "$1" && tar -xf "$work/islesim.tar.xz" -C "$1" --strip-components=1
}

is_picture() {
    [[ $(head -c4 "$1" | tail -c3) == PNG ]] && (($(wc -c <"$1") > 50000))
}

install_and_delete() {
    meson setup "$work/source" "$work/source/build" --prefix "$1" --libdir lib -Dtests=disabled &&
        meson install -C "$work/source/build" && rm -rf "$work/source"
}

draws() {
    "${@:2}" "$1" && is_picture "$1"
}

example_runs() {
    # shellcheck disable=SC2046
    cc ../rollback.c $(pkg-config "$@" --cflags --libs islesim) -o rollback &&
        LD_LIBRARY_PATH=$(pkg-config --variable=libdir islesim) ./rollback rollback.jsonl
}

# try_out ORIGIN: installs $work/source, and uses what is left.
try_out() (
    local prefix=$work/prefix-$1 program
    check "The $1 installs" install_and_delete "$prefix"
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    mkdir "$work/user-$1" && cd "$work/user-$1" || return
    check "islesim new" islesim new isle --seed 7
    check "islesim run" islesim run isle/scenario.json --ticks 1800 --trace run.jsonl.gz
    check "islesim plot draws $pictures/$1-plot.png" \
        draws "$pictures/$1-plot.png" islesim plot run.jsonl.gz --out
    check "islesim-view draws $pictures/$1-view.png" \
        draws "$pictures/$1-view.png" islesim-view isle/scenario.json --tick 90 --screenshot
    check "A shipped scenario runs" \
        islesim run "$(pkg-config --variable=scenarios islesim)/gauntlet.json" --ticks 3000
    for program in islesim islesim-view islesim-bench; do
        check "man finds $program" test "$(env -u MANPATH man -w "$program")" -ef \
            "$prefix/share/man/man1/$program.1"
    done
    check "An example builds with pkg-config, and runs" example_runs
    rm "$prefix"/lib/libislesim.so*
    check "It also does with --static and no shared library" example_runs --static
)

unpack "$work/source"
try_out tarball
git clone -q "$repository" "$work/source"
try_out clone

# A parent that asks for all that could change a result.
parent=$work/parent
unpack "$parent/subprojects/islesim"
cat >"$parent/meson.build" <<'END'
project('game', 'c', default_options: ['c_std=c99', 'b_lto=true', 'unity=on', 'werror=true'])
add_global_arguments('-Ofast', '-march=native', '-ffp-contract=fast', '-ftree-slp-vectorize',
  language: 'c')
add_global_link_arguments('-ffast-math', language: 'c')
executable('game', 'game.c', install: true,
  dependencies: dependency('islesim', fallback: 'islesim', static: false))
END
cat >"$parent/game.c" <<'END'
#include <inttypes.h>
#include <islesim/islesim.h>
#include <stdio.h>
int main(int count, char **paths) {
    for (int i = 1; i < count; i++) {
        sim_level_def level_def;
        sim_level_def_init(&level_def, sizeof level_def);
        level_def.path = paths[i];
        sim_level *level;
        if (sim_level_create(&level_def, &level, NULL) != SIM_OK) return 1;
        sim_world_def def;
        sim_world_def_init(&def, sizeof def, level);
        def.ticks = 300;
        sim_world *world;
        if (sim_world_create(&def, &world, NULL) != SIM_OK) return 1;
        while (!sim_world_outcome(world))
            if (sim_world_step(world, NULL) != SIM_OK) return 1;
        printf("%s %016" PRIx64 "\n", paths[i], sim_world_hash(world));
        sim_world_destroy(world);
        sim_level_destroy(level);
    }
    return 0;
}
END

builds_only_the_library() {
    meson setup "$parent" "$parent/build" --force-fallback-for=islesim --prefix "$parent/prefix" &&
        meson install -C "$parent/build" &&
        ! meson introspect "$parent/build" --targets | jq -r '.[].name' |
        grep -Evx 'game|islesim|library|kernels_.*' &&
        ! find "$parent/prefix" ! -type d | grep -Ev '/(game|libislesim\.so[.0-9]*)$'
}

gives_golden_hashes() (
    cd "$parent/subprojects/islesim/scenarios" || return
    diff <(echo "$goldens") <(cut -d' ' -f1 <<<"$goldens" | xargs "$parent/build/game")
)

serves_a_plain_caller() {
    local wide=$parent/build/subprojects/islesim/libsim
    # shellcheck disable=SC2046
    cc "$work/caller.c" -o "$work/caller-of-plain" \
        $(PKG_CONFIG_PATH=$work/prefix-clone/lib/pkgconfig pkg-config --static --cflags --libs islesim) &&
        cc "$work/caller.c" -I"$work/prefix-clone/include" -L"$wide" -lislesim -o "$work/caller" &&
        "$work/caller-of-plain" >"$work/bits" && LD_LIBRARY_PATH=$wide "$work/caller" | cmp - "$work/bits"
}

check "As a subproject it builds and installs only the library" builds_only_the_library
check "Under a parent's -Ofast and -march=native it gives the golden hashes" gives_golden_hashes
check "That wide library gives a plain caller the same matrices" serves_a_plain_caller

# With no emulator in the cross file, the build can run nothing that it has made.
cross_installs() {
    unpack "$work/source" &&
        meson setup "$work/source" "$work/source/build" --cross-file "$aarch64_folder/cross.ini" \
            --prefix "$work/cross" -Dbuildtype=plain -Dtests=disabled -Dbench=false &&
        meson install -C "$work/source/build" && grep -e frame "$work/cross/share/man/man1/islesim.1" &&
        ls "$work"/cross/share/{bash-completion/completions/islesim,islesim/scenario.schema.json}
}

if [[ $(uname -m) == x86_64 ]] && grep -qsx ID=debian /etc/os-release; then
    # shellcheck source=scripts/aarch64.sh
    source scripts/aarch64.sh
    prepare_aarch64
    check "A cross build installs the man page, the completion and the schema" cross_installs
else
    skip "the aarch64 cross build needs Debian on x86-64"
fi
