# shellcheck shell=bash disable=SC2154
# The viewer draws 200 creatures at 15 frames a second in software, and the project does without it.

need "${viewer_packages[@]}"
if [[ -d $build_folder/viewer ]]; then
    compile "$build_folder" viewer/islesim-view
    frames=300
    if $sample; then frames=15; fi
    LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=2 "$build_folder/viewer/islesim-view" scenarios/island.json \
        --set creatures.2.count=198 --measure "$frames" --json >"$work/measured.json"
    jq -r '"\(.fps) frames a second, \(.cpu_ms_per_frame) ms of processor time each, "
        + "at most \(.most_triangles) triangles"' "$work/measured.json"
    check "Software rendering gets low quality" jq -e '.quality == "low"' "$work/measured.json"
    check "No frame has over 120,000 triangles" jq -e '.most_triangles <= 120000' "$work/measured.json"
    check "It draws 15 frames a second at 1280x720" jq -e '.fps >= 15' "$work/measured.json"
else
    skip "$build_folder was set up without the viewer"
fi

without_viewer() {
    configure build-headless -Dviewer=disabled -Dwerror=true && run_tests build-headless &&
        [[ ! -e build-headless/viewer ]]
}

if ! $sample; then
    need "${test_packages[@]}"
    check "With -Dviewer=disabled it builds and passes its tests" without_viewer
fi
