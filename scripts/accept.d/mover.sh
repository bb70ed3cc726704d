# shellcheck shell=bash disable=SC2154
# Random walking, turning and jumping never leave the player stuck, under ground or inside anything.

ticks=1000000
if $sample; then ticks=50000; fi

need libcriterion-dev
compile "$build_folder" tests/test_physics
check "she roams the island for $ticks ticks and is never trapped" \
    env ISLESIM_TEST_CASES=$((ticks / 10)) "$(dirname "$islesim")/../tests/test_physics" --filter 'roaming/*island'
