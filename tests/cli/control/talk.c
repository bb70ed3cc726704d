#include "talk.h"

#include <string.h>

const char *with_quotes(const char *text) {
    char *copy = (char *)formatted("%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
    return copy;
}

void write_arena(const char *more) {
    scratch_text(
        "s.json",
        with_quotes(formatted(
            "{'format': 1, 'seed': 7, 'ticks': 300, 'terrain': {'size': 60},"
            " 'brains': {'moody': {'variables': {'mood': 2}, 'do': 'idle'}},"
            " 'species': {'pet': {'brain': 'moody'}},"
            " 'players': [{'name': 'hunter', 'at': [10, 20]},"
            "  {'name': 'ghost', 'at': [55, 5], 'driver': 'host'}],"
            " 'food': [{'at': [50, 2]}],"
            " 'creatures': [{'name': 'guard', 'species': 'sentry', 'at': [10, 30]},"
            "  {'name': 'runner', 'species': 'walker', 'at': [10, 5], 'goal': [45, 5]},"
            "  {'name': 'pack', 'species': 'spawn', 'count': 2, 'area': [45, 50, 58, 58]}]%s}",
            more)));
}

const cJSON *json_lines(const char *text) {
    cJSON *lines = (cJSON *)json_parse("[]");
    for (const char *end; *text; text = end + 1) {
        end = strchr(text, '\n');
        cr_assert_not_null(end, "the last line has no end: %s", text);
        const cJSON *line = json_parse(formatted("%.*s", (int)(end - text), text));
        cJSON_AddItemToArray(lines, cJSON_Duplicate(line, true));
    }
    return lines;
}

program_result tell(const char *requests, const char *const *words) {
    const char *path = scratch_text("requests", with_quotes(requests));
    return program_run((program_setup){.in_path = path}, words);
}

const cJSON *answers_to(const char *requests, const char *const *words) {
    program_result result = tell(requests, words);
    cr_assert_eq(result.status, 0, "%s", result.err);
    cr_assert_null(strstr(result.out, "\"ok\": false"), "%.3000s", result.out);
    return json_lines(result.out);
}
