#include "json.h"
#include "progress.h"
#include "text.h"
#include "trace_options.h"

#include <inttypes.h>

typedef struct replay_result {
    sim_replay_info info;
    const sim_world *world; /* NULL if the trace was refused */
    sim_error error;
} replay_result;

static void warn_below_bar(const sim_error *warning, void *bar) {
    progress_clear(bar);
    print_warning(warning, NULL);
}

static void play(sim_replay *replay, progress_bar *bar, replay_result *result) {
    result->world = sim_replay_world(replay);
    sim_replay_describe(replay, &result->info);
    *bar = progress_start("ticks", result->info.ticks);
    bool done = false;
    while (sim_replay_step(replay, &done, &result->error) == SIM_OK && !done)
        progress_update(bar, sim_world_tick(result->world));
    progress_clear(bar);
    sim_replay_describe(replay, &result->info);
}

static void tick_or_null(json_writer *json, const char *key, int64_t tick) {
    if (tick < 0)
        json_null(json, key);
    else
        json_integer(json, key, tick);
}

static void print_json(const replay_result *result) {
    bool ok = result->error.status == SIM_OK;
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_BLOCK);
    json_bool(&json, "ok", ok);
    json_integer(&json, "ticks", result->world ? (int64_t)sim_world_tick(result->world) : 0);
    if (result->world)
        json_hash(&json, "hash", sim_world_hash(result->world));
    else
        json_null(&json, "hash");
    json_string(&json, "outcome", result->info.outcome);
    json_integer(&json, "hashes", (int64_t)result->info.hashes);
    json_integer(&json, "events", (int64_t)result->info.events);
    tick_or_null(&json, "agreed_tick", result->info.agreed_tick);
    tick_or_null(&json, "differing_tick", result->info.differing_tick);
    json_string(&json, "error", ok ? NULL : result->error.message);
    json_close(&json);
}

static void print_summary(const replay_result *result) {
    printf("The replay matches the trace.\nTicks    %s\nOutcome  ",
           text_count(sim_world_tick(result->world)).text);
    text_print(stdout,
               result->info.outcome ? result->info.outcome : "none: the trace is cut short");
    printf("\nHash     %016" PRIx64 "\n", sim_world_hash(result->world));
    printf("Checked  %s %s and %s %s\n", text_count(result->info.hashes).text,
           result->info.hashes == 1 ? "hash" : "hashes", text_count(result->info.events).text,
           result->info.events == 1 ? "event" : "events");
}

static exit_status replay_trace(char **words) {
    arguments parsed;
    sim_trace_def def;
    if (!trace_options_parse(&replay_command, words, &parsed, &def, 1)) return parsed.status;
    progress_bar bar = {0};
    def.warn = warn_below_bar;
    def.user = &bar;

    replay_result result = {
        .info = {.size = sizeof result.info, .agreed_tick = -1, .differing_tick = -1}};
    sim_replay *replay = NULL;
    if (sim_replay_open(&def, &replay, &result.error) == SIM_OK) play(replay, &bar, &result);
    sim_status status = result.error.status;
    if (parsed.json && (status == SIM_OK || status == SIM_ERR_CHECK))
        print_json(&result);
    else if (status == SIM_OK)
        print_summary(&result);
    sim_replay_close(replay);
    return status == SIM_OK ? EXIT_DONE : fail_with(&result.error);
}

const command replay_command = {"replay", "TRACE", "Simulate a trace again and check its record",
                                replay_trace};
