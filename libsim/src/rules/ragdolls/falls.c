/* What makes a ragdoll, and what pushes one. */
#include "ai/detail/levels.h"
#include "rules/body.h"
#include "rules/ragdolls/pool.h"
#include "rules/ragdolls/ragdolls.h"

/* radians/s, without which it could stay balanced on its feet. One body has no knees to give. */
static const float TOPPLE = 1.2f, TOPPLE_WHOLE = 4;
static const float NO_REFUGE = -1e5f; /* m; that of one who fell from where it was put is lower */

static sim_vec3 velocity_of(const sim_entities *entities, uint32_t slot) {
    const sim_footing *footing = &entities->footing[slot];
    if (footing->support == SIM_TUMBLING)
        return (sim_vec3){footing->tumble.velocity.x, footing->climb, footing->tumble.velocity.z};
    return sim_vec3_scale(sim_vec3_sub(entities->position[slot], entities->last_position[slot]),
                          (float)entities->catalog->tick_rate);
}

/* It goes over the way that it is moving, or else any way. */
static sim_vec3 topple_of(const sim_entities *entities, uint32_t slot, sim_vec3 velocity) {
    sim_random random = sim_entities_random(entities, entities->id[slot], SIM_FOR_RULES);
    sim_xz chance = sim_xz_from_yaw(sim_random_range(&random, 0, 2 * (float)SIM_PI));
    sim_xz way = sim_xz_unit(sim_xz_advance(sim_xz_of(velocity), chance, 0.5f), chance);
    float spin =
        sim_species_of(entities, slot)->ragdoll->rig.body_count > 1 ? TOPPLE : TOPPLE_WHOLE;
    return (sim_vec3){spin * way.z, 0, -spin * way.x};
}

/* NULL if its species has none, if nobody is near enough to tell, or if there is no room. */
static sim_ragdoll *go_limp(sim_entities *entities, uint32_t slot) {
    sim_ragdolls *all = entities->ragdolls;
    sim_ragdoll *ragdoll = sim_ragdolls_find(all, entities->id[slot]);
    if (ragdoll && entities->footing[slot].support == SIM_FELLED) {
        if (ragdoll->stage == SIM_RAGDOLL_RISING)
            sim_ragdoll_join(sim_ragdoll_rig(all, ragdoll), sim_ragdoll_bodies(all, ragdoll),
                             all->joints + ragdoll->first);
        sim_ragdoll_wake(all, ragdoll);
    } else {
        if (ragdoll) sim_ragdolls_remove(all, ragdoll); /* a command has put it on its feet */
        if (!all || !sim_species_of(entities, slot)->ragdoll ||
            entities->detail[slot] != SIM_DETAIL_FULL)
            return NULL;
        sim_posture posture = sim_body_posture(entities, slot);
        sim_vec3 velocity = velocity_of(entities, slot);
        ragdoll =
            sim_ragdolls_add(all, entities->id[slot], entities->species[slot], &posture, velocity);
        if (!ragdoll) return NULL;
        sim_ragdoll_whirl(sim_ragdoll_rig(all, ragdoll), sim_ragdoll_bodies(all, ragdoll),
                          topple_of(entities, slot, velocity));
    }
    ragdoll->fell_at = entities->clock->tick;
    return ragdoll;
}

void sim_ragdolls_take_dead(sim_rules *rules, uint32_t slot, uint32_t remains) {
    sim_entities *entities = rules->entities;
    sim_ragdoll *ragdoll = go_limp(entities, slot);
    if (!ragdoll) return;
    float lasts = sim_ragdoll_plan(entities->ragdolls, ragdoll)->lasts;
    ragdoll->stage = SIM_RAGDOLL_DEAD;
    ragdoll->until = ragdoll->fell_at + sim_ticks_of(entities->catalog, lasts);
    if (remains != SIM_NONE && sim_species_of(entities, remains)->role == SIM_ROLE_THING)
        ragdoll->remains = entities->id[remains];
}

