#include "ai/detail/levels.h"

#include "ai/detail/sleepers.h"
#include "entity/camera_subject.h"
#include "entity/sensing_range.h"

enum { AHEAD = 16 /* entities by which memory is asked for */ };
enum { TICKS_UNREVIEWED = 8 /* of one at full detail, which can only be demoted */ };
static const float MARGIN = 8; /* m beyond what can be sensed, in which overlaps are undone */
static const float ROAM = 4;   /* m that a player goes before she wakes sleepers again */
/* m between full detail and far. A sleeper may be a hop and a roam nearer than it seems. */
static const float LEAST_MIDDLE = 24;
static const float LEAST_NEAR = 16;        /* m */
static const float USUAL_FOV = 2.0943951f; /* radians, of a player who has no sight */

typedef struct cone {
    sim_vec3 apex, axis;
    sim_xz half;   /* its half angle, as a direction */
    float upright; /* 0 if it is a wedge on the map, and otherwise 1 */
} cone;

struct sim_watcher {
    sim_vec3 at;
    float range; /* m, of its cones */
    bool senses; /* and is sensed: a player */
    uint32_t cone_count;
    cone cones[2];
};

static float near_for(const sim_catalog *catalog, const sim_species *species) {
    float near = LEAST_NEAR;
    for (const sim_species *player = catalog->species;
         player < catalog->species + catalog->species_count; player++)
        if (player->role == SIM_ROLE_PLAYER)
            near = sim_max(near, MARGIN + sim_max(sim_sensing_range(catalog, player, species),
                                                  sim_sensing_range(catalog, species, player)));
    return near;
}

void sim_detail_init(sim_ai *ai, const sim_detail_plan *plan, const sim_bounds *areas,
                     uint32_t area_count) {
    sim_entities *entities = ai->in.entities;
    const sim_catalog *catalog = entities->catalog;
    sim_state *state = entities->state;
    sim_travel *travel = SIM_ALLOC(state->pool, sim_travel, 1);
    if (!travel) return;
    sim_xz span = sim_xz_advance(ai->in.scene->high, ai->in.scene->low, -1);
    *travel = (sim_travel){.plan = plan,
                           .areas = areas,
                           .area_count = area_count,
                           .origin = ai->in.scene->low,
                           .columns = (uint32_t)sim_clamp(span.x / SIM_SLEEPER_CELL, 0, 511) + 1,
                           .rows = (uint32_t)sim_clamp(span.z / SIM_SLEEPER_CELL, 0, 511) + 1};
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        travel->near[i] = plan->near < 0 ? near_for(catalog, &catalog->species[i]) : plan->near;
        travel->far[i] = sim_max(plan->far, sim_max(travel->near[i], plan->view) + LEAST_MIDDLE);
        if (catalog->species[i].nose.range > 0 ||
            near_for(catalog, &catalog->species[i]) + LEAST_MIDDLE > travel->far[i])
            travel->sense_afar |= (sim_species_set)1 << i;
        travel->farthest = sim_max(travel->farthest, travel->far[i]);
        travel->widest = sim_max(travel->widest, sim_profile_girth(&catalog->traits[i].profile));
    }
    travel->hops = SIM_COLUMN(state, sim_hop, "hop",
                              "manner:u from:f3 to:f3 began:u ends:u placed:u purpose:u");
    travel->standings = SIM_COLUMN(state, sim_detail_standing, "standing", "due:u until:u");
    travel->host_lens = SIM_GLOBAL(state, sim_lens, 1, "host_camera", SIM_LENS_LAYOUT);
    travel->roused = SIM_ALLOC(state->pool, atomic_uint_least64_t, state->capacity / 64 + 1);
    travel->landers = SIM_ALLOC(state->pool, uint32_t, state->capacity);
    sim_chains_init(&travel->occupants, state->pool, state->capacity | 1, state->capacity);
    sim_roster *roster = &entities->roster;
    sim_roster_allow_levels(roster, state->pool, state->capacity);
    sim_chains_init(&roster->by_place, state->pool, travel->columns * travel->rows,
                    state->capacity);
    sim_chains_init(&roster->by_time, state->pool, SIM_WHEEL_TICKS, state->capacity);
    (void)SIM_RESERVE(state->pool, travel->watchers, travel->watcher_room, plan->camera_count + 8);
    ai->travel = travel;
}

