# shellcheck shell=bash disable=SC2154
# One hash on any thread count, instruction set, compiler, optimisation level and processor.

ticks=3000
if $sample; then ticks=300; fi

# The island, and a crowd on it large enough for the parallel phases to split their work.
quietly "$islesim" new "$work/crowd" --creatures 2000 --seed 1

# hashes PROGRAM [OPTION]...
hashes() {
    "$1" run scenarios/island.json --ticks "$ticks" --json "${@:2}" | jq -er .hash &&
        "$1" run "$work/crowd/scenario.json" --ticks $((ticks / 3)) --json "${@:2}" | jq -er .hash
}

expected=$(hashes "$islesim" --threads 1 --simd scalar)
echo "One thread and scalar code give ${expected//$'\n'/ for the island and } for the crowd."

agrees() {
    local got
    got=$(hashes "$@") && echo "got $got" && [[ $got == "$expected" ]]
}

shares_no_hash() {
    local got
    got=$(hashes "$@") && ! grep -Fx "$expected" <<<"$got"
}

processor_has() {
    local flag
    for flag; do grep -qw "$flag" /proc/cpuinfo 2>/dev/null || return 1; done
}

# check_simd NAME [PROCESSOR_FLAG]...
check_simd() {
    if processor_has "${@:2}"; then
        check "the same with --simd $1" agrees "$islesim" --simd "$1"
    else
        skip "this processor has no $1"
    fi
}

check "other hashes with another seed" shares_no_hash "$islesim" --seed 987654321
for threads in 1 2 7; do
    check "the same with --threads $threads" agrees "$islesim" --threads "$threads"
done

case $(uname -m) in
x86_64)
    check_simd sse2
    check_simd avx2 avx2 bmi1 bmi2
    check_simd avx512 avx512f avx512dq avx512bw avx512vl
    ;;
aarch64 | arm64) check_simd neon ;;
esac

need "${clang_packages[@]}"
for compiler in gcc clang; do
    configure_strict "$compiler"
    compile "build-$compiler" cli/islesim
    check "the same from $compiler" agrees "build-$compiler/cli/islesim"
done

if $sample; then exit 0; fi

configure build-debug -Dbuildtype=debug -Dtests=disabled -Dbench=false
compile build-debug cli/islesim
check "the same from a debug build" agrees build-debug/cli/islesim

# glibc picks among variants of its math functions by what the processor offers.
GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX \
    check "the same with glibc's plainest math" agrees "$islesim"

if [[ $(uname -m) == x86_64 ]] && grep -qsx ID=debian /etc/os-release; then
    # shellcheck source=scripts/aarch64.sh
    source scripts/aarch64.sh
    build_aarch64
    for simd in scalar neon; do
        check "the same on aarch64 with --simd $simd" agrees islesim_aarch64 --simd "$simd"
    done
else
    skip "the aarch64 cross build needs Debian on x86-64"
fi
