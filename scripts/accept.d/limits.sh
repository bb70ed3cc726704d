# shellcheck shell=bash disable=SC2154
# Ten times the input takes about ten times the CPU time and memory; huge files are refused in 1 GB.

need time
if [[ -d $build_folder/viewer ]]; then compile "$build_folder" viewer/islesim-view; fi
islesim=$(realpath "$islesim")
viewer=$(realpath -m "$build_folder/viewer/islesim-view")
scenarios=$PWD/scenarios
cd "$work" || exit
ulimit -v 1048576
tries=3
if $sample; then tries=1; fi

# items COUNT EXPRESSION: an awk expression for each i below COUNT, with commas between. In it, '
# stands for ", and x and z are a place of i's own, with the same room for each.
items() {
    awk -v n="$1" 'BEGIN { side = int(sqrt(n)) + 1; for (i = 0; i < n; i++) {
        x = 4 + 4 * (i % side); z = 4 + 4 * int(i / side); printf "%s%s", i ? "," : "", '"$2"' } }'
}

# scenario COUNT KEYS: flat ground with room for that many items.
scenario() {
    local side
    side=$(awk -v n="$1" 'BEGIN { print 12 + 4 * int(sqrt(n)) }')
    echo "{'format': 1, 'ticks': 0, 'terrain': {'size': $side}, $2}" | tr "'" '"' >s.json
}

named() {
    echo "'creatures': [$(items "$1" "\"{'species':'spawn','name':'c\" i \"','at':[\" x \",\" z \"]}\"")]"
}

# Each of these makes an input of size $1, and may set the command that reads it.

props() {
    scenario "$1" "'props': [$(items "$1" "\"{'size':[1,1,1],'at':[\" x \",\" z \"]}\"")]"
}

groups() {
    scenario "$1" "'food': [$(items "$1" "\"{'area':[\" x \",\" z \",\" x + 2 \",\" z + 2 \"]}\"")]"
}

named_creatures() {
    scenario "$1" "$(named "$1")"
}

# Each has a name, links to the one before, and is the goal of ten creatures.
waymarkers() {
    scenario $((10 * $1)) "'navigation': {'waymarkers': [$(items "$1" \
        "\"{'name':'w\" i \"','at':[\" x \",\" z \"]\" (i ? \",'links':['w\" i - 1 \"']}\" : \"}\")")]},
        'creatures': [$(items $((10 * $1)) \
            "\"{'species':'spawn','goal':'w\" i % $1 \"','at':[\" x \",\" z \"]}\"")]"
}

# Each watches one of twenty times as many named creatures.
triggers() {
    scenario $((20 * $1)) "$(named $((20 * $1))),
        'triggers': [$(items "$1" "\"{'event':'died','who':'c\" 20 * i \"'}\"")]"
}

script_entries() {
    scenario 1 "'players': [{'at': [8, 8],
        'script': [$(items "$1" "\"{'tick':\" n - i \",'yaw':\" i % 360 \"}\"")]}]"
}

# The largest object that a scenario has is that of its models. Each is used by ten props, and the
# header of a trace is checked key by key.
keys_of_an_object() {
    scenario $((10 * $1)) "'models': {$(items "$1" "\"'m\" i \"':{'parts':[{'size':[1,1,1]}]}\"")},
        'props': [$(items $((10 * $1)) "\"{'model':'m\" i % $1 \"','at':[\" x \",\" z \"]}\"")]"
    "$islesim" run s.json --trace t.jsonl
    command=(replay t.jsonl)
}

# Four machines, in which each state is one node and has a rule that names another.
brain_nodes() {
    local inner machine
    inner=$(items 39 "\"'i\" i \"':{'transitions':[{'to':'s0'}]}\"")
    machine="{'states': {$(items $(($1 / 160)) "\"'s\" i \"':{'states':{$inner}}\"")}}"
    scenario 1 "'brains': {'a': $machine, 'b': $machine, 'c': $machine, 'd': $machine}"
}

heightmap_samples() {
    local side
    side=$(awk -v n="$1" 'BEGIN { print int(sqrt(n)) }')
    awk -v n="$side" 'BEGIN { print "ncols", n, "nrows", n, "cellsize 0.25"
        for (i = 0; i < n * n; i++) print 5 + i % n / 100 }' >land.asc
    echo '{"format": 1, "ticks": 0, "terrain": {"heightmap": "land.asc"}}' >s.json
}

mesh_faces() {
    awk -v faces="$1" 'BEGIN { n = int(sqrt(faces)) + 1
        for (i = 0; i < n * n; i++) print "v", i % n / 4, 0.1, int(i / n) / 4
        for (i = 1; i < n * n - n; i++) if (i % n) print "f", i, i + n, i + n + 1, i + 1 }' >floor.obj
    scenario $(($1 / 250)) "'props': [{'mesh': 'floor.obj', 'collision': 'triangles', 'at': [2, 2]}]"
}

# Players, since creatures would starve and leave the later ticks empty.
trace_ticks() {
    scenario 16 "'players': [{'count': 16}]"
    "$islesim" run s.json --ticks "$1" --trace t.jsonl.gz
    command=(replay t.jsonl.gz)
}

sweep_variants() {
    scenario 4 "$(named 4)"
    command=(batch s.json --seeds 1..2 --ticks 2 --jobs 1 --out batch
        --sweep "light=$(items "$1" '0.5 + i / 10000')")
}

