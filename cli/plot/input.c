#include "input.h"

#include "capacities.h"
#include "load.h"
#include "report.h"
#include "text.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUMMARY_NAME "summary.json"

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

/* The first of these that is a key at the top level tells what a file is. */
static const struct {
    const char *key;
    input_type type;
} MARKS[] = {{"variants", INPUT_BATCH},  {"phases", INPUT_TIMING},
             {"results", INPUT_BENCH},   {"muzzle_velocity", INPUT_SHOT},
             {"format", INPUT_SCENARIO}, {"extends", INPUT_SCENARIO}};
enum { MARK_COUNT = sizeof MARKS / sizeof *MARKS, LONGEST_MARK = 32 };

static input_type type_of(const cJSON *document) {
    for (size_t i = 0; i < MARK_COUNT; i++)
        if (json_member(document, MARKS[i].key)) return MARKS[i].type;
    return 0;
}

typedef struct skimming {
    FILE *file;
    bool utf16, big_endian;
} skimming;

/* A byte of UTF-8 or a unit of UTF-16, or EOF. */
static int next_unit(const skimming *text) {
    int first = getc(text->file);
    if (!text->utf16 || first == EOF) return first;
    int second = getc(text->file);
    if (second == EOF) return EOF;
    return text->big_endian ? first << 8 | second : second << 8 | first;
}

static void skip_comment(const skimming *text) {
    bool is_block = next_unit(text) == '*';
    for (int last = 0, unit; (unit = next_unit(text)) != EOF; last = unit)
        if (is_block ? last == '*' && unit == '/' : unit == '\n' || unit == '\r') return;
}

/* Reads to the end of a string. Returns its place in MARKS, or MARK_COUNT. */
static size_t read_mark(const skimming *text) {
    char word[LONGEST_MARK] = {0};
    size_t length = 0, mark = 0;
    for (int unit; (unit = next_unit(text)) != EOF && unit != '"';) {
        if (unit == '\\') next_unit(text);
        if (length + 1 < sizeof word) word[length++] = (char)(unit <= '~' ? unit : '?');
    }
    while (mark < MARK_COUNT && strcmp(word, MARKS[mark].key) != 0) mark++;
    return mark;
}

/* As type_of, for all that the library reads: comments, trailing commas and UTF-16 too. */
static input_type skim_type(const char *path) {
    skimming text = {.file = fopen(path, "rb")};
    if (!text.file) return 0;
    int first = getc(text.file), second = getc(text.file);
    text.big_endian = first == 0xfe || first == 0;
    text.utf16 = text.big_endian || first == 0xff || second == 0;
    size_t best = MARK_COUNT, last = MARK_COUNT;
    bool rewound = fseek(text.file, 0, SEEK_SET) == 0;
    for (long depth = 0, unit; rewound && (unit = next_unit(&text)) != EOF;) {
        depth += (unit == '{' || unit == '[') - (unit == '}' || unit == ']');
        if (unit == '/') skip_comment(&text);
        if (unit == '"') last = read_mark(&text);
        if (unit == ':' && depth == 1 && last < best) best = last;
    }
    fclose(text.file);
    return best < MARK_COUNT ? MARKS[best].type : 0;
}

static bool is_summary_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return strcmp(slash ? slash + 1 : path, SUMMARY_NAME) == 0;
}

static exit_status find_file(plot_input *input, const char *operand, off_t *bytes) {
    struct stat info;
    if (stat(operand, &info) != 0) return fail_on_file(operand, "read");
    bool folder = S_ISDIR(info.st_mode);
    snprintf(input->path, sizeof input->path, folder ? "%s/" SUMMARY_NAME : "%s", operand);
    if (is_summary_name(input->path) && lstat(input->path, &info) != 0)
        return fail(EXIT_BAD_INPUT, "%s: the folder has no summary.json, so no finished batch",
                    operand);
    *bytes = info.st_size;
    if (S_ISREG(info.st_mode)) return EXIT_DONE;
    if (S_ISLNK(info.st_mode))
        return fail(EXIT_BAD_INPUT, "%s: is a link, which a batch never writes", input->path);
    return fail(EXIT_BAD_INPUT, "%s: expected a regular file, since a plot reads it more than once",
                input->path);
}

exit_status input_recognise(plot_input *input, const char *operand) {
    take_name(input, operand);
    off_t bytes = 0;
    TRY(find_file(input, operand, &bytes));
    input->type = INPUT_GRID;
    if (is_grid_name(input->path)) return EXIT_DONE;
    bool is_trace = false;
    TRY(sniff_trace(input->path, &is_trace));
    input->type = INPUT_TRACE;
    if (is_trace || is_trace_name(input->path)) return EXIT_DONE;
    if (bytes > MAX_INPUT_BYTES)
        return fail(EXIT_BAD_INPUT, "%s: the file is over the limit of %d MiB", input->path,
                    MAX_INPUT_BYTES >> 20);

    input->type = skim_type(input->path);
    if (input->type == INPUT_SCENARIO && is_summary_name(input->path))
        return fail(EXIT_BAD_INPUT, "%s: expected a batch's summary, got a scenario", input->path);
    if (input->type == INPUT_SCENARIO || input->type == INPUT_SHOT) return EXIT_DONE;

    sim_error error;
    input->document = json_parse_file(input->path, MAX_INPUT_BYTES, &error);
    if (!input->document && name_ends_in(input->path, ".csv"))
        return fail(EXIT_BAD_INPUT, "%s: a plot reads no CSV; give the batch's folder",
                    input->path);
    if (!input->document) return fail_with(&error);
    input->type = type_of(input->document);
    if (input->type) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT,
                "%s: expected a scenario (which has a \"format\"), a trace, a shot, a batch, or "
                "the JSON of 'run --timing' or 'islesim-bench --json'",
                input->path);
}
