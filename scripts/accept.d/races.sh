# shellcheck shell=bash disable=SC2154
# ThreadSanitizer finds no race in a threaded run or a batch.

# gcc's libgomp gives false reports, so this is clang with libomp.
need "${clang_packages[@]}" libclang-rt-dev
CC=clang configure build-tsan -Dbuildtype=plain -Doptimization=1 -Db_sanitize=thread \
    -Db_lundef=false -Dopenmp=enabled -Dtests=disabled -Dbench=false
compile build-tsan cli/islesim
export TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1:exitcode=66

# The sanitizer cannot cope with the widest address randomisation of recent kernels.
launcher=(setarch "$(uname -m)" -R)
"${launcher[@]}" true 2>/dev/null || launcher=(env)

finds_planted_race() {
    echo 'volatile int sum; int main(void) {
        _Pragma("omp parallel num_threads(3)") for (int i = 0; i < 1000000; i++) sum++; }' |
        clang -x c -fopenmp -fsanitize=thread -o "$work/racy" - || return
    "${launcher[@]}" "$work/racy"
    (($? == 66))
}

# Over 8,192 bodies at full detail, so that the broad phase splits too.
cat >"$work/host.json" <<'END'
{"format": 1, "ticks": 12, "detail": "full", "terrain": {"size": 300},
 "props": [{"shape": "box", "at": [150, 150], "size": [100, 3, 1]}],
 "players": [{"at": [20, 20], "script": [{"tick": 2, "fire": true}]}], "food": [{"count": 500}],
 "creatures": [{"species": "spawn", "count": 8500, "hunger": [0, 0.9]}]}
END

run_threaded() {
    "${launcher[@]}" build-tsan/cli/islesim run "$@" --threads 3
}

check "the sanitizer finds a planted race" finds_planted_race
check "no race among 8,500 at full detail on 3 threads" run_threaded "$work/host.json"
# The first hops all end after 4 s, and only that many landings at once are shared among threads.
check "no race among 3,000 with levels of detail" run_threaded "$work/host.json" --ticks 130 \
    --set creatures.0.count=3000 --set 'detail={"mode": "auto", "near": 16, "view": 20, "far": 40}'
check "no race while entities change slots" run_threaded scenarios/crowds/throng.json
check "no race in a batch of 3 jobs" "${launcher[@]}" build-tsan/cli/islesim batch \
    scenarios/skirmish.json --seeds 1..6 --sweep species.spawn.speed=2,3 --jobs 3 --out "$work/batch"
