#include "findings.h"

#include "json.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>

enum { FORMAT = 1, DECIMALS = 6 };

static void write_names(json_writer *json, const char *key, const name_list *names) {
    json_array(json, key, JSON_LINE);
    for (size_t i = 0; i < names->count; i++) json_string(json, NULL, names->items[i].text);
    json_close(json);
}

static void write_plan(json_writer *json, const batch_plan *plan) {
    json_string(json, "scenario", plan->scenario);
    json_array(json, "settings", JSON_LINE);
    for (size_t i = 0; i < plan->settings.count; i++)
        json_string(json, NULL, plan->settings.items[i]);
    json_close(json);
    json_object(json, "seeds", JSON_LINE);
    json_seed(json, "first", plan->first_seed);
    json_seed(json, "last", plan_seed(plan, plan->seed_count - 1));
    json_close(json);
    if (plan->has_ticks)
        json_integer(json, "ticks", (int64_t)plan->ticks);
    else
        json_null(json, "ticks");
    json_integer(json, "runs", (int64_t)plan->run_count);
    json_double(json, "confidence", 0.95);

    json_array(json, "sweeps", JSON_BLOCK);
    for (const sweep *swept = plan->sweeps; swept < plan->sweeps + plan->sweep_count; swept++) {
        json_object(json, NULL, JSON_LINE);
        json_string(json, "key", swept->key);
        json_array(json, "values", JSON_LINE);
        for (size_t i = 0; i < swept->count; i++) json_string(json, NULL, sweep_value(swept, i));
        json_close(json);
        json_close(json);
    }
    json_close(json);
}

static void write_range(json_writer *json, const sample *values) {
    json_rounded(json, "min", values->count ? values->least : NAN, DECIMALS);
    json_rounded(json, "max", values->count ? values->most : NAN, DECIMALS);
    json_integer(json, "runs", (int64_t)values->count);
}

static void write_figures(json_writer *json, const batch_tally *tally, size_t variant, bool rates,
                          bool differences) {
    const name_list *names = tally_names(tally, rates);
    json_object(json, rates ? "rates" : "means", JSON_BLOCK);
    for (figure of = {rates, 0}; of.index < names->count; of.index++) {
        estimate found = (differences ? tally_difference : tally_estimate)(tally, variant, of);
        json_object(json, names->items[of.index].text, JSON_LINE);
        if (rates && !differences)
            json_integer(json, "count", (int64_t)tally_count(tally, variant, of.index));
        json_rounded(json, "value", found.value, DECIMALS);
        json_rounded(json, "low", found.low, DECIMALS);
        json_rounded(json, "high", found.high, DECIMALS);
        if (!rates && !differences) write_range(json, tally_sample(tally, variant, of.index));
        json_close(json);
    }
    json_close(json);
}

static exit_status write_variant(json_writer *json, const batch_tally *tally, size_t variant) {
    const batch_plan *plan = tally->plan;
    char *label = plan_label(plan, variant);
    if (!label) return fail_memory();
    json_object(json, NULL, JSON_BLOCK);
    json_string(json, "label", label);
    free(label);
    json_array(json, "values", JSON_LINE);
    for (size_t i = 0; i < plan->sweep_count; i++)
        json_string(json, NULL, plan_value(plan, variant, i));
    json_close(json);
    json_integer(json, "runs", (int64_t)plan->seed_count);
    write_figures(json, tally, variant, true, false);
    write_figures(json, tally, variant, false, false);
    if (variant == 0) {
        json_null(json, "differences");
    } else {
        json_object(json, "differences", JSON_BLOCK);
        write_figures(json, tally, variant, true, true);
        write_figures(json, tally, variant, false, true);
        json_close(json);
    }
    json_close(json);
    return EXIT_DONE;
}

static void write_expectations(json_writer *json, const batch_tally *tally) {
    json_array(json, "expectations", JSON_BLOCK);
    for (size_t i = 0; i < tally->bound_count; i++) {
        const bound *wanted = &tally->bounds[i];
        for (size_t variant = 0; variant < tally->plan->variant_count; variant++) {
            json_object(json, NULL, JSON_LINE);
            json_string(json, "expect", wanted->text);
            json_integer(json, "variant", (int64_t)variant);
            json_rounded(json, "value", tally_bounded(tally, variant, wanted), DECIMALS);
            json_bool(json, "passed", tally_within(tally, variant, wanted));
            json_close(json);
        }
    }
    json_close(json);
}

static exit_status write_broken_runs(json_writer *json, const batch_tally *tally) {
    const batch_plan *plan = tally->plan;
    json_array(json, "broken_runs", JSON_BLOCK);
    for (uint64_t run = 0; run < plan->run_count; run++) {
        if (!tally_is_broken(tally, run)) continue;
        char *repeat = plan_command(plan, run);
        if (!repeat) return fail_memory();
        json_object(json, NULL, JSON_LINE);
        json_integer(json, "variant", (int64_t)plan_variant(plan, run));
        json_seed(json, "seed", plan_seed(plan, run));
        json_string(json, "command", repeat);
        json_close(json);
        free(repeat);
    }
    json_close(json);
    return EXIT_DONE;
}

exit_status findings_write_json(const batch_tally *tally, FILE *to) {
    json_writer json = {.to = to};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "format", FORMAT);
    json_integer(&json, "behaviour", sim_behaviour());
    write_plan(&json, tally->plan);
    write_names(&json, "outcomes", &tally->columns->outcomes);
    write_names(&json, "metrics", &tally->columns->metrics);
    json_array(&json, "variants", JSON_BLOCK);
    for (size_t variant = 0; variant < tally->plan->variant_count; variant++)
        TRY(write_variant(&json, tally, variant));
    json_close(&json);
    write_expectations(&json, tally);
    TRY(write_broken_runs(&json, tally));
    json_bool(&json, "passed", tally_passed(tally));
    json_close(&json);
    return EXIT_DONE;
}
