/* Shots and blows. */
#include "ai/detail/levels.h"
#include "ai/detail/travel.h"
#include "entity/arms.h"
#include "rules/body.h"
#include "rules/cameras.h"
#include "rules/damage.h"

static sim_solid solid_of(const sim_entities *entities, uint32_t slot) {
    const sim_species *species = sim_species_of(entities, slot);
    return (sim_solid){.centre = sim_vec3_raise(entities->position[slot], species->height / 2),
                       .half = {species->radius, species->height / 2, species->radius},
                       .forward = {0, 1},
                       .shape = SIM_SHAPE_CYLINDER};
}

/* The first body on a segment, unless the level stops the segment sooner; or SIM_NONE. */
static uint32_t first_body(const sim_rules *rules, uint32_t shooter, sim_segment line,
                           float *reached, const sim_part **limb) {
    const sim_entities *entities = rules->entities;
    sim_ray_hit wall;
    float nearest =
        sim_rays_first_hit(rules->ai->in.rays, sim_scene_filter(rules->ai->in.scene, SIM_BULLETS),
                           line, &wall)
            ? wall.fraction
            : 2;
    uint32_t victim = SIM_NONE;
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        if (slot == shooter || !sim_traits_of(entities, slot)->solid ||
            entities->life[slot].leaving)
            continue;
        sim_body_hit hit;
        if (!sim_body_cast(entities, slot, line, SIM_BULLETS, &hit) || hit.fraction > nearest)
            continue;
        if (hit.fraction == nearest &&
            (victim == SIM_NONE || entities->id[slot] > entities->id[victim]))
            continue;
        nearest = hit.fraction;
        if (limb) *limb = hit.part;
        victim = slot;
    }
    if (reached) *reached = sim_min(nearest, 1);
    return victim;
}

static uint32_t melee_victim(const sim_rules *rules, uint32_t slot, const sim_weapon *weapon,
                             sim_id target) {
    const sim_entities *entities = rules->entities;
    uint32_t victim = sim_entities_find(entities, target);
    if (victim == SIM_NONE || entities->life[victim].leaving ||
        !sim_traits_of(entities, victim)->solid)
        return SIM_NONE;
    sim_ai_wake(rules->ai, victim);
    sim_solid own = solid_of(entities, slot), other = solid_of(entities, victim);
    sim_vec3 at = entities->position[victim];
    if (sim_species_of(entities, slot)->flies) /* it reaches any part of the body */
        at.y = sim_clamp(entities->position[slot].y, at.y,
                         at.y + sim_species_of(entities, victim)->height);
    sim_ray_hit wall;
    bool lands =
        sim_route_is_there(&sim_traits_of(entities, slot)->profile, entities->position[slot], at,
                           own.half.x + other.half.x + weapon->range) &&
        !sim_rays_first_hit(rules->ai->in.rays, sim_scene_filter(rules->ai->in.scene, SIM_BULLETS),
                            (sim_segment){own.centre, other.centre}, &wall);
    return lands ? victim : SIM_NONE;
}

sim_vec3 sim_rules_aim_point(const sim_rules *rules, uint32_t slot) {
    const float nearest = 10; /* m; a shorter ray would swing the aim across to the camera's line */
    const sim_weapon *weapon = sim_arms_in_hand(rules->entities, slot);
    float range = weapon ? weapon->range : 0, reached;
    sim_segment ray = sim_cameras_crosshair(rules, slot, sim_max(range, nearest));
    first_body(rules, slot, ray, &reached, NULL);
    return sim_vec3_advance(ray.from, sim_vec3_sub(ray.to, ray.from), reached);
}