/* Whether a ball of MARGIN round a point meets a cone that goes on for ever. */
static bool is_in_cone(const cone *view, sim_vec3 at) {
    sim_vec3 offset = sim_vec3_sub(at, view->apex);
    offset.y *= view->upright;
    float distance2 = sim_vec3_dot(offset, offset), along = sim_vec3_dot(offset, view->axis);
    float aside = sqrtf(sim_max(distance2 - along * along, 0));
    float outside = aside * view->half.z - along * view->half.x;
    bool beside_rim = along * view->half.z + aside * view->half.x > 0;
    return distance2 <= MARGIN * MARGIN || outside <= (beside_rim ? MARGIN : 0);
}

static float far_from(const sim_watcher *watcher, float far) {
    return sim_max(far, watcher->range + LEAST_MIDDLE);
}

static sim_detail level_for(const sim_travel *travel, const sim_watcher *watcher, uint32_t species,
                            sim_vec3 at) {
    float distance = sqrtf(sim_xz_distance2(watcher->at, at));
    float near = watcher->senses ? travel->near[species] : 0;
    float far = far_from(watcher, travel->far[species]);
    if (distance <= near) return SIM_DETAIL_FULL;
    if (distance > far) return SIM_DETAIL_FAR;
    for (uint32_t i = 0; i < watcher->cone_count; i++)
        if (is_in_cone(&watcher->cones[i], at))
            return distance <= watcher->range + MARGIN ? SIM_DETAIL_FULL : SIM_DETAIL_CONE;
    return distance <= (near + far) / 2 ? SIM_DETAIL_CONE : SIM_DETAIL_RANGE;
}

static void wake_if_in_reach(sim_ai *ai, uint32_t slot, const void *context) {
    const sim_watcher *watcher = context;
    float far = far_from(watcher, ai->travel->far[ai->in.entities->species[slot]]);
    if (sim_xz_distance2(watcher->at, ai->travel->hops[slot].from) <= far * far)
        sim_ai_wake(ai, slot);
}

/* Sleepers that come toward a watcher are reviewed as they land, so only its own moves need this.
 */
static void wake_round(sim_ai *ai, const sim_watcher *watcher) {
    sim_travel_visit_sleepers(ai, (sim_segment){watcher->at, watcher->at},
                              far_from(watcher, ai->travel->farthest), wake_if_in_reach, watcher);
}

static sim_watcher watcher_of_lens(const sim_travel *travel, const sim_lens *lens) {
    return (sim_watcher){.at = lens->eye,
                         .range = lens->range > 0 ? lens->range : travel->plan->view,
                         .cone_count = 1,
                         .cones = {{lens->eye, lens->forward, sim_xz_from_yaw(lens->fov / 2), 1}}};
}

static sim_watcher watcher_of_player(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_sight *sight = &sim_species_of(entities, slot)->sight;
    sim_vec3 at = entities->position[slot];
    sim_vec3 ahead = {entities->facing[slot].x, 0, entities->facing[slot].z};
    sim_xz half = sim_xz_from_yaw((sight->range > 0 ? sight->cone : USUAL_FOV) / 2);
    sim_watcher watcher = {at, ai->travel->plan->view, true, 1, {{at, ahead, half, 0}}};
    const sim_camera_rig *rig = ai->eyes.rig;
    if (!rig) return watcher;
    sim_camera_subject subject = sim_camera_subject_of(entities, slot);
    sim_camera_pose pose = sim_camera_place(ai->in.scene, rig, &ai->eyes.cameras[slot], &subject);
    sim_xz corner = sim_xz_from_yaw(rig->fov / 2);
    corner.x *= sqrtf(1 + rig->aspect * rig->aspect);
    watcher.cones[watcher.cone_count++] =
        (cone){pose.eye, pose.forward, sim_xz_unit(corner, (sim_xz){0, 1}), 1};
    return watcher;
}

static bool has_roamed(const sim_ai *ai, uint32_t player, float distance) {
    const sim_hop *last = &ai->travel->hops[player];
    return last->began == 0 ||
           sim_xz_distance2(last->from, ai->in.entities->position[player]) > distance * distance;
}

bool sim_detail_has_jumped(const sim_ai *ai, uint32_t player) {
    return has_roamed(ai, player, ROAM + MARGIN / 2);
}

