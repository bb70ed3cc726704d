/* What a host's compiler and linker see. */
#include "shell.h"

#define HEADERS "\"$SOURCE\"/libsim/include/islesim/{*,*/*}.h"
#define INCLUDE " -I\"$SOURCE/libsim/include\" "
#define STRICT " -fsyntax-only -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef"

static const char *foreign_symbols(const char *nm_arguments) {
    return shell(
        formatted("nm --defined-only --extern-only %s >symbols; grep -q sim_version symbols;"
                  "awk 'NF == 3 && $3 !~ /^sim_/ { print $3 }' symbols",
                  nm_arguments));
}

Test(interface, only_sim_symbols_can_meet_a_hosts) {
    const char *found = foreign_symbols("--dynamic \"$BUILD/libsim/libislesim.so\"");
    cr_expect_str_empty(found, "%s", found);
    found = foreign_symbols("\"$BUILD/libsim/libislesim.a\"");
    cr_expect_str_empty(found, "%s", found);
    assert_contains(foreign_symbols("\"$BUILD/tests/install/caller\""), "main\n");
}

/* Each file on a command line is compiled by itself. */
Test(interface, each_header_compiles_alone_as_c) {
    shell("cc -std=c99 -Wstrict-prototypes" STRICT INCLUDE "-x c " HEADERS);
}

Test(interface, each_header_compiles_alone_as_cpp) {
    need_command("c++");
    shell("c++ -std=c++11 -Wold-style-cast" STRICT INCLUDE "-x c++ " HEADERS);
    /* All together and with the newest keywords; and the names are not mangled. */
    shell("{ printf '#include \"%s\"\\n' " HEADERS "; echo 'int main() { return !sim_version(); }';"
          "} | c++ -std=c++20" INCLUDE "-x c++ - -L\"$BUILD/libsim\" -lislesim");
}

/* The size and alignment of each struct in the public headers and in `more`, from the assembly. */
static const char *layouts(const char *flags, const char *more) {
    scratch_text("more.h", more);
    return shell(formatted("{ printf '#include \"%%s\"\\n' " HEADERS " more.h;"
                           "  sed -nE 's/^} (sim_[a-z0-9_]+);.*/"
                           "const int layout_of_\\1[] = {sizeof(\\1), _Alignof(\\1)};/p' " HEADERS
                           " more.h;"
                           "} | cc %s" INCLUDE "-S -o - -x c - | grep -E '^layout_of_|\\.long'",
                           flags));
}

Test(wide_vectors, change_no_public_structs_size_or_alignment) {
#ifndef __x86_64__
    cr_skip_test("only x86-64 has vectors of several widths");
#endif
    const char *plain = layouts("", "");
    assert_contains(plain, "layout_of_sim_camera:");
    cr_expect_str_eq(layouts("-mavx2 -mfma", ""), plain);
    cr_expect_str_eq(layouts("-mavx512f", ""), plain);

    const char *offender = "typedef struct {\n#ifdef __AVX__\n_Alignas(32)\n#endif\n"
                           "float m[16];\n} sim_offender;\n";
    cr_expect(strcmp(layouts("-mavx2", offender), layouts("", offender)) != 0);
}

Test(wide_vectors, fill_a_plain_callers_heap_with_the_same_bits) {
#ifdef __x86_64__
    bool can_run = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    bool can_run = false;
#endif
    if (!can_run) cr_skip_test("this processor has no AVX2");
    shell("objdump -d \"$BUILD/tests/install/libwide.a\" >code; grep -q vmul code");
    const char *plain = shell("\"$BUILD/tests/install/caller\"");
    assert_contains(plain, "\nbones ");
    cr_expect_str_eq(shell("\"$BUILD/tests/install/caller_of_wide\""), plain);
}
