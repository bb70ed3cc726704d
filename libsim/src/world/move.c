/* The move phase: every body walks at once, kept apart from the others. */
#include "physics/spacing.h"
#include "world/world.h"

#include <string.h>

enum { GRAIN = 512, MAX_LIMITS = 64 };
static const float GRAVITY = 9.81f; /* m/s^2 */

typedef struct boxing {
    const sim_world *world;
    float gap;
} boxing;

static void box_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const boxing *work = context;
    const sim_entities *entities = &work->world->entities;
    for (uint32_t slot = begin; slot < end; slot++) {
        const sim_traits *traits = sim_traits_of(entities, slot);
        const sim_profile *body = &traits->profile;
        sim_vec3 at = entities->position[slot];
        float reach = traits->solid ? body->radius + traits->run_stride + work->gap / 2 : -1;
        float climb = traits->run_stride > 0 ? body->step + traits->run_stride * body->gradient : 0;
        float fall = entities->footing[slot].fall_speed / (float)entities->catalog->tick_rate;
        work->world->boxes[slot] =
            (sim_bounds){{at.x - reach, at.y - climb - fall, at.z - reach},
                         {at.x + reach, at.y + body->height + climb, at.z + reach}};
    }
}

sim_status sim_world_neighbours(sim_world *world, float gap, sim_neighbours *neighbours,
                                sim_error *err) {
    uint32_t count = world->entities.clock->count;
    boxing work = {world, gap};
    sim_parallel_for(&world->def.threads, count, 4 * GRAIN, box_range, &work);
    return sim_broadphase_neighbours(world->broadphase, world->boxes, count, neighbours, err);
}

typedef struct moving {
    const sim_world *world;
    sim_neighbours neighbours;
} moving;

/* Two bodies on the very same spot part along a line that their ids pick. */
static sim_xz parting_direction(sim_id own, sim_id other) {
    sim_random random = sim_random_stream(0, sim_min_u32(own, other), sim_max_u32(own, other));
    sim_xz line = sim_xz_from_yaw(sim_random_range(&random, 0, 2 * (float)SIM_PI));
    return sim_xz_scale(line, own < other ? 1 : -1);
}

/* Whether a walkway lies between two bodies, one over the other, so that they cannot meet. */
static bool on_other_floors(const sim_entities *entities, uint32_t a, uint32_t b) {
    float rise = entities->last_position[b].y - entities->last_position[a].y;
    const sim_profile *lower = &sim_traits_of(entities, rise > 0 ? a : b)->profile;
    const sim_profile *upper = &sim_traits_of(entities, rise > 0 ? b : a)->profile;
    float touching = lower->radius + upper->radius;
    return fabsf(rise) >= lower->height && entities->footing[rise > 0 ? b : a].fall_speed == 0 &&
           sim_xz_distance2(entities->last_position[a], entities->last_position[b]) <
               0.81f * touching * touching;
}

/* Returns how many there are, which may be more than it lists. */
static uint32_t gather_limits(const moving *work, uint32_t slot, sim_limit *limits) {
    const sim_entities *entities = &work->world->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    uint32_t count = 0;
    for (uint32_t i = work->neighbours.start[slot]; i < work->neighbours.start[slot + 1]; i++) {
        uint32_t other = work->neighbours.others[i];
        const sim_traits *theirs = sim_traits_of(entities, other);
        sim_xz offset =
            sim_xz_between(entities->last_position[slot], entities->last_position[other]);
        float distance = sim_xz_length(offset);
        float gap = distance - traits->profile.radius - theirs->profile.radius;
        float room = theirs->stride > 0 && !entities->controls[other].hosted ? gap / 2 : gap;
        if (room > traits->run_stride || (gap < 0 && on_other_floors(entities, slot, other)))
            continue;
        if (count < MAX_LIMITS)
            limits[count] = (sim_limit){
                distance > 1e-4f ? sim_xz_scale(offset, 1 / distance)
                                 : parting_direction(entities->id[slot], entities->id[other]),
                room};
        count++;
    }
    return count;
}

