#include "plan.h"

#include "report.h"
#include "text_stream.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Returns the end of the number, or NULL if there is none that fits. */
static const char *read_seed(const char *text, uint64_t *seed) {
    char *end = NULL;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && errno == 0 ? end : NULL;
}

static exit_status read_seeds(batch_plan *plan, const char *text) {
    uint64_t last = 0;
    const char *at = read_seed(text, &plan->first_seed);
    at = at && strncmp(at, "..", 2) == 0 ? read_seed(at + 2, &last) : NULL;
    if (!at || *at || last < plan->first_seed)
        return fail(EXIT_BAD_INPUT,
                    "--seeds: expected A..B, whole numbers of 64 bits with A <= B, got '%s'", text);
    if (last - plan->first_seed >= MAX_RUNS)
        return fail(EXIT_BAD_INPUT, "--seeds: a batch holds at most %d runs", MAX_RUNS);
    plan->seed_count = last - plan->first_seed + 1;
    return EXIT_DONE;
}

/* The first comma outside brackets and quotes, or the text's end. NULL if they do not pair up. */
static const char *end_of_value(const char *at) {
    size_t depth = 0;
    bool quoted = false;
    for (; *at && (*at != ',' || quoted || depth > 0); at++) {
        if (*at == '"') quoted = !quoted;
        if (quoted) {
            if (*at == '\\' && at[1]) at++;
        } else if (*at == '[' || *at == '{') {
            depth++;
        } else if (*at == ']' || *at == '}') {
            if (depth == 0) return NULL;
            depth--;
        }
    }
    return quoted || depth > 0 ? NULL : at;
}

static exit_status read_sweep(sweep *swept, const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return fail(EXIT_BAD_INPUT, "--sweep: expected KEY=V1,V2, got '%s'", text);
    swept->key = strndup(text, (size_t)(equals - text));
    swept->settings = calloc(strlen(equals), sizeof *swept->settings);
    if (!swept->key || !swept->settings) return fail_memory();
    for (const char *end = equals; *end;) {
        const char *value = end + 1;
        end = end_of_value(value);
        if (!end || end == value)
            return fail(EXIT_BAD_INPUT, "--sweep: value %zu of '%s' %s", swept->count + 1, text,
                        end ? "is empty" : "has an unmatched bracket or quote");
        size_t size = strlen(swept->key) + (size_t)(end - value) + sizeof "=";
        char *setting = malloc(size);
        if (!setting) return fail_memory();
        snprintf(setting, size, "%s=%.*s", swept->key, (int)(end - value), value);
        swept->settings[swept->count++] = setting;
    }
    return EXIT_DONE;
}

/* Refuses a sweep that something else would override, since its variants would not differ. */
static exit_status check_key(const batch_plan *plan, size_t which) {
    const char *key = plan->sweeps[which].key;
    if (strcmp(key, "seed") == 0)
        return fail(EXIT_BAD_INPUT, "--sweep: the seed is set by --seeds");
    if (strcmp(key, "ticks") == 0 && plan->has_ticks)
        return fail(EXIT_BAD_INPUT, "--sweep: the ticks are set by --ticks");
    for (size_t i = 0; i < which; i++)
        if (strcmp(key, plan->sweeps[i].key) == 0)
            return fail(EXIT_BAD_INPUT, "--sweep: '%s' is swept twice", key);
    return EXIT_DONE;
}

exit_status plan_read(batch_plan *plan, const char *seeds, text_list sweeps) {
    TRY(read_seeds(plan, seeds));
    if (sweeps.count > MAX_SWEEPS)
        return fail(EXIT_BAD_INPUT, "--sweep: a batch holds at most %d sweeps", MAX_SWEEPS);
    plan->sweep_count = sweeps.count;
    plan->variant_count = 1;
    for (size_t i = 0; i < sweeps.count; i++) {
        TRY(read_sweep(&plan->sweeps[i], sweeps.items[i]));
        TRY(check_key(plan, i));
        plan->variant_count *= plan->sweeps[i].count;
        if (plan->variant_count > MAX_VARIANTS)
            return fail(EXIT_BAD_INPUT, "--sweep: a batch holds at most %d variants", MAX_VARIANTS);
    }
    plan->run_count = plan->seed_count * plan->variant_count;
    if (plan->run_count <= MAX_RUNS) return EXIT_DONE;
    return fail(EXIT_BAD_INPUT, "a batch holds at most %d runs, and this one has %" PRIu64,
                MAX_RUNS, plan->run_count);
}

void plan_release(batch_plan *plan) {
    for (sweep *swept = plan->sweeps; swept < plan->sweeps + plan->sweep_count; swept++) {
        for (size_t i = 0; i < swept->count; i++) free(swept->settings[i]);
        free(swept->settings);
        free(swept->key);
    }
}

const char *sweep_value(const sweep *swept, size_t index) {
    return swept->settings[index] + strlen(swept->key) + 1;
}

static size_t value_index(const batch_plan *plan, size_t variant, size_t which) {
    for (size_t i = which + 1; i < plan->sweep_count; i++) variant /= plan->sweeps[i].count;
    return variant % plan->sweeps[which].count;
}

const char *plan_setting(const batch_plan *plan, size_t variant, size_t which) {
    return plan->sweeps[which].settings[value_index(plan, variant, which)];
}

const char *plan_value(const batch_plan *plan, size_t variant, size_t which) {
    return sweep_value(&plan->sweeps[which], value_index(plan, variant, which));
}

char *plan_label(const batch_plan *plan, size_t variant) {
    text_stream text;
    if (!text_stream_open(&text)) return NULL;
    FILE *to = text.to;
    for (size_t i = 0; i < plan->sweep_count; i++)
        fprintf(to, "%s%s", i > 0 ? " " : "", plan_setting(plan, variant, i));
    return text_stream_close(&text);
}

static void write_word(FILE *to, const char *before, const char *word) {
    bool plain = word[0] != '=';
    for (const char *at = word; *at; at++)
        plain = plain && (isalnum((unsigned char)*at) || strchr("_-+=./,:", *at));
    fprintf(to, "%s%s", before, plain ? "" : "'");
    for (; *word; word++) {
        if (*word == '\'') fputs("'\\'", to); /* close, an escaped quote, reopen */
        fputc(*word, to);
    }
    if (!plain) fputc('\'', to);
}

char *plan_command(const batch_plan *plan, uint64_t run) {
    text_stream text;
    if (!text_stream_open(&text)) return NULL;
    FILE *to = text.to;
    write_word(to, plan->scenario[0] == '-' ? "islesim run ./" : "islesim run ", plan->scenario);
    fprintf(to, " --seed %" PRIu64, plan_seed(plan, run));
    if (plan->has_ticks) fprintf(to, " --ticks %" PRIu64, plan->ticks);
    for (size_t i = 0; i < plan->settings.count; i++)
        write_word(to, " --set ", plan->settings.items[i]);
    for (size_t i = 0; i < plan->sweep_count; i++)
        write_word(to, " --set ", plan_setting(plan, plan_variant(plan, run), i));
    return text_stream_close(&text);
}
