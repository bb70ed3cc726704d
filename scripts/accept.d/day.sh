# shellcheck shell=bash disable=SC2154
# Over a simulated day of a living colony, memory stays flat, with and without a trace.

hours=24 warm_up=3
if $sample; then hours=3 warm_up=2; fi
ticks_an_hour=108000
allowed_kb=256

[[ -r /proc/self/status ]] || {
    skip "there is no /proc to read memory from"
    exit 0
}

# The founders never starve, so they breed all day, and the fruit limits the rest.
colony=(scenarios/island.json --ticks $((hours * ticks_an_hour)) --threads 1 --json
    --set 'players=[]' --set 'end=[]' --set 'expect=[]'
    --set species.alpha_female.starves_after=0 --set species.alpha_male.starves_after=0)

# live NAME [OPTION]...: notes the run's processor time, and its resident and its mapped memory in
# kB, once a second. The last note is dropped, as it may show the program ending.
live() {
    local name=$1 run
    "$islesim" run "${colony[@]}" "${@:2}" >"$work/$name.json" 2>"$work/$name.log" &
    run=$!
    while sleep 1 && awk 'FILENAME ~ /stat$/ { used = $14 + $15 } /^VmSize/ { mapped = $2 }
        /^VmRSS/ { print used, $2, mapped; found = 1 } END { exit !found }' \
        "/proc/$run/stat" "/proc/$run/status" 2>/dev/null; do :; done | sed '$d' >"$work/$name.memory"
    wait "$run" || { cat "$work/$name.log" && return 1; }
}

# judge NAME WORDS: the colony reaches its peak in the warm-up, which goes by processor time.
judge() {
    local early most mapped_early mapped_most notes
    read -r early most mapped_early mapped_most notes < <(
        awk -v all="$(tail -n 1 "$work/$1.memory" | cut -d ' ' -f 1)" \
            -v warm_up="$warm_up" -v hours="$hours" '$1 >= all * warm_up / hours {
            if (!notes++) { early = $2; mapped_early = $3 }
            if ($2 > most) most = $2
            if ($3 > mapped_most) mapped_most = $3
        } END { print early, most, mapped_early, mapped_most, notes }' "$work/$1.memory"
    )
    check "$2: $early kB resident after the warm-up and at most $most later; $mapped_early and $mapped_most kB mapped" \
        test $((notes >= 2 && most - early <= allowed_kb && mapped_most - mapped_early <= allowed_kb)) = 1
}

live bare
judge bare "$hours hours without a trace"
live traced --trace "$work/day.jsonl.gz" --frame-every 300
judge traced "with a trace of $(du -m "$work/day.jsonl.gz" | cut -f 1) MB"
check "both runs end alike" cmp "$work/bare.json" "$work/traced.json"

read -r fertile_hours fewest < <(
    gzip -dc "$work/day.jsonl.gz" | grep -F '"event":"born"' |
        jq -rs --argjson hour "$ticks_an_hour" 'map(select(.type == "event"))
            | group_by(.tick / $hour | floor) | "\(length) \(map(length) | min)"'
)
check "$(jq -r '"\(.events.born) are born, \(.events.died) die and \(.population | add) are left"' "$work/bare.json"); every hour has $fewest births or more" \
    test "$fertile_hours" = "$hours"
