/* What the library's machine code calls and contains, read with nm and objdump. */
#include "sources.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

#define LIBRARY BUILD_DIR "/libsim/libislesim.a"
#define OFFENDER BUILD_DIR "/tests/project/liboffender.a"

#define IMPORTS "nm --undefined-only --print-file-name"
#define IMPORT_OF(names) " U _*(" names ")$"
#define SYMBOLS "objdump --syms"
#define DISASSEMBLY "objdump --disassemble --no-show-raw-insn"

/* All of <math.h> whose results differ between machines or between versions of the C library. */
static const char *const unportable_math =
    IMPORT_OF("c?(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|"
              "[lt]gamma|[jy][01n]|fma|fmin|fmax)[fl]?(_finite|_r)?");
static const char *const printing_or_stopping =
    IMPORT_OF("v?[fd]?printf(_chk)?|f?puts|f?putc|putchar|perror|stdout|stderr|"
              "(quick_)?[eE]xit|abort|assert_fail|raise");
/* These keep state of their own for the whole process. */
static const char *const sharing_state = IMPORT_OF(
    "s?rand(om)?|[dlms]rand48|strtok|setlocale|localeconv|(local|gm|asc|c)time|setenv|chdir|"
    "umask|signal|sigaction|cJSON_(Parse|Print|InitHooks|GetErrorPtr|Version)[A-Za-z]*");
/* An object in a section that stays writable. Names that start with __ or . are the compiler's. */
static const char *const mutable_object = " (O \\.(data(\\.rel(\\.local)?)?|bss)|O \\*COM\\*| "
                                          "\\.t(data|bss))\t[0-9a-f]+ +(\\.hidden )?_?[A-Za-z]";
/* What reads or compares text by the host's locale, in which I may not be the capital of i. */
static const char *const following_the_locale =
    IMPORT_OF("ctype_.*|to(lower|upper)|is(al(num|pha)|digit|space|upper|lower|print|punct)|"
              "strn?casecmp|strcasestr|strcoll|.*scanf|atof");
/* x86-64, then aarch64. */
static const char *const fused_instruction =
    ":[[:space:]]+(vfn?m(add|sub)[a-z0-9]*|fn?m(add|sub|l[as]l?2?)|fcmla)[[:space:]]";

/* The lines that the tool prints about the file and that match, one after another. */
static const char *matches(const char *tool, const char *file, const char *pattern) {
    regex_t expression;
    cr_assert_eq(regcomp(&expression, pattern, REG_EXTENDED | REG_NOSUB | REG_NEWLINE), 0);
    setenv("INSPECTED_FILE", file, 1); /* so that its name needs no quoting */
    FILE *output = popen(formatted("%s \"$INSPECTED_FILE\"", tool), "r");
    cr_assert_not_null(output);
    const char *found = "";
    for (char line[4096]; fgets(line, sizeof line, output);)
        if (regexec(&expression, line, 0, NULL, 0) == 0 && strlen(found) < 2000)
            found = formatted("%s%s", found, line);
    regfree(&expression);
    cr_assert_eq(pclose(output), 0, "%s failed on %s", tool, file);
    return found;
}

Test(binary, the_library_calls_no_math_that_differs_between_machines) {
    const char *found = matches(IMPORTS, LIBRARY, unportable_math);
    cr_expect_str_empty(found, "%s", found);

    found = matches(IMPORTS, OFFENDER, unportable_math);
    cr_expect(strstr(found, "sinf") && strstr(found, "pow") && !strstr(found, "sqrt"));
}

Test(binary, the_library_never_prints_exits_or_aborts) {
    const char *found = matches(IMPORTS, LIBRARY, printing_or_stopping);
    cr_expect_str_empty(found, "%s", found);

    found = matches(IMPORTS, OFFENDER, printing_or_stopping);
    cr_expect(strstr(found, "printf") && strstr(found, "exit") && strstr(found, "abort"));
}

Test(binary, the_library_has_no_mutable_globals_and_uses_none) {
    const char *found = matches(SYMBOLS, LIBRARY, mutable_object);
    cr_expect_str_empty(found, "%s", found);
    found = matches(IMPORTS, LIBRARY, sharing_state);
    cr_expect_str_empty(found, "%s", found);

    found = matches(SYMBOLS, OFFENDER, mutable_object);
    cr_expect(strstr(found, "zeroed") && strstr(found, "counted") && strstr(found, "pointing") &&
                  strstr(found, "per_thread") && !strstr(found, "constant"),
              "%s", found);
    cr_expect_str_not_empty(matches(IMPORTS, OFFENDER, sharing_state));
}

Test(binary, the_library_knows_letters_without_the_locale) {
    const char *found = matches(IMPORTS, LIBRARY, following_the_locale);
    cr_expect_str_empty(found, "%s", found);

    cr_expect_not_null(strstr(matches(IMPORTS, OFFENDER, following_the_locale), "strcasecmp"));
}

Test(binary, the_library_has_no_fused_multiply_add) {
    const char *found = matches(DISASSEMBLY, LIBRARY, fused_instruction);
    cr_expect_str_empty(found, "%s", found);

    cr_expect_str_not_empty(matches(DISASSEMBLY, OFFENDER, fused_instruction));
}