static bool strains_leash(const sim_entities *entities, uint32_t slot, sim_vec3 to) {
    float leash = sim_species_of(entities, slot)->leash;
    if (leash == 0) return false;
    sim_vec3 home = entities->places[slot].home;
    return sim_xz_distance2(to, home) >
           sim_max(leash * leash, sim_xz_distance2(entities->last_position[slot], home));
}

static void walk(const moving *work, uint32_t slot) {
    const sim_entities *entities = &work->world->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_limit limits[MAX_LIMITS];
    uint32_t count = gather_limits(work, slot, limits);
    if (count > MAX_LIMITS) return; /* hemmed in by too many to be sure of missing them all */
    sim_xz move = work->world->ai.wanted[slot];
    if (count > 0) move = sim_spacing_fit(limits, count, move, traits->run_stride);
    if (sim_xz_dot(move, move) < 1e-10f) return;

    sim_stance from = {entities->last_position[slot], entities->footing[slot].gradient};
    sim_stance to = sim_mover_walk(&work->world->scene, &traits->profile, from, move);
    if (!sim_spacing_allows(limits, count, sim_xz_between(from.at, to.at)) ||
        strains_leash(entities, slot, to.at))
        return;
    entities->position[slot] = to.at;
    entities->footing[slot].gradient = to.gradient;
}

static void fall(const sim_world *world, uint32_t slot) {
    const sim_entities *entities = &world->entities;
    float seconds = 1 / (float)entities->catalog->tick_rate;
    float *speed = &entities->footing[slot].fall_speed;
    sim_vec3 *at = &entities->position[slot];
    float landing = sim_mover_landing(&world->scene, &sim_traits_of(entities, slot)->profile, *at);
    at->y = sim_max(at->y - (*speed + 0.5f * GRAVITY * seconds) * seconds, landing);
    *speed = at->y > landing ? *speed + GRAVITY * seconds : 0;
}

static void move_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const moving *work = context;
    const sim_entities *entities = &work->world->entities;
    for (uint32_t slot = begin; slot < end; slot++)
        if (sim_traits_of(entities, slot)->stride > 0 && entities->footing[slot].fall_speed == 0 &&
            !entities->controls[slot].hosted)
            walk(work, slot);
}

void sim_world_move(sim_world *world, sim_neighbours neighbours) {
    sim_entities *entities = &world->entities;
    uint32_t count = entities->clock->count;
    memcpy(entities->last_position, entities->position, count * sizeof(sim_vec3));
    moving work = {world, neighbours};
    sim_parallel_for(&world->def.threads, count, GRAIN, move_range, &work);
    for (uint32_t slot = 0; slot < count; slot++) {
        if (entities->footing[slot].fall_speed > 0) fall(world, slot);
        if (!entities->controls[slot].hosted) continue;
        /* Its move, made by commands, counts as this tick's. */
        entities->last_position[slot] = entities->controls[slot].was_at;
        entities->controls[slot].was_at = entities->position[slot];
    }
}

void sim_world_settle(sim_world *world, uint32_t slot, bool hosted) {
    sim_entities *entities = &world->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    if (hosted)
        entities->controls[slot] = (sim_controls){.hosted = 1, .was_at = entities->position[slot]};
    if (hosted || !traits->solid) return;
    sim_vec3 at = entities->position[slot];
    sim_stance stance;
    bool stands = sim_mover_stand(&world->scene, &traits->profile, at, &stance);
    if (stands && stance.at.y >= at.y - 0.01f) {
        entities->position[slot] = entities->last_position[slot] = stance.at;
        entities->footing[slot].gradient = stance.gradient;
    } else if (traits->stride > 0 &&
               sim_mover_landing(&world->scene, &traits->profile, at) < at.y) {
        entities->footing[slot].fall_speed = FLT_MIN;
    }
}
