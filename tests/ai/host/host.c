#include "host.h"

#include "../../support/files.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

typedef struct pacing {
    sim_vec3 to;
    uint32_t walking, legs, legs_ever;
} pacing;

static sim_entity body_of(const sim_mind *mind) {
    sim_entity body = {.size = sizeof body};
    sim_mind_body(mind, &body);
    return body;
}

static sim_progress pace(sim_mind *mind, const sim_word_call *call) {
    pacing *own = call->state;
    if (call->starting) own->walking = own->legs = 0;
    if (!own->walking) {
        own->to = body_of(mind).position;
        own->to.x += call->arguments[1] * (2 * sim_mind_random(mind) - 1);
        own->to.z += call->arguments[1] * (2 * sim_mind_random(mind) - 1);
        own->walking = 1;
    }
    sim_progress progress = sim_mind_go_to(mind, own->to, 0.3f, false);
    if (progress != SIM_PROGRESS_DONE) return progress;
    own->walking = 0;
    sim_mind_set_variable(mind, "legs", (float)++own->legs_ever);
    sim_mind_emit(mind, "turned", 0);
    return (float)++own->legs >= call->arguments[0] ? SIM_PROGRESS_DONE : SIM_PROGRESS_RUNNING;
}

static void halt_pace(sim_mind *mind, const sim_word_call *call) {
    (void)call;
    sim_mind_emit(mind, "halted", 0);
}

static bool near(const sim_mind *mind, const sim_word_call *call) {
    sim_vec3 at = body_of(mind).position;
    sim_percept percept = {.size = sizeof percept};
    for (size_t i = 0; sim_mind_percept(mind, i, &percept); i++) {
        float x = percept.position.x - at.x, z = percept.position.z - at.z;
        float gap = sqrtf(x * x + z * z);
        if (gap > call->arguments[0]) continue;
        sim_mind_report(mind, "gap", gap);
        return true;
    }
    return false;
}

static const sim_parameter_def pace_parameters[] = {
    {sizeof(sim_parameter_def), "legs", 3, .low = 1, .high = 1000},
    {sizeof(sim_parameter_def), "reach", 1.1f, .low = 0.5f, .high = 10, .unit = "m"}};
static const sim_parameter_def within = {sizeof within, "within", .high = 50, .required = true};
static const char *const pace_events[] = {"turned", "halted"};

const sim_word_def host_words[WORD_COUNT] = {
    {sizeof(sim_word_def), "pace", 2, pace_parameters, 2, pace_events, 2, sizeof(pacing),
     .act = pace, .halt = halt_pace},
    {sizeof(sim_word_def), "near", 1, &within, 1, .test = near},
    {sizeof(sim_word_def), "spare", 1, pace_parameters, 2, .state_bytes = 100, .act = pace},
};

sim_status try_level(const sim_word_def *words, size_t count, const char *keys, sim_level **level,
                     sim_error *error) {
    char *text = (char *)formatted("{'format': 1, %s}", keys);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = text;
    def.words = words;
    def.word_count = count;
    def.threads.count = 1;
    return sim_level_create(&def, level, error);
}

sim_level *level_with(const sim_word_def *words, size_t count, const char *keys) {
    sim_level *level = NULL;
    sim_error error;
    cr_assert_eq(try_level(words, count, keys, &level, &error), SIM_OK, "%s: %s", error.json_path,
                 error.message);
    return level;
}

sim_world *world_on(const sim_level *level, uint32_t threads) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = threads;
    sim_world *world = NULL;
    sim_error error;
    cr_assert_eq(sim_world_create(&def, &world, &error), SIM_OK, "%s", error.message);
    return world;
}
