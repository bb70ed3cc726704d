/* Follows the README and the manual as a reader would, from the Markdown itself.
 *
 * Each line of a `sh` block is a command. In a `console` block a command follows "$ ", and the
 * lines after it are all that it prints, with "..." for any number of lines. A command must
 * succeed, unless the next is `echo $?`. A block that opens with "json NAME" is saved as NAME. */
#include "../support/files.h"
#include "program.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VIEWER BUILD_DIR "/viewer/islesim-view"

typedef struct block {
    const char *kind, *text;
} block;

static bool starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *first_line(const char *text) {
    return formatted("%.*s", (int)strcspn(text, "\n"), text);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static const char *page(const char *path) {
    return read_file(formatted("%s/%s", SOURCE_DIR, path), NULL);
}

/* Moves *rest past the next fenced block. */
static bool next_block(const char **rest, block *found) {
    const char *open = strstr(*rest, "\n```");
    if (!open) return false;
    const char *text = next_line(open + 1), *close = strstr(text - 1, "\n```");
    cr_assert_not_null(close, "a block is not closed: %s", first_line(text));
    *found = (block){first_line(open + 4), formatted("%.*s", (int)(close + 1 - text), text)};
    *rest = close + 4;
    return true;
}

static bool matches(const char *shown, const char *printed) {
    for (; *shown; shown = next_line(shown), printed = next_line(printed)) {
        if (starts(shown + strspn(shown, " "), "...\n")) {
            for (; !matches(next_line(shown), printed); printed = next_line(printed))
                if (!*printed) return false;
            return true;
        }
        if (strncmp(shown, printed, (size_t)(next_line(shown) - shown)) != 0) return false;
    }
    return !*printed;
}

/* One terminal: exported variables and $? carry over, and stderr is mixed with stdout. */
static program_result type(const char *command) {
    const char *script = formatted("exec 2>&1; . ./.terminal\n%s\ns=$?\n"
                                   "{ export -p; echo \"(exit $s)\"; } >.terminal; test $s = 0",
                                   command);
    return program_run((program_setup){.program = "/bin/sh"}, WORDS("-c", script));
}

/* Returns what is wrong, or NULL. `shown` is NULL where the page shows no output. */
static const char *fault_of_command(const char *command, const char *shown, bool may_fail) {
    /* These build the project and run this very test. `scripts/accept debian` runs them. */
    if (starts(command, "scripts/")) {
        const char *script = formatted("%s/%.*s", SOURCE_DIR, (int)strcspn(command, " "), command);
        return access(script, X_OK) == 0 ? NULL : formatted("%s\nis not a script", command);
    }
    if (strstr(command, "islesim-view ") && access(VIEWER, X_OK) != 0) return NULL;
    program_result result = type(command);
    if ((result.status == 0 || may_fail) && (!shown || matches(shown, result.out))) return NULL;
    return formatted("%s\n%s and prints:\n%s", command, result.status ? "fails" : "succeeds",
                     result.out);
}

static const char *fault_of_block(block given) {
    if (starts(given.kind, "json ")) scratch_text(given.kind + strlen("json "), given.text);
    bool console = strcmp(given.kind, "console") == 0;
    if (!console && strcmp(given.kind, "sh") != 0) return NULL;
    const char *fault = NULL;
    for (const char *at = given.text, *end; *at && !fault; at = end) {
        if (console && !starts(at, "$ ")) return formatted("%s\nis no command", first_line(at));
        const char *output = end = next_line(at);
        while (console && *end && !starts(end, "$ ")) end = next_line(end);
        const char *shown = console ? formatted("%.*s", (int)(end - output), output) : NULL;
        fault =
            fault_of_command(first_line(console ? at + 2 : at), shown, starts(end, "$ echo $?"));
    }
    return fault;
}

/* Follows the blocks of one kind, or with NULL all of them. */
static void follow(const char *path, const char *kind) {
    int followed = 0;
    block found;
    for (const char *rest = page(path); next_block(&rest, &found);) {
        if (kind && strcmp(found.kind, kind) != 0) continue;
        const char *fault = fault_of_block(found);
        cr_assert_null(fault, "%s: %s", path, fault);
        followed++;
    }
    cr_assert_gt(followed, 0, "%s has nothing to follow", path);
}

/* Makes the scratch folder look like a built source tree. Its viewer draws one small picture in
 * place of opening a window. */
static void lay_out_a_tree(void) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    setenv("XDG_CONFIG_HOME", scratch_path("."), 1);
    setenv("SOURCE", SOURCE_DIR, 1);
    setenv("BUILD", BUILD_DIR, 1);
    scratch_text(".terminal", "");
    scratch_text(".viewer", "#!/bin/sh\n"
                            "export ASAN_OPTIONS=abort_on_error=1:detect_leaks=0 # Mesa leaks\n"
                            "exec \"$BUILD/viewer/islesim-view\" \"$@\" --screenshot .view.png "
                            "--size 64,64 --quality low\n");
    program_result laid =
        type("cp -R \"$SOURCE/scenarios\" \"$SOURCE/examples\" . && chmod -R u+w . &&"
             " mkdir -p build/viewer && ln -s \"$BUILD/cli\" build &&"
             " chmod +x .viewer && mv .viewer build/viewer/islesim-view");
    cr_assert_eq(laid.status, 0, "%s", laid.out);
}

