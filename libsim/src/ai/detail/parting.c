/* Bodies pass through each other below full detail, so each must be clear of those that have it
 * before it joins them. */
#include "ai/detail/levels.h"
#include "ai/detail/sleepers.h"

enum { RINGS = 24, SPOKES = 16 };
static const float TOUCHING = 0.005f;  /* m */
static const float ELBOW_ROOM = 0.05f; /* m left beside a body at a new place */
static const float GAINING = 0.7f;     /* of its stride: the least that parts two in a tick */
static const float LEAST_RING = 0.2f;  /* m between rings */

static uint32_t bucket_at(const sim_travel *travel, sim_vec3 at, int32_t right, int32_t down) {
    float cell = 2 * travel->widest + ELBOW_ROOM;
    uint32_t x = (uint32_t)((int32_t)floorf(sim_clamp(at.x / cell, -1e9f, 1e9f)) + right);
    uint32_t z = (uint32_t)((int32_t)floorf(sim_clamp(at.z / cell, -1e9f, 1e9f)) + down);
    return (x + z * 0x9e3779b1u) % travel->occupants.bucket_count;
}

static void occupy(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    if (sim_traits_of(entities, slot)->solid && !entities->life[slot].leaving)
        sim_chains_put(&ai->travel->occupants, slot,
                       bucket_at(ai->travel, entities->position[slot], 0, 0));
}

/* Whether a body at `at` would be more than `depth` metres inside another. */
static bool clashes(const sim_entities *entities, uint32_t slot, sim_vec3 at, uint32_t other,
                    float depth) {
    sim_profile own = sim_body_of(entities, slot), theirs = sim_body_of(entities, other);
    if (sim_bodies_overlap(at, &own, entities->position[other], &theirs) <= depth) return false;
    if (!sim_profile_has_box(&own) && !sim_profile_has_box(&theirs)) return true;
    sim_convex first = sim_body_convex(&own, at),
               second = sim_body_convex(&theirs, entities->position[other]);
    sim_touch touch;
    return sim_convex_contact(&first, &second, ELBOW_ROOM, &touch) && touch.depth > depth;
}

/* The lowest slot at full detail that it would clash with, or SIM_NONE. */
static uint32_t occupant_at(const sim_ai *ai, uint32_t slot, sim_vec3 at, float depth) {
    const sim_chains *occupants = &ai->travel->occupants;
    uint32_t lowest = SIM_NONE;
    for (int32_t i = 0; i < 9; i++)
        for (uint32_t other =
                 sim_chains_first(occupants, bucket_at(ai->travel, at, i % 3 - 1, i / 3 - 1));
             other != SIM_NONE; other = sim_chains_next(occupants, other))
            if (other < lowest && clashes(ai->in.entities, slot, at, other, depth)) lowest = other;
    return lowest;
}

static bool is_free(const sim_ai *ai, uint32_t slot, sim_vec3 at) {
    const sim_entities *entities = ai->in.entities;
    float leash = sim_species_of(entities, slot)->leash;
    return (leash == 0 || sim_xz_distance2(at, entities->places[slot].home) <= leash * leash) &&
           occupant_at(ai, slot, at, -ELBOW_ROOM) == SIM_NONE;
}

/* The nearest free place that it can walk to, trying `spokes` bearings from straight ahead out.
 * It shuns those near `drift`, the move of whoever is in its way, since it would never get clear.
 */
static bool find_free_place(const sim_ai *ai, uint32_t slot, uint32_t spokes, sim_xz drift,
                            sim_stance *place) {
    const sim_entities *entities = ai->in.entities;
    sim_vec3 at = entities->position[slot];
    float girth = sim_profile_girth(&sim_traits_of(entities, slot)->profile), radius = 0;
    float hand = entities->id[slot] % 2 ? 1 : -1;
    float stride = sim_traits_of(entities, slot)->stride;
    sim_xz ways[SPOKES] = {{0}};
    uint32_t count = 0;
    for (uint32_t spoke = 0; spoke < spokes; spoke++) {
        uint32_t steps = (spoke + 1) / 2;
        float angle = (spoke % 2 ? hand : -hand) * (float)steps * 2 * (float)SIM_PI / SPOKES;
        ways[count] = sim_xz_turn(entities->facing[slot], sim_xz_from_yaw(angle));
        count += sim_xz_length(sim_xz_advance(drift, ways[count], -stride)) >= GAINING * stride;
    }
    for (uint32_t ring = 0; ring < RINGS; ring++) {
        radius += sim_max(sim_max(girth / 2, LEAST_RING), radius / 5);
        for (uint32_t spoke = 0; spoke < count; spoke++) {
            sim_vec3 by = {ways[spoke].x * radius, 0, ways[spoke].z * radius};
            if (!is_free(ai, slot, sim_vec3_add(at, by))) continue;
            *place = sim_travel_stride(ai, slot, at, by);
            if (is_free(ai, slot, place->at)) return true;
        }
    }
    return false;
}

static bool can_step(const sim_entities *entities, uint32_t slot) {
    const sim_traits *traits = sim_traits_of(entities, slot);
    return traits->stride > 0 && !sim_footing_floored(&entities->footing[slot]) &&
           (entities->footing[slot].support == SIM_STANDING || traits->profile.flies);
}

