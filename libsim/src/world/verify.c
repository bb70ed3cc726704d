/* Checks the invariants of a world. */
#include "ai/agenda/agenda.h"
#include "ai/detail/sleepers.h"
#include "base/text.h"
#include "physics/tumble.h"
#include "rules/ragdolls/pool.h"
#include "world/metrics.h"

#include <stdio.h>
#include <string.h>

static const float TOLERANCE = 0.05f; /* m */
static const float ROUNDING = 0.005f; /* m a tick; a few steps of a float at the far corner */

static sim_status violation(const sim_world *world, uint32_t slot, sim_error *err,
                            const char *format, ...) SIM_PRINTF(4, 5);

static sim_status violation(const sim_world *world, uint32_t slot, sim_error *err,
                            const char *format, ...) {
    char problem[256];
    va_list arguments;
    va_start(arguments, format);
    sim_vformat(problem, sizeof problem, format, arguments);
    va_end(arguments);
    const sim_entities *entities = &world->entities;
    sim_vec3 at = entities->position[slot];
    return sim_fail(err, SIM_ERR_CHECK, "at tick %u, %s %u at [%.2f, %.2f, %.2f] %s",
                    entities->clock->tick, sim_species_of(entities, slot)->name, entities->id[slot],
                    (double)at.x, (double)at.y, (double)at.z, problem);
}

/* The first item whose member at `offset` is not finite, or `items` if there is none. */
static size_t first_not_finite(const sim_field *field, size_t items, size_t offset) {
    size_t in_a_row = field->rows ? field->items : items;
    for (size_t item = 0, slot = 0; item < items; slot++) {
        const char *member = sim_field_at(field, (uint32_t)slot) + offset;
        for (size_t end = item + in_a_row; item < end; item++, member += field->item_size) {
            float value;
            memcpy(&value, member, sizeof value);
            if (!isfinite(value)) return item;
        }
    }
    return items;
}

static sim_status check_blank_row(const sim_world *world, const sim_field *field, sim_error *err) {
    for (size_t i = 0; field->rows && i < sim_field_bytes(field, 1); i++)
        if (((const char *)field->data)[i] != 0)
            return sim_fail(err, SIM_ERR_CHECK, "at tick %u, something with no mind has a %s",
                            world->entities.clock->tick, field->name);
    return SIM_OK;
}

static sim_status check_finite(const sim_world *world, const sim_field *field, sim_error *err) {
    size_t items = sim_field_bytes(field, world->entities.clock->count) / field->item_size;
    size_t offset = 0;
    const char *layout = field->layout;
    for (sim_member member; sim_layout_next(&layout, &member);) {
        for (uint32_t word = 0; word < member.words; word++, offset += 4) {
            size_t item = member.is_float ? first_not_finite(field, items, offset) : items;
            if (item == items) continue;
            if (field->kind != SIM_FIELD_COLUMN)
                return sim_fail(err, SIM_ERR_CHECK, "at tick %u, a value in %s is not finite",
                                world->entities.clock->tick, field->name);
            return violation(world, (uint32_t)(item / field->items), err,
                             "has a value in its %s that is not finite", field->name);
        }
    }
    return SIM_OK;
}

static sim_status check_place(const sim_world *world, uint32_t slot, sim_error *err) {
    const sim_entities *entities = &world->entities;
    const sim_scene *scene = &world->scene;
    const sim_traits *traits = sim_traits_of(entities, slot);
    if (entities->controls[slot].hosted) return SIM_OK; /* the host answers for it */
    sim_vec3 at = entities->position[slot];
    if (sim_terrain_covers(&scene->terrain, sim_xz_of(at))) {
        float depth = sim_terrain_surface(&scene->terrain, sim_xz_of(at)).height - at.y;
        if (depth > TOLERANCE)
            return violation(world, slot, err, "is %.2f m under ground", (double)depth);
    }
    if (!traits->solid) return SIM_OK;
    if (entities->footing[slot].support == SIM_FELLED)
        return sim_ragdoll_of(entities, slot) ? SIM_OK
                                              : violation(world, slot, err, "has lost its ragdoll");
    if (at.y <= scene->terrain.sea_level) return violation(world, slot, err, "is in the sea");
    sim_profile body = sim_body_of(entities, slot);
    float depth = sim_mover_depth(scene, &body, at);
    if (depth > TOLERANCE)
        return violation(world, slot, err, "is %.2f m inside a prop", (double)depth);

    float rate = (float)entities->catalog->tick_rate;
    float moved = sqrtf(sim_xz_distance2(entities->last_position[slot], at));
    if (body.flies) moved = sim_vec3_distance(entities->last_position[slot], at);
    float most = traits->run_stride;
    if (entities->footing[slot].shoved) most += SIM_TUMBLE_TOP_SPEED / rate;
    if (moved > most * 1.01f + ROUNDING)
        return violation(world, slot, err, "moves at %.2f m/s, above its %.2f m/s",
                         (double)(moved * rate), (double)(most * rate));
    return SIM_OK;
}

