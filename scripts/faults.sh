# shellcheck shell=bash
# Usage: faults.sh TRIAL SAMPLE
# The trials of `scripts/accept faults`, some of which need a mount namespace of their own. They run
# among copies of tests/fixtures/format1, with the programs in ../bin and an empty folder ../disk.

set -u
sample=$2
PATH=$PWD/../bin:$PATH
export SDL_AUDIODRIVER=dummy XDG_CONFIG_HOME=/nonexistent MESA_SHADER_CACHE_DISABLE=true LC_ALL=C
disk=../disk
cases=0 faults=0

echo '{"format": 1, "ticks": 200, "terrain": {"size": 24}, "players": [{"at": [3, 3]}],
       "creatures": [{"species": "spawn", "count": 9}]}' >small.json
echo '{"command": "step", "ticks": 200}' >steps.jsonl
printf 'start_x,start_y,goal_x,goal_y\n0,0,1,1\n' >queries.csv
printf 'type octile\nheight 2\nwidth 2\nmap\n..\n..\n' >grid.map
chmod go+r small.json steps.jsonl queries.csv grid.map

writers=(
    "islesim new $disk/new --heightmap land.png --size 200 --height 0,4"
    "islesim run small.json --threads 1 --trace $disk/older.jsonl"
    "islesim run small.json --threads 1 --trace $disk/older.gz"
    "islesim run small.json --threads 1 --timing $disk/older.json"
    "islesim run small.json --threads 1 --control --trace $disk/older.jsonl"
    "islesim bake $disk/small.json --threads 1"
    "islesim batch small.json --seeds 1..3 --jobs 1 --out $disk/batch"
    "islesim path small.json --from 1,1 --to 9,9 --timing $disk/older.json"
    "islesim plot batch --out $disk/older.svg"
    "islesim shoot shot.json --plot $disk/older.svg"
)
printers=(
    "islesim check raw.json"
    "islesim check small.json --resolved"
    "islesim probe small.json --at 5,5"
    "islesim path grid.map --queries queries.csv"
    "islesim fit step.obj --boxes 2"
    "islesim replay small.jsonl"
    "islesim diff small.jsonl small.jsonl"
    "islesim why older.jsonl.gz --agent guard --tick 2"
)
viewers=()
if command -v islesim-view >/dev/null && ! $sample; then
    view="islesim-view small.json --size 160,90 --quality low --tick 20"
    viewers=("$view --screenshot $disk/older.png" "$view --measure 1 --record $disk/older.gz")
fi
islesim run small.json --ticks 20 --threads 1 --trace small.jsonl &>/dev/null

# Root loses its rights, and so does whoever is root only within a namespace.
guest=()
if ((EUID == 0)); then
    guest=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    "${guest[@]}" true 2>/dev/null || guest=(setpriv --bounding-set -all --inh-caps -all)
fi

fault() {
    printf '%s: %s\n%s\n' "$command" "$1" "$said" >&2
    faults=$((faults + 1))
}

# attempt [WRAPPER]...: runs $command, and sets $status and $said.
attempt() {
    local words
    read -ra words <<<"$command"
    cases=$((cases + 1))
    said=$("$@" "${words[@]}" <steps.jsonl 2>&1 >"${output:-/dev/null}")
    status=$?
}

expect() {
    [[ $status == "$1" && $said == *"islesim: error: "*$2* ]] ||
        fault "expected exit $1 and '$2', got exit $status"
}

older_files=(older.{jsonl,gz,json,svg,png} small.navcache)

stock_disk() {
    local name
    find "$disk" -mindepth 1 -delete
    for name in "${older_files[@]}"; do echo older >"$disk/$name"; done
    cp small.json "$disk"
    chmod -R a+rwX "$disk"
}

is_finished() {
    # --control ends its trace properly when a request fails.
    [[ $command == *--control* ]] && tail -n 1 "$disk/$1" | grep -q '^{"type":"end"' && return
    diff -r "finished/$1" "$disk/$1" &>/dev/null
}