static void set_level(sim_ai *ai, uint32_t slot, sim_detail level) {
    ai->in.entities->detail[slot] = level;
    sim_travel_file(ai, slot);
    sim_chains_take(&ai->travel->occupants, slot);
    if (level != SIM_DETAIL_FULL) return;
    occupy(ai, slot);
    uint32_t *until = &ai->travel->standings[slot].until; /* parting may have used up its delay */
    *until = sim_max_u32(*until, sim_detail_end_of_delay(ai));
}

/* From its new place, the next turn of its route may be round a corner. */
static void put_at(const sim_ai *ai, uint32_t slot, sim_stance place) {
    const sim_entities *entities = ai->in.entities;
    sim_vec3 moved = sim_vec3_sub(entities->position[slot], entities->last_position[slot]);
    sim_entities_stir(ai->in.entities, slot);
    entities->position[slot] = place.at;
    entities->last_position[slot] = sim_vec3_sub(place.at, moved);
    entities->footing[slot].gradient = place.gradient;
    sim_route *route = sim_ai_route(ai, slot);
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    if (route->status == SIM_ROUTE_WALKING && !body->flies &&
        !sim_mover_reaches(ai->in.scene, body, place.at, sim_route_turn(route, route->next),
                           route->next < route->turns.count ? 0 : route->within))
        route->status = SIM_ROUTE_WAITING;
}

/* One that cannot move has the right to its place, so creatures that stand in it step clear. */
static void admit_fixed(sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    for (uint32_t other;
         (other = occupant_at(ai, slot, entities->position[slot], TOUCHING)) != SIM_NONE;) {
        if (!can_step(entities, other) || entities->controls[other].hosted ||
            sim_species_of(entities, other)->role == SIM_ROLE_PLAYER) {
            set_level(ai, slot, SIM_DETAIL_CONE);
            return;
        }
        set_level(ai, other, SIM_DETAIL_CONE);
    }
    set_level(ai, slot, SIM_DETAIL_FULL);
}

static void admit_mobile(sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_stance place = {.at = entities->position[slot]};
    uint32_t other = occupant_at(ai, slot, place.at, TOUCHING);
    /* Nobody has kept a leaper's landing free. */
    bool clear = other == SIM_NONE && entities->footing[slot].support != SIM_LEAPING;
    bool unseen = entities->detail[slot] == SIM_DETAIL_FAR;
    bool walks = sim_ai_route(ai, slot)->status == SIM_ROUTE_WALKING;
    if (other != SIM_NONE && can_step(entities, slot)) {
        sim_xz drift = {0, 0};
        if (!unseen)
            drift = sim_xz_between(entities->last_position[other], entities->position[other]);
        bool found = (walks && find_free_place(ai, slot, SPOKES / 2 + 1, drift, &place)) ||
                     find_free_place(ai, slot, SPOKES, drift, &place);
        if (!found) place.at = entities->position[slot];
        clear = found && unseen;
        if (clear) put_at(ai, slot, place);
    }
    set_level(ai, slot, clear ? SIM_DETAIL_FULL : SIM_DETAIL_CONE);
    ai->travel->hops[slot].to = clear ? (sim_vec3){0, 0, 0} : place.at;
    ai->travel->any_parting |= !clear;
}

static bool is_waiting(const sim_ai *ai, uint32_t slot) {
    return ai->travel->standings[slot].due == SIM_DETAIL_FULL &&
           ai->in.entities->detail[slot] != SIM_DETAIL_FULL;
}

void sim_detail_admit(sim_ai *ai) {
    sim_entities *entities = ai->in.entities;
    sim_slots awake = sim_entities_roll(entities, SIM_ROLL_AWAKE);
    const uint32_t *end = awake.slots + awake.count;
    for (const uint32_t *slot = awake.slots; slot < end; slot++)
        if (entities->detail[*slot] == SIM_DETAIL_FULL) occupy(ai, *slot);
    for (const uint32_t *slot = awake.slots; slot < end; slot++) {
        if (!is_waiting(ai, *slot)) continue;
        const sim_traits *traits = sim_traits_of(entities, *slot);
        if (!traits->solid || entities->controls[*slot].hosted)
            set_level(ai, *slot, SIM_DETAIL_FULL);
        else if (traits->stride == 0)
            admit_fixed(ai, *slot);
    }
    for (const uint32_t *slot = awake.slots; slot < end; slot++)
        if (is_waiting(ai, *slot) && sim_traits_of(entities, *slot)->stride > 0)
            admit_mobile(ai, *slot);
    for (const uint32_t *slot = awake.slots; slot < end; slot++)
        sim_chains_take(&ai->travel->occupants, *slot);
}

void sim_detail_part(sim_ai *ai) {
    if (!ai->travel->any_parting) return;
    sim_entities *entities = ai->in.entities;
    sim_slots near = sim_entities_roll(entities, SIM_ROLL_NEAR);
    for (uint32_t i = 0; i < near.count; i++) {
        uint32_t slot = near.slots[i];
        if (!is_waiting(ai, slot) || !can_step(entities, slot)) continue;
        sim_xz way = sim_xz_between(entities->position[slot], ai->travel->hops[slot].to);
        float distance = sim_xz_length(way);
        if (distance == 0) continue; /* it has found no room, and goes about its business */
        ai->wanted[slot] =
            sim_xz_scale(way, sim_min(sim_traits_of(entities, slot)->stride / distance, 1));
        ai->wanted_rise[slot] = 0;
    }
}
