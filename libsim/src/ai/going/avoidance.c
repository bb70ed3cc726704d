#include "ai/going/avoidance.h"

#include "ai/going/detours.h"

static const float REPULSION = 0.6f; /* of a touching body, against a wish of 1 */
static const float TOUCHING = 0.05f; /* m between two bodies */

/* It makes way for a player only if it sees or touches her, or it would give away a hidden one. */
static bool heeds(const sim_ai *ai, uint32_t slot, uint32_t other) {
    const sim_entities *entities = ai->in.entities;
    if (sim_species_of(entities, other)->role != SIM_ROLE_PLAYER) return true;
    sim_recall recall = sim_ai_recall(ai, slot);
    const sim_memory *memory = sim_recall_find(&recall, entities->id[other]);
    return (memory && memory->in_sight) ||
           sim_bodies_overlap(entities->position[slot], &sim_traits_of(entities, slot)->profile,
                              entities->position[other],
                              &sim_traits_of(entities, other)->profile) > -TOUCHING;
}

bool sim_has_company(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot) {
    for (uint32_t i = neighbours.start[slot]; i < neighbours.start[slot + 1]; i++)
        if (heeds(ai, slot, neighbours.others[i])) return true;
    return false;
}

/* Bends a direction round the nearest body in its way, and away from all that are close. Dead
 * ahead, or when held up, each keeps to its left, so that opposing crowds slide past each other. */
static sim_xz sim_avoid(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot,
                        sim_xz direction, float distance) {
    const sim_entities *entities = ai->in.entities;
    const sim_route *route = &ai->routes[slot];
    float radius = sim_profile_girth(&sim_traits_of(entities, slot)->profile),
          least_gap = SIM_AVOIDANCE_GAP;
    bool held_up = entities->clock->tick < route->held_up_until;
    sim_xz bent = direction, repulsion = {0, 0};
    for (uint32_t i = neighbours.start[slot]; i < neighbours.start[slot + 1]; i++) {
        uint32_t other = neighbours.others[i];
        sim_xz offset = sim_xz_between(entities->position[slot], entities->position[other]);
        float touching = radius + sim_profile_girth(&sim_traits_of(entities, other)->profile);
        float gap = sim_xz_length(offset) - touching;
        if (gap >= SIM_AVOIDANCE_GAP || entities->id[other] == route->touch ||
            !heeds(ai, slot, other))
            continue;
        sim_xz toward = sim_xz_unit(offset, direction);
        float urgency = 1 - sim_max(gap, 0) / SIM_AVOIDANCE_GAP;
        repulsion = sim_xz_advance(repulsion, toward, -REPULSION * urgency * urgency);

        float ahead = sim_xz_dot(offset, direction);
        float aside = sim_xz_dot(offset, sim_xz_right(direction));
        if (ahead <= 0 || ahead > distance + touching || fabsf(aside) >= touching ||
            gap >= least_gap)
            continue;
        least_gap = gap;
        float side = aside < -0.17f * ahead && !held_up ? urgency : -urgency; /* 10 degrees */
        bent = sim_xz_advance(sim_xz_scale(direction, 1.2f - urgency), sim_xz_right(toward), side);
    }
    return sim_xz_unit(sim_xz_advance(sim_xz_unit(bent, direction), repulsion, 1), direction);
}

void sim_avoidance_survey(const sim_ai *ai) {
    (void)ai;
}

void sim_avoidance_steer(const sim_ai *ai, sim_neighbours neighbours) {
    const sim_entities *entities = ai->in.entities;
    sim_slots full = sim_entities_roll(ai->in.entities, SIM_ROLL_FULL);
    for (uint32_t i = 0; i < full.count; i++) {
        uint32_t slot = full.slots[i];
        const sim_route *route = &ai->routes[slot];
        if (!sim_has_company(ai, neighbours, slot) || route->status != SIM_ROUTE_WALKING ||
            entities->footing[slot].support == SIM_LEAPING)
            continue;
        sim_xz unbent = sim_xz_unit(ai->wanted[slot], entities->facing[slot]);
        float distance2 =
            sim_xz_distance2(entities->position[slot], sim_route_turn(route, route->next));
        sim_xz bent = sim_avoid(ai, neighbours, slot, unbent, sqrtf(distance2));
        if (sim_detour_applies(ai, slot)) bent = sim_detour_jostle(ai, slot, unbent, bent);
        ai->wanted[slot] = sim_xz_scale(bent, sim_xz_length(ai->wanted[slot]));
    }
}
