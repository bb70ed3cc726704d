# shellcheck shell=bash disable=SC2154
# A bot finishes horde, gauntlet and stalker, each can be lost, and the conductor keeps to his rail.

seeds=20
if $sample; then seeds=2; fi

# play NAME GAME [OPTION]...: a lost game leaves an expectation unmet, which is status 1.
play() {
    "$islesim" batch "scenarios/$2.json" --seeds "1..$seeds" --out "$work/$1" "${@:3}" \
        >/dev/null || (($? == 1))
}

# column NAME COLUMN: its value in each run.
column() {
    awk -F, -v name="$2" '
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; if (!at) exit 1 }
        NR > 1 { print $at }' "$work/$1/runs.csv"
}

# runs_with NAME COLUMN VALUE
runs_with() {
    column "$1" "$2" | awk -v value="$3" '$0 == value { count++ } END { print count + 0 }'
}

for game in horde gauntlet stalker; do
    check "$game passes check" "$islesim" check "scenarios/$game.json"
    check "$game meets its expectations and keeps the invariants" \
        "$islesim" run "scenarios/$game.json" --verify --trace "$work/$game.jsonl"
    check "its trace replays" "$islesim" replay "$work/$game.jsonl"
    play "$game" "$game"
    wins=$(runs_with "$game" outcome won)
    check "a bot wins $game on $wins of $seeds seeds" test $((2 * wins)) -ge "$seeds"
    check "no run of it is left unfinished" test "$(runs_with "$game" outcome timeout)" -eq 0
    play "frail-$game" "$game" --set species.player.health=1 --set players.0.bot.skill=0
    losses=$(runs_with "frail-$game" outcome died)
    check "a frail novice dies on $losses" test "$losses" -gt 0
done

# The loop is an octagon: a 40 x 44 m rectangle round [48, 54] with 8 m cut from each corner.
keeps_to_the_loop() {
    jq -en '[inputs | select(.type == "frame").entities[] | select(.kind == "conductor").pos]
        | (unique | length > 50) and all((.[0] - 48 | fabs) as $x | (.[2] - 54 | fabs) as $z
            | [$x - 20, $z - 22, ($x + $z - 34) / (2 | sqrt)] | max | fabs <= 0.6)' "$1"
}
check "the conductor moves, and is never over 0.6 m from the middle of his track" \
    keeps_to_the_loop "$work/stalker.jsonl"

if ! $sample; then
    # The shipped bot goes out to meet them, so few get as far as the ball.
    check "the wrecking ball crushes zombies who come for a bot that holds the yard" \
        "$islesim" run scenarios/horde.json --set 'players.0.bot.quarry=[]' \
        --set 'players.0.goal=[54, 8.2, 128]' \
        --set 'expect=[{"event": "crushed", "who": "ball", "target": "undead", "count": 10}]'
    unseen=$(runs_with stalker events.whistled 0)
    check "it sneaks past both view cones on $unseen of $seeds seeds" test "$unseen" -gt 0
    check "who appears in stalker depends on the seed" \
        test "$(column stalker events.spawned | sort -u | wc -l)" -gt 3
fi
