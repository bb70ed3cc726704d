#include "base/sized.h"
#include "io/trace/reader.h"
#include "io/why/inquiry.h"

#include <inttypes.h>

typedef struct explanation {
    sim_explanation shown;
    sim_pool pool;
} explanation;

void sim_why_def_init(sim_why_def *def, size_t size, const sim_trace_def *trace) {
    sim_sized_init(def, size, &(sim_why_def){.size = sizeof *def, .trace = trace});
}

sim_status sim_inquiry_too_late(const sim_inquiry *inquiry, uint64_t steps, bool cut,
                                sim_error *err) {
    const char *path = inquiry->trace.path, *ends = cut ? "is cut short" : "ends";
    if (steps == 0)
        return sim_fail_in(err, SIM_ERR_INVALID, path, 0, "the trace %s before its first step",
                           ends);
    return sim_fail_in(err, SIM_ERR_INVALID, path, 0,
                       "tick %" PRIu64 " is past the end: the trace %s after the step of tick "
                       "%" PRIu64,
                       inquiry->def.tick, ends, steps - 1);
}

sim_status sim_inquiry_nobody(const sim_inquiry *inquiry, const char *where, sim_error *err) {
    return sim_fail_in(err, SIM_ERR_NO_SUCH_ID, inquiry->trace.path, 0, "%s has an entity %u",
                       where, inquiry->def.id);
}

static void start_dossier(sim_inquiry *inquiry, const char *not_simulated) {
    sim_dossier *dossier = &inquiry->dossier;
    sim_dossier_start(dossier, inquiry->pool);
    sim_enter_count(dossier, dossier->root, "tick", inquiry->def.tick);
    sim_enter_flag(dossier, dossier->root, "simulated", !not_simulated);
    sim_enter_text(dossier, dossier->root, "not_simulated", not_simulated);
}

static sim_status investigate(sim_inquiry *inquiry, const sim_warner *warner, bool *simulated,
                              sim_error *err) {
    sim_simd simd;
    sim_threads threads = inquiry->trace.threads;
    /* Or the caller's mistake would pass for a trace that cannot be simulated. */
    SIM_TRY(sim_simd_choose(inquiry->trace.simd ? inquiry->trace.simd : "auto", &simd, err));
    SIM_TRY(sim_threads_resolve(&threads, err));
    if (inquiry->def.name) SIM_TRY(sim_inquiry_identify(inquiry, err));

    sim_error refusal;
    start_dossier(inquiry, NULL);
    if (inquiry->dossier.failed) return sim_fail_memory(err);
    sim_status status = sim_inquiry_simulate(inquiry, &refusal);
    *simulated = status == SIM_OK;
    if (status != SIM_ERR_CHECK) {
        if (status != SIM_OK && err) *err = refusal;
        return status;
    }
    start_dossier(inquiry, refusal.message);
    SIM_TRY(sim_inquiry_read(inquiry, err));
    sim_warn(warner, inquiry->trace.path, NULL, "only its frames and events are used: %s",
             refusal.message);
    return SIM_OK;
}

static sim_status put_in_words(explanation *result, const sim_inquiry *inquiry, sim_error *err) {
    if (inquiry->dossier.failed) return sim_fail_memory(err);
    char *json = NULL;
    SIM_TRY(sim_json_print(inquiry->pool, inquiry->dossier.root, SIM_JSON_INDENTED, &json, err));
    result->shown.json = json;
    result->shown.text = sim_retell(inquiry->pool, inquiry->dossier.root);
    return result->shown.text ? SIM_OK : sim_fail_memory(err);
}

static sim_status explain_trace(explanation *result, const void *subject, sim_error *err) {
    const sim_why_def *def = subject;
    sim_inquiry inquiry = {.def = *def, .pool = &result->pool};
    sim_trace_def_init(&inquiry.trace, sizeof inquiry.trace, NULL);
    SIM_TRY(sim_sized_read(&inquiry.trace, def->trace, "sim_trace_def", err));
    sim_warner warner = {inquiry.trace.warn, inquiry.trace.user};
    inquiry.trace.warn = NULL;
    SIM_TRY(investigate(&inquiry, &warner, &result->shown.simulated, err));
    return put_in_words(result, &inquiry, err);
}

static sim_status explain_vigil(explanation *result, const void *subject, sim_error *err) {
    sim_inquiry inquiry = {.def.tick = sim_vigil_tick(subject), .pool = &result->pool};
    start_dossier(&inquiry, NULL);
    sim_dossier_add_vigil(&inquiry.dossier, subject, inquiry.def.tick);
    result->shown.simulated = true;
    return put_in_words(result, &inquiry, err);
}

typedef sim_status explain_fn(explanation *result, const void *subject, sim_error *err);

static sim_status make_explanation(sim_pool pool, explain_fn *explain, const void *subject,
                                   sim_explanation **out, sim_error *err) {
    explanation *result = SIM_ALLOC(&pool, explanation, 1);
    if (!result) return sim_fail_memory(err);
    result->pool = pool;
    result->shown.size = sizeof result->shown;
    sim_locale locale = sim_os_enter_c_locale();
    sim_status status = explain(result, subject, err);
    sim_os_leave_c_locale(locale);
    if (status == SIM_OK)
        *out = &result->shown;
    else
        sim_explanation_destroy(&result->shown);
    return status;
}

sim_status sim_why(const sim_why_def *def, sim_explanation **out, sim_error *err) {
    if (out) *out = NULL;
    sim_why_def whole = {.size = sizeof whole};
    SIM_TRY(sim_sized_read(&whole, def, "sim_why_def", err));
    if (!whole.trace || !out)
        return sim_fail(err, SIM_ERR_INVALID, "the def's `trace` and `out` cannot be NULL");
    if (!whole.id == !whole.name)
        return sim_fail(err, SIM_ERR_INVALID, "expected either an id from 1 up or a name");
    return make_explanation(sim_trace_pool(whole.trace), explain_trace, &whole, out, err);
}

sim_status sim_inspect_vigil_explain(const sim_vigil *watch, sim_explanation **out,
                                     sim_error *err) {
    *out = NULL;
    if (!sim_vigil_has_met(watch))
        return sim_fail(err, SIM_ERR_NO_SUCH_ID, "it has not been there since the vigil began");
    sim_pool pool = {.allocator = sim_vigil_allocator(watch)};
    return make_explanation(pool, explain_vigil, watch, out, err);
}

void sim_explanation_destroy(sim_explanation *shown) {
    if (shown) sim_pool_release(&((explanation *)shown)->pool);
}
