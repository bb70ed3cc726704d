# shellcheck shell=bash disable=SC2154
# 2,000 creatures eat and breed on São Tomé for five minutes, with no violation.

need_data
ticks=9000
if $sample; then ticks=300; fi

live() {
    "$islesim" run "$work/sao-tome/scenario.json" --set 'players=[]' --ticks "$ticks" --verify \
        --json >"$work/summary.json"
}

holds() {
    jq -c . "$work/summary.json" && jq -e "$1" "$work/summary.json"
}

quietly "$islesim" new "$work/sao-tome" --heightmap "$ISLESIM_TEST_DATA/heightmaps/N00E006.hgt" \
    --size 4096 --creatures 2000
check "no violation" live
check "creatures are alive after $ticks ticks" holds ".ticks == $ticks and (.population | add) > 0"
if $sample; then exit 0; fi
jq -c '{population, events}' "$work/summary.json"
check "they eat" holds '.events.ate > 0'
check "they breed" holds '.events.born > 0'