/* Of length 1: at where the target was last seen, at the crosshair, or where the shooter looks. */
static sim_vec3 aim_of(const sim_rules *rules, uint32_t slot, sim_vec3 muzzle, sim_id target) {
    const sim_entities *entities = rules->entities;
    sim_recall recall = sim_ai_recall(rules->ai, slot);
    const sim_memory *memory = target ? sim_recall_find(&recall, target) : NULL;
    if (memory) {
        sim_vec3 mark = sim_sight_point(memory->at, &entities->catalog->species[memory->species]);
        float distance = sim_vec3_distance(muzzle, mark);
        if (distance > 1e-3f)
            return sim_vec3_advance((sim_vec3){0, 0, 0}, sim_vec3_sub(mark, muzzle), 1 / distance);
    }
    if (sim_has_camera(rules, slot))
        return sim_vec3_unit(sim_vec3_sub(sim_rules_aim_point(rules, slot), muzzle),
                             sim_cameras_pose(rules, slot).forward);
    float sine, cosine;
    sim_sincos(entities->controls[slot].pitch, &sine, &cosine);
    return (sim_vec3){entities->facing[slot].x * cosine, sine, entities->facing[slot].z * cosine};
}

static void promote_along(const sim_rules *rules, sim_segment line) {
    sim_ray_hit wall;
    if (!rules->ai->travel) return;
    if (sim_rays_first_hit(rules->ai->in.rays, sim_scene_filter(rules->ai->in.scene, SIM_BULLETS),
                           line, &wall))
        line.to = sim_vec3_advance(line.from, sim_vec3_sub(line.to, line.from), wall.fraction);
    sim_detail_promote(rules->ai, line, 0);
}

static uint32_t victim_of(const sim_rules *rules, uint32_t slot, const sim_weapon *weapon,
                          sim_id target, const sim_part **limb) {
    bool melee = weapon->kind == SIM_WEAPON_MELEE;
    if (melee && target) return melee_victim(rules, slot, weapon, target);
    if (sim_has_camera(rules, slot)) /* what the crosshair is on decides her aim */
        promote_along(rules, sim_cameras_crosshair(rules, slot, weapon->range));
    sim_vec3 muzzle = sim_vec3_raise(rules->entities->position[slot], weapon->height);
    float range = weapon->range + (melee ? sim_species_of(rules->entities, slot)->radius : 0);
    sim_vec3 end = sim_vec3_advance(muzzle, aim_of(rules, slot, muzzle, target), range);
    promote_along(rules, (sim_segment){muzzle, end});
    return first_body(rules, slot, (sim_segment){muzzle, end}, NULL, limb);
}

void sim_rules_tend_arms(sim_rules *rules, uint32_t slot) {
    if (sim_arms_finish_reload(rules->entities, slot))
        sim_rules_raise(rules, SIM_EVENT_RELOADED, slot, 0);
}

void sim_rules_attack(sim_rules *rules, uint32_t slot, sim_id target) {
    sim_rules_attack_with(rules, slot, sim_arms_held(rules->entities, slot), target);
}

void sim_rules_attack_with(sim_rules *rules, uint32_t slot, uint32_t place, sim_id target) {
    sim_entities *entities = rules->entities;
    sim_life *life = &entities->life[slot];
    uint32_t tick = entities->clock->tick;
    sim_rules_tend_arms(rules, slot);
    if (place == SIM_NONE || tick < life->armed_at || !sim_arms_spend(entities, slot, place))
        return;
    const sim_weapon *weapon = sim_arms_weapon(entities, slot, place);
    life->armed_at = tick + sim_ticks_of(entities->catalog, weapon->cooldown);
    life->attacked_at = tick + 1;
    sim_sounds_emit(rules->sounds, slot, weapon->loudness);
    if (weapon->kind != SIM_WEAPON_MELEE) sim_rules_raise(rules, SIM_EVENT_FIRED, slot, 0);

    sim_blow blow = {.attacker = entities->id[slot], .amount = weapon->damage};
    blow.victim = victim_of(rules, slot, weapon, target, &blow.limb);
    if (blow.victim == SIM_NONE) return;
    blow.point = entities->position[blow.victim];
    sim_rules_hurt(rules, &blow);
}