# measure DIMENSION SIZE: prints the least CPU seconds and peak kilobytes of a few tries.
measure() {
    local command=(run s.json --threads 1) TIMEFORMAT='%3U %3S' try
    "$1" "$2" >log 2>&1 || { cat log >&2 && return 1; }
    for ((try = 0; try < tries; try++)); do
        rm -rf batch
        { time /usr/bin/time -o peak -f %M "$islesim" "${command[@]}" >log 2>&1; } 2>seconds ||
            { cat log >&2 && return 1; }
        echo "$(<seconds) $(<peak)"
    done >tries
    awk 'NR == 1 || $1 + $2 < cpu { cpu = $1 + $2 } NR == 1 || $3 < peak { peak = $3 }
        END { print cpu, peak }' tries
}

# A quadratic cost would give a ratio near 100. Caches and sorting explain a little over 10.
in_proportion() {
    local small large figures
    small=$(measure "$1" $(($2 / 10)))
    large=$(measure "$1" "$2")
    figures=$(awk '{ printf "%.2f s and %d MB: %.1f and %.1f times", $3, $4 / 1024, $3 / $1, $4 / $2 }' \
        <<<"$small $large")
    check "$2 ${1//_/ } take $figures those of a tenth" \
        awk "{ exit !(\$3 <= 20 * \$1 && \$4 <= 12 * \$2) }" <(echo "$small $large")
}

in_proportion props 100000
in_proportion groups 100000
in_proportion named_creatures 50000
in_proportion waymarkers 4000
in_proportion triggers 1000
in_proportion script_entries 200000
in_proportion keys_of_an_object 4000
in_proportion brain_nodes 32000
in_proportion heightmap_samples 4000000
in_proportion mesh_faces 100000
in_proportion trace_ticks 100000
in_proportion sweep_variants 200

# refused MESSAGE ARGUMENT...
refused() {
    local status=0
    (ulimit -t 10 && exec "$islesim" "${@:2}") 2>refusal || status=$?
    cat refusal
    ((status == 2)) && grep -qF "$1" refusal
}

# endlessly TEXT COPIES: a gzip stream of that many times 16 MiB of the text, again and again.
endlessly() {
    head -c $(((16 << 20) / ${#1} * ${#1})) <(yes "$1" | tr -d '\n') | gzip >piece.gz
    for ((i = 0; i < $2; i++)); do cat piece.gz; done
}

# inflating START TEXT COPIES MESSAGE: a trace whose second line has that start and is then endless.
inflating() {
    scenario 1 "'seed': 1"
    "$islesim" run s.json --trace t.jsonl
    { { head -1 t.jsonl && printf %s "$1"; } | gzip && endlessly "$2" "$3" && echo | gzip; } >t.jsonl.gz
    refused "$4" replay t.jsonl.gz
}

endless_header() {
    endlessly '{"type":"header",' 64 >t.jsonl.gz
    refused "over the limit of 128 MiB" replay t.jsonl.gz
}

# values KEY MESSAGE ARGUMENT...: 15 million values under that key.
values() {
    { echo "{\"$1\": [" && head -15000000 <(yes 0,) && echo '0]}'; } >v.json
    refused "${@:2}"
}

too_many_triangles() {
    mesh_faces 20000
    scenario 1000 "'props': [$(items 1000 "\"{'mesh':'floor.obj','collision':'triangles','at':[2,2]}\"")]"
    refused "at most 16777216 triangles" run s.json
}

ln -s /dev/zero endless.map
check "an endless scenario is refused" refused "limit of 64 MiB" run /dev/zero
check "so is an endless grid" refused "256 MiB" path endless.map --from 0,0 --to 0,0
check "so is an endless mesh" refused "limit of 256 MiB" fit /dev/zero
check "so is a scenario of too many values" values props "5000000 values" run v.json
check "so are results with too many" values variants "too many values" plot v.json --out p.svg
check "so are too many copies of a mesh" too_many_triangles
check "so is a header that inflates to 1 GiB" endless_header
check "so is a frame that inflates to 1 GiB" inflating '{"type":"frame",' ' ' 64 "limit of 512 MiB"
check "so is a frame of too many entities" inflating '{"type":"frame","entities":[' \
    '{"id":1,"kind":"a","pos":[0,0,0]},' 10 "no more entities than a world can hold"
check "the island runs in 1 GB on the most threads" \
    "$islesim" run "$scenarios/island.json" --ticks 30 --threads 256 --trace t.jsonl.gz
check "so does its batch on the most jobs" \
    "$islesim" batch "$scenarios/island.json" --ticks 3 --seeds 1..16 --jobs 1024 --out island

# view ARGUMENT...
view() {
    LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=2 SDL_VIDEODRIVER=offscreen \
        timeout 120 "$viewer" "$@" --size 320,200 --screenshot view.png
}

# A pipe that nobody writes holds up whoever opens it, so the time limit would show a read.
views_a_trace_alone() {
    heightmap_samples 10000
    "$islesim" run s.json --trace t.jsonl && rm land.asc && mkfifo land.asc t.navcache &&
        view t.jsonl && cp s.json s.jsonl && { view s.jsonl 2>&1 || true; } | grep "this is not a trace"
}

if [[ -x $viewer ]]; then
    check "the viewer draws the island in 1 GB" view "$scenarios/island.json"
    check "it opens no file that a trace names" views_a_trace_alone
else
    skip "the viewer is not built"
fi