static bool fells(const sim_entities *entities, uint32_t slot, sim_vec3 impulse) {
    const sim_limpness *plan = sim_species_of(entities, slot)->ragdoll;
    return plan && sim_vec3_length(impulse) > plan->threshold && !entities->life[slot].leaving &&
           sim_traits_of(entities, slot)->stride > 0 && !entities->controls[slot].hosted;
}

static sim_ragdoll *knock_down(sim_rules *rules, uint32_t slot, sim_id by) {
    sim_entities *entities = rules->entities;
    sim_ragdoll *ragdoll = go_limp(entities, slot);
    if (!ragdoll) return NULL;
    float lies = sim_ragdoll_plan(entities->ragdolls, ragdoll)->lies;
    ragdoll->stage = SIM_RAGDOLL_DOWN;
    ragdoll->until = ragdoll->fell_at + sim_ticks_of(entities->catalog, lies);
    sim_footing *footing = &entities->footing[slot];
    if (footing->support == SIM_FELLED) return ragdoll;
    sim_rules_drop(rules, slot);
    bool is_safe = sim_footing_grounded(footing) || footing->support == SIM_SPRAWLED ||
                   sim_species_of(entities, slot)->flies || footing->refuge.y < NO_REFUGE;
    *footing = (sim_footing){.support = SIM_FELLED,
                             .refuge = is_safe ? entities->position[slot] : footing->refuge,
                             .heading = footing->heading};
    sim_detail_hold(rules->ai, slot);
    sim_rules_raise(rules, SIM_EVENT_KNOCKED_DOWN, slot, by);
    return ragdoll;
}

bool sim_ragdolls_take_blow(sim_rules *rules, uint32_t slot, sim_id by, sim_vec3 point,
                            sim_vec3 impulse) {
    const sim_entities *entities = rules->entities;
    const sim_ragdolls *all = entities->ragdolls;
    if (!all) return false;
    sim_ragdoll *ragdoll = entities->life[slot].leaving ? sim_ragdolls_find(all, entities->id[slot])
                           : fells(entities, slot, impulse) ? knock_down(rules, slot, by)
                                                            : sim_ragdoll_of(entities, slot);
    if (ragdoll && ragdoll->stage != SIM_RAGDOLL_RISING && sim_vec3_dot(impulse, impulse) > 0)
        sim_ragdoll_strike(sim_ragdoll_rig(all, ragdoll), sim_ragdoll_bodies(all, ragdoll), point,
                           impulse);
    return ragdoll != NULL;
}

/* One that died in this tick has had the blow that is now looking for others. */
static bool is_old_dead(const sim_entities *entities, const sim_ragdoll *ragdoll) {
    return ragdoll->stage == SIM_RAGDOLL_DEAD && ragdoll->fell_at != entities->clock->tick;
}

void sim_ragdolls_shoot(sim_rules *rules, sim_segment path, float impulse) {
    const sim_ragdolls *all = rules->entities->ragdolls;
    if (!all || all->used->ragdolls == 0 || impulse <= 0) return;
    sim_beam beam = sim_beam_make(path, (sim_vec3){0, 0, 0});
    const sim_ragdoll *first = NULL;
    for (const sim_ragdoll *each = all->each; each < all->each + all->used->ragdolls; each++) {
        uint32_t body;
        float fraction;
        sim_vec3 normal;
        if (!is_old_dead(rules->entities, each) || !sim_beam_meets(&beam, &each->bounds) ||
            !sim_rigid_cast(sim_ragdoll_bodies(all, each), sim_ragdoll_rig(all, each)->body_count,
                            path, &body, &fraction, &normal) ||
            fraction == 0 || fraction >= beam.limit)
            continue;
        beam.limit = fraction;
        first = each;
    }
    if (!first) return;
    sim_vec3 by = sim_vec3_sub(path.to, path.from);
    sim_ragdoll_strike(sim_ragdoll_rig(all, first), sim_ragdoll_bodies(all, first),
                       sim_vec3_advance(path.from, by, beam.limit),
                       sim_vec3_scale(sim_vec3_unit(by, by), impulse));
}
