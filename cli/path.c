#include "load.h"
#include "output.h"
#include "paths/answers.h"
#include "paths/queries.h"
#include "progress.h"
#include "report.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct path_request {
    const char *input, *queries, *timing;
    search_request search;
    text_list settings;
    bool json;
} path_request;

typedef struct path_state {
    atlas ground;
    query_list queries;
    output_guard outputs;
    answer_sheet sheet;
    double load_seconds, bake_seconds;
} path_state;

static exit_status answer(path_state *state, const sim_segment *queries, size_t count) {
    /* On a terminal the answers themselves show the progress. */
    progress_bar bar = progress_start("paths", isatty(STDOUT_FILENO) ? 0 : count);
    sim_status status = SIM_OK;
    sim_error error;
    size_t pointless = 0;
    answers_begin(&state->sheet);
    for (size_t i = 0; i < count && status == SIM_OK && !ferror(stdout); i++) {
        sim_path path = {.size = sizeof path};
        double started = clock_seconds();
        status = sim_pathfinder_find(state->ground.finder, queries[i].from, queries[i].to, &path,
                                     &error);
        double seconds = clock_seconds() - started;
        pointless += status == SIM_OK && path.count == 0;
        if (status == SIM_OK) answers_add(&state->sheet, queries[i], &path, seconds);
        progress_update(&bar, i + 1);
    }
    progress_clear(&bar);
    if (status != SIM_OK) return fail_with(&error);
    answers_end(&state->sheet);
    if (pointless > 0)
        warn("%zu of %zu starts lead nowhere: the body has no room or no footing there, or nothing "
             "to navigate by is near",
             pointless, count);
    return ferror(stdout) ? EXIT_SYSTEM_FAILED : EXIT_DONE; /* main says why */
}

static exit_status write_timing(const char *path, const path_state *state) {
    enum { NANOSECONDS = 9 };
    const histogram *searches = &state->sheet.searches;
    output_file file;
    TRY(output_open(&file, path));
    json_writer json = {.to = file.stream};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "queries", (int64_t)searches->count);
    json_integer(&json, "expanded", (int64_t)state->sheet.expanded);
    json_rounded(&json, "load_seconds", state->load_seconds, NANOSECONDS);
    json_rounded(&json, "bake_seconds", state->bake_seconds, NANOSECONDS);
    json_rounded(&json, "search_seconds", searches->total, NANOSECONDS);
    json_object(&json, "query_seconds", JSON_BLOCK);
    json_rounded(&json, "p50", histogram_percentile(searches, 50), NANOSECONDS);
    json_rounded(&json, "p90", histogram_percentile(searches, 90), NANOSECONDS);
    json_rounded(&json, "p99", histogram_percentile(searches, 99), NANOSECONDS);
    json_rounded(&json, "max", searches->longest, NANOSECONDS);
    json_close(&json);
    json_close(&json);
    return output_commit(&file);
}

/* All the queries are read before the bake, which can take far longer. */
static exit_status carry_out(const path_request *request, path_state *state) {
    guard_output(&state->outputs, "--timing", request->timing);
    if (request->queries) guard_input(request->queries, &state->outputs);
    TRY(state->outputs.status);

    double started = clock_seconds();
    atlas *ground = &state->ground;
    sim_segment only = {0};
    TRY(atlas_open(ground, request->input, &request->search, request->settings, &state->outputs));
    TRY(request->queries ? queries_read(&state->queries, request->queries, ground)
                         : atlas_ends(ground, &only));
    state->load_seconds = clock_seconds() - started;
    TRY(atlas_prepare(ground));
    state->bake_seconds = clock_seconds() - started - state->load_seconds;

    state->sheet = (answer_sheet){
        .ground = ground, .as_json = request->json, .lists_points = !request->queries};
    TRY(request->queries ? answer(state, state->queries.items, state->queries.count)
                         : answer(state, &only, 1));
    return request->timing ? write_timing(request->timing, state) : EXIT_DONE;
}

static exit_status find_paths(char **words) {
    path_request request = {0};
    search_request *search = &request.search;
    const option options[] = {
        SEARCH_OPTIONS(search, "The species whose body must fit (default walker)"),
        {"--queries", "FILE", "Answer each row of a Moving AI .scen or a .csv",
         .text = &request.queries},
        {"--timing", "FILE", "Write where the time went, as JSON", .text = &request.timing},
        threads_option(&search->threads),
        set_option(&request.settings),
    };
    arguments parsed;
    if (!options_parse(&path_command, options, COUNT_OF(options), words, &parsed))
        return parsed.status;
    if (request.queries ? search->from.count || search->to.count
                        : !search->from.count || !search->to.count)
        return fail(EXIT_BAD_INPUT, "path needs either --from X,Z --to X,Z or --queries FILE");
    TRY(search_settle(search));
    request.input = parsed.operands[0];
    request.json = parsed.json;

    path_state state = {0};
    exit_status status = carry_out(&request, &state);
    free(state.queries.items);
    atlas_close(&state.ground);
    return status;
}

const command path_command = {"path", "INPUT", "Find paths in a scenario or on a Moving AI .map",
                              find_paths};
