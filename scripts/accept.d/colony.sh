# shellcheck shell=bash disable=SC2154
# Left alone, the colony grows and overruns the island in 15 to 60 minutes, on 8 of 10 seeds.

seeds=10 enough=8 minutes=60
if $sample; then seeds=1 minutes=5; fi

ticks_a_minute=$("$islesim" check scenarios/island.json --resolved | jq -e '.tick_rate * 60')

# run_alone SEED TICKS
run_alone() {
    "$islesim" run scenarios/island.json --set 'players=[]' --seed "$1" --ticks "$2" --json
}

for ((seed = 1; seed <= seeds; seed++)); do
    founders=$(run_alone "$seed" 1 | jq -e '.population | add')
    run_alone "$seed" $((minutes * ticks_a_minute)) |
        jq -c --argjson seed "$seed" --argjson founders "$founders" --argjson rate "$ticks_a_minute" \
            '{$seed, outcome, minutes: (.ticks / $rate * 10 | floor / 10), $founders,
              alive: (.population | add)}' | tee -a "$work/runs.jsonl"
done

if $sample; then
    check "the colony grows in its first $minutes minutes" \
        jq -es 'length > 0 and all(.alive > .founders)' "$work/runs.jsonl"
else
    overrun=$(jq -s 'map(select(.outcome == "overrun" and .minutes >= 15 and .alive > .founders))
                     | length' "$work/runs.jsonl")
    check "it grows and overruns the island in 15 to 60 minutes on $overrun of $seeds seeds" \
        test "$overrun" -ge "$enough"
fi
