# shellcheck shell=bash disable=SC2154
# The viewer draws 200 creatures at 15 frames a second in software, and the project does without it.

# measure WHERE [OPTION]...
measure() {
    local figures=$work/measured.json
    LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=2 "$build_folder/viewer/islesim-view" scenarios/island.json \
        --set creatures.2.count=198 "${@:2}" --measure "$frames" --json >"$figures"
    jq -r --arg where "$1" '"200 creatures \($where): \(.fps) frames a second, "
        + "\(.cpu_ms_per_frame) ms of processor time each, at most \(.most_triangles) triangles"' "$figures"
    check "Software rendering gets low quality" jq -e '.quality == "low"' "$figures"
    check "No frame has over 120,000 triangles" jq -e '.most_triangles <= 120000' "$figures"
    check "It draws 15 frames a second at 1280x720, $1" jq -e '.fps >= 15' "$figures"
}

need "${viewer_packages[@]}"
if [[ -d $build_folder/viewer ]]; then
    compile "$build_folder" viewer/islesim-view
    frames=300
    if $sample; then frames=15; fi
    measure "spread over the island"
    measure "all in front of her" --set 'creatures.2.area=[50,250,90,290]' --set species.player.health=100000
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
