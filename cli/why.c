#include "progress.h"
#include "trace_options.h"

#include <islesim/why.h>
#include <stdlib.h>
#include <string.h>

static void show_progress(uint64_t tick, uint64_t ticks, void *user) {
    progress_bar *bar = user;
    bar->total = ticks;
    progress_update(bar, tick);
}

static void warn_below_bar(const sim_error *warning, void *bar) {
    progress_clear(bar);
    print_warning(warning, NULL);
}

static exit_status choose_agent(sim_why_def *def, const char *agent) {
    if (!*agent || agent[strspn(agent, "0123456789")]) {
        def->name = agent;
        return EXIT_DONE;
    }
    unsigned long long id = strtoull(agent, NULL, 10);
    if (id == 0 || id > UINT32_MAX)
        return fail(EXIT_BAD_INPUT, "--agent: expected an id of 1 to %u or a name, got '%s'",
                    UINT32_MAX, agent);
    def->id = (sim_id)id;
    return EXIT_DONE;
}

static exit_status explain(char **words) {
    sim_trace_def trace = {0};
    sim_why_def def;
    sim_why_def_init(&def, sizeof def, &trace);
    const char *agent = NULL, *simd = "auto";
    uint64_t threads = 0;
    bool has_tick = false;
    const option options[] = {
        {"--agent", "ID|NAME", "An id, a name, or a species that has one member; required",
         .text = &agent},
        {"--tick", "N", "The tick to explain, as the trace's events give it; required",
         .whole = &def.tick, .most = UINT64_MAX, .given = &has_tick},
        TRACE_OPTIONS(&threads, &simd),
    };
    arguments parsed;
    if (!options_parse(&why_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;
    if (!agent || !has_tick) return fail(EXIT_BAD_INPUT, "why needs --agent ID|NAME and --tick N");
    TRY(choose_agent(&def, agent));

    progress_bar bar = progress_start("ticks", def.tick);
    trace = trace_def_of(parsed.operands[0], threads, simd);
    trace.warn = warn_below_bar;
    trace.user = def.user = &bar;
    def.progress = show_progress;
    sim_explanation *explanation = NULL;
    sim_error error;
    sim_status status = sim_why(&def, &explanation, &error);
    progress_clear(&bar);
    if (status != SIM_OK) return fail_with(&error);
    printf(parsed.json ? "%s\n" : "%s", parsed.json ? explanation->json : explanation->text);
    sim_explanation_destroy(explanation);
    return EXIT_DONE;
}

const command why_command = {"why", "TRACE",
                             "Explain what a creature sensed, remembered and decided", explain};
