# shellcheck shell=bash disable=SC2154
# The mover walks 1,000 random paths on each of three levels, and 10,000 walkers set off at once.

if $sample; then
    skip "the tests make the same checks on 50 paths and 500 walkers"
    exit 0
fi

need libcriterion-dev
compile "$build_folder" tests/test_nav_guide

# holds FILTER [VARIABLE=VALUE]: a filter that matches nothing, or a skipped test, does not count.
holds() {
    env ISLESIM_TEST_CASES=20000 "${@:2}" "$build_folder/tests/test_nav_guide" --filter "$1" 2>&1 |
        tee /dev/stderr | grep -q 'Tested: 1 | Passing: 1 '
}

check "1,000 paths on the island are walked, by waymarkers and by the navmesh" holds 'walkable/*island'
check "10,000 walkers are under way within 30 ticks, by either" holds 'crowds/*thirty'
need_data
check "1,000 paths on the dungeon's navmesh are walked" holds 'walkable/*dungeon'
quietly "$islesim" new "$work/sao-tome" --heightmap "$ISLESIM_TEST_DATA/heightmaps/N00E006.hgt" \
    --size 4096
check "1,000 paths on São Tomé are walked, by either" \
    holds 'walkable/*island' ISLESIM_TEST_LEVEL="$work/sao-tome/scenario.json"
