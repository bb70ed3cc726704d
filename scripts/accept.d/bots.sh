# shellcheck shell=bash disable=SC2154
# The default bot wins the island on 30 to 70% of seeds, a better one on more, and none is stuck.

seeds=100 arenas=20
if $sample; then seeds=4 arenas=2; fi

# play NAME SCENARIO SEEDS [OPTION]...: an unmet expectation is left for the checks to report.
play() {
    "$islesim" batch "scenarios/$2.json" --seeds "1..$3" --out "$work/$1" "${@:4}" >/dev/null ||
        (($? == 1))
}

# rows NAME COLUMN VALUE: how many runs have that value.
rows() {
    awk -F, -v name="$2" -v value="$3" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i; if (!column) exit 1 }
        NR > 1 && $column == value { count++ }
        END { print count + 0 }' "$work/$1/runs.csv"
}

# still_plays SEED [OPTION]...: by the trace, and not by the bot's own account, she has gone 40 m or
# attacked in the last two minutes of the run. Pacing to and fro does not count.
still_plays() {
    "$islesim" run scenarios/island.json --seed "$1" "${@:2}" --trace "$work/run.jsonl" \
        --frame-every 300 || (($? == 1)) || return
    jq -en 'reduce inputs as $line ({at: [-1e9, 0, 0]};
              if $line.type == "frame" then
                  ($line.entities | map(select(.id == 1))[0].pos) as $now | .at as $was
                  | if $now and ([0, 2] | map($now[.] - $was[.] | . * .) | add) > 1600
                    then {at: $now, tick: $line.tick} else . end
              elif $line.id == 1 and ($line.event | IN("fired", "hit")) then .tick = $line.tick
              elif $line.type == "end" then .idle = $line.tick - .tick
              else . end) | .idle <= 3600' "$work/run.jsonl"
}

# Only a run that the clock or the colony ended can have ended with her stuck.
all_still_play() {
    local seed outcome
    while IFS=, read -r seed outcome _; do
        [[ $outcome == overrun || $outcome == timeout ]] || continue
        still_plays "$seed" "${@:2}" || return
    done <"$work/$1/runs.csv"
}

tells_idle_from_busy() {
    still_plays 1 --ticks 4000 && ! still_plays 1 --ticks 4000 --set players.0.bot=null
}

check "the trace tells a hunter who stands from one who plays" tells_idle_from_busy

expert=(--set players.0.bot.skill=0.9)
play default island "$seeds"
play expert island "$seeds" "${expert[@]}"
wins=$(rows default outcome won) expert_wins=$(rows expert outcome won)
if $sample; then
    check "a bot wins the island" test $((wins + expert_wins)) -gt 0
else
    check "the default bot wins the island on $wins of $seeds seeds" \
        test "$wins" -ge 30 -a "$wins" -le 70
    check "one of skill 0.9 wins on $expert_wins" test "$expert_wins" -gt "$wins"
fi
for name in default expert; do
    check "the $name bot never reports being stuck" \
        test "$(rows "$name" expectations_met 1)" -eq "$seeds"
done
check "no run is lost to the clock or the colony while the default bot is idle" all_still_play default
check "nor while the expert is" all_still_play expert "${expert[@]}"

play arena arena "$arenas"
expectations=$(jq -e '.expect | length' scenarios/arena.json)
finished=$(rows arena expectations_met "$expectations")
check "bots finish the arena, with jumps and pick-ups, on $finished of $arenas seeds" \
    test "$finished" -eq "$arenas"
