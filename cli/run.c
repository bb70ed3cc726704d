#include "control/control.h"
#include "guard.h"
#include "interrupt.h"
#include "load.h"
#include "output.h"
#include "progress.h"
#include "report.h"
#include "summary.h"
#include "tick.h"

#include <islesim/recorder.h>

enum { MAX_TICKS = 2000000000 };

typedef struct run_request {
    const char *scenario, *simd, *trace, *timing;
    text_list settings;
    uint64_t seed, ticks, threads, frame_every;
    bool has_seed, has_ticks, has_frame_every, verify, control, json;
} run_request;

typedef struct run_state {
    sim_level *level;
    sim_world *world;
    sim_world_def def;
    output_guard outputs;
    run_summary summary;
} run_state;

static exit_status load_world(const run_request *request, run_state *run) {
    double started = clock_seconds();
    sim_level_def level_def = scenario_def(request->scenario, request->settings);
    level_def.threads.count = (uint32_t)request->threads;
    TRY(load_guarded_level(&level_def, &run->outputs, &run->level));
    explain_baking(run->level, request->scenario);
    warn_of_mistakes(run->level);

    sim_world_def def;
    sim_world_def_init(&def, sizeof def, run->level);
    def.threads = level_def.threads;
    if (request->has_seed) def.seed = request->seed;
    if (request->has_ticks) def.ticks = request->ticks;
    if (request->simd) def.simd = request->simd;
    sim_error error;
    if (sim_world_create(&def, &run->world, &error) != SIM_OK) return fail_with(&error);

    sim_level_info info = {.size = sizeof info};
    sim_level_describe(run->level, &info);
    run->def = def;
    run->summary = (run_summary){.world = run->world,
                                 .seed = def.seed,
                                 .tick_rate = info.tick_rate,
                                 .trace = request->trace,
                                 .verified = request->verify,
                                 .controlled = request->control,
                                 .load_seconds = clock_seconds() - started};
    return EXIT_DONE;
}

static sim_status step_to_end(run_state *run, sim_error *error) {
    progress_bar bar = progress_start("ticks", run->def.ticks);
    sim_status status = tick_verify(run->world, &run->summary, &bar, error);
    while (status == SIM_OK && !sim_world_outcome(run->world) && !interrupt_requested()) {
        status = tick_step(run->world, &run->summary, &bar, error);
        progress_update(&bar, sim_world_tick(run->world));
    }
    progress_clear(&bar);
    return status;
}

static exit_status simulate(const run_request *request, run_state *run) {
    sim_recorder_def trace;
    sim_recorder_def_init(&trace, sizeof trace);
    trace.path = request->trace;
    if (request->has_frame_every) trace.frame_every = (uint32_t)request->frame_every;
    interrupt_catch();
    if (request->control) return control_serve(run->world, &run->def, &trace, &run->summary);

    sim_error error;
    sim_recorder *recorder = NULL;
    if (trace.path && sim_recorder_open(&trace, run->world, &recorder, &error) != SIM_OK)
        return fail_with(&error);
    sim_status stepped = step_to_end(run, &error);
    sim_status closed = sim_recorder_close(recorder, stepped == SIM_OK ? &error : NULL);
    return stepped == SIM_OK && closed == SIM_OK ? EXIT_DONE : fail_with(&error);
}

static exit_status write_timing(const char *path, const run_summary *summary) {
    output_file file;
    TRY(output_open(&file, path));
    summary_write_timing(summary, file.stream);
    return output_commit(&file);
}

static exit_status carry_out(const run_request *request, run_state *run) {
    if (request->control) {
        TRY(control_guard("--timing", request->timing));
        TRY(control_guard("--trace", request->trace));
    }
    guard_output(&run->outputs, "--timing", request->timing);
    guard_trace(&run->outputs, "--trace", request->trace);
    TRY(run->outputs.status);
    TRY(load_world(request, run));
    TRY(simulate(request, run));
    if (request->json)
        summary_print_json(&run->summary);
    else
        summary_print(&run->summary);
    if (request->timing) TRY(write_timing(request->timing, &run->summary));
    return summary_passed(&run->summary) ? EXIT_DONE : EXIT_CHECK_FAILED;
}

static bool read_request(char **words, run_request *request, arguments *parsed) {
    const option options[] = {
        {"--seed", "N", "Use this seed in place of the scenario's", .whole = &request->seed,
         .most = UINT64_MAX, .given = &request->has_seed},
        {"--ticks", "N", "End the run at this tick, in place of the scenario's ticks",
         .whole = &request->ticks, .most = MAX_TICKS, .given = &request->has_ticks},
        set_option(&request->settings),
        threads_option(&request->threads),
        {"--simd", "NAME", "auto (the default), scalar, sse2, avx2, avx512 or neon",
         .text = &request->simd},
        {"--trace", "FILE", "Record the run as JSON Lines, gzipped if FILE ends in .gz",
         .text = &request->trace},
        {"--frame-every", "N", "Ticks between the trace's frames (default 10)",
         .whole = &request->frame_every, .least = 1, .most = MAX_TICKS,
         .given = &request->has_frame_every},
        {"--timing", "FILE", "Write where the time went, as JSON", .text = &request->timing},
        {"--verify", NULL, "Check the world's invariants at every tick", .flag = &request->verify},
        {"--control", NULL, "Take requests on stdin and answer on stdout, a JSON line each",
         .flag = &request->control},
    };
    return options_parse(&run_command, options, COUNT_OF(options), words, parsed);
}

static exit_status run_scenario(char **words) {
    run_request request = {0};
    arguments parsed;
    if (!read_request(words, &request, &parsed)) return parsed.status;
    request.scenario = parsed.operands[0];
    request.json = parsed.json;
    if (request.has_frame_every && !request.trace)
        warn("--frame-every does nothing without --trace");

    run_state run = {0};
    exit_status status = carry_out(&request, &run);
    sim_world_destroy(run.world);
    sim_level_destroy(run.level);
    return status;
}

const command run_command = {"run", "SCENARIO", "Run a scenario and print a summary", run_scenario};
