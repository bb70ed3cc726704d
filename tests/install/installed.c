/* `meson install`, into the scratch folder. scripts/accept install starts from a tarball. */
#include "shell.h"

#include <islesim/types.h>

/* Leaves the script in the prefix, with pkg-config pointed there. */
#define IN_PREFIX                                                                                  \
    "cd \"$(dirname \"$(find \"$PWD/root\" -name bin)\")\";"                                       \
    "export PKG_CONFIG_PATH=$(dirname \"$(find \"$PWD\" -name islesim.pc)\");"                     \
    "ask() { pkg-config --define-variable=prefix=\"$PWD\" \"$@\" islesim; };"
#define COMPILE_CALLER "cc \"$SOURCE/tests/install/caller.c\" "

Test(installed, has_all_its_parts_and_links_both_ways) {
    shell("meson install -C \"$BUILD\" --no-rebuild --quiet --destdir \"$PWD/root\"");
    for (const char *const *program = built_programs(); *program; program++)
        shell(formatted(IN_PREFIX "name=%s; bin/$name --help; grep -q 'islesim [0-9]' "
                                  "share/man/man1/$name.1; ls share/bash-completion/*/$name",
                        strchr(*program, '/') + 1));
    shell(IN_PREFIX "diff -r include \"$SOURCE/libsim/include\";"
                    "cmp \"$(ask --variable=schema)\" \"$SOURCE/share/scenario.schema.json\";"
                    "bin/islesim run \"$(ask --variable=scenarios)/senses/behind-ridge.json\"");
    shell(IN_PREFIX "cd share/doc/islesim; diff -r -x meson.build -x __pycache__ examples "
                    "\"$SOURCE/examples\"");

    const char *expected = shell("\"$BUILD/tests/install/caller\"");
    cr_expect_str_eq(shell(IN_PREFIX COMPILE_CALLER
                           "$(ask --cflags --libs);"
                           "LD_LIBRARY_PATH=$(ask --variable=libdir) ./a.out"),
                     expected);
    cr_expect_str_eq(shell(IN_PREFIX
                           "rm \"$(ask --variable=libdir)\"/libislesim.so*;" COMPILE_CALLER
                           "$(ask --static --cflags --libs); ./a.out"),
                     expected);
}

Test(installed, each_program_gives_its_release_and_reports_help_that_it_cannot_write) {
    for (const char *const *program = built_programs(); *program; program++) {
        cr_expect_str_eq(shell(formatted("\"$BUILD/%s\" --version", *program)),
                         formatted("%s %s\n", strchr(*program, '/') + 1, sim_version()));
        assert_refused(shell_try(formatted("\"$BUILD/%s\" --help >/dev/full", *program)), 3,
                       "No space left on device");
    }
}
