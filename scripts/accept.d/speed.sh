# shellcheck shell=bash disable=SC2154
# Every bar of docs/performance.md holds in one run of the benchmark, or in the saved run that ISLESIM_BENCH_JSON names.

results=${ISLESIM_BENCH_JSON:-}
if [[ -z $results ]]; then
    if $sample; then
        skip "timings are never part of a sample"
        exit 0
    fi
    need "${peer_packages[@]}"
    configure build-peers -Dtests=disabled -Dpeers=enabled
    compile build-peers bench/islesim-bench
    results=build-peers/bench.json
    build-peers/bench/islesim-bench --json >"$results"
    echo "The figures are in $results"
fi
jq -e '.results | arrays' "$results" >/dev/null || refuse "$results is not the output of islesim-bench --json"

# What a figure may use. A row or a key that is missing is an error, and never a pass.
# shellcheck disable=SC2016
terms='
def row($workload; $size; $impl; $threads):
    .results | map(select(.workload == $workload and .size == $size and .threads == $threads
                          and (.impl | test("^(\($impl))"))))
    | min_by(.ns_per_op) // error("no row of \($workload) at \($size) for \($impl | rtrimstr("$")), threads \($threads)");
def ours($workload; $size): row($workload; $size; "islesim$"; 1);
def cost($workload; $size): ours($workload; $size).ns_per_op;
def lead($workload; $size; $peers): row($workload; $size; $peers; 1).ns_per_op / cost($workload; $size);
def key($name): .[$name] // error("the row has no \($name)");
'

# bar CLAIM FIGURE RELATION LIMIT: the claim has a %s for the figure, which is shown rounded against us.
bar() {
    local figure shown round=ceil
    [[ $3 == '>=' ]] && round=floor
    if figure=$(jq "$terms $2" "$results" 2>&1); then
        shown=$(jq -n "$figure * 100 | $round / 100")
        check "${1/\%s/$shown}; the bar is $3 $4" jq -en "$figure $3 $4"
    else
        check "${1/\%s/?}: ${figure#*): }" false
    fi
}

bar "sight is %s times as fast as Embree" 'lead("sight"; 1000000; "embree")' '>=' 4
bar "broadphase at 10,000 is %s times as fast as its best peer" 'lead("broadphase"; 10000; "ode|bullet")' '>=' 6
bar "broadphase at 100,000 is %s times as fast as its best peer" 'lead("broadphase"; 100000; "ode|bullet")' '>=' 15
bar "boxbox is %s times as fast as its best peer" 'lead("boxbox"; 1000000; "ode|bullet")' '>=' 2
bar "boxbox-overlap is %s times as fast as one pair at a time" 'lead("boxbox-overlap"; 1000000; "scalar")' '>=' 4
bar "mover is %s times as fast as Bullet" 'lead("mover"; 1000; "bullet")' '>=' 50
# The benchmark gives no row for paths unless all of ours are complete.
bar "paths, all complete, is %s times as fast as Detour" 'lead("paths"; 2000; "detour")' '>=' 10
bar "our paths are %s times as long as Detour's" \
    '(ours("paths"; 2000) | key("mean_length")) / (row("paths"; 2000; "detour"; 1) | key("mean_length"))' '<=' 1
bar "nexthop is %s times as fast as a search by Detour" \
    'row("paths"; 2000; "detour"; 1).ns_per_op / cost("nexthop"; 1000000)' '>=' 1000
bar "bake is %s times as fast as Recast" 'lead("bake"; 1; "recast")' '>=' 1
bar "crowd at 10,000 is %s times as fast as DetourCrowd" 'lead("crowd"; 10000; "detour")' '>=' 8
bar "world at 10,000 is %s times as fast as the assembled peers" 'lead("world"; 10000; "stack")' '>=' 5
bar "world at 10,000 is %s times as fast on 2 threads" \
    'cost("world"; 10000) / row("world"; 10000; "islesim$"; 2).ns_per_op' '>=' 1.7
for size in 10000 100000; do
    bar "world at ${size%000},000 takes %s times as long as with a tenth of the creatures" \
        "10 * cost(\"world\"; $size) / cost(\"world\"; $((size / 10)))" '<=' 13
done
bar "a creature has %s bytes of state" 'ours("world"; 10000) | key("state_bytes")' '<=' 2048
for size in 1000 10000 100000; do
    bar "world at ${size%000},000 has a 99th-percentile tick of %s medians" \
        "ours(\"world\"; $size) | key(\"p99_over_median\")" '<' 2
done
bar "detail at 100,000 is %s times as fast as world" 'cost("world"; 100000) / cost("detail"; 100000)' '>=' 10
bar "1,000,000 creatures run in %s GB" 'ours("detail"; 1000000) | key("peak_bytes") / 1e9' '<' 4
bar "a tick with a frame written takes %s plain ticks" '1 / lead("trace"; 1000; "tick")' '<=' 2
bar "saving and restoring takes %s ticks" '1 / lead("snapshot"; 1000; "tick")' '<' 5
