# shellcheck shell=bash disable=SC2034
# The set-up that the scripts share. Sourcing it moves to the project's root.

set -euo pipefail
if [[ -d ${ISLESIM_TEST_DATA:-} ]]; then
    ISLESIM_TEST_DATA=$(cd "$ISLESIM_TEST_DATA" && pwd)
fi
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_folder=${ISLESIM_BUILD:-build}
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

build_packages=(gcc libc6-dev meson ninja-build pkg-config libcglm-dev libcjson-dev libpng-dev
    zlib1g-dev libxxhash-dev)
test_packages=(libcriterion-dev binutils jq locales python3 gnuplot-nox g++ python3-jsonschema
    groff-base)
viewer_packages=(libsdl2-dev libsdl2-ttf-dev libepoxy-dev libgl1 libegl1 libgl1-mesa-dri
    fonts-dejavu-core)
display_packages=(xvfb xdotool) # to test the viewer
clang_packages=(clang libomp-dev)
mpi_packages=(libopenmpi-dev openmpi-bin iproute2)
lint_packages=(clang-format clang-tidy shellcheck pyflakes3 mypy)
cross_packages=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
peer_packages=(g++ libembree-dev libbullet-dev libode-dev librecast-dev)

say() {
    printf '\n== %s\n' "$*"
}

# Exits with 2, as the programs do for bad usage.
refuse() {
    printf '%s\n' "$*" >&2
    exit 2
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        refuse "There is no sudo here. Run this as root, then try again: $*"
    fi
}

# need PACKAGE...: installs those that are missing.
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. If a step fails, install your system's equivalents of: $*"
        return
    fi
    local package missing=()
    for package; do
        if [[ $(dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null) != *"ok installed"* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    say "Installing ${missing[*]}"
    # One unreachable source fails the update, yet the others may well have the packages.
    as_root apt-get update -qq || echo "Going on with the package lists at hand." >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n' "$output" >&2
    return 1
}

# configure FOLDER [MESON_OPTION]...: leaves a folder that is already set up as it is.
configure() {
    [[ -f $1/build.ninja ]] || quietly meson setup "$@"
}

# configure_strict gcc|clang: a build in build-gcc or build-clang, where warnings are errors. clang's
# is not optimised, which is quick, and as far from gcc's release build as a build can be.
configure_strict() {
    local linker=g++ type=release # the benchmark's C++ peer must bring the same OpenMP library
    [[ $1 == gcc ]] || linker=clang++ type=plain
    CC=$1 CXX=$linker configure "build-$1" -Dwerror=true -Dbuildtype=$type
}

# compile FOLDER [TARGET]...: shows progress on a terminal, and elsewhere only what goes wrong.
compile() {
    if [[ -t 1 ]]; then
        ninja -j "$cores" -C "$@"
    else
        ninja -j "$cores" -k 20 -C "$@" | sed -E '/^(\[[0-9]+\/[0-9]+\] |ninja: (Entering|no work))/d'
    fi
}

# run_tests FOLDER [SUITE]...
run_tests() {
    local log=$1/meson-logs/testlog.json
    rm -f "$log"
    compile "$1" all meson-test-prereq || return
    meson test --no-rebuild --print-errorlogs --num-processes "$cores" -C "$@" && return
    # Meson names a failed test, but leaves out its assertions.
    [[ ! -f $log ]] || jq -r '.stdout // ""' "$log" | awk '/^[^ ]/ { failed = /^not ok/ } failed'
    return 1
}

# count_tests FOLDER: prints the single tests that passed, failed and were skipped in its last run.
# A suite that fails with no failing test, as after a leak or a timeout, counts as one failure.
count_tests() {
    local log=$1/meson-logs/testlog.json
    [[ -f $log ]] || log=/dev/null
    jq -rs '
        map((.stdout // "" | split("\n")) as $lines
            | ($lines | map(select(test("^ok\\b")))) as $ok
            | ($ok | map(select(test("# *skip"; "i"))) | length) as $skipped
            | ($lines | map(select(test("^not ok\\b"))) | length) as $failed
            | (if .result == "OK" or .result == "SKIP" then 0 else 1 end) as $broken
            | [($ok | length) - $skipped, ([$failed, $broken] | max), $skipped])
        | reduce .[] as $suite ([0, 0, 0]; [., $suite] | transpose | map(add))
        | map(tostring) | join(" ")' "$log"
}

# Lists the scenarios that have golden hashes, by their paths within scenarios/.
shipped_scenarios() {
    find scenarios -name '*.json' ! -path 'scenarios/library/*' ! -name '*-control.json' |
        sed 's|^scenarios/||' | LC_ALL=C sort
}