static uint32_t add_cameras(sim_ai *ai) {
    sim_travel *travel = ai->travel;
    uint32_t count = 0, tick = ai->in.entities->clock->tick;
    for (uint32_t i = 0; i < travel->plan->camera_count; i++) {
        const sim_scripted_camera *camera = &travel->plan->cameras[i];
        if (tick < camera->lens.from || tick >= camera->lens.until) continue;
        sim_lens lens = sim_scripted_camera_lens(camera, &ai->in.scene->terrain);
        travel->watchers[count++] = watcher_of_lens(travel, &lens);
        if (tick == lens.from) wake_round(ai, &travel->watchers[count - 1]);
    }
    if (travel->host_lens->fov > 0)
        travel->watchers[count++] = watcher_of_lens(travel, travel->host_lens);
    if (travel->still_lens && travel->still_lens->fov > 0)
        travel->watchers[count++] = watcher_of_lens(travel, travel->still_lens);
    return count;
}

/* Lists the watchers, and wakes the sleepers whom they have come near. */
static uint32_t gather_watchers(sim_ai *ai) {
    sim_entities *entities = ai->in.entities;
    sim_travel *travel = ai->travel;
    uint32_t count = add_cameras(ai);
    sim_slots awake = sim_entities_roll(entities, SIM_ROLL_AWAKE);
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t slot = awake.slots[i];
        if (sim_species_of(entities, slot)->role != SIM_ROLE_PLAYER) continue;
        if (!SIM_RESERVE(entities->state->pool, travel->watchers, travel->watcher_room, count + 1))
            break;
        travel->watchers[count++] = watcher_of_player(ai, slot);
        if (!has_roamed(ai, slot, ROAM)) continue;
        travel->hops[slot] = (sim_hop){.from = entities->position[slot], .began = 1};
        wake_round(ai, &travel->watchers[count - 1]);
    }
    return count;
}

static void raise_levels(const sim_travel *travel, sim_watcher watcher,
                         const sim_detail_poll *poll) {
    for (size_t i = 0; i < poll->count; i++) {
        sim_detail level = level_for(travel, &watcher, poll->species, poll->places[i]);
        if (level < poll->levels[i]) poll->levels[i] = level;
    }
}

void sim_detail_take_poll(const sim_ai *ai, const sim_detail_poll *poll) {
    const sim_entities *entities = ai->in.entities;
    const sim_travel *travel = ai->travel;
    for (size_t i = 0; i < poll->count; i++) poll->levels[i] = SIM_DETAIL_FAR;
    for (uint32_t i = 0, tick = entities->clock->tick; i < travel->plan->camera_count; i++) {
        sim_lens lens = sim_scripted_camera_lens(&travel->plan->cameras[i], &ai->in.scene->terrain);
        if (tick >= lens.from && tick < lens.until)
            raise_levels(travel, watcher_of_lens(travel, &lens), poll);
    }
    const sim_lens *lenses[] = {travel->host_lens, travel->still_lens};
    for (int i = 0; i < 2; i++)
        if (lenses[i] && lenses[i]->fov > 0)
            raise_levels(travel, watcher_of_lens(travel, lenses[i]), poll);
    for (uint32_t slot = 0; slot < entities->clock->count; slot++)
        if (sim_species_of(entities, slot)->role == SIM_ROLE_PLAYER)
            raise_levels(travel, watcher_of_player(ai, slot), poll);
}

/* Returns whether it waits to be admitted to full detail. */
static bool assign(sim_ai *ai, uint32_t slot, sim_detail level, uint32_t until) {
    uint32_t *detail = &ai->in.entities->detail[slot];
    ai->travel->standings[slot] = (sim_detail_standing){level, until};
    if (*detail == (uint32_t)level) return false;
    if (level == SIM_DETAIL_FULL) return true;
    *detail = level;
    sim_travel_file(ai, slot);
    return false;
}

static sim_detail wanted_level(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_detail best = SIM_DETAIL_FAR;
    for (uint32_t i = 0; i < ai->travel->watcher_count && best != SIM_DETAIL_FULL; i++) {
        sim_detail level = level_for(ai->travel, &ai->travel->watchers[i], entities->species[slot],
                                     entities->position[slot]);
        if (level < best) best = level;
    }
    return best;
}

bool sim_detail_is_remote(const sim_ai *ai, uint32_t slot) {
    return wanted_level(ai, slot) == SIM_DETAIL_FAR;
}

/* What is carried moves though it does nothing, so it wakes with its carrier. */
static void wake_loads(sim_ai *ai) {
    sim_entities *entities = ai->in.entities;
    sim_slots awake = sim_entities_roll(entities, SIM_ROLL_AWAKE);
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t carrier = awake.slots[i];
        if (!entities->life[carrier].carrying) continue;
        uint32_t load = sim_entities_find(entities, entities->life[carrier].carrying);
        if (entities->detail[load] != SIM_DETAIL_FAR) continue;
        sim_ai_wake(ai, load);
        sim_entities_stir(ai->in.entities, load);
        entities->position[load] = entities->last_position[load] = sim_vec3_raise(
            entities->position[carrier], 0.5f * sim_species_of(entities, carrier)->height);
    }
}

