# shellcheck shell=bash disable=SC2154
# Each public heightmap becomes a level that runs with no violation.

need_data
ticks=1800
if $sample; then ticks=60; fi

becomes_a_level() {
    local level
    level=$work/$(basename "$1")
    "$islesim" new "$level" --heightmap "$1" &&
        "$islesim" check "$level/scenario.json" &&
        "$islesim" run "$level/scenario.json" --ticks "$ticks" --verify --json |
        jq -e '.ticks > 0 and (.population | add) > 0'
}

for file in "$ISLESIM_TEST_DATA"/heightmaps/*; do
    # Tiles take the longest to bake, and the sao-tome topic has one.
    if $sample && [[ $file == *.hgt ]]; then continue; fi
    case $file in
    *.cfg) ;;
    */west_bijou_gully.asc) ;; # too small for a colony
    *) check "$(basename "$file") becomes a level that runs" becomes_a_level "$file" ;;
    esac
done
