#include "csv.h"

#include "text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { SPREADSHEET_DIGITS = 15 };
static const char digits[] = "0123456789";

/* Writes a comma and then `prefix` and `text` as one cell. Some spreadsheets also split cells at
 * semicolons, so those are quoted too. People print these files, so controls become escapes. */
static void write_cell(FILE *to, const char *prefix, const char *text) {
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    fprintf(to, ",%s%s", quote, prefix);
    text_print_doubling(to, text, '"');
    fputs(quote, to);
}

/* Formulas, numbers and dates start with a sign, a digit or white space; listing what is safe
 * leaves none of them out. Two words are truth values. */
static void write_text(FILE *to, const char *text) {
    bool safe = isalpha((unsigned char)*text) || (*text && strchr("[{\"_", *text));
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0) safe = false;
    write_cell(to, safe ? "" : "'", text);
}

/* A number as JSON has them, and short enough that a spreadsheet keeps every digit. */
static bool is_short_number(const char *text) {
    text += *text == '-';
    size_t whole = strspn(text, digits), fraction = 0;
    if (whole == 0 || (whole > 1 && *text == '0')) return false;
    text += whole;
    if (*text == '.' && (fraction = strspn(text + 1, digits)) > 0) text += 1 + fraction;
    if (*text == 'e' || *text == 'E') {
        text += 1 + (text[1] == '+' || text[1] == '-');
        if (!isdigit((unsigned char)*text)) return false;
        text += strspn(text, digits);
    }
    return !*text && whole + fraction <= SPREADSHEET_DIGITS;
}

static void write_hash(FILE *to, uint64_t hash) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    const char *rest = text + strspn(text, digits);
    if (rest > text && *rest == 'e' && rest[1]) rest += 1 + strspn(rest + 1, digits);
    write_cell(to, *rest ? "" : "'", text);
}

static void write_metric(FILE *to, uint64_t value, bool is_measure) {
    fputc(',', to);
    if (value == METRIC_ABSENT) return;
    fprintf(to, "%" PRIu64, is_measure ? value / MILLIONTHS : value);
    uint64_t rest = is_measure ? value % MILLIONTHS : 0;
    if (rest > 0) fputc('.', to);
    for (uint64_t place = MILLIONTHS / 10; rest > 0; rest %= place, place /= 10)
        fputc(digits[rest / place], to);
}

void csv_write_header(FILE *to, const batch_plan *plan, const batch_columns *columns) {
    const name_list *metrics = &columns->metrics;
    fputs("seed", to);
    for (size_t i = 0; i < plan->sweep_count; i++) {
        const char *key = plan->sweeps[i].key;
        if (names_find(metrics, key) < metrics->count)
            write_cell(to, "set.", key);
        else
            write_text(to, key);
    }
    fputs(",outcome,ticks,hash", to);
    for (size_t i = METRIC_TICKS + 1; i < metrics->count; i++)
        write_text(to, metrics->items[i].text);
    fputc('\n', to);
}

void csv_write_row(FILE *to, const batch_plan *plan, const batch_columns *columns,
                   const run_result *result) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, plan_seed(plan, result->run));
    fprintf(to, "%s%s", is_short_number(seed) ? "" : "'", seed);
    for (size_t i = 0; i < plan->sweep_count; i++) {
        const char *value = plan_value(plan, plan_variant(plan, result->run), i);
        if (is_short_number(value) || strcmp(value, "true") == 0 || strcmp(value, "false") == 0)
            write_cell(to, "", value);
        else
            write_text(to, value);
    }
    write_text(to, columns->outcomes.items[result->outcome].text);
    fprintf(to, ",%" PRIu64, result->metrics[METRIC_TICKS]);
    write_hash(to, result->hash);
    for (size_t i = METRIC_TICKS + 1; i < columns->metrics.count; i++)
        write_metric(to, result->metrics[i], metric_is_measure(columns, i));
    fputc('\n', to);
}
