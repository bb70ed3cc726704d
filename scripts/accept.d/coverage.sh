# shellcheck shell=bash disable=SC2154
# The tests run 90% of the library's lines, without the public data.

if $sample; then
    skip "coverage needs a build of its own and every test"
    exit 0
fi

need "${test_packages[@]}" "${viewer_packages[@]}" "${display_packages[@]}" util-linux
folder=build-coverage
# Atomic counters would be several times slower. Plain ones serve if a process keeps to one core.
CC=gcc configure $folder -Dbuildtype=plain -Doptimization=1 \
    -Dtests=enabled -Dbench=false -Dmpi=disabled -Dc_link_args=--coverage \
    -Dc_args='--coverage -fprofile-update=single -fprofile-filter-files=libsim/'
compile $folder all meson-test-prereq
find $folder -name '*.gcda' -delete

# These two suites judge the library's symbols and machine code, which gcov has changed.
meson introspect $folder --tests |
    jq -r '.[] | select(.name | IN("project", "install") | not) | .cmd[0]' >"$work/suites"
cpus=$(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0)))')
export cpus

tests_pass() {
    # shellcheck disable=SC2016
    OMP_WAIT_POLICY=passive GCOV_ERROR_FILE=/dev/null ISLESIM_TEST_DATA='' \
        ISLESIM_TEST_CASES=250 xargs -a "$work/suites" -d '\n' -n 1 -P "$(wc -w <<<"$cpus")" \
        --process-slot-var=slot bash -c 'cpus=($cpus); taskset -c "${cpus[slot]}" "$0" --jobs=1'
}

# Prints a file, a line and a count. A kernel's line comes once for each instruction set, and a
# header's once for each file that uses it.
count_lines() {
    (cd $folder && find libsim -name '*.gcno' -exec gcov --json-format --stdout {} + 2>/dev/null) |
        jq -r '.files[] | (.file | capture("libsim/(src/)?(?<path>.*[.][ch])$").path) as $path
            | .lines[] | "\($path) \(.line_number) \(.count)"'
}

check "the tests pass while gcov counts" tests_pass
count_lines | awk -v missed=$folder/missed-lines.txt '
    { ran[$1 " " $2] += $3 > 0 }
    END {
        for (line in ran) {
            split(line, part, "/")
            lines[part[1]]++; lines["libsim"]++
            if (ran[line]) { covered[part[1]]++; covered["libsim"]++ }
            else print line | "sort -k1,1 -k2n >" missed
        }
        for (name in lines)
            printf "%-10s %6.2f%% %6d of %6d lines\n", name, 100 * covered[name] / lines[name],
                covered[name], lines[name]
    }' | sort -k5n | tee "$work/table"
echo "The lines that never ran are listed in $folder/missed-lines.txt."

# shellcheck disable=SC2016
check "the tests run at least 90% of libsim's lines" \
    awk '$1 == "libsim" { holds = $3 >= 0.9 * $5 } END { exit !holds }' "$work/table"
