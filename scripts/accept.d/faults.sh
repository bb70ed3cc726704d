# shellcheck shell=bash disable=SC2154
# No failed allocation, full disk, read-only folder or closed pipe ends in a crash or a lost file.

need libcriterion-dev gnuplot-nox util-linux mount
compile "$build_folder" tests/test_faults tests/faults/scarce_malloc.so

if ! $sample; then
    refuse_each() {
        ISLESIM_TEST_EXHAUSTIVE=$work/refused "$build_folder/tests/test_faults" --filter 'memory/*'
    }
    refuse_each >"$work/log" 2>&1 && clean=true || clean=false
    $clean || cat "$work/log"
    check "each of the library's $(awk '{ all += $1 } END { print all }' "$work/refused") allocations in $(wc -l <"$work/refused") jobs fails cleanly" "$clean"
fi

# The commands run as another user, from copies that it can read.
chmod go+rx "$scratch" "$work"
mkdir "$work/bin" "$work/in" "$work/disk"
cp "$islesim" "$build_folder/tests/faults/scarce_malloc.so" scripts/faults.sh "$work/bin"
if grep -q 'build viewer/islesim-view:' "$build_folder/build.ninja"; then
    compile "$build_folder" viewer/islesim-view
    cp "$build_folder/viewer/islesim-view" "$work/bin"
fi
cp -r tests/fixtures/format1/. "$work/in"
chmod -R go+rX "$work"

# trial NAME [WRAPPER]...: one function of scripts/faults.sh, which prints a claim and its cases.
trial() {
    local claim held=true
    claim=$(cd "$work/in" && "${@:2}" bash ../bin/faults.sh "$1" "$sample") || held=false
    check "$claim" "$held"
}

trial scarce_memory
own_mounts=(unshare --mount)
((EUID == 0)) || own_mounts+=(--map-root-user)
if "${own_mounts[@]}" mount -t tmpfs none "$work/disk" 2>/dev/null; then
    trial full_disk "${own_mounts[@]}"
    trial read_only "${own_mounts[@]}"
else
    skip "a full and a read-only disk need the right to a mount namespace"
fi
trial closed_pipe
