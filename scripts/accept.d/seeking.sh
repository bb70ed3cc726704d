# shellcheck shell=bash disable=SC2154
# The viewer seeks anywhere in a 30-minute trace of the island in under half a second.

need "${viewer_packages[@]}"
if [[ ! -d $build_folder/viewer ]]; then
    skip "$build_folder was set up without the viewer"
    exit 0
fi
ticks=54000
if $sample; then ticks=900; fi
compile "$build_folder" tests/viewer/seek_times

# check_seeks WHAT [OPTION]...: the island has no ending here, so that it lasts.
check_seeks() {
    "$islesim" run scenarios/island.json --ticks "$ticks" --set 'end=[]' --set 'expect=[]' "${@:2}" \
        --threads 1 --trace "$work/run.jsonl.gz" >/dev/null 2>&1
    "$build_folder/tests/viewer/seek_times" "$work/run.jsonl.gz" >"$work/times.json"
    check "$1: $(jq -r '"of \(.seeks) seeks the slowest takes \(.slowest) s and the mean \(.mean) s; "
        + "a first answer to why \(.slowest_answer) s; opening \(.opening) s, and \(.kept_mb) MB"' "$work/times.json")" \
        jq -e ".simulated == $ticks and .slowest < 0.5 and .slowest_answer < 0.5" "$work/times.json"
}

check_seeks "with a hunter who cannot die" --set species.player.health=100000
check_seeks "with 200 creatures" --set species.player.health=100000 --set creatures.2.count=200
