# shellcheck shell=bash disable=SC2154
# libFuzzer finds no fault in any of our parsers, under ASan and UBSan.

need "${clang_packages[@]}" libclang-rt-dev
CC=clang configure build-fuzz -Dfuzz=true -Dbuildtype=plain -Doptimization=1 -Db_lundef=false \
    -Dopenmp=disabled -Dmpi=disabled -Dviewer=disabled -Dtests=disabled -Dbench=false
compile build-fuzz fuzzers

seconds=300
if $sample; then seconds=10; fi
seconds=${ISLESIM_FUZZ_SECONDS:-$seconds}
export TMPDIR=$work ASAN_OPTIONS=handle_sigill=1:malloc_context_size=8:quarantine_size_mb=32

# words FILE...: the short strings in some sources, as a dictionary.
words() {
    grep -hv '^#include' "$@" | grep -oE '"[^"\\%]{1,24}"' | LC_ALL=C grep -v '[^ -~]' | sort -u
}

# small FILE: the scenario as a seed.
small() {
    jq -c --slurpfile library <(cat scenarios/library/*.json) -f fuzz/seed.jq "$1"
}

# Each of these fills the folder $seeds, and prints a dictionary.

seed_scenario() {
    local name
    for name in $(shipped_scenarios); do
        if grep -q '^  "extends"' "scenarios/$name"; then continue; fi
        small "scenarios/$name" >"$seeds/${name//\//-}"
    done
    small fuzz/yard.json | jq -c '.props += [{mesh: "ramp.obj", collision: "triangles", at: [20, 1]}]' \
        >"$seeds/yard"
    echo ' {"extends": "base.json", "terrain": {"size": 12}}' >"$seeds/file"
    iconv -t UTF-16 "$seeds/file" >"$seeds/utf-16"
    printf '{/* */"format": 1e0, "terrain": null, // \n"description": "\\ud83d\\ude00é",}' >"$seeds/loose"
    words libsim/src/io/scenario/keys*.c | sed 's/^"\(.*\)"$/"\\"\1\\""/'
    words libsim/src/io/json/*.c
}

seed_heightmap() {
    local file name
    for file in scenarios/*/*.asc; do
        { echo '{"heightmap": "a.asc"}' && cat "$file"; } >"$seeds/$(basename "$file")"
        {
            echo '{"heightmap": "a.asc", "crop": [0, 1, 2, 3], "size": [9, 9], "cell_size": 2}'
            sed '5a NODATA_value 2' "$file"
        } >"$seeds/cropped-$(basename "$file")"
    done
    for name in a.raw a.hgt S89E006.hgt a.f32; do
        {
            echo "{\"heightmap\": \"$name\", \"size\": 20, \"height\": [0, 4], \"sea_level\": 1}"
            tail -c 72 scenarios/island.png
        } >"$seeds/$name"
        {
            echo "{\"heightmap\": \"$name\", \"samples\": [4, 2], \"byte_order\": \"big\"}"
            printf '\x80\0\0\1\0\2\x80\0\0\4\0\5\0\6\0\7'
            [[ $name != a.f32 ]] || head -c 16 /dev/zero
        } >"$seeds/oblong-$name"
    done
    words libsim/src/io/heightmap/*.c
}

seed_obj() {
    local use
    for use in r t b h n a; do
        printf '%sv 0 0 0\nv 0 0 8\nv 4 0 8\nv 4 0 0\nv 8 0 0\nv 8 0 8\nf 1 2 3 4\nf 4 3 6 5\n' \
            "$use" >"$seeds/floor-$use"
    done
    for use in r t n; do
        printf '%s# é\r\no a\nv 0 0 0 1\nv 0 0 6\nv 2 0 2\nv 6 0 0\nv 1 2 1\nvn 0 1 0\n%s\n' "$use" \
            $'f 1/1/1 2//1 3/1 \\\n4\nf -1 1 2\nf 5 4 1' >"$seeds/concave-$use"
    done
    words libsim/src/io/obj/*.c
}

seed_map() {
    local algo grid=$'type octile\nheight 4\nwidth 6\nmap\n..@...\n..@.T.\n....W.\nG@S..O\n'
    for algo in {0..9}; do
        printf '%s0%s\fversion 1\n0\ta.map\t6\t4\t0\t0\t5\t0\t7.2\n' "$algo" "$grid" >"$seeds/$algo.scen"
        printf '%s1%s\fstart_x,start_y,goal_x,goal_y\n0,3,3,0\n1,1,5,2\n' "$algo" "$grid" >"$seeds/$algo.csv"
    done
    printf '92%s\fsep=;\r\n"From X (m)";fromZ;to x;to z\r\n0,5;1,25;"5";2\r\n' "$grid" >"$seeds/sheet"
    { printf '01%s\f' "$grid" && echo '0 0 3 3 4.8' | iconv -t UTF-16; } >"$seeds/utf-16"
    words cli/paths/*.c
}

seed_cache() {
    local algo
    for algo in {0..8}; do printf '%b' "\\x$algo\\0" >"$seeds/$algo"; done
}

seed_trace() {
    local name task seed
    for name in fuzz/yard scenarios/{wrecking,hunter/kick-downhill,behaviour/spawner}; do
        seed=$work/$(basename "$name")
        small "$name.json" >"$seed.json"
        build-fuzz/fuzz/record "$seed.json" "$seed.jsonl"
        for task in r z p w d; do
            {
                echo "${task}2"
                jq -c --slurpfile scenario "$seed.json" 'if .type != "header" then . else
                    del(.digests) + {scenario: $scenario[0]} end' "$seed.jsonl"
            } >"$seeds/$task-$(basename "$name")"
        done
    done
    words libsim/src/io/trace/*.c
}

seed_snapshot() {
    printf '\x08\x06\x0c\x01\x01\x00\x00\x00\x00\x0a\x8e' >"$seeds/round"
    local kind
    for kind in {0..17}; do
        printf '%b' "\\x00\\x$(printf %02x "$kind")\\x01\\x90\\xa0\\x40\\x08\\x46\\x0a" >"$seeds/$kind"
    done
}

seed_control() {
    local request count=0 step='{"command": "step", "ticks": 2}'
    while read -r request; do
        count=$((count + 1))
        printf '%s\n' '{"command": "snapshot"}' "$request" "$step" '{"command": "observe"}' \
            >"$seeds/$count"
    done <fuzz/requests.jsonl
    { printf '  ' && cat fuzz/requests.jsonl; } >"$seeds/recorded"
    words cli/control/*.c cli/json_read.c fuzz/yard.json
}

# fuzz TARGET: its corpus, its log and any finding stay in build-fuzz/fuzzing/TARGET.
fuzz() {
    local kept=build-fuzz/fuzzing/$1 status=0 TIMEFORMAT='%U %S'
    { time (
        ulimit -S -t "$seconds"
        "build-fuzz/fuzz/$1" -dict="$work/$1.dict" -artifact_prefix="$kept/" -close_fd_mask=3 \
            -max_len="${longest[$1]}" -len_control=0 -timeout=120 -entropic_scale_per_exec_time=1 \
            -print_funcs=0 -print_final_stats=1 -reload=0 "$kept/corpus" "$work/$1" >"$kept/log" 2>&1
    ); } 2>"$work/time" || status=$?
    ((status == 0)) || tail -n 60 "$kept/log"
    return "$status"
}

declare -A longest=([scenario]=30000 [heightmap]=1024 [obj]=1024 [map]=1024 [cache]=56 [trace]=60000
    [snapshot]=160 [control]=2048)
for target in ${ISLESIM_FUZZ_TARGETS:-scenario heightmap obj map cache trace snapshot control}; do
    seeds=$work/$target
    mkdir -p "$seeds" "build-fuzz/fuzzing/$target/corpus"
    printf '"\\x00"\n' >"$work/$target.dict"
    "seed_$target" >>"$work/$target.dict"
    check "$target: no finding in $seconds s of CPU time" fuzz "$target"
    awk -v time="$(tail -n 1 "$work/time")" '$3 == "cov:" { edges = $4 } /executed_units/ { runs = $2 }
        END { split(time, t); printf "       %.0f s, %d runs, %d edges\n", t[1] + t[2], runs, edges }' \
        "build-fuzz/fuzzing/$target/log"
done