static void set_the_path(void) {
    const char *line = strstr(page("README.md"), "\nexport PATH=");
    cr_assert_not_null(line);
    cr_assert_eq(type(first_line(line + 1)).status, 0);
}

TestSuite(manual, .init = lay_out_a_tree);

Test(manual, the_readme_does_what_it_says) {
    /* Stand-ins for the reader's own files. */
    cr_assert_eq(type("cp scenarios/stalker.png hills.png").status, 0);
    scratch_text("house.obj", "v 0 0 0\nv 4 0 0\nv 0 0 4\nv 0 3 0\n"
                              "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
    follow("README.md", NULL);
}

Test(manual, the_first_tutorial_does_what_it_says) {
    follow("docs/first-steps.md", NULL);
}

Test(manual, the_second_tutorial_does_what_it_says) {
    set_the_path();
    follow("docs/tutorial.md", NULL);
}

Test(manual, the_second_tutorial_spells_out_the_shipped_goose_in_under_forty_short_lines) {
    const char *text = "";
    block found;
    for (const char *rest = page("docs/tutorial.md"); next_block(&rest, &found);)
        if (strcmp(found.kind, "json") == 0) text = formatted("%s%s", text, found.text);
    cr_assert_str_eq(text, page("examples/goose.json"));
    int lines = 0;
    for (; *text; text = next_line(text), lines++) cr_assert_leq(strcspn(text, "\n"), 100);
    cr_assert_lt(lines, 40);
}

Test(manual, the_reference_pages_show_true_output) {
    set_the_path();
    follow("docs/ballistics.md", "console");
    follow("docs/commands.md", "console");
    follow("docs/why.md", "console");
}

Test(manual, each_whole_scenario_in_it_meets_its_expectations) {
    glob_t pages;
    cr_assert_eq(glob(SOURCE_DIR "/docs/*.md", 0, NULL, &pages), 0);
    int count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        block found;
        for (const char *rest = read_file(pages.gl_pathv[i], NULL); next_block(&rest, &found);) {
            bool whole = strcmp(found.kind, "json") == 0 && starts(found.text, "{\n  \"format\"");
            if (!whole || !strstr(found.text, "\n  \"expect\": [")) continue;
            scratch_text("example.json", found.text);
            program_result result = ISLESIM("run", "example.json");
            cr_expect_eq(result.status, 0, "%s: %s%s", pages.gl_pathv[i], result.out, result.err);
            count++;
        }
    }
    globfree(&pages);
    cr_assert_geq(count, 4);
}

Test(manual, a_wrong_command_or_output_is_found) {
    const block right[] = {{"sh", "export A=1\ntest $A = 1 # a comment\n"},
                           {"console", "$ seq 5\n1\n  ...\n4\n...\n$ false\n$ echo $?\n1\n"}},
                wrong[] = {{"sh", "true\nfalse\n"},
                           {"sh", "scripts/nothing\n"},
                           {"console", "true\n"},
                           {"console", "$ false\n"},
                           {"console", "$ true\n$ echo $?\n1\n"},
                           {"console", "$ echo 1 >&2\n"},
                           {"console", "$ echo 12\n1\n"},
                           {"console", "$ seq 3\n1\n3\n"},
                           {"console", "$ seq 3\n1\n2\n3\n4\n"},
                           {"console", "$ seq 3\n...\n3\n...\n1\n"}};
    for (size_t i = 0; i < sizeof right / sizeof *right; i++)
        cr_expect_null(fault_of_block(right[i]), "%s", right[i].text);
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        cr_expect_not_null(fault_of_block(wrong[i]), "%s", wrong[i].text);
}
