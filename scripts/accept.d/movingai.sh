# shellcheck shell=bash disable=SC2154
# Paths match every published length of the Moving AI and any-angle benchmarks.

need_data
maps=(arena AR0500SR brc202d 16room_000 maze512-2-5 Aurora Milan_1_1024)
tabled=(arena AR0500SR brc202d)
if $sample; then
    maps=(arena AR0500SR)
    tabled=(arena)
fi

# within MAP QUERIES BOUND OPTION...: every path is complete, and from 1 to BOUND times the length
# that ends its row. Most of those have 6 significant digits. A path is a line of the JSON, which
# for the maze is too big to give to jq.
within() {
    "$islesim" path "$1" --queries "$2" "${@:4}" --json | cut -d, -f1,2 >"$work/found" &&
        awk -F '[\t,]' -v bound="$3" '
            NR == FNR { if (FNR > 1 && NF > 1) best[++rows] = $NF + 0; next }
            /"status"/ {
                want = best[++found]
                got = substr($2, index($2, ":") + 1) + 0
                slack = want < 1000 ? 0.001 : 0.006
                if ($1 ~ /"complete"/ && got > want - slack && got < (want + slack) * bound) next
                if (++wrong <= 10) print "row " found ", of length " want ":" $0
            }
            END {
                print found + 0 " answers to " rows + 0 " rows, " wrong + 0 " wrong"
                exit (wrong > 0 || rows == 0 || found != rows)
            }' "$2" "$work/found"
}

refuses_a_table() {
    local status=0
    timeout 10 "$islesim" path "$1" --queries "$1.scen" --algo table 2>"$work/refusal" || status=$?
    cat "$work/refusal"
    ((status == 2)) && grep -q '[0-9] [MGT]B' "$work/refusal"
}

for name in "${maps[@]}"; do
    map=$ISLESIM_TEST_DATA/movingai/$name.map
    for algo in astar dijkstra borders; do
        check "$algo is optimal on $name" within "$map" "$map.scen" 1 --algo "$algo"
    done
    for bound in 1.1 2; do
        check "weighted is within $bound on $name" within "$map" "$map.scen" "$bound" --epsilon "$bound"
    done
    if [[ " ${tabled[*]} " == *" $name "* ]]; then
        check "table is optimal on $name" within "$map" "$map.scen" 1 --algo table
    elif ! $sample; then
        check "$name is refused a table, with the estimate" refuses_a_table "$map"
    fi
    case $name in
    brc202d | 16room_000) ;; # no lengths are published
    *)
        check "anyangle is optimal on $name" \
            within "$map" "$ISLESIM_TEST_DATA/anyangle/$name.csv" 1 --algo anyangle
        ;;
    esac
done
