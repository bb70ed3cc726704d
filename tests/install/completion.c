#include "base/simd.h"
#include "shell.h"

/* What bash would offer, sorted and with a space after each. `typed` is a program's path in the
 * build and its words as bash splits them; the last is being completed. */
static const char *offers(const char *typed) {
    return shell(formatted("set +e; source \"$SOURCE/share/islesim.bash\";"
                           "COMP_WORDS=(\"$BUILD\"/%s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                           "_islesim \"${COMP_WORDS[0]}\" \"${COMP_WORDS[COMP_CWORD]}\" "
                           "\"${COMP_WORDS[COMP_CWORD - 1]}\";"
                           "printf '%%s\\n' \"${COMPREPLY[@]}\" | LC_ALL=C sort | tr '\\n' ' '",
                           typed));
}

static bool is_built(const char *path) {
    for (const char *const *program = built_programs(); *program; program++)
        if (strcmp(*program, path) == 0) return true;
    return false;
}

Test(completion, offers_commands_and_their_own_options) {
    cr_expect_str_eq(offers("cli/islesim r"), "replay run ");
    cr_expect_str_eq(offers("cli/islesim help ba"), "bake batch ");
    cr_expect_str_eq(offers("cli/islesim --"), "--help --version ");
    cr_expect_str_eq(offers("cli/islesim run s.json --ti"), "--ticks --timing ");
    cr_expect_str_eq(offers("cli/islesim why --ti"), "--tick ");
    cr_expect_str_eq(offers("cli/islesim run --verify --j"), "--json ");
    if (is_built("viewer/islesim-view"))
        cr_expect_str_eq(offers("viewer/islesim-view --scr"), "--screenshot ");
    if (is_built("bench/islesim-bench"))
        cr_expect_str_eq(offers("bench/islesim-bench --quick sight mov"), "mover ");
}

Test(completion, offers_files_and_folders_only_where_they_belong) {
    shell("mkdir isles; touch 'is a file.json'");
    cr_expect_str_eq(offers("cli/islesim run is"), "is a file.json isles ");
    cr_expect_str_eq(offers("cli/islesim run --trace is"), "is a file.json isles ");
    cr_expect_str_eq(offers("cli/islesim new is"), "isles ");
    cr_expect_str_eq(offers("cli/islesim batch --out is"), "isles ");
    cr_expect_str_eq(offers("cli/islesim run --seed is"), " ");
}

Test(completion, takes_a_value_after_an_equals_sign) {
    cr_expect_str_eq(offers("cli/islesim path --algo = a"), "anyangle astar ");
    cr_expect_str_eq(offers("cli/islesim new --byte-order ="), "big little ");
}

/* The last list of the form "a, b or c" in a text, as offers() would give it. */
static const char *listed_in(const char *text) {
    scratch_text("text", text);
    return shell("tr -d \\' <text | grep -oE '([a-z0-9]+, )*[a-z0-9]+ or [a-z0-9]+' | tail -1 |"
                 "sed 's/ or /, /' | tr -d , | tr ' ' '\\n' | LC_ALL=C sort | tr '\\n' ' '");
}

static void expect_as_refused(const char *start) {
    program_result refusal = shell_try(formatted("\"$BUILD\"/%s zzz", start));
    cr_assert_eq(refusal.status, 2, "%s", refusal.err);
    cr_expect_str_eq(offers(formatted("%s ''", start)), listed_in(refusal.err));
}

Test(completion, offers_the_choices_that_the_programs_take) {
    scratch_text("s.json", "{\"format\": 1, \"terrain\": {\"size\": 8}}");
    expect_as_refused("cli/islesim path s.json --from 1,1 --to 2,2 --algo");
    expect_as_refused("cli/islesim new isle --heightmap a.raw --byte-order");
    if (is_built("viewer/islesim-view")) {
        expect_as_refused("viewer/islesim-view s.json --camera");
        expect_as_refused("viewer/islesim-view s.json --overlay");
        expect_as_refused("viewer/islesim-view s.json --quality");
    }
    /* These two refuse with the choices of one input, or of one processor. */
    cr_expect_str_eq(offers("cli/islesim plot --kind ''"),
                     listed_in(shell("\"$BUILD/cli/islesim\" plot --help | grep -e '^  --kind'")));
    const char *sets = "";
    for (sim_simd simd = 0; simd < SIM_SIMD_COUNT; simd++)
        sets = formatted("%s%s%s", sets, simd ? ", " : "", sim_simd_name(simd));
    cr_expect_str_eq(offers("cli/islesim run --simd ''"), listed_in(formatted("%s or auto", sets)));
}
