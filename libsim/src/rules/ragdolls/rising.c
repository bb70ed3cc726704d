#include "rules/ragdolls/rising.h"

#include "ai/agenda/agenda.h"
#include "physics/rings.h"
#include "rules/body.h"

static const sim_rings RINGS = {.count = 6, .spokes = 12, .least_apart = 0.3f};
static const float RISE_SECONDS = 0.9f;
static const float STRAIGHTEN_SECONDS = 0.35f; /* the last of those, out of a crouch */
static const float CROUCH = 0.4f;              /* of the way through its death clip */
static const float RETRY_SECONDS = 0.5f;

static bool is_vacant(const sim_rules *rules, uint32_t slot, sim_vec3 at) {
    const sim_entities *entities = rules->entities;
    sim_profile own = sim_profile_any_way(&sim_traits_of(entities, slot)->profile);
    sim_slots lively = sim_agenda_lively(rules->ai);
    for (uint32_t i = 0; i < lively.count; i++) { /* by girth, which has_room is not */
        uint32_t other = lively.slots[i];
        const sim_traits *traits = sim_traits_of(entities, other);
        if (other != slot && traits->solid &&
            sim_bodies_overlap(at, &own, entities->position[other], &traits->profile) > 0)
            return false;
    }
    return sim_rules_has_room(rules, entities->species[slot], at, slot);
}

/* One that never drops would be stuck for good on top of a rock. */
static bool can_leave(const sim_scene *scene, const sim_profile *body, sim_vec3 at,
                      sim_vec3 refuge) {
    if (body->flies || body->drop > 0 || at.y <= refuge.y + body->step) return true;
    if (sim_terrain_covers(&scene->terrain, sim_xz_of(at)) &&
        at.y <= sim_terrain_surface(&scene->terrain, sim_xz_of(at)).height + body->step)
        return true;
    return sim_mover_reaches(scene, body, at, refuge, 0);
}

/* The nearest free ground that no wall parts from `from`, which is a point within a body. */
static bool find_ground(const sim_rules *rules, uint32_t slot, sim_vec3 from, sim_vec3 *place) {
    const sim_scene *scene = rules->ai->in.scene;
    sim_profile body = sim_body_of(rules->entities, slot);
    for (uint32_t i = 0; i < sim_rings_spot_count(&RINGS); i++) {
        sim_ring_spot spot = sim_rings_spot(&RINGS, &body, sim_xz_of(from), i);
        sim_surface ground;
        sim_stance stance;
        if (!sim_surface_below(scene, spot.at, from.y + spot.leeway, &ground) ||
            ground.height < from.y - spot.leeway - 2 * body.height ||
            !sim_mover_stand(scene, &body, (sim_vec3){spot.at.x, ground.height, spot.at.z},
                             &stance))
            continue;
        sim_vec3 middle = sim_vec3_raise(stance.at, body.height / 2);
        sim_segment line = {from, {middle.x, sim_max(middle.y, from.y), middle.z}};
        if (sim_rays_meet_solid(rules->ai->in.rays, sim_scene_filter(scene, SIM_AGENCY_WALKING),
                                line) ||
            !can_leave(scene, &body, stance.at, rules->entities->footing[slot].refuge) ||
            !is_vacant(rules, slot, stance.at))
            continue;
        *place = stance.at;
        return true;
    }
    return false;
}

static void put(sim_entities *entities, uint32_t slot, sim_vec3 at) {
    entities->position[slot] = entities->last_position[slot] = at;
    sim_entities_stir(entities, slot);
}

static void stand(sim_rules *rules, uint32_t slot, sim_vec3 at) {
    sim_entities *entities = rules->entities;
    sim_footing *footing = &entities->footing[slot];
    sim_profile body = sim_body_of(entities, slot);
    *footing = (sim_footing){.heading = footing->heading};
    sim_gait_settle(rules->ai->in.scene, &body, &at, footing);
    put(entities, slot, at);
    sim_ai_alert(rules->ai, slot);
    sim_rules_raise(rules, SIM_EVENT_GOT_UP, slot, 0);
}

static bool is_clear(const sim_rules *rules, uint32_t slot, sim_vec3 at) {
    sim_profile body = sim_body_of(rules->entities, slot);
    return sim_mover_depth(rules->ai->in.scene, &body, at) < 0.01f && is_vacant(rules, slot, at);
}

static bool go_back(sim_rules *rules, uint32_t slot) {
    const sim_species *species = sim_species_of(rules->entities, slot);
    sim_vec3 place = rules->entities->footing[slot].refuge;
    if (!species->flies || !is_clear(rules, slot, place)) {
        sim_profile body = sim_body_of(rules->entities, slot);
        place.y = sim_mover_landing(rules->ai->in.scene, &body, place);
        if (!find_ground(rules, slot, sim_vec3_raise(place, body.height / 2), &place)) return false;
    }
    stand(rules, slot, place);
    return true;
}

bool sim_rising_start(sim_rules *rules, sim_ragdoll *ragdoll, uint32_t slot, bool is_lost) {
    sim_entities *entities = rules->entities;
    const sim_ragdolls *all = entities->ragdolls;
    sim_vec3 place;
    bool rises = !is_lost && find_ground(rules, slot, sim_ragdoll_bodies(all, ragdoll)->at, &place);
    ragdoll->until =
        entities->clock->tick +
        sim_max_u32(sim_ticks_of(entities->catalog, rises ? RISE_SECONDS : RETRY_SECONDS), 1);
    if (!rises) return go_back(rules, slot);
    ragdoll->stage = SIM_RAGDOLL_RISING;
    put(entities, slot, place);
    return false;
}

bool sim_rising_advance(sim_rules *rules, sim_ragdoll *ragdoll, uint32_t slot) {
    sim_entities *entities = rules->entities;
    const sim_ragdolls *all = entities->ragdolls;
    const sim_rig *rig = sim_ragdoll_rig(all, ragdoll);
    sim_rigid_body *bodies = sim_ragdoll_bodies(all, ragdoll);
    uint32_t tick = entities->clock->tick;
    if (tick < ragdoll->until) {
        sim_posture upright = sim_body_posture(entities, slot);
        if (entities->species[slot] != ragdoll->species) upright.clip = NULL; /* another model's */
        upright.root.scale = rig->scale;
        uint32_t left = ragdoll->until - tick;
        uint32_t straighten = sim_ticks_of(entities->catalog, STRAIGHTEN_SECONDS);
        const sim_clip *death = sim_skeleton_clip(&rig->model->skeleton, "death");
        if (death && left > straighten) {
            upright = (sim_posture){upright.root, death, CROUCH * death->duration};
            left -= straighten;
        }
        sim_ragdoll_gather(rig, bodies, &upright, 1 / (float)left);
        ragdoll->bounds = sim_ragdoll_bounds(rig, bodies);
        return false;
    }
    sim_vec3 place = entities->position[slot]; /* which someone may have walked into */
    if (is_clear(rules, slot, place) || find_ground(rules, slot, bodies->at, &place)) {
        stand(rules, slot, place);
        return true;
    }
    return go_back(rules, slot);
}
