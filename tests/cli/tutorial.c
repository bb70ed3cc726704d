/* Follows docs/tutorial.md, from the page itself. */
#include "../support/files.h"
#include "program.h"

#include <criterion/criterion.h>
#include <string.h>

static const char *page(void) {
    return read_file(SOURCE_DIR "/docs/tutorial.md", NULL);
}

static const char *scenario(void) {
    static const char fence[] = "```json\n";
    const char *all = "";
    for (const char *at = page(); (at = strstr(at, fence));) {
        at += strlen(fence);
        all = formatted("%s%.*s", all, (int)(strstr(at, "```") - at), at);
    }
    return all;
}

static void assert_quoted(program_result result, const char *text) {
    cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
    assert_contains(result.out, text);
    assert_contains(page(), text);
}

Test(tutorial, its_json_is_the_shipped_file_and_under_forty_short_lines) {
    const char *text = scenario();
    cr_assert_str_eq(text, read_file(SOURCE_DIR "/examples/goose.json", NULL));
    int lines = 0;
    for (; *text; text = strchr(text, '\n') + 1, lines++) cr_assert_leq(strcspn(text, "\n"), 100);
    cr_assert_lt(lines, 40);
}

Test(tutorial, its_commands_do_what_it_says) {
    scratch_text("goose.json", scenario());
    assert_quoted(ISLESIM("run", "goose.json", "--trace", "goose.jsonl"),
                  "passed      honked by gerda before tick 120 (1, first at tick 82)");
    assert_contains(read_file(scratch_path("goose.jsonl"), NULL), "\"state\":\"return\"");
    cr_assert_eq(ISLESIM("run", "goose.json", "--set", "species.goose.senses.sight.range=0").status,
                 1);
    assert_quoted(ISLESIM("why", "goose.jsonl", "--agent", "gerda", "--tick", "82"),
                  "from graze to charge");
    assert_quoted(ISLESIM("why", "goose.jsonl", "--agent", "gerda", "--tick", "30"),
                  "out of range");
}
