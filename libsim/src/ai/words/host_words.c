/* Calls a host's words, and answers what they ask of a mind. */
#include "ai/words/host_words.h"

#include "ai/mind.h"
#include "ai/views.h"
#include "base/sized.h"

#include <math.h>

static const float LARGEST_VARIABLE = 1e29f;
static const float FARTHEST = 1e6f;      /* m from the origin */
static const float LEAST_WITHIN = 0.05f; /* m */

/* Makes the word of the sim_call that holds `arguments` the guest's. */
static sim_word_call begin(sim_mind *mind, const sim_argument *arguments,
                           float numbers[SIM_MAX_PARAMETERS]) {
    const sim_call *call = (const void *)((const char *)arguments - offsetof(sim_call, arguments));
    const sim_host_word *word = (const sim_host_word *)call->word;
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS; i++) numbers[i] = arguments[i].number;
    mind->guest->word = word;
    mind->guest->random = &mind->random;
    return (sim_word_call){.size = sizeof(sim_word_call),
                           .arguments = numbers,
                           .state =
                               word->def.state_bytes ? mind->guest->state + word->state_at : NULL,
                           .user = word->def.user,
                           .tick_rate = mind->catalog->tick_rate};
}

bool sim_host_test(sim_mind *mind, const sim_argument *arguments) {
    float numbers[SIM_MAX_PARAMETERS];
    sim_word_call call = begin(mind, arguments, numbers);
    /* Inverted, so that it does not draw what a `chance` in the same rule does. */
    sim_random random = sim_random_stream(~mind->luck, mind->asker.owner, mind->asker.rule);
    mind->guest->random = &random;
    bool holds = mind->guest->word->def.test(mind, &call);
    mind->guest->random = NULL;
    return holds;
}

sim_progress sim_host_act(sim_mind *mind, const sim_argument *arguments) {
    float numbers[SIM_MAX_PARAMETERS];
    sim_word_call call = begin(mind, arguments, numbers);
    const sim_word_def *def = &mind->guest->word->def;
    call.starting = mind->task->stage == 0;
    mind->task->stage = 1;
    sim_progress progress = def->act(mind, &call);
    if (progress == SIM_PROGRESS_RUNNING)
        return def->instant ? SIM_PROGRESS_DONE : SIM_PROGRESS_RUNNING;
    return progress == SIM_PROGRESS_DONE ? SIM_PROGRESS_DONE : SIM_PROGRESS_FAILED;
}

void sim_host_halt(sim_mind *mind, const sim_argument *arguments) {
    if (mind->task->stage == 0) return; /* the host has not heard of it */
    float numbers[SIM_MAX_PARAMETERS];
    sim_word_call call = begin(mind, arguments, numbers);
    mind->guest->word->def.halt(mind, &call);
}

uint64_t sim_mind_tick(const sim_mind *mind) {
    return mind->tick;
}

void sim_mind_body(const sim_mind *mind, sim_entity *body) {
    sim_sized_write(body, &mind->guest->body);
}

bool sim_mind_percept(const sim_mind *mind, size_t index, sim_percept *percept) {
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        const sim_memory *memory = &mind->recall.entries[i];
        if (!sim_recall_holds(&mind->recall, memory) || index-- > 0) continue;
        sim_percept whole = sim_view_of_memory(&mind->recall, memory);
        return sim_sized_write(percept, &whole);
    }
    return false;
}

static float *find_variable(const sim_mind *mind, const char *name) {
    const sim_brain *brain = mind->guest->brain;
    for (uint32_t i = 0; name && i < brain->variable_count; i++)
        if (!strcmp(brain->variable_names[i], name)) return &mind->variables[i];
    return NULL;
}

bool sim_mind_variable(const sim_mind *mind, const char *name, float *value) {
    const float *variable = find_variable(mind, name);
    if (variable) *value = *variable;
    return variable != NULL;
}

bool sim_mind_set_variable(sim_mind *mind, const char *name, float value) {
    float *variable = find_variable(mind, name);
    if (!variable || !(fabsf(value) <= LARGEST_VARIABLE)) return false;
    *variable = value;
    return true;
}

float sim_mind_random(const sim_mind *mind) {
    return sim_random_unit(mind->guest->random);
}

/* An action's note would be taken for the next condition's. */
void sim_mind_report(const sim_mind *mind, const char *name, float value) {
    if (name && mind->guest->word->def.test) sim_mind_note(mind, name, value);
}

static bool is_a_place(sim_vec3 at) {
    return fabsf(at.x) <= FARTHEST && fabsf(at.y) <= FARTHEST && fabsf(at.z) <= FARTHEST;
}

static bool lower_to_surface(const sim_mind *mind, sim_vec3 *place) {
    sim_xz spot = sim_xz_of(*place);
    float floor = place->y;
    if (sim_terrain_covers(&mind->scene->terrain, spot))
        floor = sim_max(floor, sim_terrain_surface(&mind->scene->terrain, spot).height);
    sim_surface surface;
    if (!sim_surface_below(mind->scene, spot, floor + mind->traits->profile.step, &surface))
        return false;
    place->y = surface.height;
    return true;
}

sim_progress sim_mind_go_to(sim_mind *mind, sim_vec3 place, float within, bool run) {
    float leash = mind->species->leash;
    if (is_a_place(place) && within <= FARTHEST &&
        (leash == 0 || sim_xz_distance2(place, mind->places->home) <= leash * leash) &&
        (mind->traits->profile.flies || lower_to_surface(mind, &place)))
        return sim_mind_go(mind, place, sim_max(within, LEAST_WITHIN), run);
    sim_mind_stand(mind);
    return SIM_PROGRESS_FAILED;
}

void sim_mind_turn_to(sim_mind *mind, sim_vec3 place) {
    if (is_a_place(place)) sim_mind_face(mind, place);
}

void sim_mind_stop(sim_mind *mind) {
    sim_mind_stand(mind);
}

bool sim_mind_emit(sim_mind *mind, const char *event, sim_id target) {
    const sim_host_word *word = mind->guest->word;
    if (!event || (target && !sim_recall_find(&mind->recall, target)) ||
        mind->deeds->count[mind->slot] == SIM_MAX_DEEDS)
        return false;
    for (size_t i = 0; i < word->def.event_count; i++) {
        if (strcmp(word->def.events[i], event) != 0) continue;
        sim_deeds_emit(mind->deeds, mind->slot, word->event_indices[i], target);
        return true;
    }
    return false;
}
