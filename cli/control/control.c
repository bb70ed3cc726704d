#include "control/control.h"

#include "control/lines.h"
#include "control/request.h"
#include "report.h"
#include "text_stream.h"
#include "tick.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_KEYS = 4 };

typedef struct verb {
    const char *name;
    request_handler *handle;
    size_t required;                /* how many of the keys, from the first */
    const char *keys[MAX_KEYS + 1]; /* up to a NULL */
} verb;

static const verb verbs[] = {
    {"step", ask_step, 0, {"ticks"}},
    {"observe", ask_observe, 0, {"id"}},
    {"move", ask_move, 0, {"id", "right", "forward", "gait"}},
    {"look", ask_look, 0, {"id", "yaw", "pitch"}},
    {"fire", ask_fire, 0, {"id"}},
    {"jump", ask_jump, 0, {"id"}},
    {"kick", ask_kick, 0, {"id"}},
    {"slash", ask_slash, 0, {"id"}},
    {"reload", ask_reload, 0, {"id"}},
    {"wield", ask_wield, 1, {"weapon", "id"}},
    {"skip", ask_skip, 0, {"id"}},
    {"spawn", ask_spawn, 2, {"species", "at", "yaw", "driver"}},
    {"obstacle", ask_obstacle, 2, {"at", "size", "yaw"}},
    {"camera", ask_camera, 1, {"at", "yaw", "pitch", "fov"}},
    {"remove", ask_remove, 1, {"id"}},
    {"damage", ask_damage, 2, {"id", "amount", "by"}},
    {"goal", ask_goal, 2, {"id", "at"}},
    {"variable", ask_variable, 3, {"id", "name", "value"}},
    {"sound", ask_sound, 2, {"at", "loudness", "id"}},
    {"place", ask_place, 1, {"at", "id", "yaw"}},
    {"entity", ask_entity, 0, {"id"}},
    {"crosshair", ask_crosshair, 0, {"id"}},
    {"entities", ask_entities, 0, {NULL}},
    {"path", ask_path, 1, {"id"}},
    {"variables", ask_variables, 1, {"id"}},
    {"story", ask_story, 0, {NULL}},
    {"snapshot", ask_snapshot, 0, {NULL}},
    {"restore", ask_restore, 1, {"snapshot"}},
    {"free", ask_free, 1, {"snapshot"}},
    {"reset", ask_reset, 0, {"seed"}},
    {"quit", ask_quit, 0, {NULL}},
};

static const verb *find_verb(request *asked) {
    const char *name = "", *names[COUNT_OF(verbs) + 1] = {0};
    if (!json_require(asked->keys, "command", asked->error) ||
        !json_get_text(asked->keys, "command", &name, asked->error))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(name, verbs[i].name) == 0) return &verbs[i];
        names[i] = verbs[i].name;
    }
    check_word(asked, "command", name, names);
    return NULL;
}

static bool check_keys(request *asked, const verb *chosen) {
    const char *known[MAX_KEYS + 2] = {"command"};
    memcpy(known + 1, chosen->keys, sizeof chosen->keys);
    for (const cJSON *item = asked->keys->child; item; item = item->next)
        if (!check_word(asked, "key", item->string, known)) return false;
    for (size_t i = 0; i < chosen->required; i++)
        if (!json_require(asked->keys, chosen->keys[i], asked->error)) return false;
    return true;
}

static bool dispatch(request *asked) {
    if (!cJSON_IsObject(asked->keys))
        return json_expected(asked->error, NULL, "an object with a \"command\"", asked->keys);
    const verb *chosen = find_verb(asked);
    return chosen && check_keys(asked, chosen) && chosen->handle(asked);
}

