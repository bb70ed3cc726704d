# shellcheck shell=bash disable=SC2154
# Promotions to full detail give no overlap, and no jump in position inside a player's view.

promotions=10000
if $sample; then promotions=2000; fi

need libcriterion-dev
compile "$build_folder" tests/test_detail
check "$promotions promotions give no overlap and no jump in view" \
    env ISLESIM_TEST_CASES=$((4 * promotions)) "$(dirname "$islesim")/../tests/test_detail" --filter 'promotions/*'
