/* Coming into the world and leaving it: spawning, starving, dying and regrowing. */
#include "ai/agenda/agenda.h"
#include "entity/tidying.h"
#include "rules/body.h"
#include "rules/fire.h"
#include "rules/pickups.h"
#include "rules/ragdolls/ragdolls.h"

#include <string.h>

sim_status sim_rules_init(sim_rules *rules, sim_ai *ai, sim_sounds *sounds, sim_events *events,
                          uint32_t site_count, sim_error *err) {
    sim_state *state = ai->in.entities->state;
    *rules =
        (sim_rules){ai, ai->in.entities, ai->in.deeds, sounds, events, .site_count = site_count};
    rules->sites =
        SIM_GLOBAL(state, sim_site, site_count, "sites", "at:f3 species:u group:u regrows_at:u");
    rules->shoved_count = SIM_GLOBAL(state, uint32_t, 1, "shoved_count", ":u");
    rules->shoved = SIM_LIST(state, sim_shoved, state->capacity, rules->shoved_count, "shoved",
                             "id:u origin:f3");
    rules->regrowths = SIM_ALLOC(state->pool, uint64_t, site_count);
    rules->doers = SIM_ALLOC(state->pool, uint64_t, state->capacity);
    rules->busy = SIM_ALLOC(state->pool, uint64_t, state->capacity / 64 + 1);
    return state->pool->failed ? sim_fail_memory(err) : SIM_OK;
}

uint32_t sim_rules_spawn(sim_rules *rules, uint32_t species, sim_vec3 at) {
    uint32_t slot = sim_entities_add(rules->entities, species, at);
    if (slot != SIM_NONE) sim_ai_awaken(rules->ai, slot);
    return slot;
}

static inline bool is_in_the_way(const sim_entities *entities, uint32_t slot,
                                 const sim_profile *body, sim_vec3 at) {
    const sim_traits *other = sim_traits_of(entities, slot);
    float touching = body->radius + other->profile.radius;
    return sim_xz_distance2(at, entities->position[slot]) < touching * touching && other->solid &&
           sim_bodies_overlap(at, body, entities->position[slot], &other->profile) > 0;
}

bool sim_rules_has_room(const sim_rules *rules, uint32_t species, sim_vec3 at, uint32_t except) {
    const sim_entities *entities = rules->entities;
    const sim_catalog *catalog = entities->catalog;
    const sim_profile *body = &catalog->traits[species].profile;
    if (!catalog->traits[species].solid) return true;
    sim_slots lively = sim_agenda_lively(rules->ai);
    for (uint32_t i = 0; i < lively.count; i++)
        if (is_in_the_way(entities, lively.slots[i], body, at) && lively.slots[i] != except)
            return false;
    sim_point_walk near = sim_ai_dozers_near(
        rules->ai, at, body->radius + sim_catalog_widest_body(catalog), catalog->bodies);
    for (uint32_t slot; (slot = sim_point_walk_next(&near)) != SIM_NONE;)
        if (is_in_the_way(entities, slot, body, at) && slot != except) return false;
    return true;
}

void sim_rules_drop(sim_rules *rules, uint32_t slot) {
    sim_entities *entities = rules->entities;
    sim_id held = entities->life[slot].carrying;
    if (held == 0) return;
    uint32_t item = sim_entities_find(entities, held);
    entities->life[slot].carrying = entities->life[item].carrier = 0;
    /* In front, where others can get at it; walking there keeps it out of walls and the sea. */
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    float ahead = body->radius + sim_species_of(entities, item)->radius;
    sim_vec3 from = entities->position[slot];
    if (sim_footing_adrift(&entities->footing[slot]))
        from = entities->footing[slot].refuge;
    else if (entities->footing[slot].support != SIM_STANDING)
        from.y = sim_mover_landing(rules->ai->in.scene, body, from);
    entities->position[item] = entities->last_position[item] =
        sim_mover_walk(rules->ai->in.scene, body, (sim_stance){.at = from},
                       sim_xz_scale(entities->facing[slot], ahead))
            .at;
    sim_ai_alert(rules->ai, slot);
    sim_entities_stir(entities, item);
    sim_ai_announce(rules->ai, item);
    sim_rules_raise(rules, SIM_EVENT_DROPPED, slot, held);
}

static void schedule_regrowth(sim_rules *rules, uint32_t site, uint32_t tick) {
    rules->sites[site].regrows_at = tick;
    sim_heap_push(rules->regrowths, &rules->regrowth_count, (uint64_t)tick << 32 | site);
}

void sim_rules_resume(sim_rules *rules) {
    rules->regrowth_count = 0;
    for (uint32_t i = 0; i < rules->site_count; i++)
        if (rules->sites[i].regrows_at) schedule_regrowth(rules, i, rules->sites[i].regrows_at);
}

void sim_rules_dismiss(sim_rules *rules, uint32_t slot) {
    sim_entities *entities = rules->entities;
    sim_life *life = &entities->life[slot];
    sim_rules_drop(rules, slot);
    if (life->carrier) {
        uint32_t carrier = sim_entities_find(entities, life->carrier);
        entities->life[carrier].carrying = 0;
        sim_ai_alert(rules->ai, carrier);
    }
    sim_entities_stir(entities, slot);
    life->carrier = 0;
    life->leaving = 1;
    sim_sounds_bequeath(rules->sounds, slot);
    float delay = sim_species_of(entities, slot)->regrows_after;
    if (life->site != SIM_NONE && delay > 0 && !rules->sites[life->site].regrows_at)
        schedule_regrowth(rules, life->site,
                          entities->clock->tick +
                              sim_max_u32(sim_ticks_of(entities->catalog, delay), 1));
}

