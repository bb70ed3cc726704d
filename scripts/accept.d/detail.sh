# shellcheck shell=bash disable=SC2154
# With levels of detail, the island's population and food eaten stay within 10% of full detail.

seeds=30 minutes=15
if $sample; then seeds=4 minutes=10; fi

ticks=$("$islesim" check scenarios/island.json --resolved | jq -e ".tick_rate * 60 * $minutes")

# compare NAME LABEL [OPTION]...
compare() {
    local name=$1 label=$2 metric figures
    shift 2
    # With no ending, so that every run is as long.
    "$islesim" batch scenarios/island.json --seeds "1..$seeds" --ticks "$ticks" --set 'end=[]' "$@" \
        --sweep detail=full,auto --out "$work/$name" --json >"$work/$name.json"
    for metric in population events.ate; do
        figures=$(jq -ec --arg metric "$metric" '[.variants[].means[$metric].value]' "$work/$name.json")
        check "$label, mean $metric at full detail and with levels: $figures" \
            jq -en "$figures | .[0] > 0 and (.[1] / .[0] - 1 | fabs) <= 0.1"
    done
}

compare far "everyone far" --set 'players=[]'
if ! $sample; then compare played "with the player" --set players.0.bot=null; fi
