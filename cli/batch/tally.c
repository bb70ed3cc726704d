#include "tally.h"

#include "report.h"
#include "suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct outcome_counts {
    uint64_t runs;
    uint64_t gained, lost; /* seeds that end so only here, and only in the first variant */
} outcome_counts;

typedef struct metric_samples {
    sample values, differences;
} metric_samples;

const name_list *tally_names(const batch_tally *tally, bool of_rates) {
    return of_rates ? &tally->columns->outcomes : &tally->columns->metrics;
}

static bool read_limit(const char *text, size_t length, double *limit) {
    char digits[64], *end = NULL;
    if (length == 0 || length >= sizeof digits || strspn(text, "+-.0123456789eE") < length)
        return false;
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    *limit = strtod(digits, &end);
    return !*end && isfinite(*limit);
}

static exit_status refuse_name(const name_list *names, const char *kind, const char *name) {
    suggestion nearest = {.typed = name};
    char known[4096] = "";
    for (size_t i = 0; i < names->count; i++) {
        size_t used = strlen(known);
        suggestion_offer(&nearest, names->items[i].text);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", names->items[i].text);
    }
    if (nearest.best)
        return fail(EXIT_BAD_INPUT, "--expect: unknown %s '%s'; did you mean '%s'?", kind, name,
                    nearest.best);
    return fail(EXIT_BAD_INPUT, "--expect: unknown %s '%s'; this batch has %s", kind, name, known);
}

/* BOUND_KINDS if it starts as none does. */
static bound_kind kind_of(const char *text) {
    static const char *const starts[BOUND_KINDS] = {"rate(", "mean(", "min(", "max("};
    bound_kind kind = BOUND_RATE;
    while (kind < BOUND_KINDS && strncmp(text, starts[kind], strlen(starts[kind])) != 0) kind++;
    return kind;
}

static exit_status read_bound(const batch_tally *tally, const char *text, bound *wanted) {
    wanted->kind = kind_of(text);
    bool is_rate = wanted->kind == BOUND_RATE;
    const char *equals = wanted->kind != BOUND_KINDS ? strrchr(text, '=') : NULL;
    const char *dots = equals && equals[-1] == ')' ? strstr(equals, "..") : NULL;
    if (!dots || !read_limit(equals + 1, (size_t)(dots - equals - 1), &wanted->low) ||
        !read_limit(dots + 2, strlen(dots + 2), &wanted->high) || wanted->low > wanted->high)
        return fail(EXIT_BAD_INPUT,
                    "--expect: expected rate(OUTCOME)=LO..HI with LO <= HI, or likewise "
                    "mean(METRIC), min(METRIC) or max(METRIC), got '%s'",
                    text);
    if (is_rate && (wanted->low < 0 || wanted->high > 1))
        return fail(EXIT_BAD_INPUT, "--expect: a rate is from 0 to 1, got '%s'", text);

    column_name name;
    const char *start = strchr(text, '(') + 1;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(equals - 1 - start), start);
    const name_list *names = tally_names(tally, is_rate);
    wanted->text = text;
    wanted->of = (figure){is_rate, names_find(names, name.text)};
    if (wanted->of.index < names->count) return EXIT_DONE;
    return refuse_name(names, is_rate ? "outcome" : "metric", name.text);
}

exit_status tally_start(batch_tally *tally, const variant_set *variants, text_list expectations) {
    const batch_plan *plan = tally->plan = variants->plan;
    const batch_columns *columns = tally->columns = &variants->columns;
    tally->outcomes = calloc(plan->variant_count, columns->outcomes.count * sizeof(outcome_counts));
    tally->metrics = calloc(plan->variant_count, columns->metrics.count * sizeof(metric_samples));
    tally->broken = calloc(plan->run_count / 8 + 1, 1);
    tally->bounds = calloc(expectations.count + 1, sizeof(bound));
    if (!tally->outcomes || !tally->metrics || !tally->broken || !tally->bounds)
        return fail_memory();
    tally->bound_count = expectations.count;
    for (size_t i = 0; i < expectations.count; i++)
        TRY(read_bound(tally, expectations.items[i], &tally->bounds[i]));
    return EXIT_DONE;
}

void tally_release(batch_tally *tally) {
    free(tally->outcomes);
    free(tally->metrics);
    free(tally->broken);
    free(tally->bounds);
}

static outcome_counts *outcomes_of(const batch_tally *tally, size_t variant) {
    return tally->outcomes + variant * tally->columns->outcomes.count;
}

static metric_samples *metrics_of(const batch_tally *tally, size_t variant) {
    return tally->metrics + variant * tally->columns->metrics.count;
}

void tally_add(batch_tally *tally, const run_result *result, const run_result *first) {
    size_t variant = plan_variant(tally->plan, result->run);
    outcome_counts *outcomes = outcomes_of(tally, variant);
    outcomes[result->outcome].runs++;
    if (result->outcome != first->outcome) {
        outcomes[result->outcome].gained++;
        outcomes[first->outcome].lost++;
    }
    metric_samples *metrics = metrics_of(tally, variant);
    for (size_t i = 0; i < tally->columns->metrics.count; i++) {
        double value = result_metric(tally->columns, result, i);
        double difference = value - result_metric(tally->columns, first, i);
        if (!isnan(value)) sample_add(&metrics[i].values, value);
        if (!isnan(difference)) sample_add(&metrics[i].differences, difference);
    }
    if (result->broken == 0) return;
    tally->broken[result->run / 8] |= (uint8_t)(1u << result->run % 8);
    tally->broken_count++;
}

uint64_t tally_count(const batch_tally *tally, size_t variant, size_t outcome) {
    return outcomes_of(tally, variant)[outcome].runs;
}

const sample *tally_sample(const batch_tally *tally, size_t variant, size_t metric) {
    return &metrics_of(tally, variant)[metric].values;
}

estimate tally_estimate(const batch_tally *tally, size_t variant, figure of) {
    if (!of.is_rate) return estimate_mean(tally_sample(tally, variant, of.index));
    return estimate_rate(tally_count(tally, variant, of.index), tally->plan->seed_count);
}

estimate tally_difference(const batch_tally *tally, size_t variant, figure of) {
    if (!of.is_rate) return estimate_mean(&metrics_of(tally, variant)[of.index].differences);
    const outcome_counts *counts = &outcomes_of(tally, variant)[of.index];
    return estimate_rate_change(counts->gained, counts->lost, tally->plan->seed_count);
}

bool tally_is_broken(const batch_tally *tally, uint64_t run) {
    return tally->broken[run / 8] >> run % 8 & 1;
}

double tally_bounded(const batch_tally *tally, size_t variant, const bound *wanted) {
    if (wanted->kind == BOUND_RATE || wanted->kind == BOUND_MEAN)
        return tally_estimate(tally, variant, wanted->of).value;
    const sample *values = tally_sample(tally, variant, wanted->of.index);
    if (values->count == 0) return NAN;
    return wanted->kind == BOUND_MIN ? values->least : values->most;
}

bool tally_within(const batch_tally *tally, size_t variant, const bound *wanted) {
    double value = tally_bounded(tally, variant, wanted);
    return value >= wanted->low && value <= wanted->high;
}

bool tally_passed(const batch_tally *tally) {
    for (size_t i = 0; i < tally->bound_count; i++)
        for (size_t variant = 0; variant < tally->plan->variant_count; variant++)
            if (!tally_within(tally, variant, &tally->bounds[i])) return false;
    return tally->broken_count == 0;
}