/* The slot of what it leaves, or SIM_NONE. */
static uint32_t leave_remains(sim_rules *rules, uint32_t slot) {
    const sim_entities *entities = rules->entities;
    uint32_t remains = sim_species_of(entities, slot)->leaves;
    if (remains == SIM_NONE) return SIM_NONE;
    sim_vec3 at = entities->position[slot];
    at.y = sim_mover_landing(rules->ai->in.scene, &sim_traits_of(entities, slot)->profile, at);
    uint32_t left = sim_rules_spawn(rules, remains, at);
    if (left != SIM_NONE) entities->facing[left] = entities->facing[slot];
    return left;
}

void sim_rules_kill(sim_rules *rules, uint32_t slot, sim_id by) {
    sim_rules_raise(rules, SIM_EVENT_DIED, slot, by);
    sim_rules_dismiss(rules, slot);
    sim_ragdolls_take_dead(rules, slot, leave_remains(rules, slot));
}

static void regrow(sim_rules *rules) {
    uint32_t tick = rules->entities->clock->tick;
    while (rules->regrowth_count > 0 && rules->regrowths[0] >> 32 <= tick) {
        uint32_t i = (uint32_t)rules->regrowths[0];
        sim_site *site = &rules->sites[i];
        uint32_t slot = sim_rules_spawn(rules, site->species, site->at);
        if (slot == SIM_NONE) return; /* it waits for room in the world */
        sim_heap_pop(rules->regrowths, &rules->regrowth_count);
        site->regrows_at = 0;
        rules->entities->group[slot] = site->group;
        rules->entities->life[slot].site = i;
        sim_rules_raise(rules, SIM_EVENT_REGREW, slot, 0);
    }
}

static void carry(sim_entities *entities, uint32_t slot) {
    uint32_t item = sim_entities_find(entities, entities->life[slot].carrying);
    entities->position[item] =
        sim_vec3_raise(entities->position[slot], 0.5f * sim_species_of(entities, slot)->height);
    sim_entities_stir(entities, item);
}

static void advance_gait(sim_entities *entities, uint32_t slot) {
    if (sim_species_of(entities, slot)->figure.walk && entities->detail[slot] == SIM_DETAIL_FULL)
        sim_body_advance_gait(entities, slot);
}

static void live(sim_rules *rules, uint32_t slot) {
    sim_entities *entities = rules->entities;
    const sim_life *life = &entities->life[slot];
    if (life->starves_at != 0 && life->starves_at <= entities->clock->tick + 1) {
        sim_rules_raise(rules, SIM_EVENT_STARVED, slot, 0);
        sim_rules_kill(rules, slot, 0);
        return;
    }
    float lasts = sim_species_of(entities, slot)->lasts;
    if (lasts > 0 &&
        entities->clock->tick + 1 - life->since >= sim_ticks_of(entities->catalog, lasts)) {
        sim_rules_dismiss(rules, slot);
        return;
    }
    if (life->burn.until) sim_fire_burn(rules, slot);
    if (life->leaving) return;
    if (life->kit) sim_rules_tend_arms(rules, slot);
    if (life->carrying) carry(entities, slot);
    if (sim_traits_of(entities, slot)->step_ticks > 0 && entities->detail[slot] != SIM_DETAIL_FAR)
        sim_rules_make_footstep(rules, slot);
    advance_gait(entities, slot);
}

/* Whether time does no more to it than to take its walk on. */
static bool is_at_ease(const sim_entities *entities, uint32_t slot) {
    const sim_life *life = &entities->life[slot];
    return !(life->leaving | life->burn.until | life->kit | life->carrying) &&
           life->starves_at - 1 > entities->clock->tick &&
           sim_species_of(entities, slot)->lasts == 0 &&
           sim_traits_of(entities, slot)->step_ticks == 0;
}

/* Sees to those of some words of the agenda who are at ease, and marks the rest as busy. */
static void ease_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_rules *rules = context;
    const sim_agenda *agenda = rules->ai->agenda;
    for (uint32_t word = begin; word < end; word++) {
        uint64_t busy = agenda->lively[word] | agenda->touched[word];
        for (uint64_t bits = agenda->lively[word]; bits != 0; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (!is_at_ease(rules->entities, slot)) continue;
            advance_gait(rules->entities, slot);
            busy ^= bits & -bits;
        }
        rules->busy[word] = busy;
    }
}

void sim_rules_pass_time(sim_rules *rules) {
    enum { TIDY_TICKS = 16, WORDS_A_RANGE = 8 };
    sim_entities *entities = rules->entities;
    sim_pickups_collect(rules);
    sim_fire_ignite(rules);
    sim_agenda_settle(rules->ai);
    uint32_t words = (entities->clock->count + 63) / 64;
    sim_slots lively = sim_agenda_lively(rules->ai);
    uint32_t eased = lively.count > 0 ? lively.slots[lively.count - 1] / 64 + 1 : 0;
    sim_parallel_for(rules->ai->in.threads, eased, WORDS_A_RANGE, ease_range, rules);
    memcpy(rules->busy + eased, rules->ai->agenda->touched + eased,
           (words - eased) * sizeof *rules->busy);
    /* Downward, as removal refills from the end. */
    for (uint32_t word = words; word-- > 0;) {
        for (uint64_t bits = rules->busy[word]; bits != 0;) {
            uint32_t bit = 63 - (uint32_t)__builtin_clzll(bits), slot = word * 64 + bit;
            bits ^= (uint64_t)1 << bit;
            if (!entities->life[slot].leaving) live(rules, slot);
            if (entities->life[slot].leaving) sim_entities_remove(entities, slot);
        }
    }
    regrow(rules);
    if (entities->clock->tick % TIDY_TICKS == 0) sim_entities_tidy(entities);
}
