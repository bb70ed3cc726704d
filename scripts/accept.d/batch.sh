# shellcheck shell=bash disable=SC2154
# A batch on the island gives one runs.csv on any jobs or ranks and after a kill; each row reruns.

seeds=32 ticks=1800
if $sample; then seeds=6 ticks=300; fi
key=species.spawn.speed
batch=("$islesim" batch scenarios/island.json --seeds "1..$seeds" --sweep "$key=3,4" --ticks "$ticks")

"${batch[@]}" --jobs 1 --out "$work/one" >/dev/null

# same_rows FOLDER COMMAND...
same_rows() {
    "${@:2}" --out "$work/$1" && cmp "$work/one/runs.csv" "$work/$1/runs.csv"
}

journal_lines() {
    if [[ -f $work/killed/journal ]]; then wc -l <"$work/killed/journal"; else echo 0; fi
}

resumes_after_a_kill() {
    "${batch[@]}" --jobs 1 --out "$work/killed" &
    local pid=$! kept
    while (($(journal_lines) < 3)) && kill -0 "$pid"; do sleep 0.01; done
    kill -9 "$pid"
    wait "$pid"
    (($? == 137)) && [[ ! -e $work/killed/runs.csv ]] || return
    kept=$(($(journal_lines) - 1))
    same_rows killed "${batch[@]}" --jobs 2 2>"$work/resumed" &&
        grep "Resuming with $kept of" "$work/resumed" && (($(journal_lines) == 2 * seeds + 1))
}

# rows_rerun EVERY [OPTION]...: reruns one row in EVERY.
rows_rerun() {
    local seed speed hash got rows=0
    while IFS=, read -r seed speed _ _ hash _; do
        ((rows++ % $1 == 0)) || continue
        got=$("$islesim" run scenarios/island.json --seed "$seed" --set "$key=$speed" \
            --ticks "$ticks" --json "${@:2}" | jq -er .hash) || return
        [[ $got == "${hash#\'}" ]] || return
    done < <(tail -n +2 "$work/one/runs.csv")
    ((rows == 2 * seeds))
}

# mpirun listens on every address, so it runs where there is only loopback.
on_three_ranks() {
    unshare -n sh -c 'ip link set lo up && exec "$@"' sh mpirun --allow-run-as-root \
        --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader \
        --mca oob_tcp_if_include lo -n 3 "$@" </dev/null
}

check "the $((2 * seeds)) runs all differ" \
    test "$(tail -n +2 "$work/one/runs.csv" | cut -d, -f5 | sort -u | wc -l)" = $((2 * seeds))
check "runs.csv is the same with 2 jobs" same_rows two "${batch[@]}" --jobs 2
check "runs.csv is the same with 8 jobs" same_rows eight "${batch[@]}" --jobs 8
check "runs.csv is the same after kill -9, and no finished run is repeated" resumes_after_a_kill

every=1
if $sample; then every=7; fi
check "a row rerun alone gives its hash" rows_rerun "$every"
check "so it does with a trace" rows_rerun "$every" --trace "$work/trace.jsonl"

if ! command -v mpirun >/dev/null || [[ $(ldd "$islesim") != *libmpi* ]]; then
    skip "three ranks: this needs a build with MPI (${mpi_packages[*]})"
elif ! refusal=$(unshare -n ip link set lo up 2>&1); then
    skip "three ranks: unshare -n is refused: $refusal"
else
    check "runs.csv is the same on 3 ranks" same_rows ranks on_three_ranks "${batch[@]}"
fi
