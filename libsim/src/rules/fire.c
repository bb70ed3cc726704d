#include "rules/fire.h"

#include "ai/agenda/agenda.h"
#include "ai/senses/fires.h"
#include "rules/damage.h"

/* The whole of its last move counts, so that no speed carries it over a fire unharmed. */
static bool touches(const sim_entities *entities, uint32_t slot, sim_xz moved, uint32_t fire) {
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    const sim_species *flames = sim_species_of(entities, fire);
    sim_vec3 at = entities->position[slot], hearth = entities->position[fire];
    if (at.y >= hearth.y + flames->height || at.y + body->height <= hearth.y) return false;
    sim_xz back = sim_xz_unit(sim_xz_scale(moved, -1), (sim_xz){0, 0});
    return sim_stroke_meets(back, sim_xz_length(moved), sim_xz_between(at, hearth),
                            flames->radius + sim_profile_girth(body));
}

/* The fiercest fire that touches a body, and of those the nearest; or SIM_NONE. */
static uint32_t fire_at(const sim_ai *ai, uint32_t slot, float widest) {
    const sim_entities *entities = ai->in.entities;
    sim_xz moved = {0, 0};
    if (!entities->controls[slot].hosted) /* a host may place a body anywhere */
        moved = sim_xz_between(entities->last_position[slot], entities->position[slot]);
    sim_view view = sim_fires_near(ai, slot, widest + sim_xz_length(moved));
    uint32_t fiercest = SIM_NONE;
    float most = 0;
    for (;;) {
        uint32_t fires[SIM_MAX_NEAREST];
        uint32_t count = sim_point_grid_nearest(ai->grid, &view, SIM_MAX_NEAREST, fires);
        for (uint32_t i = 0; i < count; i++) {
            float damage = sim_species_of(entities, fires[i])->flames.damage;
            if (damage <= most || !touches(entities, slot, moved, fires[i])) continue;
            most = damage;
            fiercest = fires[i];
        }
        if (count < SIM_MAX_NEAREST) return fiercest;
        sim_view_go_past(&view, sim_on_the_map(entities->position[fires[count - 1]]),
                         fires[count - 1]);
    }
}

static void set_alight(sim_rules *rules, uint32_t slot, uint32_t fire) {
    const sim_entities *entities = rules->entities;
    const sim_flames *flames = &sim_species_of(entities, fire)->flames;
    sim_burn *burn = &entities->life[slot].burn;
    if (!burn->until) {
        sim_rules_raise(rules, SIM_EVENT_IGNITED, slot, entities->id[fire]);
        sim_ai_alert(rules->ai, slot);
    }
    uint32_t ticks = sim_max_u32(sim_ticks_of(entities->catalog, flames->seconds), 1);
    *burn = (sim_burn){entities->clock->tick + ticks,
                       flames->damage / (float)entities->catalog->tick_rate, entities->id[fire]};

    sim_temper *temper = &rules->ai->tempers[slot];
    if (temper->lessons & SIM_LESSON_FIRE ||
        sim_species_of(entities, slot)->role == SIM_ROLE_PLAYER)
        return;
    temper->lessons |= SIM_LESSON_FIRE;
    sim_rules_raise(rules, SIM_EVENT_LEARNED, slot, entities->id[fire]);
}

/* A fire that has just come may lie under a body that dozes. */
static void stir_beside(const sim_ai *ai, uint32_t fire) {
    sim_entities *entities = ai->in.entities;
    float range =
        sim_species_of(entities, fire)->radius + sim_catalog_widest_body(entities->catalog);
    sim_point_walk near =
        sim_ai_dozers_near(ai, entities->position[fire], range, entities->catalog->bodies);
    for (uint32_t slot; (slot = sim_point_walk_next(&near)) != SIM_NONE;)
        sim_entities_stir(entities, slot);
}

/* Lists in slot order those of some species that are lively, or that this tick has touched. */
static uint32_t list_active(const sim_rules *rules, sim_species_set species) {
    const sim_agenda *agenda = rules->ai->agenda;
    sim_agenda_settle(rules->ai);
    uint32_t count = 0;
    for (uint32_t word = 0; word * 64 < rules->entities->clock->count; word++)
        for (uint64_t bits = agenda->lively[word] | agenda->touched[word]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (sim_species_in(species, rules->entities->species[slot]))
                rules->doers[count++] = slot;
        }
    return count;
}

void sim_fire_ignite(sim_rules *rules) {
    const sim_entities *entities = rules->entities;
    float widest = sim_fires_gather(rules->ai);
    if (widest == 0) return;
    for (uint32_t i = 0, count = list_active(rules, entities->catalog->fires); i < count; i++)
        stir_beside(rules->ai, (uint32_t)rules->doers[i]);
    for (uint32_t i = 0, count = list_active(rules, entities->catalog->bodies); i < count; i++) {
        uint32_t slot = (uint32_t)rules->doers[i];
        uint32_t fire = entities->life[slot].leaving ? SIM_NONE : fire_at(rules->ai, slot, widest);
        if (fire != SIM_NONE) set_alight(rules, slot, fire);
    }
}

void sim_fire_burn(sim_rules *rules, uint32_t slot) {
    sim_life *life = &rules->entities->life[slot];
    if (rules->entities->clock->tick >= life->burn.until) {
        life->burn = (sim_burn){0};
        return;
    }
    sim_rules_hurt(rules, &(sim_blow){.victim = slot,
                                      .attacker = life->burn.lit_by,
                                      .amount = life->burn.damage,
                                      .point = rules->entities->position[slot],
                                      .kind = SIM_BLOW_BURN});
}
