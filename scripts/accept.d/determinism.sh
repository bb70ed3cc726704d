# shellcheck shell=bash disable=SC2154
# One hash on any thread count, instruction set, compiler, optimisation level and processor.

# hashes TICKS PROGRAM [OPTION]...
hashes() {
    local name report
    for name in $(shipped_scenarios); do
        # A run this short may leave expectations unmet, which is status 1.
        report=$("$2" run "scenarios/$name" --ticks "$1" --json "${@:3}" 2>"$work/notes") ||
            (($? == 1)) || { cat "$work/notes" >&2 && return 1; }
        echo "$name $(jq -er .hash <<<"$report")"
    done
}

goldens=$(awk '/\.json / { print $1, $2 }' tests/goldens.txt)
$sample || long_runs=$(hashes 3000 "$islesim" --threads 1 --simd scalar)

agrees() {
    diff <(echo "$goldens") <(hashes 300 "$@") || return
    $sample || diff <(echo "$long_runs") <(hashes 3000 "$@")
}

shares_no_hash() {
    local got
    got=$(hashes 300 "$@") && ! grep -Fx "$goldens" <<<"$got"
}

processor_has() {
    local flag
    for flag; do grep -qw "$flag" /proc/cpuinfo 2>/dev/null || return 1; done
}

# check_simd NAME [PROCESSOR_FLAG]...
check_simd() {
    if processor_has "${@:2}"; then
        check "the golden hashes with --simd $1" agrees "$islesim" --simd "$1"
    else
        skip "this processor has no $1"
    fi
}

check "other hashes with another seed" shares_no_hash "$islesim" --seed 987654321
for threads in 1 2 7; do
    check "the golden hashes with --threads $threads" agrees "$islesim" --threads "$threads"
done

check_simd scalar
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
done
check "the golden hashes from gcc at -O3" agrees build-gcc/cli/islesim
check "the golden hashes from clang at -O0" agrees build-clang/cli/islesim

# check_build COMPILER LEVEL
check_build() {
    CC=$1 configure "build-$1-O$2" -Dbuildtype=plain -Doptimization="$2" -Dtests=disabled -Dbench=false
    compile "build-$1-O$2" cli/islesim
    check "the golden hashes from $1 at -O$2" agrees "build-$1-O$2/cli/islesim"
}

if ! $sample; then
    check_build gcc 0
    check_build clang 3
fi

# glibc picks among variants of its math functions by what the processor offers.
GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX \
    check "the golden hashes with glibc's plainest math" agrees "$islesim"

if $sample; then
    skip "a sample has no cross build"
elif [[ $(uname -m) == x86_64 ]] && grep -qsx ID=debian /etc/os-release; then
    # shellcheck source=scripts/aarch64.sh
    source scripts/aarch64.sh
    build_aarch64
    check "the golden hashes on aarch64 with NEON" agrees islesim_aarch64 --simd neon
    check "the golden hashes on aarch64 in scalar code" agrees islesim_aarch64 --simd scalar
else
    skip "the aarch64 cross build needs Debian on x86-64"
fi
