/* Fleeing with an eye to the land: to a hiding place while unseen, and into the open once seen. */
#include "ai/words/words.h"
#include "nav/markers/refuge.h"

/* The first two are also those of sim_mind_get_away, which serves where no waymarker does. */
enum stage { CHOOSING, OFF_THE_MAP, RUNNING_OUT, SNEAKING_OFF, HIDDEN };

static const float SEEN_FOR = 5;     /* s that it takes itself for seen after the last sign of it */
static const float HORIZON = 24;     /* m */
static const float BERTH = 0.6f;     /* the share of its distance from the threat that it keeps */
static const float LEAST_GAIN = 2;   /* m from the threat, without which it is cornered */
static const float THEREABOUTS = 2;  /* m from the end of a leg */
static const float IN_HIDING = 0.3f; /* m */

/* It sees a body that faces it, by what it knows of that species' eyes. */
static bool is_watched_by(const sim_mind *mind, const sim_memory *memory) {
    if (!memory->in_sight || memory->species == SIM_NONE) return false;
    if (sim_vec3_distance(memory->at, mind->position) >
        mind->catalog->species[memory->species].sight.range)
        return false;
    if (memory->source != SIM_SENSE_SIGHT) return true; /* with no facing, it fears the worst */
    sim_xz to_me = sim_xz_unit(sim_xz_between(memory->at, mind->position), memory->facing);
    return sim_xz_dot(memory->facing, to_me) >=
           mind->catalog->traits[memory->species].cos_half_cone;
}

static uint32_t count_watchers(const sim_mind *mind, sim_species_set what) {
    sim_interest interest = sim_interest_in(what);
    uint32_t count = 0;
    for (uint32_t i = 0; i < mind->species->memory_size; i++)
        count += sim_mind_cares(mind, &mind->recall.entries[i], &interest) &&
                 is_watched_by(mind, &mind->recall.entries[i]);
    return count;
}

static bool watched(sim_mind *mind, const sim_argument *arguments) {
    uint32_t count = count_watchers(mind, arguments[0].set);
    sim_mind_note(mind, "watchers", (float)count);
    return count > 0;
}

static sim_retreat retreat_from(const sim_mind *mind, const sim_memory *threat) {
    const sim_species *species =
        threat->species == SIM_NONE ? mind->species : &mind->catalog->species[threat->species];
    return (sim_retreat){.markers = mind->markers,
                         .profile = mind->traits->nav_profile,
                         .threat = sim_vec3_raise(threat->at, species->sight.eye_height),
                         .berth = BERTH * sqrtf(sim_xz_distance2(threat->at, mind->position)),
                         .horizon = HORIZON,
                         .home = mind->places->home,
                         .leash = mind->species->leash,
                         .rays = mind->rays,
                         .sight = sim_scene_filter(mind->scene, SIM_AGENCY_SIGHT),
                         .height = mind->species->height};
}

static sim_progress set_off(sim_mind *mind, uint32_t stage, uint32_t marker) {
    mind->task->stage = stage;
    sim_mind_stand(mind);
    sim_progress walk = sim_mind_go(mind, mind->markers->at[marker],
                                    stage == SNEAKING_OFF ? IN_HIDING : THEREABOUTS, true);
    if (walk == SIM_PROGRESS_DONE) mind->route->status = SIM_ROUTE_ARRIVED;
    return walk == SIM_PROGRESS_FAILED ? SIM_PROGRESS_FAILED : SIM_PROGRESS_RUNNING;
}

static sim_progress choose(sim_mind *mind, const sim_memory *threat, float distance, bool seen) {
    sim_retreat retreat = retreat_from(mind, threat);
    retreat.start =
        retreat.profile == SIM_NONE
            ? SIM_NO_MARKER
            : sim_waymarkers_anchor(mind->markers, retreat.profile, mind->position, 0.5f);
    if (retreat.start == SIM_NO_MARKER) {
        mind->task->stage = CHOOSING;
        return sim_mind_get_away(mind, threat->at, distance, true);
    }
    uint32_t marker = seen ? SIM_NO_MARKER : sim_refuge_hiding_place(&retreat);
    if (marker != SIM_NO_MARKER) return set_off(mind, SNEAKING_OFF, marker);
    marker = sim_refuge_way_out(&retreat);
    if (sim_vec3_distance(mind->markers->at[marker], threat->at) <
        sim_vec3_distance(mind->position, threat->at) + LEAST_GAIN)
        return SIM_PROGRESS_FAILED;
    return set_off(mind, RUNNING_OUT, marker);
}

/* Whether what it set out to do still serves. */
static bool plan_holds(const sim_mind *mind, const sim_memory *threat, bool seen) {
    uint32_t stage = mind->task->stage;
    if (stage == SNEAKING_OFF || stage == HIDDEN) {
        sim_retreat retreat = retreat_from(mind, threat);
        return !seen &&
               sim_refuge_is_covered(&retreat, stage == HIDDEN ? mind->position : mind->route->to);
    }
    return stage != CHOOSING && sim_mind_walk_on(mind) != SIM_PROGRESS_DONE &&
           sim_xz_distance2(mind->route->to, threat->at) >
               sim_xz_distance2(mind->position, threat->at);
}

static sim_progress escape(sim_mind *mind, const sim_argument *arguments) {
    sim_interest interest = sim_interest_in(arguments[0].set);
    const sim_memory *threat = sim_mind_nearest(mind, &interest, false);
    float distance = arguments[1].number;
    sim_task *task = mind->task;
    if (!threat || sim_vec3_distance(threat->at, mind->position) >= distance)
        return SIM_PROGRESS_DONE;
    if (task->stage == OFF_THE_MAP) return sim_mind_get_away(mind, threat->at, distance, true);
    if (count_watchers(mind, arguments[0].set) > 0)
        task->until = mind->tick + sim_ticks_of(mind->catalog, SEEN_FOR);
    bool seen = mind->tick < task->until;
    if (!plan_holds(mind, threat, seen)) return choose(mind, threat, distance, seen);
    if (task->stage != HIDDEN) {
        sim_progress walk = sim_mind_walk_on(mind);
        if (walk != SIM_PROGRESS_DONE) return walk;
        task->stage = HIDDEN;
        sim_mind_stand(mind);
        sim_deeds_emit(mind->deeds, mind->slot, SIM_EVENT_HID, threat->id);
    }
    sim_mind_face(mind, threat->at);
    return SIM_PROGRESS_RUNNING;
}

const sim_word *sim_escape_words(uint32_t *count) {
    static const sim_word words[] = {
        {"watched", {SIM_WHAT("\"player\"")}, .test = watched, .lasts = sim_lasts_a_glance},
        {"escape", {SIM_WHAT(SIM_REQUIRED), SIM_METRES("distance", "30")}, .act = escape},
    };
    *count = SIM_COUNT(words);
    return words;
}