/* A hop is no faster than a run, it ends on time, and whoever makes it is on it. */
static sim_status check_hop(const sim_world *world, uint32_t slot, sim_error *err) {
    const sim_entities *entities = &world->entities;
    const sim_hop *hop = &world->ai.travel->hops[slot];
    if (sim_ai_is_asleep(&world->ai, slot) != (hop->manner != SIM_STEPPING) ||
        (hop->manner != SIM_STEPPING && entities->detail[slot] != SIM_DETAIL_FAR))
        return violation(world, slot, err, "is not on the roster that its level of detail needs");
    if (!sim_hop_is_under_way(hop)) return SIM_OK;
    if (hop->ends <= entities->clock->tick)
        return violation(world, slot, err, "has missed the end of its hop, at tick %u", hop->ends);
    float most = sim_traits_of(entities, slot)->run_stride * 1.01f + ROUNDING;
    float rate = (float)entities->catalog->tick_rate, ticks = (float)(hop->ends - hop->began);
    float pace = sqrtf(sim_xz_distance2(hop->from, hop->to)) / ticks;
    if (pace > most)
        return violation(world, slot, err, "hops at %.2f m/s, above its %.2f m/s",
                         (double)(pace * rate),
                         (double)(sim_traits_of(entities, slot)->run_stride * rate));
    sim_vec3 due = sim_vec3_mix(hop->from, hop->to, (float)(hop->placed - hop->began) / ticks);
    float astray = sqrtf(sim_xz_distance2(due, entities->position[slot]));
    if (astray > sim_traits_of(entities, slot)->profile.radius + TOLERANCE)
        return violation(world, slot, err, "is %.2f m off its hop", (double)astray);
    return SIM_OK;
}

float sim_world_depth_between(const sim_entities *entities, uint32_t a, uint32_t b) {
    sim_profile bodies[2] = {sim_body_of(entities, a), sim_body_of(entities, b)};
    float depth =
        sim_bodies_overlap(entities->position[a], &bodies[0], entities->position[b], &bodies[1]);
    if (depth <= 0 || !(sim_profile_has_box(&bodies[0]) || sim_profile_has_box(&bodies[1])))
        return depth;
    sim_convex first = sim_body_convex(&bodies[0], entities->position[a]),
               second = sim_body_convex(&bodies[1], entities->position[b]);
    sim_touch touch;
    return sim_convex_contact(&first, &second, 0, &touch) ? touch.depth : 0;
}

static sim_status check_spacing(sim_world *world, sim_error *err) {
    const sim_entities *entities = &world->entities;
    sim_neighbours near;
    SIM_TRY(sim_world_neighbours(world, 0, &near, err));
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        if (entities->detail[slot] != SIM_DETAIL_FULL) continue;
        for (uint32_t i = near.start[slot]; i < near.start[slot + 1]; i++) {
            uint32_t other = near.others[i];
            if (entities->controls[slot].hosted || entities->controls[other].hosted) continue;
            float depth = sim_world_depth_between(entities, slot, other);
            if (depth > TOLERANCE)
                return violation(world, slot, err, "is %.2f m inside %s %u", (double)depth,
                                 sim_species_of(entities, other)->name, entities->id[other]);
        }
    }
    return SIM_OK;
}

sim_status sim_world_verify(sim_world *world, sim_error *err) {
    for (uint32_t i = 0; i < world->state.field_count; i++) {
        SIM_TRY(check_blank_row(world, &world->state.fields[i], err));
        SIM_TRY(check_finite(world, &world->state.fields[i], err));
    }
    for (uint32_t slot = 0; slot < world->entities.clock->count; slot++)
        SIM_TRY(check_place(world, slot, err));
    for (uint32_t slot = 0; world->focus && slot < world->entities.clock->count; slot++)
        SIM_TRY(check_hop(world, slot, err));
    SIM_TRY(sim_world_verify_ragdolls(world, err));
    uint32_t misfiled = sim_agenda_audit(&world->ai);
    if (misfiled != SIM_NONE)
        return violation(world, misfiled, err, "has changed unknown to the senses and the rules");
    return check_spacing(world, err);
}