# What a trace or a batch has so far stays, on purpose. So may a whole result, where there is one
# in the folder `finished` to compare with: memory may run out only as the summary is printed.
expect_disk_intact() {
    local name
    for name in "${older_files[@]}"; do
        cmp -s - "$disk/$name" <<<older || is_finished "$name" || fault "$name has changed"
    done
    for name in $(find "$disk" -mindepth 1 -printf '%P\n' |
        grep -Evx 'older\.[a-z]+(\.partial)?|small\.(json|navcache)|filler|batch(/journal)?'); do
        is_finished "$name" || fault "it leaves $name"
    done
}

# With more and more room, up to the first success.
full_disk() {
    local pages
    mount -t tmpfs -o size=1m,mode=777 none "$disk" || exit
    for command in "${writers[@]}" "${viewers[@]}"; do
        for pages in 0 1 2 4 8 16 32 64 128; do
            stock_disk
            cat /dev/zero >"$disk/filler" 2>/dev/null
            truncate -s -$((pages * 4096)) "$disk/filler"
            attempt "${guest[@]}"
            ((status != 0 || pages == 0)) || break
            expect 3 "No space left on device"
            expect_disk_intact
        done
        ((status == 0)) || fault "it never succeeds"
    done
    for command in "${printers[@]}"; do
        output=/dev/full attempt
        expect 3 "No space left on device"
    done
    claim="on a disk that fills, each command exits 3, says why and keeps older files"
}

read_only() {
    mount -t tmpfs -o size=1m,mode=777 none "$disk" || exit
    stock_disk
    chmod a-w "$disk"
    for command in "${writers[@]}" "${viewers[@]}"; do
        attempt "${guest[@]}"
        expect 2 "Permission denied"
        expect_disk_intact
    done
    stock_disk
    mount -o remount,bind,ro "$disk" || exit
    for command in "${writers[@]}" "${viewers[@]}"; do
        attempt "${guest[@]}"
        expect 2 "Read-only file system"
    done
    claim="in a folder or on a disk that is read-only, each command exits 2 and says why"
}

unread() {
    local pipe
    exec {pipe}> >(true)
    wait $!
    "$@" >&"$pipe"
}

closed_pipe() {
    for command in "${writers[@]}" "${printers[@]}" "${viewers[@]/%/ --json}"; do
        stock_disk
        attempt unread
        expect 3 "Broken pipe"
    done
    claim="into a closed pipe, each command exits 3 and says why"
}

# A command may do without a buffer or a sort's scratch, but must then write the same files.
scarce_memory() {
    local at note=$PWD/refused stride=1 core
    core=$(taskset -cp $$ | grep -o '[0-9]*$') # OpenMP's runtime exits if it has no memory
    if $sample; then stride=9; fi
    for command in "${writers[@]}" "${printers[@]}"; do
        stock_disk
        attempt
        rm -rf finished && cp -r "$disk" finished
        for ((at = 1; ; at += stride)); do
            stock_disk
            rm -f "$note"
            attempt taskset -c "$core" env SCARCE_AT=$at SCARCE_NOTE="$note" LD_PRELOAD=../bin/scarce_malloc.so
            [[ -e $note ]] || break
            if ((status == 0)); then
                diff -r -x older.json finished "$disk" >&2 || fault "call $at changes the result"
                continue
            fi
            said="(call $at) $said"
            if [[ $said == *threads* ]]; then expect 3 "cannot start"; else expect 3 memory; fi
            expect_disk_intact
        done
        ((status == 0 && at > 1)) || fault "it never succeeds, or never allocates"
    done
    claim="without any one malloc of its own or of a library's, each command succeeds or exits 3"
    rm -rf finished
}

"$1"
echo "$claim ($cases cases)"
((faults == 0))