SIM_PREFETCHER prefetch_standing(const sim_ai *ai, uint32_t slot) {
    __builtin_prefetch(&ai->travel->standings[slot]);
    __builtin_prefetch(&ai->in.entities->detail[slot]);
    __builtin_prefetch(&ai->in.entities->position[slot]);
}

void sim_detail_choose(sim_ai *ai) {
    sim_entities *entities = ai->in.entities;
    ai->travel->watcher_count = gather_watchers(ai);
    wake_loads(ai);
    uint32_t tick = entities->clock->tick, until = sim_detail_end_of_delay(ai);
    bool any_waits = false;
    sim_slots awake = sim_entities_roll(entities, SIM_ROLL_AWAKE);
    for (uint32_t i = 0; i < awake.count; i++) {
        uint32_t slot = awake.slots[i];
        if (i + AHEAD < awake.count) prefetch_standing(ai, awake.slots[i + AHEAD]);
        sim_detail_standing standing = ai->travel->standings[slot];
        if (standing.until <= until) {
            sim_detail level = wanted_level(ai, slot);
            if ((uint32_t)level <= standing.due || tick >= standing.until)
                standing = (sim_detail_standing){
                    level, until + (level == SIM_DETAIL_FULL ? TICKS_UNREVIEWED : 0)};
        }
        any_waits |= assign(ai, slot, (sim_detail)standing.due, standing.until);
    }
    ai->travel->any_parting = false;
    if (any_waits) sim_detail_admit(ai);
}

void sim_detail_hold(sim_ai *ai, uint32_t slot) {
    if (ai->travel)
        ai->travel->standings[slot] =
            (sim_detail_standing){SIM_DETAIL_FULL, sim_detail_end_of_delay(ai) + TICKS_UNREVIEWED};
}

void sim_detail_use_lens(sim_ai *ai, const sim_lens *lens) {
    *ai->travel->host_lens = *lens;
    sim_detail_cut_to(ai, lens);
}

void sim_detail_heed_stills(sim_ai *ai, const sim_lens *lens) {
    if (ai->travel) ai->travel->still_lens = lens;
}

void sim_detail_cut_to(sim_ai *ai, const sim_lens *lens) {
    if (!ai->travel || lens->fov == 0) return;
    sim_watcher watcher = watcher_of_lens(ai->travel, lens);
    wake_round(ai, &watcher);
    sim_detail_choose(ai);
}

typedef struct reach {
    sim_segment line;
    float radius;
} reach;

static bool is_reached(const sim_ai *ai, uint32_t slot, const reach *shot) {
    const sim_species *species = sim_species_of(ai->in.entities, slot);
    /* A limb may reach as far from the axis as the body is tall. */
    float range = shot->radius + species->radius + species->length + species->height;
    return sim_travel_distance2(shot->line, sim_ai_position_now(ai, slot)) <= range * range;
}

static void wake_if_reached(sim_ai *ai, uint32_t slot, const void *context) {
    const sim_entities *entities = ai->in.entities;
    /* One that is elsewhere by now must not be hit where it was. */
    float range = ((const reach *)context)->radius + SIM_LONGEST_HOP;
    if (is_reached(ai, slot, context) ||
        (sim_hop_is_under_way(&ai->travel->hops[slot]) &&
         sim_travel_distance2(((const reach *)context)->line, entities->position[slot]) <=
             range * range))
        sim_ai_wake(ai, slot);
}

void sim_detail_promote(sim_ai *ai, sim_segment line, float radius) {
    if (!ai->travel) return;
    sim_entities *entities = ai->in.entities;
    reach shot = {line, radius};
    sim_travel_visit_sleepers(ai, line, radius + SIM_LONGEST_HOP + ai->travel->widest + MARGIN,
                              wake_if_reached, &shot);
    uint32_t until = sim_detail_end_of_delay(ai) + TICKS_UNREVIEWED;
    bool any_waits = false;
    sim_slots awake = sim_entities_roll(entities, SIM_ROLL_AWAKE);
    for (uint32_t i = 0; i < awake.count; i++)
        if (is_reached(ai, awake.slots[i], &shot))
            any_waits |= assign(ai, awake.slots[i], SIM_DETAIL_FULL, until);
    if (any_waits) sim_detail_admit(ai);
}
