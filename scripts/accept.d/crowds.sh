# shellcheck shell=bash disable=SC2154
# Crowds cross a bridge, swap across a circle and leave by a door in time, never 5 cm in each other.

seeds=20
if $sample; then seeds=1; fi

# check_crowd NAME WALKERS SECONDS
check_crowd() {
    local name=$1 walkers=$2 seconds=$3 status=0
    "$islesim" batch "scenarios/crowds/$name.json" --seeds "1..$seeds" --out "$work/$name" --json \
        --expect "min(events.arrived)=$walkers..$walkers" --expect "max(arrival.last)=0..$seconds" \
        --expect 'max(worst_overlap)=0..0.05' >"$work/$name.json" || status=$?
    ((status <= 1)) || return "$status"
    local worst
    worst=$(jq -er --arg walkers "$walkers" '.variants[0].means
        | "at least \(.["events.arrived"].min) of \($walkers) arrive, the last at "
          + "\((.["arrival.last"].max // 0) * 10 | ceil / 10) s, with "
          + "\(.worst_overlap.max * 1000 | ceil) mm of overlap and \(.stuck_creatures.max) stuck"' \
        "$work/$name.json")
    check "$name, worst of seeds 1 to $seeds: $worst; the bars are $seconds s and 50 mm" \
        jq -e '(.expectations[] | select(.passed | not)), .broken_runs[], .passed' "$work/$name.json"
}

check_crowd bridge 200 150
check_crowd circle 250 100
check_crowd door 500 300
