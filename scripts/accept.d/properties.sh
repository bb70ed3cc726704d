# shellcheck shell=bash disable=SC2154
# Every property test holds on 100,000 random cases.

if $sample; then
    skip "the tests run the same properties on 1,000 cases"
    exit 0
fi

need libcriterion-dev
quietly meson setup --reconfigure "$build_folder" -Dtests=enabled

# The suites with a source that asks how many cases to try.
meson introspect "$build_folder" --targets >"$work/targets.json"
grep -rl --include='*.c' 'test_cases()' "$PWD/tests" >"$work/sources"
jq -r --rawfile sources "$work/sources" '.[]
    | select(any(.target_sources[].sources[]?; IN($sources | split("\n")[]))) | .name' \
    "$work/targets.json" >"$work/suites"

check "some suites have property tests" test -s "$work/suites"
mapfile -t suites <"$work/suites"
for suite in "${suites[@]}"; do
    compile "$build_folder" "tests/$suite"
    check "${suite#test_} holds on 100,000 cases" \
        env ISLESIM_TEST_CASES=100000 "$build_folder/tests/$suite"
done
