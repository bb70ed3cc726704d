/* Holds the man pages to the programs' tables of options. */
#include "shell.h"

static const char *page_of(const char *program) {
    return formatted("\"$SOURCE/share/man/%s.1.in\"", strchr(program, '/') + 1);
}

Test(man_pages, list_the_options_that_the_programs_have) {
    for (const char *const *program = built_programs(); *program; program++) {
        program_result difference = shell_try(
            formatted("python3 \"$SOURCE/share/generate/man.py\" %s \"$BUILD/%s\" | diff %s -",
                      page_of(*program), *program, page_of(*program)));
        cr_expect_eq(difference.status, 0, "run scripts/reference: %s%s", difference.out,
                     difference.err);
    }
}

Test(man_pages, are_set_without_a_warning) {
    need_command("groff");
    for (const char *const *program = built_programs(); *program; program++) {
        program_result set =
            shell_try(formatted("groff -man -ww -Tascii -P-cbou %s", page_of(*program)));
        cr_expect_str_empty(set.err, "%s", set.err);
        assert_contains(set.out, "--json Print one JSON document.");
    }
}
