# shellcheck shell=bash disable=SC2154
# In an hour on the island no creature is stuck for over 10 s, and none walks backwards.

ticks=108000 seeds='1 2 3'
if $sample; then ticks=9000 seeds=1; fi

need libcriterion-dev
compile "$build_folder" tests/test_progress

# holds FILTER COUNT [VARIABLE=VALUE]...: a filter that matches nothing does not count.
holds() {
    env "${@:3}" "$build_folder/tests/test_progress" --verbose --filter "$1" 2>&1 |
        tee /dev/stderr | grep -c "Tested: $2 | Passing: $2 " >/dev/null
}

check "the watch finds a planted creature of each kind" holds 'stuck/the_watch*' 2
for detail in full auto; do
    for seed in $seeds; do
        check "nobody is stuck or walks backwards in $ticks ticks of seed $seed, with $detail detail" \
            holds 'stuck/*island' 1 ISLESIM_TEST_TICKS="$ticks" ISLESIM_TEST_SEED="$seed" \
            ISLESIM_TEST_DETAIL="$detail"
    done
done
