#include "input.h"

#include "report.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_JSON_BYTES = 256 << 20 };

const char *input_describe(input_type type) {
    switch (type) {
    case INPUT_SCENARIO: return "a scenario";
    case INPUT_TRACE: return "a trace";
    case INPUT_TIMING: return "a timing file";
    case INPUT_BATCH: return "a batch";
    case INPUT_BENCH: return "a benchmark's results";
    case INPUT_GRID: return "a grid";
    case INPUT_SHOT: return "a shot";
    }
    return "";
}

exit_status input_refuse(const plot_input *input, const char *parent, sim_error *error) {
    sim_error placed = *error;
    snprintf(placed.file, sizeof placed.file, "%.511s", input->path);
    snprintf(placed.json_path, sizeof placed.json_path, "%.127s%s%.127s", parent,
             *parent && *error->json_path ? "." : "", error->json_path);
    return fail_with(&placed);
}

static void take_name(plot_input *input, const char *operand) {
    size_t end = strlen(operand);
    while (end > 1 && operand[end - 1] == '/') end--;
    size_t start = end;
    while (start > 0 && operand[start - 1] != '/') start--;
    snprintf(input->name, sizeof input->name, "%.*s", (int)(end - start), operand + start);
}

/* A trace is gzipped, or its first key is "type", which no other input has. */
static exit_status sniff_trace(const char *path, bool *is_trace) {
    FILE *file = fopen(path, "r");
    if (!file) return fail_on_file(path, "read");
    char start[64] = {0};
    size_t count = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    const char *key = start + strspn(start, "\xef\xbb\xbf{ \t\r\n");
    *is_trace = (count >= 2 && memcmp(start, "\x1f\x8b", 2) == 0) ||
                strncmp(key, "\"type\"", strlen("\"type\"")) == 0;
    return EXIT_DONE;
}

static input_type type_of(const cJSON *document) {
    if (json_member(document, "variants")) return INPUT_BATCH;
    if (json_member(document, "phases")) return INPUT_TIMING;
    if (json_member(document, "results")) return INPUT_BENCH;
    if (json_member(document, "muzzle_velocity")) return INPUT_SHOT;
    return json_member(document, "format") || json_member(document, "extends") ? INPUT_SCENARIO : 0;
}

static exit_status find_file(plot_input *input, const char *operand) {
    struct stat info;
    if (stat(operand, &info) != 0) return fail_on_file(operand, "read");
    bool folder = S_ISDIR(info.st_mode);
    snprintf(input->path, sizeof input->path, folder ? "%s/summary.json" : "%s", operand);
    if (folder && stat(input->path, &info) != 0)
        return fail(EXIT_BAD_INPUT, "%s: the folder has no summary.json, so no finished batch",
                    operand);
    if (S_ISREG(info.st_mode)) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "%s: expected a regular file, since a plot reads it more than once",
                input->path);
}

exit_status input_recognise(plot_input *input, const char *operand) {
    take_name(input, operand);
    TRY(find_file(input, operand));
    input->type = INPUT_GRID;
    if (is_grid_name(input->path)) return EXIT_DONE;
    bool is_trace = false;
    TRY(sniff_trace(input->path, &is_trace));
    input->type = INPUT_TRACE;
    if (is_trace) return EXIT_DONE;

    sim_error error;
    input->document = json_parse_file(input->path, MOST_JSON_BYTES, &error);
    const char *ending = strrchr(input->path, '.');
    if (!input->document && ending && strcmp(ending, ".csv") == 0)
        return fail(EXIT_BAD_INPUT, "%s: a plot reads no CSV; give the batch's folder",
                    input->path);
    if (!input->document) return fail_with(&error);
    input->type = type_of(input->document);
    if (input->type == INPUT_SCENARIO) {
        cJSON_Delete(input->document);
        input->document = NULL;
    }
    if (input->type) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT,
                "%s: expected a scenario (which has a \"format\"), a trace, a shot, a batch, or "
                "the JSON of 'run --timing' or 'islesim-bench --json'",
                input->path);
}
