# shellcheck shell=bash disable=SC2154
# Sight is 2 times as fast as Embree, the broad phase, paths and crowds 4 times their peers, a rollback under 5 ticks.

if $sample; then
    skip "timings are never part of a sample"
    exit 0
fi

need "${peer_packages[@]}"
configure build-peers -Dtests=disabled -Dpeers=enabled
compile build-peers bench/islesim-bench
build-peers/bench/islesim-bench sight broadphase paths crowd snapshot --json >"$work/bench.json"

# check_lead WORKLOAD SIZE PEER_PATTERN BAR: against the fastest row that the pattern matches.
check_lead() {
    local lead
    lead=$(jq -e --arg workload "$1" --argjson size "$2" --arg peer "$3" '
        def fastest($impl): map(select(.impl | test($impl)) | .ns_per_op) | min
            // error("no \($workload) row matches \($impl)");
        .results | map(select(.workload == $workload and .size == $size and .threads == 1))
        | fastest($peer) / fastest("^islesim$") * 100 | floor / 100' "$work/bench.json")
    check "$1 at $2 is $lead times as fast as its best peer; the bar is $4" jq -en "$lead >= $4"
}

check_lead sight 1000000 '^embree' 2
check_lead broadphase 10000 '^(ode|bullet)' 4
check_lead crowd 10000 '^detour' 4
check_lead paths 2000 '^detour' 4
check "our paths are no longer on average than Detour's" jq -e '.results | map(select(.workload == "paths"))
    | (.[] | select(.impl == "islesim").mean_length) <= (.[] | select(.impl == "detour").mean_length)' \
    "$work/bench.json"

ticks=$(jq -e '.results | map(select(.workload == "snapshot") | {(.impl): .ns_per_op}) | add
               | .islesim / .tick * 100 | ceil / 100' "$work/bench.json")
check "saving and restoring costs $ticks ticks; the bar is 5" jq -en "$ticks < 5"