/* The answer is gathered in memory, since a step can still fail after its first events. */
static bool answer(controller *control, const cJSON *keys, sim_error *error) {
    text_stream reply;
    if (!text_stream_open(&reply)) return json_refuse_memory(error);
    json_writer json = {.to = reply.to};
    json_object(&json, NULL, JSON_LINE);
    json_bool(&json, "ok", true);
    bool done = dispatch(&(request){control, control->line.world, keys, &json, error});
    /* Before the answer, since the host may kill this process as soon as it has that. */
    done = done && timeline_flush(&control->line, error);
    if (done) json_close(&json);
    char *text = text_stream_close(&reply);
    if (!text) return json_refuse_memory(error);
    if (done) fwrite(text, 1, reply.length, stdout);
    free(text);
    return done;
}

static bool answer_line(controller *control, const char *line, size_t length, sim_error *error) {
    if (strspn(line, " \t\r") == length) return true;
    cJSON *keys = json_parse_text(line, length, error);
    if (!keys) {
        if (error->column)
            snprintf(error->json_path, sizeof error->json_path, "column %u", error->column);
        return false;
    }
    bool done = answer(control, keys, error);
    cJSON_Delete(keys);
    return done;
}

static void answer_error(const sim_error *error) {
    char text[sizeof *error];
    const char *place = error->json_path[0] ? error->json_path : error->file;
    snprintf(text, sizeof text, "%s%s%s", place, place[0] ? ": " : "", error->message);
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_LINE);
    json_bool(&json, "ok", false);
    json_string(&json, "error", text);
    json_close(&json);
}

static exit_status flush_answer(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return EXIT_DONE;
    clearerr(stdout); /* reported here, while errno still holds the cause */
    return fail(EXIT_SYSTEM_FAILED, "cannot write to standard output: %s", strerror(errno));
}

static exit_status converse(controller *control, sim_error *error) {
    if (tick_verify(control->line.world, control->summary, NULL, error) != SIM_OK)
        return fail_with(error);
    for (line_reader reader = {0}; !control->quit;) {
        const char *line = "";
        size_t length = 0;
        line_status got = line_read(&reader, &line, &length);
        if (got == LINE_NONE) break;
        if (got == LINE_FAILED) return fail_on_file("standard input", "read");
        bool done = got == LINE_READ
                        ? answer_line(control, line, length, error)
                        : json_refuse(error, NULL, "the line is over %d bytes", MAX_REQUEST_BYTES);
        if (!done) answer_error(error);
        TRY(flush_answer());
        if (!done && (error->status == SIM_ERR_MEMORY || error->status == SIM_ERR_SYSTEM))
            return fail_with(error);
    }
    return EXIT_DONE;
}

exit_status control_serve(sim_world *world, const sim_world_def *def, const sim_recorder_def *trace,
                          run_summary *summary) {
    controller control = {.line = {.world = world, .def = *def, .trace = *trace},
                          .summary = summary,
                          .first_seed = def->seed,
                          .first_player = lowest_player(world)};
    sim_error error = {0}, closing;
    if (!timeline_open(&control.line, &error)) return fail_with(&error);
    exit_status status = converse(&control, &error);
    summary->seed = control.line.def.seed;
    if (timeline_close(&control.line, &closing)) return status;
    /* A trace that failed in the run fails again as it closes. */
    if (status != EXIT_DONE && strcmp(closing.message, error.message) == 0) return status;
    return fail_with(&closing);
}

exit_status control_guard(const char *flag, const char *path) {
    struct stat named, behind;
    if (!path || stat(path, &named) != 0 || S_ISCHR(named.st_mode)) return EXIT_DONE;
    for (int stream = STDIN_FILENO; stream <= STDOUT_FILENO; stream++)
        if (fstat(stream, &behind) == 0 && named.st_dev == behind.st_dev &&
            named.st_ino == behind.st_ino)
            return fail(EXIT_BAD_INPUT, "%s: '%s' carries the %s of --control", flag, path,
                        stream == STDIN_FILENO ? "requests" : "answers");
    return EXIT_DONE;
}
